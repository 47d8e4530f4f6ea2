"""Rewrite the imports of an instructor's files, for names that have moved or been withdrawn."""

import nbformat

from sna_helpers.updating.moved_names import Rewriter

from .checksums import is_master

_IMPORT = "from autograder.declare import reference_of\n"


def with_todays_imports(name: str, data: bytes) -> bytes:
    if is_master(name):
        return _master(data)
    if not name.endswith(".py"):
        return data
    source = data.decode(errors="surrogateescape")
    rewriter = Rewriter([source], lambda _, exercise_id: f'reference_of("{exercise_id}")')
    result = rewriter.rewrite(source)
    if result.withdrawn and not name.startswith("exercises/"):
        return data  # students get this file, so it may not lead to a reference
    text = result.source
    if "reference_of(" in text and _IMPORT not in text:
        text = text.replace("from autograder", f"{_IMPORT}from autograder", 1)
    return text.encode(errors="surrogateescape")


def _code_cells(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _master(data: bytes) -> bytes:
    """A lesson may not call an answer, so one that uses a withdrawn function is left alone."""
    if withdrawn_in_master(data):
        return data
    notebook = nbformat.reads(data.decode(), as_version=4)
    cells = _code_cells(notebook)
    rewriter = Rewriter(cell.source for cell in cells)
    sources = [rewriter.rewrite(cell.source).source for cell in cells]
    if sources == [cell.source for cell in cells]:
        return data
    for cell, source in zip(cells, sources, strict=True):
        cell.source = source
    return (nbformat.writes(notebook) + "\n").encode()


def withdrawn_in_master(data: bytes) -> list[str]:
    sources = [cell.source for cell in _code_cells(nbformat.reads(data.decode(), as_version=4))]
    rewriter = Rewriter(sources)
    return sorted(
        {use.function for source in sources for use in rewriter.rewrite(source).withdrawn}
    )
