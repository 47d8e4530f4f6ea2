"""From lines of CSV to rows of cells."""

import csv
from collections.abc import Iterable, Iterator

SEPARATORS = ("\t", ";", "|", ",")


def split_line(line: str, separator: str, *, skip_spaces: bool = False) -> list[str]:
    """The cells of one line, for trying out a separator. An unclosed quotation mark is allowed."""
    line = line[: csv.field_size_limit()]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=skip_spaces), [])


def read_records(
    lines: Iterable[str],
    separator: str,
    *,
    skip_spaces: bool,
    strict: bool = True,
    first_line: int = 1,
) -> Iterator[tuple[int, list[str]]]:
    """Each record's line number and cells. The lines must keep their line ends.

    A quoted cell may run over several lines. `skip_spaces` drops the spaces after a separator.
    `strict` refuses a quotation mark that does not close at the end of its cell.
    """
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=skip_spaces, strict=strict)
    start = first_line
    try:
        for cells in reader:
            yield start, cells
            start = first_line + reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"Line {start} has a quotation mark that does not close at the end of its cell, "
            f"or a cell that is too long ({error})."
        ) from None
