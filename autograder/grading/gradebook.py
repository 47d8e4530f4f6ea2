"""nbgrader's gradebook.db, read and written a chapter at a time.

nbgrader's own methods commit, and total every score, for each row. For a class, the same rows are
written here in one transaction through its models.
"""

import os
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from sqlalchemy import Select, create_engine, delete, insert, select, update
from sqlalchemy.exc import DatabaseError, OperationalError

from sna_helpers.checking.cases import ChapterCases, grade_id
from sna_helpers.files import replacing

from .course import Course
from .records import Entry

# The formgrader puts names into its pages as they are.
_NO_MARKUP = str.maketrans("<>\"'&", "‹›”’+")


@dataclass
class Mark:
    """What a person has done with one exercise."""

    manual: float | None = None
    extra: float | None = None
    comment: str | None = None
    to_confirm: bool = False


def put_scripts_on_path() -> None:
    """nbgrader runs ``alembic`` by name, also from an environment that is not activated."""
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")


def _create(url: str) -> None:
    """nbgrader would start a second Python to ask alembic for its schema's version."""
    engine = create_engine(url)
    with engine.begin() as connection:
        MigrationContext.configure(connection).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    engine.dispose()
    api.Gradebook(url).close()


@contextmanager
def open_gradebook(course: Course) -> Iterator[api.Gradebook]:
    remedy = "It holds your marks. Restore it from a backup, or grade into a new --course."
    if not course.gradebook.exists() or not course.gradebook.stat().st_size:
        if course.grades.exists():
            raise ValueError(f"{course.gradebook} is missing or empty. {remedy}")
        with replacing(course.gradebook) as partial:
            _create(f"sqlite:///{partial}")
    try:
        with api.Gradebook(f"sqlite:///{course.gradebook}") as gradebook:
            yield gradebook
    except OperationalError as error:
        advice = "Close any program that has it open, see that it can be written, and try again."
        raise ValueError(f"{course.gradebook} cannot be used: {error.orig}. {advice}") from error
    except DatabaseError as error:
        raise ValueError(f"{course.gradebook} is damaged: {error.orig}. {remedy}") from error


class ChapterBook:
    def __init__(self, gradebook: api.Gradebook, cases: ChapterCases) -> None:
        self.gradebook, self.db, self.cases = gradebook, gradebook.db, cases
        self.graded = {grade_id("check", exercise.id): exercise.id for exercise in cases.exercises}
        self.commented = {
            grade_id("answer", exercise.id): exercise.id for exercise in cases.exercises
        }
        for exercise_id in cases.written:
            self.graded[grade_id("written", exercise_id)] = exercise_id
            self.commented[grade_id("written", exercise_id)] = exercise_id

    def _rows(self, model: Any, *columns: Any) -> Select[Any]:
        """For each grade or comment of this chapter: its student, its cell's name, and more."""
        return (
            select(api.SubmittedAssignment.student_id, api.BaseCell.name, *columns)
            .select_from(model)
            .join(api.BaseCell, api.BaseCell.id == model.cell_id)
            .join(api.SubmittedNotebook, api.SubmittedNotebook.id == model.notebook_id)
            .join(
                api.SubmittedAssignment,
                api.SubmittedAssignment.id == api.SubmittedNotebook.assignment_id,
            )
            .join(api.Notebook, api.Notebook.id == api.BaseCell.notebook_id)
            .where(api.Notebook.name == self.cases.chapter)
        )

    def marks(self) -> dict[str, dict[str, Mark]]:
        """By student, then exercise."""
        marks: dict[str, dict[str, Mark]] = defaultdict(lambda: defaultdict(Mark))
        grade = api.Grade
        query = self._rows(grade, grade.manual_score, grade.extra_credit, grade.needs_manual_grade)
        for student, cell, manual, extra, pending in self.db.execute(query):
            if cell in self.graded:
                to_confirm = pending and manual is not None
                marks[student][self.graded[cell]] = Mark(manual, extra, None, to_confirm)
        query = self._rows(api.Comment, api.Comment.manual_comment)
        for student, cell, comment in self.db.execute(query):
            if cell in self.commented:
                marks[student][self.commented[cell]].comment = comment
        return marks

    def ask_to_confirm(self, student: str, exercises: Iterable[str]) -> None:
        """Marks that were given for an earlier answer stay, but go back on the marker's list."""
        cells = [cell for cell, exercise_id in self.graded.items() if exercise_id in set(exercises)]
        query = self._rows(api.Grade, api.Grade.id).where(
            api.SubmittedAssignment.student_id == student,
            api.BaseCell.name.in_(cells),
            api.Grade.manual_score.is_not(None),
        )
        rows = [{"id": row.id, "needs_manual_grade": True} for row in self.db.execute(query)]
        self._write(update(api.Grade), rows)
        self.db.commit()

    def define(self) -> None:
        """Bring the chapter's cells into line with the bank. No person's mark is ever dropped."""
        chapter, book = self.cases.chapter, self.gradebook
        query = select(api.Notebook.id).where(api.Notebook.name == chapter)
        if self.db.scalar(query) is None:
            book.update_or_create_assignment(chapter)
            book.add_notebook(chapter, chapter)
        notebook = self.db.scalar(query)
        points = {
            exercise.id: exercise.points for exercise in self.cases.exercises
        } | self.cases.written
        kinds = {api.GradeCell: dict(self.graded), api.SolutionCell: dict(self.commented)}
        for cell in self.db.query(api.BaseCell).filter_by(notebook_id=notebook).all():
            exercise_id = kinds[type(cell)].pop(cell.name, None)
            if exercise_id is None:
                self._retire(cell)
            elif isinstance(cell, api.GradeCell):
                cell.max_score = points[exercise_id]
        for name, exercise_id in kinds[api.GradeCell].items():
            kind = "markdown" if exercise_id in self.cases.written else "code"
            fields = {"max_score": points[exercise_id], "cell_type": kind}
            self.db.add(api.GradeCell(name=name, notebook_id=notebook, **fields))
        for name in kinds[api.SolutionCell]:
            self.db.add(api.SolutionCell(name=name, notebook_id=notebook))
        self.db.commit()

    def _retire(self, cell: api.BaseCell) -> None:
        model = api.Grade if isinstance(cell, api.GradeCell) else api.Comment
        by_hand = model.manual_score if model is api.Grade else model.manual_comment
        if self.db.scalar(select(model.id).where(model.cell_id == cell.id, by_hand.is_not(None))):
            self.db.rollback()
            raise ValueError(
                f"{self.cases.chapter} no longer has the exercise of the cell {cell.name}, but "
                "marks or comments were made on it. Put it back, or grade into a new --course."
            )
        self.db.execute(delete(model).where(model.cell_id == cell.id))
        self.db.delete(cell)

    def _write(self, statement: Any, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.db.execute(statement, rows)

    def record(self, entries: list[Entry], scores: dict[str, dict[str, float]]) -> None:
        """Enter each submission with its automatic scores; an exercise without one gets none."""
        notebooks = self._submit(entries)
        query = select(api.BaseCell.name, api.BaseCell.type, api.BaseCell.id).join(api.Notebook)
        query = query.where(api.Notebook.name == self.cases.chapter)
        cells = {(name, kind): cell for name, kind, cell in self.db.execute(query)}
        for model, kind, names in (
            (api.Grade, "GradeCell", self.graded),
            (api.Comment, "SolutionCell", self.commented),
        ):
            present = set(map(tuple, self.db.execute(self._rows(model))))
            missing = [
                {"id": api.new_uuid(), "notebook_id": notebook, "cell_id": cells[name, kind]}
                for student, notebook in notebooks.items()
                for name in names
                if (student, name) not in present
            ]
            self._write(insert(model), missing)
        grade, changes = api.Grade, []
        query = self._rows(
            grade, grade.id, grade.auto_score, grade.manual_score, grade.needs_manual_grade
        )
        for student, cell, row, old, manual, pending in self.db.execute(query).all():
            new = scores.get(student, {}).get(self.graded[cell])
            if new != old:
                pending = pending if manual is not None else new is None
                changes.append({"id": row, "auto_score": new, "needs_manual_grade": pending})
        self._write(update(api.Grade), changes)
        self.db.commit()

    def _submit(self, entries: list[Entry]) -> dict[str, str]:
        """Each student's submitted notebook, added where it is new."""
        named = api.Notebook.name == self.cases.chapter
        notebook, assignment = self.db.execute(
            select(api.Notebook.id, api.Notebook.assignment_id).where(named)
        ).one()
        students = set(self.db.scalars(select(api.Student.id)))
        query = select(api.SubmittedAssignment.student_id, api.SubmittedNotebook.id)
        query = query.join(api.SubmittedAssignment.notebooks)
        query = query.where(api.SubmittedNotebook.notebook_id == notebook)
        notebooks: dict[str, str] = dict(map(tuple, self.db.execute(query)))
        rows: dict[Any, list[dict[str, Any]]] = {
            model: [] for model in (api.Student, api.SubmittedAssignment, api.SubmittedNotebook)
        }
        for entry in entries:
            if entry.student not in students:
                name = entry.name.translate(_NO_MARKUP)[:128]
                person = {"last_name": name, "lms_user_id": entry.lms_id}
                rows[api.Student].append({"id": entry.student, "first_name": "", **person})
            if entry.student not in notebooks:
                submission, notebooks[entry.student] = api.new_uuid(), api.new_uuid()
                rows[api.SubmittedAssignment].append(
                    {"id": submission, "assignment_id": assignment, "student_id": entry.student}
                )
                links = {"assignment_id": submission, "notebook_id": notebook}
                rows[api.SubmittedNotebook].append({"id": notebooks[entry.student], **links})
        for model, new in rows.items():
            self._write(insert(model), new)
        return notebooks
