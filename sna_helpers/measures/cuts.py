"""Searching for a cheap cut: by swapping nodes, and by eigenvectors."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Any

import networkx as nx
import numpy as np
from scipy import linalg
from scipy.cluster import hierarchy

MAX_NODES = 5000  # for a dense matrix


def pulls(G: nx.Graph, side: Collection[Any]) -> dict[Any, int]:
    """Kernighan and Lin's D: each node's neighbours across the cut, less those on its own side."""
    return {u: sum(1 if (u in side) != (v in side) else -1 for v in G[u] if v != u) for u in G}


def kernighan_lin_swaps(G: nx.Graph, side: Collection[Any]) -> Iterator[tuple[Any, Any, int]]:
    """The trial swaps of one pass: who leaves `side`, who joins it, and by how much the cut falls.

    Weights are ignored. Among equal gains, the nodes that come first in `G` are taken.

    >>> list(kernighan_lin_swaps(nx.Graph(["ac", "bd"]), {"a", "b"}))
    [('a', 'd', 2), ('b', 'c', -2)]

    Kernighan and Lin (1970), An efficient heuristic procedure for partitioning graphs.
    """
    inside, outside = [u for u in G if u in side], [u for u in G if u not in side]
    side = set(side)
    while inside and outside:
        D = pulls(G, side)
        swaps = ((a, b, D[a] + D[b] - 2 * G.has_edge(a, b)) for a, b in product(inside, outside))
        a, b, gain = max(swaps, key=lambda swap: swap[2])
        yield a, b, gain
        side ^= {a, b}
        inside.remove(a)
        outside.remove(b)


def _dense(G: nx.Graph, weight: str | None) -> np.ndarray:
    if len(G) > MAX_NODES:
        raise ValueError(f"This uses a dense matrix, so it takes at most {MAX_NODES:,} nodes.")
    return nx.to_numpy_array(G, weight=weight)


def spectral_embedding(
    G: nx.Graph, k: int, weight: str | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The k smallest eigenvalues of the normalised Laplacian, and a column of scores for each.

    Rows follow ``list(G)``. A column is a unit eigenvector with each entry divided by the square
    root of its node's degree. Its sign is chosen to make the first entry that is not 0 positive.

    Shi and Malik (2000), Normalized cuts and image segmentation.
    """
    if G.is_directed() or len(G) < 2 or not nx.is_connected(G):
        raise ValueError("spectral_embedding needs a connected, undirected graph with an edge.")
    if not 1 <= k <= len(G):
        raise ValueError(f"k must be from 1 to the number of nodes, {len(G)}, but it is {k}.")
    A = _dense(G, weight)
    K = np.diag(A.sum(axis=1))
    values, scores = linalg.eigh(K - A, K, subset_by_index=(0, k - 1))
    return values, first_entry_positive(scores)


def first_entry_positive(columns: np.ndarray) -> np.ndarray:
    """Fix the free sign of each eigenvector, so that every computer gives the same one."""
    first = (abs(columns) > 1e-9).argmax(axis=0)
    return columns * np.sign(columns[first, range(columns.shape[1])])


def group_points(points: np.ndarray, k: int) -> list[int]:
    """A label from 0 to k - 1 for each row, by Ward's method.

    Each point starts alone. The two groups whose union adds least to the squared distances from
    points to their group's centre are merged, until k groups remain. No chance is involved.
    """
    tree = hierarchy.linkage(np.reshape(points, (len(points), -1)), "ward")
    return hierarchy.cut_tree(tree, k).ravel().tolist()


def flow_graph(D: nx.DiGraph) -> nx.Graph:
    """An undirected graph whose weighted Ncut is the directed Ncut of `D`.

    An edge's ``weight`` is the share of a random walk's steps that pass between its ends,
    averaged over the two directions. The weights of `D` are ignored.
    """
    if not D.is_directed() or len(D) < 2 or not nx.is_strongly_connected(D):
        raise ValueError("flow_graph needs a strongly connected directed graph with an arc.")
    A = _dense(D, None)
    P = A / A.sum(axis=1, keepdims=True)
    # pi = pi P and sum(pi) = 1 together say that pi (I - P + 1) is all ones.
    pi = np.linalg.solve((np.eye(len(D)) - P + 1).T, np.ones(len(D)))
    flow = pi[:, None] * P
    return nx.relabel_nodes(nx.from_numpy_array((flow + flow.T) / 2), dict(enumerate(D)))
