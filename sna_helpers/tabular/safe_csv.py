"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file in UTF-8, with the byte-order mark that Excel needs. None is an empty cell.

    Text that a spreadsheet would run as a formula gets a ' in front.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _guarded(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
