"""Tell a chapter's editions apart, and remember enough of the earlier ones to know their copies."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sna_helpers.checking.cases import CASES_FILE, ChapterCases, History, read_cases
from sna_helpers.checking.hashing import digest
from sna_helpers.running.notebook import Notebook, parse_notebook

from ..authoring.kit import Kit


def edition_of(copy: Notebook, cases: ChapterCases, files: Mapping[Path, bytes]) -> str:
    """Mistakes' results are left out, since their last digits differ from machine to machine."""
    exercises = [
        replace(each, cases=[], figure=None, mistakes=[]).dumps() for each in cases.exercises
    ]
    sentences = [mistake.sentence for each in cases.exercises for mistake in each.mistakes]
    # Git may change a text file's line ends.
    contents = [hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest() for data in files.values()]
    cells = [(cell.id, cell.source) for cell in copy.cells]
    return digest(json.dumps([cells, exercises, sentences, cases.written, contents]))


def history_of(kit: Kit, copy: Notebook, cases: ChapterCases) -> History:
    """The history of the edition that was last released, with that edition added to it."""
    with suppress(FileNotFoundError):
        last = read_cases(kit.notebooks / cases.chapter / CASES_FILE)
        last_copy = parse_notebook(kit.student_copy(cases.chapter).read_bytes())
        current = {(cell.id, cell.digest) for cell in copy.cells}
        cells = {(cell.id, cell.digest) for cell in last_copy.cells}
        cells |= {(id, text) for id, texts in last.history.cells.items() for text in texts}
        by_id: dict[str, list[str]] = {}
        for cell_id, text in sorted(cells - current):
            by_id.setdefault(cell_id, []).append(text)
        first_bars = {each.id: each.bars for each in last.exercises} | last.history.bars
        bars = {
            each.id: first_bars[each.id]
            for each in cases.exercises
            if first_bars.get(each.id, each.bars) != each.bars
        }
        editions = sorted({*last.history.editions, last.edition} - {cases.edition})
        return History(editions, by_id, bars)
    return History()
