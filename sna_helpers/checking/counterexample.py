"""Draw the input on which an answer fails, with the node or edge in question marked."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import networkx as nx

from ..drawing import DrawOptions, Picture, draw, side_by_side
from .cases import CompiledExercise
from .encoding import JSONValue, decode
from .formatting import number
from .result_kinds import (
    PARTITION,
    Cycle,
    DictOf,
    Edge,
    ListOf,
    Maybe,
    Node,
    Number,
    ResultKind,
    SetOf,
)

MAX_NODES = 60
# (up to this many nodes, a panel's width, its height)
_SIZES = (2, 220, 100), (3, 240, 170), (7, 290, 220), (MAX_NODES, 370, 300)
_LABELS = "notes", "edge_labels", "groups"


class _Panel(NamedTuple):
    title: str | None
    graph: nx.Graph
    options: DrawOptions


def _add_marks(
    options: DrawOptions, nodes: Iterable[Hashable] = (), edges: Iterable[tuple[Any, Any]] = ()
) -> None:
    options["marked_nodes"] = [*(options.get("marked_nodes") or ()), *nodes]
    options["marked_edges"] = [*(options.get("marked_edges") or ()), *edges]


def _mark(G: nx.Graph, options: DrawOptions, value: object) -> None:
    """Mark a node, an edge, a collection of those, or groups of nodes."""
    if isinstance(value, int | str):
        if value in G:
            _add_marks(options, nodes=[value])
    elif isinstance(value, tuple) and len(value) == 2 and G.has_edge(*value):
        _add_marks(options, edges=[value])
    elif isinstance(value, dict):
        options["notes"] = {node: _label(value[node]) for node in G if node in value}
    elif isinstance(value, list) and value and all(isinstance(x, set) for x in value):
        options["groups"] = _groups(G, value)
    elif isinstance(value, tuple | list | set):
        for item in value:
            _mark(G, options, item)


def _label(value: object) -> str:
    return number(value) if isinstance(value, float) else str(value)[:14]


def _groups(G: nx.Graph, groups: Iterable[Iterable[Hashable]]) -> list[set[Hashable]]:
    """Groups that can be drawn: the graph's own nodes, each in the first group that has it."""
    unplaced, drawable = set(G), []
    for group in groups:
        drawable.append(unplaced.intersection(group))
        unplaced.difference_update(group)
    return [group for group in drawable if group]


def _input_options(G: nx.Graph) -> DrawOptions:
    """How to show the attributes that the graph's nodes and edges have."""
    options: DrawOptions = {}
    options["notes"] = {
        node: ", ".join(_label(value) for name, value in data.items() if name != "pos")
        for node, data in G.nodes(data=True)
        if data.keys() - {"pos"}
    }
    if strong := nx.get_edge_attributes(G, "strong"):
        options["dashed_edges"] = [edge for edge in strong if not strong[edge]]
    if weights := nx.get_edge_attributes(G, "weight"):
        options["edge_labels"] = {edge: _label(weight) for edge, weight in weights.items()}
    return options


def _result_options(G: nx.Graph, kind: ResultKind, value: Any) -> DrawOptions | None:
    """How to show a result on the graph, or None for a kind of result that cannot be drawn."""
    marks: DrawOptions = {}
    match kind:
        case Maybe():
            return marks if value is None else _result_options(G, kind.item, value)
        case DictOf(Node(), Number()):
            return {"notes": {node: _label(value[node]) for node in G if node in value}}
        case DictOf(Edge(), Number()):
            return {"edge_labels": {e: _label(x) for e, x in value.items() if G.has_edge(*e)}}
        case SetOf() if kind == PARTITION:
            return {"groups": _groups(G, value)}
        case Cycle():
            steps = zip(value, value[1:] + value[:1], strict=True)
            pairs = [(u, v) for u, v in steps if u != v and u in G and v in G]
            _add_marks(marks, [node for node in value if node in G], pairs)
            if missing := [pair for pair in pairs if not G.has_edge(*pair)]:
                marks["edge_labels"] = dict.fromkeys(missing, "no edge")
        case Node() | Edge():
            _mark(G, marks, value)
        case ListOf(Node() | Edge()):
            _mark(G, marks, list(value))
        case _:
            return None
    return marks


def figure(exercise: CompiledExercise) -> Picture | None:
    """The graph of a by-hand question."""
    if exercise.figure is None:
        return None
    G, marked = decode(exercise.figure)
    options = _input_options(G)
    _mark(G, options, marked)
    options["width"], options["height"] = 420, 260
    return draw(G, **options)


def counterexample(
    exercise: CompiledExercise,
    inputs: list[JSONValue],
    results: dict[str, object],
    in_question: object,
) -> Picture | None:
    """Draw the input of a failed case, or return None if it has no graph small enough.

    `results` is {title: result}. If they can be drawn on the graph, each gets a panel.
    `in_question` is the node or edge at which they differ.
    """
    arguments = dict(zip(exercise.parameters or [], decode(inputs), strict=True))
    graphs = {name: G for name, G in arguments.items() if isinstance(G, nx.Graph)}
    if not graphs or not all(0 < len(G) <= MAX_NODES for G in graphs.values()):
        return None
    marked = [arguments[name] for name in exercise.marks]
    panels = []
    for name, G in graphs.items():
        options = _input_options(G)
        for value in marked:
            _mark(G, options, value)
        if len(marked) == 2 and all(isinstance(value, int | str) for value in marked):
            _mark(G, options, tuple(marked))
        if isinstance(exercise.kind, DictOf) and isinstance(exercise.kind.key, Node | Edge):
            _mark(G, options, in_question)
        panels.append(_Panel(name if len(graphs) > 1 else None, G, options))
    _, G, options = panels[0]
    shown = [_result_options(G, exercise.kind, result) for result in results.values()]
    if len(graphs) == 1 and shown and None not in shown:
        # The input needs no panel of its own, unless the results would hide its labels.
        if not any(options.get(key) and key in (shown[0] or {}) for key in _LABELS):
            panels = []
        for title, extra in zip(results, shown, strict=True):
            panels.append(_Panel(title, G, _combined(options, extra or {})))
    width, height = next((w, h) for max_nodes, w, h in _SIZES if len(G) <= max_nodes)
    pictures = []
    for panel in panels:
        panel.options["title"] = panel.title or ("Input" if len(panels) > 1 else None)
        panel.options["width"], panel.options["height"] = width, height
        pictures.append(draw(panel.graph, **panel.options))
    return side_by_side(*pictures) if len(pictures) > 1 else pictures[0]


def _combined(options: DrawOptions, extra: DrawOptions) -> DrawOptions:
    """Both sets of options. The marks add up, and for anything else `extra` wins."""
    combined = options | extra
    combined["marked_nodes"] = options.get("marked_nodes")
    combined["marked_edges"] = options.get("marked_edges")
    _add_marks(combined, extra.get("marked_nodes") or (), extra.get("marked_edges") or ())
    return combined
