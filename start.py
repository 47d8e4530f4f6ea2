"""Set the course up in .venv, then open it.

  python start.py [FLAGS]     open JupyterLab (the same as `lab`; flags go to JupyterLab)
  python start.py progress    score your own notebooks
  python start.py update      carry your work into newer lessons
  python start.py data        download the large data sets
  python start.py teach ...   the instructor's commands
  python start.py test        run the tests

Add --help after a command for its options.
"""

# Old Pythons must get as far as the version check, so this file uses none of the newer syntax.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or later, and this is %d.%d: "
        "get a newer one from python.org, then run this again." % sys.version_info[:2]
    )

import hashlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT.joinpath(".venv")
SCRIPTS = VENV.joinpath("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS.joinpath("python.exe" if os.name == "nt" else "python")
STATE = VENV.joinpath("sna-course.txt")
UNFINISHED = "unfinished"
IS_WHOLE_KIT = ROOT.joinpath("autograder").is_dir()


def wanted_state():
    # type: () -> str
    """Where the environment is, and what it was asked to hold."""
    declared = [ROOT.joinpath(name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
    return place + " " + hashlib.sha256(b"".join(declared)).hexdigest()


def run_step(command, failure):
    # type: (list[str], str) -> None
    if subprocess.call(command, cwd=ROOT):
        sys.exit(failure)


def set_up():
    # type: () -> None
    wanted = wanted_state()
    state = STATE.read_text() if STATE.exists() else None
    if state == wanted and PYTHON.exists():
        return
    print("Installing the course's libraries. This takes a few minutes, once.")
    sys.stdout.flush()
    # A half-made or moved environment of ours cannot be trusted. One of the user's own is kept.
    if state is not None and not (state.startswith(wanted.split()[0]) and PYTHON.exists()):
        shutil.rmtree(VENV)
    if not PYTHON.exists():
        VENV.mkdir(exist_ok=True)
        STATE.write_text(UNFINISHED)
        run_step(
            [sys.executable, "-m", "venv", str(VENV)],
            "Python could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        )
    elif state is not None:
        STATE.write_text(UNFINISHED)
    run_step(
        [str(PYTHON), "-m", "pip", "install", "-e", ".[test]" if IS_WHOLE_KIT else "."],
        "The installation failed, for the reason above. Check your network, and run this again.",
    )
    STATE.write_text(wanted)


def command_for(arguments):
    # type: (list[str]) -> list[str]
    first = arguments[0] if arguments else ""
    if first in ("test", "teach") and not IS_WHOLE_KIT:
        sys.exit("`" + first + "` is not part of a student bundle.")
    if first == "test":
        os.chdir(ROOT)
        return ["pytest", "-n", "auto", "--maxprocesses=4"] + arguments[1:]
    if first == "teach":
        return ["autograder"] + arguments[1:]
    if first == "" or first.startswith("-"):
        return ["sna_helpers", "lab"] + arguments
    if first not in ("lab", "progress", "update", "data"):
        sys.exit("There is no command `" + first + "`.\n\n" + str(__doc__))
    return ["sna_helpers"] + arguments


def main(arguments):
    # type: (list[str]) -> int
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    command = [str(PYTHON), "-P", "-m"] + command_for(arguments)
    try:
        set_up()
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish installing.")
    except OSError as error:
        sys.exit("The course could not be set up here: " + str(error))
    os.environ["PATH"] = str(SCRIPTS) + os.pathsep + os.environ.get("PATH", "")
    os.environ["SNA_HOME"] = "" if Path.cwd() == ROOT else str(ROOT)
    if os.name == "nt":  # where exec would hand the console back too early
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)
    os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
