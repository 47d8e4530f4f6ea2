"""Rewrite code that imports names which have moved, or have left the course.

``moved_names.toml`` lists them. A function that left because it was an exercise's answer is
replaced by that answer: in a notebook, by the function that the student wrote.
"""

import ast
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..checking.cases import name_of
from ..running.imports import bindings, imported_names, parse, uses


@dataclass(frozen=True)
class _Changes:
    moved: dict[str, str]
    withdrawn: dict[str, str]


@cache
def _changes() -> _Changes:
    return _Changes(**tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")))


def _longest_match(table: Mapping[str, str], name: str) -> str | None:
    return max((key for key in table if f"{name}.".startswith(f"{key}.")), key=len, default=None)


def _is_withdrawn(name: str) -> bool:
    return name not in _changes().moved and bool(_longest_match(_changes().withdrawn, name))


def _new_name(name: str) -> str:
    old = _longest_match(_changes().moved, name)
    return _changes().moved[old] + name.removeprefix(old) if old else name


def _is_changed(name: str) -> bool:
    return _is_withdrawn(name) or _new_name(name) != name


def _import_line(name: str, local: str) -> str:
    module, _, last = name.rpartition(".")
    if "." in local:
        return f"import {name}"
    return f"from {module} import {last}" + (f" as {local}" if local != last else "")


class WithdrawnUse(NamedTuple):
    line: int  # in the old source
    function: str
    is_replaced: bool


@dataclass
class Rewritten:
    source: str
    withdrawn: list[WithdrawnUse] = field(default_factory=list)


def _own_answer(_function: str, exercise_id: str) -> str:
    return name_of(exercise_id)


class Rewriter:
    """Rewrites the cells of one notebook, or one script. ``sources`` is all of its code."""

    def __init__(
        self, sources: Iterable[str], stand_in: Callable[[str, str], str] = _own_answer
    ) -> None:
        """``stand_in`` is given a withdrawn function's name and the id of the exercise that it
        answers. It returns the code that takes the function's place, if there is any."""
        self._stand_in = stand_in
        imported = imported_names(source for source in sources if "sna_helpers" in source)
        changed = [*_changes().moved, *_changes().withdrawn]
        self._imported = {
            local: name
            for local, name in imported.items()
            if _is_changed(name) or any(old.rpartition(".")[0] == name for old in changed)
        }

    def rewrite(self, source: str) -> Rewritten:
        result = Rewritten(source)
        if not any(local in source for local in self._imported):
            return result
        tree = parse(source)
        edits: list[tuple[ast.stmt | ast.expr, str]] = [
            *self._new_imports(tree),
            *self._new_uses(tree, result),
        ]
        # The tree counts its columns in bytes.
        lines = source.encode().splitlines(keepends=True)
        for node, text in sorted(edits, key=lambda e: (e[0].lineno, e[0].col_offset), reverse=True):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
            is_alone = not before and not after.strip()
            if text or not is_alone:
                lines[first : last + 1] = [before + (text or "pass").encode() + after]
            else:
                del lines[first : last + 1]
        result.source = b"".join(lines).decode()
        return result

    def _new_imports(self, tree: ast.AST) -> Iterator[tuple[ast.stmt, str]]:
        for node in ast.walk(tree):
            names = bindings(node)
            if isinstance(node, ast.stmt) and any(map(_is_changed, names.values())):
                lines = [
                    _import_line(_new_name(name), local) if "." in name else f"import {name}"
                    for local, name in names.items()
                    if not _is_withdrawn(name)
                ]
                yield node, ("; " if node.col_offset else "\n").join(lines)

    def _new_uses(self, tree: ast.AST, result: Rewritten) -> Iterator[tuple[ast.expr, str]]:
        for node, name in uses(tree, self._imported):
            if _is_withdrawn(name):
                if any(old.startswith(f"{name}.") for old in _changes().withdrawn):
                    continue  # a module, whose functions are dealt with one by one
                function = name.rpartition(".")[2]
                code = _changes().withdrawn.get(name, "")
                if code and not code.startswith("("):
                    code = self._stand_in(function, code)
                result.withdrawn.append(WithdrawnUse(node.lineno, function, bool(code)))
                if code:
                    yield node, code
            elif isinstance(node, ast.Attribute) and _new_name(name) != name:
                module, _, last = _new_name(name).rpartition(".")
                owner = ast.unparse(node.value)
                if module == _new_name(self._imported[owner]):
                    yield node, f"{module if '.' in owner else owner}.{last}"
