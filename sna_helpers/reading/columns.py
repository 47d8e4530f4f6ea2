"""The usual names of columns."""

import re
from collections.abc import Sequence

from .network import Column, listed, normalise_label

_SOURCES = "source|src|from|sender|caller|follower|origin|ego|rater|citing"
_TARGETS = "target|tgt|dst|dest|destination|to|receiver|recipient|callee|followee|alter|ratee|cited"
ENDS = {
    role: re.compile(f"(id|node)?({names})(node|vertex|user)?(id|name|label)?")
    for role, names in (("source", _SOURCES), ("target", _TARGETS))
}
# If a table has several of these names, the one that comes first here is taken.
ATTRIBUTES = {
    "weight": ["weight", "weights", "edgeweight", "value", "strength", "count", "rating", "w"],
    "sign": ["sign", "signs", "polarity", "valence"],
    "time": ["time", "timestamp", "datetime", "date", "unixts", "ts", "year"],
}
_NOUNS = "node|vertex|id|name|user|userid|person|actor|author|character|member|student|protein|gene"
_OTHERS = "friend|partner|contact|colleague|coauthor|neighbour|neighbor|follows|knows"
_PAIR = re.compile(rf"({_NOUNS})(1 \1[2]|a \1b)|({_NOUNS}) ({_OTHERS})|v1 v2|u v|i j")


def column_key(name: object) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", normalise_label(str(name)).casefold())


def find_column(role: str, names: Sequence[str], wanted: Column) -> int | None:
    """The position of the column that the caller wants, or else of one with a usual name."""
    keys = [column_key(name) for name in names]
    if wanted is False:
        return None
    if wanted is None:
        if role in ENDS:
            found = [i for i, key in enumerate(keys) if ENDS[role].fullmatch(key)]
            return min(found, key=lambda i: keys[i] != role, default=None)
        return next((keys.index(name) for name in ATTRIBUTES[role] if name in keys), None)
    if isinstance(wanted, int):
        return wanted - 1 if 1 <= wanted <= len(names) else None
    if wanted in names:
        return names.index(wanted)
    return keys.index(column_key(wanted)) if column_key(wanted) in keys else None


def require_column(role: str, names: Sequence[str], wanted: Column) -> int | None:
    """Like ``find_column``, but a column that the caller names must exist."""
    found = find_column(role, names, wanted)
    if found is None and wanted is not None and wanted is not False:
        raise ValueError(
            f"There is no column for {role}={wanted!r}. Counted from 1, they are {listed(names)}."
        )
    return found


def names_the_ends(cells: Sequence[str], wanted: dict[str, Column]) -> bool:
    """Whether these cells are a header with a source and a target."""
    names = {role: name for role, name in wanted.items() if isinstance(name, str)}
    return all(find_column(role, cells, names.get(role)) is not None for role in ENDS)


def find_pair(names: Sequence[str]) -> tuple[int, int] | None:
    """The positions of two names such as "node1" and "node2", which could also be labels."""
    keys = [column_key(name) for name in names[:20]]
    pairs = ((i, j) for i in range(len(keys)) for j in range(len(keys)))
    return next(((i, j) for i, j in pairs if _PAIR.fullmatch(f"{keys[i]} {keys[j]}")), None)
