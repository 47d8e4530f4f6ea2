"""Widgets of chapter 11: a rolling triangle, a sweep from a seed, and Markov clustering."""

from itertools import combinations
from typing import Any

import networkx as nx

from sna_helpers.datasets.loading import load
from sna_helpers.drawing import histogram, line_chart
from sna_helpers.measures.markov import markov_communities
from sna_helpers.measures.partition import labels_of
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, table

from . import stored
from .examples import circles_of_friends


class RollingClique(Playground):
    """Roll a triangle round a network, to find its clique communities.

    Click a node that is tied to two corners, and it becomes the third. When the triangle can reach
    nobody new, press "Lift it" to start somewhere else. It takes no arguments.
    """

    question = (
        "The red triangle rolls by keeping **two** corners and moving the third. "
        "Roll it everywhere it can go, then lift it to a new place. **Who is never reached?**"
    )
    success = "Three territories. E lies in two of them, and L in none."
    hint = "Click the node that should be the new corner."

    def add_controls(self) -> None:
        self.controls.button("Lift it", self.lift)

    def setup(self) -> None:
        self.graph = circles_of_friends()
        self.territories = sorted(nx.community.k_clique_communities(self.graph, 3), key=min)
        self.corners = set("ABC")
        self.reached = [set(self.corners)]

    def on_node_click(self, node: Any) -> None:
        kept = self.corners.intersection(self.graph[node])
        if node in self.corners:
            self.say(f"{node} is a corner already.")
        elif len(kept) < 2:
            self.say(f"{node} is tied to {'only one' if kept else 'none'} of the corners.")
        else:
            self.corners = kept | {node}
            self.reached[-1].add(node)

    def lift(self) -> None:
        if self.reached[-1] not in self.territories:
            self.say("Not yet: it can still roll to someone new.")
        elif self.solved:
            self.say("No triangle is left.")
        else:
            territory = self.graph.subgraph(self.territories[len(self.reached)])
            self.corners = set(min(map(sorted, nx.find_cliques(territory))))
            self.reached.append(set(self.corners))

    def picture(self) -> PictureOptions:
        visits = {v: [i for i, seen in enumerate(self.reached) if v in seen] for v in self.graph}
        return {
            "groups": {node: places[-1] for node, places in visits.items() if places},
            "notes": {node: "in both" for node, places in visits.items() if len(places) > 1},
            "marked_edges": list(combinations(sorted(self.corners), 2)),
            "height": 280,
        }

    def panel(self) -> list[PanelItem]:
        rows = [(i, " ".join(sorted(seen))) for i, seen in enumerate(self.reached, 1)]
        return [table(rows, header=("Territory", "Reached"))]

    def status(self) -> str:
        return f"The triangle stands on **{', '.join(sorted(self.corners))}**."

    @property
    def solved(self) -> bool:
        return self.reached == self.territories


class SeedAndSweep(Playground):
    """Grow a group of dolphins round a seed, in order of personalised PageRank per edge.

    Click a dolphin to make it the seed, and set the group's size with the slider. The chart shows
    the conductance at each size: look for a deep dip. It takes no arguments.
    """

    GOAL = 0.07
    MAX_SIZE = 31
    question = (
        "Dye spreads from one dolphin, and the darkest form a group. "
        f"Find a seed and a size that give a **conductance below {GOAL}**."
    )
    success = "A deep dip. Try other seeds inside this group: most of them find it again."
    hint = (
        "Click a dolphin to make it the seed. Shade is dye as a multiple of its due, up to 3. "
        "The group is ringed, and its cut is red."
    )

    def add_controls(self) -> None:
        self.size = self.controls.slider("Group size", 8, 1, self.MAX_SIZE)

    def setup(self) -> None:
        self.graph = load("dolphins")
        # For each seed: {node: the conductance of the group that it ends}, in the sweep's order.
        self._profiles = stored["dolphin sweeps"]
        self.on_node_click("Beak")

    def on_node_click(self, node: Any) -> None:
        self.seed = node
        self.rank = nx.pagerank(self.graph, personalization={node: 1})
        self.profile = self._profiles[node]

    @property
    def group(self) -> list[str]:
        return list(self.profile)[: self.size.value]

    @property
    def conductance(self) -> float:
        return nx.conductance(self.graph, self.group)

    def picture(self) -> PictureOptions:
        volume = 2 * self.graph.number_of_edges()
        return {
            "shades": {v: min(3, r * volume / self.graph.degree[v]) for v, r in self.rank.items()},
            "shade_range": (0, 3),
            "marked_nodes": self.group,
            "marked_edges": list(nx.edge_boundary(self.graph, self.group)),
            "labels": [self.seed],
        }

    def panel(self) -> list[PanelItem]:
        chart = line_chart(
            dict(enumerate(self.profile.values(), 1)),
            x_label="group size",
            y_label="conductance",
            y_range=(0, 1),
            marked_point=(self.size.value, self.conductance),
            h_lines={"goal": self.GOAL},
        )
        return [chart]

    def status(self) -> str:
        return (
            f"From {self.seed}, the first {self.size.value} have conductance "
            f"**{self.conductance:.3f}**."
        )

    @property
    def solved(self) -> bool:
        return self.conductance < self.GOAL


class InflationSlider(Playground):
    """See how inflation changes the groups that Markov clustering finds among football teams.

    Move the slider until there are twelve groups, then tick "Regularised" to compare. The chart
    shows the sizes of the groups. It takes no arguments.
    """

    GOAL = 12
    question = (
        "Markov clustering is never told how many groups to find. "
        f"**Set the inflation** so that the football teams fall into exactly **{GOAL}**."
    )
    success = "Twelve. Now push the inflation up, with and without regularising."
    hint = "Edges between groups are faded. Hover over a team to see its conference."

    def add_controls(self) -> None:
        self.inflation = self.controls.slider("Inflation", 1.4, 1.4, 4.0, 0.1)
        self.regularised = self.controls.checkbox("Regularised")

    def setup(self) -> None:
        self.graph = load("football")
        self.on_change(self.inflation)

    def on_change(self, control: Any) -> None:
        self.groups = markov_communities(
            self.graph, self.inflation.value, regularised=self.regularised.value
        )

    def picture(self) -> PictureOptions:
        home = labels_of(self.groups)
        return {
            "groups": self.groups,
            "faded_edges": [(u, v) for u, v in self.graph.edges if home[u] != home[v]],
            "tips": dict(self.graph.nodes(data="conference")),
        }

    def panel(self) -> list[PanelItem]:
        sizes = [len(group) for group in self.groups]
        return [histogram(sizes, x_label="teams in the group", y_label="groups")]

    def status(self) -> str:
        alone = sum(len(group) == 1 for group in self.groups)
        return (
            f"Groups: **{len(self.groups)}**. Teams in the largest: {len(self.groups[0])}. "
            f"Teams left alone: {alone}."
        )

    @property
    def solved(self) -> bool:
        return len(self.groups) == self.GOAL
