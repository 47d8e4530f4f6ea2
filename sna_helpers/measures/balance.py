"""Triangles of friends and enemies."""

import networkx as nx
import numpy as np

from .edge_arrays import EdgeArrays
from .triangles import Triangles

KINDS = ("+++", "++-", "+--", "---")  # by number of negative edges


def triangle_census(G: nx.Graph) -> dict[str, int]:
    """How many triangles of each kind a signed graph has.

    Every edge needs a ``sign`` of +1 or -1. A triangle is balanced when the product of its signs
    is positive: "+++" and "+--" are, "++-" and "---" are not.

    >>> G = nx.complete_graph(4)
    >>> nx.set_edge_attributes(G, 1, "sign")
    >>> G.edges[0, 1]["sign"] = -1
    >>> triangle_census(G)
    {'+++': 2, '++-': 2, '+--': 0, '---': 0}

    Cartwright and Harary (1956), Structural balance: a generalization of Heider's theory.
    """
    edges = EdgeArrays(G, "triangle_census")
    triangles = Triangles(len(edges.nodes), edges.tails, edges.heads)
    negative = (edges.signs()[triangles.original] < 0).astype(np.int8)
    counts = np.zeros(len(KINDS), np.int64)
    for ab, bc, ac in triangles:
        counts += np.bincount(negative[ab] + negative[bc] + negative[ac], minlength=len(KINDS))
    return dict(zip(KINDS, counts.tolist(), strict=True))
