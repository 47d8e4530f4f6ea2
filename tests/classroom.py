"""Invented submissions, for tests and benchmarks."""

import copy
import csv
import json
import re
from pathlib import Path

from autograder.authoring.kit import Kit
from autograder.grading.confinement import why_unavailable

KIT = Kit.installed()
FLAGS = ["--jobs=1", *(["--unconfined"] if why_unavailable() else [])]
GIRVAN_NEWMAN = "06_girvan_newman"


def text(cell):
    return "".join(cell["source"])


def code(source):
    return {
        "cell_type": "code",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }


def markdown(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


class Work:
    """A student copy that can be filled in."""

    def __init__(self, chapter=GIRVAN_NEWMAN, kit=KIT):
        self.notebook = json.loads(kit.student_copy(chapter).read_bytes())
        master = json.loads(kit.master(chapter).read_bytes())
        self.models = {
            cell["id"].removeprefix("answer-"): re.sub(
                r" *### (BEGIN|END) SOL.*\n?", "", text(cell)
            )
            for cell in master["cells"]
            if cell["id"].startswith("answer-")
        }

    @property
    def cells(self):
        return self.notebook["cells"]

    def index(self, cell_id):
        return [cell.get("id") for cell in self.cells].index(cell_id)

    def cell(self, cell_id):
        return self.cells[self.index(cell_id)]

    def answer(self, **sources):
        for name, source in sources.items():
            self.cell(f"answer-{name}")["source"] = source
        return self

    def solve(self):
        for cell in self.cells:
            if cell["id"].startswith("written-"):
                cell["source"] = "Any graph has a dendrogram."
        return self.answer(**self.models)

    def insert(self, before, *cells):
        place = len(self.cells) if before is None else self.index(before)
        for count, cell in enumerate(copy.deepcopy(cells)):
            cell.setdefault("id", f"own-{len(self.cells)}")
            self.cells.insert(place + count, cell)
        return self

    def remove(self, cell_id):
        return self.cells.pop(self.index(cell_id))

    def save(self, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(json.dumps(self.notebook), encoding="utf-8")
        return path


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def read_grades(course):
    with (Path(course) / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
