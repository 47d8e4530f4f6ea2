"""The private seed from which a course's hidden cases are made."""

import secrets
from contextlib import suppress
from pathlib import Path


def course_seed(course: Path) -> str:
    """Made on first use, and readable by its owner alone."""
    path = course / "seed"
    course.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if not path.stat().st_size:
        path.write_text(secrets.token_hex(16), encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()
