"""Joining a table of node attributes to a graph."""

import networkx as nx
import pandas as pd

from .columns import column_key, require_column
from .limits import check_size
from .network import Column, Options, counted, listed, normalise_label, place, quoted
from .table import MAX_HEADER_ROW, TextGrid, count_titles, name_columns, start_at
from .values import attribute

_ID_NAMES = ("id", "node", "nodeid", "vertex", "name", "label")


def join_nodes(G: nx.Graph, table: TextGrid, node_id: Column, options: Options) -> None:
    cells = table.cells
    check_size(len(cells), "nodes")
    top = cells.head(MAX_HEADER_ROW).to_numpy().tolist()
    wanted = (column_key(node_id),) if isinstance(node_id, str) else _ID_NAMES
    first_node = next((i for i, row in enumerate(top) if any(cell in G for cell in row)), 1)
    headers = [
        i for i, row in enumerate(top[:first_node]) if set(map(column_key, row)) & set(wanted)
    ]
    cells = start_at(cells, headers[-1] if headers else count_titles(cells), options)
    has_header = bool(headers) or cells.index[0] == 0 or not any(c in G for c in cells.iloc[0])
    body = name_columns(cells, has_header).drop_duplicates()

    key = _key_column(G, body, node_id)
    ids = body.pop(key).map(normalise_label)
    bad = ids[ids.duplicated() | (ids == "")]
    if len(bad):
        raise ValueError(
            f"At {place(bad)}, the node {quoted(bad.iloc[0])} is empty or listed again with other "
            f"values. Correct it, or name a column other than {quoted(key)} with node_id=."
        )
    known = sum(node in G for node in ids)
    notes = [f"Joined {counted(known, 'node')} by the column {quoted(key)} of the node table"]
    if len(ids) > known:
        notes.append(f"added {counted(len(ids) - known, 'node')} without edges")
    if len(G) > known:
        notes.append(f"it has no row for {counted(len(G) - known, 'node')}")
    options.notes.append("; ".join(notes) + ".")
    G.add_nodes_from(ids)
    for name, column in body.items():
        values = zip(ids, attribute(column, options).tolist(), strict=True)
        nx.set_node_attributes(G, {node: v for node, v in values if v is not None}, str(name))


def _key_column(G: nx.Graph, body: pd.DataFrame, node_id: Column) -> str:
    """The column that is asked for, or else the one that names most of the graph's nodes."""
    names = list(body.columns)
    if node_id is not None:
        names = [names[require_column("node_id", names, node_id) or 0]]
    matches = {name: sum(normalise_label(cell) in G for cell in set(body[name])) for name in names}
    usual = [name for name in names if column_key(name) in _ID_NAMES and matches[name]]
    key = max(usual or names, key=matches.__getitem__)
    if len(G) and not matches[key]:
        raise ValueError(
            f"Nothing in the columns {listed(names)} matches the graph's nodes, which are "
            f"{listed(G)}. Check the table and node_id=."
        )
    return key
