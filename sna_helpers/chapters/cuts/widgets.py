"""Widgets of chapter 10: what makes a cut cheap, and two ways to search for one."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import line_chart, scatter_chart
from sna_helpers.measures.cuts import kernighan_lin_swaps, pulls, spectral_embedding
from sna_helpers.widgets import PanelItem, Playground, Step, Stepper, table


def _cut_look(G: nx.Graph, side: set[Any]) -> dict[str, Any]:
    return {"groups": [side, set(G) - side], "marked_edges": list(nx.edge_boundary(G, side))}


class CheapestCut(Playground):
    question = (
        "Split this invented office in two. Find the split with the **smallest cut**, and then "
        "the one with the **lowest conductance**."
    )
    success = "Counting edges rewards cutting off a loner. Dividing by the volume does not."
    hint = "Click a node to move it to the other side."
    EDGES = "AB AC AD BC BD BE CD DE CF EG FG FH FI GH GI HI HJ IJ JK"
    PLACES = {
        "A": (0, 1),
        "B": (1, 0),
        "C": (1, 2),
        "D": (2, 1),
        "E": (2.4, 0),
        "F": (3.5, 2),
        "G": (3.5, 0),
        "H": (4.7, 2),
        "I": (4.7, 0),
        "J": (5.7, 1),
        "K": (6.8, 1),
    }
    MEASURES = {"cut": nx.cut_size, "conductance": nx.conductance}

    def setup(self) -> None:
        self.graph = nx.Graph(self.EDGES.split())
        self.side = set("ABC")
        sides = [side for size in range(1, 6) for side in combinations(self.graph, size)]
        self.lowest = {
            name: min(measure(self.graph, side) for side in sides)
            for name, measure in self.MEASURES.items()
        }
        self.found: set[str] = set()

    def on_node_click(self, node: Any) -> None:
        if not 0 < len(self.side ^ {node}) < len(self.graph):
            self.say("Each side needs at least one node.")
            return
        self.side ^= {node}
        for name, measure in self.MEASURES.items():
            if measure(self.graph, self.side) == self.lowest[name]:
                self.found.add(name)

    def picture(self) -> dict[str, Any]:
        return _cut_look(self.graph, self.side) | {"pos": self.PLACES, "height": 240}

    def panel(self) -> list[PanelItem]:
        G, sides = self.graph, (self.side, set(self.graph) - self.side)
        rows = [
            ("Nodes", " and ".join(str(len(side)) for side in sides)),
            ("Volumes", " and ".join(str(nx.volume(G, side)) for side in sides)),
            ("Cut", nx.cut_size(G, *sides)),
            ("Expansion", f"{nx.edge_expansion(G, *sides):.3f}"),
            ("Conductance", f"{nx.conductance(G, *sides):.3f}"),
            ("Ncut", f"{nx.normalized_cut_size(G, *sides):.3f}"),
        ]
        return [table(rows, marked=["Cut", "Conductance"])]

    def status(self) -> str:
        states = {name: "found" if name in self.found else "not yet" for name in self.MEASURES}
        return " ".join(f"Lowest {name}: **{state}**." for name, state in states.items())

    @property
    def solved(self) -> bool:
        return len(self.found) == len(self.MEASURES)


class KernighanLinStepper(Stepper):
    GOALS = {"Six nodes": 2, "Two chains": 0, "Karate club": 10}
    success = "Run the pass to its end, then go back to its lowest point: that is the method."
    hint = "Ringed nodes are locked. A note is a free node's D. Thick edges cross the cut."

    @property
    def question(self) -> str:  # type: ignore[override]
        return (
            "Step through a pass, choose where to stop, and press **Keep**. "
            f"Can you bring the cut down to **{self.GOALS[self.network.value]}**?"
        )

    def add_controls(self) -> None:
        self.network = self.controls.choice("Network", list(self.GOALS), restart=True)
        self.controls.button("Keep", self.keep)

    def setup(self) -> None:
        self.side: set[Any]
        if self.network.value == "Six nodes":
            self.graph, self.side = load("kernighan_lin_swaps"), set("ABC")
        elif self.network.value == "Two chains":
            self.graph, self.side = nx.Graph("ab be ef cd dg gh".split()), set("abcd")
            places = {node: (i % 4, -(i // 4)) for i, node in enumerate("abefcdgh")}
            nx.set_node_attributes(self.graph, places, "pos")
        else:
            self.graph = load("karate")
            self.side = set(random.Random(1).sample(list(self.graph), 17))

    def keep(self) -> None:
        kept, self.side = self.index, self.step.data
        self.rebuild()
        self.say(f"Swaps kept: {kept}. Everyone is unlocked for a new pass.")

    def make_steps(self) -> Iterator[Step]:
        side = self.side
        self.cuts = [nx.cut_size(self.graph, side)]
        yield Step(f"The pass starts with a cut of **{self.cuts[0]}**.", data=side)
        for a, b, gain in kernighan_lin_swaps(self.graph, self.side):
            D, side = pulls(self.graph, side), side ^ {a, b}
            self.cuts.append(self.cuts[-1] - gain)
            sums = f"({D[a]}) + ({D[b]}) − {2 * self.graph.has_edge(a, b)} = **{gain}**"
            says = f"The best free pair is {a} and {b}, with gain {sums}."
            yield Step(f"{says} The cut is now **{self.cuts[-1]}**.", data=side)

    def picture(self) -> dict[str, Any]:
        side = self.step.data
        locked = side ^ self.side
        notes = {node: D for node, D in pulls(self.graph, side).items() if node not in locked}
        return _cut_look(self.graph, side) | {"marked_nodes": locked, "notes": notes}

    def panel(self) -> list[PanelItem]:
        so_far = dict(enumerate(self.cuts[: self.index + 1]))
        ranges: dict[str, Any] = {
            "x_range": (0, max(len(self.cuts) - 1, 4)),  # a shorter axis has ticks at halves
            "y_range": (0, max(self.cuts) + 1),
            "marked_point": (self.index, self.cuts[self.index]),
        }
        return [line_chart(so_far, x_label="swaps in this pass", y_label="cut", **ranges)]

    @property
    def solved(self) -> bool:
        return self.cuts[0] <= self.GOALS[self.network.value]


class SpectralSweep(Playground):
    NETWORKS = {"Karate club": "karate", "Political books": "polbooks"}
    question = (
        "The nodes are lined up by their scores, and we cut the line once. "
        "Find the place with the **lowest conductance**."
    )
    success = "No other cut of this line does better. Is it exactly where the scores pass 0?"
    hint = "Click a node to cut the line just after it, or move the cut with the buttons."

    def add_controls(self) -> None:
        self.network = self.controls.choice("Network", self.NETWORKS, restart=True)
        self.controls.button("One fewer", lambda: self.cut_at(self.size - 1))
        self.controls.button("One more", lambda: self.cut_at(self.size + 1))

    def setup(self) -> None:
        self.graph = load(self.network.value)
        column = spectral_embedding(self.graph, 2)[1][:, 1].round(9)
        self.scores = dict(zip(self.graph, column.tolist(), strict=True))
        self.line = sorted(self.graph, key=self.scores.__getitem__)
        sizes = range(1, len(self.line))
        self.conductance = {size: nx.conductance(self.graph, self.line[:size]) for size in sizes}
        self.tried: dict[int, float] = {}
        self.cut_at(4)

    def cut_at(self, size: int) -> None:
        self.size = min(max(size, 1), len(self.line) - 1)
        self.tried[self.size] = self.conductance[self.size]

    def on_node_click(self, node: Any) -> None:
        self.cut_at(self.line.index(node) + 1)

    def picture(self) -> dict[str, Any]:
        tips = {node: f"{node}: score {score:.3f}" for node, score in self.scores.items()}
        return _cut_look(self.graph, set(self.line[: self.size])) | {"tips": tips}

    def panel(self) -> list[PanelItem]:
        in_line = {place: self.scores[node] for place, node in enumerate(self.line, 1)}
        axis: dict[str, Any] = {"x_range": (0, len(self.line)), "marked_x": self.size}
        return [
            scatter_chart(in_line, x_label="place in line", y_label="score", height=160, **axis),
            scatter_chart(
                self.tried,
                x_label="nodes before the cut",
                y_label="conductance",
                y_range=(0, 1),
                height=160,
                **axis,
            ),
        ]

    def status(self) -> str:
        return (
            f"Cutting after place {self.size} gives conductance **{self.tried[self.size]:.3f}**. "
            f"Your best is {min(self.tried.values()):.3f}."
        )

    @property
    def solved(self) -> bool:
        return self.tried[self.size] == min(self.conductance.values())
