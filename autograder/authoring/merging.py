"""Put an instructor's edits into the newer version of a file, given the checksums of the older."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import nbformat

from .checksums import authored_cells, cell_checksum, is_master, line_checksum


class _Edit(NamedTuple):
    """The older version's lines from ``start`` up to ``stop`` are replaced by ``lines``."""

    start: int
    stop: int
    lines: tuple[bytes, ...]


def merged(name: str, base: Sequence[str], own: bytes, newer: bytes) -> bytes | None:
    """None if both have changed the same lines. Where both have changed a cell, theirs stays."""
    return (_merged_master if is_master(name) else _merged_lines)(base, own, newer)


def _compare(base: Sequence[str], data: bytes) -> tuple[list[_Edit], dict[int, bytes]]:
    """What was changed, and the text of the older version's other lines."""
    lines = data.splitlines()
    matcher = SequenceMatcher(None, base, [line_checksum(line) for line in lines], autojunk=False)
    edits: list[_Edit] = []
    unchanged: dict[int, bytes] = {}
    for operation, start, stop, first, last in matcher.get_opcodes():
        if operation == "equal":
            unchanged.update(enumerate(lines[first:last], start))
        else:
            edits.append(_Edit(start, stop, tuple(lines[first:last])))
    return edits, unchanged


def _merged_lines(base: Sequence[str], own: bytes, newer: bytes) -> bytes | None:
    own_edits, unchanged = _compare(base, own)
    newer_edits, _ = _compare(base, newer)
    # Where both add lines at one place, the instructor's go second.
    edits = sorted(dict.fromkeys(newer_edits + own_edits), key=lambda edit: edit[:2])
    lines: list[bytes] = []
    done = 0
    for start, stop, replacement in *edits, _Edit(len(base), len(base), ()):
        if start < done:
            return None
        lines += [*(unchanged[index] for index in range(done, start)), *replacement]
        done = stop
    return b"".join(line + b"\n" for line in lines)


def _merged_master(base: Sequence[str], own: bytes, newer: bytes) -> bytes:
    own_notebook, notebook = (nbformat.reads(data.decode(), as_version=4) for data in (own, newer))
    base_ids = {checksum.partition(":")[0] for checksum in base}
    newer_ids = {cell.id for cell in notebook.cells}
    present: set[str] = set()
    edited = {}
    added = defaultdict(list)  # by the id of the cell that they follow
    anchor = ""
    given = {(cell.id, cell.source) for cell in notebook.cells}
    for cell in authored_cells(own_notebook):
        is_edited = cell_checksum(cell) not in base
        if cell.get("id") in (base_ids & newer_ids) - present:
            anchor = cell.id
            present.add(anchor)
            if is_edited:
                edited[anchor] = cell
        elif is_edited and (cell.get("id"), cell.source) not in given:
            added[anchor].append(cell)
    cells = added[""]
    for cell in authored_cells(notebook):
        if cell.id in present or cell.id not in base_ids:  # otherwise they have deleted it
            cells += [edited.get(cell.id, cell), *added[cell.id]]
    ids: set[str] = set()
    for number, cell in enumerate(cells):
        if cell.get("id") in {None, *ids}:
            cell.id = f"{number:08x}"  # release gives it a readable one
        ids.add(cell.id)
    notebook.cells = cells
    return (nbformat.writes(notebook) + "\n").encode()
