"""From an Excel workbook to rows of text."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin


class Sheet:
    """One sheet of an open workbook. Its rows may differ in length."""

    def __init__(self, worksheet: "Worksheet") -> None:
        self.name = worksheet.title
        self.visible = worksheet.sheet_state == "visible"
        self._worksheet = worksheet

    def rows(self, decimal: str = ".") -> Iterator[list[str]]:
        """The rows, with this decimal mark in their numbers."""
        return ([cell_text(value, decimal) for value in row] for row in self._worksheet.values)

    def rows_with_leading_zeros(self) -> Iterator[list[str]]:
        """The same, except that a 7 which Excel shows as 007 is "007"."""
        for row in self._worksheet.rows:
            yield [_padded(cell.value, cell.number_format) for cell in row]


def cell_text(value: object, decimal: str = ".") -> str:
    """A cell as text. A whole number has no decimals, as it may be an id."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 2**53
        return str(int(value)) if whole else str(value).replace(".", decimal)
    return "" if value is None else str(value)


def _padded(value: object, number_format: str) -> str:
    if isinstance(value, int | float) and value % 1 == 0:
        return str(int(value)).zfill(len(number_format) if set(number_format) == {"0"} else 0)
    return cell_text(value)


def is_workbook(data: bytes) -> bool:
    """Whether to give this file to `open_workbook`, which reads it or says why it cannot."""
    return data.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def open_workbook(data: bytes, max_bytes: int) -> Iterator[list[Sheet]]:
    """The sheets of an xlsx file that unpacks to at most `max_bytes`.

    Read their rows inside the `with` block: damage is found only as they are read.
    """
    import openpyxl  # slow to import, and few files need it

    if data.startswith(_OLD_EXCEL):
        raise ValueError("It is an old or password-protected Excel file. Save it as xlsx or CSV.")
    try:
        _check_archive(data, max_bytes)
        with warnings.catch_warnings(action="ignore"):  # about styles
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                for worksheet in book.worksheets:
                    worksheet.reset_dimensions()  # some programs record a wrong size
                yield [Sheet(worksheet) for worksheet in book.worksheets]
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError) as error:
        raise ValueError(f"The workbook is damaged or cut short ({error}).") from None


def _check_archive(data: bytes, max_bytes: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if not any(re.fullmatch(r"xl/workbook\d*\.xml", member.filename) for member in members):
        raise ValueError("It is a zip archive. Unpack it, or save it as xlsx or CSV.")
    if sum(member.file_size for member in members) > max_bytes:
        raise ValueError(
            f"It unpacks to more than {max_bytes:,} bytes, which is the limit. "
            "Save only the part that you need."
        )
