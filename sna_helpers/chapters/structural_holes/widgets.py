"""Constraint term by term, and a contest to be the broker."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import networkx as nx
from networkx.algorithms.structuralholes import normalized_mutual_weight

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import bar_chart
from sna_helpers.measures.structural_holes import constraint
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, table


def _constraints(G: nx.Graph) -> dict[Any, float]:
    """The constraint of all but the isolates, rounded so that equal values compare as equal."""
    return {node: round(c, 9) for node, c in constraint(G).items() if not math.isnan(c)}


def _fraction(value: float) -> Fraction:
    return Fraction(value).limit_denominator()


class _Term(NamedTuple):
    """One contact's row in the table."""

    contact: Any
    direct: Fraction
    indirect: str
    squared: Fraction


class ConstraintInspector(Playground):
    """Five people, with one person's constraint set out in a table, contact by contact.

    Click a person to see their terms. Choose Edit to add and remove ties, and try to push someone's
    constraint above 1. It takes no arguments.
    """

    question = (
        "Someone with a single contact has constraint 1. Can anyone be worse off? Inspect each "
        "person, then edit the ties to push somebody's constraint **above 1**."
    )
    success = "Two contacts who have little but each other can bind you more tightly than one."
    hint = "Click a person to see their terms. The small numbers are everyone's constraint."
    editable = "edges"

    def setup(self) -> None:
        self.graph = load("constraint_five_nodes")
        self.ego = 1

    def on_node_click(self, node: Any) -> None:
        self.ego = node

    def share(self, i: Any, j: Any) -> Fraction:
        return _fraction(normalized_mutual_weight(self.graph, i, j))

    def terms(self) -> list[_Term]:
        G, ego = self.graph, self.ego
        rows = []
        for j in sorted(G[ego]):
            between = sorted(nx.common_neighbors(G, ego, j))
            indirect = "\n".join(f"{self.share(ego, q)} × {self.share(q, j)}" for q in between)
            squared = _fraction(nx.local_constraint(G, ego, j))
            rows.append(_Term(j, self.share(ego, j), indirect or "0", squared))
        return rows

    def picture(self) -> PictureOptions:
        return {
            "marked_nodes": [self.ego],
            "marked_edges": list(self.graph.subgraph(self.graph[self.ego]).edges),
            "notes": _constraints(self.graph),
            "width": 400,
            "height": 280,
        }

    def panel(self) -> list[PanelItem]:
        return [
            table(self.terms(), header=("Contact", "Direct", "Indirect", "Sum, squared")),
            f"Indirect shares run along the marked ties, between contacts of {self.ego}.",
        ]

    def status(self) -> str:
        squares = [term.squared for term in self.terms()]
        if not squares:
            return f"Person {self.ego} has no contacts, so constraint is not defined."
        total = sum(squares)
        return f"The terms of person {self.ego} add up to **{total}**, or {float(total):.3f}."

    @property
    def solved(self) -> bool:
        return any(value > 1 for value in _constraints(self.graph).values())


class BecomeTheBroker(Playground):
    """A game in which you arrange the Strozzi's marriages, to make them the least constrained.

    Click a family to make a tie with it, and again to break the tie. The chart ranks every family
    by its constraint. It takes no arguments.
    """

    YOU = "Strozzi"
    # The budget of ties, and whether the old ones may be given up.
    GAMES = {"Rewire": (5, True), "Keep the old ties": (8, False)}
    success = "No family in Florence is as free as the Strozzi."
    hint = "Click a family to make a tie with it, and again to break the tie."

    def add_controls(self) -> None:
        self.game = self.controls.choice("Game", self.GAMES, restart=True)

    def setup(self) -> None:
        self.graph = load("florentine")
        self.old_allies = set(self.graph[self.YOU])
        budget, may_break = self.game.value
        rule = "You may break old ties." if may_break else "Your four old ties must stay."
        self.question = (
            f"You are the {self.YOU}. With at most **{budget}** ties in all, get a **lower "
            f"constraint than every other family**. {rule}"
        )

    def on_node_click(self, node: Any) -> None:
        budget, may_break = self.game.value
        if node == self.YOU:
            self.say("That is you. Click another family.")
        elif node in self.old_allies and not may_break:
            self.say(f"The tie with the {node} must stay.")
        elif self.graph.has_edge(self.YOU, node):
            self.graph.remove_edge(self.YOU, node)
        elif self.graph.degree[self.YOU] >= budget:
            self.say("Your budget is spent. Break a tie first.")
        else:
            self.graph.add_edge(self.YOU, node)

    def on_edge_click(self, u: Any, v: Any) -> None:
        if self.YOU in (u, v):
            self.on_node_click(v if u == self.YOU else u)
        else:
            self.say("Other families' ties are not yours to break.")

    def compare_with_rival(self) -> tuple[float, Any, float]:
        """Your constraint (NaN with no ties), the strongest rival, and the rival's constraint."""
        values = _constraints(self.graph)
        yours = values.pop(self.YOU, math.nan)
        rival = min(values, key=values.__getitem__)
        return yours, rival, values[rival]

    def picture(self) -> PictureOptions:
        allies = set(self.graph[self.YOU])
        others = set(self.graph) - allies - {self.YOU}
        return {
            "groups": {"others": others, "you": {self.YOU}, "your contacts": allies},
            "edge_widths": dict.fromkeys(self.graph.edges(self.YOU), 3),
            "marked_edges": list(self.graph.subgraph(allies).edges),
            "height": 380,
        }

    def panel(self) -> list[PanelItem]:
        ranked = dict(sorted(_constraints(self.graph).items(), key=lambda item: item[1]))
        return [bar_chart(ranked, marked=[self.YOU], horizontal=True, x_label="constraint")]

    def status(self) -> str:
        yours, rival, theirs = self.compare_with_rival()
        if math.isnan(yours):
            return "With no ties you are nobody's broker."
        return (
            f"Ties: {self.graph.degree[self.YOU]} of {self.game.value[0]}. Your constraint is "
            f"**{yours:.3f}**; the {rival} have {theirs:.3f}."
        )

    @property
    def solved(self) -> bool:
        yours, _, theirs = self.compare_with_rival()
        return yours < theirs
