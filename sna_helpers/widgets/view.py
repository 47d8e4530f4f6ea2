"""The graph view. Python draws the picture, and view.js shows it and reports what the user does."""

import json
import math
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import networkx as nx
import numpy as np
import traitlets

from ..drawing import DrawOptions, Picture
from ..drawing.edges import point_along
from ..drawing.frame import Frame, fit, given_positions
from ..drawing.graph import Scene
from ..drawing.palette import Point
from ..drawing.style import Style, edge_values, make_style, node_values, require_drawable
from ..drawing.text import as_text

_BORDER = 16  # no node is dragged or added closer than this to the edge of the frame


class PictureOptions(DrawOptions, total=False):
    """What a widget's `picture` returns: the keywords of `draw`, and three more."""

    graph: nx.Graph  # shown in place of the widget's own
    tips: Mapping[Any, object]
    edge_tips: Mapping[Any, object]


class _Subject(NamedTuple):
    graph: nx.Graph
    style: Style
    tips: Mapping[Any, Any]
    edge_tips: Mapping[Any, Any]
    selected: Hashable | None


def _subject(
    G: nx.Graph,
    tips: Mapping[Any, Any] | None = None,
    edge_tips: Mapping[Any, Any] | None = None,
    selected: Hashable | None = None,
    **style: Any,
) -> _Subject:
    require_drawable(G)
    return _Subject(G, make_style(style), node_values(G, tips), edge_values(G, edge_tips), selected)


class GraphView(anywidget.AnyWidget):
    """A graph, a side panel and a status line, which reach the page in one message.

    `on_event` is called with the name of what the user did, and the nodes or point concerned.
    """

    _esm = Path(__file__).with_name("view.js")
    _css = Path(__file__).with_name("view.css")

    svg = traitlets.Unicode().tag(sync=True)
    targets = traitlets.Unicode("null").tag(sync=True)  # JSON: where nodes and edges are, and tips
    panel = traitlets.Unicode().tag(sync=True)
    status = traitlets.Unicode().tag(sync=True)
    banner = traitlets.Unicode().tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)
    failed = traitlets.Bool(False).tag(sync=True)
    # A stepper's place, and the steps on either side ready drawn: the page need not wait for them.
    step = traitlets.Int(0).tag(sync=True)
    nearby = traitlets.Dict().tag(sync=True)

    def __init__(self, on_event: Callable[..., None]) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.frame = Frame(0, 0, {})
        self._on_event = on_event
        self._given: dict[Hashable, Point] = {}
        self._ids: dict[Hashable, int] = {}  # the page knows a node by a number that never changes
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def show(self, G: nx.Graph | None, **look: Any) -> None:
        """Show a graph, with the keyword arguments of `draw`. Nodes stay where they were."""
        if G is None:
            self.picture, self.svg, self.targets = None, "", "null"
            return
        self._shown = _subject(G, **look)
        self._place_nodes()
        self._render()

    def preview(self, G: nx.Graph | None, **look: Any) -> dict[str, str] | None:
        """What `show` would send to the page, unless it would have to place nodes."""
        if G is None:
            return None
        subject = _subject(G, **look)
        if self._needs_new_frame(subject) or any(node not in self.frame.places for node in G):
            return None
        picture, targets = self._drawn(subject)
        return {"svg": picture.element(), "targets": targets}

    def rearrange(self) -> None:
        """Lay the graph out afresh when it is next shown."""
        self.frame = Frame(0, 0, {})

    def place(self, node: Hashable, x: float, y: float) -> None:
        """Put a node at a point, in pixels from the top left of the frame."""
        self.frame.places[node] = (
            min(max(x, _BORDER), self.frame.width - _BORDER),
            min(max(y, _BORDER), self.frame.height - _BORDER),
        )

    def drag(self, node: Hashable, x: float, y: float) -> None:
        self.place(node, x, y)
        self._render()
        self.nearby = {}

    def _needs_new_frame(self, subject: _Subject) -> bool:
        G, style = subject.graph, subject.style
        return (
            (style.width, style.height) != (self.frame.width, self.frame.height)
            or any(self._given.get(node) != at for node, at in given_positions(G, style).items())
            or sum(node not in self.frame.places for node in G) > max(len(G) / 2, 1)
        )

    def _place_nodes(self) -> None:
        G, style = self._shown.graph, self._shown.style
        if self._needs_new_frame(self._shown):
            given = given_positions(G, style)
            # Nodes that have a position but are absent may come later, so room is kept for them.
            cast = nx.compose(G, nx.empty_graph(list(given), type(G)))
            self.frame, self._given = fit(cast, style), given
            return
        for node in [node for node in G if node not in self.frame.places]:
            self.place(node, *self._free_spot(node))

    def _free_spot(self, node: Hashable) -> Point:
        """A point that is clear of other nodes, and near to this one's neighbours."""
        G, places = self._shown.graph, self.frame.places
        width, height = self.frame.width, self.frame.height
        random = np.random.default_rng(len(G))
        spots = random.uniform((30, 30), (width - 30, height - 30), (200, 2))

        def gaps(nodes: Any) -> np.ndarray:
            points = np.array([places[n] for n in nodes if n in places]).reshape(-1, 2)
            return np.linalg.norm(spots[:, None] - points, axis=2)

        enough = 0.6 * math.sqrt(width * height / len(G))
        ties = gaps(nx.all_neighbors(G, node))
        score = gaps(G).min(axis=1, initial=enough) - 0.2 * ties.sum(axis=1) / max(ties.shape[1], 1)
        x, y = spots[np.argmax(score)]
        return float(x), float(y)

    def _render(self) -> None:
        self.picture, targets = self._drawn(self._shown)
        with self.hold_sync():
            self.svg, self.targets = self.picture.element(), targets

    def _drawn(self, subject: _Subject) -> tuple[Picture, str]:
        G, places, ids = subject.graph, self.frame.places, self._ids
        scene = Scene(G, subject.style, self.frame)
        for node in G:
            ids.setdefault(node, len(ids))
        nodes = [
            [ids[node], *(round(x, 1) for x in (*places[node], scene.radii[node] + 2)), str(node)]
            + [as_text(subject.tips.get(node, ""))]
            for node in G
        ]
        edges = []
        for link in scene.links:
            curved = link.bend or link.u == link.v
            middle = point_along(link, places, 0.5) if curved else None
            tip = subject.edge_tips.get((link.u, link.v))
            edges.append([ids[link.u], ids[link.v], middle, "" if tip is None else as_text(tip)])
        picture = scene.picture()
        targets = {
            "nodes": nodes,
            "edges": edges,
            "directed": G.is_directed(),
            "selected": ids.get(subject.selected),
            "top": scene.top,
            "size": [round(picture.width), round(picture.height)],
        }
        return picture, json.dumps(targets, separators=(",", ":"))

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the page."""
        known = list(self._ids)
        nodes = [known[number] for number in message["nodes"]]
        try:
            # The page may be a step behind, and name a node that has just gone.
            if all(node in self._shown.graph for node in nodes):
                self._on_event(message["event"], *nodes, *message["numbers"])
        finally:
            if message["event"] == "drag_node":
                self.send("dragged")
