"""Grade one stored submission."""

from dataclasses import dataclass, replace
from pathlib import Path

from sna_helpers.checking.cases import CompiledExercise
from sna_helpers.checking.feedback import explain
from sna_helpers.checking.judge import Outcome, Verdict
from sna_helpers.files import write_whole
from sna_helpers.running.names import defines
from sna_helpers.running.notebook import Notebook
from sna_helpers.running.runner import Run, Runner

from ..lms.status import Status
from .course import Course
from .handout import Handout, Ungradable
from .marking_copy import marking_copy
from .records import NOT_SCORED, Result


@dataclass(frozen=True)
class Examiner:
    course: Course
    handout: Handout
    exercises: list[CompiledExercise]  # with their hidden cases
    files: Path
    accept_outdated: bool

    def examine(self, runner: Runner, student: str, key: str) -> None:
        chapter = self.handout.cases.chapter
        notebook = Notebook([], {})
        try:
            data = self.course.notebook("submitted", student, chapter).read_bytes()
            notebook = self.handout.open(data)
            run = runner.run(notebook, self.handout.cases, self.exercises, self.files)
            result = self._result(Result(student, key, Status.GRADED), notebook, run)
        except Ungradable as problem:
            result = Result(student, key, problem.status, [str(problem)], needs_review=True)
        except Exception as error:  # ours, not the student's: no score, and the next run retries
            note = f"The grader failed on this file ({type(error).__name__}: {error})."
            result = Result(student, key, Status.GRADER_FAILED, [note], needs_review=True)
        copy = marking_copy(self.handout, notebook, result)
        write_whole(self.course.notebook("autograded", student, chapter), copy)
        result.save(self.course, chapter)

    def _result(self, result: Result, notebook: Notebook, run: Run) -> Result:
        if not run.finished:
            cause = run.problems[-1] if run.problems else ""
            raise Ungradable(Status.TOO_SLOW, f"The notebook could not be run to its end. {cause}")
        verdicts = {exercise.id: run.verdict(exercise) for exercise in self.exercises}
        lost = [exercise_id for exercise_id, verdict in verdicts.items() if not verdict.passed]
        outdated = [each for each in self.handout.changed_since(notebook) if each in lost]
        if outdated and not self.accept_outdated:
            raise Ungradable(
                Status.OUTDATED_COPY,
                f"{', '.join(outdated)} changed after this copy was handed out, and the copy does "
                "not pass the new version. Grade with the earlier release, or with "
                "--accept-outdated to hold it to the new one.",
            )
        for exercise in self.exercises:
            verdict = _brief(verdicts[exercise.id])
            result.verdicts[exercise.id] = vars(verdict)
            result.feedback[exercise.id] = explain(exercise, verdict)._repr_html_()
            if verdict.status in (
                Outcome.BARRED,
                Outcome.TOO_SLOW,
                Outcome.CHANGED_INPUT,
                Outcome.NOT_RUN,
            ):
                result.notes.append(
                    f"{exercise.id}: {verdict.summary.partition('. ')[0].rstrip('.')}."
                )
        # A cell that could not run here might have run for the student.
        if run.problems and lost:
            result.notes += run.problems[:5]
            result.needs_review = True
        for exercise in self.exercises:
            if exercise.id in lost and (doubt := _doubt(exercise, verdicts[exercise.id], notebook)):
                result.notes.append(doubt)
                result.needs_review = True
        if removed := self.handout.removed_since(notebook):
            result.notes.append(f"{NOT_SCORED} {', '.join(removed)[:200]}.")
        result.written = self.handout.written(notebook)
        for exercise_id, text in result.written.items():
            if text is None:
                result.notes.append(f"The written answer to {exercise_id} was not found.")
                result.needs_review = True
        return result


def _doubt(exercise: CompiledExercise, verdict: Verdict, notebook: Notebook) -> str | None:
    """A sign that the student did more than running their notebook from the top shows."""
    for number, cell in enumerate(notebook.cells, 1):
        if f"✓ {exercise.id}:" in cell.shown:
            return f"Cell {number} was saved with {exercise.id} passing, but it does not pass here."
        if (
            verdict.status == Outcome.UNTRIED
            and cell.kind != "code"
            and defines(cell.source, exercise.name)
        ):
            return f"Cell {number} may answer {exercise.id}, but it is not a code cell."
    return None


def _brief(verdict: Verdict) -> Verdict:
    """A flood of a result is not kept."""
    if len(str(verdict.call)) < 100_000:
        return verdict
    return replace(
        verdict, status=Outcome.NOT_RUN, summary="Your result is far too large.", call=None
    )
