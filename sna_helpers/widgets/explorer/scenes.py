"""What to draw, and how it looks."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from numbers import Real
from typing import Any, NamedTuple

import networkx as nx

from sna_helpers.drawing.style import edge_shares, finite, fit_inside
from sna_helpers.drawing.text import as_text

from . import parts
from .analysis import Analysis

AUTOMATIC, AROUND, MAP = "As much as fits", "Around the selection", "Map of communities"
SIZE = {"width": 780, "height": 400}
MAX_COLOURS, MAX_LABELS, MAX_LABEL_LENGTH = 12, 10, 24
THINNEST, THICKEST = 0.8, 7  # pixels
_IMPORT = "from sna_helpers.widgets.explorer import parts"


class Selection(NamedTuple):
    row: str  # as in a View
    key: tuple[Any, ...]  # its nodes, or a community's number


class Shown(NamedTuple):
    """The variable that each feature of the picture shows, or "" for none."""

    size: str
    colour: str
    edge_width: str
    edge_shade: str


@dataclass(frozen=True)
class Scene:
    graph: nx.Graph
    caption: str  # says what is left out
    code: str  # sets `part`
    variables: tuple[str, ...] = ()
    is_map: bool = False


def choose_scene(analysis: Analysis, scope: str, selection: Selection | None) -> Scene:
    G, community = analysis.graph, analysis.values.get("community")
    if parts.fits(G) and (scope == AUTOMATIC or (scope == AROUND and not selection)):
        drawable = _stored_positions(G) or not nx.get_node_attributes(G, "pos")
        code = "part = G" if drawable else f"{_IMPORT}\npart = parts.bare(G, G)"
        return Scene(parts.bare(G, G), "", code)
    if community and (scope == MAP or not selection):
        overview = parts.community_map(G, community)
        covered = sum(size for _, size in overview.nodes(data="members"))
        caption = (
            f"The largest {len(overview)} of {max(community.values()):,} communities, with "
            f"{covered:,} of the {len(G):,} nodes, and their {overview.size()} heaviest links"
        )
        code = f"{_IMPORT}\npart = parts.community_map(G, community)"
        return Scene(overview, caption, code, ("community",), is_map=True)
    keep: list[Any] = []
    variables: tuple[str, ...] = ()
    if not selection:
        nodes, what, arguments = list(G), "The whole network", "G"
    elif selection.row == "community":
        (number,), variables = selection.key, ("community",)
        nodes, what = members(analysis, selection), f"Community {number}"
        arguments = f"[node for node in G if community[node] == {number}]"
    else:
        keep = list(selection.key)
        nodes, what = keep + parts.neighbours(G, keep), "The selection and its neighbours"
        arguments = f"parts.neighbours(G, {keep!r}), keep={keep!r}"
    part = parts.best_connected(G, nodes, keep)
    if len(part) < len(nodes):
        what += f": only the {len(part)} best connected of {len(nodes):,} nodes"
    return Scene(part, what, f"{_IMPORT}\npart = parts.best_connected(G, {arguments})", variables)


def members(analysis: Analysis, selection: Selection) -> list[Any]:
    if selection.row != "community":
        return list(selection.key)
    community = analysis.values["community"]
    return [node for node in analysis.graph if community[node] == selection.key[0]]


def is_quantity(analysis: Analysis, variable: str) -> bool:
    """Whether the values are amounts, and not the names of groups."""
    kinds = set(map(type, analysis.values.get(variable, {}).values())) - {type(None)}
    numbers = all(issubclass(kind, Real) and kind is not bool for kind in kinds)
    return variable == "bridge" or (numbers and variable not in ("community", "component"))


def shorten(value: object, most: int = MAX_LABEL_LENGTH) -> str:
    words = str(value)
    return words if len(words) <= most else f"{words[: most - 1]}…"


def map_look(scene: Scene, selection: Selection | None) -> tuple[dict[str, Any], str]:
    """The keywords of `draw` for a map of communities, and the same as Python."""
    overview = scene.graph
    links = nx.get_edge_attributes(overview, "edges")
    chosen = selection.key if selection and selection.row == "community" else ()
    look = {
        "title": scene.caption,
        "sizes": dict(overview.nodes(data="members")),
        "node_size": 13,
        "edge_widths": links,
        "marked_nodes": [number for number in chosen if number in overview],
        "tips": {number: f"{size:,} nodes" for number, size in overview.nodes(data="members")},
        "edge_tips": {link: f"{count:,} edges" for link, count in links.items()},
    }
    return look | SIZE, 'sna.draw(part, sizes="members", edge_widths="edges")'


def network_look(
    scene: Scene, analysis: Analysis, shown: Shown, selection: Selection | None
) -> tuple[dict[str, Any], str]:
    """The keywords of `draw`, and its call for the sizes and colours as Python."""
    part, look = scene.graph, dict[str, Any](SIZE)
    title, call, tips = [scene.caption], ["part"], dict.fromkeys(scene.graph, "")
    for role, variable in (("Size", shown.size), ("Colour", shown.colour)):
        if variable not in analysis.values:
            continue
        values = {node: analysis.values[variable].get(node) for node in part}
        heading = shorten(analysis.recipes[variable].heading)
        if role == "Size" or is_quantity(analysis, variable):
            keyword = "sizes" if role == "Size" else "shades"
            look[keyword] = finite(values)
            title.append(f"{role}: {heading}")
        else:
            keyword, (look["groups"], more) = "groups", _groups(values)
            title.append(f"{role}: {heading}" + f" (the {MAX_COLOURS} commonest)" * more)
        call.append(f"{keyword}={variable}")
        for node, value in values.items():
            tips[node] += f"\n{heading} {shorten(as_text(value))}" * (value is not None)
    for role, variable in (("width", shown.edge_width), ("shade", shown.edge_shade)):
        if variable in analysis.values:
            known = analysis.values[variable]
            drawn = ((u, v) for u in part for v in part[u])
            shares = edge_shares(part, {edge: known[edge] for edge in drawn if edge in known})
            widths = {edge: THINNEST + (THICKEST - THINNEST) * x for edge, x in shares.items()}
            look[f"edge_{role}s"] = widths if role == "width" else shares
            title.append(f"Edge {role}: {shorten(analysis.recipes[variable].heading)}")
            call.append(f"edge_{role}s={variable}")

    chosen = [node for node in members(analysis, selection) if node in part] if selection else []
    if selection and selection.row == "community":
        look["faded_nodes"], chosen = set(part) - set(chosen), []
    elif chosen:
        look["marked_nodes"] = chosen
        look["marked_edges"] = [pair for pair in permutations(chosen, 2) if part.has_edge(*pair)]
        look["faded_nodes"] = set(part) - {*chosen, *parts.neighbours(part, chosen)}
    sizes = look.get("sizes") or dict(part.degree)
    bright = [node for node in part if node not in look.get("faded_nodes", ())]
    largest = sorted(bright, key=lambda node: -sizes.get(node, 0))[:MAX_LABELS]
    look["labels"] = {n: shorten(n) for n in (part if len(part) <= 40 else chosen + largest)}
    if len(part) > 40 or not fit_inside(look["labels"]):
        look["node_size"] = min(6.5, 55 / len(part) ** 0.5)
    if not scene.caption and (pos := _stored_positions(analysis.graph)):
        look["pos"] = pos
    look |= {"title": ". ".join(filter(None, title)), "tips": tips}
    return look, f"sna.draw({', '.join(call)})"


def _groups(values: dict[Any, Any]) -> tuple[dict[str, set[Any]], bool]:
    """The nodes that have each of the commonest values, and whether there are more values."""
    names = {node: str(value) for node, value in values.items() if value is not None}
    counts, groups = Counter(names.values()), nx.utils.groups(names)
    shown = sorted(dict(counts.most_common(MAX_COLOURS)), key=lambda name: (len(name), name))
    return {shorten(name, 60): groups[name] for name in shown}, len(counts) > MAX_COLOURS


def _stored_positions(G: nx.Graph) -> dict[Any, Any] | None:
    pos = dict(G.nodes(data="pos"))
    return pos if all(isinstance(p, tuple) and len(p) == 2 for p in pos.values()) else None
