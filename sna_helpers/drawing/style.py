"""The keyword arguments of `draw`, and their translation into one look for each node."""

import math
import numbers
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypedDict

import networkx as nx

from .text import as_text

MAX_NODES, MAX_EDGES = 2_000, 30_000

Edge = tuple[Any, Any]
Values = Mapping[Any, Any] | str | None  # a dict, or the name of an attribute


class DrawOptions(TypedDict, total=False):
    """The keywords of `draw`, as a dict."""

    pos: Mapping[Any, Any] | None
    title: str | None
    width: float | None
    height: float | None
    labels: bool | Collection[Any] | None
    node_size: float | None
    groups: Iterable[Any] | str | None
    sizes: Values
    shades: Values
    shade_range: tuple[float, float] | None
    notes: Values
    marked_nodes: Iterable[Any] | None
    faded_nodes: Iterable[Any] | None
    edge_labels: Values
    edge_widths: Values
    edge_shades: Values
    marked_edges: Iterable[Edge] | None
    dashed_edges: Iterable[Edge] | None
    faded_edges: Iterable[Edge] | None


@dataclass(frozen=True, kw_only=True)
class Style:
    """How to draw a graph. `draw` describes each field."""

    pos: Mapping[Any, Any] | None = None
    title: str | None = None
    width: float | None = None
    height: float | None = None
    labels: bool | Collection[Any] | None = None
    node_size: float | None = None
    groups: Iterable[Any] | str | None = None
    sizes: Values = None
    shades: Values = None
    shade_range: tuple[float, float] | None = None
    notes: Values = None
    marked_nodes: Iterable[Any] | None = None
    faded_nodes: Iterable[Any] | None = None
    edge_labels: Values = None
    edge_widths: Values = None
    edge_shades: Values = None
    marked_edges: Iterable[Edge] | None = None
    dashed_edges: Iterable[Edge] | None = None
    faded_edges: Iterable[Edge] | None = None


def make_style(keywords: Mapping[str, Any]) -> Style:
    known = [field.name for field in fields(Style)]
    for key in keywords.keys() - known:
        raise ValueError(f"draw has no keyword {key!r}. It takes {', '.join(known)}.")
    # A generator, such as nx.connected_components(G), must last for more than one reading.
    lasting: dict[str, Any] = {
        key: list(value) if isinstance(value, Iterator) else value
        for key, value in keywords.items()
    }
    return Style(**lasting)


def require_drawable(G: nx.Graph) -> None:
    if not isinstance(G, nx.Graph):
        raise ValueError(f"Only a networkx graph can be drawn, not a {type(G).__name__}.")
    if len(G) > MAX_NODES or G.number_of_edges() > MAX_EDGES:
        raise ValueError(
            f"This graph has {len(G):,} nodes and {G.number_of_edges():,} edges, and a picture "
            f"holds at most {MAX_NODES:,} and {MAX_EDGES:,}. Draw a part of it, such as "
            "nx.ego_graph(G, node) or nx.k_core(G)."
        )


def node_values(G: nx.Graph, values: Values) -> dict[Hashable, Any]:
    if isinstance(values, str):
        found = nx.get_node_attributes(G, values)
        if len(G) and not found:
            raise ValueError(f"No node has an attribute called {values!r}.")
        return found
    return {node: value for node, value in dict(values or {}).items() if node in G}


def edge_values(G: nx.Graph, values: Values) -> dict[Edge, Any]:
    """Values by edge, under both orientations where the graph is undirected."""
    if isinstance(values, str):
        values = {(u, v): value for u, v, value in G.edges(data=values) if value is not None}
    given = {(u, v): value for (u, v, *_), value in dict(values or {}).items()}
    return given if G.is_directed() else {(v, u): x for (u, v), x in given.items()} | given


def node_set(G: nx.Graph, nodes: Iterable[Any] | None) -> set[Hashable]:
    listed = [] if nodes is None else list(nodes)
    for node in listed:
        if node not in G:
            raise ValueError(f"The graph has no node {node!r}.")
    return set(listed)


def finite(values: Mapping[Any, Any]) -> dict[Any, float]:
    """The values as floats, leaving out None, NaN and infinities."""
    return {key: float(x) for key, x in values.items() if x is not None and math.isfinite(x)}


def group_numbers(G: nx.Graph, groups: Any) -> tuple[dict[Hashable, int], list[str]]:
    """Each node's group as a number, and the groups' names if they have any."""
    if groups is None:
        return {}, []
    if not isinstance(groups, str | Mapping):
        return {node: i for i, members in enumerate(groups) for node in members}, []
    if isinstance(groups, Mapping) and all(
        isinstance(members, Collection)
        and not isinstance(members, str)
        and not (isinstance(members, tuple) and name in G)  # a tuple may name a node's group
        for name, members in groups.items()
    ):
        return group_numbers(G, groups.values())[0], [as_text(name) for name in groups]
    names = node_values(G, groups)
    if all(isinstance(n, numbers.Integral) and not isinstance(n, bool) for n in names.values()):
        return {node: int(name) for node, name in names.items()}, []
    order = {name: i for i, name in enumerate(sorted({as_text(n) for n in names.values()}))}
    return {node: order[as_text(name)] for node, name in names.items()}, list(order)


def node_labels(G: nx.Graph, labels: bool | Collection[Any] | None) -> dict[Hashable, str]:
    if labels is None:
        labels = len(G) <= 40 or (len(G) <= 70 and all(len(str(node)) <= 2 for node in G))
    if isinstance(labels, bool):
        labels = G if labels else ()
    if isinstance(labels, Mapping):
        return {node: as_text(label) for node, label in node_values(G, labels).items()}
    return {node: str(node) for node in labels if node in G}


def fit_inside(labels: Mapping[Hashable, str]) -> bool:
    """Whether the labels are short enough to be written in their nodes."""
    return all(len(label) <= 3 for label in labels.values())


def usual_radius(G: nx.Graph, style: Style, width: float, height: float) -> float:
    """The radius of a node that `sizes` says nothing about."""
    if style.node_size is not None:
        return style.node_size
    room = math.sqrt(width * height / max(len(G), 1))
    labels = node_labels(G, style.labels)
    if len(labels) > len(G) / 2 and fit_inside(labels):
        return min(max(room / 6.5, 9), 15) if len(G) > 12 else 15
    return min(max(room / 8, 2.2), 9)


def edge_shares(G: nx.Graph, values: Values) -> dict[Edge, float]:
    """Where each edge's value lies, from the lowest (0) to the highest (1). Infinity is 1."""
    given = edge_values(G, values)
    amounts = finite(given)
    low, high = min(amounts.values(), default=0), max(amounts.values(), default=0)
    shares = {edge: (x - low) / (high - low) if high > low else 0.5 for edge, x in amounts.items()}
    return shares | {edge: 1.0 for edge, x in given.items() if x == math.inf}
