"""A matrix as a heat map."""

from __future__ import annotations  # Shift-Tab then shows the short names of types

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arguments import explains_unknown_keywords, is_data_frame
from .palette import GREY, MARK, shade
from .picture import Picture, framed
from .text import as_text, text, text_width

MAX_SIDE = 250


@explains_unknown_keywords
def matrix_chart(
    values: ArrayLike,
    rows: Iterable[Any] | None = None,
    columns: Iterable[Any] | None = None,
    *,
    title: str | None = None,
    marked: Iterable[tuple[Any, Any]] = (),
    value_range: tuple[float, float] | None = None,
    width: float = 300,
) -> Picture:
    """Shade each cell of a matrix by its value, and write the value in it where there is room.

    Parameters
    ----------
    values : 2-D array, list of rows or pandas DataFrame
        The numbers, at most 250 each way.
    rows, columns : list, optional
        The labels. A DataFrame has its own, and otherwise the default is 0, 1, 2 and so on.
        If only `rows` is given, a square matrix has the same labels on its columns.
    title : str, optional
        A heading above the chart.
    marked : collection of (row label, column label), optional
        The cells to outline.
    value_range : (low, high), optional
        The values for the palest and the darkest shade.
    width : float, optional
        The greatest width, in pixels.
    """
    if is_data_frame(values) and rows is None:
        rows, columns = values.index, values.columns if columns is None else columns
    matrix = np.asarray(values, dtype=float)
    if matrix.ndim != 2 or max(matrix.shape) > MAX_SIDE:
        raise ValueError(f"A matrix chart needs rows of numbers, at most {MAX_SIDE} each way.")
    down, across = matrix.shape
    rows = list(range(down) if rows is None else rows)
    columns = list((rows if down == across else range(across)) if columns is None else columns)
    if (len(rows), len(columns)) != matrix.shape:
        raise ValueError(f"A {down} by {across} matrix needs a label for each row and column.")

    left = 8 + max((text_width(str(row), 11) for row in rows), default=0)
    cell = min((width - left - 4) / max(across, 1), 36)
    size, labelled = min(cell, 11), cell >= 7
    longest = max((text_width(str(column), size) for column in columns), default=0)
    upright = longest <= cell - 1
    top = 18 if upright else longest + 8
    if not labelled:
        left, top, cell = 4, 4, (width - 8) / across
    parts = [_cells(matrix, value_range, left, top, cell)]
    if labelled:
        for i, row in enumerate(rows):
            parts.append(text(left - 5, top + (i + 0.5) * cell, str(row), size, "end"))
        for j, column in enumerate(columns):
            x = left + (j + 0.5) * cell
            parts.append(
                text(x, top - 8, str(column), size)
                if upright
                else text(4 - top, x, str(column), size, "start", 'transform="rotate(-90)"')
            )
    outline = f'class="marked" fill="none" stroke="{MARK}" stroke-width="{min(cell / 4, 3):.1f}"'
    for row, column in marked:
        if row not in rows or column not in columns:
            raise ValueError(f"The matrix has no cell with the labels {(row, column)!r}.")
        x, y = left + columns.index(column) * cell, top + rows.index(row) * cell
        parts.append(_square(x, y, cell, outline))
    description = f"a {down} by {across} matrix"
    wide = max(left + across * cell + 4, width if title else 0)
    return framed(Picture("".join(parts), wide, top + down * cell + 4, description), title)


def _cells(
    matrix: np.ndarray,
    value_range: tuple[float, float] | None,
    left: float,
    top: float,
    cell: float,
) -> str:
    known = np.isfinite(matrix)
    low, high = value_range or (matrix[known].min(initial=0), matrix[known].max(initial=0))
    roomy = cell >= 7  # a small cell is drawn only if it is not zero, and cannot be clicked
    down, across = matrix.shape
    parts = [
        f'<rect x="{left:.1f}" y="{top:.1f}" width="{across * cell:.1f}" '
        f'height="{down * cell:.1f}" fill="{shade(0)[0]}" stroke="{GREY}"/>'
    ]
    for i, j in np.argwhere(known & (roomy | (matrix != low))).tolist():
        value, x, y = float(matrix[i, j]), left + j * cell, top + i * cell
        fill, ink = shade(min(max((value - low) / ((high - low) or 1), 0), 1))
        edge = f' stroke="{GREY}" stroke-opacity=".3" data-cell="{i},{j}"' if roomy else ""
        parts.append(_square(x, y, cell, f'fill="{fill}"{edge}'))
        words = as_text(round(value, 2))
        size = min(11, cell - 3, (cell - 3) / text_width(words, 1))
        if size >= 8:
            dim = ' opacity=".45"' if value == 0 else ""
            parts.append(text(x + cell / 2, y + cell / 2, words, size, extra=f'fill="{ink}"{dim}'))
    return "".join(parts)


def _square(x: float, y: float, side: float, paint: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{side:.1f}" height="{side:.1f}" {paint}/>'
