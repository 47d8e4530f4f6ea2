"""A table with an edge in each row, and what SNAP, KONECT and Gephi declare about it."""

import ast
import re
from typing import Any

import pandas as pd

from .columns import ATTRIBUTES, ENDS, column_key, find_column, find_pair, require_column
from .delimited import KONECT
from .network import ONE_WAY, Network, Options, listed, place, quoted
from .table import widths
from .values import attribute, convert, distinct, is_number

_TYPES = {"directed": True, "undirected": False, "mutual": False}
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def read_edge_list(
    body: pd.DataFrame, named: bool, comments: list[str], options: Options
) -> Network:
    names = list(body.columns)
    ends = [names[i] for i in _find_ends(body, named, options)]
    for role, wanted in options.columns.items():  # positions become names, before columns move
        if (
            role in ATTRIBUTES
            and (found := require_column(role, names, wanted or False)) is not None
        ):
            options.columns[role] = names[found]
    _check_ends(body, ends)
    if named and [column_key(name) for name in ends] != list(ENDS):
        options.notes.append(f"Edges join the columns {quoted(ends[0])} and {quoted(ends[1])}.")

    rest = body.drop(columns=ends).rename(
        columns=lambda name: f"{name}_2" if name in ENDS else name
    )
    rest = rest.loc[:, [bool((rest[name] != "").any()) for name in rest]]
    edges = pd.DataFrame({"source": body[ends[0]], "target": body[ends[1]]})
    if not named and list(rest) == ["column_3"] and rest["column_3"].iloc[0].startswith("{"):
        records = convert(rest["column_3"], _attribute_dict)
        rest = pd.DataFrame([record or {} for record in records], rest.index, dtype=object)
        rest = rest.drop(columns=list(ENDS), errors="ignore")
    else:
        if not named:
            _assume_columns(rest, options)
        rest = _typed(rest, options)
    network = Network("an edge list", pd.concat([edges, rest], axis=1))
    _apply_comments(network, comments, options)
    return network


def _find_ends(body: pd.DataFrame, named: bool, options: Options) -> tuple[int, int]:
    names = list(body.columns)
    if len(names) < 2:
        raise ValueError("It has one column, and an edge needs two. If there are more, pass sep=.")
    source, target = (require_column(end, names, options.columns.get(end)) for end in ENDS)
    if source is not None and target is not None:
        if source == target:
            raise ValueError("source= and target= must be different columns.")
        return source, target
    if pair := find_pair(names):
        return pair
    advice = 'Pass source= and target=, by name or number, or layout="matrix" for a matrix.'
    if len(names) > 2 and len(body) > 2 and body.iloc[:, :2].isin(["0", "1"]).all(axis=None):
        raise ValueError(f"It looks like a matrix, but is not square. {advice}")
    if named:
        taken = {find_column(role, names, options.columns.get(role)) for role in ATTRIBUTES}
        taken |= {i for i, name in enumerate(names) if column_key(name) in ("type", "column1")}
        free = [i for i in range(len(names)) if i not in taken]
        if len(free) > 2 and source is None and target is None and _share_labels(body, *free[:2]):
            free = free[:2]
        if len(free) != 2:
            raise ValueError(f"Which of the columns {listed(names)} hold the two ends? {advice}")
        return (free[1], free[0]) if source == free[1] or target == free[0] else (free[0], free[1])
    reach = widths(body)
    odd = body[reach != reach[0]]
    weights_missing = len(names) == 3 and all(map(is_value, distinct(body.iloc[:, 2])))
    if len(odd) and len(names) > 2 and not weights_missing:
        raise ValueError(
            f"The number of cells differs between {place(body)} and {place(odd)}. "
            "Check sep= and header=, and put quotes round labels that hold the separator. "
            f"Or else: {advice}"
        )
    if len(names) > 4:
        raise ValueError(f"It has {len(names)} columns without names, and is not square. {advice}")
    return 0, 1


def is_value(text: str) -> bool:
    return is_number(text) or text.startswith("{")


def _share_labels(body: pd.DataFrame, first: int, second: int) -> bool:
    return bool(body.iloc[:, first].isin(body.iloc[:, second]).any())


def _check_ends(body: pd.DataFrame, ends: list[str]) -> None:
    for end in ends:
        empty = body[body[end] == ""]
        if len(empty):
            raise ValueError(
                f"At {place(empty)}, {quoted(' '.join(empty.iloc[0]).strip())}, an end of the "
                f"edge is missing from {quoted(end)}. Fill it in or delete the row. "
                "Nodes without edges belong in a table given as nodes=."
            )


def _attribute_dict(text: str) -> dict[str, Any]:
    try:
        return {str(name): value for name, value in ast.literal_eval(text).items()}
    except (ValueError, SyntaxError, AttributeError, TypeError, RecursionError, MemoryError):
        raise ValueError("is not a dictionary of attributes") from None


def _assume_columns(rest: pd.DataFrame, options: Options) -> None:
    """Without names, numbers in the third column are weights and in the fourth are times."""
    for role, name in (("weight", "column_3"), ("time", "column_4")):
        free = options.columns.get(role) is None and name not in options.columns.values()
        if not free or name not in rest:
            continue
        texts = distinct(rest[name].head(1000))
        if role == "weight" and texts and set(texts) <= {"+", "-"}:
            role = "sign"
        elif not any(map(is_number, texts)):
            continue
        options.columns[role] = name
        options.notes.append(
            f"Took column {name[-1]}, which has no name, as the {role}. "
            "To change that, give its number as weight=, sign= or time=."
        )


def _typed(rest: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Convert all but the weights, signs and times, which every format has in common."""
    names = list(rest.columns)
    roles = {find_column(role, names, options.columns.get(role)) for role in ATTRIBUTES}
    typed = {}
    for i, name in enumerate(names):
        words = {"type": _TYPES, "directed": _FLAGS}.get(column_key(name))
        if words and all(text.lower() in words for text in distinct(rest[name])):
            typed[ONE_WAY] = rest[name].str.lower().map(words)
        else:
            typed[name] = rest[name] if i in roles else attribute(rest[name], options)
    return pd.DataFrame(typed, rest.index)


def _apply_comments(network: Network, comments: list[str], options: Options) -> None:
    text, edges = "\n".join(comments), network.edges
    if snap := re.search(r"^[#%] *(un)?directed\b(?! *[:=])", text, re.I | re.M):
        network.directed = not snap[1]
    if konect := KONECT.match(text):
        network.directed = konect[1] == "asym"
        if konect[1] == "bip":  # each side is numbered from 1
            options.notes.append("It has two kinds of node, named L1, L2, ... and R1, R2, ...")
            for side, (end, prefix) in enumerate((("source", "L"), ("target", "R"))):
                edges[end] = prefix + edges[end]
                network.nodes |= {node: {"bipartite": side} for node in edges[end].unique()}
    stated = re.search(r"Edges: (\d{1,15})|^% *(\d{1,15}) \d+ \d+$", text, re.M)
    if stated and (count := int(stated[1] or stated[2])) != len(edges):
        options.notes.append(f"Its header promises {count:,} edges, but it lists {len(edges):,}.")
