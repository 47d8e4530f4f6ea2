"""nbgrader's gradebook.db, read and written a chapter at a time.

nbgrader's own methods commit, and total every score, for each row. That is quick enough for a
chapter's cells, but not for a class. So students' rows are written in one transaction through its
models, and a test holds them against the rows that its methods write.
"""

import os
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from sqlalchemy import ColumnElement, Select, create_engine, delete, insert, or_, select, update
from sqlalchemy.exc import DatabaseError, OperationalError

from sna_helpers.checking.cases import ChapterCases, grade_id
from sna_helpers.files import replacing

from .course import Course
from .records import Entry

Row = Mapping[str, object]  # a value for each of some columns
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


def _model_of(cell: api.BaseCell) -> Any:
    return api.Grade if isinstance(cell, api.GradeCell) else api.Comment


def _by_hand(model: Any) -> ColumnElement[bool]:
    """Whether a person has put anything in a row."""
    if model is api.Comment:
        return model.manual_comment.is_not(None)
    return or_(model.manual_score.is_not(None), model.extra_credit.is_not(None))


class ChapterBook:
    """A chapter's part of the gradebook, with a cell for each exercise of any of its editions."""

    def __init__(self, gradebook: api.Gradebook, editions: Sequence[ChapterCases]) -> None:
        self.gradebook, self.db, self.chapter = gradebook, gradebook.db, editions[0].chapter
        self.written = {exercise_id for each in editions for exercise_id in each.written}
        self.points = {
            id: worth for each in reversed(editions) for id, worth in each.points.items()
        }
        # By the name of each cell that takes a score, or a comment, its exercise.
        self.graded = {self._cell("check", id): id for id in self.points}
        self.commented = {self._cell("answer", id): id for id in self.points}

    def _cell(self, role: str, exercise_id: str) -> str:
        return grade_id("written" if exercise_id in self.written else role, exercise_id)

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
            .where(api.Notebook.name == self.chapter)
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

    def _cells(self) -> list[api.BaseCell]:
        query = select(api.BaseCell).join(api.Notebook).where(api.Notebook.name == self.chapter)
        return list(self.db.scalars(query))

    def _dropped_cells(self) -> list[api.BaseCell]:
        names = {api.GradeCell: self.graded, api.SolutionCell: self.commented}
        return [cell for cell in self._cells() if cell.name not in names[type(cell)]]

    def _has_marks(self, cell: api.BaseCell) -> bool:
        model = _model_of(cell)
        return bool(
            self.db.scalar(select(model.id).where(model.cell_id == cell.id, _by_hand(model)))
        )

    def refuse_to_drop_marks(self) -> None:
        for cell in filter(self._has_marks, self._dropped_cells()):
            raise ValueError(
                f"{self.chapter} no longer has the exercise of the cell {cell.name}, but marks or "
                "comments were made on it. Put it back, or grade into a new --course."
            )

    def define(self) -> None:
        """Bring the chapter's cells into line with its editions. No person's mark is dropped."""
        query = select(api.Notebook.id).where(api.Notebook.name == self.chapter)
        if self.db.scalar(query) is None:
            self.gradebook.update_or_create_assignment(self.chapter)
            self.gradebook.add_notebook(self.chapter, self.chapter)
        for cell in self._dropped_cells():
            if not self._has_marks(cell):
                self.db.execute(delete(_model_of(cell)).where(_model_of(cell).cell_id == cell.id))
                self.db.delete(cell)
        self.db.commit()
        cells = {(type(cell), cell.name): cell for cell in self._cells()}
        place = self.chapter, self.chapter
        for name, exercise_id in self.graded.items():
            cell, points = cells.get((api.GradeCell, name)), self.points[exercise_id]
            if cell is None or cell.max_score != points:
                kind = "markdown" if exercise_id in self.written else "code"
                self.gradebook.update_or_create_grade_cell(
                    name, *place, max_score=points, cell_type=kind
                )
        for name in self.commented:
            if (api.SolutionCell, name) not in cells:
                self.gradebook.add_solution_cell(name, *place)

    def _write(self, statement: Any, rows: Sequence[Row]) -> None:
        if rows:
            self.db.execute(statement, rows)

    def record(
        self, entries: list[Entry], scores: Mapping[str, Mapping[str, float | None]]
    ) -> None:
        """Enter each submission. ``scores`` has, by student, every exercise of their edition,
        with its automatic score if there is one."""
        notebooks = self._submit(entries)
        cells = {(_model_of(cell), cell.name): cell.id for cell in self._cells()}
        for model, names in (api.Grade, self.graded), (api.Comment, self.commented):
            wanted = {
                (student, name)
                for student in notebooks
                for name, exercise_id in names.items()
                if exercise_id in scores.get(student, ())
            }
            present = self.db.execute(self._rows(model, model.id, _by_hand(model))).all()
            missing = [
                {
                    "id": api.new_uuid(),
                    "notebook_id": notebooks[student],
                    "cell_id": cells[model, name],
                }
                for student, name in sorted(wanted - {(row[0], row[1]) for row in present})
            ]
            self._write(insert(model), missing)
            for student, name, row, is_marked in present:
                if student in scores and (student, name) not in wanted and not is_marked:
                    self.db.execute(delete(model).where(model.id == row))
        grade, changes = api.Grade, []
        query = self._rows(
            grade, grade.id, grade.auto_score, grade.manual_score, grade.needs_manual_grade
        )
        for student, cell, row, old, manual, pending in self.db.execute(query).all():
            new = scores.get(student, {}).get(self.graded.get(cell, ""))
            if new != old:
                pending = pending if manual is not None else new is None
                changes.append({"id": row, "auto_score": new, "needs_manual_grade": pending})
        self._write(update(api.Grade), changes)
        self.db.commit()

    def _submit(self, entries: list[Entry]) -> dict[str, str]:
        """Each student's submitted notebook, added where it is new."""
        named = api.Notebook.name == self.chapter
        notebook, assignment = self.db.execute(
            select(api.Notebook.id, api.Notebook.assignment_id).where(named)
        ).one()
        students = set(self.db.scalars(select(api.Student.id)))
        query = select(api.SubmittedAssignment.student_id, api.SubmittedNotebook.id)
        query = query.join(api.SubmittedAssignment.notebooks)
        query = query.where(api.SubmittedNotebook.notebook_id == notebook)
        notebooks: dict[str, str] = dict(map(tuple, self.db.execute(query)))
        rows: dict[type, list[Row]] = {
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
