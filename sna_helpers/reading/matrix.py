"""Adjacency matrices: in a table, with or without labels, or in Matrix Market form."""

import io
import re
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from .columns import column_key
from .limits import check_size
from .network import Network, Options, counted, listed, place
from .table import widths
from .values import is_number, numbers

_NO_EDGE = ["-", "–", "."]
_TICKS = ["x", "X"]
_OR_EDGES = 'If it is an edge list, pass layout="edges".'


class _Parts(NamedTuple):
    row_labels: list[str] | None
    column_labels: list[str] | None
    body: pd.DataFrame


def _numeric(cells: pd.DataFrame, *also: str) -> bool:
    texts = pd.unique(cells.head(20).to_numpy().ravel())
    return all(text in ("", *_NO_EDGE, *also) or is_number(text) for text in texts)


def has_empty_diagonal(cells: pd.DataFrame) -> bool:
    """Whether the diagonal is empty or zero, as it is in most adjacency matrices."""
    diagonal = map(str, cells.to_numpy().diagonal())
    return all(re.fullmatch(r"[-–0.,]*(e\+0+)?", text) for text in diagonal)


def _split(cells: pd.DataFrame, header: int | None = None) -> _Parts:
    """Separate the labels from the numbers."""
    top, side = list(cells.iloc[0]), list(cells.iloc[:, 0])
    if header is not False:
        if not top[-1] and set(top[:-1]) == set(side[1:]) and len(set(top)) == len(top):
            return _Parts(side[1:], top[:-1], cells.iloc[1:, 1:])  # no corner cell
        same = len(top) > 2 and sorted(top[1:]) == sorted(set(side[1:]))
        if not top[0] and all(top[1:]) or same and not is_number(top[0]):
            return _Parts(side[1:], top[1:], cells.iloc[1:, 1:])
    has_top = header is not False and (bool(header) or not _numeric(cells.iloc[:1, 1:]))
    if header is None and len(cells) == len(top) + 1 and len(set(top)) == len(top) > 2:
        has_top = (
            len(top) > 4
            or _numeric(cells.iloc[1:])
            and has_empty_diagonal(cells.iloc[1:])
            or has_top
        )
    body = cells.iloc[int(has_top) :]
    has_side = not _numeric(body.iloc[:, :1]) or has_top and len(top) == len(body) + 1
    rows = list(body.iloc[:, 0]) if has_side else None
    return _Parts(rows, top[int(has_side) :] if has_top else None, body.iloc[:, int(has_side) :])


def looks_like_matrix(cells: pd.DataFrame) -> bool:
    if len(cells) < 2 or cells.shape[1] < 2 or cells.shape[1] < 3 < len(cells):
        return False
    rows, columns, body = _split(cells)
    if rows and columns and len(set(rows) & set(columns)) > max(1, len(columns) / 2):
        return any(map(is_number, body.head(20).to_numpy().flat)) or not cells.iloc[0, 0]
    if not _numeric(body, *_TICKS):
        return False
    if rows and columns:
        # Under an empty corner, numbers may be the row numbers that pandas and R write.
        named = not all(map(is_number, rows)) or body.isin(["", "0", "1"]).all(axis=None)
        return not cells.iloc[0, 0] and bool(named)
    if body.shape[0] != body.shape[1] or not _numeric(body):
        return False
    if len(body) > 4:
        return True
    values = body.to_numpy()
    hollow = has_empty_diagonal(body)
    if len(body) > 2 and (hollow or set(values.flat) <= {"0", "1"}):
        return True
    if hollow or len(body) > 2 and (values == values.T).all():
        raise ValueError(f'It may be a matrix: if so, pass layout="matrix". {_OR_EDGES}')
    return False


def read_matrix(cells: pd.DataFrame, options: Options) -> Network:
    rows, columns, body = _split(cells, options.header)
    height, width = body.shape
    if height == width or rows and columns and set(rows) & set(columns):
        rows = rows or columns or _numbered(height)
        columns = columns or rows
    rows, columns = rows or _numbered(height, "L"), columns or _numbered(width, "R")
    if list(map(_key, rows)) == list(map(_key, columns)) and set(rows) != set(columns):
        options.notes.append("The columns spell the labels differently: took those of the rows.")
        columns = rows
    _check_labels(rows, columns)
    blank = body.to_numpy() == ""
    half = set(rows) == set(columns) and _is_half(blank)
    reach = widths(body)
    if options.sep == " " and not half and (reach < width).any():
        raise ValueError(f"The matrix has too few numbers at {place(body[reach < width])}.")
    if half and options.sep == " " and blank[-1, -1] and not blank[0, 0]:
        raise ValueError(
            "Spaces cannot show which cells of the matrix are empty. Fill them with 0."
        )

    i, j = np.nonzero(~body.isin(["", "0", *_NO_EDGE]).to_numpy())
    texts = pd.Series(body.to_numpy()[i, j], body.index[i], dtype=object)
    texts = texts.mask(texts.isin(_TICKS), "1")
    values = np.array(numbers(texts, options, _OR_EDGES).tolist(), dtype=float)
    if set(rows) == set(columns):
        j, columns = pd.Index(rows).get_indexer(pd.Index(columns))[j], rows
    matrix = sparse.coo_array((values, (i, j)), shape=body.shape)
    network = from_matrix("a matrix", matrix, rows, columns, options)
    if half:
        network.directed, network.evidence = False, "as half of the matrix is empty"
    return network


def _key(label: str) -> str:
    """R writes the label 1 as X1 or V1 above a column, and Ann Lee as Ann.Lee."""
    return re.sub(r"^[xv](?=\d)", "", column_key(label))


def _is_half(blank: np.ndarray) -> bool:
    """Whether one triangle is filled in and the other is empty."""
    upper = np.triu(np.ones_like(blank), 1)
    above, below = blank[upper], blank.T[upper]
    return len(blank) > 2 and bool(
        above.all() and not below.any() or below.all() and not above.any()
    )


def _numbered(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def _check_labels(rows: list[str], columns: list[str]) -> None:
    for labels in map(pd.Index, (rows, columns)):
        if labels.has_duplicates or "" in labels:
            bad = labels[labels.duplicated() | (labels == "")]
            raise ValueError(f"The matrix has empty or repeated labels: {listed(bad)}. {_OR_EDGES}")
    unmatched = set(rows) ^ set(columns)
    if unmatched and set(rows) & set(columns):
        raise ValueError(
            f"The matrix lacks a row or a column for {listed(sorted(unmatched))}. {_OR_EDGES}"
        )


def from_matrix(
    kind: str, matrix: sparse.coo_array, rows: list[str], columns: list[str], options: Options
) -> Network:
    """Rows and columns list the same nodes in one order, or else two kinds of node."""
    check_size(matrix.nnz, "edges")
    keep = matrix.data != 0
    nodes: dict[str, dict[str, object]] = {node: {} for node in rows}
    if rows != columns:
        directed, evidence = False, "as rows and columns are two kinds of node"
        nodes = {n: {"bipartite": side} for side, part in enumerate((rows, columns)) for n in part}
    elif (matrix - matrix.T).count_nonzero():
        directed, evidence = True, "from row to column, as the matrix is not symmetric"
    else:
        directed, evidence = False, "as the matrix is symmetric"
        keep &= matrix.row <= matrix.col
    values = matrix.data[keep]
    edges = pd.DataFrame(
        {
            "source": np.array(rows, dtype=object)[matrix.row[keep]],
            "target": np.array(columns, dtype=object)[matrix.col[keep]],
        },
        pd.RangeIndex(1, len(values) + 1, name="entry"),
        dtype=object,
    )
    if (values != 1).any():
        whole = (np.abs(values) < 2**53).all() and (values % 1 == 0).all()
        edges["weight"] = values.astype(np.int64) if whole else values
    options.decimal = "."  # the weights are numbers by now
    return Network(kind, edges, nodes, directed, evidence)


def read_matrix_market(text: str, options: Options) -> Network:
    # Some collections write the banner with one percent sign, or in lower case.
    data = ("%%MatrixMarket " + text.split(maxsplit=1)[-1].rstrip() + "\n").encode()
    try:
        height, width, entries, form, field, _ = scipy.io.mminfo(io.BytesIO(data))
        check_size(height if height == width else height + width, "nodes")
        check_size(entries, "cells" if form == "array" else "edges")
        if field == "complex":
            raise ValueError("Its entries are complex numbers, which cannot be weights.")
        matrix = sparse.coo_array(scipy.io.mmread(io.BytesIO(data)))
    except (OverflowError, RuntimeError) as error:
        raise ValueError(f"It is not valid Matrix Market ({error}).") from None
    if not np.isfinite(matrix.data).all():
        raise ValueError("One of its entries is not a finite number.")
    if zeros := int((matrix.data == 0).sum()):
        options.notes.append(f"Left out {counted(zeros, 'listed zero')}.")
    left, right = ("", "") if height == width else ("L", "R")
    rows, columns = _numbered(height, left), _numbered(width, right)
    return from_matrix("Matrix Market", matrix, rows, columns, options)
