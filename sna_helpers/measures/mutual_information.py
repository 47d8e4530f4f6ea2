"""How far two partitions of the same nodes agree."""

from collections import Counter
from collections.abc import Collection, Iterable

from scipy.stats import entropy

from .edge_arrays import Node


def nmi(first: Iterable[Collection[Node]], second: Iterable[Collection[Node]]) -> float:
    """Normalised mutual information: 1 for equal partitions, 0 for independent ones.

    It is 2 I / (H1 + H2), where H is a partition's entropy and I = H1 + H2 - H(both together).

    >>> nmi([{1, 2}, {3, 4}], [{1, 3}, {2, 4}])
    0.0

    Danon, Díaz-Guilera, Duch and Arenas (2005), Comparing community structure identification.
    """
    a, b = _labels(first), _labels(second)
    if a.keys() != b.keys():
        stray = next(iter(a.keys() ^ b.keys()))
        raise ValueError(f"NMI needs two partitions of the same nodes, but only one has {stray!r}.")
    apart = _entropy(a.values()) + _entropy(b.values())
    together = _entropy((a[node], b[node]) for node in a)
    return max(0.0, 2 * (apart - together) / apart) if apart else 1.0


def _labels(groups: Iterable[Collection[Node]]) -> dict[Node, int]:
    labels: dict[Node, int] = {}
    for number, group in enumerate(groups):
        for node in group:
            if labels.setdefault(node, number) != number:
                raise ValueError(f"NMI needs partitions, but {node!r} is in two groups.")
    return labels


def _entropy(labels: Iterable[object]) -> float:
    return float(entropy(list(Counter(labels).values())))
