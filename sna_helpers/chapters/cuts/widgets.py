"""Widgets of chapter 10: what makes a cut cheap, and two ways to search for one."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import line_chart, scatter_chart
from sna_helpers.measures.cuts import move_gains
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, Step, Stepper, table

from . import stored
from .examples import SWEEP_NETWORKS, first_bisection, office, scores_in_line


def _cut_picture(G: nx.Graph, side: set[Any]) -> PictureOptions:
    return {"groups": [side, set(G) - side], "marked_edges": list(nx.edge_boundary(G, side))}


class CheapestCut(Playground):
    """Split a small office in two, and watch the cut, expansion, conductance and Ncut.

    Click a node to move it to the other side. Find the split with the smallest cut, and the one
    with the lowest conductance. It takes no arguments.
    """

    question = (
        "Split this invented office in two. Find the split with the **smallest cut**, and then "
        "the one with the **lowest conductance**."
    )
    success = "Counting edges rewards cutting off a loner. Dividing by the volume does not."
    hint = "Click a node to move it to the other side."
    MEASURES: dict[str, Callable[..., float]] = {"cut": nx.cut_size, "conductance": nx.conductance}

    def setup(self) -> None:
        self.graph = office()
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

    def picture(self) -> PictureOptions:
        return _cut_picture(self.graph, self.side) | {"height": 240}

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
    """Step through the swaps of a Kernighan–Lin pass, and choose how many to keep.

    Choose a network, move with Forward and Back, and press Keep to start a new pass from the split
    that is shown. The chart follows the cut. It takes no arguments.

    The passes were worked out in advance. The karate club has too many to store, so there you
    can stop the first pass anywhere, but may have to stop a later one at its lowest cut.
    """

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
        self.graph, self.side = first_bisection(self.network.value)
        # For each starting side, as a sorted tuple: the pairs that its pass swaps, with the gains.
        self._passes = stored["passes"][self.network.value]

    def keep(self) -> None:
        if tuple(sorted(self.step.data)) not in self._passes:
            self.say("No pass from this split is stored. Go to the lowest cut, and keep that.")
            return
        kept, self.side = self.index, self.step.data
        self.rebuild()
        self.say(f"Swaps kept: {kept}. Everyone is unlocked for a new pass.")

    def make_steps(self) -> Iterator[Step]:
        side = self.side
        self.cuts = [nx.cut_size(self.graph, side)]
        yield Step(f"The pass starts with a cut of **{self.cuts[0]}**.", data=side)
        for a, b, gain in self._passes[tuple(sorted(side))]:
            D, side = move_gains(self.graph, side), side ^ {a, b}
            self.cuts.append(self.cuts[-1] - gain)
            sums = f"({D[a]}) + ({D[b]}) − {2 * self.graph.has_edge(a, b)} = **{gain}**"
            says = f"The best free pair is {a} and {b}, with gain {sums}."
            yield Step(f"{says} The cut is now **{self.cuts[-1]}**.", data=side)

    def picture(self) -> PictureOptions:
        side = self.step.data
        locked = side ^ self.side
        notes = {node: D for node, D in move_gains(self.graph, side).items() if node not in locked}
        return _cut_picture(self.graph, side) | {"marked_nodes": locked, "notes": notes}

    def panel(self) -> list[PanelItem]:
        so_far = dict(enumerate(self.cuts[: self.index + 1]))
        chart = line_chart(
            so_far,
            x_label="swaps in this pass",
            y_label="cut",
            x_range=(0, max(len(self.cuts) - 1, 4)),  # a shorter axis has ticks at halves
            y_range=(0, max(self.cuts) + 1),
            marked_point=(self.index, self.cuts[self.index]),
        )
        return [chart]

    @property
    def solved(self) -> bool:
        return self.cuts[0] <= self.GOALS[self.network.value]


class SpectralSweep(Playground):
    """Cut a line of nodes, ordered by spectral score, where the conductance is lowest.

    Choose a network. Click a node to cut the line just after it, or move the cut with the buttons.
    The charts show the scores, and the conductance of each cut that you have tried. It takes no
    arguments.
    """

    question = (
        "The nodes are lined up by their scores, and we cut the line once. "
        "Find the place with the **lowest conductance**."
    )
    success = "No other cut of this line does better. Is it exactly where the scores pass 0?"
    hint = "Click a node to cut the line just after it, or move the cut with the buttons."

    def add_controls(self) -> None:
        self.network = self.controls.choice("Network", SWEEP_NETWORKS, restart=True)
        self.controls.button("One fewer", lambda: self.cut_at(self.size - 1))
        self.controls.button("One more", lambda: self.cut_at(self.size + 1))

    def setup(self) -> None:
        self.graph = load(self.network.value)
        self.scores = scores_in_line(self.graph)
        self.line = list(self.scores)
        self._best_sizes = stored["best places to cut"][self.network.value]
        self.tried: dict[int, float] = {}
        self.cut_at(4)

    def cut_at(self, size: int) -> None:
        self.size = min(max(size, 1), len(self.line) - 1)
        self.tried[self.size] = nx.conductance(self.graph, self.line[: self.size])

    def on_node_click(self, node: Any) -> None:
        self.cut_at(self.line.index(node) + 1)

    def picture(self) -> PictureOptions:
        tips = {node: f"{node}: score {score:.3f}" for node, score in self.scores.items()}
        return _cut_picture(self.graph, set(self.line[: self.size])) | {"tips": tips}

    def panel(self) -> list[PanelItem]:
        in_line = {place: self.scores[node] for place, node in enumerate(self.line, 1)}
        chart = partial(scatter_chart, x_range=(0, len(self.line)), marked_x=self.size, height=160)
        return [
            chart(in_line, x_label="place in line", y_label="score"),
            chart(
                self.tried, x_label="nodes before the cut", y_label="conductance", y_range=(0, 1)
            ),
        ]

    def status(self) -> str:
        return (
            f"Cutting after place {self.size} gives conductance **{self.tried[self.size]:.3f}**. "
            f"Your best is {min(self.tried.values()):.3f}."
        )

    @property
    def solved(self) -> bool:
        return self.size in self._best_sizes
