"""Read tables as people and learning platforms save them; write CSV in which text stays text."""

import csv
import io
import itertools
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sna_helpers.files import write_whole
from sna_helpers.safe_csv import csv_bytes

MAX_BYTES = 50_000_000
MAX_ROWS = 100_000
HEADER_WITHIN = 30  # rows
SEPARATORS = ",;\t|"

HeadingCount = Callable[[list[str]], int]


@dataclass
class Table:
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


def read_table(path: Path, headings: HeadingCount, wanted: str) -> Table:
    """Read a CSV, TSV or xlsx file from the row in which `headings` counts the most.

    Titles above the header and empty rows are dropped. `wanted` describes the header, for the
    message when there is none.
    """
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over {MAX_BYTES // 10**6} MB, too large for a class list.")
    data = path.read_bytes()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{path} is an old or encrypted Excel file. Save it as CSV or xlsx.")
    read = _read_workbook if data.startswith(b"PK\x03\x04") else _read_text
    try:
        table = read(data, headings)
    except (csv.Error, zipfile.BadZipFile, KeyError, SyntaxError, OSError, ValueError) as error:
        raise ValueError(f"{path} cannot be read as a CSV or xlsx table: {error}.") from error
    if table is None:
        raise ValueError(f"{path} has no header row with {wanted}.")
    return table


def _read_text(data: bytes, headings: HeadingCount) -> Table | None:
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    top = text.splitlines()[:HEADER_WITHIN]
    headers = [
        (count, -number, line.count(separator), separator, line)
        for separator in SEPARATORS
        for number, line in enumerate(top)
        if (count := headings(next(csv.reader([line], delimiter=separator, skipinitialspace=True))))
    ]
    if not headers:
        return None
    *_, separator, line = max(headers, key=lambda found: found[:3])
    lines = io.StringIO(text[text.index(line) :], newline="")
    padded = f'{separator} "' in text
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=not padded)
    table = _tabulate(next(rows), rows)
    mark = "\ufeff".encode(encoding, "ignore")
    table.separator, table.encoding = separator, encoding
    table.byte_order_mark = mark if data.startswith(mark) else b""
    table.line_end = "\r\n" if f"{line}\r\n" in text else "\n"
    table.quote_all = line.count('"') >= 2 * len(table.header)
    return table


def _read_workbook(data: bytes, headings: HeadingCount) -> Table | None:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > 4 * MAX_BYTES:
            raise ValueError(f"it unpacks to over {4 * MAX_BYTES // 10**6} MB")
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        cells = sheet.iter_rows(max_row=min(sheet.max_row, MAX_ROWS + HEADER_WITHIN))
        rows = ([_as_shown(cell.value, cell.number_format) for cell in row] for row in cells)
        top = list(itertools.islice(rows, HEADER_WITHIN))
        if headings(header := max(top, key=headings, default=[])):
            return _tabulate(header, itertools.chain(top[top.index(header) + 1 :], rows))
    return None


def _as_shown(value: object, number_format: str) -> str:
    """A cell as text. An id kept as a number has no decimals, and keeps the zeros it shows."""
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(number_format) if set(number_format) == {"0"} else 0)
    return "" if value is None else str(value)


def _tabulate(header: list[str], rows: Iterable[list[str]]) -> Table:
    table = Table(header, [])
    for row in rows:
        if len(table.rows) >= MAX_ROWS:
            raise ValueError(f"it has over {MAX_ROWS:,} rows")
        if any(cell.strip() for cell in row[len(header) :]):
            raise ValueError(f"the row that starts {row[0]!r} has more cells than the header")
        if any(cell.strip() for cell in row) and row != header:
            table.rows.append(row + [""] * (len(header) - len(row)))
    return table
