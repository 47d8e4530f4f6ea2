"""Read a roster or a gradebook, and save it again in the form in which it came."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sna_helpers.files import write_whole
from sna_helpers.tabular.csv_records import SEPARATORS, read_records, split_line
from sna_helpers.tabular.decoding import decode
from sna_helpers.tabular.safe_csv import csv_bytes
from sna_helpers.tabular.workbooks import is_workbook, open_workbook

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
MAX_ROWS = 100_000
MAX_HEADER_ROW = 30

HeadingCount = Callable[[list[str]], int]  # how many of a row's cells are known headings


@dataclass
class Spreadsheet:
    """A header, the rows below it as text, and the form in which they were saved."""

    header: list[str]
    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    line_end: str = "\r\n"
    quote_all: bool = False

    def save(self, path: Path) -> None:
        """Write the cells exactly as they are, in the form in which they were read."""
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.separator,
            lineterminator=self.line_end,
            quoting=csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL,
        ).writerows([self.header, *self.rows])
        write_whole(path, self.byte_order_mark + text.getvalue().encode(self.encoding))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 that Excel recognises. None is empty, and no text can run as a formula."""
    write_whole(path, csv_bytes(header, rows))


def read_spreadsheet(path: Path, headings: HeadingCount, wanted: str) -> Spreadsheet:
    """Read a CSV, TSV or xlsx file. Its header is the row near the top with the most `headings`.

    Titles above the header and empty rows are dropped. `wanted` describes the header, for the
    message when there is none.
    """
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over {MAX_BYTES // 10**6} MB, too large for a class list.")
    data = path.read_bytes()
    read = _read_workbook if is_workbook(data) else _read_text
    try:
        spreadsheet = read(data, headings)
    except ValueError as error:
        raise ValueError(f"{path} cannot be read as a table. {error}") from error
    if spreadsheet is None:
        raise ValueError(f"{path} has no header row with {wanted}.")
    return spreadsheet


def _read_text(data: bytes, headings: HeadingCount) -> Spreadsheet | None:
    decoded = decode(data)
    lines = io.StringIO(decoded.text, newline="")
    top = [line.rstrip("\r\n") for line in islice(lines, MAX_HEADER_ROW)]
    # The most headings win, then the earliest line, then the commonest separator, then a comma.
    candidates = [
        ((count, -index, line.count(separator), separator == ","), index, separator)
        for separator in SEPARATORS
        for index, line in enumerate(top)
        if (count := headings(split_line(line, separator, skip_spaces=True)))
    ]
    if not candidates:
        return None
    _, index, separator = max(candidates)
    # Spaces belong to a cell, unless the file puts them between separators and quotation marks.
    padded = f'{separator} "' in decoded.text
    lines.seek(0)
    records = read_records(
        islice(lines, index, None),
        separator,
        skip_spaces=padded,
        strict=not padded,
        first_line=index + 1,
    )
    rows = (cells for _, cells in records)
    spreadsheet = _under_header(next(rows), rows)
    spreadsheet.separator, spreadsheet.encoding = separator, decoded.encoding
    spreadsheet.byte_order_mark = decoded.byte_order_mark
    spreadsheet.line_end = "\r\n" if f"{top[index]}\r\n" in decoded.text else "\n"
    spreadsheet.quote_all = top[index].count('"') >= 2 * len(spreadsheet.header)
    return spreadsheet


def _read_workbook(data: bytes, headings: HeadingCount) -> Spreadsheet | None:
    """The first visible sheet that has a header."""
    with open_workbook(data, MAX_UNPACKED_BYTES) as sheets:
        for sheet in (sheet for sheet in sheets if sheet.visible):
            rows = sheet.rows_with_leading_zeros()
            top = list(islice(rows, MAX_HEADER_ROW))
            if headings(header := max(top, key=headings, default=[])):
                table = [*top[top.index(header) :], *islice(rows, MAX_ROWS)]
                width = max(map(len, table))  # a column may have no heading
                filled = (_filled(row, width) for row in table)
                return _under_header(next(filled), filled)
    return None


def _under_header(header: list[str], rows: Iterable[list[str]]) -> Spreadsheet:
    """The rows at the header's width, without empty ones and repeats of the header."""
    kept: list[list[str]] = []
    for row in rows:
        if len(kept) >= MAX_ROWS:
            raise ValueError(f"It has over {MAX_ROWS:,} rows.")
        if any(cell.strip() for cell in row[len(header) :]):
            raise ValueError(f"The row that starts {row[0]!r} has more cells than the header.")
        if any(cell.strip() for cell in row) and row != header:
            kept.append(_filled(row, len(header)))
    return Spreadsheet(header, kept)


def _filled(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))
