"""Widgets of chapter 12: how clubs recruit, and how groups are followed through time."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx

from sna_helpers.drawing import bar_chart
from sna_helpers.widgets import PanelItem, PictureOptions, Playground, table

from . import stored
from .examples import study_groups

# An outsider's chance of joining in a week, by the number of friends in the club.
RULES: dict[str, Callable[[int], float]] = {
    "Posters": lambda friends: 0.12,
    "One friend will do": lambda friends: 1 - 0.75**friends,
    "It takes two": lambda friends: 0.5 if friends >= 2 else 0.01,
}


class JoiningSimulation(Playground):
    """Three invented clubs recruit in the same town, each by a different rule.

    Choose a club and run some weeks. The chart shows the share of outsiders who joined, by their
    number of friends in the club. Then press the rule that fits. It takes no arguments.
    """

    CLUBS = {"Chess": "One friend will do", "Choir": "It takes two", "Rowing": "Posters"}
    WEEKS, REPLAYS, MAX_FRIENDS = 6, 20, 4
    question = (
        "One club recruits by **posters** alone. In another, **each friend** inside is a separate "
        "chance of being asked. Hardly anyone joins the third **without two friends**. "
        "Which is which?"
    )
    success = "A flat curve, a flattening curve and a step: the shape gives the rule away."
    hint = "Run some weeks, then press the rule that fits. Numbers count friends in the club."

    def add_controls(self) -> None:
        self.club = self.controls.choice("Club", list(self.CLUBS))
        self.controls.button("Next week", self.next_week)
        self.controls.button(f"Replay {self.REPLAYS} times", self.replay)
        for rule in RULES:
            self.controls.button(rule, partial(self.guess, rule))

    def setup(self) -> None:
        self.graph = nx.convert_node_labels_to_integers(nx.triangular_lattice_graph(6, 16))
        self.founders = {30, *min(map(sorted, self.graph.subgraph(self.graph[30]).edges))}
        self.rng = random.Random(1)
        self.named: set[str] = set()
        self.on_change(self.club)

    def on_change(self, control: Any) -> None:
        self.members, self.newest = set(self.founders), set[int]()
        self.exposed: Counter[int] = Counter()
        self.joined: Counter[int] = Counter()

    def next_week(self) -> None:
        chance = RULES[self.CLUBS[self.club.value]]
        outsiders = [node for node in self.graph if node not in self.members]
        friends = Counter(end for _, end in nx.edge_boundary(self.graph, self.members))
        self.newest = {node for node in outsiders if self.rng.random() < chance(friends[node])}
        self.exposed.update(friends[node] for node in outsiders)
        self.joined.update(friends[node] for node in self.newest)
        self.members |= self.newest

    def replay(self) -> None:
        for _ in range(self.REPLAYS):
            self.members = set(self.founders)
            for _ in range(self.WEEKS):
                self.next_week()

    def guess(self, rule: str) -> None:
        if not self.exposed:
            self.say("Watch it for a week at least.")
        elif rule == self.CLUBS[self.club.value]:
            self.named.add(self.club.value)
            self.say("**Right.**")
        else:
            self.say("No. Replay it, and compare the bars for 0, 1 and 2 friends.")

    def picture(self) -> PictureOptions:
        friends = Counter(end for _, end in nx.edge_boundary(self.graph, self.members))
        return {
            "groups": {"member": self.members, "outsider": set(self.graph) - self.members},
            "labels": {node: str(count) for node, count in friends.items()},
            "marked_nodes": self.newest,
            "node_size": 10,
        }

    def panel(self) -> list[PanelItem]:
        counts = range(self.MAX_FRIENDS + 1)
        shares = {f: self.joined[f] / max(self.exposed[f], 1) for f in counts}
        chart = bar_chart(
            shares, x_label="friends in the club", y_label="share who joined", value_range=(0, 1)
        )
        return [chart, "Cases behind the bars: " + ", ".join(str(self.exposed[f]) for f in counts)]

    def status(self) -> str:
        return (
            f"{self.club.value} has **{len(self.members)}** members. "
            f"You have named {len(self.named)} of {len(self.CLUBS)} rules."
        )

    @property
    def solved(self) -> bool:
        return self.named == set(self.CLUBS)


class CommunitiesOverTime(Playground):
    """The study groups of four terms, with an arrow from each group to its matches in the next.

    Move the threshold for a match until the events in the table are those that the students
    remember. Click a group to see its members. It takes no arguments.
    """

    graph: nx.DiGraph
    STORY = {"appear": 1, "disappear": 1, "merge": 1, "split": 1}
    question = (
        "The students remember **one merger, one split, one group that died and one that was "
        "new**. Set the threshold so that the matches tell their story."
    )
    success = "Too low, and one person changing sides is an event. Too high, and mergers vanish."
    hint = "Terms run from left to right. Each node is a group; click it to see its members."

    def add_controls(self) -> None:
        self.threshold = self.controls.slider("Threshold", 0.55, 0.05, 0.9, 0.05)

    def setup(self) -> None:
        terms = study_groups()
        places = [(t, i) for t, term in enumerate(terms) for i in range(len(term))]
        self.members = {self.name((t, i)): terms[t][i] for t, i in places}
        self.pos = {self.name((t, i)): (1.5 * t, -i) for t, i in places}
        self.similarities = stored["study_group_similarities"]
        self.events_by_similarity = stored["study_group_events"]
        self.chosen = "1a"
        self.on_change(self.threshold)

    @staticmethod
    def name(group: tuple[int, int]) -> str:
        return f"{group[0] + 1}{'abcd'[group[1]]}"

    def on_change(self, control: Any) -> None:
        threshold = round(self.threshold.value, 2)
        self.graph = nx.empty_graph(self.members, nx.DiGraph)
        for (old, new), similarity in self.similarities.items():
            if similarity >= threshold:
                self.graph.add_edge(self.name(old), self.name(new), similarity=similarity)
        # The events change only where the threshold passes the similarity of some pair.
        weakest_match = min(x for x in self.events_by_similarity if x >= threshold)
        self.events: dict[str, int] = self.events_by_similarity[weakest_match]

    def on_node_click(self, node: Any) -> None:
        self.chosen = node

    def picture(self) -> PictureOptions:
        similarities = nx.get_edge_attributes(self.graph, "similarity")
        return {
            "pos": self.pos,
            "groups": list(nx.weakly_connected_components(self.graph)),
            "edge_labels": {edge: f"{x:.2f}" for edge, x in similarities.items()},
            "marked_nodes": [self.chosen],
            "tips": {name: " ".join(sorted(group)) for name, group in self.members.items()},
        }

    def panel(self) -> list[PanelItem]:
        rows = [(event, count, self.STORY.get(event, "")) for event, count in self.events.items()]
        return [table(rows, header=("Event", "Found", "Remembered"))]

    def status(self) -> str:
        return f"Group **{self.chosen}** is {', '.join(sorted(self.members[self.chosen]))}."

    @property
    def solved(self) -> bool:
        return all(self.events[event] == count for event, count in self.STORY.items())
