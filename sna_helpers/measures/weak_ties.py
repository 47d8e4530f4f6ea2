"""Strong triadic closure, and what holds a network together."""

from collections.abc import Sequence
from itertools import combinations

import networkx as nx
from scipy.cluster.hierarchy import DisjointSet

from .edge_arrays import Edge, Node


def unmet_friends(G: nx.Graph) -> dict[Node, list[Edge]]:
    """For each node that violates strong triadic closure, its close friends who are not tied.

    Every edge has the attribute ``strong``, True or False.

    >>> unmet_friends(nx.Graph([("a", "b", {"strong": True}), ("b", "c", {"strong": True})]))
    {'b': [('a', 'c')]}

    Easley and Kleinberg (2010), Networks, Crowds, and Markets, chapter 3.
    """
    unmet = {}
    for node in G:
        close = [other for other, tie in G[node].items() if tie["strong"] and other != node]
        if pairs := [pair for pair in combinations(close, 2) if not G.has_edge(*pair)]:
            unmet[node] = pairs
    return unmet


def largest_component_sizes(G: nx.Graph, order: Sequence[Edge]) -> list[int]:
    """The number of nodes in the largest component after 0, 1, 2, ... edges of ``order`` go.

    ``order`` lists every edge once. The work runs backwards, putting the edges in from last to
    first, since merging two components is far quicker than finding out whether one has split.

    >>> largest_component_sizes(nx.path_graph(4), [(1, 2), (0, 1), (2, 3)])
    [4, 2, 2, 1]

    Newman and Ziff (2000), Efficient Monte Carlo algorithm and high-precision results for
    percolation.
    """
    if len(order) != G.number_of_edges() or {*map(frozenset, order)} != {*map(frozenset, G.edges)}:
        raise ValueError("The order of removal must list every edge of the graph once.")
    components = DisjointSet(G)
    sizes = [min(len(G), 1)]
    for u, v in reversed(order):
        components.merge(u, v)
        sizes.append(max(sizes[-1], components.subset_size(u)))
    return sizes[::-1]
