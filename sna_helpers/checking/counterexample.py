"""Draw the input on which an answer fails, with the node or edge in question marked."""

from typing import Any

import networkx as nx

from ..drawing import Picture, draw, side_by_side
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
# Up to so many nodes: a panel's width and height.
_SIZES = (2, 220, 100), (3, 240, 170), (7, 290, 220), (MAX_NODES, 370, 300)
_LABELS = "notes", "edge_labels", "groups"
Style = dict[str, Any]


def _mark(G: nx.Graph, style: Style, value: Any) -> None:
    """Mark a node, an edge, a collection of those, or groups of nodes."""
    if isinstance(value, int | str):
        if value in G:
            style["marked_nodes"].append(value)
    elif isinstance(value, tuple) and len(value) == 2 and G.has_edge(*value):
        style["marked_edges"].append(value)
    elif isinstance(value, dict):
        style["notes"] = {node: _label(value[node]) for node in G if node in value}
    elif isinstance(value, list) and value and all(isinstance(x, set) for x in value):
        style["groups"] = _groups(G, value)
    elif isinstance(value, tuple | list | set):
        for item in value:
            _mark(G, style, item)


def _label(value: Any) -> str:
    return number(value) if isinstance(value, float) else str(value)[:14]


def _groups(G: nx.Graph, groups: Any) -> list[set[Any]]:
    """Groups that can be drawn: the graph's own nodes, each in the first group that has it."""
    unplaced, drawable = set(G), []
    for group in groups:
        drawable.append(unplaced.intersection(group))
        unplaced.difference_update(group)
    return [group for group in drawable if group]


def _input_style(G: nx.Graph) -> Style:
    style: Style = {"marked_nodes": [], "marked_edges": []}
    style["notes"] = {
        node: ", ".join(_label(value) for name, value in data.items() if name != "pos")
        for node, data in G.nodes(data=True)
        if data.keys() - {"pos"}
    }
    if strong := nx.get_edge_attributes(G, "strong"):
        style["dashed_edges"] = [edge for edge in strong if not strong[edge]]
    if weights := nx.get_edge_attributes(G, "weight"):
        style["edge_labels"] = {edge: _label(weight) for edge, weight in weights.items()}
    return style


def _result_style(G: nx.Graph, kind: ResultKind, value: Any) -> Style | None:
    """How to show a result on the graph, where it can be shown."""
    marks: Style = {"marked_nodes": [], "marked_edges": []}
    match kind:
        case Maybe():
            return marks if value is None else _result_style(G, kind.item, value)
        case DictOf(Node(), Number()):
            return {"notes": {node: _label(value[node]) for node in G if node in value}}
        case DictOf(Edge(), Number()):
            return {"edge_labels": {e: _label(x) for e, x in value.items() if G.has_edge(*e)}}
        case SetOf() if kind == PARTITION:
            return {"groups": _groups(G, value)}
        case Cycle():
            marks["marked_nodes"] = [node for node in value if node in G]
            steps = zip(value, value[1:] + value[:1], strict=True)
            marks["marked_edges"] = [(u, v) for u, v in steps if u != v and u in G and v in G]
            if missing := [step for step in marks["marked_edges"] if not G.has_edge(*step)]:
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
    style = _input_style(G)
    _mark(G, style, marked)
    return draw(G, **style, width=420, height=260)


def counterexample(
    exercise: CompiledExercise,
    inputs: list[JSONValue],
    results: dict[str, object],
    in_question: Any,
) -> Picture | None:
    """One picture of the input or, for results that can be drawn, one of each, by title."""
    arguments = dict(zip(exercise.parameters or [], decode(inputs), strict=True))
    graphs = {name: G for name, G in arguments.items() if isinstance(G, nx.Graph)}
    if not graphs or not all(0 < len(G) <= MAX_NODES for G in graphs.values()):
        return None
    marked = [arguments[name] for name in exercise.marks]
    panels = []
    for name, G in graphs.items():
        style = _input_style(G)
        for value in marked:
            _mark(G, style, value)
        if len(marked) == 2 and all(isinstance(value, int | str) for value in marked):
            _mark(G, style, tuple(marked))
        if isinstance(exercise.kind, DictOf) and isinstance(exercise.kind.key, Node | Edge):
            _mark(G, style, in_question)
        panels.append((name if len(graphs) > 1 else None, G, style))
    _, G, style = panels[0]
    shown = [_result_style(G, exercise.kind, result) for result in results.values()]
    if len(graphs) == 1 and shown and None not in shown:
        # Results take the place of labels, so an input that has its own keeps its panel.
        if not any(style.get(key) and key in (shown[0] or {}) for key in _LABELS):
            panels = []
        for title, extra in zip(results, shown, strict=True):
            panels.append((title, G, _combined(style, extra or {})))
    size = next({"width": w, "height": h} for most, w, h in _SIZES if len(G) <= most)
    pictures = [
        draw(H, title=title or ("Input" if len(panels) > 1 else None), **look, **size)
        for title, H, look in panels
    ]
    return side_by_side(*pictures) if len(pictures) > 1 else pictures[0]


def _combined(style: Style, extra: Style) -> Style:
    marks = {key: style[key] + extra.get(key, []) for key in ("marked_nodes", "marked_edges")}
    return style | extra | marks
