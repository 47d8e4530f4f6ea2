"""Facts about grown networks."""

import random
from statistics import fmean

import networkx as nx


def summary(degrees: list[int], links: int) -> dict[str, int]:
    """What is averaged over the results, given the degrees in order of node."""
    return {
        "Mean degree of node 0": degrees[0],
        "Mean of the highest degree": max(degrees),
        f"Mean number of nodes of degree {links}": degrees.count(links),
        "Mean number of nodes of degree 0": degrees.count(0),
    }


def growth(
    results: list[nx.Graph], G: nx.Graph, newcomers: int, links: int, _rng: random.Random
) -> dict[str, bool | float]:
    """Whether every result keeps the rules of growth, and the means of their summaries."""
    nodes = list(range(len(G) + newcomers))
    summaries = [summary([k for _, k in H.degree], links) for H in results]
    return {
        f"The nodes are 0 to {nodes[-1]}": all(list(H) == nodes for H in results),
        "The edges among the old nodes are as they were": all(
            {(u, v) for u, v in H.edges if v < len(G)} == {(min(e), max(e)) for e in G.edges}
            for H in results
        ),
        "No node is joined to itself": not any(map(nx.number_of_selfloops, results)),
        f"Each newcomer is joined to exactly {links} of the earlier nodes": all(
            new in H and sum(other < new for other in H[new]) == links
            for H in results
            for new in nodes[len(G) :]
        ),
        "The results differ from call to call": len({tuple(H.edges) for H in results}) > 1,
    } | {name: fmean(each[name] for each in summaries) for name in summaries[0]}
