"""Triadic closure, measured between two snapshots of a network."""

import networkx as nx
import numpy as np

MAX_NODES = 5000  # every pair is looked at, so time and memory grow with the square


def closure_curve(
    before: nx.Graph, after: nx.Graph, pool_from: int | None = None
) -> dict[int, float]:
    """For each number of common friends, the share of unlinked pairs that became linked.

    The pairs and their common friends are those of ``before``. Pairs with ``pool_from`` common
    friends or more are counted together. Weights and self-loops are ignored.

    >>> closure_curve(nx.Graph(["ab", "bc", "cd"]), nx.Graph(["ab", "bc", "cd", "ac"]))
    {0: 0.0, 1: 0.5}

    The method is that of Kossinets and Watts (2006).
    """
    if before.is_directed() or after.is_directed():
        raise ValueError("closure_curve needs undirected graphs. Try G.to_undirected().")
    if len(before) > MAX_NODES:
        raise ValueError(f"closure_curve takes up to {MAX_NODES:,} nodes, not {len(before):,}.")
    number = {node: i for i, node in enumerate(before)}

    def links(G: nx.Graph) -> np.ndarray:
        matrix = np.zeros((len(number), len(number)), np.float32)
        for u, v in G.edges():
            if u != v and u in number and v in number:
                matrix[number[u], number[v]] = matrix[number[v], number[u]] = 1
        return matrix

    linked = links(before)
    unlinked = np.triu(linked == 0, 1)
    common = (linked @ linked)[unlinked].astype(int)
    if pool_from is not None:
        common = common.clip(max=pool_from)
    pairs, closed = np.bincount(common), np.bincount(common, weights=links(after)[unlinked])
    return {c: float(closed[c] / pairs[c]) for c in np.flatnonzero(pairs).tolist()}
