"""A graph and its matrix, breadth-first search, and strong components."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import matrix_chart
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, Step, Stepper, table


class GraphAndMatrix(Playground):
    """A graph of five nodes beside its adjacency matrix. A change to one changes the other.

    Click a cell of the matrix, or two nodes in turn, to add or remove an edge. Make every row and
    column add up to its target, and then try the directed graph. It takes no arguments.
    """

    PLACES = {"A": (0, 10), "B": (9.5, 3), "C": (6, -8), "D": (-6, -8), "E": (-9.5, 3)}
    # The wanted totals of the rows and of the columns, without and with direction.
    GOALS = {False: ([4, 3, 2, 2, 1], [4, 3, 2, 2, 1]), True: ([0, 1, 1, 2, 3], [4, 2, 1, 0, 0])}
    LESSONS = {
        False: "Each edge fills two cells, so a node's row and column both add up to its degree.",
        True: "A row adds up to a node's out-degree, and a column to its in-degree.",
    }
    question = (
        "The picture and the grid are the same graph. Change either, by clicking, until "
        "**every row and every column adds up to its target**. Then try it directed."
    )
    editable = "edges"

    def add_controls(self) -> None:
        kinds = {"Undirected": False, "Directed": True}
        self.directed = self.controls.choice("Graph", kinds, restart=True)

    def setup(self) -> None:
        self.graph = nx.empty_graph(self.PLACES, nx.DiGraph if self.directed.value else nx.Graph)
        self.graph.add_edges_from([("A", "B"), ("B", "C"), ("D", "E")])
        self.last_changed = ("A", "B")
        self.success = self.LESSONS[self.directed.value]

    def toggle_edge(self, u: Any, v: Any) -> None:
        super().toggle_edge(u, v)
        self.last_changed = (u, v)

    def on_cell_click(self, row: int, column: int) -> None:
        nodes = list(self.graph)
        if row == column:
            self.say(f"That cell would join {nodes[row]} to itself. The diagonal stays 0.")
        else:
            self.toggle_edge(nodes[row], nodes[column])

    def totals(self) -> list[tuple[int, int]]:
        """The total and the target of each row, and then of each column."""
        matrix = nx.to_numpy_array(self.graph).astype(int)
        rows, columns = self.GOALS[self.directed.value]
        return list(zip([*matrix.sum(axis=1), *matrix.sum(axis=0)], rows + columns, strict=True))

    def picture(self) -> PictureOptions:
        present = self.graph.has_edge(*self.last_changed)
        return {"pos": self.PLACES, "marked_edges": [self.last_changed] if present else []}

    def panel(self) -> list[PanelItem]:
        u, v = self.last_changed
        cells = [(u, v)] if self.directed.value else [(u, v), (v, u)]
        nodes, matrix = list(self.graph), nx.to_numpy_array(self.graph)
        has, wants = zip(*self.totals(), strict=True)
        n = len(nodes)
        rows = [
            ("Row total", *has[:n]),
            ("Row target", *wants[:n]),
            ("Column total", *has[n:]),
            ("Column target", *wants[n:]),
        ]
        return [
            matrix_chart(matrix, nodes, marked=cells, value_range=(0, 1)),
            table(rows, header=("", *nodes), marked=["Row target", "Column target"]),
        ]

    def status(self) -> str:
        met = [has == wants for has, wants in self.totals()]
        return f"Targets met: **{sum(met)} of {len(met)}**."

    @property
    def solved(self) -> bool:
        return all(has == wants for has, wants in self.totals())


class SpreadTheNews(Stepper):
    """Breadth-first search among the families of Florence, one turn of the queue at a time.

    Press Forward, and predict who hears the news next. Click a family to start the search from
    there. It takes no arguments.
    """

    GOAL = 5
    question = (
        "A family has news. Step forward, and **predict who hears it next**. "
        f"Can you find a family whose news needs **{GOAL} hops** to reach the last of the others?"
    )
    success = f"No two families are more than {GOAL} hops apart. That is the network's diameter."
    hint = "Click a family to start from there. The slider skips ahead."

    def setup(self) -> None:
        self.graph, self.source = load("florentine"), "Medici"

    def on_node_click(self, node: Any) -> None:
        self.source = node
        self.rebuild()

    def make_steps(self) -> Iterator[Step]:
        distance = nx.single_source_shortest_path_length(self.graph, self.source)
        told = dict(nx.bfs_successors(self.graph, self.source))
        heard = [self.source]
        routes: list[tuple[Any, Any]] = []

        def step(says: str, served: int) -> Step:
            queue = [(family, distance[family]) for family in heard[served:]]
            panel: list[PanelItem] = ["**The queue** is empty."]
            if queue:
                panel = ["**The queue**, front first", table(queue, header=("Family", "Distance"))]
            return Step(
                says,
                panel=panel,
                data=distance[heard[-1]],
                labels={f: f"{f} {distance[f]}" if f in heard else f for f in self.graph},
                groups={"in the queue": heard[served:], "had its turn": heard[:served]},
                marked_nodes=heard[:served][-1:],
                marked_edges=list(routes),
            )

        yield step(f"Only the {self.source} know. They have distance 0, and join the queue.", 0)
        for turn in range(len(distance)):
            family = heard[turn]
            new = told.get(family, [])
            heard += new
            routes += [(family, other) for other in new]
            says = f"The **{family}** leave the queue. "
            if new:
                steps = f"{distance[family]} + 1 = {distance[family] + 1}"
                says += f"They tell the {', '.join(new)}, who get distance {steps} and join it."
            else:
                says += "All their neighbours have heard already."
            if turn == len(distance) - 1:
                says += f" The search is over: the news took **{distance[family]} hops**."
            yield step(says, turn + 1)

    @property
    def solved(self) -> bool:
        return self.at_end and self.step.data == self.GOAL


class OneWayStreets(Playground):
    """A town of one-way streets, with its strong components shown by colour and shape.

    Click a street to turn it round, until you can drive from any corner to any other. Hover over a
    corner to see where it leads. It takes no arguments.
    """

    graph: nx.DiGraph
    PLACES = {name: (i % 3, -(i // 3) * 0.75) for i, name in enumerate("ABCDEFGHI")}
    STREETS = ["AB", "BC", "AD", "EB", "CF", "DE", "FE", "DG", "EH", "FI", "HG", "HI"]
    MAX_TURNED = 3
    question = (
        "Every street of this invented town is one-way. Turn round at most "
        f"**{MAX_TURNED} streets**, so that you can drive from anywhere to anywhere."
    )
    success = "The town is strongly connected: every pair has a way there and a way back."
    hint = (
        "Click a street to turn it round. Corners of one colour and shape can all reach each "
        "other. Once you leave a dotted corner, there is no way back to it."
    )

    def setup(self) -> None:
        self.graph = nx.DiGraph((street[0], street[1]) for street in self.STREETS)

    def on_edge_click(self, u: Any, v: Any) -> None:
        self.graph.remove_edge(u, v)
        self.graph.add_edge(v, u)

    def turned(self) -> list[tuple[Any, Any]]:
        return [(u, v) for u, v in self.graph.edges if u + v not in self.STREETS]

    def picture(self) -> PictureOptions:
        pieces = [piece for piece in nx.strongly_connected_components(self.graph) if len(piece) > 1]
        reach = {node: ", ".join(sorted(nx.descendants(self.graph, node))) for node in self.graph}
        return {
            "pos": self.PLACES,
            "groups": sorted(pieces, key=min),
            "marked_edges": self.turned(),
            "tips": {node: f"reaches {others or 'nowhere'}" for node, others in reach.items()},
        }

    def status(self) -> str:
        n = len(self.graph)
        trips = sum(len(nx.descendants(self.graph, node)) for node in self.graph)
        return (
            f"**{trips} of the {n * (n - 1)}** trips are possible. "
            f"Streets turned round: **{len(self.turned())}** (at most {self.MAX_TURNED})."
        )

    @property
    def solved(self) -> bool:
        return nx.is_strongly_connected(self.graph) and len(self.turned()) <= self.MAX_TURNED
