"""Closing triads one at a time, and by the hundred."""

import random
from fractions import Fraction
from math import comb
from typing import Any, cast

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import line_chart
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, table


class CloseATriad(Playground):
    """Seven people, each with their clustering coefficient written beside them.

    Click two people who have a friend in common to introduce them, and click the new edge to take
    it back. Hover over a person to see which of their friends are linked. It takes no arguments.
    """

    BUDGET = 2
    question = (
        "Introduce people who have a friend in common, and work out what the scores measure. "
        "**Can two introductions leave nobody at 0?**"
    )
    success = (
        "Everyone is in a triangle. One new tie closes a triad at every friend that its ends share."
    )
    hint = "When your introductions are used up, a new one replaces the oldest."
    editable = "edges"

    def network(self) -> nx.Graph:
        return load("clustering_one_sixth_to_two_sixths")

    def setup(self) -> None:
        self.start = self.network()
        self.graph = self.start.copy()
        self.new_edges: list[set[Any]] = []
        self.on_edit()
        self.first_scores = self.scores

    def on_edit(self) -> None:
        values = cast(dict[Any, float], nx.clustering(self.graph))
        self.scores: dict[Any, Fraction] = {
            node: Fraction(value).limit_denominator() for node, value in values.items()
        }

    def toggle_edge(self, u: Any, v: Any) -> None:
        if self.start.has_edge(u, v):
            self.say(f"{u} and {v} are old friends, and stay so.")
        elif {u, v} in self.new_edges:
            self.new_edges.remove({u, v})
            self.graph.remove_edge(u, v)
        else:
            self.introduce(u, v)

    def introduce(self, u: Any, v: Any) -> None:
        """Add an edge that closes a triad. If the budget is spent, the oldest new edge goes."""
        edges = self.new_edges[1:] if len(self.new_edges) == self.BUDGET else self.new_edges
        G = self.start.copy()
        G.add_edges_from(map(tuple, edges))
        if shared := sorted(nx.common_neighbors(G, u, v)):
            G.add_edge(u, v)
            self.graph, self.new_edges = G, [*edges, {u, v}]
            self.say(f"{u} and {v} met through {' and '.join(shared)}.")
        else:
            self.say(f"{u} and {v} would have no friend in common to introduce them.")

    def picture(self) -> PictureOptions:
        G = self.graph
        tips = {}
        for node in G:
            linked = sorted("–".join(sorted(edge)) for edge in G.subgraph(G[node]).edges)
            tips[node] = f"ties among its friends: {', '.join(linked) or 'none'}"
        marked = [(min(edge), max(edge)) for edge in self.new_edges]
        return {"notes": self.scores, "marked_edges": marked, "tips": tips}

    def panel(self) -> list[PanelItem]:
        first, now = self.first_scores, self.scores
        rows = [(node, self.graph.degree[node], first[node], now[node]) for node in sorted(now)]
        changed = [node for node in now if now[node] != first[node]]
        return [table(rows, header=("Node", "Friends", "At first", "Now"), marked=changed)]

    def status(self) -> str:
        zeros = sorted(node for node, score in self.scores.items() if not score)
        used = f"Introductions: {len(self.new_edges)} of {self.BUDGET}."
        return f"{used} Still at 0: **{', '.join(zeros) or 'nobody'}**."

    @property
    def solved(self) -> bool:
        return all(self.scores.values())


class LowerTheAverage(CloseATriad):
    """Eight people, and their average clustering before and after one introduction.

    Click two people who have a friend in common to introduce them. Look for an introduction that
    lowers the average. It takes no arguments.
    """

    BUDGET = 1
    question = "Close one triad so that the average clustering **goes down**. Can it be done?"
    success = (
        "One more triangle, and a lower average. Each end of the new tie gained a friend who "
        "does not know all its other friends."
    )
    PLACES = {
        "A": (-0.2, 0),
        "B": (1, 1),
        "C": (1, -1),
        "D": (2, 0),
        "E": (3, 1),
        "F": (3, -1),
        "G": (4, 0.1),
        "H": (5, -1),
    }

    def network(self) -> nx.Graph:
        G: nx.Graph = nx.Graph(
            [
                ("A", "B"),
                ("A", "C"),
                ("B", "C"),
                ("B", "D"),
                ("C", "D"),
                ("D", "E"),
                ("D", "F"),
                ("E", "F"),
                ("F", "G"),
                ("G", "H"),
            ]
        )
        nx.set_node_attributes(G, self.PLACES, "pos")
        return G

    def status(self) -> str:
        first, now = nx.average_clustering(self.start), nx.average_clustering(self.graph)
        return f"Average clustering: {first:.3f} at first, **{now:.3f}** now."

    @property
    def solved(self) -> bool:
        return sum(self.scores.values()) < sum(self.first_scores.values())


class ClosureSimulation(Playground):
    """A village in which old ties fade and new ones form, with its clustering year by year.

    Set the share of the new ties that are introductions to a friend of a friend. Then press
    "Let a year pass" several times. It takes no arguments.
    """

    PEOPLE, EDGES, CHANGES_A_YEAR = 36, 90, 60
    YEARS, MAX_CUT_OFF = 5, 2
    CHANCE = EDGES / comb(PEOPLE, 2)
    question = (
        f"In year {YEARS} or later, have **twice the clustering of chance**, with **at most "
        f"{MAX_CUT_OFF} people cut off**. How should the villagers meet?"
    )
    success = "Introductions make the triangles. A few chance meetings bring the lost back."
    hint = "You may move the slider between years. Anyone cut off from the largest piece is ringed."

    def add_controls(self) -> None:
        self.introduced = self.controls.slider("New ties by introduction (%)", 0, 0, 100, 10)
        self.controls.button("Let a year pass", self.pass_year)

    def setup(self) -> None:
        self.rng = random.Random(1)
        self.graph = nx.gnm_random_graph(self.PEOPLE, self.EDGES, seed=3)
        self.history = [nx.average_clustering(self.graph)]

    def pass_year(self) -> None:
        for _ in range(self.CHANGES_A_YEAR):
            self.replace_an_edge(by_introduction=100 * self.rng.random() < self.introduced.value)
        self.history.append(nx.average_clustering(self.graph))
        self.view.rearrange()

    def replace_an_edge(self, by_introduction: bool) -> None:
        """Remove a random edge, and give a random person a new friend."""
        G = self.graph
        for person in self.rng.sample(list(G), len(G)):
            met = [other for friend in G[person] for other in G[friend]] if by_introduction else G
            if new := [other for other in met if other != person and other not in G[person]]:
                G.remove_edge(*self.rng.choice(list(G.edges)))
                G.add_edge(person, self.rng.choice(new))
                return

    @property
    def year(self) -> int:
        return len(self.history) - 1

    @property
    def cut_off(self) -> set[int]:
        return set(self.graph) - max(nx.connected_components(self.graph), key=len)

    def picture(self) -> PictureOptions:
        scores = cast(dict[Any, float], nx.clustering(self.graph))
        return {
            "labels": False,
            "shades": scores,
            "shade_range": (0, 1),
            "marked_nodes": self.cut_off,
            "tips": {node: f"clustering {score:.2f}" for node, score in scores.items()},
        }

    def panel(self) -> list[PanelItem]:
        chart = line_chart(
            dict(enumerate(self.history)),
            x_label="year",
            y_label="average clustering",
            x_range=(0, max(10, self.year)),
            y_range=(0, 0.6),
            h_lines={"chance": self.CHANCE, "goal": 2 * self.CHANCE},
        )
        return [chart, "A node's shade shows its own clustering."]

    def status(self) -> str:
        return (
            f"Year {self.year}. Average clustering is **{self.history[-1]:.2f}**, which is "
            f"{self.history[-1] / self.CHANCE:.2f} times chance. Cut off: **{len(self.cut_off)}**."
        )

    @property
    def solved(self) -> bool:
        clustered = self.history[-1] >= 2 * self.CHANCE
        return self.year >= self.YEARS and clustered and len(self.cut_off) <= self.MAX_CUT_OFF
