"""List a folder's files, and write one so that a reader, or a crash, sees all of it or none."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def files_in(folder: Path) -> list[Path]:
    """Every file beneath a folder, apart from hidden ones and Python's caches."""

    def is_clutter(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        return any(part.startswith(".") or part == "__pycache__" for part in parts)

    found = (path for path in folder.rglob("*") if path.is_file() and not is_clutter(path))
    return sorted(found, key=Path.as_posix)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that takes the place of ``path`` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
