"""Girvan and Newman's method: find communities by removing the edges between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import networkx as nx
import numpy as np

from .components import components, neighbour_sets
from .edge_arrays import Edge, EdgeArrays, Node
from .flow import shortest_path_flow

TOLERANCE = 1e-9  # values that differ by less than this share are tied


@dataclass(repr=False)
class Step:
    """The edges ``removed``, the ``betweenness`` that they had, and the ``communities`` left."""

    removed: list[Edge]
    betweenness: float
    _members: dict[int, frozenset[Node]]  # by first node; shared with other steps, to save memory

    @cached_property
    def communities(self) -> list[set[Node]]:
        return [set(self._members[first]) for first in sorted(self._members)]

    def __repr__(self) -> str:
        return (
            f"Step(removed={self.removed}, betweenness={self.betweenness}, "
            f"communities={self.communities})"
        )


def girvan_newman(G: nx.Graph, ties: Literal["all", "one"] = "all") -> Iterator[Step]:
    """Remove the edge of highest betweenness, recompute, and repeat until no edge is left.

    Edges between communities carry the most shortest paths, so they go first and the graph falls
    apart along them. There is a step for each removal, whether or not it splits a community.

    Edges within one part in 10**9 of the highest value are tied. With ``ties="all"`` they go
    together, and the order of the nodes and edges makes no difference. With ``ties="one"`` only
    the first of them in ``G.edges`` goes. Communities are listed in the order of their first
    nodes in G. Weights are not read, and G is not changed.

    >>> next(girvan_newman(nx.path_graph(4)))
    Step(removed=[(1, 2)], betweenness=4.0, communities=[{0, 1}, {2, 3}])

    Girvan and Newman (2002), Community structure in social and biological networks.
    """
    if ties not in ("all", "one"):
        raise ValueError(f'ties must be "all" or "one", not {ties!r}.')
    return _steps(EdgeArrays(G, "girvan_newman"), one_at_a_time=ties == "one")


def distinct_levels(G: nx.Graph, steps: Iterable[Step]) -> list[list[set[Node]]]:
    """The components of G, then the communities after each of the steps that splits one."""
    found = [list(nx.connected_components(G)), *(step.communities for step in steps)]
    return list({len(level): level for level in found}.values())


@dataclass
class _Piece:
    """A component at one moment and, once it has been cut, what happens to it next."""

    nodes: list[int]  # numbered as in EdgeArrays, with the lowest first
    members: frozenset[Node]  # the same nodes, as the graph names them
    highest: float = 0.0
    removed: list[int] = field(default_factory=list)
    parts: list["_Piece"] = field(default_factory=list)


def _steps(ties: EdgeArrays, one_at_a_time: bool) -> Iterator[Step]:
    """Put the cuts of the separate pieces in order, highest betweenness first."""
    edges = ties.edges()
    cutter = _Cutter(ties, one_at_a_time)
    # Pieces are filed under their first nodes. Those that still have ties are waiting.
    members: dict[int, frozenset[Node]] = {}
    waiting: dict[int, _Piece] = {}

    def admit(pieces: Iterable[_Piece]) -> None:
        for piece in pieces:
            members[piece.nodes[0]] = piece.members
            if len(piece.nodes) > 1:
                waiting[piece.nodes[0]] = piece

    admit(cutter.split(range(len(ties.nodes))))
    while waiting:
        if not all(piece.removed for piece in waiting.values()):
            cutter.cut_every_piece()
        highest = max(piece.highest for piece in waiting.values())
        tied = [piece for piece in waiting.values() if piece.highest >= highest * (1 - TOLERANCE)]
        if one_at_a_time:
            tied = [min(tied, key=lambda piece: piece.removed)]
        for piece in tied:
            del waiting[piece.nodes[0]]
            admit(piece.parts)
        removed = sorted(tie for piece in tied for tie in piece.removed)
        yield Step([edges[tie] for tie in removed], highest, members.copy())


class _Cutter:
    """Works out each piece's next cut.

    A cut changes nothing in the other pieces, so no piece is searched twice. And one search serves
    any number of pieces, so all are cut together: some of them well before their turn comes.
    """

    def __init__(self, ties: EdgeArrays, one_at_a_time: bool) -> None:
        self.ties, self.one_at_a_time = ties, one_at_a_time
        self.present = np.ones(len(ties.tails), bool)
        self.neighbours = neighbour_sets(ties)
        self.uncut: dict[int, _Piece] = {}  # by first node
        self.first = np.zeros(len(ties.nodes), np.intp)  # the first node of each node's piece
        self.seat = np.zeros(len(ties.nodes), np.intp)  # each node's place in its piece

    def cut_every_piece(self) -> None:
        left = self.present.nonzero()[0]
        tails, heads = self.ties.tails[left], self.ties.heads[left]
        values = shortest_path_flow(tails, heads, self.seat, directed=False).on_edges
        owner = self.first[tails]
        highest = np.zeros(len(self.first))
        np.maximum.at(highest, owner, values)
        top = values >= highest[owner] * (1 - TOLERANCE)
        pieces, self.uncut = self.uncut, {}
        for tie, first in zip(left[top].tolist(), owner[top].tolist(), strict=True):
            if not (self.one_at_a_time and pieces[first].removed):
                pieces[first].removed.append(tie)
                self.remove(tie)
        for first, piece in pieces.items():
            piece.highest = highest.item(first)
            if len(next(components(self.neighbours, [first]))) == len(piece.nodes):
                self.uncut[first] = _Piece(piece.nodes, piece.members)
                piece.parts = [self.uncut[first]]
            else:
                piece.parts = list(self.split(sorted(piece.nodes)))

    def remove(self, tie: int) -> None:
        u, v = self.ties.tails.item(tie), self.ties.heads.item(tie)
        self.neighbours[u].remove(v)
        self.neighbours[v].remove(u)
        self.present[tie] = False

    def split(self, nodes: Iterable[int]) -> Iterator[_Piece]:
        """Make and file a piece for each component among the nodes, which must be in order."""
        for found in components(self.neighbours, nodes):
            for place, node in enumerate(found):
                self.first[node], self.seat[node] = found[0], place
            piece = _Piece(found, frozenset(self.ties.nodes[node] for node in found))
            if len(found) > 1:
                self.uncut[found[0]] = piece
            yield piece
