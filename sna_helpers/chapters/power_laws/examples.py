"""The three real networks of chapter 13."""

from functools import cache

import networkx as nx
import numpy as np

from sna_helpers.datasets.loading import load

# What the lesson calls each network, and its name for `sna.load`.
NETWORKS = {"Enron": "enron", "Blogs": "polblogs", "Power grid": "power-grid"}


@cache
def degrees_of(name: str) -> np.ndarray:
    """The degrees of ``sna.load(name)``, or its in-degrees if it is directed. Do not edit them."""
    G = load(name)
    return np.array([k for _, k in (G.in_degree if isinstance(G, nx.DiGraph) else G.degree)])
