"""The list of data sets: what each is, whom to cite, and which one a typed name means."""

import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from ..paths import DATA
from .bundled import WorkedExample, read_json


@dataclass(frozen=True)
class Entry:
    """One data set in the catalogue."""

    name: str
    about: str
    citation: str
    terms: str
    example: WorkedExample | None = None  # its entry in worked_examples.json, if it is one


def _key(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").replace("-", " ").split())


@cache
def entries() -> dict[str, Entry]:
    real = tomllib.loads((DATA / "catalogue.toml").read_text(encoding="utf-8"))
    found = [Entry(name, **facts) for name, facts in real.items()]
    found += [
        Entry(example["name"], example["note"], example["source"], "A teaching example.", example)
        for example in read_json("worked_examples.json")["examples"]
        if example["edges"]
    ]
    return {_key(entry.name): entry for entry in found}


def look_up(name: str) -> Entry:
    """The data set of this name, whatever its case, hyphens and underscores."""
    known, key = entries(), _key(str(name))
    if key in known:
        return known[key]
    near = [other for other in known if len(key) > 2 and (key in other or other in key)]
    near = near or get_close_matches(key, known)
    guesses = " or ".join(repr(known[other].name) for other in near)
    suggestion = f" Did you mean {guesses}?" if near else ""
    raise ValueError(f"No data set is called {name!r}.{suggestion} sna.catalogue() lists them all.")
