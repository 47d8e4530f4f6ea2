"""Following communities from one slice of time to the next.

Greene, Doyle and Cunningham (2010), Tracking the evolution of communities in dynamic social
networks; Chakrabarti, Kumar and Tomkins (2006), Evolutionary clustering.
"""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from math import comb
from typing import Any

import networkx as nx

from .partition import labels_of

Groups = Sequence[Set[Any]]
MIN_GAIN = 1e-9


def jaccard(a: Set[Any], b: Set[Any]) -> float:
    return len(a & b) / len(a | b) if a or b else 0


def match_graph(slices: Sequence[Groups], threshold: float) -> nx.DiGraph:
    """A node (slice, position) for each group, with an arc to each match in the next slice."""
    matches = nx.DiGraph()
    for t, groups in enumerate(slices):
        for j, new in enumerate(groups):
            matches.add_node((t, j))
            for i, old in enumerate(slices[t - 1] if t else []):
                if (similarity := jaccard(old, new)) >= threshold:
                    matches.add_edge((t - 1, i), (t, j), similarity=similarity)
    return matches


def count_events(matches: nx.DiGraph) -> dict[str, int]:
    """The events in the match graph of two slices."""
    old = [links for (t, _), links in matches.degree if t == 0]
    new = [links for (t, _), links in matches.degree if t == 1]
    return {
        "continue": sum(matches.degree[a] == matches.degree[b] == 1 for a, b in matches.edges),
        "appear": new.count(0),
        "disappear": old.count(0),
        "merge": sum(links > 1 for links in new),
        "split": sum(links > 1 for links in old),
    }


def community_events(before: Groups, after: Groups, threshold: float) -> dict[str, int]:
    """How many groups continue, appear, disappear, merge and split."""
    return count_events(match_graph([before, after], threshold))


def _pairs_alike(labels: Iterable[Any]) -> int:
    return sum(comb(count, 2) for count in Counter(labels).values())


def history_cost(before: Groups, after: Groups) -> float:
    """Among nodes in both partitions, the share of pairs that are together in just one of them.

    >>> history_cost([{1, 2}, {3, 4}], [{1, 2, 3}, {4}])
    0.5
    """
    old, new = labels_of(before), labels_of(after)
    both = [(old[node], new[node]) for node in old if node in new]
    if len(both) < 2:
        return 0.0
    together = _pairs_alike(a for a, _ in both) + _pairs_alike(b for _, b in both)
    return (together - 2 * _pairs_alike(both)) / comb(len(both), 2)


def adjust(G: nx.Graph, previous: Groups, price: float) -> list[set[Any]]:
    """One pass, by label, that moves nodes to raise modularity less ``price`` × history cost."""
    if not (G.number_of_edges() and nx.community.is_partition(G, previous)):
        raise ValueError("adjust needs a graph with an edge, and a partition of its nodes.")
    m, pairs = G.number_of_edges(), comb(len(G), 2)
    groups, degree = [set(group) for group in previous], dict(G.degree)
    for node, home in sorted(labels_of(previous).items()):
        groups[home].remove(node)
        # Only the terms of the score that depend on where this node goes.
        scores = []
        for group in groups:
            expected = degree[node] * sum(degree[other] for other in group) / (2 * m)
            strangers = len(group - previous[home]) - len(group & previous[home])
            quality = (len(group.intersection(G[node])) - expected) / m
            scores.append(quality - price * strangers / pairs)
        best = [i for i, score in enumerate(scores) if max(scores) - score <= MIN_GAIN]
        groups[home if home in best else best[0]].add(node)
    return [group for group in groups if group]
