"""Families of calls that several chapters bar."""

from ..declare import Family

SHORTEST_PATHS = Family(
    "networkx's or scipy's searches and shortest-path functions",
    [
        *("nx.algorithms.shortest_paths.*", "nx.algorithms.traversal.*"),
        *("nx.algorithms.simple_paths.*", "nx.ego_graph", "scipy.sparse.csgraph.*"),
    ],
)
BETWEENNESS = Family(
    "a ready-made betweenness or Girvan–Newman function",
    [
        *("nx.algorithms.centrality.betweenness.*", "nx.algorithms.centrality.load.*"),
        *("nx.*betweenness*", "nx.percolation_centrality", "nx.girvan_newman"),
        *("sna.*betweenness", "sna.girvan_newman"),
    ],
)
PAGERANK = Family("networkx's PageRank functions", ["nx.algorithms.link_analysis.*"])
