"""``read_graph``: choose a reader from the file's content, and summarise what it did."""

from __future__ import annotations  # Shift-Tab then shows the short names of types

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager

import networkx as nx
import pandas as pd

from ..tabular.workbooks import is_workbook
from .build import MERGES, build
from .delimited import read_delimited
from .files import File, name_of, read_bytes, read_text
from .gml import read_gml
from .layout import read_grid
from .markup import read_markup
from .matrix import read_matrix_market
from .network import Column, Network, Options, counted, listed
from .node_table import join_nodes
from .pajek import read_pajek
from .sheets import read_frame, read_workbook
from .table import TextGrid

_XML = r"\s*<(\?xml|!--|!DOCTYPE|graphml|gexf|html)"
_TEXT_FORMATS = {
    r"\A\s*%+MatrixMarket": read_matrix_market,
    r"^[ \t]*\*(vertices|nodes)\b": read_pajek,
    r"(^|\")[ \t]*graph\s*\[": read_gml,
}
_OTHER_FORMATS = {
    r'\s*(\{\s*"|\[\s*[\[{])': "JSON",
    r"\s*dl\s+n\w?\s*=": "UCINET's DL",
    r"\s*(strict )?(di)?graph\b.{0,100}\s?\{": "Graphviz's DOT",
}


def read_graph(
    path: File | pd.DataFrame,
    directed: bool | None = None,
    *,
    source: Column = None,
    target: Column = None,
    weight: Column = None,
    sign: Column = None,
    time: Column = None,
    nodes: File | pd.DataFrame | None = None,
    node_id: Column = None,
    merge: str = "sum",
    self_loops: bool = False,
    layout: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    comment: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> nx.Graph:
    """Read a network from a file or a pandas table.

    It may be an edge list or a matrix (as text or xlsx), or be in SNAP, KONECT, Matrix Market,
    Pajek, GML, GraphML or GEXF format. A file may be gzipped. Most files need only `path`: if
    something in one is ambiguous, the error says which argument to add.

    Parameters
    ----------
    path : path, file opened with mode "rb", or pandas DataFrame
        The network. Its format is recognised from its content, not from its name.
    directed : bool, optional
        Whether edges have a direction. The default is what the file declares. If it declares
        nothing, only a matrix that is not symmetric is directed.
    source, target : str or int, optional
        The columns that hold the two ends of each edge, by name or by number (from 1). Usual
        names, such as "from" and "to", are found without help.
    weight, sign, time : str, int or False, optional
        The columns to keep as these edge attributes, by name or by number (from 1). Usual names
        are found without help. False means that no column has this meaning.
    nodes : path, file or DataFrame, optional
        A table with a row for each node. Its columns become node attributes.
    node_id : str or int, optional
        The column of `nodes` that holds the labels. The default is one that matches the graph's.
    merge : {"sum", "mean", "min", "max", "first", "last"}, default "sum"
        How to combine the weights of an edge that is listed more than once.
    self_loops : bool, default False
        Whether to keep edges from a node to itself.
    layout : {"edges", "matrix"}, optional
        How to read a table that could be either.
    header : int or bool, optional
        The line (from 1) that names the columns. True means the first, and False means none.
    sheet : str, optional
        The name of the sheet to read, in a workbook that has several.
    sep : str, optional
        The character between cells. " " stands for any run of spaces and tabs.
    comment : str, optional
        The characters that start a comment line, by default # and %. With "", no line is one.
    decimal : {".", ","}, optional
        The decimal mark, which decides whether 1,200 is 1.2 or 1200.
    dayfirst : bool, optional
        True if 01/02/2024 is 1 February, and False if it is 2 January.
    encoding : str, optional
        Such as "cp1251". It is needed only for text that is neither Unicode nor Windows-1252.
    quiet : bool, default False
        If True, the summary is not printed.

    Returns
    -------
    networkx.Graph or networkx.DiGraph
        Its nodes are strings. A summary of what was read, merged, assumed and left out is
        printed, and is kept in ``G.graph["summary"]``.

    Raises
    ------
    ValueError
        If the file is broken, ambiguous or too large. The message names the line or the cause.

    Examples
    --------
    >>> G = read_graph("friends.csv")  # doctest: +SKIP
    >>> G = read_graph("calls.xlsx", directed=True, nodes="people.csv")  # doctest: +SKIP

    >>> calls = pd.DataFrame({"Who": ["Ann", "Bo"], "Whom": ["Bo", "Ann"], "Minutes": [3, 4]})
    >>> G = read_graph(calls, source="Who", target="Whom", weight="Minutes", quiet=True)
    >>> G.edges["Ann", "Bo"]
    {'weight': 7, 'multiplicity': 2}
    """
    _check_choice("directed", directed, (None, True, False))
    _check_choice("merge", merge, MERGES)
    _check_choice("layout", layout, (None, "edges", "matrix"))
    _check_choice("decimal", decimal, (None, ".", ","))
    if sep is not None and len(sep) != 1:
        raise ValueError('sep= must be one character. " " stands for any run of spaces and tabs.')
    columns = {"source": source, "target": target, "weight": weight, "sign": sign, "time": time}
    options = Options(columns, layout, header, sep, comment, decimal, dayfirst, encoding, sheet)

    with _naming_errors(name_of(path)), _collector_paused():
        content = _open(path, options, ("edges", "edge list", "edgelist", "links", "ties"))
        network = read_grid(content, options) if isinstance(content, TextGrid) else content
        if not network.nodes and network.edges.empty:
            raise ValueError("It lists no nodes and no edges.")
        G, reason = build(network, directed, merge, self_loops, options)
    if nodes is not None:
        node_options = Options(decimal=decimal, encoding=encoding, notes=options.notes)
        with _naming_errors(f"{name_of(nodes)} (nodes=)"):
            content = _open(nodes, node_options, ("nodes", "node list", "vertices"))
            if not isinstance(content, TextGrid):
                raise ValueError(f"It is {content.kind}, not a table.")
            join_nodes(G, content, node_id, node_options)

    G.graph["summary"] = _summary(G, f"{name_of(path)} as {network.kind}", reason, options.notes)
    if not quiet:
        print(G.graph["summary"])
    return G


def _check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name}= must be one of {', '.join(map(repr, choices))}, not {value!r}.")


@contextmanager
def _naming_errors(name: str) -> Iterator[None]:
    """Put the file's name in front of any error's message."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Cannot read {name}. {error}") from None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python's garbage collector would walk the millions of new objects again and again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _open(
    file: File | pd.DataFrame, options: Options, sheets: tuple[str, ...]
) -> TextGrid | Network:
    if isinstance(file, pd.DataFrame):
        return read_frame(file, options)
    data = read_bytes(file)
    if is_workbook(data):
        return read_workbook(data, options, sheets)
    if re.match(_XML.encode(), data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")):
        return read_markup(data, options)  # XML declares its own encoding
    text = read_text(data, options)
    for pattern, reader in _TEXT_FORMATS.items():
        if re.search(pattern, text[:20_000], re.I | re.M):
            return reader(text, options)
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, text, re.I):
            raise ValueError(f"It is in {kind} format. Save it as a CSV edge list or as GraphML.")
    return read_delimited(text, options)


def _summary(G: nx.Graph, what: str, reason: str, notes: list[str]) -> str:
    size = f"{counted(len(G), 'node')} and {counted(G.number_of_edges(), 'edge')}"
    lines = [
        f"Read {what}: {size}.",
        f"{'Directed' if G.is_directed() else 'Undirected'}, {reason}.",
    ]
    if attributes := dict.fromkeys(name for _, data in G.nodes(data=True) for name in data):
        lines.append(f"Node attributes: {listed(attributes)}.")
    return "\n".join(lines + notes)
