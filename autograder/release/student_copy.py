"""Master to student copy, by nbgrader's own preprocessors."""

import copy
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors

from ..authoring.masters import BEGIN

WRITTEN_STUB = "*Double-click here and write your answer in place of this line.*"


class ClearAnswers(preprocessors.ClearSolutions):
    """A function gets a stub that raises. A variable stays None, so that Run All carries on."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        at_top_level = f"\n{BEGIN}" in f"\n{cell.source}"
        stub = "" if at_top_level else "raise NotImplementedError  # replace this with your code"
        self.code_stub, self.text_stub = {"python": stub}, WRITTEN_STUB
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        cell.source = cell.source.strip()
        return cell, resources


def steps(with_database: bool) -> list[type]:
    """nbgrader's usual steps for generating an assignment, with our stubs."""
    return [
        preprocessors.LockCells,
        ClearAnswers,
        preprocessors.CheckCellMetadata,
        *([preprocessors.ComputeChecksums, preprocessors.SaveCells] if with_database else []),
        preprocessors.ClearHiddenTests,
        preprocessors.ComputeChecksums,
    ]


def student_copy(master: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(master)
    for step in steps(with_database=False):
        try:
            notebook, _ = step().preprocess(notebook, {})
        except RuntimeError as error:
            raise ValueError(f"A solution's markers do not pair up: {error}.") from error
    return notebook
