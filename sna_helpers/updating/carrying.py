"""Carry a student's answers, written work and added cells into a newer edition of the lesson."""

import builtins
import copy
import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..checking.cases import ChapterCases, grade_id
from ..running.imports import parse
from ..running.names import defines, names_bound_in, names_read
from ..running.notebook import Cell, Notebook, mapping, parse_notebook
from .moved_names import Rewriter

RawCell = dict[str, Any]  # as it is saved, with its outputs and whatever else an editor added


@dataclass(frozen=True)
class Lesson:
    """A chapter as it is handed out."""

    cases: ChapterCases
    data: bytes

    @property
    def notebook(self) -> Notebook:
        return parse_notebook(self.data)

    def cell_ids(self) -> dict[str, str]:
        """By the digest of each text that this or an earlier edition held, its cell's id."""
        earlier = {text: id for id, texts in self.cases.history.cells.items() for text in texts}
        return earlier | {cell.digest: cell.id for cell in self.notebook.cells}


@dataclass
class Work:
    """A student's notebook, with its code rewritten for today's imports."""

    notebook: Notebook
    saved: dict[str, Any]
    rewritten: bool = False
    withdrawn: dict[int, list[str]] = field(default_factory=dict)  # by cell, from 0

    @classmethod
    def read(cls, data: bytes) -> "Work":
        work = cls(parse_notebook(data), json.loads(data))
        work.saved["cells"] = [mapping(cell) for cell in work.saved["cells"]]
        rewriter = Rewriter(cell.source for cell in work.notebook.cells if cell.kind == "code")
        for index, cell in enumerate(work.notebook.cells):
            if cell.kind != "code":
                continue
            result = rewriter.rewrite(cell.source)
            if result.source != cell.source:
                work.saved["cells"][index]["source"] = result.source.splitlines(keepends=True)
                work.rewritten = True
            if result.withdrawn:
                work.withdrawn[index] = sorted({use.function for use in result.withdrawn})
        return work

    def source(self, index: int) -> str:
        return "".join(map(str, self.saved["cells"][index].get("source") or ""))

    def dumps(self) -> str:
        return json.dumps(self.saved, indent=1) + "\n"


class _Carrier:
    """Decides where in the new lesson each of the student's cells goes."""

    def __init__(self, work: Work, lesson: Lesson) -> None:
        self.work, self.cases = work, lesson.cases
        self.cells = work.notebook.cells
        self.new = {cell.id: cell for cell in lesson.notebook.cells}
        self.ids = lesson.cell_ids()
        self.places = self._places()
        self.in_place: dict[str, int] = {}  # by the id of the new cell that it stands for
        self.after: dict[str, list[int]] = defaultdict(list)  # by the id of the one that it follows

    def is_own(self, cell: Cell) -> bool:
        return cell.digest not in self.ids

    def _places(self) -> dict[int, str]:
        """The new cell that each old one corresponds to. Only one can, so the best sign wins."""
        places: dict[int, str] = {}
        free = set(self.new)
        for sign in (
            lambda cell: cell.id if self.is_own(cell) else self._lesson_id(cell),
            lambda cell: cell.grade_id,
            self._answer_id,
        ):
            for index, cell in enumerate(self.cells):
                if index not in places and (place := sign(cell)) in free:
                    places[index] = place
                    free.remove(place)
        return places

    def _lesson_id(self, cell: Cell) -> str:
        """Several cells may have one text, as the blanks for written answers do."""
        same_id = self.new.get(cell.id)
        return cell.id if same_id and same_id.digest == cell.digest else self.ids[cell.digest]

    def _answer_id(self, cell: Cell) -> str:
        """For an answer whose cell has lost its id."""
        answered = (x for x in self.cases.exercises if defines(cell.source, x.name))
        return next((grade_id("answer", x.id) for x in answered if cell.kind == "code"), "")

    def sort(self) -> None:
        anchor = ""
        needed = self._lesson_cells_still_needed()
        for index, cell in enumerate(self.cells):
            place = self.places.get(index)
            if place and self._can_stand_for(cell, place):
                self.in_place[place] = index
            if place and self._checks_a_later_answer(index, place):
                self.after[anchor].append(index)
            anchor = place or anchor
            if self.in_place.get(anchor) == index or not cell.source.strip():
                continue
            # A second copy of a lesson's code, such as a check, was put there for a reason.
            is_copy = not place and cell.kind == "code" and self.ids.get(cell.digest) in self.new
            if self.is_own(cell) or is_copy or index in needed:
                self.after[anchor].append(index)

    def _can_stand_for(self, cell: Cell, place: str) -> bool:
        """A lesson cell that both the student and the teacher have changed is kept twice."""
        if not self.is_own(cell):
            return cell.digest == self.new[place].digest
        is_answer = place.startswith(("answer-", "written-"))
        return bool(cell.source.strip()) and (is_answer or place not in self.cases.history.cells)

    def _checks_a_later_answer(self, index: int, place: str) -> bool:
        """Whether this check was moved below an answer in a cell of the student's own."""
        role, _, name = place.partition("-")
        return role == "check" and any(
            defines(self.cells[other].source, name)
            for anchor, others in self.after.items()
            if anchor != f"answer-{name}"
            for other in others
        )

    def _lesson_cells_still_needed(self) -> set[int]:
        """Old lesson code that sets a name which the student uses and the new lesson lacks."""
        code = [index for index, cell in enumerate(self.cells) if cell.kind == "code"]
        sets = {index: names_bound_in(parse(self.work.source(index))) for index in code}
        own = {index for index in code if self.is_own(self.cells[index])}
        new_code = (cell.source for cell in self.new.values() if cell.kind == "code")
        known = set(dir(builtins)).union(
            *(names_bound_in(parse(source)) for source in new_code), *(sets[index] for index in own)
        )
        needed: set[int] = set()
        readers = own
        while readers:
            lacking = set().union(*(names_read(self.work.source(x)) for x in readers)) - known
            readers = {index for index in code if index not in needed and sets[index] & lacking}
            needed |= readers
        return needed


def carry(work: Work, lesson: Lesson) -> list[int]:
    """Make ``work`` the new lesson, with the student's work in it. Returns where in the old
    notebook the cells that were kept had stood."""
    carrier = _Carrier(work, lesson)
    carrier.sort()
    old: list[RawCell] = work.saved["cells"]
    new = json.loads(lesson.data)
    taken = set(carrier.new)

    def added(anchor: str) -> list[RawCell]:
        return [_as_added(old[index], taken) for index in carrier.after[anchor]]

    cells = added("")
    for cell in new["cells"]:
        if (index := carrier.in_place.get(cell["id"])) is not None:
            metadata = mapping(old[index].get("metadata")) | cell["metadata"]
            cell = old[index] | {"id": cell["id"], "metadata": metadata}
        cells += [cell, *added(cell["id"])]
    metadata = new["metadata"] | work.notebook.metadata | {"sna": new["metadata"]["sna"]}
    work.saved = new | {"cells": cells, "metadata": metadata}
    return sorted({*carrier.in_place.values()}.union(*carrier.after.values()))


def _as_added(cell: RawCell, taken: set[str]) -> RawCell:
    """A copy with an id of its own, which nbgrader will not take for one of the lesson's."""
    cell = copy.deepcopy(cell)
    metadata = cell["metadata"] = mapping(cell.get("metadata"))
    for key in "nbgrader", "editable", "deletable", "id":
        metadata.pop(key, None)
    cell_id = str(cell.get("id") or "")
    if not cell_id or cell_id in taken:
        cell_id = next(f"mine-{n}" for n in range(len(taken) + 1) if f"mine-{n}" not in taken)
    taken.add(cell_id)
    return cell | {"id": cell_id}
