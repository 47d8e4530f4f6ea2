"""What chance would do, and how far a partition beats it."""

import cmath
import random
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import bar_chart, histogram, line_chart
from sna_helpers.measures.divisive import distinct_levels, girvan_newman
from sna_helpers.measures.edge_arrays import Edge
from sna_helpers.measures.partition import groups_of, modularity
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, Step, Stepper, table


class Shuffler(Playground):
    """The karate club's edges, dealt out at random under either of two null models.

    Choose a rule, click two members to watch, and press a Deal button. The chart shows how many
    edges joined that pair in each deal. It takes no arguments.
    """

    MIN_DEALS, MAX_KEPT_DEALS = 100, 1000
    MODELS = {"Keep only the total": "bernoulli", "Keep every degree": "configuration"}
    question = (
        "Deal out the club's 78 edges at random. Find a way of dealing, and a pair of members, "
        f"that get **more than one edge** between them on average, over {MIN_DEALS} deals or more."
    )
    success = "Two hubs are joined by chance alone. An edge between them would tell us nothing."
    hint = "Click two members to watch that pair. A node's size shows its degree."

    def add_controls(self) -> None:
        self.model = self.controls.choice("Rule", self.MODELS)
        self.controls.button("Deal once", lambda: self.deal(1))
        self.controls.button(f"Deal {self.MIN_DEALS} times", lambda: self.deal(self.MIN_DEALS))

    def setup(self) -> None:
        self.graph = load("karate")
        self.rng = random.Random(7)
        self.pair = (5, 11)
        self.deals: list[list[Edge]] = []

    def on_change(self, control: Any) -> None:
        self.deals = []

    def on_node_click(self, node: Any) -> None:
        if node not in self.pair:
            self.pair = (self.pair[1], node)

    def deal(self, times: int) -> None:
        self.deals += [self.random_edges() for _ in range(times)]
        self.deals = self.deals[-self.MAX_KEPT_DEALS :]

    def random_edges(self) -> list[Edge]:
        if self.model.value == "bernoulli":
            chance = nx.density(self.graph)
            return [pair for pair in combinations(self.graph, 2) if self.rng.random() < chance]
        stubs = [node for edge in self.graph.edges for node in edge]
        self.rng.shuffle(stubs)
        return list(zip(stubs[::2], stubs[1::2], strict=True))

    def between_pair(self) -> list[int]:
        return [edges.count(self.pair) + edges.count(self.pair[::-1]) for edges in self.deals]

    def picture(self) -> PictureOptions:
        shown: nx.MultiGraph = nx.MultiGraph()
        shown.add_nodes_from(self.graph.nodes(data=True))
        shown.add_edges_from(self.deals[-1] if self.deals else self.graph.edges)
        return {
            "graph": shown,
            "title": "The latest deal" if self.deals else "The real club",
            "sizes": {node: degree + 6 for node, degree in shown.degree},
            "marked_nodes": self.pair,
            "marked_edges": [self.pair] if shown.has_edge(*self.pair) else [],
            "tips": {
                node: f"degree {degree} here, {self.graph.degree[node]} in the real club"
                for node, degree in shown.degree
            },
        }

    def panel(self) -> list[PanelItem]:
        if not self.deals:
            return ["Deal, and the results pile up here."]
        between = "edges between {} and {}".format(*self.pair)
        return [histogram(self.between_pair(), x_label=between, y_label="deals")]

    def status(self) -> str:
        u, v = self.pair
        says = (
            f"Members {u} and {v} have {self.graph.degree[u]} and {self.graph.degree[v]} friends."
        )
        if self.deals:
            mean = fmean(self.between_pair())
            says += f" Deals: {len(self.deals)}. Edges between them, on average: **{mean:.2f}**."
        return says

    @property
    def solved(self) -> bool:
        return len(self.deals) >= self.MIN_DEALS and fmean(self.between_pair()) > 1


class WhereToStop(Stepper):
    """The levels of a Girvan–Newman dendrogram, with the modularity of each.

    Choose a network, and press Forward to go down one level. Press "Stop here" at the level that
    you think scores highest. It takes no arguments.
    """

    NETWORKS = {"Karate club": "karate", "Dolphins": "dolphins", "Football": "football"}
    question = (
        "Walk down Girvan–Newman's dendrogram, one split at a time. "
        "Press **Stop here** at the level that you think has the highest Q of all."
    )
    success = "That is the peak. Notice the dips: the first fall in Q need not be the end."
    hint = "The curve shows only the levels that you have reached."

    def add_controls(self) -> None:
        self.network = self.controls.choice("Network", self.NETWORKS, restart=True)
        self.controls.button("Stop here", self.stop)

    def setup(self) -> None:
        self.graph = load(self.network.value)
        self.levels = distinct_levels(self.graph, girvan_newman(self.graph))
        self.scores = [modularity(self.graph, level) for level in self.levels]
        self.peak = self.scores.index(max(self.scores))
        self.furthest = 0
        self.stopped = False

    def make_steps(self) -> Iterator[Step]:
        for level, score in zip(self.levels, self.scores, strict=True):
            yield Step(f"Communities: {len(level)}. Q = **{score:.4f}**.", groups=level)

    def on_step(self) -> None:
        self.furthest, self.stopped = max(self.furthest, self.index), False

    def stop(self) -> None:
        self.stopped = True
        if self.solved:
            self.furthest = len(self.levels) - 1
        else:
            self.say(f"{'A later' if self.index < self.peak else 'An earlier'} level does better.")

    def panel(self) -> list[PanelItem]:
        curve = list(zip(map(len, self.levels), self.scores, strict=True))
        seen = curve[: self.furthest + 1]
        chart = line_chart(
            seen,
            x_label="number of communities",
            y_label="Q",
            x_range=(0, max(10, seen[-1][0])),
            y_range=(-0.1, 0.7),
            marked_point=curve[self.index],
        )
        return [chart]

    @property
    def solved(self) -> bool:
        return self.stopped and self.index == self.peak


class PaintCommunities(Playground):
    """The karate club, to be divided by hand into the communities of highest modularity.

    Choose a brush, and click members to move them into that brush's group. Hover over a member to
    see how a click would change the score. It takes no arguments.
    """

    GOAL, BEST_POSSIBLE = 0.4013, 1277 / 3042
    BRUSHES = ("Circle", "Square", "Diamond", "Triangle", "Hexagon")
    question = f"Repaint the karate club so that Q **beats Girvan–Newman's {GOAL}**."
    hint = "Choose a brush, then click members. Hover to see what a click would do."

    def add_controls(self) -> None:
        self.brush = self.controls.choice("Brush", {b: i for i, b in enumerate(self.BRUSHES)})
        self.show_gains = self.controls.checkbox("Ring those who would raise Q")
        self.controls.button("Undo", self.undo)

    def setup(self) -> None:
        self.graph = load("karate")
        clubs = nx.get_node_attributes(self.graph, "club")
        self.history = [{member: int(club != "Mr. Hi") for member, club in clubs.items()}]

    @property
    def paint(self) -> dict[Any, int]:
        return self.history[-1]

    def score(self, paint: dict[Any, int]) -> float:
        return modularity(self.graph, groups_of(paint))

    def gain(self, node: Any) -> float:
        return self.score(self.paint | {node: self.brush.value}) - self.score(self.paint)

    def on_node_click(self, node: Any) -> None:
        if self.paint[node] == self.brush.value:
            self.say(f"Member {node} has that paint already. Choose another brush.")
        else:
            self.say(f"Member {node}: {self.gain(node):+.4f}.")
            self.history.append(self.paint | {node: self.brush.value})

    def undo(self) -> None:
        self.history = self.history[:-1] or self.history

    def picture(self) -> PictureOptions:
        gains = {node: self.gain(node) for node in self.graph}
        helpful = [node for node, gain in gains.items() if gain > 1e-9]
        return {
            "groups": self.paint,
            "faded_edges": [(u, v) for u, v in self.graph.edges if self.paint[u] != self.paint[v]],
            "marked_nodes": helpful if self.show_gains.value else [],
            "tips": {node: f"this brush changes Q by {gain:+.4f}" for node, gain in gains.items()},
        }

    def panel(self) -> list[PanelItem]:
        m = self.graph.number_of_edges()
        rows = []
        for brush, members in sorted(nx.utils.groups(self.paint).items()):
            inside = self.graph.subgraph(members).number_of_edges()
            expected = nx.volume(self.graph, members) ** 2 / (4 * m)
            rows.append((self.BRUSHES[brush], inside, f"{expected:.1f}"))
        recent = {click: self.score(paint) for click, paint in list(enumerate(self.history))[-60:]}
        progress = line_chart(
            recent,
            x_label="clicks",
            y_label="Q",
            x_range=(min(recent), max(10, *recent)),
            y_range=(min(0.32, *recent.values()) - 0.02, 0.43),
            h_lines={"to beat": self.GOAL},
            height=190,
        )
        return [table(rows, header=("Group", "Edges inside", "By chance")), progress]

    def status(self) -> str:
        return f"Q = **{self.score(self.paint):.4f}**."

    @property
    def solved(self) -> bool:
        return self.score(self.paint) > self.GOAL

    @property
    def success(self) -> str:  # type: ignore[override]
        if self.score(self.paint) > self.BEST_POSSIBLE - 1e-9:
            return "No partition of the club scores higher. You have found the very best."
        return f"You beat Girvan–Newman. The best possible is {self.BEST_POSSIBLE:.4f}: go on?"


class RingOfTriangles(Playground):
    """The resolution limit: a ring of triangles, scored both apart and merged in pairs.

    Move the slider to change the number of triangles, and see when the pairs score higher. It takes
    no arguments.
    """

    question = (
        "Each triangle is plainly a community. Find the **smallest even number** of them for "
        "which modularity would rather glue them together in pairs."
    )
    success = "No triangle changed. Only the size of the network around it did."
    hint = "The picture shows whichever of the two partitions has the higher Q."

    def add_controls(self) -> None:
        self.count = self.controls.slider("Triangles", 4, 4, 20, 2, restart=True)

    def setup(self) -> None:
        self.graph = nx.ring_of_cliques(self.count.value, 3)

    @staticmethod
    def scores(count: int) -> dict[str, float]:
        ring = nx.ring_of_cliques(count, 3)
        return {
            name: modularity(ring, groups_of({node: node // size for node in ring}))
            for name, size in (("apart", 3), ("in pairs", 6))
        }

    def pairs_win(self, count: int) -> bool:
        scores = self.scores(count)
        return scores["in pairs"] > scores["apart"] + 1e-9

    def picture(self) -> PictureOptions:
        count = self.count.value
        size = 6 if self.pairs_win(count) else 3
        # Corner 1 of each triangle is joined to corner 0 of the next, and corner 2 points outwards.
        turn_and_radius = ((-0.28, 1), (0.28, 1), (0, 1 + 2.8 / count))
        pos = {}
        for node in self.graph:
            turn, radius = turn_and_radius[node % 3]
            spot = cmath.rect(radius, (node // 3 + turn) * cmath.tau / count)
            pos[node] = spot.real, spot.imag
        return {"pos": pos, "groups": {n: n // size for n in self.graph}, "labels": False}

    def panel(self) -> list[PanelItem]:
        return [bar_chart(self.scores(self.count.value), y_label="Q", value_range=(0, 1))]

    def status(self) -> str:
        apart, in_pairs = self.scores(self.count.value).values()
        return f"Apart, Q = **{apart:.3f}**. In pairs, Q = **{in_pairs:.3f}**."

    @property
    def solved(self) -> bool:
        return self.pairs_win(self.count.value) and not self.pairs_win(self.count.value - 2)
