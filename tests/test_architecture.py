"""What may import what, and that every library is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest

from autograder.release.bundle import INSTRUCTORS_ONLY

ROOT = Path(__file__).parents[1]
LIBRARY = "measures", "drawing", "reading", "datasets", "checking", "running", "widgets"


def imports_in(folder):
    """The full name of everything that is imported beneath a folder, with the file."""
    for path in (ROOT / folder).rglob("*.py"):
        package = ".".join(path.relative_to(ROOT).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((each.name, path) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((f"{module}.{each.name}", path) for each in node.names)


@pytest.mark.parametrize(
    ("folder", "banned"),
    [
        ("sna_helpers", "autograder nbgrader"),
        *((f"sna_helpers/{part}", "sna_helpers.chapters sna_helpers.cli") for part in LIBRARY),
        ("sna_helpers/measures", "sna_helpers.drawing sna_helpers.widgets IPython matplotlib"),
        ("sna_helpers/drawing", "sna_helpers.widgets IPython"),
        ("autograder/authoring", "autograder.release autograder.grading autograder.lms"),
        ("autograder/release", "autograder.grading autograder.lms"),
        ("autograder/lms", "autograder.grading autograder.release autograder.authoring"),
    ],
)
def test_imports_run_one_way(folder, banned):
    imports = list(imports_in(folder))
    prefixes = tuple(f"{name}." for name in banned.split())
    assert imports and [each for each in imports if f"{each[0]}.".startswith(prefixes)] == []


def plain(name):
    return re.match(r"[\w.-]*", name)[0].lower().replace("_", "-")


@pytest.mark.parametrize("folder", ["sna_helpers", "autograder", "tests"])
def test_every_imported_library_is_declared(folder):
    requirements = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    if folder == "sna_helpers":  # a bundle installs only these
        requirements, marker, _ = requirements.partition(INSTRUCTORS_ONLY)
        assert marker
    declared = requirements.splitlines()
    if folder == "tests":
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        declared += project["optional-dependencies"]["test"]
    installed = packages_distributions()
    libraries = {name.partition(".")[0] for name, _ in imports_in(folder)} & installed.keys()
    libraries -= {"sna_helpers", "autograder", *sys.stdlib_module_names}
    undeclared = [
        library
        for library in libraries
        if not set(map(plain, installed[library])) & set(map(plain, declared))
    ]
    assert libraries and undeclared == []
