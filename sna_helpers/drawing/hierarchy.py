"""A dendrogram of nested partitions."""

from collections.abc import Collection, Hashable, Iterable
from itertools import pairwise

from ..measures.partition import labels_of
from .arguments import explains_unknown_keywords
from .axes import Axes, Scale, categories
from .palette import GREY, MARK, colour_of, group_paint, shape
from .picture import Picture, framed
from .text import shortest_first, text, text_width


@explains_unknown_keywords
def dendrogram(
    partitions: Iterable[Iterable[Collection[Hashable]]],
    *,
    level: int | None = None,
    title: str | None = None,
    width: float = 300,
    height: float | None = None,
) -> Picture:
    """Draw a tree of nested partitions, such as the levels of Girvan and Newman's method.

    Parameters
    ----------
    partitions : list of partitions
        Each is a list of node sets. Either each splits the groups of the one before, or each
        merges them.
    level : int, optional
        The index of a partition to mark. Its groups get the colours and shapes that
        ``draw(G, groups=partitions[level])`` gives them.
    title : str, optional
        A heading above the chart.
    width, height : float, optional
        The size in pixels. The default height suits the number of nodes.
    """
    levels = [[frozenset(group) for group in partition] for partition in partitions]
    if not levels or not levels[0]:
        raise ValueError("A dendrogram needs at least one partition, with at least one group.")
    cut = None if level is None else range(len(levels))[level]
    if len(levels[0]) > len(levels[-1]):
        levels.reverse()
        cut = None if cut is None else len(levels) - 1 - cut
    group_of = [labels_of(groups) for groups in levels]
    for coarse, fine in pairwise(group_of):
        nested = len({(fine[node], coarse.get(node)) for node in fine}) == len(set(fine.values()))
        if coarse.keys() != fine.keys() or not nested:
            raise ValueError("Each partition must split the groups of the one before it.")

    # Sort groups by their first member, so that the order does not depend on the level marked.
    members = sorted(group_of[0], key=shortest_first)
    rank = {node: i for i, node in enumerate(members)}
    firsts = [[min(map(rank.__getitem__, g), default=0) for g in groups] for groups in levels]
    leaves = sorted(members, key=lambda n: [f[h[n]] for f, h in zip(firsts, group_of, strict=True)])

    height = height or min(50 + 16 * len(leaves), 390)
    row_height = (height - 50) / len(leaves)
    size = min(row_height, 11)
    label_room = max(text_width(str(leaf), size) for leaf in leaves) if row_height >= 7 else 0
    steps = categories([str(len(groups)) for groups in levels])
    slots = Scale([], limits=(-0.5, len(leaves) - 0.5))
    slots.ticks = {}
    axes = Axes(steps, slots, "number of groups", "", width - label_room - 4, height)
    axes.left = 4
    rows = {leaf: axes.y(len(leaves) - 1 - i) for i, leaf in enumerate(leaves)}

    def pen(node: Hashable, depth: int) -> str:
        return GREY if cut is None or depth < cut else colour_of(group_of[cut][node])

    # From the leaves to the root: each group is level with the middle of its parts.
    paths: dict[str, str] = {}
    heights = dict(rows)
    for depth in reversed(range(len(levels))):
        for group in filter(None, levels[depth]):
            low, high = min(map(heights.__getitem__, group)), max(map(heights.__getitem__, group))
            colour, x = pen(next(iter(group)), depth), axes.x(depth + 0.5)
            stem = f"M{axes.x(depth - 0.5):.1f} {(low + high) / 2:.1f}H{x:.1f}"
            fork = f"M{x:.1f} {low:.1f}V{high:.1f}" if high > low else ""
            paths[colour] = paths.get(colour, "") + stem + fork
            heights.update(dict.fromkeys(group, (low + high) / 2))
    thickness = min(row_height / 2.5, 1.6)
    parts = [axes.svg(y_axis=False)] + [
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness:.1f}"/>'
        for colour, path in paths.items()
    ]
    for leaf, y in rows.items():
        index = 0 if cut is None else group_of[cut][leaf]
        paint = group_paint(index) + ' stroke-width=".7"'
        parts.append(shape(index, axes.right - 2, y, min(row_height * 0.38, 4), paint))
        if label_room:
            parts.append(text(axes.right + 6, y, str(leaf), size, "start"))
    if cut is not None:
        marker = f'class="marked" stroke="{MARK}" stroke-width="2" stroke-dasharray="5 3"'
        parts.append(f'<path d="M{axes.x(cut):.1f} {axes.top}V{axes.bottom}" {marker}/>')
    description = f"a dendrogram of {len(leaves)} nodes"
    return framed(Picture("".join(parts), width, height, description), title)
