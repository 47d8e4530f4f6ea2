"""The edges of a signed graph that do not fit given camps, and the edges round a cycle."""

from collections.abc import Iterable, Sequence

import networkx as nx

from .edge_arrays import Edge, Node
from .partition import labels_of


def misfits(G: nx.Graph, camps: Iterable[Iterable[Node]]) -> list[Edge]:
    """The negative edges inside a camp, and the positive edges between camps.

    Every edge of G needs a ``sign``, and every node must be in one of the ``camps``.

    >>> G = nx.Graph([(1, 2, {"sign": 1}), (2, 3, {"sign": -1})])
    >>> misfits(G, [{1, 2, 3}])
    [(2, 3)]
    """
    camp_of = labels_of(camps)
    return [(u, v) for u, v in G.edges if (camp_of[u] == camp_of[v]) != (G[u][v]["sign"] > 0)]


def cycle_edges(cycle: Sequence[Node]) -> list[Edge]:
    """The steps round a cycle of nodes, including the step back to the start.

    >>> cycle_edges([1, 2, 3])
    [(1, 2), (2, 3), (3, 1)]
    """
    return list(nx.utils.pairwise(cycle, cyclic=True))
