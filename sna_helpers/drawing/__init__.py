"""Graphs and small charts as SVG, quick enough to redraw on every click."""

from .charts import bar_chart, histogram, line_chart, scatter_chart
from .graph import draw
from .hierarchy import dendrogram
from .layout import layout
from .matrix import matrix_chart
from .options import DrawOptions
from .picture import Picture, side_by_side

__all__ = [
    "DrawOptions",
    "Picture",
    "bar_chart",
    "dendrogram",
    "draw",
    "histogram",
    "layout",
    "line_chart",
    "matrix_chart",
    "scatter_chart",
    "side_by_side",
]
