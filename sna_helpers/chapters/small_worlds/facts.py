"""Facts about rewired graphs and sampled distances."""

import random
from statistics import fmean

import networkx as nx


def rewiring(
    results: list[nx.Graph], G: nx.Graph, _p: float, _rng: random.Random
) -> dict[str, bool | float]:
    """Whether every result keeps the rules of rewiring, and how often edges moved, and where."""

    def lost_an_edge(H: nx.Graph, node: int) -> bool:
        return node in G and any(not H.has_edge(node, old) for old in G[node])

    moved = [sum(not H.has_edge(*edge) for edge in G.edges) for H in results]
    return {
        "The nodes are those of G": all(set(H) == set(G) for H in results),
        "There are as many edges as in G": all(len(H.edges) == len(G.edges) for H in results),
        "No node is joined to itself": not any(map(nx.number_of_selfloops, results)),
        "Each new edge starts at an end of an old one that has gone": all(
            G.has_edge(u, v) or lost_an_edge(H, u) or lost_an_edge(H, v)
            for H in results
            for u, v in H.edges
        ),
        "Mean number of G's edges that have gone": fmean(moved),
        "Share of results in which none has gone": moved.count(0) / len(results),
    } | {
        f"Share of results in which node {node} has an edge": fmean(
            node in H and H.degree[node] > 0 for H in results
        )
        for node in nx.isolates(G)
    }


def estimates(results: list[float], *_inputs: object) -> dict[str, bool | float]:
    """The centre and the spread of many estimates of one number."""
    return {
        "The estimates differ from call to call": max(results) - min(results) > 1e-9,
        "Mean of the estimates": fmean(results),
        "Lowest estimate": min(results),
        "Highest estimate": max(results),
    }
