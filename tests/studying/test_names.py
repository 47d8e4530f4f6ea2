"""Which lesson cells an answer depends on."""

import pytest

from sna_helpers.checking.cases import LessonCell
from sna_helpers.running.job import JobCell
from sna_helpers.running.names import cells_to_run, names_read, names_set


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("def f(G):\n    n = len(G)\n    return n + offset", {"len", "offset"}),
        ("def f(G=G): return G", {"G"}),
        ("def f():\n    global total\n    total += 1", {"total"}),
        ("def f():\n    return [x for x in xs], x", {"xs", "x"}),
        ("seen = {1}\nnew = [x for x in x if x in seen]", {"x", "seen"}),
        ("for team in teams:\n    seen.add(team)", {"teams", "seen"}),
        ("count += 1", {"count"}),
        ("%time f(karate)", {"time", "f", "karate"}),
    ],
)
def test_names_read(source, read):
    assert names_read(source) == read


@pytest.mark.parametrize(
    ("source", "touched"),
    [
        ("import numpy.linalg, scipy as sp\nsizes = [n for n in ns]", {"numpy", "sp", "sizes"}),
        ("town.add_edge(a, b)", {"town", "a"}),
        ("town.nodes[1]['age'] = 3", {"town"}),
        ("grow(town)", {"town"}),
        ("print(town.degree(1))\nsna.draw(town)", set()),
    ],
)
def test_names_set(source, touched):
    assert names_set(source) == touched


def test_only_the_lesson_cells_behind_an_answer_run():
    lesson = ["town = load()", "sna.draw(town, **look)", "big = town.copy()", "other = load()"]
    known = [LessonCell(sorted(names_set(cell)), sorted(names_read(cell))) for cell in lesson]

    def run_for(answer):
        cells = enumerate(zip([*lesson, answer], [*known, None], strict=True))
        chosen = cells_to_run([JobCell(number=n, source=s, lesson=x) for n, (s, x) in cells])
        return [cell["number"] for cell in chosen]

    assert run_for("answer = len(big)") == [0, 2, 4]
    assert run_for("eval('other')") == [0, 1, 2, 3, 4]
