"""Run a copy that was made before some of the course's functions moved or were withdrawn."""

import ast
from dataclasses import dataclass, replace

from sna_helpers.checking.cases import ChapterCases
from sna_helpers.checking.hashing import digest
from sna_helpers.running.imports import parse
from sna_helpers.running.names import lesson_cell, names_bound_in, names_read
from sna_helpers.running.notebook import Notebook
from sna_helpers.updating.moved_names import Rewriter


@dataclass(frozen=True)
class _Statement:
    sets: set[str]
    reads: set[str]
    withdrawn: set[str]


class RunnableCopy:
    """A notebook and its chapter's cases, with their imports as `sna update` rewrites them."""

    def __init__(self, notebook: Notebook, cases: ChapterCases) -> None:
        code = [cell.source for cell in notebook.cells if cell.kind == "code"]
        rewriter = Rewriter([cases.setup, *code])
        self._rewritten = {source: rewriter.rewrite(source) for source in (cases.setup, *code)}
        new = {old: each.source for old, each in self._rewritten.items() if each.source != old}
        cells = [replace(c, source=new[c.source]) if c.source in new else c for c in notebook.cells]
        self.notebook = replace(notebook, cells=cells)
        setup = new.get(cases.setup, cases.setup)
        earlier = {
            text
            for cell_id, texts in cases.history.cells.items()
            if not cell_id.startswith(("answer-", "check-"))
            for text in texts
        }
        # An older lesson's cell, too, is run only if an answer depends on it.
        lesson = dict(cases.lesson)
        for old, cell in zip(notebook.cells, cells, strict=True):
            was_rewritten = cell is not old and digest(old.source) in cases.lesson
            is_older_lesson = cell.kind == "code" and (was_rewritten or old.digest in earlier)
            if is_older_lesson and (names := lesson_cell(cell.source, setup)):
                lesson.setdefault(digest(cell.source), names)
        self.cases = replace(cases, setup=setup, lesson=lesson)

    def withdrawn_behind(self, name: str) -> set[str]:
        """The withdrawn functions on which the value of a name depends."""
        if not any(each.withdrawn for each in self._rewritten.values()):
            return set()
        statements = [
            _Statement(
                names_bound_in(ast.Module([statement], [])),
                names_read(ast.unparse(statement)),
                {
                    function
                    for line, function in rewritten.withdrawn
                    if statement.lineno <= line <= (statement.end_lineno or line)
                },
            )
            for source, rewritten in self._rewritten.items()
            for statement in parse(source).body
        ]
        needed, found = {name}, set()
        while behind := [each for each in statements if each.sets & needed]:
            statements = [each for each in statements if not each.sets & needed]
            for each in behind:
                needed |= each.reads
                found |= each.withdrawn
        return found
