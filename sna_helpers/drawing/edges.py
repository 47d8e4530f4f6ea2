"""Drawing edges: lines, curves, loops and arrowheads."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from .layout import seen_from_edges
from .options import DrawOptions, Edge
from .palette import BLUE, GREY, MARK, ORANGE, VERMILION, Point
from .style import edge_shares, edge_values, finite, node_set

MAX_EDGE_WIDTH = 8  # pixels
_SWERVES = (0, -10, 10, -18, 18, -26, 26, -34, 34)  # the bends to try, in pixels
_BATCH = 16  # edges per path element: few elements load quickly, and short paths paint quickly


class Stroke(NamedTuple):
    """The look of an edge. Strokes sort in painting order."""

    marked: bool
    opacity: float
    width: float
    colour: str
    dash: str


class Link(NamedTuple):
    """One drawn edge, whose middle lies `bend` pixels to the side of the straight line."""

    u: Any
    v: Any
    bend: float
    stroke: Stroke


def links_of(G: nx.Graph, options: DrawOptions, faded_nodes: set[Hashable]) -> list[Link]:
    """The graph's edges, then the pairs that the options name although they are not edges."""
    marked, dashed, faded = (
        _edge_set(G, edges)
        for edges in (
            options.get("marked_edges"),
            options.get("dashed_edges"),
            options.get("faded_edges"),
        )
    )
    edges = [(u, v, data.get("sign")) for u, v, data in G.edges(data=True)]
    absent: set[Edge] = set()
    for u, v in marked | dashed | faded:
        if not G.has_edge(u, v) and (G.is_directed() or (v, u) not in absent):
            absent.add((u, v))
            edges.append((u, v, None))

    widths = finite(edge_values(G, options.get("edge_widths")))
    shrink = MAX_EDGE_WIDTH / max([MAX_EDGE_WIDTH, *widths.values()])
    shades = edge_shares(G, options.get("edge_shades"))
    count = len(edges)
    usual = 1.8 if count <= 40 else 1.3 if count <= 200 else 1.0 if count <= 2000 else 0.6
    opacity = 1.0 if count <= 40 else 0.8 if count <= 200 else 0.6 if count <= 3000 else 0.18
    plain = Stroke(False, opacity, usual, GREY, "")
    special = {*marked, *dashed, *faded, *widths, *shades}

    def stroke(u: Hashable, v: Hashable, sign: Any) -> Stroke:
        edge, dim = (u, v), u in faded_nodes or v in faded_nodes
        if sign is None and not dim and edge not in special:
            return plain
        width = round(max(widths[edge] * shrink, 0.5), 1) if edge in widths else usual
        colour = {1: BLUE, -1: VERMILION}.get(sign, MARK if edge in marked else GREY)
        if edge in marked:
            width = max(width, usual + 2)
        elif sign in (1, -1) and edge not in widths:
            width *= 1.3
        dash = f"{4 + width:.1f} {3 + width / 2:.1f}" if sign == -1 or edge in dashed else ""
        if edge in absent:
            dash = f"{width:.1f} {width + 2:.1f}"
        shade = round(0.3 + 0.7 * shades[edge], 2) if edge in shades else opacity
        strength = 1.0 if edge in marked else 0.22 if dim or edge in faded else shade
        return Stroke(edge in marked, strength, width, colour, dash)

    bends = _bends(edges) if G.is_directed() or G.is_multigraph() else [0.0] * count
    return [
        Link(u, v, bend, stroke(u, v, sign))
        for (u, v, sign), bend in zip(edges, bends, strict=True)
    ]


def _edge_set(G: nx.Graph, edges: Iterable[Edge] | None) -> dict[Edge, Any]:
    """The edges as the keys of a dict, which unlike a set keeps their order."""
    try:
        pairs = [(u, v) for u, v, *_ in (() if edges is None else edges)]
    except (TypeError, ValueError):
        raise ValueError("Give edges as a list of pairs, such as [(1, 2)].") from None
    node_set(G, (node for pair in pairs for node in pair))
    return edge_values(G, dict.fromkeys(pairs))


def _bends(edges: list[tuple[Any, Any, Any]]) -> list[float]:
    """Fan out the edges that join the same two nodes."""
    between = defaultdict(list)
    for i, (u, v, _) in enumerate(edges):
        between[frozenset((u, v))].append(i)
    bends = [0.0] * len(edges)
    for group in between.values():
        for place, i in enumerate(group):
            way = 1 if edges[i][0] == edges[group[0]][0] else -1
            bends[i] = way * 22 * (place - (len(group) - 1) / 2)
    return bends


def swerve(
    links: list[Link], places: Mapping[Hashable, Point], radii: Mapping[Hashable, float]
) -> list[Link]:
    """In a small graph, bend the straight edges that would run through a node."""
    if not (0 < len(links) <= 120 and len(radii) <= 40):
        return links
    index = {node: i for i, node in enumerate(radii)}
    points = np.array([places[node] for node in radii])
    ends = np.array([(index[link.u], index[link.v]) for link in links])
    local, clearance = seen_from_edges(points, ends)
    aside = local.imag * np.hypot(*(points[ends[:, 1]] - points[ends[:, 0]]).T)[:, None]
    alongside = (local.real > 0) & (local.real < 1) & np.isfinite(clearance)
    room = np.array(list(radii.values())) + 4

    def cost(bend: int) -> np.ndarray:
        gap = abs(aside - 4 * local.real * (1 - local.real) * bend)
        overlap = ((room - gap).clip(0) * alongside).sum(axis=1)
        return overlap + 2 + abs(bend) / 12 if bend else overlap

    best = np.argmin([cost(bend) for bend in _SWERVES], axis=0)
    return [
        link._replace(bend=link.bend or _SWERVES[choice])
        for link, choice in zip(links, best, strict=True)
    ]


def point_along(link: Link, places: Mapping[Hashable, Point], share: float) -> Point:
    """The point that lies this share of the way along an edge. A loop has only its top."""
    (x1, y1), (x2, y2) = places[link.u], places[link.v]
    if link.u == link.v:
        return x1, y1 - 32
    aside = 4 * share * (1 - share) * link.bend / (math.hypot(x2 - x1, y2 - y1) or 1)
    return x1 + share * (x2 - x1) - aside * (y2 - y1), y1 + share * (y2 - y1) + aside * (x2 - x1)


def edges_svg(
    links: list[Link],
    places: Mapping[Hashable, Point],
    reach: Mapping[Hashable, float],
    directed: bool,
) -> str:
    """The edges' SVG. `reach` is how far from its centre each node ends."""
    spot = {node: f"{x:.1f} {y:.1f}" for node, (x, y) in places.items()}
    lines, heads = defaultdict(list), defaultdict(list)
    for link in links:
        u, v, bend, stroke = link
        if u == v:
            (x, y), size = places[u], 1.33 * reach[u] + 24 + bend / 2
            left, right, top = x - 0.8 * size, x + 0.8 * size, y - size
            lines[stroke].append(f"M{spot[u]}C{left:.1f} {top:.1f} {right:.1f} {top:.1f} {spot[u]}")
        elif bend or directed:
            cx, cy = point_along(link._replace(bend=2 * bend), places, 0.5)
            end = spot[v]
            if directed:
                size = min(1.2 * stroke.width + 0.4 * min(reach[v], 15) + 2, 16)
                end, head = _arrowhead((cx, cy), places[v], reach[v] + 1, size)
                heads[stroke].append(head)
            through = f"Q{cx:.1f} {cy:.1f} " if bend else "L"
            lines[stroke].append(f"M{spot[u]}{through}{end}")
        else:
            lines[stroke].append(f"M{spot[u]}L{spot[v]}")
    return "".join(_painted(stroke, lines[stroke], heads[stroke]) for stroke in sorted(lines))


def _arrowhead(origin: Point, target: Point, reach: float, size: float) -> tuple[str, str]:
    """Where the line stops, and the outline of the head that carries on to the node."""
    aim = complex(*target) - complex(*origin)
    aim /= abs(aim) or 1
    tip = complex(*target) - aim * reach
    corners = (
        tip - aim * size * (1 + 0.42j),
        tip - aim * size * 0.8,
        tip - aim * size * (1 - 0.42j),
    )
    left, notch, right, point = (f"{z.real:.1f} {z.imag:.1f}" for z in (*corners, tip))
    return notch, f"M{point}L{left} {notch} {right}Z"


def _painted(stroke: Stroke, lines: list[str], heads: list[str]) -> str:
    paths = "".join(
        f'<path d="{"".join(lines[i : i + _BATCH])}"/>' for i in range(0, len(lines), _BATCH)
    )
    dash = f' stroke-dasharray="{stroke.dash}"' if stroke.dash else ""
    classes = "edges marked" if stroke.marked else "edges"
    svg = (
        f'<g class="{classes}" fill="none" stroke="{stroke.colour}" '
        f'stroke-width="{stroke.width:.2g}" stroke-opacity="{stroke.opacity}"{dash}>{paths}</g>'
    )
    if stroke.marked:
        glow = f'stroke="{ORANGE}" stroke-opacity=".3" stroke-width="{2.6 * stroke.width:.1f}"'
        svg = f'<g fill="none" {glow}>{paths}</g>{svg}'
    if heads:
        paint = f'fill="{stroke.colour}" fill-opacity="{stroke.opacity}"'
        svg += f'<path class="arrows" {paint} d="{"".join(heads)}"/>'
    return svg
