"""From the edges as listed to a simple graph."""

import re

import networkx as nx
import numpy as np
import pandas as pd

from .columns import ATTRIBUTES, ENDS, require_column
from .limits import check_size
from .network import ONE_WAY, Network, Options, counted, listed, normalise_label, quoted
from .values import numbers, signs, times

MERGES = ("sum", "mean", "min", "max", "first", "last")


def build(
    network: Network, directed: bool | None, merge: str, self_loops: bool, options: Options
) -> tuple[nx.Graph, str]:
    """The graph, and the reason for its direction."""
    notes = options.notes
    check_size(len(network.edges), "edges")
    edges = _standard_attributes(network.edges, options)
    labels = _number_the_nodes(edges, list(network.nodes), notes)
    loops = edges["source"] == edges["target"]
    if loops.any() and not self_loops:
        notes.append(f"Left out {counted(loops.sum(), 'self-loop')}; self_loops=True keeps them.")
        edges = edges[~loops]
    edges, directed, reason = _settle_direction(edges, network, directed, notes)
    edges = _merge(edges, directed, len(labels), merge, notes)

    edges = edges.sort_values("source", kind="stable")  # quicker to add node by node
    G: nx.Graph = nx.DiGraph() if directed else nx.Graph()
    G.add_nodes_from(labels.tolist())
    G.add_nodes_from((normalise_label(node), data) for node, data in network.nodes.items())
    sources, targets = (labels[edges.pop(end).to_numpy()].tolist() for end in ENDS)
    records: list[dict[str, object]] = [{} for _ in sources]
    for name in edges.columns:
        column = edges[name]
        filled = column.notna().tolist()
        for record, value, known in zip(records, column.tolist(), filled, strict=True):
            if known:
                record[name] = value
    G.add_edges_from(zip(sources, targets, records, strict=True))
    if len(edges.columns):
        notes.insert(0, f"Edge attributes: {listed(edges.columns)}.")
    return G, reason


def _standard_attributes(edges: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Give weights, signs and times their standard names and types."""
    notes, names = options.notes, [name for name in edges.columns if name not in ENDS]
    chosen = {}
    for role in ATTRIBUTES:
        wanted = options.columns.get(role)
        found = require_column(role, names, wanted)
        if found is not None and (wanted or names[found] not in options.columns.values()):
            chosen[role] = names[found]
            if names[found].lower() != role and not names[found].startswith("column_"):
                notes.append(f"Took {quoted(names[found])} as the {role}.")
    displaced = {role: f"{role}_in_file" for role in ATTRIBUTES}
    result = edges.drop(columns=list(chosen.values())).rename(columns=displaced)
    if "weight" in chosen:
        advice = "Correct it, or pass decimal= or weight=False."
        weights = numbers(edges[chosen["weight"]], options, advice)
        if missing := weights.isna().sum():
            notes.append(f"Gave the weight 1 to {counted(missing, 'edge')} without one.")
        result["weight"] = weights = pd.to_numeric(weights.where(weights.notna(), 1))
        if "sign" not in chosen and options.columns.get("sign") is None and (weights < 0).any():
            notes.append("Some weights are negative, so each edge has the sign of its weight.")
            result["sign"] = signs(np.sign(weights))
    if "sign" in chosen:
        result["sign"] = signs(edges[chosen["sign"]])
    if "sign" in result and (missing := result["sign"].isna().sum()):
        notes.append(f"No sign for {counted(missing, 'edge')} with 0 or an empty cell.")
    if "time" in chosen:
        result["time"] = times(edges[chosen["time"]], options)
    return result.reset_index(drop=True)


def _number_the_nodes(edges: pd.DataFrame, declared: list[str], notes: list[str]) -> np.ndarray:
    """Replace the labels in the edges by positions in the array that is returned."""
    ends = edges[list(ENDS)].to_numpy(dtype=object).ravel()
    codes, typed = pd.factorize(np.concatenate([np.array(declared, dtype=object), ends]))
    check_size(len(typed), "nodes")
    same, labels = pd.factorize(np.array([normalise_label(label) for label in typed], dtype=object))
    edges["source"], edges["target"] = same[codes[len(declared) :]].reshape(-1, 2).T
    _note_doubtful_labels(labels, notes)
    return labels


def _note_doubtful_labels(labels: np.ndarray, notes: list[str]) -> None:
    keys = pd.Index([label.casefold().removesuffix(".0") for label in labels], dtype=object)
    if keys.has_duplicates:
        alike = labels[keys == keys[keys.duplicated()][0]]
        notes.append(f"Some labels look alike but are separate nodes, such as {listed(alike)}.")
    if rounded := list(filter(re.compile(r"\d[.,]\d+[eE]\+\d\d").fullmatch, labels)):
        notes.append(
            f"Labels such as {quoted(rounded[0])} look like long ids that were rounded, which "
            "can join different nodes. Store ids as text."
        )


def _settle_direction(
    edges: pd.DataFrame, network: Network, wanted: bool | None, notes: list[str]
) -> tuple[pd.DataFrame, bool, str]:
    """The edges, whether the graph is directed, and the reason for that."""
    stated = edges.get(ONE_WAY, pd.Series(None, edges.index, dtype=object))
    edges = edges.drop(columns=ONE_WAY, errors="ignore")
    stated = stated.where(stated.notna(), network.directed)
    if wanted is not None:
        directed, reason = bool(wanted), "as you asked"
    elif network.directed is not None or stated.notna().any():
        directed = bool(stated.eq(True).any() if len(stated) else network.directed)
        reason = network.evidence
    else:
        directed, reason = False, "as no direction is declared (directed=True changes that)"
    two_way = stated.eq(False) & (edges["source"] != edges["target"])
    if directed and two_way.any():
        notes.append(f"Made {counted(two_way.sum(), 'undirected edge')} run both ways.")
        back = edges[two_way].rename(columns={"source": "target", "target": "source"})
        edges = pd.concat([edges, back], ignore_index=True)
    return edges, directed, reason


def _merge(
    edges: pd.DataFrame, directed: bool, nodes: int, merge: str, notes: list[str]
) -> pd.DataFrame:
    u, v = (edges[end].to_numpy(dtype=np.int64) for end in ENDS)
    pair = u * nodes + v if directed else np.minimum(u, v) * nodes + np.maximum(u, v)
    group, pairs = pd.factorize(pair)
    if len(pairs) == len(edges):
        return edges
    groups = edges.groupby(group)
    merged, rules = groups.first(), ["'multiplicity' counts the listings"]
    merged["multiplicity"] = groups.size()
    if "weight" in edges:
        merged["weight"] = groups["weight"].agg(merge)
        rules.append(f"the weight is their {merge} (see merge=)")
    if "sign" in edges:
        merged["sign"] = _group_minimum(edges["sign"], group)
        conflicts = (groups["sign"].nunique() > 1).sum()
        rules.append(f"the sign is negative if any is ({counted(conflicts, 'conflict')})")
    if "time" in edges:
        merged["time"] = _group_minimum(edges["time"], group)
        rules.append("the time is the earliest")
    if set(edges.columns) - {*ENDS, *ATTRIBUTES}:
        rules.append("other attributes keep their first value")
    notes.append(f"Merged {counted(len(edges) - len(pairs), 'repeated edge')}: {'; '.join(rules)}.")
    if both_ways := len(pd.unique(u * nodes + v)) - len(pairs):
        notes.append(f"That includes {counted(both_ways, 'pair')} listed in both directions.")
    return merged


def _group_minimum(column: pd.Series, group: np.ndarray) -> pd.Series:
    """Each group's least value. On Python objects, this is much quicker than groupby's min."""
    ranks, values = pd.factorize(column, sort=True)
    least = pd.Series(np.where(ranks < 0, len(values), ranks)).groupby(group).min()
    return pd.Series(np.array([*values.tolist(), None], dtype=object)[least], dtype=object)
