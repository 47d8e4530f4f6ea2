"""Widgets of chapter 04: strong and weak ties, overlap, MinHash, and taking ties away."""

import random
from typing import Any

import networkx as nx
import numpy as np

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import line_chart, scatter_chart, side_by_side
from sna_helpers.measures.edge_arrays import Edge
from sna_helpers.measures.tie_strength import overlap
from sna_helpers.measures.weak_ties import largest_component_sizes, unmet_friends
from sna_helpers.widgets import PanelItem, Playground, table


class StrongOrWeak(Playground):
    FEWEST = 7
    question = (
        "The rule: any two of a person's **close** friends must know each other. Every tie starts "
        f"strong. Satisfy the rule for everyone by weakening only **{FEWEST}** ties."
    )
    success = "It cannot be done with fewer. Where do the weak ties lie?"
    hint = "Click a tie to make it weak (dashed) or strong. Ringed people break the rule."

    def setup(self) -> None:
        self.graph = load("strong_triadic_closure")
        nx.set_edge_attributes(self.graph, True, "strong")

    def on_edge_click(self, u: Any, v: Any) -> None:
        self.graph[u][v]["strong"] = not self.graph[u][v]["strong"]

    def weak_ties(self) -> list[Edge]:
        return [(u, v) for u, v, strong in self.graph.edges(data="strong") if not strong]

    def picture(self) -> dict[str, Any]:
        weak = self.weak_ties()
        return {
            "dashed_edges": weak,
            "edge_widths": {edge: 1.5 if edge in weak else 3.5 for edge in self.graph.edges},
            "marked_nodes": list(unmet_friends(self.graph)),
        }

    def panel(self) -> list[PanelItem]:
        rows = [
            (node, ", ".join(f"{b}–{c}" for b, c in pairs))
            for node, pairs in sorted(unmet_friends(self.graph).items())
        ]
        if not rows:
            return ["Nobody breaks the rule."]
        return [table(rows, header=("Person", "Close friends who have not met"))]

    def status(self) -> str:
        return (
            f"Weak ties: **{len(self.weak_ties())}**. "
            f"People who break the rule: **{len(unmet_friends(self.graph))}**."
        )

    @property
    def solved(self) -> bool:
        return not unmet_friends(self.graph) and len(self.weak_ties()) <= self.FEWEST


class OverlapInspector(Playground):
    WANTED = ("Nobody knows both", "Exactly half know both", "Over half know both")
    question = (
        "In a karate club, look at the people who know either end of a tie. "
        "How many of them know **both**? Find a tie of each kind in the list."
    )
    success = "That share is the tie's overlap. It is low between circles and high inside them."
    hint = "Click a tie."

    def setup(self) -> None:
        self.graph = load("karate")
        self.tie: Edge = (1, 3)
        self.found: dict[str, str] = {}

    def on_edge_click(self, u: Any, v: Any) -> None:
        self.tie = u, v
        both, *one_only = map(len, self.around().values())
        share = both / (both + sum(one_only))
        for kind, fits in zip(self.WANTED, (share == 0, share == 0.5, share > 0.5), strict=True):
            if fits:
                self.found[kind] = f"{u}–{v}"

    def around(self) -> dict[str, set[Any]]:
        u, v = self.tie
        of_u, of_v = set(self.graph[u]) - {v}, set(self.graph[v]) - {u}
        return {
            "know both": of_u & of_v,
            f"know {u}, not {v}": of_u - of_v,
            f"know {v}, not {u}": of_v - of_u,
        }

    def picture(self) -> dict[str, Any]:
        return {
            "groups": self.around(),
            "marked_nodes": self.tie,
            "marked_edges": [self.tie],
            "height": 380,
        }

    def panel(self) -> list[PanelItem]:
        counts = [(kind.capitalize(), len(people)) for kind, people in self.around().items()]
        wanted = [(kind, self.found.get(kind, "not yet")) for kind in self.WANTED]
        return [
            table(counts, header=("Around this tie", "People")),
            table(wanted, header=("To find", "Tie"), marked=self.found),
        ]

    def status(self) -> str:
        both, *one_only = map(len, self.around().values())
        u, v = self.tie
        return f"Around {u}–{v}, **{both} of {both + sum(one_only)}** know both ends."

    @property
    def solved(self) -> bool:
        return len(self.found) == len(self.WANTED)


class MinHashAccuracy(Playground):
    GOAL = 0.03
    STEP, MOST = 10, 400
    question = (
        "The dots are the edges of a network of football teams. What is the **smallest** number of "
        f"orderings that brings the typical error below **{GOAL}**? Guess, then slide."
    )
    success = "To halve the error, you need about four times as many orderings."

    def add_controls(self) -> None:
        self.orderings = self.controls.slider(
            "Orderings", self.STEP, self.STEP, self.MOST, self.STEP
        )

    def setup(self) -> None:
        G = nx.convert_node_labels_to_integers(load("football"))
        places = np.random.default_rng(4).random((len(G), self.MOST))
        signature = {node: places[list(G[node])].min(axis=0) for node in G}
        agreements = np.cumsum([signature[u] == signature[v] for u, v in G.edges], axis=1)
        self.exact = np.array([value for *_, value in nx.jaccard_coefficient(G, G.edges)])
        counts = range(self.STEP, self.MOST + 1, self.STEP)
        self.estimates = {count: agreements[:, count - 1] / count for count in counts}
        self.tried = {self.orderings.value}

    def on_change(self, control: Any) -> None:
        self.tried.add(self.orderings.value)

    def typical_error(self, count: int) -> float:
        return float(np.sqrt(np.mean((self.estimates[count] - self.exact) ** 2)))

    def panel(self) -> list[PanelItem]:
        count = self.orderings.value
        estimates = line_chart(
            {
                "edges": sorted(set(zip(self.exact, self.estimates[count], strict=True))),
                "no error": [(0, 0), (0.7, 0.7)],
            },
            dots=["edges"],
            x_label="exact Jaccard similarity",
            y_label="MinHash estimate",
            x_range=(0, 0.7),
            y_range=(0, 1),
            width=350,
            height=260,
        )
        errors = scatter_chart(
            {each: self.typical_error(each) for each in sorted(self.tried)},
            x_label="orderings",
            y_label="typical error",
            x_range=(0, self.MOST),
            y_range=(0, 0.15),
            h_lines={"goal": self.GOAL},
            marked_point=(count, self.typical_error(count)),
            width=350,
            height=260,
        )
        return [side_by_side(estimates, errors)]

    def status(self) -> str:
        count = self.orderings.value
        error = self.typical_error(count)
        spare = " Fewer will do." if error < self.GOAL and not self.solved else ""
        typical = f"the typical (root mean square) error is **{error:.4f}**"
        return f"With {count} orderings, {typical}.{spare}"

    @property
    def solved(self) -> bool:
        enough = (count for count in self.estimates if self.typical_error(count) < self.GOAL)
        return self.orderings.value == next(enough)


class LinkRemoval(Playground):
    BUDGET = 40
    RULES = {
        "Strongest first": ("weight", -1),
        "Weakest first": ("weight", 1),
        "Highest overlap first": ("overlap", -1),
        "Lowest overlap first": ("overlap", 1),
        "At random": ("overlap", 0),
    }
    question = (
        "Break up the cast of *Les Misérables*, so that no piece holds **half** of the "
        f"characters. You may remove at most **{BUDGET}%** of the ties. Which should go first?"
    )
    success = "The ties with few friends in common were holding the story together."
    hint = "A tie's strength is the number of chapters that the two characters share."

    def add_controls(self) -> None:
        self.rule = self.controls.choice("Remove", list(self.RULES))
        self.percent = self.controls.slider("% removed", 0, 0, 100)

    def setup(self) -> None:
        self.graph = G = load("les-miserables")
        nx.set_edge_attributes(G, overlap(G), "overlap")
        # Sorting keeps this shuffled order among edges of equal value.
        shuffled = random.Random(4).sample(list(G.edges), G.number_of_edges())
        self.orders = {
            rule: sorted(shuffled, key=lambda edge: sign * G.edges[edge][attribute])
            for rule, (attribute, sign) in self.RULES.items()
        }
        self.sizes = {rule: largest_component_sizes(G, self.orders[rule]) for rule in self.RULES}

    def count(self, percent: int) -> int:
        return self.graph.number_of_edges() * percent // 100

    def largest(self, percent: int) -> int:
        return self.sizes[self.rule.value][self.count(percent)]

    def picture(self) -> dict[str, Any]:
        left = self.graph.copy()
        left.remove_edges_from(self.orders[self.rule.value][: self.count(self.percent.value)])
        piece = max(nx.connected_components(left), key=len)
        return {
            "graph": left,
            "groups": {"largest piece": piece, "cut off": set(left) - piece},
            "labels": False,
        }

    def panel(self) -> list[PanelItem]:
        now = self.percent.value
        chart = line_chart(
            {percent: self.largest(percent) for percent in range(now + 1)},
            x_label="% of ties removed",
            y_label="characters in the largest piece",
            x_range=(0, 100),
            y_range=(0, 80),
            h_lines={"half": len(self.graph) / 2},
            v_lines={"budget": self.BUDGET},
            marked_point=(now, self.largest(now)),
            height=260,
        )
        return [chart]

    def status(self) -> str:
        now = self.percent.value
        return (
            f"Ties removed: {self.count(now)}. The largest piece holds "
            f"**{self.largest(now)}** of the {len(self.graph)} characters."
        )

    @property
    def solved(self) -> bool:
        now = self.percent.value
        return now <= self.BUDGET and self.largest(now) < len(self.graph) / 2
