"""Each student's grade for a chapter: results, marks and lateness, put together."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from nbgrader.api import Gradebook

from sna_helpers.checking.cases import ChapterCases

from ..authoring.kit import Kit
from ..lms.status import Status
from .course import Course
from .deadlines import Deadlines
from .gradebook import ChapterBook, Mark
from .handouts import Handouts
from .records import Entry, Result


@dataclass(frozen=True)
class ExerciseScore:
    """One exercise of one student."""

    exercise_id: str
    points: float
    is_written: bool
    auto: float | None
    mark: Mark

    @property
    def score(self) -> float | None:
        base = self.auto if self.mark.manual is None else self.mark.manual
        return None if base is None else base + (self.mark.extra or 0)


def _total(scores: list[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return sum(known) if len(known) == len(scores) else None


@dataclass(frozen=True)
class StudentGrade:
    cases: ChapterCases
    entry: Entry
    result: Result
    lines: list[ExerciseScore]
    penalty: float
    lateness: str

    def _part(self, written: bool) -> list[ExerciseScore]:
        return [line for line in self.lines if line.is_written == written]

    @property
    def auto_score(self) -> float | None:
        graded = self.result.status == Status.GRADED
        return _total([line.auto for line in self._part(False)]) if graded else None

    @property
    def auto_max(self) -> float:
        return sum(line.points for line in self._part(False))

    @property
    def max_score(self) -> float:
        return sum(line.points for line in self.lines)

    def _penalised(self, lines: list[ExerciseScore]) -> float | None:
        total = _total([line.score for line in lines])
        return None if total is None else round(total * (1 - self.penalty), 4)

    @property
    def score(self) -> float | None:
        """None until every exercise has a score."""
        return self._penalised(self.lines)

    @property
    def score_without_written(self) -> float | None:
        return self._penalised(self._part(False))

    @property
    def unmarked(self) -> list[str]:
        return [line.exercise_id for line in self.lines if line.score is None]

    @property
    def status(self) -> Status:
        if self.result.status != Status.GRADED:
            return self.result.status if self.score is None else Status.MARKED_BY_HAND
        return Status.NEEDS_MARKING if self.unmarked else Status.GRADED

    @property
    def doubts(self) -> list[str]:
        doubts = []
        for line in self.lines:
            if line.mark.to_confirm:
                doubts.append(f"The mark on {line.exercise_id} was given for an earlier attempt.")
            if not 0 <= (line.mark.manual or 0) <= line.points:
                doubts.append(f"The mark on {line.exercise_id} is not within 0 to {line.points:g}.")
        return doubts

    @property
    def needs_review(self) -> bool:
        settled = self.status == Status.MARKED_BY_HAND
        flagged = self.entry.needs_review or self.result.needs_review
        return bool(self.doubts) or (flagged and not settled)

    @property
    def note(self) -> str:
        notes = [*self.entry.notes, *self.result.notes, *self.doubts, self.lateness]
        if self.status == Status.NEEDS_MARKING:
            notes.append(f"Unmarked: {', '.join(self.unmarked)}.")
        return " ".join(filter(None, notes))


def _without_result(entry: Entry, handout: int) -> Result:
    if entry.digest is None:
        return Result(entry.student, "", entry.status, [], entry.status != Status.ABSENT, handout)
    note = "Grading was interrupted. Run `sna-teach grade` again."
    return Result(entry.student, "", Status.NOT_YET_GRADED, [note], True, handout)


def student_grades(course: Course, chapter: str, gradebook: Gradebook) -> Iterator[StudentGrade]:
    """Those with a result come first, and each is read only when it is asked for."""
    handouts = Handouts(course, chapter)
    editions = {number: handouts.cases(number) for number in handouts.numbers()}
    deadlines = Deadlines.load(course.deadlines, {*Kit.find().chapters, *course.chapters})
    marks = ChapterBook(gradebook, list(editions.values())).marks()

    def grade_of(entry: Entry, result: Result) -> StudentGrade:
        cases, own = editions[result.handout], marks[entry.student]
        lines = []
        for exercise_id, points in cases.points.items():
            passed = result.passed(exercise_id)
            auto = None if passed is None else points * passed
            is_written = exercise_id in cases.written
            lines.append(ExerciseScore(exercise_id, points, is_written, auto, own[exercise_id]))
        ids = [entry.student, entry.lms_id, *entry.aliases]
        late = deadlines.penalty(chapter, ids, entry.time) if entry.digest else (0.0, "")
        return StudentGrade(cases, entry, result, lines, *late)

    loaded = (Entry.load(course, chapter, student) for student in course.students(chapter))
    entries = [entry for entry in loaded if entry]
    # A roster may know a student by another id than the LMS's zip does.
    present = {alias.casefold() for entry in entries if entry.digest for alias in entry.aliases}
    in_use, others = [], []
    for entry in entries:
        result = Result.load(course, chapter, entry.student) if entry.digest else None
        if result and result.key.startswith(entry.digest or "") and result.handout in editions:
            in_use.append(result.handout)
            yield grade_of(entry, result)
        elif entry.status != Status.ABSENT or entry.student.casefold() not in present:
            others.append(entry)
    usual = statistics.mode(in_use or [max(editions)])
    for entry in others:
        yield grade_of(entry, _without_result(entry, usual))
