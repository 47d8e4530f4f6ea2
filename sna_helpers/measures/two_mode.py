"""EdgeArrays between the people of a two-mode network, judged against chance."""

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.stats import hypergeom


def backbone(G: nx.Graph, alpha: float) -> nx.Graph:
    """The people of `G`, joined where they share more items than chance explains.

    People have `bipartite` 0; every other node is an item, whether or not anyone chose it.
    An edge has `weight`, the items shared, and `chance`, the probability of sharing at least
    that many if both chose at random. It is kept if `chance` is below `alpha`.
    See Tumminello et al. (2011), "Statistically validated networks in bipartite complex systems".
    """
    modes = dict(G.nodes(data="bipartite"))
    if G.is_directed() or not set(modes.values()) <= {0, 1}:
        raise ValueError(
            "A backbone needs an undirected graph with `bipartite` 0 or 1 on each node."
        )
    people = [node for node in G if modes[node] == 0]
    items = [node for node in G if modes[node] == 1]
    kept = nx.empty_graph(people)
    if not people or not items:
        return kept
    chose = nx.bipartite.biadjacency_matrix(G, people, items, weight=None)
    shared, degree = sparse.triu(chose @ chose.T, k=1).tocoo(), chose.sum(axis=1)
    # The tail is slow to compute, and many pairs have the same three numbers.
    fewer, more = np.sort([degree[shared.row], degree[shared.col]], axis=0)
    distinct, which = np.unique([shared.data, fewer, more], axis=1, return_inverse=True)
    chances = hypergeom.sf(distinct[0] - 1, len(items), distinct[1], distinct[2])[which.ravel()]
    for pair in np.flatnonzero(chances < alpha):
        u, v = people[shared.row[pair]], people[shared.col[pair]]
        kept.add_edge(u, v, weight=int(shared.data[pair]), chance=float(chances[pair]))
    return kept
