"""The invented groups and networks of chapter 12."""

import itertools
import random

import networkx as nx

Groups = list[set[int]]


def study_groups() -> list[list[set[str]]]:
    """Who studied with whom: for each of four terms, a list of sets of students."""
    terms = (
        "ABCDE FGHIJ KLMNOP QRST",
        "ABCDEFGHI KLMNOP JQRST",
        "ABCDEFGHI KLM JNOP",
        "ABCDEFG HIUVW KLM JNOP",
    )
    return [[set(group) for group in term.split()] for term in terms]


def noisy_films() -> tuple[list[Groups], list[list[nx.Graph]]]:
    """The true groups of forty people in 14 slices, and twenty random "films" of them.

    A film is a list with one graph for each slice. Two people are tied with chance 0.45 if they
    are in the same group, and otherwise with chance 0.07. At slice 6, four people change groups.
    """
    at_first = [set(range(start, start + 10)) for start in (0, 10, 20, 30)]
    movers = {0, 1, 2, 3}
    at_last = [at_first[0] - movers, at_first[1] | movers, *at_first[2:]]
    true_story = [at_first] * 6 + [at_last] * 8
    rng = random.Random(1)
    return true_story, [[_noisy_slice(groups, rng) for groups in true_story] for _ in range(20)]


def _noisy_slice(groups: Groups, rng: random.Random) -> nx.Graph:
    G = nx.empty_graph(40)
    for u, v in itertools.combinations(G, 2):
        together = any(u in group and v in group for group in groups)
        if rng.random() < (0.45 if together else 0.07):
            G.add_edge(u, v)
    return G


def ring_office() -> tuple[nx.Graph, dict[str, str]]:
    """Six colleagues who are tied in a ring, and a dict of what each of them said."""
    office = nx.cycle_graph("ABCDEF")
    said = ["tax audit", "tax audit pay", "pay audit", "bug test", "bug test code", "code bug"]
    return office, dict(zip(office, said, strict=True))
