"""Read a submission against the chapter as it was handed out."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sna_helpers.checking.cases import ChapterCases, grade_id, number_of
from sna_helpers.running.names import defines
from sna_helpers.running.notebook import Cell, Notebook, Unreadable, mapping, parse_notebook

from ..lms.status import Status


class Ungradable(ValueError):
    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def _squeezed(cell: Cell) -> str:
    return " ".join(cell.source.split())


def _is_prose(cell: Cell) -> bool:
    return cell.kind != "code" or all(line[:1] in "#" for line in cell.source.splitlines())


def _is(cell: Cell, cell_id: str) -> bool:
    return cell_id in (cell.id, mapping(cell.metadata.get("nbgrader")).get("grade_id"))


@dataclass(frozen=True)
class Handout:
    cases: ChapterCases
    notebook: Notebook
    master: Notebook

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_squeezed(cell): place for place, cell in enumerate(self.notebook.cells)}

    def open(self, data: bytes) -> Notebook:
        """The notebook in a file, if it is this chapter."""
        try:
            notebook = parse_notebook(data)
        except Unreadable as problem:
            raise Ungradable(Status(problem.fault), str(problem)) from None
        code = notebook.code
        checked = set(re.findall(r"""check\(\s*["'](\w+\.\w+)""", code))
        counts = Counter(number_of(exercise_id) for exercise_id in checked)
        own = counts.pop(self.cases.chapter.partition("_")[0], 0)
        other, most = (counts.most_common(1) or [("", 0)])[0]
        named = mapping(notebook.metadata.get("sna")).get("chapter")
        if own and (own >= most or 2 * own >= len(self.cases.exercises)):
            return notebook
        if other or named not in (None, self.cases.chapter):
            raise Ungradable(Status.ANOTHER_CHAPTER, f"The notebook is chapter {other or named}.")
        if not any(defines(code, exercise.name) for exercise in self.cases.exercises):
            raise Ungradable(
                Status.ANOTHER_CHAPTER, "The notebook has none of this chapter's answers."
            )
        return notebook

    def fits(self, data: bytes) -> bool:
        try:
            return bool(self.open(data))
        except Ungradable:
            return False

    def own_cells(self, notebook: Notebook) -> list[Cell]:
        """Those that the student wrote or changed."""
        return [c for c in notebook.cells if c.source.strip() and _squeezed(c) not in self._places]

    def place_of(self, cell_id: str) -> int:
        return next(place for place, c in enumerate(self.notebook.cells) if c.id == cell_id)

    def written_cells(self, notebook: Notebook, exercise_id: str) -> list[Cell] | None:
        """The cells of a written answer: none if it was left blank, None if it cannot be found.

        They are the student's own cells that bear the answer's id, or follow it or the question.
        """
        cell_id = grade_id("written", exercise_id)
        place = self.place_of(cell_id)
        question, stub = self.notebook.cells[place - 1 : place + 1]
        lesson_ids = {cell.id for cell in self.notebook.cells} - {cell_id}
        found, inside, seen = [], False, False
        for cell in notebook.cells:
            text = _squeezed(cell)
            is_question = text.startswith(_squeezed(question)) or cell.id == question.id
            if is_question or _is(cell, cell_id) or (inside and text == _squeezed(stub)):
                inside = seen = True
            elif text in self._places or cell.id in lesson_ids:
                inside = False
            if inside and text and text not in self._places:
                found.append(cell)
        if found:
            return found
        prose_elsewhere = any(map(_is_prose, self.own_cells(notebook)))
        return [] if seen and not prose_elsewhere else None

    def written(self, notebook: Notebook) -> dict[str, str | None]:
        found = {each: self.written_cells(notebook, each) for each in self.cases.written}
        return {
            exercise_id: None if cells is None else "\n\n".join(cell.source for cell in cells)
            for exercise_id, cells in found.items()
        }

    def _versions(self, notebook: Notebook) -> dict[str, Any]:
        """Of each exercise when this copy was made, if it says."""
        made = mapping(notebook.metadata.get("sna"))
        return mapping(made.get("versions")) if made.get("chapter") == self.cases.chapter else {}

    def changed_since(self, notebook: Notebook) -> list[str]:
        then = self._versions(notebook)
        return [
            exercise.id
            for exercise in self.cases.exercises
            if then and then.get(exercise.id) != exercise.version
        ]

    def removed_since(self, notebook: Notebook) -> list[str]:
        return sorted(
            self._versions(notebook).keys() - {exercise.id for exercise in self.cases.exercises}
        )
