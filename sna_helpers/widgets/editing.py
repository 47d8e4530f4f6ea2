"""What clicks and keys do to a widget: inspect its graph, or edit it."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from itertools import count
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import ipywidgets
import networkx as nx

from .controls import Controls
from .view import GraphView


class Editing:
    """The part of a `Playground` that handles clicks and keys on its graph."""

    editable: bool | str = False  # True, or "edges" to keep the nodes fixed
    click_label = "Inspect"  # names the other use of a click, in a widget that is also editable
    graph: nx.Graph | Any = None  # None in a widget that has only charts
    _joining: Hashable | None = None  # the first node of an edge that is being added
    click_mode: ipywidgets.Widget = None  # the switch between inspecting and editing, if any

    view: GraphView
    controls: Controls
    acting: Callable[..., AbstractContextManager[None]]
    say: Callable[..., None]

    # What a subclass defines

    def on_node_click(self, node: Any) -> None:
        """React to a click on a node."""

    def on_edge_click(self, u: Any, v: Any) -> None:
        """React to a click on an edge, which comes in the orientation of `graph.edges`."""

    def on_cell_click(self, row: int, column: int) -> None:
        """React to a click on a cell of a `matrix_chart` in the panel."""

    def on_edit(self) -> None:
        """React to a node or an edge that the user has added or removed."""

    def toggle_edge(self, u: Any, v: Any) -> None:
        """Add the edge, or remove it if it is there.

        Override this to refuse some edges, or to give new ones attributes.
        """
        if self.graph.has_edge(u, v):
            self.graph.remove_edge(u, v)
            self.say(f"Removed the edge from {u} to {v}.")
        else:
            self.graph.add_edge(u, v)
            self.say(f"Joined {u} to {v}.")

    # What the user does. The view calls these, and so can a test.

    def click_node(self, node: Any) -> None:
        with self.acting():
            if not self._editing:
                self.on_node_click(node)
            elif self._joining is None:
                self._joining = node
                self.say(f"Now click the node to join {node} to.")
            else:
                first, self._joining = self._joining, None
                if first != node:
                    self.toggle_edge(first, node)
                    self._edited()

    def click_edge(self, u: Any, v: Any) -> None:
        with self.acting():
            if self._editing:
                self.delete_edge(u, v)
            else:
                self.on_edge_click(u, v)

    def click_cell(self, row: int, column: int) -> None:
        with self.acting():
            self.on_cell_click(row, column)

    def click_background(self, x: float, y: float) -> None:
        if self._editing and self._joining is None:
            self.add_node(x, y)
        else:
            self.deselect()

    def deselect(self) -> None:
        if self._joining is not None:
            with self.acting():
                self._joining = None

    def drag_node(self, node: Any, x: float, y: float) -> None:
        self.view.drag(node, x, y)

    def add_node(self, *point: float) -> None:
        if self.editable is True:
            with self.acting():
                node = _next_label(self.graph)
                self.graph.add_node(node)
                self.view.frame.places.pop(node, None)
                if point:
                    self.view.place(node, *point)
                self.say(f"Added node {node}.")
                self._edited()

    def delete_node(self, node: Any) -> None:
        if self.editable is True and node in self.graph:
            with self.acting():
                self.graph.remove_node(node)
                self.say(f"Removed node {node}.")
                self._edited()

    def delete_edge(self, u: Any, v: Any) -> None:
        if self.editable and self.graph.has_edge(u, v):
            with self.acting():
                self.toggle_edge(u, v)
                self._edited()

    def _edited(self) -> None:
        self._joining = None
        self.on_edit()

    @property
    def _editing(self) -> bool:
        return bool(self.editable) and (self.click_mode is None or self.click_mode.value)

    def _add_click_mode(self) -> None:
        """Where a click could mean two things, let the user choose."""
        own = type(self)
        handlers = own.on_node_click, own.on_edge_click
        if self.editable and handlers != (Editing.on_node_click, Editing.on_edge_click):
            modes = {self.click_label: False, "Edit": True}
            self.click_mode = self.controls.choice("Click to", modes)

    def _instructions(self) -> str:
        if not self._editing:
            return ""
        edges = "Click two nodes in turn to join them, or an edge to remove it."
        nodes = "Click empty space to add a node. Right-click a node to remove it."
        return f"{edges} {nodes}" if self.editable is True else edges


def _next_label(G: nx.Graph) -> Hashable:
    """A name for a new node: a free letter among nodes named by text, or else a free number."""
    if len(G) and all(isinstance(node, str) for node in G):
        letters = ascii_lowercase if all(map(str.islower, G)) else ascii_uppercase
        names = [*letters, *map(str, range(1, len(G) + 2))]
        return next(name for name in names if name not in G)
    return next(number for number in count(1) if number not in G)
