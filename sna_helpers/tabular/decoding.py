"""From a file's bytes to text."""

from typing import NamedTuple


class Decoded(NamedTuple):
    text: str  # without the byte-order mark
    encoding: str  # the one that worked
    byte_order_mark: bytes  # empty if the file has none
    lossy: bool  # whether some bytes made no sense, and were replaced


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Try this encoding, then the one that a byte-order mark names, UTF-8 and Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import, and writing a table does not need it

    result = UnicodeDammit(
        data, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"]
    )
    used = result.original_encoding or "utf-8"
    mark = "\ufeff".encode(used, "ignore")
    return Decoded(
        (result.unicode_markup or "").removeprefix("\ufeff"),
        used,
        mark if data.startswith(mark) else b"",
        result.contains_replacement_characters,
    )
