"""How much traffic each node and each edge carries, if all of it takes shortest paths."""

import networkx as nx
import numpy as np

from .components import components, neighbour_sets
from .edge_arrays import Edge, EdgeArrays, Node
from .flow import Flow, shortest_path_flow


def betweenness(G: nx.Graph) -> dict[Node, float]:
    """How many pairs of other nodes each node stands between.

    If s and t are joined by paths(s, t) shortest paths, and paths(s, t, v) of them pass v,

        b(v) = sum over pairs s, t other than v of paths(s, t, v) / paths(s, t)

    Each pair counts once, or once each way in a directed graph. The result is not normalised,
    and weights are not read.

    >>> betweenness(nx.cycle_graph(4))
    {0: 0.5, 1: 0.5, 2: 0.5, 3: 0.5}

    Freeman (1977), A set of measures of centrality based on betweenness.
    """
    ties = EdgeArrays(G, "betweenness", allow_directed=True)
    return ties.by_node(_flow(ties).on_nodes)


def edge_betweenness(G: nx.Graph) -> dict[Edge, float]:
    """The flow on each edge, if every pair of nodes shares one unit among its shortest paths.

    If s and t are joined by paths(s, t) shortest paths, and paths(s, t, e) of them use e,

        b(e) = sum over pairs s, t of paths(s, t, e) / paths(s, t)

    Each pair counts once, the edge's own ends included, or once each way in a directed graph.
    The result is not normalised, and weights are not read.

    >>> edge_betweenness(nx.path_graph(4))
    {(0, 1): 3.0, (1, 2): 4.0, (2, 3): 3.0}

    Girvan and Newman (2002), Community structure in social and biological networks.
    """
    ties = EdgeArrays(G, "edge_betweenness", allow_directed=True)
    return ties.by_edge(_flow(ties).on_edges)


def _flow(ties: EdgeArrays) -> Flow:
    seat = [0] * len(ties.nodes)
    for members in components(neighbour_sets(ties), range(len(seat))):
        for place, node in enumerate(members):
            seat[node] = place
    return shortest_path_flow(
        ties.tails, ties.heads, np.array(seat, np.intp), directed=ties.directed
    )
