"""A graph to build by clicking."""

import networkx as nx

from sna_helpers.widgets import PanelItem, PictureOptions, Playground, code, table


class GraphEditor(Playground):
    """Build a small graph by clicking, and try to give every node degree 3.

    Click two nodes in turn to join them, or empty space to add a node. Click an edge, or
    right-click a node, to remove it. The panel has the networkx code for what you have built.

    It takes no arguments. Its `.graph` is the graph on show.
    """

    PLACES = {"A": (0, 1), "B": (0, 0), "C": (1, 0), "D": (1, 1), "E": (1.9, 0.5)}
    question = (
        "A node's *degree* is its number of edges, and is written beside it. "
        "**Can you give every node degree 3?** You may add and remove both edges and nodes."
    )
    success = (
        "Every node has degree 3. With five nodes it cannot be done: each edge adds 2 to the sum "
        "of the degrees, so the sum is always even, and 5 × 3 is odd."
    )
    editable = True

    def setup(self) -> None:
        self.graph = nx.Graph([("A", "B"), ("A", "C"), ("B", "C"), ("C", "D"), ("D", "E")])

    def picture(self) -> PictureOptions:
        degrees = dict(self.graph.degree)
        return {
            "pos": self.PLACES,
            "notes": degrees,
            "marked_nodes": [node for node, degree in degrees.items() if degree == 3],
            "tips": {node: f"degree {degree}" for node, degree in degrees.items()},
        }

    def panel(self) -> list[PanelItem]:
        G = self.graph
        counts = [
            ("Nodes", len(G)),
            ("Edges", G.number_of_edges()),
            ("Sum of the degrees", sum(degree for _, degree in G.degree)),
        ]
        return [table(counts), "The same graph in networkx:", code(self.source)]

    def status(self) -> str:
        right = sum(degree == 3 for _, degree in self.graph.degree)
        words = f"Nodes of degree 3, which are ringed: **{right} of {len(self.graph)}**."
        if right == len(self.graph) - 1 and len(self.graph) % 2:
            words += " Stuck on the last one? Watch the sum of the degrees: is it ever odd?"
        return words

    @property
    def solved(self) -> bool:
        return {degree for _, degree in self.graph.degree} == {3}

    @property
    def source(self) -> str:
        """Code that builds the graph."""
        edges = [f"{edge}," for edge in self.graph.edges]
        rows = ["  " + " ".join(edges[i : i + 2]) for i in range(0, len(edges), 2)]
        lines = ["G = nx.Graph([", *rows, "])"]
        if alone := list(nx.isolates(self.graph)):
            lines.append(f"G.add_nodes_from({alone})")
        return "\n".join(lines)
