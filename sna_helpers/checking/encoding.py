"""Inputs and results as JSON data.

Whatever an answer returns is reduced to this form before it is judged, so a numpy number equals
a Python one, and no object of the student's takes part in a comparison.
"""

import math
import numbers
import random
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

JSONValue: TypeAlias = (
    None | bool | int | float | str | Sequence["JSONValue"] | Mapping[str, "JSONValue"]
)
MAX_ITEMS = 200_000
_ATOMS = frozenset({int, str, float})
_MAX_INT = 2**1000  # an int must be one that a float can be compared with


@dataclass(frozen=True)
class Rng:
    """An input that reaches the answer as ``random.Random(seed)``."""

    seed: int


@dataclass(frozen=True)
class Between:
    """The range in which a fact about a random result must lie."""

    low: float
    high: float


@dataclass(frozen=True)
class Other:
    """Stands for a value that has no plain form."""

    type_name: str


def sort_key(value: Any) -> tuple[int, Any]:
    """Order values of mixed types, such as the labels 2 and "B"."""
    if isinstance(value, int | float):
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, tuple | list):
        return 2, [sort_key(item) for item in value]
    if isinstance(value, frozenset | set):
        return 2, sorted(sort_key(item) for item in value)
    return 3, repr(value)


def encode(value: Any) -> JSONValue:
    kind = type(value)
    if value is None or kind is str or kind is bool:
        return value
    if kind is int:
        return value if abs(value) < _MAX_INT else {"float": "inf" if value > 0 else "-inf"}
    if kind is float:
        return value if math.isfinite(value) else {"float": repr(value)}
    if isinstance(value, tuple):
        return encode_items(value)
    if isinstance(value, list):
        return {"list": encode_items(value)}
    if isinstance(value, nx.Graph):
        return {"digraph" if value.is_directed() else "graph": _encode_graph(value)}
    if isinstance(value, Set):  # before Mapping: G.nodes and G.edges are both
        return {"set": encode_items(sorted(value, key=sort_key))}
    if isinstance(value, Mapping):
        return {"dict": encode_items(value.items())}
    return _encode_unusual(value)


def _encode_unusual(value: Any) -> JSONValue:
    if isinstance(value, np.generic):
        return encode(float(value) if isinstance(value, np.floating) else value.item())
    if isinstance(value, np.ndarray) and value.dtype != object:
        return {"array": encode(value.tolist())} if value.ndim else encode(value.item())
    if isinstance(value, numbers.Integral):
        return encode(int(value))
    if isinstance(value, numbers.Real | Decimal):
        return encode(float(value))
    if isinstance(value, complex) and abs(value.imag) < 1e-9:  # as numpy's eig returns them
        return encode(value.real)
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, Rng):
        return {"rng": value.seed}
    if isinstance(value, Between):
        return {"between": encode((value.low, value.high))}
    library = type(value).__module__.partition(".")[0]
    if library == "scipy" and hasattr(value, "toarray"):
        return encode(value.toarray())
    if library == "pandas" and hasattr(value, "to_dict"):
        return encode(value.to_dict())
    if isinstance(value, Iterable):
        return {"list": encode_items(value)}
    return {"other": type(value).__name__}


def encode_items(items: Iterable[Any]) -> list[JSONValue]:
    encoded = [encode(item) for item in islice(items, MAX_ITEMS + 1)]
    if len(encoded) > MAX_ITEMS:
        raise OverflowError(f"the result holds more than {MAX_ITEMS:,} items")
    return encoded


def _encode_graph(G: nx.Graph) -> list[JSONValue]:
    """Rows of nodes and of edges; a row ends with its attributes where it has any."""
    label = {node: encode(node) for node in G}
    nodes = [_row(data, label[node]) for node, data in G.nodes.items()]
    return [nodes, [_row(data, label[u], label[v]) for u, v, data in G.edges(data=True)]]


def _row(data: Mapping[Any, Any], *labels: JSONValue) -> list[JSONValue]:
    if not data:
        return [*labels]
    return [*labels, {str(name): encode(value) for name, value in data.items()}]


def decode(data: JSONValue) -> Any:
    """Build fresh objects from plain data."""
    if type(data) is list:
        return tuple([item if type(item) in _ATOMS else decode(item) for item in data])
    if type(data) is not dict:
        return data
    content: Any
    ((tag, content),) = data.items()
    match tag:
        case "list":
            return [decode(item) for item in content]
        case "set":
            return {_label(item) for item in content}
        case "dict":
            return {_label(key): decode(value) for key, value in content}
        case "graph" | "digraph":
            return _decode_graph(nx.DiGraph() if tag == "digraph" else nx.Graph(), *content)
        case "float":
            return float(content)
        case "array":
            return np.array(decode(content))
        case "rng":
            return random.Random(content)
        case "between":
            return Between(*decode(content))
    return Other(str(content))


def _label(data: JSONValue) -> Any:
    """Decode what must be hashable: a key, a set's member or a node."""
    if type(data) in _ATOMS:
        return data
    return tuple(map(_label, data)) if type(data) is list else _hashable(decode(data))


def _hashable(value: Any) -> Any:
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, tuple | list) else value


def _decode_graph(G: nx.Graph, nodes: list[Any], edges: list[Any]) -> nx.Graph:
    G.add_nodes_from(
        [(_label(row[0]), _attributes(row[1])) if row[1:] else _label(row[0]) for row in nodes]
    )
    G.add_edges_from(
        [(_label(row[0]), _label(row[1]), _attributes(row[2]) if row[2:] else {}) for row in edges]
    )
    return G


def _attributes(data: dict[str, JSONValue]) -> dict[str, Any]:
    return {name: decode(value) for name, value in data.items()}
