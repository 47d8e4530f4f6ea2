"""Facts about a cycle that is offered as proof that a signed graph is unbalanced."""

from typing import Any

import networkx as nx

GIVEN = "whether a cycle is returned, and not None"
LONG = "whether it has at least three nodes"
JOINED = "whether an edge joins each node to the next, and the last to the first"
DISTINCT = "whether each node comes only once"
ODD = "whether it has an odd number of negative edges"


def witness(results: list[Any], G: nx.Graph) -> dict[str, bool]:
    """Check a cycle, or None, against G.

    A fact that cannot be decided counts as true, as the parity does when an edge is missing.
    """
    (cycle,) = results
    if cycle is None:
        return {GIVEN: False, LONG: True, JOINED: True, DISTINCT: True, ODD: True}
    if len(cycle) < 3:
        return {GIVEN: True, LONG: False, JOINED: True, DISTINCT: True, ODD: True}
    steps = list(nx.utils.pairwise(cycle, cyclic=True))
    joined = all(G.has_edge(u, v) for u, v in steps)
    return {
        GIVEN: True,
        LONG: True,
        JOINED: joined,
        DISTINCT: len(set(cycle)) == len(cycle),
        ODD: not joined or sum(G[u][v]["sign"] < 0 for u, v in steps) % 2 == 1,
    }
