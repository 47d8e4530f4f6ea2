"""Which names a cell reads and sets, and from that, which lesson cells no answer depends on."""

import ast
import re
from collections.abc import Iterator, Sequence

from ..checking.cases import LessonCell
from .job import JobCell

_MUTATING = re.compile(
    r"add|remove|set_|append|extend|insert|pop|clear|update|discard|setdefault|sort$|reverse"
    r"|shuffle|seed|fill|.*_update|.*_swap"
)
_LOOKS_UP_NAMES = {"globals", "locals", "vars", "eval", "exec"}
_SCOPES = ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def _within(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of one scope. An inner scope is given, but not entered."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _within(child)


def names_bound_in(scope: ast.AST) -> set[str]:
    names = set()
    for node in _within(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(module, alias):
                names.add(alias or module.partition(".")[0])
    return names


def _read(scope: ast.AST) -> set[str]:
    """The names that a scope reads, and those that its inner scopes take from outside."""
    names = set()
    for node in _within(scope):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.add(name)
            case _ if isinstance(node, _SCOPES):
                names |= _read(node) - names_bound_in(node) | _from_outside(node)
    return names


def _from_outside(scope: ast.AST) -> set[str]:
    """What a scope may read from outside, though it binds the same name: ``def f(G=G)``."""
    names: set[str] = set()
    for node in _within(scope):
        match node:
            case ast.Global(declared):
                names.update(declared)
            case ast.arguments():
                names |= _read(node)
    for first in getattr(scope, "generators", [])[:1]:
        names |= _read(ast.Expr(first.iter))
    return names


def names_read(source: str) -> set[str]:
    """The global names that a cell may read. For a cell with magics, every word in it."""
    try:
        names: set[str] = set()
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.For):  # its counters are its own
                names |= _read(ast.Expr(statement.iter))
                counters = names_bound_in(ast.Expr(statement.target))
                names |= _read(ast.Module(statement.body + statement.orelse, [])) - counters
            else:
                names |= _read(ast.Module([statement], []))
        return names
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(re.findall(r"\w+", source))


def defines(source: str, name: str) -> bool:
    """Whether a cell defines this function, or assigns to this name at its top level."""
    pattern = rf"^( *def +{name}\b|{name} *(\[.*\] *|:[^=\n]*)?=(?!=))"
    return bool(re.search(pattern, source, re.MULTILINE))


def names_bound(source: str) -> set[str]:
    return names_bound_in(ast.parse(source))


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def names_set(source: str) -> set[str]:
    """The names that a lesson cell binds, or whose objects it may alter."""
    touched = names_bound(source) | {name for name in names_read(source) if "rng" in name}
    for node in _outside_functions(ast.parse(source)):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            touched |= _root(node)
        elif isinstance(node, ast.Call) and _MUTATING.match(getattr(node.func, "attr", "")):
            touched |= _root(node.func).union(*map(_root, node.args[:1]))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            function = node.value.func  # a function called for its effect alone
            if isinstance(function, ast.Name) and function.id not in ("print", "display"):
                touched = touched.union(*map(_root, node.value.args))
    return touched


def lesson_cell(source: str, setup: str) -> LessonCell | None:
    """None for a cell with magics, which must always be run."""
    try:
        sets = names_set(source) - names_bound(setup) | names_bound(source)
    except SyntaxError:
        return None
    return LessonCell(sorted(sets), sorted(names_read(source)))


def cells_to_run(cells: Sequence[JobCell]) -> list[JobCell]:
    """Every cell of the student's, and the unchanged lesson cells that those depend on."""
    needed = set().union(*(names_read(cell["source"]) for cell in cells if not cell["lesson"]))
    if needed & _LOOKS_UP_NAMES:
        return list(cells)
    skipped = {cell["number"]: cell["lesson"] for cell in cells if cell["lesson"]}
    while wanted := [number for number, (sets, _) in skipped.items() if needed.intersection(sets)]:
        for number in wanted:
            _, reads = skipped.pop(number)
            needed.update(reads)
    return [cell for cell in cells if cell["number"] not in skipped]
