"""EdgeArrays that stand for what people say as well as for whom they know."""

from collections.abc import Mapping, Set
from itertools import combinations
from typing import Any

import networkx as nx

from .evolution import jaccard


def blend(G: nx.Graph, words: Mapping[Any, Set[str]], share: float) -> nx.Graph:
    """Weigh each pair by (1 - share) if tied, plus share × the Jaccard similarity of their words.

    Every pair is looked at, so the time grows as the square of the number of nodes.
    """
    if not 0 <= share <= 1:
        raise ValueError(f"The share of content must be from 0 to 1, not {share}.")
    blended = nx.empty_graph(G)
    for u, v in combinations(G, 2):
        if weight := (1 - share) * G.has_edge(u, v) + share * jaccard(words[u], words[v]):
            blended.add_edge(u, v, weight=weight)
    return blended
