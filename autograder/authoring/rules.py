"""What a function exercise bars: as data for the checker, and as a line for the student."""

from collections.abc import Sequence

import sna_helpers
from sna_helpers.checking.bars import Bars

from ..declare import Family, Function

OPENING = "**You may not call**"
_STANDARD = "another graph library", "a function that is imported from the course's modules"


def bars_of(declaration: Function) -> Bars:
    barred = [
        call
        for each in declaration.barred
        for call in (each.calls if isinstance(each, Family) else [each])
    ]
    return Bars(barred, list(declaration.allowed), standard_bars=True)


def rules_line(declaration: Function) -> str:
    barred = [
        each.words if isinstance(each, Family) else _code(each) for each in declaration.barred
    ]
    line = f"{OPENING} {_listed([*barred, *_STANDARD], 'or')}."
    if declaration.allowed:
        line += f" You may call {_listed([_code(call) for call in declaration.allowed], 'and')}."
    return line


def _code(call: str) -> str:
    """A call as the lesson writes it. One from a course's module goes by its own name."""
    library, _, name = call.partition(".")
    is_imported = library in ("sna", "sna_helpers", "files") and name not in sna_helpers.__all__
    return f"`{call.rpartition('.')[2] if is_imported else call}`"


def _listed(items: Sequence[str], conjunction: str) -> str:
    if len(items) <= 2:
        return f" {conjunction} ".join(items)
    return f"{', '.join(items[:-1])}, {conjunction} {items[-1]}"
