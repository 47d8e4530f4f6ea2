"""The explorer's tables and notices as HTML. Whatever came from a file is escaped."""

import math
from collections.abc import Collection, Iterable
from numbers import Real

import pandas as pd

from sna_helpers.drawing.text import as_text, escape

from .analysis import Analysis
from .saving import is_missing
from .scenes import Selection, members, shorten
from .session import Session
from .views import Plan, View

PAGE_ROWS = 8
# These styles are inline, to serve the still picture too.
_PLAIN = "padding:0;border:0;background:none;color:inherit;font:inherit;cursor:pointer"
_TABLE = "width:100%;white-space:nowrap;font-size:12px;text-align:right"
HEADER, PAGER = -1, -2  # stand for a row's number in a click


def cell_text(value: object) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "∞" if value == math.inf else shorten(as_text(value), 40)


def is_sortable(column: pd.Series) -> bool:
    return all(issubclass(kind, Real | None) for kind in set(map(type, column)))


def _button(words: str, row: int, column: int) -> str:
    return f'<button data-cell="{row},{column}" style="{_PLAIN}">{escape(words)}</button>'


def table_html(
    table: pd.DataFrame, view: View, plan: Plan, page: int, marked: Collection[int]
) -> str:
    """One page of the table. Its cells, headings and page turners report clicks."""
    start = page * PAGE_ROWS
    shown, keys = table.iloc[start : start + PAGE_ROWS], len(view.keys)
    arrows = {heading: "\xa0▲" if rising else "\xa0▼" for heading, rising in plan.order[:1]}
    head = "".join(
        f"<th>{_button(shorten(heading, 40) + arrows.get(heading, ''), HEADER, column)}</th>"
        for column, heading in enumerate(table.columns)
    )
    lines = [f"<tr>{head}</tr>"]
    for row, cells in enumerate(shown.itertuples(index=False, name=None), start):
        names = [f"<td>{_button(shorten(cell, 40), row, 0)}</td>" for cell in cells[:keys]]
        rest = [f'<td data-cell="{row},0">{escape(cell_text(cell))}</td>' for cell in cells[keys:]]
        lines.append(
            f'<tr aria-selected="{str(row in marked).lower()}">{"".join(names + rest)}</tr>'
        )
    pager = [f"Rows {start + 1:,} to {start + len(shown):,} of {len(table):,}"]
    pager += [_button("‹ Previous", PAGER, -1)] * (page > 0)
    pager += [_button("Next ›", PAGER, 1)] * (start + PAGE_ROWS < len(table))
    return (
        '<div class="sna-rows" style="overflow-x:auto;contain:inline-size">'
        f'<table style="{_TABLE}">{"".join(lines)}</table></div>'
        f'<div class="sna-pager">{" ".join(pager) if len(table) else "No rows."}</div>'
    )


def selection_html(analysis: Analysis, selection: Selection) -> str:
    """What is selected, with all that is known of it."""
    nodes = members(analysis, selection)
    if selection.row == "community":
        names = [shorten(node) for node in sorted(nodes, key=analysis.graph.degree, reverse=True)]
        title = f"Community {selection.key[0]}"
        facts = names[:15] + [f"and {len(names) - 15:,} more"] * (len(names) > 15)
    else:
        title = " – ".join(shorten(node, 80) for node in nodes)
        key = nodes[0] if selection.row == "node" else selection.key
        known = [(r, analysis.values[r.variable].get(key)) for r in analysis.columns(selection.row)]
        facts = [f"{r.heading} {cell_text(x)}" for r, x in known if not is_missing(x)]
    return f'<div class="sna-chosen"><b>{escape(title)}</b> {escape(" · ".join(facts))}</div>'


def notice(lines: Iterable[str], problem: bool = False) -> str:
    words = escape("\n".join(filter(None, lines)))
    kind = 'class="sna-notice sna-problem" role="alert"' if problem else 'class="sna-notice"'
    return f"<div {kind}>{words}</div>" if words else ""


def summary_html(session: Session) -> str:
    """What was read, or why nothing was."""
    lines = []
    if session.analysis:
        about, traits = session.analysis.graph.graph, session.analysis.traits
        size = (
            f"{traits.nodes:,} nodes and {traits.edges:,} {'arcs' if traits.directed else 'edges'}."
        )
        was_read = "sna.read_graph" in session.analysis.origin
        lines = [about["summary"] if was_read else f"{size} {about.get('about', '')}"]
    return notice([session.problem], problem=True) + notice(lines)


def progress_html(session: Session) -> str:
    analysis = session.analysis
    if not session.unfinished:
        return ""
    if not analysis:
        return "<progress></progress> Reading the file…" if session.running else "Stopped."
    total = sum(r.per != "graph" for r in analysis.recipes.values()) - len(analysis.given)
    done = total - len(analysis.pending)
    doing = f"Working out {analysis.pending[0].name}…" if session.running else "Stopped."
    return f'<progress max="{total}" value="{done}"></progress> {done} of {total} done. {doing}'
