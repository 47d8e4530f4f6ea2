"""Checksums of what a kit was given, from which an instructor's edits can be told.

A master has one for each cell, and any other file one for each line. That is enough to merge their
edits with a newer version, with no copy of the version that they began from.
"""

import json
from pathlib import Path

import nbformat

from sna_helpers import paths
from sna_helpers.files import content_digest, files_in, write_whole
from sna_helpers.running.notebook import text_digest

from .kit import Kit
from .masters import is_generated

CONFIG = "nbgrader_config.py"
# For kits that were made before `init` recorded any.
_OF_FORMAT_1 = Path(__file__).with_name("checksums_of_format_1.json")

Checksums = dict[str, list[str]]  # by each file's path in a kit


def is_master(name: str) -> bool:
    return Path(name).suffix == ".ipynb" and Path(name).stem == Path(name).parent.name


def line_checksum(line: bytes) -> str:
    return content_digest(line.rstrip(b"\r\n"))[:6]


def cell_checksum(cell: nbformat.NotebookNode) -> str:
    return f"{cell.get('id')}:{text_digest(cell.source)[:8]}"


def authored_cells(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    """Running a master, or releasing it, changes none of these."""
    return [cell for cell in notebook.cells if cell.source.strip() and not is_generated(cell)]


def checksums_of(name: str, data: bytes) -> list[str]:
    if not is_master(name):
        return [line_checksum(line) for line in data.splitlines()]
    try:
        return list(map(cell_checksum, authored_cells(nbformat.reads(data.decode(), as_version=4))))
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{name} is not a notebook that can be read.") from error


def source_files(kit: Kit) -> dict[str, bytes]:
    """All that is not made by `release`, by its path in a kit of one's own."""
    config = (paths.ROOT if kit == Kit.installed() else kit.root) / CONFIG
    found = {CONFIG: config} if config.is_file() else {}
    for part, folder in ("solutions", kit.solutions), ("exercises", kit.exercises):
        found |= {
            f"{part}/{path.relative_to(folder).as_posix()}": path for path in files_in(folder)
        }
    return {name: path.read_bytes() for name, path in found.items()}


def read_checksums(kit: Kit) -> Checksums:
    path = kit.checksums if kit.checksums.is_file() else _OF_FORMAT_1
    try:
        return {name: text.split() for name, text in json.loads(path.read_bytes()).items()}
    except (ValueError, AttributeError) as error:
        raise ValueError(f"{path} is damaged. Restore it from a backup.") from error


def write_checksums(path: Path, checksums: Checksums) -> None:
    joined = {name: " ".join(each) for name, each in checksums.items()}
    write_whole(path, json.dumps(joined, indent=0, sort_keys=True) + "\n")
