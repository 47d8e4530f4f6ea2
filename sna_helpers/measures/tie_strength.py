"""How deeply a tie lies among shared friends."""

import networkx as nx
import numpy as np

from .edge_arrays import Edge, EdgeArrays
from .triangles import Triangles


def embeddedness(G: nx.Graph) -> dict[Edge, int]:
    """The number of neighbours that the two ends of each edge have in common.

    It is also the number of triangles on the edge. A local bridge has embeddedness 0.

    >>> embeddedness(nx.Graph(["ab", "ac", "bc", "cd"]))
    {('a', 'b'): 1, ('a', 'c'): 1, ('b', 'c'): 1, ('c', 'd'): 0}

    Easley and Kleinberg (2010), Networks, Crowds, and Markets, chapter 3.
    """
    edges = EdgeArrays(G, "embeddedness")
    return edges.by_edge(_common_neighbours(edges))


def overlap(G: nx.Graph) -> dict[Edge, float]:
    """For each edge, the share of the people around it who know both its ends.

    With c common neighbours and degrees k_u and k_v, the overlap is

        c / (k_u + k_v - 2 - c)

    and 0/0 is taken as 0. The two ends are left out, so this is not the Jaccard coefficient.

    >>> overlap(nx.Graph(["ab", "ac", "bc", "cd"]))
    {('a', 'b'): 1.0, ('a', 'c'): 0.5, ('b', 'c'): 0.5, ('c', 'd'): 0.0}

    Onnela et al. (2007), Structure and tie strengths in mobile communication networks.
    """
    edges = EdgeArrays(G, "overlap")
    common = _common_neighbours(edges)
    degree = np.bincount(np.concatenate([edges.tails, edges.heads]))
    around = degree[edges.tails] + degree[edges.heads] - 2 - common
    return edges.by_edge(common / np.maximum(around, 1))


def _common_neighbours(edges: EdgeArrays) -> np.ndarray:
    triangles = Triangles(len(edges.nodes), edges.tails, edges.heads)
    return triangles.in_input_order(triangles.count_on_each_edge())
