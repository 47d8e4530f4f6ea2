"""Where a network comes from: a file, the course, or a graph that is already in memory."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx

from sna_helpers.datasets.bundled import READERS
from sna_helpers.datasets.downloaded import DOWNLOADS
from sna_helpers.datasets.loading import load
from sna_helpers.datasets.names import entries
from sna_helpers.reading.read import read_graph

COURSE_NETWORKS = [*READERS, "alliances_1904", "signed_15_nodes"]
UPLOADS = Path("uploads")
MAX_QUICK_BYTES = 100_000
_NOT_NETWORKS = {".ipynb", ".json", ".py", ".md", ".html", ".pdf", ".png", ".svg", ".jpg"}
_ARGUMENTS = [name for name in inspect.signature(read_graph).parameters if name != "path"]


@dataclass(frozen=True)
class Source:
    """A network that has been chosen, but perhaps not read yet."""

    name: str
    code: str  # the Python that sets G
    load: Callable[[], nx.Graph]
    quick: bool = True  # whether to read it while the user waits


def from_graph(G: nx.Graph) -> Source:
    """A copy, so that later changes to the graph do not put it out of step with its measures."""
    copy = G.copy()
    return Source(str(G.name or "network"), "# G is the graph that you passed in.", lambda: copy)


def is_course_name(name: str) -> bool:
    return name in (entry.name for entry in entries().values()) and not Path(name).is_file()


def from_course(name: str) -> Source:
    return Source(name, f"G = sna.load({name!r})", lambda: load(name), quick=name not in DOWNLOADS)


def from_file(path: Path, arguments: Mapping[str, Any]) -> Source:
    """The file, to be read with these arguments of `read_graph`."""
    written = ", ".join(filter(None, [repr(path.as_posix()), write_arguments(arguments)]))
    return Source(
        path.name.partition(".")[0],
        f"G = sna.read_graph({written})",
        lambda: read_graph(path, **{**arguments, "quiet": True}),
        quick=not path.is_file() or path.stat().st_size <= MAX_QUICK_BYTES,
    )


def nearby_files() -> list[Path]:
    """The files in the working folder, and in its `files` and `uploads`, that may be networks."""
    return [
        path
        for folder in (Path(), Path("files"), UPLOADS)
        for path in sorted(folder.glob("[!.]*"))
        if path.is_file() and path.suffix.lower() not in _NOT_NETWORKS
    ]


def write_arguments(arguments: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())


def parse_arguments(text: str) -> dict[str, str | int | None]:
    """The arguments of `read_graph` in a text. They are read as plain values and never run.

    >>> parse_arguments('directed=True, sep=";"')
    {'directed': True, 'sep': ';'}
    """
    try:
        match ast.parse(f"f({text})", mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=keywords):
                arguments = {str(word.arg): ast.literal_eval(word.value) for word in keywords}
            case _:
                raise ValueError
    except (SyntaxError, TypeError, ValueError):
        raise ValueError(
            'Write the arguments as name=value, with text in quotes: directed=True, source="Who".'
        ) from None
    for name, value in arguments.items():
        if name not in _ARGUMENTS:
            raise ValueError(f"There is no argument {name}=. They are {', '.join(_ARGUMENTS)}.")
        if not isinstance(value, str | int | None):
            raise ValueError(f"{name}= takes text in quotes, a whole number, True or False.")
    return arguments
