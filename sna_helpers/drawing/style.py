"""From the options of `draw` to a value for each node and each edge."""

import math
import numbers
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

import networkx as nx

from .arguments import did_you_mean
from .options import DrawOptions, Edge, Values
from .text import as_text

MAX_NODES, MAX_EDGES = 2_000, 30_000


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
    """Values by node. Those for nodes that G lacks are left out."""
    if values is None:
        return {}
    if isinstance(values, str):
        _require_attribute(values, [data for _, data in G.nodes(data=True)], "node")
        return nx.get_node_attributes(G, values)
    return {node: value for node, value in dict(values).items() if node in G}


def edge_values(G: nx.Graph, values: Values) -> dict[Edge, Any]:
    """Values by edge, under both orientations where the graph is undirected."""
    if values is None:
        return {}
    if isinstance(values, str):
        edges = G.edges(data=True)
        _require_attribute(values, [data for _, _, data in edges], "edge")
        given = {(u, v): data[values] for u, v, data in edges if data.get(values) is not None}
    else:
        try:
            given = {(u, v): value for (u, v, *_), value in dict(values).items()}
        except (TypeError, ValueError):
            raise ValueError(
                "Give values for edges as {(u, v): value}. A Series needs both ends in its "
                'index, as in table.set_index(["source", "target"])["weight"].'
            ) from None
    return given if G.is_directed() else {(v, u): x for (u, v), x in given.items()} | given


def _require_attribute(name: str, attributes: list[dict[str, Any]], owner: str) -> None:
    """Refuse a name that no node, or no edge, has among its attributes."""
    if not attributes or any(name in data for data in attributes):
        return
    known = list(dict.fromkeys(str(key) for data in attributes for key in data))
    raise ValueError(
        f"No {owner} has an attribute called {name!r}.{did_you_mean(name, known)} "
        f"The {owner}s have {', '.join(map(repr, known)) or 'no attributes'}."
    )


def node_set(G: nx.Graph, nodes: Iterable[Any] | None) -> set[Hashable]:
    listed = [] if nodes is None else list(nodes)
    for node in listed:
        if node not in G:
            raise ValueError(f"The graph has no node {node!r}.")
    return set(listed)


def finite(values: Mapping[Any, Any]) -> dict[Any, float]:
    """The values as floats, leaving out None, NaN and infinities."""
    return {key: float(x) for key, x in values.items() if x is not None and math.isfinite(x)}


def group_numbers(
    G: nx.Graph, groups: Iterable[Any] | None
) -> tuple[dict[Hashable, int], list[str]]:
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
    # A string is an attribute's name, unless each of its letters is a node, as in labels="AB".
    if isinstance(labels, Mapping) or (
        isinstance(labels, str) and not all(map(G.has_node, labels))
    ):
        return {node: as_text(label) for node, label in node_values(G, labels).items()}
    return {node: str(node) for node in labels if node in G}


def labels_fit_inside(labels: Mapping[Hashable, str]) -> bool:
    """Whether the labels are short enough to be written in their nodes."""
    return all(len(label) <= 3 for label in labels.values())


def usual_radius(G: nx.Graph, options: DrawOptions, width: float, height: float) -> float:
    """The radius of a node that `sizes` says nothing about."""
    if (node_size := options.get("node_size")) is not None:
        return node_size
    room = math.sqrt(width * height / max(len(G), 1))
    labels = node_labels(G, options.get("labels"))
    if len(labels) > len(G) / 2 and labels_fit_inside(labels):
        return min(max(room / 6.5, 9), 15) if len(G) > 12 else 15
    return min(max(room / 8, 2.2), 9)


def edge_shares(G: nx.Graph, values: Values) -> dict[Edge, float]:
    """Where each edge's value lies, from the lowest (0) to the highest (1). Infinity is 1."""
    given = edge_values(G, values)
    amounts = finite(given)
    low, high = min(amounts.values(), default=0), max(amounts.values(), default=0)
    shares = {edge: (x - low) / (high - low) if high > low else 0.5 for edge, x in amounts.items()}
    return shares | {edge: 1.0 for edge, x in given.items() if x == math.inf}
