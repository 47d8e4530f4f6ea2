"""The shares that Burt's constraint is built from, as exact fractions, for small graphs."""

from fractions import Fraction

import networkx as nx

from .edge_arrays import Node


def investments(G: nx.Graph, weight: str | None = None) -> dict[Node, dict[Node, Fraction]]:
    """The matrix p, as ``p[i][j]``: the share of node i's time that goes to j, for all i and j.

    G is undirected. Every tie has strength 1, unless ``weight`` names an edge attribute.

    >>> p = investments(nx.path_graph(3))
    >>> print(p[0][1], p[1][0], p[0][2])
    1 1/2 0

    Burt (1992), Structural Holes: The Social Structure of Competition, chapter 2.
    """
    p = {i: dict.fromkeys(G, Fraction()) for i in G}
    for i in G:
        strength = {j: Fraction(G[i][j][weight] if weight else 1) for j in G[i] if j != i}
        if total := sum(strength.values()):
            p[i] |= {j: each / total for j, each in strength.items()}
    return p
