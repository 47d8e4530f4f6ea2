"""Betweenness and closeness, estimated by searching from a random sample of the nodes.

Each component has a sample of its own, so the values in one that is no larger than the sample are
exact. Brandes and Pich (2007), Centrality estimation in large networks.
"""

import networkx as nx
import numpy as np
from scipy.sparse import csgraph, csr_matrix

from .edge_arrays import Edge, EdgeArrays, Node
from .flow import Flow, shortest_path_flow


def sampled_betweenness(G: nx.Graph, sources: int, seed: int) -> dict[Node, float]:
    """An unbiased estimate of ``betweenness(G)``. Small values are the least reliable.

    >>> sampled_betweenness(nx.path_graph(3), sources=3, seed=1)
    {0: 0.0, 1: 1.0, 2: 0.0}
    """
    sample = _Sample(G, sources, seed)
    return sample.ties.by_node(sample.flow().on_nodes * sample.size / sample.taken)


def sampled_edge_betweenness(G: nx.Graph, sources: int, seed: int) -> dict[Edge, float]:
    """An unbiased estimate of ``edge_betweenness(G)``. Small values are the least reliable."""
    sample = _Sample(G, sources, seed)
    scale = (sample.size / sample.taken)[sample.ties.tails]
    return sample.ties.by_edge(sample.flow().on_edges * scale)


def sampled_closeness(G: nx.Graph, sources: int, seed: int) -> dict[Node, float]:
    """An estimate of ``nx.closeness_centrality(G)``: the share of the other nodes that can reach
    a node, over their mean distance to it."""
    sample = _Sample(G, sources, seed)
    reached, total = np.zeros(len(G)), np.zeros(len(G))
    for seat in range(sample.taken.max(initial=0)):
        starts = np.flatnonzero(sample.seat == seat)  # one in each component, so they never meet
        distance = csgraph.dijkstra(sample.matrix, G.is_directed(), starts, min_only=True)
        found = np.isfinite(distance) & (distance > 0)
        reached += found
        total[found] += distance[found]
    others_tried = np.maximum(sample.taken - (sample.seat < sources), 1)
    share = reached / others_tried * (sample.size - 1) / max(len(G) - 1, 1)
    return sample.ties.by_node(share * reached / np.maximum(total, 1))


class _Sample:
    """Each node's random ``seat`` in its component, that component's ``size``, and how many of
    its first seats are ``taken`` as sources."""

    def __init__(self, G: nx.Graph, sources: int, seed: int) -> None:
        if sources < 1:
            raise ValueError("An estimate needs at least one source.")
        self.ties = ties = EdgeArrays(G, "An estimate of centrality", allow_directed=True)
        self.sources, n = sources, len(ties.nodes)
        self.matrix = csr_matrix((np.ones(len(ties.tails)), (ties.tails, ties.heads)), (n, n))
        _, component = csgraph.connected_components(self.matrix, directed=False)
        sizes = np.bincount(component)
        order = np.lexsort((np.random.default_rng(seed).random(n), component))
        self.seat = np.empty(n, np.intp)
        self.seat[order] = np.arange(n) - (sizes.cumsum() - sizes).repeat(sizes)
        self.size = sizes[component]
        self.taken = np.minimum(self.size, sources)

    def flow(self) -> Flow:
        ties = self.ties
        return shortest_path_flow(
            ties.tails, ties.heads, self.seat, directed=ties.directed, sources=self.sources
        )
