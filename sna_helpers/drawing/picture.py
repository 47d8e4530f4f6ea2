"""A finished picture, and the parts that graphs and charts share: title and legend."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from .palette import DARK, WHITE
from .text import escape, text, text_width, wrap

# A picture brings its own background, so it is readable even where the theme is guessed wrongly.
# The graph view's style sheet gives the same classes the colours of JupyterLab's theme.
_STYLE = (
    "<style>.sna .halo{paint-order:stroke;stroke:#fff;stroke-width:3px}"
    "@media(prefers-color-scheme:dark){.sna:root{color:#e8eaed}"
    ".sna:root .paper{fill:#111}.sna:root .halo{stroke:#111}}</style>"
)


@dataclass(frozen=True, repr=False)
class Picture:
    """What `draw` and the charts return. It shows itself as the last line of a cell.

    `svg` is the text of an SVG file, and `html` is an `img` element for a web page.
    """

    body: str
    width: float
    height: float
    description: str

    @property
    def svg(self) -> str:
        """The picture as a self-contained SVG document."""
        return self.element(_STYLE)

    @property
    def html(self) -> str:
        """The picture as an `img` element that needs no other file."""
        data = base64.b64encode(self.svg.encode()).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(self.description)}" '
            f'width="{self.width:.0f}" style="max-width:100%;height:auto">'
        )

    def element(self, style: str = "") -> str:
        """The `svg` element, for a page that has its own style sheet."""
        size = f'width="{self.width:.0f}" height="{self.height:.0f}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="sna" {size} '
            f'viewBox="0 0 {self.width:.0f} {self.height:.0f}" role="img" '
            f'aria-label="{escape(self.description)}" color="{DARK}" fill="currentColor" '
            f'font-family="Arial,Helvetica,sans-serif" stroke-linejoin="round">{style}'
            f'<rect class="paper" {size} rx="6" fill="{WHITE}"/>{self.body}</svg>'
        )

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        # JupyterLab withholds SVG outputs from an untrusted notebook, but shows an img element.
        return self.html

    def __repr__(self) -> str:
        return f"<Picture: {self.description}>"


def moved(body: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{body}</g>'


def side_by_side(*pictures: Picture, columns: int | None = None) -> Picture:
    """Join several pictures into one.

    Parameters
    ----------
    *pictures : Picture
        Results of `draw`, or charts.
    columns : int, optional
        How many pictures go in each row. By default they all go in one.

    Examples
    --------
    >>> import networkx as nx
    >>> from sna_helpers import draw
    >>> side_by_side(draw(nx.path_graph(2)), draw(nx.path_graph(3)))
    <Picture: a graph with 2 nodes and 1 edge; a graph with 3 nodes and 2 edges>
    """
    if not pictures or not all(isinstance(picture, Picture) for picture in pictures):
        raise ValueError("side_by_side takes one or more pictures, such as sna.draw(G).")
    columns, gap = columns or len(pictures), 12
    widths = [max((p.width for p in pictures[i::columns]), default=-gap) for i in range(columns)]
    parts, top = [], 0.0
    for start in range(0, len(pictures), columns):
        row, left = pictures[start : start + columns], 0.0
        for picture, width in zip(row, widths, strict=False):
            parts.append(moved(picture.body, left + (width - picture.width) / 2, top))
            left += width + gap
        top += max(picture.height for picture in row) + gap
    description = "; ".join(picture.description for picture in pictures)
    return Picture("".join(parts), sum(widths) + gap * (columns - 1), top - gap, description)


def heading(title: str | None, width: float) -> tuple[str, float]:
    """A centred title, wrapped to the width, and the height that it takes."""
    lines = wrap(str(title or ""), width - 8, 14)
    parts = [
        text(width / 2, 14 + 17 * i, line, 13, extra='font-weight="bold"')
        for i, line in enumerate(lines)
    ]
    return "".join(parts), 17 * len(lines) + 7 if lines else 0


def legend(entries: Sequence[tuple[str, str]], width: float) -> tuple[str, float]:
    """Centred rows of (symbol drawn about the origin, name), and the height that they take."""
    rows: list[list[str]] = []
    used: list[float] = []
    for symbol, name in entries:
        needed = 40 + text_width(name)
        if not rows or used[-1] + needed > width:
            rows.append([])
            used.append(0)
        rows[-1].append(moved(symbol + text(16, 0, name, anchor="start"), used[-1] + 16, 0))
        used[-1] += needed
    parts = [moved("".join(row), (width - used[i]) / 2, 11 + 20 * i) for i, row in enumerate(rows)]
    return "".join(parts), 20 * len(rows) + 4 if rows else 0


def framed(inner: Picture, title: str | None, entries: Sequence[tuple[str, str]] = ()) -> Picture:
    """The picture with a title above it and a legend below."""
    top, above = heading(title, inner.width)
    bottom, below = legend(entries, inner.width)
    return Picture(
        top + moved(inner.body, 0, above) + moved(bottom, 0, above + inner.height),
        inner.width,
        above + inner.height + below,
        f"{title}: {inner.description}" if title else inner.description,
    )
