"""Put an instructor's edits into the newer version of a file, given the checksums of the older."""

import ast
import copy
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

import nbformat

from sna_helpers.running.imports import parse
from sna_helpers.running.names import names_bound_in, names_read

from .checksums import cell_checksum, is_authored, is_master, line_checksum


class _Edit(NamedTuple):
    """The older version's lines from ``start`` up to ``stop`` are replaced by ``lines``."""

    start: int
    stop: int
    lines: tuple[bytes, ...]


def merged(name: str, base: Sequence[str], own: bytes, newer: bytes) -> bytes | None:
    """None if both have changed the same lines. Where both have changed a cell, theirs stays."""
    if is_master(name):
        return _merged_master(base, own, newer)
    both = _merged_lines(base, own, newer)
    return _with_what_it_uses(both, own) if both and name.endswith(".py") else both


def _with_what_it_uses(both: bytes, own: bytes) -> bytes:
    """Put back each import or function that the newer version dropped and their lines still use."""
    text, own_text = (data.decode(errors="surrogateescape") for data in (both, own))
    imports = ast.Import | ast.ImportFrom
    spare = [each for each in parse(own_text).body if isinstance(each, imports | ast.FunctionDef)]
    while parse(text).body and (lacking := names_read(text) - names_bound_in(parse(text))):
        needed = next((x for x in spare if names_bound_in(ast.Module([x], [])) & lacking), None)
        if needed is None:
            break
        if isinstance(needed, imports):
            needed = copy.copy(needed)
            needed.names = [
                x for x in needed.names if (x.asname or x.name.split(".")[0]) in lacking
            ]
        leading = takewhile(lambda each: isinstance(each, imports | ast.Expr), parse(text).body)
        lines, place = text.split("\n"), max((each.end_lineno or 0 for each in leading), default=0)
        text = "\n".join([*lines[:place], ast.unparse(needed), *lines[place:]])
    return text.encode(errors="surrogateescape")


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


def _authored(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [cell for cell in notebook.cells if is_authored(cell.get("id", ""), cell.source)]


def _merged_master(base: Sequence[str], own: bytes, newer: bytes) -> bytes:
    own_notebook, notebook = (nbformat.reads(data.decode(), as_version=4) for data in (own, newer))
    base_ids = {checksum.partition(":")[0] for checksum in base}
    newer_ids = {cell.id for cell in notebook.cells}
    present: set[str] = set()
    edited = {}
    added = defaultdict(list)  # by the id of the cell that they follow
    anchor = ""
    given = {(cell.id, cell.source) for cell in notebook.cells}
    for cell in _authored(own_notebook):
        is_edited = cell_checksum(cell.get("id", ""), cell.source) not in base
        if cell.get("id") in (base_ids & newer_ids) - present:
            anchor = cell.id
            present.add(anchor)
            if is_edited:
                edited[anchor] = cell
        elif is_edited and (cell.get("id"), cell.source) not in given:
            added[anchor].append(cell)
    cells = added[""]
    for cell in _authored(notebook):
        if cell.id in present or cell.id not in base_ids:  # otherwise they have deleted it
            cells += [edited.get(cell.id, cell), *added[cell.id]]
    ids: set[str] = set()
    for number, cell in enumerate(cells):
        if cell.get("id") in {None, *ids}:
            cell.id = f"{number:08x}"  # release gives it a readable one
        ids.add(cell.id)
    notebook.cells = cells
    return (nbformat.writes(notebook) + "\n").encode()
