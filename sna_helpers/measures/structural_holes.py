"""Burt's measures of brokerage.

Both read a directed graph as Burt does: the tie between i and j has strength w_ij + w_ji.
A tie of strength 0 is no tie.
"""

import networkx as nx
import numpy as np

from .edge_arrays import EdgeArrays, Node
from .triangles import Triangles


def constraint(G: nx.Graph, weight: str | None = None) -> dict[Node, float]:
    """How far each node's ties lead back to the same few people. A broker's constraint is low.

    Node i invests a share p_ij = w_ij / sum_k w_ik of its time in contact j, and reaches j
    through its other contacts q as well:

        c_i = sum over contacts j of (p_ij + sum_q p_iq p_qj) ** 2

    Every tie has strength 1, unless ``weight`` names an edge attribute. An isolate gets NaN.

    >>> constraint(nx.complete_graph(3))[0], constraint(nx.star_graph(4))[0]
    (1.125, 0.25)

    Burt (1992), Structural Holes: The Social Structure of Competition, chapter 2.
    """
    edges = EdgeArrays(G, "constraint", allow_directed=True)
    contacts = _Contacts(edges, weight)
    # The bracket in the formula is (w_ij + sum_q w_iq w_qj / total_q) / total_i.
    reach = contacts.strength + contacts.indirect_strength(1 / contacts.total)
    return edges.by_node(contacts.sum_at_ends(reach**2, reach**2) / contacts.total**2)


def effective_size(G: nx.Graph, weight: str | None = None) -> dict[Node, float]:
    """Each node's number of contacts, less what is redundant because they know each other.

    With p_iq = w_iq / sum_k w_ik and m_jq = w_jq / max_k w_jk,

        e_i = sum over contacts j of (1 - sum_q p_iq m_jq)

    Without weights this is k - 2t/k, for k contacts with t ties among them. Every tie has
    strength 1, unless ``weight`` names an edge attribute. An isolate gets NaN.

    >>> effective_size(nx.complete_graph(3))[0], effective_size(nx.star_graph(4))[0]
    (1.0, 4.0)

    Burt (1992), Structural Holes: The Social Structure of Competition, chapter 2.
    """
    edges = EdgeArrays(G, "effective_size", allow_directed=True)
    contacts = _Contacts(edges, weight)
    strongest = np.zeros(len(edges.nodes))
    np.maximum.at(strongest, contacts.low, contacts.strength)
    np.maximum.at(strongest, contacts.high, contacts.strength)
    if contacts.weighted:
        shared = contacts.indirect_strength(np.ones(len(edges.nodes)))
    else:  # each common neighbour adds 1, and counting is quicker
        shared = contacts.count_on_each_edge()
    redundant = contacts.sum_at_ends(
        shared / strongest[contacts.high], shared / strongest[contacts.low]
    )
    each = np.ones(len(shared))
    return edges.by_node(contacts.sum_at_ends(each, each) - redundant / contacts.total)


class _Contacts(Triangles):
    """Undirected edges with their ``strength``, and each node's ``total`` (NaN for an isolate)."""

    def __init__(self, edges: EdgeArrays, weight: str | None) -> None:
        n = len(edges.nodes)
        tails, heads, strength = edges.tails, edges.heads, edges.weights(weight)
        if edges.directed:
            pair = np.minimum(tails, heads) * n + np.maximum(tails, heads)
            pairs, which = np.unique(pair, return_inverse=True)
            tails, heads, strength = pairs // n, pairs % n, np.bincount(which, strength)
        real = strength > 0
        super().__init__(n, tails[real], heads[real])
        # Only ratios matter. With the strongest edge at 1, squares stay within a float's range.
        self.strength = strength[real][self.original] / strength.max(initial=0)
        self.weighted = bool((self.strength != 1).any())
        total = self.sum_at_ends(self.strength, self.strength)
        self.total = np.where(total > 0, total, np.nan)

    def sum_at_ends(self, at_low: np.ndarray, at_high: np.ndarray) -> np.ndarray:
        """For each node, the sum of the values at its ends of its edges."""
        return np.bincount(self.low, at_low, self.n) + np.bincount(self.high, at_high, self.n)

    def indirect_strength(self, factor: np.ndarray) -> np.ndarray:
        """For each edge ij, the sum of w_iq * w_qj * factor[q] over common neighbours q."""
        w = self.strength
        by_low, by_high = w * factor[self.low], w * factor[self.high]
        indirect = np.zeros(len(w))
        for ab, bc, ac in self:
            through_a, through_b, through_c = by_low[ab], by_high[ab], by_high[ac]
            if self.weighted:  # the second step of each path
                through_a *= w[ac]
                through_b *= w[bc]
                through_c *= w[bc]
            np.add.at(indirect, bc, through_a)
            np.add.at(indirect, ac, through_b)
            np.add.at(indirect, ab, through_c)
        return indirect
