"""A student's own copies of the chapters. Nothing here replaces a file."""

import itertools
from pathlib import Path

from ..chapter_names import chapters_in
from ..checking.cases import CASES_FILE
from ..files import write_whole
from ..paths import NOTEBOOKS


def _copy_missing(chapter: str, folder: Path) -> None:
    source = NOTEBOOKS / chapter
    for path in source.rglob("*"):
        relative = path.relative_to(source)
        hidden = any(part.startswith(".") for part in relative.parts)
        if path.is_file() and not hidden and not (folder / relative).exists():
            write_whole(folder / relative, path.read_bytes())


def add_new_chapters(work: Path) -> list[str]:
    """Copy each chapter that ``work`` has no notebook of."""
    new = [name for name in chapters_in(NOTEBOOKS) if not any((work / name).glob("*.ipynb"))]
    for chapter in new:
        _copy_missing(chapter, work / chapter)
    return new


def fresh_copy(work: Path, chapter: str) -> Path:
    """Copy a chapter into a new folder beside the old one."""
    folders = (work / f"{chapter}-{number}" for number in itertools.count(2))
    folder = next(folder for folder in folders if not folder.exists())
    _copy_missing(chapter, folder)
    return folder / f"{chapter}.ipynb"


def outdated_chapters(work: Path) -> list[str]:
    """Those whose exercises have changed since every copy in ``work`` was made."""
    return [
        chapter
        for chapter in chapters_in(NOTEBOOKS)
        if (copies := [path.read_bytes() for path in work.glob(f"{chapter}*/{CASES_FILE}")])
        and (NOTEBOOKS / chapter / CASES_FILE).read_bytes() not in copies
    ]
