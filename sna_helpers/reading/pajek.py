"""Pajek's .net files.

networkx's reader takes an empty *Arcs section as direction, misreads the list sections, and
joins nodes that share a label.
"""

import re
from collections.abc import Iterator
from typing import Any

from .limits import check_cells, check_size
from .network import (
    ONE_WAY,
    Network,
    Options,
    check_ends,
    edge_table,
    listed,
    name_by_label,
    quoted,
)
from .values import is_number

Lines = list[tuple[int, list[str]]]  # each line's number and words
Edge = tuple[int, dict[str, Any]]
_WORD = re.compile(r'"([^"]*)"|(\S+)')


def read_pajek(text: str, options: Options) -> Network:
    check_size(text.count("\n"), "rows")
    check_cells(text, " ")
    left_out: list[str] = []
    nodes: dict[str, dict[str, Any]] = {}
    edges, places, first_mode = [], [], 0
    for heading, lines in _sections(text):
        name = heading[0].lower()
        if name in ("*vertices", "*nodes") and not left_out:
            if nodes:
                raise ValueError("It holds several networks. Save the one you want by itself.")
            nodes, first_mode = _vertices(heading, lines)
        elif name in ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"):
            if name == "*matrix":
                found = _matrix(lines, len(nodes), first_mode)
            else:
                found = _lists(lines) if name.endswith("list") else _pairs(lines)
            shared: dict[str, Any] = {}
            if name != "*matrix":
                shared[ONE_WAY] = name.startswith("*arcs")
            if len(heading) > 1 and heading[1].startswith(":"):
                shared["relation"] = heading[-1].lstrip(":")
            for number, edge in found:
                edges.append(shared | edge)
                places.append(number)
            check_size(len(edges), "edges")
        elif name != "*network":
            left_out.append(" ".join(heading))
    if left_out:
        options.notes.append(f"Left out the sections {listed(left_out)}.")
    network = Network("Pajek", edge_table(edges, places, "line"), nodes)
    for end in ("source", "target"):
        network.edges[end] = [number.lstrip("0") or "0" for number in network.edges[end]]
    if "0" in nodes and len(nodes) > 1:
        nodes.pop(str(len(nodes) - 1))  # numbered from 0
    check_ends(network)
    return name_by_label(network, options.notes)


def _sections(text: str) -> list[tuple[list[str], Lines]]:
    sections: list[tuple[list[str], Lines]] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()
        if not words or words[0].startswith(("%", "#")):
            continue
        if words[0].startswith("*"):
            sections.append((words, []))
        elif sections:
            sections[-1][1].append((number, words))
    return sections


def _vertices(heading: list[str], lines: Lines) -> tuple[dict[str, dict[str, Any]], int]:
    """The nodes, and how many are of the first kind if there are two kinds."""
    sizes = [int(word) for word in heading[1:3] if word.isdecimal()]
    count, first_mode = (sizes or [len(lines)])[0], sum(sizes[1:])
    check_size(count, "nodes")
    nodes: dict[str, dict[str, Any]] = {str(i): {} for i in range(1, count + 1)}
    if first_mode:
        for i, data in enumerate(nodes.values()):
            data["bipartite"] = int(i >= first_mode)
    for number, (vertex, *rest) in lines:
        if not vertex.isdecimal() or int(vertex) > count:
            raise ValueError(f"At line {number}, {quoted(vertex)} is not a vertex up to {count}.")
        data = nodes.setdefault(str(int(vertex)), {})
        if rest:
            data["label"] = rest[0]
        if len(rest) > 2 and all(re.fullmatch(r"-?\d*\.?\d+", word) for word in rest[1:3]):
            data["x"], data["y"] = map(float, rest[1:3])
    return nodes, first_mode


def _pairs(lines: Lines) -> Iterator[Edge]:
    for number, words in lines:
        if len(words) < 2:
            raise ValueError(f"At line {number}, the edge has only one end.")
        edge = {"source": words[0], "target": words[1]}
        if len(words) > 2 and not words[2].isalpha() and words[2][:1] != "[":  # not a style or time
            edge["weight"] = words[2]
        yield number, edge


def _lists(lines: Lines) -> Iterator[Edge]:
    for number, (source, *targets) in lines:
        for target in targets:
            edge = {"source": source, "target": target.removeprefix("-")}
            yield number, edge | {"weight": "-1"} if target.startswith("-") else edge


def _matrix(lines: Lines, count: int, first_mode: int) -> Iterator[Edge]:
    height, width = first_mode or count, count - first_mode
    cells = [(number, word) for number, words in lines for word in words]  # rows may wrap
    if len(cells) != height * width:
        raise ValueError(f"Its *Matrix has {len(cells)} numbers, not {height} rows of {width}.")
    edges = {
        divmod(position, width): (number, word)
        for position, (number, word) in enumerate(cells)
        if word.strip("0.-") or not is_number(word)
    }
    one_way = not first_mode and any(
        edges.get((j, i), (0, ""))[1] != word for (i, j), (_, word) in edges.items()
    )
    for (i, j), (number, word) in edges.items():
        if one_way or first_mode or i <= j:
            ends = {"source": str(i + 1), "target": str(first_mode + j + 1)}
            yield number, ends | {"weight": word, ONE_WAY: one_way}
