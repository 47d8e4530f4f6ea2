"""docs/writing-exercises.md, followed to the letter, and what release must refuse."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom import GIRVAN_NEWMAN, Work, code, markdown, read_grades

from autograder.authoring.kit import Kit
from autograder.cli import main
from autograder.grading.confinement import why_unavailable

PAGE = Path(__file__).parents[2] / "docs" / "writing-exercises.md"
BLOCKS = re.findall(
    r"```(?:python|markdown)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL
)
DECLARATION, STATEMENT, ANSWER = BLOCKS
FLAGS = ["--jobs=1", *["--unconfined"] * bool(why_unavailable())]


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """Every chapter but 06 is dropped."""
    assert main(["init", str(tmp_path / "mon cours d'été")]) == 0
    monkeypatch.chdir(tmp_path / "mon cours d'été")
    kit = Kit.find()
    for chapter in set(kit.chapters) - {GIRVAN_NEWMAN}:
        shutil.rmtree(kit.solutions / chapter)
    return kit


def add_exercise(kit, declaration=DECLARATION, statement=STATEMENT, answer=ANSWER):
    with (kit.exercises / f"{GIRVAN_NEWMAN}.py").open("a", encoding="utf-8") as file:
        file.write(declaration)
    master = json.loads(kit.master(GIRVAN_NEWMAN).read_bytes())
    master["cells"] += [markdown(statement) | {"id": "0a1b2c3d"}, code(answer) | {"id": "4e5f6a7b"}]
    kit.master(GIRVAN_NEWMAN).write_text(json.dumps(master), encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_add_an_exercise_hand_it_out_and_grade_it(kit, tmp_path, capsys, monkeypatch):
    Work().solve().save("in/older.ipynb")
    add_exercise(kit)
    assert main(["grade", "06", "in", *FLAGS]) == 1
    assert "sna-teach release" in capsys.readouterr().err
    assert main(["release"]) == 0
    assert [path.name for path in kit.notebooks.iterdir()] == [GIRVAN_NEWMAN]

    Work(kit=kit).solve().save("in/newer.ipynb")
    assert main(["grade", "06", "in", *FLAGS]) == 0
    grades = read_grades("course")
    assert (grades["newer"]["auto_score"], grades["newer"]["auto_max"]) == ("19", "19")
    assert (grades["older"]["status"], grades["older"]["auto_score"]) == ("outdated copy", "")
    assert "06.reach" in grades["older"]["note"]

    path = kit.exercises / f"{GIRVAN_NEWMAN}.py"
    before, _, after = path.read_text(encoding="utf-8").rpartition("points=3")
    path.write_text(f"{before}points=5{after}", encoding="utf-8")
    assert main(["release"]) == 0
    assert main(["grade", "06", "--accept-outdated", *FLAGS]) == 0
    assert [row["auto_score"] for row in read_grades("course").values()] == ["21", "16"]

    assert main(["bundle", "06", "--output", "week6.zip"]) == 0
    with zipfile.ZipFile("week6.zip") as bundle:
        everything = b"".join(map(bundle.read, bundle.namelist()))
        bundle.extractall(tmp_path)
    seed = Path("course/seed").read_bytes()
    for secret in seed, b"near - {node}", b"check_hidden", b"Marking scheme", b"Mistake(":
        assert secret not in everything
    script = (
        "import sna_helpers as s; print(s.__file__); s.check('06.reach', lambda G, n: len(G[n]))"
    )
    said = subprocess.check_output(
        [sys.executable, "-Xutf8", "-c", script], cwd=tmp_path / "sna-course", encoding="utf-8"
    )
    assert "sna-course" in said and "you stopped after one step" in said

    monkeypatch.chdir(tmp_path)  # outside the kit, the installed chapter is used
    assert main(["grade", "06", str(kit.solutions.parent / "in" / "newer.ipynb"), *FLAGS]) == 0
    assert "Needs your eye:\n  Handed out, but not scored: 06.reach." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"answer": ANSWER.replace("near - {node}", "near")}, "the model answer fails"),
        ({"declaration": DECLARATION.replace("G.degree(node)", "reach(G, node)")}, "passes"),
        ({"statement": STATEMENT + re.sub("###.*", "", ANSWER)}, "leaks"),
        ({"answer": ANSWER.replace("BEGIN SOLUTION", "BEGIN SOLUTOIN")}, "needs exactly one cell"),
        ({"answer": ANSWER.replace("END SOLUTION", "")}, "do not pair up"),
        ({"declaration": ""}, "No exercise is declared"),
        ({"declaration": "EXERCISES.append("}, "cannot be loaded: SyntaxError"),
    ],
)
def test_a_faulty_exercise_is_refused_and_the_last_release_stays(kit, capsys, change, words):
    add_exercise(kit, **change)
    before = contents(Path.cwd())
    assert main(["release"]) == 1
    assert words in capsys.readouterr().err
    assert contents(Path.cwd()) == before


def test_init_overwrites_nothing(kit, capsys):
    assert main(["init", "."]) == 1
    assert "already there" in capsys.readouterr().err and kit.chapters == [GIRVAN_NEWMAN]
