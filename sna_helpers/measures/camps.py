"""Dividing a small signed graph into camps, and the edges and cycles that stand in the way."""

import math
from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np

from .edge_arrays import Edge, EdgeArrays, Node
from .partition import labels_of

MAX_NODES = 20


def supernodes(G: nx.Graph) -> list[set[Node]]:
    """The components that the positive edges make. A node with no friends is one by itself."""
    friendships = nx.subgraph_view(G, filter_edge=lambda u, v: G[u][v]["sign"] > 0)
    return list(nx.connected_components(friendships))


def misfits(G: nx.Graph, camps: Iterable[Iterable[Node]]) -> list[Edge]:
    """The negative edges inside a camp, and the positive edges between camps."""
    camp_of = labels_of(camps)
    return [
        (u, v) for u, v, sign in G.edges(data="sign") if (camp_of[u] == camp_of[v]) != (sign > 0)
    ]


def best_camps(G: nx.Graph) -> list[set[Node]]:
    """Two camps with the fewest misfits, found by trying every division. One may be empty.

    That fewest number is the frustration index: how many signs must flip to balance the graph.

    >>> G = nx.Graph([(1, 2, {"sign": 1}), (2, 3, {"sign": -1})])
    >>> best_camps(G)
    [{1, 2}, {3}]
    """
    ties = EdgeArrays(G, "best_camps")
    if len(G) > MAX_NODES:
        raise ValueError(
            f"best_camps tries every division, so it takes at most {MAX_NODES} nodes, "
            f"and this graph has {len(G):,}."
        )
    # Bit i of a division is node i's camp. Even numbers suffice, as the camps may swap names.
    divisions = np.arange(0, 2 ** len(G), 2)
    wrong = np.zeros_like(divisions)
    for u, v, sign in zip(ties.tails, ties.heads, ties.signs(), strict=True):
        apart = ((divisions >> u) ^ (divisions >> v)) & 1
        wrong += apart == (sign > 0)
    best = divisions[wrong.argmin()]
    return [{node for node, i in ties.number.items() if best >> i & 1 == camp} for camp in (0, 1)]


def cycle_edges(cycle: Sequence[Node]) -> list[Edge]:
    """The steps round a cycle of nodes, the one back to the start included."""
    return list(nx.utils.pairwise(cycle, cyclic=True))


def odd_cycles(G: nx.Graph) -> list[list[Node]]:
    """Every cycle with an odd number of negative edges, shortest first. For small graphs only."""
    cycles = sorted(nx.simple_cycles(G), key=len)
    return [c for c in cycles if math.prod(G[u][v]["sign"] for u, v in cycle_edges(c)) < 0]
