"""A data set's rows, and the ways in which rows become a simple graph."""

import gzip
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import networkx as nx

Columns = dict[str, list[Any]]  # column name -> values
Nodes = dict[Hashable, dict[str, Any]]  # node -> attributes, in the graph's order
AnyGraph = TypeVar("AnyGraph", bound=nx.Graph)


class Records(NamedTuple):
    """A data set as it was read. The graph is built only if someone asks for it."""

    table: Columns
    nodes: Nodes
    build: Callable[[Columns, Nodes], nx.Graph]


def read_bytes(path: Path) -> bytes:
    """The content of a file, unpacked if its name ends in .gz."""
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def read_lines(path: Path) -> list[str]:
    return [line.decode("utf-8") for line in read_bytes(path).splitlines()]


def as_columns(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Columns:
    """Turn rows into columns with these names. Any further columns are left out."""
    return dict(zip(columns, map(list, zip(*rows, strict=False)), strict=False))


def nodes_in(table: Columns) -> Nodes:
    """Every source and target, in sorted order."""
    return {node: {} for node in sorted({*table["source"], *table["target"]})}


def undirected(table: Columns, nodes: Nodes) -> nx.Graph:
    """An edge for each row. Columns after the first two are its attributes."""
    return _fill(nx.Graph(), table, nodes)


def directed(table: Columns, nodes: Nodes) -> nx.DiGraph:
    """An arc for each row. Columns after the first two are its attributes."""
    return _fill(nx.DiGraph(), table, nodes)


def _fill(G: AnyGraph, table: Columns, nodes: Nodes) -> AnyGraph:
    G.add_nodes_from(nodes.items())
    attributes = list(table)[2:]
    G.add_edges_from(
        (u, v, dict(zip(attributes, values, strict=True)))
        for u, v, *values in zip(*table.values(), strict=True)
        if u != v
    )
    return G


def contacts(table: Columns, nodes: Nodes) -> nx.Graph:
    """An edge for each pair in a log: `weight` counts their contacts, `time` is the first."""
    G: nx.Graph = nx.Graph()
    G.add_nodes_from(nodes.items())
    for u, v, time in zip(table["source"], table["target"], table["time"], strict=True):
        if edge := G.get_edge_data(u, v):
            edge["weight"] += 1
            edge["time"] = min(edge["time"], time)
        elif u != v:
            G.add_edge(u, v, weight=1, time=time)
    return G


def memberships(members: dict[str, list[str]], groups: Nodes) -> nx.Graph:
    """Link people (`bipartite` 0) to the groups (`bipartite` 1) of which they are members."""
    G: nx.Graph = nx.Graph()
    G.add_nodes_from(sorted(set().union(*members.values())), bipartite=0)
    G.add_nodes_from(groups.items(), bipartite=1)
    G.add_edges_from((person, group) for group, people in members.items() for person in people)
    return G
