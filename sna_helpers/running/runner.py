"""Get every answer out of a notebook, whatever its other cells do.

When a worker dies or has to be stopped, the step that it was in takes the blame, and a new worker
runs the notebook without that step.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Self

from ..checking.attempt import Attempt
from ..checking.cases import ChapterCases, CompiledExercise
from ..checking.hashing import digest
from ..checking.judge import UNTRIED, Outcome, Verdict, judge
from ..checking.watch import Limits, Stopwatch
from .job import Event, ExerciseInputs, Job, JobCell, Step
from .names import defines
from .notebook import Notebook
from .process import Host, RunnerFailed
from .worker import error_types

MAX_RESTARTS = 40
CAN_FORK = sys.platform == "linux"
_LACKING = {"ModuleNotFoundError", "FileNotFoundError", "PermissionError"}


@dataclass(frozen=True)
class NotebookLimits:
    """Seconds of CPU time."""

    answers: Limits = Limits()
    expression: float = 3  # a top-level statement that sets no name, such as a trial call
    statement: float = 30
    notebook: float = 120


@dataclass
class Run:
    attempts: dict[str, Attempt] = field(default_factory=dict)
    # Why an exercise's name was never set.
    faults: dict[str, str] = field(default_factory=dict)
    # Top-level statements that were stopped, and whatever lacked a library or file, in words.
    problems: list[str] = field(default_factory=list)
    skip: list[str] = field(default_factory=list)
    finished: bool = False
    cpu: float = 0

    def verdict(self, exercise: CompiledExercise) -> Verdict:
        attempt = self.attempts.get(exercise.id)
        verdict = judge(exercise, attempt) if attempt else UNTRIED
        if verdict.status == Outcome.UNTRIED and exercise.id in self.faults:
            return Verdict(Outcome.NOT_RUN, self.faults[exercise.id])
        return verdict


class _Events:
    """Reads a worker's reports into a Run as they come."""

    def __init__(self, path: Path, run: Run, limits: NotebookLimits) -> None:
        self.path, self.run, self.limits = path, run, limits
        self.position = 0
        self.step: Step | None = None
        self.out_of_memory = False
        self.watch = Stopwatch(0)
        self.cpu_before = run.cpu

    def read(self) -> bool:
        with self.path.open("rb") as file:
            file.seek(self.position)
            lines = file.read().rpartition(b"\n")[0].splitlines(keepends=True)
        self.position += sum(map(len, lines)) + bool(lines)
        for line in lines:
            with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
                self._take(json.loads(line))  # a line that fails is not the worker's
        return bool(lines)

    def _take(self, event: Event) -> None:
        if "step" in event:
            step = event["step"]
            self.step = Step(id=step["id"], kind=step["kind"], cell=step["cell"], sets=step["sets"])
        elif "attempt" in event:
            exercise_id, attempt = event["attempt"]
            self.run.attempts[exercise_id] = attempt
            for error in sorted(error_types(attempt) & _LACKING):
                self.run.problems.append(f"The answer to {exercise_id} raised {error}.")
        elif "failed" in event:
            step, what = event["failed"]
            self.blame(step, what)
            if what.partition(":")[0].removeprefix("raised ") in _LACKING:
                self.run.problems.append(f"Cell {step['cell']} {what}.")
        elif "out_of_memory" in event:
            self.out_of_memory = True
        elif "finished" in event:
            self.run.finished = True
        elif "unconfined" in event and not self.step:
            raise RunnerFailed(f"The notebook could not be confined: {event['unconfined']}")

    def blame(self, step: Step, what: str) -> None:
        for exercise_id in step["sets"]:
            self.run.faults[exercise_id] = f"Cell {step['cell']}, which holds this answer, {what}."

    def overdue(self, cpu: float) -> str | None:
        self.run.cpu = self.cpu_before + cpu
        if self.read() or not self.step:
            self.watch = Stopwatch(cpu)
        kind, limits = self.step and self.step["kind"], self.limits
        allowed = {"answer": limits.answers.call + 2, "expression": limits.expression}.get(
            kind or "", limits.statement
        )
        late = self.watch.overrun(cpu, allowed, limits.answers.waiting + 2)
        return "ran too long and was stopped" if late or self.run.cpu > limits.notebook else None


class Runner:
    """Runs one notebook at a time. ``host`` is the host's module, then its arguments."""

    def __init__(
        self,
        limits: NotebookLimits,
        host: Sequence[str] = (f"{__package__}.host",),
    ) -> None:
        self.limits = limits
        self._host = Host(host, CAN_FORK)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._host.close()

    def run(
        self,
        notebook: Notebook,
        cases: ChapterCases,
        exercises: Sequence[CompiledExercise],
        files: Path | None = None,
    ) -> Run:
        """``files`` is a folder that the notebook expects beside it. Check ``Run.finished``."""
        cells = [
            JobCell(number=number, source=source, lesson=cases.lesson.get(digest(source)))
            for number, source in _cells_of_code(notebook, exercises)
        ]
        limits = astuple(self.limits.answers)
        run = Run()
        for _ in range(MAX_RESTARTS):
            wanted = [_inputs_only(each) for each in exercises if each.id not in run.attempts]
            job = Job(
                setup=cases.setup, cells=cells, limits=limits, exercises=wanted, skip=run.skip
            )
            self._run_once(job, run, files)
            run.finished = run.finished or all(
                exercise.id in run.attempts for exercise in exercises
            )
            if run.finished or run.cpu > self.limits.notebook:
                break
        return run

    def _run_once(self, job: Job, run: Run, files: Path | None) -> None:
        with tempfile.TemporaryDirectory(prefix="sna-run-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "scratch").mkdir()
            if files and files.is_dir():
                shutil.copytree(files, folder / "scratch" / files.name)
            (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
            (folder / "events").touch()
            events = _Events(folder / "events", run, self.limits)
            reason = self._host.run(folder, events.overdue)
            events.read()
        step = events.step
        if run.finished:
            return
        if step is None or step["cell"] == 0:
            raise RunnerFailed("The process that runs the notebook ended before its first cell.")
        what = reason or ("ran out of memory" if events.out_of_memory else "ended its own process")
        if step["kind"] == "answer":
            run.attempts.setdefault(step["id"], {"fault": f"Your answer {what}."})
        else:
            run.skip.append(step["id"])
            run.problems.append(f"Cell {step['cell']} {what}.")
            events.blame(step, what)


def _cells_of_code(
    notebook: Notebook, exercises: Sequence[CompiledExercise]
) -> list[tuple[int, str]]:
    """Each with its number. A raw or Markdown cell counts if it alone holds an answer."""
    lacking = [exercise.name for exercise in exercises if not defines(notebook.code, exercise.name)]
    return [
        (number, cell.source)
        for number, cell in enumerate(notebook.cells, 1)
        if cell.kind == "code" or any(defines(cell.source, name) for name in lacking)
    ]


def _inputs_only(exercise: CompiledExercise) -> ExerciseInputs:
    return ExerciseInputs(
        id=exercise.id,
        name=exercise.name,
        inputs=exercise.inputs if exercise.is_function else None,
        barred=exercise.bars.barred,
        allowed=exercise.bars.allowed,
        standard_bars=exercise.bars.standard_bars,
        trials=exercise.trials,
    )
