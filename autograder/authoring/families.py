"""Families of calls that several chapters bar."""

from ..declare import Family

SHORTEST_PATHS = Family(
    "networkx's or scipy's searches and shortest-path functions",
    [
        "nx.algorithms.shortest_paths.*",
        "nx.algorithms.simple_paths.*",
        "nx.algorithms.traversal.*",
        "nx.ego_graph",
        "nx._single_source_*",  # the searches inside betweenness
        "scipy.sparse.csgraph.*",
    ],
)
BETWEENNESS = Family(
    "networkx's betweenness and Girvan–Newman functions, "
    "`sna.betweenness`, `sna.edge_betweenness`, `sna.girvan_newman`",
    [
        "nx.*betweenness_centrality",
        "nx.*betweenness_centrality_subset",
        "nx.algorithms.centrality.betweenness.*",
        "nx.algorithms.centrality.betweenness_subset.*",
        "nx.algorithms.centrality.load.*",
        "nx.algorithms.centrality.percolation.*",
        "nx.prominent_group",
        "nx._group_*",  # the working of group betweenness
        "nx.algorithms.community.centrality.*",
        "nx.algorithms.community.divisive.*",
        "sna.betweenness",
        "sna.edge_betweenness",
        "sna.girvan_newman",
    ],
)
PAGERANK = Family("networkx's PageRank functions", ["nx.algorithms.link_analysis.*"])
