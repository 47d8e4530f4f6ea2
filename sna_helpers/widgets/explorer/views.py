"""The explorer's tables, each made by the Python that is shown for it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from .analysis import Analysis
from .recipes import MAX_LISTED


@dataclass(frozen=True)
class View:
    title: str
    row: str  # what a row stands for: a "node", an "edge", a "community" or a "triangle"
    needs: str  # the variable without which there is no table
    order: tuple[tuple[str, bool], ...]  # (variable or heading, ascending)
    shows: str = ""  # its variables, or else all that there are

    @property
    def keys(self) -> list[str]:
        """The first columns, which say what the row is about."""
        return {"edge": ["source", "target"], "triangle": ["a", "b", "c"]}.get(self.row, [self.row])


NODES = View("Nodes", "node", "degree", (("degree", False),))
BROKERS = View(
    "Brokers",
    "node",
    "constraint",
    (("constraint", True),),
    "constraint effective_size betweenness degree clustering community",
)
WEAK_TIES = View("Weak ties", "edge", "overlap", (("overlap", True), ("edge_betweenness", False)))
COMMUNITIES = View("Communities", "community", "communities", (("community", True),))
TRIANGLES = View("Unbalanced triangles", "triangle", "unbalanced", (("negative edges", True),))
VIEWS = [NODES, BROKERS, WEAK_TIES, COMMUNITIES, TRIANGLES]

_LISTED = {
    COMMUNITIES: ["community", "best connected", "nodes", "edges inside", "edges leaving"],
    TRIANGLES: ["a", "b", "c", "negative edges"],
}


@dataclass(frozen=True)
class Plan:
    """Code that sets `table` from G and these variables."""

    code: str
    variables: tuple[str, ...]
    order: tuple[tuple[str, bool], ...]  # (heading, ascending)

    def carry_out(self, analysis: Analysis) -> pd.DataFrame:
        known: dict[str, Any] = {"G": analysis.graph, "pd": pd, **analysis.values}
        exec(self.code, known)
        return known["table"]


def plan(view: View, analysis: Analysis, order: tuple[str, bool] | None = None) -> Plan | None:
    """How to make the table from the values at hand, if they are enough."""
    if view.needs not in analysis.values:
        return None
    if view in _LISTED:
        variables, headings = [view.needs], {heading: heading for heading in _LISTED[view]}
        lines = [f"table = pd.DataFrame({view.needs}, columns={_LISTED[view]}, dtype=object)"]
    else:
        headings = {recipe.variable: recipe.heading for recipe in analysis.columns(view.row)}
        variables = [
            variable for variable in view.shows.split() or headings if variable in headings
        ]
        key, source = ("node", "G") if view.row == "node" else ("edge", "G.edges")
        if key == "edge" and analysis.traits.ties < analysis.traits.edges:
            source += '\n        if edge[0] != edge[1] and G.edges[edge].get("sign") != -1'
        lines = [
            "columns = {",
            *(f"    {headings[variable]!r}: {variable}," for variable in variables),
            "}",
            f"rows = [[{'*' * (key == 'edge')}{key}] + [c.get({key}) for c in columns.values()]",
            f"        for {key} in {source}]",
            f"table = pd.DataFrame(rows, columns={view.keys} + list(columns), dtype=object)",
        ]
    usual = {headings[name]: rising for name, rising in view.order if name in headings}
    by = dict([order]) if order and order[0] in headings.values() else usual
    lines += [
        f"table = table.sort_values({list(by)}, ascending={list(by.values())},",
        '    key=lambda c: c.astype(float), kind="stable", ignore_index=True)',
    ]
    return Plan("\n".join(lines), tuple(variables), tuple(by.items()))


def finding(view: View, analysis: Analysis) -> str:
    """How to read the table, and what it comes to."""
    values, traits = analysis.values, analysis.traits
    if view is TRIANGLES and not traits.signed:
        return "No edge has a sign, so balance does not apply. Try alliances_1904."
    if view.needs not in values:
        return "This table has not been worked out yet."
    if view is BROKERS:
        return "A broker has **low constraint**: its contacts do not lead back to one another."
    if view is WEAK_TIES:
        return (
            "An edge of **overlap 0** is a local bridge, drawn dashed unless edges have signs. "
            "Whether it is also *weak* is for its weight to say."
        )
    if view is COMMUNITIES:
        method = analysis.settings.method.name
        score = (
            f", with modularity **{values['modularity']:.3f}**" if "modularity" in values else ""
        )
        return (
            f"{method}, run once. Communities: **{len(values['communities']):,}**{score}. "
            "Random networks split too, so compare with a null model before you believe in them."
        )
    if view is TRIANGLES:
        return _balance(values["census"], values["negative_share"])
    return "Degree counts a node's neighbours, and strength adds up the weights of its edges."


def _balance(census: dict[str, int], negative: float) -> str:
    unbalanced, total = census["++-"] + census["---"], sum(census.values())
    by_chance = 3 * negative * (1 - negative) ** 2 + negative**3
    return (
        f"Unbalanced triangles: **{unbalanced:,} of {total:,}**. Signs drawn at random, with the "
        f"same share negative, would give about {by_chance * total:,.0f}. "
        + f"Only the first {MAX_LISTED:,} found are listed. "
        * (unbalanced > MAX_LISTED)
        + "Edges without a sign are left out, and of two opposite arcs a negative one wins. "
        "Longer cycles can be unbalanced too."
    )
