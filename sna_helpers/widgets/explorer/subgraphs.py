"""Parts of a network that are small enough to draw."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import networkx as nx

MAX_WHOLE_NODES, MAX_WHOLE_EDGES = 500, 4_000
MAX_PART_NODES, MAX_PART_EDGES = 120, 900
MAX_MAP_NODES, MAX_MAP_EDGES = 30, 90


def fits(G: nx.Graph) -> bool:
    return len(G) <= MAX_WHOLE_NODES and G.number_of_edges() <= MAX_WHOLE_EDGES


def bare(G: nx.Graph, nodes: Iterable[Any]) -> nx.Graph:
    """These nodes and the edges among them, with no attribute but a valid sign."""
    part: nx.Graph = nx.DiGraph() if G.is_directed() else nx.Graph()
    part.add_nodes_from(nodes)
    for u in part:
        for v in filter(G[u].__contains__, part):
            sign = G[u][v].get("sign")
            part.add_edge(u, v, **({"sign": sign} if sign in (1, -1) else {}))
    return part


def best_connected(G: nx.Graph, nodes: Iterable[Any], keep: Collection[Any] = ()) -> nx.Graph:
    """The nodes in `keep`, and as many others of highest degree as make a clear picture."""
    others = heapq.nlargest(
        MAX_PART_NODES - len(keep), (n for n in nodes if n not in keep), G.degree
    )
    part = bare(G, [*keep, *others])
    while part.number_of_edges() > MAX_PART_EDGES:
        part.remove_node(others.pop())
    return part


def neighbours(G: nx.Graph, centre: Collection[Any]) -> list[Any]:
    """The nodes that have an edge to or from any of these."""
    found = (other for node in centre for other in nx.all_neighbors(G, node))
    return [node for node in dict.fromkeys(found) if node not in centre]


def community_map(G: nx.Graph, community: Mapping[Any, int]) -> nx.Graph:
    """A node for each of the largest communities, and the heaviest links between them.

    A node's `members` counts its nodes, and a link's `edges` the edges that it stands for.
    """
    overview: nx.Graph = nx.Graph()
    for number, members in sorted(Counter(community.values()).items())[:MAX_MAP_NODES]:
        overview.add_node(number, members=members)
    positive = ((u, v) for u, v, data in G.edges(data=True) if data.get("sign") != -1)
    ends = ((community[u], community[v]) for u, v in positive)
    links = Counter(
        (min(a, b), max(a, b)) for a, b in ends if a != b and max(a, b) <= MAX_MAP_NODES
    )
    overview.add_edges_from((a, b, {"edges": n}) for (a, b), n in links.most_common(MAX_MAP_EDGES))
    return overview
