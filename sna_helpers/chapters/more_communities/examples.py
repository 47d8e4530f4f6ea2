"""An invented network for clique percolation."""

import networkx as nx


def circles_of_friends() -> nx.Graph:
    """An invented network of twelve people, A to L, each with a ``pos`` to be drawn at.

    With cliques of size 3, E belongs to two clique communities, and L to none.
    """
    xs = 0, 0.5, 1.1, 1.6, 2.3, 3.0, 3.4, 4.2, 4.7, 3.6, 4.5, 2.1
    ys = 0, 1.0, 0.0, 1.0, 0.2, 1.0, 0.0, 0.8, -0.4, -0.9, -1.4, -0.9
    edges = "AB AC BC BD CD CE DE EF EG FG FH GH HI IJ IK JK CL JL".split()
    G: nx.Graph[str] = nx.Graph()
    G.add_nodes_from((v, {"pos": (x, y)}) for v, x, y in zip("ABCDEFGHIJKL", xs, ys, strict=True))
    G.add_edges_from((edge[0], edge[1]) for edge in edges)
    return G
