"""The networks that the widgets of chapter 10 show."""

import random
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.measures.cuts import spectral_embedding

SWEEP_NETWORKS = {"Karate club": "karate", "Political books": "polbooks"}


def office() -> nx.Graph:
    """An invented office of eleven people: two teams, and K, who knows only one colleague."""
    G = nx.from_edgelist("AB AC AD BC BD BE CD DE CF EG FG FH FI GH GI HI HJ IJ JK".split())
    xs = 0, 1, 1, 2, 2.4, 3.5, 3.5, 4.7, 4.7, 5.7, 6.8
    ys = 1, 0, 2, 1, 0, 2, 0, 2, 0, 1, 1
    nx.set_node_attributes(G, dict(zip(sorted(G), zip(xs, ys, strict=True), strict=True)), "pos")
    return G


def first_bisection(network: str) -> tuple[nx.Graph, set[Any]]:
    """A graph, and the half of its nodes from which Kernighan–Lin starts.

    `network` is "Six nodes", "Two chains" or "Karate club".
    """
    if network == "Six nodes":
        return load("kernighan_lin_swaps"), set("ABC")
    if network == "Two chains":
        G = nx.from_edgelist("ab be ef cd dg gh".split())
        places = {node: (i % 4, -(i // 4)) for i, node in enumerate("abefcdgh")}
        nx.set_node_attributes(G, places, "pos")
        return G, set("abcd")
    G = load("karate")
    return G, set(random.Random(1).sample(list(G), 17))


def scores_in_line(G: nx.Graph) -> dict[Any, float]:
    """The nodes of `G` with their scores from the second eigenvector, lowest first."""
    column = spectral_embedding(G, 2)[1][:, 1].round(9)
    return dict(sorted(zip(G, column.tolist(), strict=True), key=lambda item: item[1]))
