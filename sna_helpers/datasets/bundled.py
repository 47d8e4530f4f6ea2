"""Readers of the networks that need no download: those in networkx and those in data/."""

import csv
import json
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, NotRequired, TypedDict

import networkx as nx

from ..paths import DATA
from .records import (
    Columns,
    Nodes,
    Records,
    as_columns,
    contacts,
    directed,
    nodes_in,
    read_lines,
    undirected,
)


def _from_networkx(make: Callable[[], nx.Graph]) -> Records:
    G = make()
    columns = ["source", "target", "weight"] if nx.is_weighted(G) else ["source", "target"]
    return Records(
        as_columns(columns, G.edges(data="weight")), dict(G.nodes(data=True)), undirected
    )


def _karate_from_one() -> nx.Graph:
    return nx.relabel_nodes(nx.karate_club_graph(), lambda member: member + 1)


def _numbers_or_text(column: list[str]) -> list[int | float] | list[str]:
    for number in (int, float):
        with suppress(ValueError):
            return [number(text) for text in column]
    return column


def _read_csv(name: str, part: str) -> Columns:
    (path,) = (DATA / name).glob(f"{part}.csv*")
    header, *rows = csv.reader(read_lines(path))
    return {key: _numbers_or_text(column) for key, column in as_columns(header, rows).items()}


def _from_csv(name: str, build: Callable[[Columns, Nodes], nx.Graph]) -> Records:
    columns = _read_csv(name, "nodes")
    nodes = {
        node: {attribute: values[row] for attribute, values in columns.items()}
        for row, node in enumerate(columns.pop("node"))
    }
    return Records(_read_csv(name, "edges"), nodes, build)


def _advice_sought(table: Columns, nodes: Nodes) -> nx.DiGraph:
    """On the consultants' survey, 1 stands for "never", which is no tie."""
    G = directed(table, nodes)
    G.remove_edges_from([(u, v) for u, v, data in G.edges(data=True) if data["weight"] == 1])
    return G


READERS: dict[str, Callable[[], Records]] = {
    "karate": partial(_from_networkx, _karate_from_one),
    "florentine": partial(_from_networkx, nx.florentine_families_graph),
    "davis": partial(_from_networkx, nx.davis_southern_women_graph),
    "les-miserables": partial(_from_networkx, nx.les_miserables_graph),
} | {
    name: partial(_from_csv, name, build)
    for name, build in {
        "football": undirected,
        "dolphins": undirected,
        "polbooks": undirected,
        "polblogs": directed,
        "netscience": undirected,
        "power-grid": undirected,
        "enron": undirected,
        "online-community": contacts,
        "consulting": _advice_sought,
        "manufacturing": directed,
    }.items()
}

# A worked example's "edge_format" -> the attribute that its third value becomes
_EDGE_ATTRIBUTES = {
    "u, v": [],
    "u, v, weight": ["weight"],
    "u, v, sign": ["sign"],
    "u, v, S(trong) or W(eak)": ["strong"],
}


class WorkedExample(TypedDict):
    """The parts of an entry in worked_examples.json that describe its graph."""

    name: str
    note: str
    source: str
    layout: str  # its key in positions.json
    edges: list[list[Hashable]]
    edge_format: NotRequired[str]
    nodes: NotRequired[list[Hashable]]


def read_json(file: str) -> Any:
    return json.loads((DATA / file).read_text(encoding="utf-8"))


def read_example(example: WorkedExample) -> Records:
    """The graph of an entry of worked_examples.json."""
    attributes = _EDGE_ATTRIBUTES[example.get("edge_format", "u, v")]
    table = as_columns(["source", "target", *attributes], example["edges"])
    if "strong" in table:
        table["strong"] = [letter == "S" for letter in table["strong"]]
    nodes = example.get("nodes") or nodes_in(table)
    return Records(table, {node: {} for node in nodes}, undirected)
