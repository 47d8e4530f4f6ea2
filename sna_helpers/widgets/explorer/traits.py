"""What kind of network this is, which decides what can be measured and how."""

import math
from dataclasses import dataclass
from numbers import Real

import networkx as nx

SMALL_WORK = 1_000_000  # nodes × edges up to which every measure takes a moment
MAX_FOR_CLOSENESS = 10_000_000  # nodes × edges up to which it is exact
MAX_FOR_BETWEENNESS = 400_000_000


@dataclass(frozen=True)
class Traits:
    nodes: int
    edges: int
    ties: int  # the edges that are neither self-loops nor negative
    loops: int
    directed: bool
    signed: bool
    weighted: bool  # whether every tie has a weight that can serve as a strength

    @property
    def work(self) -> int:
        """About how many steps a search from every node takes."""
        return self.nodes * max(self.nodes, self.edges)

    @property
    def small(self) -> bool:
        return self.work <= SMALL_WORK


def traits_of(G: nx.Graph) -> Traits:
    if G.is_multigraph():
        raise ValueError(
            "This is a multigraph, in which two nodes can have several edges. Merge them first: "
            f"nx.{'Di' * G.is_directed()}Graph(G) keeps one of each."
        )
    edges = [data for u, v, data in G.edges(data=True) if u != v]
    weights = [data.get("weight") for data in edges if data.get("sign") != -1]
    usable = all(isinstance(w, Real) and 0 <= float(w) < math.inf for w in weights)
    return Traits(
        nodes=len(G),
        edges=G.number_of_edges(),
        ties=len(weights),
        loops=nx.number_of_selfloops(G),
        directed=G.is_directed(),
        signed=any(data.get("sign") in (1, -1) for data in edges),
        weighted=usable and any(weights),
    )
