"""Small signed graphs for the lesson and its puzzles, and the record of a test for balance."""

from typing import NamedTuple

import networkx as nx

from sna_helpers.drawing.layout import clock_face

# The arguments of `acquaintances` for each puzzle.
PUZZLES = {
    "Four": ("ABCD", "AB AC AD CD"),
    "Five": ("ABCDE", "AB AC BC BD CE DE"),
    "Six": ("ABCDEF", "AB AC AD AF BE BF CD"),
    "Seven": ("ABCDEFG", "AB AD AG BC BD BE CD CE DE DF EF EG"),
}


class BalanceTest(NamedTuple):
    """What each step of the test for balance found in one graph."""

    supernodes: dict[str, set[int]]  # by letter
    inside: list[tuple[int, int]]  # the negative edges inside a supernode
    reduced_edges: list[tuple[str, str]]
    layers: list[list[str]]  # of the reduced graph, as far as the search went
    clashes: list[tuple[str, str]]  # the edges within the last of those layers
    odd_cycle: list[int] | None
    camps: list[set[int]] | None


def acquaintances(people: str, friends: str) -> nx.Graph:
    """A complete signed graph, with its nodes placed on a circle.

    people: a letter for each person, such as "ABC".
    friends: the pairs who are friends, such as "AB AC". All other pairs are enemies.

    >>> list(acquaintances("ABC", "AB AC").edges(data="sign"))
    [('A', 'B', 1), ('A', 'C', 1), ('B', 'C', -1)]
    """
    G = nx.complete_graph(people)
    friendly = [set(pair) for pair in friends.split()]
    for u, v, data in G.edges(data=True):
        data["sign"] = 1 if {u, v} in friendly else -1
    for person, (x, y) in zip(people, clock_face(len(people)).values(), strict=True):
        G.nodes[person]["pos"] = round(x, 3), round(y, 3)
    return G
