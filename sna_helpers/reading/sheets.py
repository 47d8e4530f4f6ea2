"""Excel workbooks and pandas tables, as grids of text."""

from functools import partial
from itertools import islice
from typing import Any

import pandas as pd

from ..tabular.workbooks import Sheet, cell_text, open_workbook
from .limits import LIMITS, check_size
from .matrix import has_empty_diagonal
from .network import Options, listed
from .table import MAX_HEADER_ROW, TextGrid, grid


def _text(decimal: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(value)
    return "" if pd.isna(value) is True else cell_text(value, decimal)


def read_frame(frame: pd.DataFrame, options: Options) -> TextGrid:
    text = partial(_text, options.decimal or ".")
    check_size(len(frame), "rows")
    check_size(frame.size, "cells")
    square = len(frame) == frame.shape[1] and set(frame.index) == set(frame.columns)
    numbered = list(frame.columns) == list(range(frame.shape[1]))
    all_numbers = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    labelled = not pd.api.types.is_integer_dtype(frame.index)
    is_matrix = (
        square and (len(frame) > 4 or has_empty_diagonal(frame)) or frame.columns.name is not None
    )
    if any(frame.index.names) or all_numbers and (labelled or is_matrix):
        corner = ["" if is_matrix else name or "" for name in frame.index.names]
        frame, numbered = frame.reset_index(names=corner, allow_duplicates=True), False
    columns = [map(text, column.tolist()) for _, column in frame.items()]
    rows = [[] if numbered else list(map(text, frame.columns))]
    rows += map(list, zip(*columns, strict=True))
    return TextGrid(grid(rows, list(range(len(rows))), "row"))


def read_workbook(data: bytes, options: Options, usual: tuple[str, ...]) -> TextGrid:
    """Read the sheet that is asked for, or one with a usual name, or the only one with a table."""
    rows, cells = [], 0
    with open_workbook(data, LIMITS["bytes"]) as sheets:
        for row in _choose_sheet(sheets, options, usual).rows(options.decimal or "."):
            rows.append(row)
            cells += len(row)
            check_size(cells, "cells")
            check_size(len(rows), "rows")
    return TextGrid(grid(rows, list(range(1, len(rows) + 1)), "row"))


def _is_wide(sheet: Sheet) -> bool:
    """Whether a sheet may hold a table, and not just lines of notes."""
    return any(len(row) - row.count("") > 1 for row in islice(sheet.rows(), MAX_HEADER_ROW))


def _choose_sheet(sheets: list[Sheet], options: Options, usual: tuple[str, ...]) -> Sheet:
    filled = {sheet.name: sheet for sheet in sheets if any(map(any, sheet.rows()))}
    if not filled:
        raise ValueError("The workbook is empty.")
    wanted = usual if options.sheet is None else (str(options.sheet).casefold(),)
    chosen = [name for name in filled if name.strip().casefold() in wanted]
    if not chosen and options.sheet is None:
        chosen = [name for name, sheet in filled.items() if _is_wide(sheet)] or list(filled)
    if len(chosen) != 1:
        raise ValueError(f"Choose one of the sheets {listed(filled)} with sheet=.")
    if len(filled) > 1:
        options.notes.append(f"Read the sheet {chosen[0]!r}, of {listed(filled)}.")
    return filled[chosen[0]]
