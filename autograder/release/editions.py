"""Tell a chapter's editions apart, and remember enough of the earlier ones to know their copies."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from sna_helpers.checking.bars import Bars
from sna_helpers.checking.cases import (
    CASES_FILE,
    FILES,
    ChapterCases,
    History,
    grade_id,
    read_cases,
)
from sna_helpers.checking.hashing import digest
from sna_helpers.files import content_digest, files_in
from sna_helpers.running.notebook import Notebook, parse_notebook

from ..authoring.kit import Kit

Digests = list[tuple[str, str]]  # each with the id of its cell, or the path of its file


def _of_cells(notebook: Notebook) -> Digests:
    return [(cell.id, cell.digest) for cell in notebook.cells]


def _of_files(files: Mapping[Path, bytes]) -> Digests:
    return [(path.as_posix(), content_digest(data)) for path, data in files.items()]


def edition_of(copy: Notebook, cases: ChapterCases, files: Mapping[Path, bytes]) -> str:
    """Mistakes' results are left out, since their last digits differ from machine to machine."""
    exercises = [
        replace(each, cases=[], figure=None, mistakes=[]).dumps() for each in cases.exercises
    ]
    sentences = [mistake.sentence for each in cases.exercises for mistake in each.mistakes]
    cells = [(cell.id, cell.source) for cell in copy.cells]
    return digest(json.dumps([cells, exercises, sentences, cases.written, _of_files(files)]))


def _replaced(
    earlier: Mapping[str, Iterable[str]], last: Digests, current: Digests
) -> dict[str, list[str]]:
    ever = {*last, *((key, each) for key, digests in earlier.items() for each in digests)}
    by_key: dict[str, list[str]] = {}
    for key, each in sorted(ever.difference(current)):
        by_key.setdefault(key, []).append(each)
    return by_key


def _earlier_bars(
    last: ChapterCases, last_cells: dict[str, str], cases: ChapterCases, cells: dict[str, str]
) -> dict[str, dict[str, Bars]]:
    earlier = {}
    for exercise in last.exercises:
        rules = grade_id("rules", exercise.id)
        by_line = last.history.bars.get(exercise.id, {}) | {
            last_cells.get(rules, ""): exercise.bars
        }
        by_line.pop(cells.get(rules, ""), None)
        if by_line and exercise.id in cases.versions:
            earlier[exercise.id] = by_line
    return earlier


def history_of(kit: Kit, copy: Notebook, cases: ChapterCases) -> History:
    """The history of the edition that was last released, with that edition added to it."""
    folder, student_copy = kit.notebooks / cases.chapter, kit.student_copy(cases.chapter)
    if not (student_copy.is_file() and (folder / CASES_FILE).is_file()):
        return History()
    last = read_cases(folder / CASES_FILE)
    last_cells = _of_cells(parse_notebook(student_copy.read_bytes()))
    last_files = {path.relative_to(folder): path.read_bytes() for path in files_in(folder / FILES)}
    return History(
        editions=sorted({*last.history.editions, last.edition} - {cases.edition, ""}),
        cells=_replaced(last.history.cells, last_cells, _of_cells(copy)),
        files=_replaced(
            last.history.files, _of_files(last_files), _of_files(kit.files(cases.chapter))
        ),
        bars=_earlier_bars(last, dict(last_cells), cases, dict(_of_cells(copy))),
    )
