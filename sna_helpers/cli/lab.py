"""Start JupyterLab, with its own defaults of loopback and a token."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

# Hides nbgrader's menus, which a student has no use for.
_STUDENT_SETTINGS = Path(__file__).with_name("jupyter")


def run_jupyterlab(
    root: Path, page: str, flags: Sequence[str], settings: Mapping[str, str] | None = None
) -> int:
    """Serve ``root``, opening on ``page``, until the user stops it."""
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--LabApp.default_url={quote(page)}"]
    process = subprocess.Popen([*command, *flags], cwd=root, env=os.environ | dict(settings or {}))
    # Ctrl-C reaches JupyterLab itself, which asks before it stops.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    terminate = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    try:
        return process.wait()
    finally:
        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGTERM, terminate)


def open_notebook(work: Path, notebook: Path, flags: Sequence[str]) -> int:
    folders = filter(None, [str(_STUDENT_SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")])
    page = f"/lab/tree/{notebook.relative_to(work).as_posix()}"
    flags = [f"--ServerApp.root_dir={work.resolve()}", *flags]
    return run_jupyterlab(work, page, flags, {"JUPYTER_CONFIG_PATH": os.pathsep.join(folders)})
