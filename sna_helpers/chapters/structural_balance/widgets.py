"""Widgets of chapter 08: friends, enemies, and the camps that they fall into."""

import itertools
import string
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import bar_chart
from sna_helpers.drawing.layout import clock_face
from sna_helpers.drawing.text import spaced_signs
from sna_helpers.measures.balance import triangle_census
from sna_helpers.measures.camps import best_camps, cycle_edges, misfits, odd_cycles, supernodes
from sna_helpers.widgets import PanelItem, Playground, Step, Stepper, table

SIGNS = "Solid blue is friendly, dashed red hostile."


def acquaintances(people: str, friends: str) -> nx.Graph:
    """A complete signed graph on a circle. All pairs but the friends ("AB AC") are enemies."""
    G = nx.complete_graph(people)
    friendly = [set(pair) for pair in friends.split()]
    for u, v, data in G.edges(data=True):
        data["sign"] = 1 if {u, v} in friendly else -1
    for person, (x, y) in zip(people, clock_face(len(people)).values(), strict=True):
        G.nodes[person]["pos"] = round(x, 3), round(y, 3)
    return G


def _signs(G: nx.Graph, trio: Any) -> str:
    return " ".join(sorted("+" if G[u][v]["sign"] > 0 else "−" for u, v in cycle_edges(trio)))


def _unbalanced_triangles(G: nx.Graph) -> list[list[Any]]:
    triangles = sorted(map(sorted, nx.simple_cycles(G, length_bound=3)))
    return [trio for trio in triangles if _signs(G, trio).count("−") % 2]


class FlipToBalance(Playground):
    PUZZLES = {
        "Four": ("ABCD", "AB AC AD CD"),
        "Five": ("ABCDE", "AB AC BC BD CE DE"),
        "Six": ("ABCDEF", "AB AC AD AF BE BF CD"),
        "Seven": ("ABCDEFG", "AB AD AG BC BD BE CD CE DE DF EF EG"),
    }
    question = "Leave no triangle unbalanced, by flipping **as few signs as possible**."
    success = "It cannot be done in fewer. Look at who ends up with whom, then try more people."
    hint = f"{SIGNS} Click an edge to flip it, and again to put it back."

    def add_controls(self) -> None:
        self.puzzle = self.controls.choice("People", self.PUZZLES, restart=True)

    def setup(self) -> None:
        self.graph = acquaintances(*self.puzzle.value)
        self.fewest = len(misfits(self.graph, best_camps(self.graph)))
        self.flipped: set[tuple[Any, ...]] = set()

    def on_edge_click(self, u: Any, v: Any) -> None:
        self.graph[u][v]["sign"] *= -1
        self.flipped ^= {tuple(sorted((u, v)))}

    def picture(self) -> dict[str, Any]:
        tense = _unbalanced_triangles(self.graph)
        return {
            "marked_edges": sorted(self.flipped),
            "groups": None if tense else best_camps(self.graph),
            "edge_tips": {
                (u, v): f"unbalanced triangles: {sum(u in trio and v in trio for trio in tense)}"
                for u, v in self.graph.edges
            },
        }

    def panel(self) -> list[PanelItem]:
        rows = [("".join(t), _signs(self.graph, t)) for t in _unbalanced_triangles(self.graph)]
        return [table(rows, header=("Unbalanced", "Signs")) if rows else "Every triangle is calm."]

    def status(self) -> str:
        tense = len(_unbalanced_triangles(self.graph))
        says = f"Signs flipped: **{len(self.flipped)}**. Unbalanced triangles: **{tense}**."
        return says if tense or self.solved else f"{says} Balanced, but fewer flips would do."

    @property
    def solved(self) -> bool:
        return len(self.flipped) == self.fewest and not _unbalanced_triangles(self.graph)


class Alliances(Stepper):
    EVENTS = {
        1872: "The emperors of Germany, Austria-Hungary and Russia form a league.",
        1882: "Italy joins Germany and Austria-Hungary in the Triple Alliance.",
        1890: "Germany lets its treaty with Russia lapse.",
        1891: "France and Russia draw together, and are allies by 1894.",
        1904: "Britain and France settle their quarrels in the Entente Cordiale.",
        1907: "Britain and Russia come to terms.",
    }
    POWERS = {
        "GB": "Britain",
        "Fr": "France",
        "Ru": "Russia",
        "AH": "Austria-Hungary",
        "Ge": "Germany",
        "It": "Italy",
    }
    question = (
        "In every year that has one, **find an unbalanced triangle**: click its three powers."
    )
    success = "Only 1907 has none. Europe is balanced at last, in two armed camps."
    hint = f"{SIGNS} Hover for a power's name."

    def setup(self) -> None:
        self.maps = {year: load(f"alliances_{year}") for year in self.EVENTS}
        self.graph = self.maps[1872]
        self.chosen: list[Any] = []
        self.found: dict[int, list[Any]] = {}

    def make_steps(self) -> Iterator[Step]:
        for year, event in self.EVENTS.items():
            yield Step(f"**{year}.** {event}", data=year)

    def on_step(self) -> None:
        self.graph, self.chosen = self.maps[self.step.data], []

    def on_node_click(self, node: Any) -> None:
        self.chosen = sorted(set(self.chosen) ^ {node})
        if len(self.chosen) < 3:
            return
        trio, self.chosen = self.chosen, []
        if self.graph.subgraph(trio).number_of_edges() < 3:
            self.say("Those three are not a triangle: an edge is missing.")
        elif trio in _unbalanced_triangles(self.graph):
            self.found[self.step.data] = trio
            self.say(f"**Yes**, {_signs(self.graph, trio)} is unbalanced.")
        else:
            self.say(f"That one is {_signs(self.graph, trio)}, which is balanced.")

    def picture(self) -> dict[str, Any]:
        found = self.found.get(self.step.data)
        return {
            "title": str(self.step.data),
            "marked_nodes": self.chosen,
            "marked_edges": cycle_edges(found) if found else [],
            "tips": self.POWERS,
        }

    def panel(self) -> list[PanelItem]:
        census = {spaced_signs(k): n for k, n in triangle_census(self.graph).items()}
        years = ", ".join(map(str, sorted(self.found))) or "none yet"
        chart = bar_chart(census, x_label="signs", y_label="triangles", value_range=(0, 20))
        return [chart, f"Found: {years}."]

    @property
    def solved(self) -> bool:
        return all(y in self.found for y, G in self.maps.items() if _unbalanced_triangles(G))


class Supernodes(Stepper):
    question = (
        "Step through the test. Then find the **one edge** whose flip lets this graph pass it."
    )
    success = "That edge lay on every cycle with an odd number of negative edges."
    hint = f"{SIGNS} Click an edge of the full graph to flip it. One is flipped at a time."

    def setup(self) -> None:
        self.graph = load("signed_15_nodes")
        self.flipped: list[tuple[Any, Any]] = []

    def on_edge_click(self, u: Any, v: Any) -> None:
        if not self.graph.has_edge(u, v):
            self.say("Go to a step that shows all 15 nodes to flip an edge.")
            return
        for edge in [*self.flipped, *([] if (u, v) in self.flipped else [(u, v)])]:
            self.graph.edges[edge]["sign"] *= -1
        self.flipped = [] if (u, v) in self.flipped else [(u, v)]
        was_at_end = self.at_end
        self.rebuild()
        if was_at_end:
            self.go_to(len(self.steps) - 1)

    def make_steps(self) -> Iterator[Step]:
        G = self.graph
        groups = dict(zip(string.ascii_uppercase, supernodes(G), strict=False))
        hostile = [(u, v) for u, v, sign in G.edges(data="sign") if sign < 0]
        yield Step("Can these nodes form two camps?", marked_edges=self.flipped)
        yield Step(
            f"Friends must share a camp. The positive edges make **{len(groups)} supernodes**.",
            groups=groups,
            faded_edges=hostile,
        )
        if inside := misfits(G, groups.values()):
            says = "A negative edge lies **inside** a supernode. No camps can work."
            yield Step(says, groups=groups, marked_edges=inside)
        else:
            yield Step("No negative edge lies inside a supernode, so we go on.", groups=groups)
            yield from self.search(groups, hostile)
        if cycles := odd_cycles(G):
            steps = cycle_edges(cycles[0])
            count = sum(G[u][v]["sign"] < 0 for u, v in steps)
            says = f"**Unbalanced.** Count the negative edges on this cycle: {count}, which is odd."
            yield Step(says, groups=groups, marked_edges=steps, data=False)
        else:
            camps = dict(zip(("left", "right"), best_camps(G), strict=True))
            yield Step(
                "**Balanced.** Each node joins its supernode's camp.", groups=camps, data=True
            )

    def search(self, groups: dict[str, set[Any]], hostile: list[Any]) -> Iterator[Step]:
        """Breadth-first search on the reduced graph."""
        name = {node: letter for letter, members in groups.items() for node in members}
        reduced = nx.Graph()
        for letter, members in groups.items():
            middle = np.mean([self.graph.nodes[node]["pos"] for node in members], axis=0)
            reduced.add_node(letter, pos=tuple(middle))
        reduced.add_edges_from(((name[u], name[v]) for u, v in hostile), sign=-1)
        look = {"graph": reduced, "groups": {letter: i for i, letter in enumerate(groups)}}
        yield Step("Shrink each supernode to a point. All edges left are negative.", **look)

        side: dict[str, str] = {}
        sides = itertools.cycle(("left", "right"))
        for depth, layer in enumerate(nx.bfs_layers(reduced, "A")):
            side |= dict.fromkeys(layer, next(sides))
            clashes = [(a, b) for a, b in reduced.edges if a in layer and b in layer]
            says = f"Layer {depth} goes **{side[layer[0]]}**: {', '.join(layer)}."
            if clashes:
                says += " But {} and {} are enemies **on the same side**.".format(*clashes[0])
            yield Step(says, notes=dict(side), marked_nodes=layer, marked_edges=clashes, **look)
            if clashes:
                return

    def picture(self) -> dict[str, Any]:
        return super().picture() | {"height": 400}

    def status(self) -> str:
        return "".join(f"With {u}–{v} flipped: " for u, v in self.flipped) + self.step.says

    @property
    def solved(self) -> bool:
        return bool(self.step.data)
