"""The experiments behind the widgets: orders for removing edges, and the sizes of a MinHash."""

import random

import networkx as nx

from sna_helpers.measures.edge_arrays import Edge
from sna_helpers.measures.tie_strength import overlap

ORDERINGS_STEP = 10
MAX_ORDERINGS = 400


def shuffled_edges(G: nx.Graph) -> list[Edge]:
    """The edges of G in a random order, which is the same every time."""
    return random.Random(4).sample(list(G.edges), G.number_of_edges())


def removal_orders(G: nx.Graph) -> dict[str, list[Edge]]:
    """Five orders in which to remove the edges of G, each of which must have a `weight`.

    Edges of equal weight, or of equal overlap, come in random order.
    """
    shuffled = shuffled_edges(G)
    weights, overlaps = nx.get_edge_attributes(G, "weight"), overlap(G)
    return {
        "Strongest first": sorted(shuffled, key=lambda edge: -weights[edge]),
        "Weakest first": sorted(shuffled, key=lambda edge: weights[edge]),
        "Highest overlap first": sorted(shuffled, key=lambda edge: -overlaps[edge]),
        "Lowest overlap first": sorted(shuffled, key=lambda edge: overlaps[edge]),
        "At random": shuffled,
    }
