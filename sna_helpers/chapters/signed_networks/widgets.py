"""Widgets of chapter 09: two theories of a sign, and balance that nobody intended."""

from typing import Any

import networkx as nx

from sna_helpers.drawing import bar_chart
from sna_helpers.drawing.text import spaced_signs
from sna_helpers.measures.balance import KINDS, triangle_census
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, table

Arc = tuple[str, str, int]
_PREDICTIONS = {1: "positive", -1: "negative", 0: "no prediction"}


def _written(arc: Arc) -> str:
    return f"{arc[0]}→{arc[1]} {'+' if arc[2] > 0 else '−'}"


def _higher(arc: Arc) -> str:
    """The end that stands higher. A positive arc points up the ladder, a negative one down."""
    return arc[1] if arc[2] > 0 else arc[0]


class BalanceOrStatus(Playground):
    """Compare what balance and status predict for the sign of an arc from A to B.

    A and B each share an arc with X. Click one of those arcs to change its sign, or click A or B
    to turn its arc round. Find the four settings in which the theories predict opposite signs.
    It takes no arguments.
    """

    GOAL = 4
    question = (
        "A is about to rate B, and both have had dealings with X. Find the **four** settings "
        "in which balance and status predict **opposite** signs."
    )
    success = "In all four, X stands between A and B on the ladder. Otherwise status is silent."
    hint = "Click one of X's arcs to change its sign. Click A or B to turn its arc round."

    def setup(self) -> None:
        self.arcs: dict[str, Arc] = {"A": ("A", "X", 1), "B": ("X", "B", 1)}
        self.found: list[tuple[str, str]] = []
        self._update()

    def _update(self) -> None:
        self.graph = nx.DiGraph([("A", "B")])
        self.graph.add_weighted_edges_from(self.arcs.values(), weight="sign")
        setting = _written(self.arcs["A"]), _written(self.arcs["B"])
        if self.by_balance == -self.by_status and setting not in self.found:
            self.found.append(setting)

    def on_node_click(self, node: Any) -> None:
        if node in self.arcs:
            source, target, sign = self.arcs[node]
            self.arcs[node] = target, source, sign
            self._update()

    def on_edge_click(self, u: Any, v: Any) -> None:
        if "X" in (u, v):
            end = v if u == "X" else u
            source, target, sign = self.arcs[end]
            self.arcs[end] = source, target, -sign
            self._update()

    @property
    def by_balance(self) -> int:
        return self.arcs["A"][2] * self.arcs["B"][2]

    @property
    def by_status(self) -> int:
        return (_higher(self.arcs["A"]) == "X") - (_higher(self.arcs["B"]) == "X")

    def picture(self) -> PictureOptions:
        signs = {(u, v): "+" if sign > 0 else "−" for u, v, sign in self.arcs.values()}
        return {
            "pos": {"A": (0, 0), "X": (1, 1.3), "B": (2, 0)},
            "edge_labels": signs | {("A", "B"): "?"},
            "node_size": 18,
            "height": 260,
        }

    def panel(self) -> list[PanelItem]:
        verdicts = [
            ("Balance", _PREDICTIONS[self.by_balance]),
            ("Status", _PREDICTIONS[self.by_status]),
        ]
        return [
            table(verdicts, header=("Theory", "A→B will be")),
            f"Disagreements found: **{len(self.found)}** of {self.GOAL}",
            table(self.found),
        ]

    def status(self) -> str:
        a, b = ("above" if _higher(arc) == end else "below" for end, arc in self.arcs.items())
        alike = "alike" if self.by_balance > 0 else "different"
        return f"Balance sees two signs that are **{alike}**. Status sees A **{a}** X, B **{b}** X."

    @property
    def solved(self) -> bool:
        return len(self.found) == self.GOAL


class Outcasts(Playground):
    """See how a few disliked people make a village's triangles look balanced.

    Click a person to make all their ties negative, and again to undo it. The chart compares the
    four kinds of triangle with what chance would give. It takes no arguments.
    """

    GOAL = 0.48
    question = (
        "In this invented village nobody takes sides, but some people are simply disliked. Choose "
        "them so that the share of balanced triangles beats chance by at least "
        f"**{GOAL * 100:.0f} percentage points**."
    )
    success = "It passes the test for balance, and no villager gave a thought to a triangle."
    hint = "Click a person to make all their ties negative, and again to undo it."

    def setup(self) -> None:
        self.graph = nx.convert_node_labels_to_integers(nx.triangular_lattice_graph(3, 6), 1)
        self.outcasts: set[int] = set()
        self._sign_edges()

    def _sign_edges(self) -> None:
        for u, v, data in self.graph.edges(data=True):
            data["sign"] = -1 if self.outcasts & {u, v} else 1

    def on_node_click(self, node: Any) -> None:
        self.outcasts ^= {node}
        self._sign_edges()

    def shares(self) -> dict[str, dict[str, float]]:
        census = triangle_census(self.graph)
        p = (1 + self.graph.size("sign") / self.graph.size()) / 2
        chances = p**3, 3 * p**2 * (1 - p), 3 * p * (1 - p) ** 2, (1 - p) ** 3
        return {
            "village": {kind: count / sum(census.values()) for kind, count in census.items()},
            "by chance": dict(zip(KINDS, chances, strict=True)),
        }

    def balanced(self) -> list[float]:
        return [share["+++"] + share["+--"] for share in self.shares().values()]

    def picture(self) -> PictureOptions:
        return {"marked_nodes": self.outcasts}

    def panel(self) -> list[PanelItem]:
        bars = {
            name: {spaced_signs(kind): share for kind, share in shares.items()}
            for name, shares in self.shares().items()
        }
        return [bar_chart(bars, y_label="share of triangles", value_range=(0, 1), height=280)]

    def status(self) -> str:
        real, chance = self.balanced()
        return f"Balanced: **{real:.1%}** of triangles, against **{chance:.1%}** by chance."

    @property
    def solved(self) -> bool:
        real, chance = self.balanced()
        return real - chance >= self.GOAL
