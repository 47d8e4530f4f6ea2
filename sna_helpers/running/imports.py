"""What a notebook or a script imports, and where it uses those names."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping


def parse(source: str) -> ast.Module:
    """The code of a cell, with its magics left out. A cell that is not Python has none."""
    for text in source, re.sub(r"^(\s*)[%!].*", r"\1pass", source, flags=re.MULTILINE):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return ast.Module([], [])


def bindings(statement: ast.AST) -> dict[str, str]:
    """For an import, the full name that each of its local names stands for."""
    match statement:
        case ast.ImportFrom(str(module), names, 0):
            return {each.asname or each.name: f"{module}.{each.name}" for each in names}
        case ast.Import(names):
            return {each.asname or each.name: each.name for each in names}
    return {}


def imported_names(sources: Iterable[str]) -> dict[str, str]:
    nodes = (node for source in sources if "import" in source for node in ast.walk(parse(source)))
    return {local: full for node in nodes for local, full in bindings(node).items()}


def uses(code: ast.AST, imported: Mapping[str, str]) -> Iterator[tuple[ast.expr, str]]:
    """Each use of an imported name, or of an attribute of one, with its full name."""
    for node in ast.walk(code):
        if isinstance(node, ast.Name) and node.id in imported:
            yield node, imported[node.id]
        elif isinstance(node, ast.Attribute) and (owner := _dotted(node.value)) in imported:
            yield node, f"{imported[owner]}.{node.attr}"


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "?"
