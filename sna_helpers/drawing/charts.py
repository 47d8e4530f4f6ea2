"""Line, scatter and bar charts and histograms, for the side panel of a widget."""

from __future__ import annotations  # Shift-Tab then shows the short names of types

import numbers
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .arguments import (
    explains_unknown_keywords,
    is_data_frame,
    is_series,
    series_as_dict,
    series_as_list,
)
from .axes import Axes, Range, Scale, categories
from .palette import BLUE, DASHES, MARK, Point, colour_of, group_paint, shape
from .picture import Picture, framed
from .style import finite
from .text import as_text, text, text_width

if TYPE_CHECKING:
    import pandas as pd

WIDTH, HEIGHT = 300, 190
Lines: TypeAlias = "Mapping[str, float] | pd.Series | None"  # reference lines, as {name: value}


@explains_unknown_keywords
def line_chart(
    series: Iterable[Any],
    *,
    x_label: str,
    y_label: str,
    title: str | None = None,
    dots: bool | Collection[str] = False,
    log_x: bool = False,
    log_y: bool = False,
    x_range: Range | None = None,
    y_range: Range | None = None,
    marked_x: float | None = None,
    marked_point: Point | None = None,
    h_lines: Lines = None,
    v_lines: Lines = None,
    width: float = WIDTH,
    height: float = HEIGHT,
) -> Picture:
    """Draw one or more lines. Points that an axis cannot show, such as NaN, are left out.

    Parameters
    ----------
    series : one series, or {name: series}
        A series is {x: y}, a pandas Series with x as its index, a list of (x, y) or a list of y.
        A DataFrame gives a series for each column. Named series get a legend.
    x_label, y_label : str
        What the axes measure.
    title : str, optional
        A heading above the chart.
    dots : bool or collection of names, optional
        The series to draw as dots with no line between them. True means all of them.
    log_x, log_y : bool, optional
        Whether the axis is logarithmic.
    x_range, y_range : (low, high), optional
        The ends of the axis. By default they fit the data.
    marked_x : float, optional
        Where to draw a strong vertical line.
    marked_point : (x, y), optional
        Where to draw a ring.
    h_lines, v_lines : {name: value}, optional
        Dashed horizontal and vertical lines, each with its name.
    width, height : float, optional
        The size in pixels.
    """
    named = {name: _points(data) for name, data in _named(series).items()}
    h_lines, v_lines = _lines(h_lines, "h_lines"), _lines(v_lines, "v_lines")
    every = [point for points in named.values() for point in points]
    if marked_point:
        every.append(marked_point)
    xs = Scale([*(x for x, _ in every), *v_lines.values()], log_x, x_range)
    ys = Scale([*(y for _, y in every), *h_lines.values()], log_y, y_range)
    axes = Axes(xs, ys, x_label, y_label, width, height)
    parts, legend = [axes.svg()], []
    for i, (name, points) in enumerate(named.items()):
        spots = [(axes.x(x), axes.y(y)) for x, y in points if xs.holds(x) and ys.holds(y)]
        joined = not (dots if isinstance(dots, bool) else name in dots)
        symbol = ""
        if joined:
            dash = DASHES[i % len(DASHES)]
            pen = f'fill="none" stroke="{colour_of(i)}" stroke-width="2" stroke-dasharray="{dash}"'
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
            parts.append(f'<polyline points="{path}" {pen}/>')
            symbol = f'<path d="M-12 0H12" {pen}/>'
        if not joined or len(spots) <= 20:
            radius = 3 if len(spots) <= 150 else 2
            markers = "".join(shape(i, x, y, radius, "") for x, y in spots)
            parts.append(f'<g class="dots" {group_paint(i)}>{markers}</g>')
            symbol += shape(i, 0 if joined else 6, 0, 3.5, group_paint(i))
        if name:
            legend.append((symbol, name))
    parts.append(axes.guides(h_lines, v_lines, marked_x))
    if marked_point and xs.holds(marked_point[0]) and ys.holds(marked_point[1]):
        ring = f'class="marked" fill="none" stroke="{MARK}" stroke-width="2.5"'
        parts.append(shape(0, axes.x(marked_point[0]), axes.y(marked_point[1]), 6, ring))
    description = f"a chart of {y_label} against {x_label}"
    return framed(Picture("".join(parts), width, height, description), title, legend)


@explains_unknown_keywords
def scatter_chart(
    series: Iterable[Any],
    *,
    x_label: str,
    y_label: str,
    title: str | None = None,
    log_x: bool = False,
    log_y: bool = False,
    x_range: Range | None = None,
    y_range: Range | None = None,
    marked_x: float | None = None,
    marked_point: Point | None = None,
    h_lines: Lines = None,
    v_lines: Lines = None,
    width: float = WIDTH,
    height: float = HEIGHT,
) -> Picture:
    """Draw points with no lines between them. This is `line_chart` with ``dots=True``.

    Parameters
    ----------
    series : list of (x, y), {x: y} or pandas Series
        The points. {name: points} gives each set of points its own colour and shape.
    x_label, y_label, title : str
        What the axes measure, and an optional heading.
    log_x, log_y, x_range, y_range, width, height : optional
        The axes and the size, as in `line_chart`.
    marked_x, marked_point, h_lines, v_lines : optional
        Marks and reference lines, as in `line_chart`.
    """
    return line_chart(**locals(), dots=True)


@explains_unknown_keywords
def bar_chart(
    values: Mapping[Any, Any] | pd.Series | pd.DataFrame,
    *,
    x_label: str = "",
    y_label: str = "",
    title: str | None = None,
    marked: Collection[Any] = (),
    horizontal: bool = False,
    value_range: Range | None = None,
    lines: Lines = None,
    width: float = WIDTH,
    height: float | None = None,
) -> Picture:
    """Draw a bar for each label.

    Parameters
    ----------
    values : {label: number} or pandas Series
        For several bars at each label, give {name: {label: number}} or a DataFrame.
    x_label, y_label : str, optional
        What the axes measure.
    title : str, optional
        A heading above the chart.
    marked : collection of labels, optional
        The bars to highlight.
    horizontal : bool, optional
        Lay the bars on their sides, which leaves room for long labels.
    value_range : (low, high), optional
        The ends of the axis of values. By default they fit the data.
    lines : {name: value}, optional
        Dashed lines across the bars, each with its name.
    width, height : float, optional
        The size in pixels.
    """
    named = {name: finite(series_as_dict(bars, "values")) for name, bars in _named(values).items()}
    keys = list(dict.fromkeys(key for bars in named.values() for key in bars))
    lines, marked = _lines(lines, "lines"), series_as_list(marked)
    amounts = [0, *(v for bars in named.values() for v in bars.values()), *lines.values()]
    scale = Scale(amounts, limits=value_range)
    if not value_range:  # room for the values at the ends of the bars
        room = (0.2 if horizontal else 0.09) * (scale.high - scale.low)
        scale.high += room
        if scale.low < 0:
            scale.low -= room
    slots = categories([as_text(key) for key in keys], downwards=horizontal)
    height = height or (50 + len(keys) * (6 + 13 * len(named)) if horizontal else HEIGHT)
    xs, ys = (scale, slots) if horizontal else (slots, scale)
    axes = Axes(xs, ys, x_label, y_label, width, height)

    def spot(slot: float, amount: float) -> Point:
        amount = min(max(amount, scale.low), scale.high)
        return (axes.x(amount), axes.y(slot)) if horizontal else (axes.x(slot), axes.y(amount))

    parts, thickness = [axes.svg(grid=not horizontal)], 0.76 / len(named)
    for i, bars in enumerate(named.values()):
        for slot, key in enumerate(keys):
            if key not in bars:
                continue
            start, words = slot - 0.38 + i * thickness, as_text(bars[key])
            base, tip = spot(start, 0), spot(start + thickness, bars[key])
            paint = group_paint(i)
            if key in marked:
                paint = f'class="marked" fill="{MARK}" stroke="currentColor" stroke-width="2"'
            parts.append(_box(base, tip, paint))
            x, y = (base[0] + tip[0]) / 2, (base[1] + tip[1]) / 2
            if len(named) > 1:  # the series' shape, so that colour is not all that tells them apart
                parts.append(shape(i, x, y, 3, 'fill="currentColor"'))
            if horizontal:
                parts.append(text(max(base[0], tip[0]) + 4, y, words, 10.5, "start"))
            elif text_width(words, 10.5) <= tip[0] - base[0] + 3:
                parts.append(text(x, min(base[1], tip[1]) - 7, words, 10.5))
    parts.append(axes.guides({}, lines, None) if horizontal else axes.guides(lines, {}, None))
    legend = [(shape(i, 4, 0, 5, group_paint(i)), name) for i, name in enumerate(named) if name]
    return framed(Picture("".join(parts), width, height, "a bar chart"), title, legend)


@explains_unknown_keywords
def histogram(
    values: Iterable[float] | Mapping[Any, float],
    *,
    x_label: str,
    y_label: str = "count",
    title: str | None = None,
    bins: int = 20,
    x_range: Range | None = None,
    marked_x: float | None = None,
    v_lines: Lines = None,
    width: float = WIDTH,
    height: float = HEIGHT,
) -> Picture:
    """Count the values in bins of equal width, and draw a bar for each bin.

    Parameters
    ----------
    values : numbers, {key: number} or pandas Series
        What to count. NaN and infinite values are left out.
    x_label : str
        What the values measure.
    y_label : str, optional
        What is counted.
    title : str, optional
        A heading above the chart.
    bins : int, optional
        How many bins. For whole numbers, each bin's width is rounded to a whole number.
    x_range : (low, high), optional
        The ends of the x axis. By default they fit the data.
    marked_x : float, optional
        Where to draw a strong vertical line.
    v_lines : {name: x}, optional
        Dashed vertical lines, each with its name.
    width, height : float, optional
        The size in pixels.
    """
    if is_series(values):
        values = values.dropna()
    keyed = values if isinstance(values, Mapping) else dict(enumerate(values))
    data = list(finite(keyed).values())
    v_lines = _lines(v_lines, "v_lines")
    extras = [*v_lines.values(), *([] if marked_x is None else [marked_x])]
    span = Scale(data + extras, limits=x_range)
    bounds = np.linspace(span.low, span.high, bins + 1)
    if data and all(value.is_integer() for value in data) and span.high - span.low >= 1:
        step = max(round((span.high - span.low) / bins), 1)
        bounds = np.arange(np.floor(span.low) - 0.5, np.ceil(span.high) + step, step)
    counts, _ = np.histogram(data, bounds)
    span.low, span.high = bounds[0], bounds[-1]
    axes = Axes(span, Scale([0, *counts]), x_label, y_label, width, height)
    paint = f'fill="{BLUE}" fill-opacity=".6" stroke="{BLUE}"'
    bars = "".join(
        _box((axes.x(left), axes.y(0)), (axes.x(right), axes.y(count)), paint)
        for left, right, count in zip(bounds, bounds[1:], counts, strict=False)
        if count
    )
    body = axes.svg() + bars + axes.guides({}, v_lines, marked_x)
    return framed(Picture(body, width, height, f"a histogram of {x_label}"), title)


def _named(series: Iterable[Any]) -> dict[str, Any]:
    """The series by name. A lone series has the empty name."""
    if is_data_frame(series):
        return {as_text(name): column for name, column in series.items()}
    if isinstance(series, Mapping) and any(isinstance(s, Iterable) for s in series.values()):
        return {as_text(name): data for name, data in series.items()}
    return {"": series}


def _points(data: Iterable[Any]) -> list[Point]:
    if is_series(data):  # not through a dict, as an x may come twice
        present = data.dropna().sort_index(kind="stable")
        return list(zip(present.index, present, strict=True))
    if isinstance(data, Mapping):
        return sorted(data.items())
    return [(i, item) if _is_y(item) else (item[0], item[1]) for i, item in enumerate(data)]


def _is_y(item: object) -> bool:
    """Whether an item of a list is a y by itself, perhaps a missing one, and not an (x, y)."""
    return item is None or isinstance(item, numbers.Real)


def _lines(lines: Lines, argument: str) -> dict[str, float]:
    return {} if lines is None else dict(series_as_dict(lines, argument))


def _box(corner: Point, opposite: Point, paint: str) -> str:
    (x1, y1), (x2, y2) = corner, opposite
    return (
        f'<rect x="{min(x1, x2):.1f}" y="{min(y1, y2):.1f}" width="{abs(x2 - x1):.1f}" '
        f'height="{abs(y2 - y1):.1f}" {paint}/>'
    )
