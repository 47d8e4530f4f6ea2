"""Results that a lesson shows, but whose working is one of its exercises."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..checking.encoding import JSONValue, decode


def stored_file(chapter: str) -> Path:
    return Path(__file__).with_name(chapter) / "stored.json"


@cache
def _read(chapter: str) -> dict[str, JSONValue]:
    return json.loads(stored_file(chapter).read_bytes())


class StoredValues:
    """A chapter's results, worked out in advance. ``stored["name"]`` gives a fresh copy of one."""

    def __init__(self, package: str) -> None:
        self._chapter = package.rpartition(".")[2]

    def __getitem__(self, name: str) -> Any:
        values = _read(self._chapter)
        if name not in values:
            raise KeyError(f"Nothing is stored as {name!r}. Choose from: {', '.join(values)}.")
        return decode(values[name])

    def __repr__(self) -> str:
        return f"Stored values: {', '.join(_read(self._chapter))}"
