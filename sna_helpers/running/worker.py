"""The student's process: run a notebook's cells, and try each answer on the inputs it was sent.

It reports through a file of JSON lines. Each step is announced before it begins, so that the
supervisor knows what to blame, and to leave out next time, if this process dies in it.
"""

import ast
import builtins
import json
import linecache
import random
import re
import sys
from typing import IO, Any, Unpack

import numpy as np
from IPython.core.interactiveshell import InteractiveShell

import sna_helpers

from ..checking.attempt import (
    Attempt,
    attempt_function,
    attempt_value,
    describe_error,
    refuse_input,
)
from ..checking.bars import Bars, watch_new_threads
from ..checking.watch import Limits
from .job import Event, ExerciseInputs, Job, Step, StepKind
from .names import cells_to_run, defines

_CHECK_CALL = re.compile(r"""^[^#\n]*check\(\s*["']([\w.]+)""", re.MULTILINE)


class Restart(BaseException):
    """What an answer left behind, such as a flood of memory, could harm the next."""


def error_types(attempt: Attempt) -> set[str]:
    return {call["error"]["type"] for call in attempt.get("calls", ()) if "error" in call}


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, dict) and all(v is None for v in value.values()))


def _is_missing(answer: Any, attempt: Attempt) -> bool:
    return _is_blank(answer) or "NotImplementedError" in error_types(attempt)


class Worker:
    def __init__(self, shell: InteractiveShell, job: Job, events: IO[str]) -> None:
        self.shell, self.job, self.events = shell, job, events
        self.namespace = shell.user_ns
        self.exercises = {exercise["id"]: exercise for exercise in job["exercises"]}
        self.tried: set[str] = set()
        # What each name has held, and what was checked in its place.
        self.offered: dict[str, list[Any]] = {exercise_id: [] for exercise_id in self.exercises}
        self.cell = 0
        self.step = Step(id="", kind="statement", cell=0, sets=[])
        self.too_early: list[tuple[int, str, list[str]]] = []
        self.last_check = {
            exercise_id: cell["number"]
            for cell in job["cells"]
            for exercise_id in _CHECK_CALL.findall(cell["source"])
        }

    def report(self, **event: Unpack[Event]) -> None:
        self.events.write(json.dumps(event) + "\n")
        self.events.flush()

    def run(self) -> None:
        sna_helpers.check = self.on_check
        sna_helpers.hint = lambda exercise: None
        builtins.input = refuse_input
        sys.breakpointhook = lambda *args, **kwargs: None
        watch_new_threads()
        _seed()
        try:
            self.run_cell(0, self.job["setup"])
            for cell in cells_to_run(self.job["cells"]):
                self.run_cell(cell["number"], cell["source"])
            for number, source, names in self.too_early:
                if any(_is_blank(self.namespace.get(name)) for name in names):
                    self.run_cell(number, source, last_try=True)
            for exercise_id, exercise in self.exercises.items():
                if exercise_id not in self.tried:
                    self.try_answer(exercise, at_end=True)
        except Restart:
            return
        self.report(finished=True)

    def run_cell(self, number: int, source: str, last_try: bool = False) -> None:
        """One statement at a time, so that one that fails costs no more than itself."""
        self.cell = number
        if not self.begin(f"{number}", "statement", source):
            return
        try:
            try:
                tree = ast.parse(source)
            except SyntaxError:
                source = self.shell.transform_cell(source)
                tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.failed(source, f"has a syntax error ({error})".replace("<unknown>, ", ""))
            return
        lines = source.splitlines(keepends=True)
        linecache.cache[f"<cell {number}>"] = (len(source), None, lines, f"<cell {number}>")
        values = [
            self.exercises[e] for e in self.defined_in(source) if not self.exercises[e]["inputs"]
        ]
        for statement in tree.body:
            text = "".join(lines[statement.lineno - 1 : statement.end_lineno])
            raised = self.run_statement(statement, text)
            if isinstance(raised, NameError) and values and not last_try:
                # Perhaps it was moved above what it needs: it gets a second go at the end.
                self.too_early.append((number, source, [exercise["name"] for exercise in values]))
                return

    def run_statement(self, statement: ast.stmt, text: str) -> BaseException | None:
        kind: StepKind = (
            "expression" if isinstance(statement, ast.Expr | ast.Assert) else "statement"
        )
        if not self.begin(f"{self.cell}:{statement.lineno}:{statement.col_offset}", kind, text):
            return None
        try:
            code = self.shell.compile(ast.Module([statement], []), f"<cell {self.cell}>", "exec")
            exec(code, self.namespace)
        except MemoryError:
            self.report(out_of_memory=True)
            raise Restart from None
        except Restart:
            raise
        except BaseException as error:
            if not isinstance(error, NotImplementedError):
                described = describe_error(error)
                self.failed(text, f"raised {described['type']}: {described['message']}")
            return error
        for exercise_id in self.defined_in(text):
            self.offered[exercise_id].append(
                self.namespace.get(self.exercises[exercise_id]["name"])
            )
        return None

    def defined_in(self, source: str) -> list[str]:
        return [
            exercise["id"]
            for exercise in self.exercises.values()
            if defines(source, exercise["name"])
        ]

    def begin(self, step: str, kind: StepKind, source: str) -> bool:
        if step in self.job["skip"]:
            return False
        self.step = Step(id=step, kind=kind, cell=self.cell, sets=self.defined_in(source))
        self.report(step=self.step)
        return True

    def failed(self, source: str, what: str) -> None:
        step = Step(id="", kind="statement", cell=self.cell, sets=self.defined_in(source))
        self.report(failed=(step, what))

    def on_check(self, exercise: Any = None, answer: Any = None) -> None:
        """Stands in for ``sna.check``. What counts is the value of the exercise's own name."""
        if exercise in self.exercises and self.last_check.get(exercise, self.cell) == self.cell:
            self.offered[exercise].append(answer)
            self.try_answer(self.exercises[exercise], at_end=False)
            self.report(step=self.step)

    def try_answer(self, exercise: ExerciseInputs, at_end: bool) -> None:
        step = Step(id=exercise["id"], kind="answer", cell=self.cell, sets=[exercise["id"]])
        self.report(step=step)
        answer = self.namespace.get(exercise["name"])
        attempt = self.attempt(exercise, answer)
        if at_end and _is_missing(answer, attempt):
            attempt = self.attempt_offered(exercise, answer) or attempt
        errors = error_types(attempt)
        # A check that comes before its answer, or before a helper, waits for the end.
        if not at_end and (_is_missing(answer, attempt) or "NameError" in errors):
            return
        self.report(attempt=(exercise["id"], attempt))
        if attempt.get("stopped") or "MemoryError" in errors:
            raise Restart
        self.tried.add(exercise["id"])

    def attempt_offered(self, exercise: ExerciseInputs, blank: Any) -> Attempt | None:
        """Find an answer that was renamed, or that a blank copy of its cell has overwritten."""
        for answer in reversed(self.offered[exercise["id"]]):
            if answer is not blank:
                self.namespace[exercise["name"]] = answer
                if not _is_missing(answer, attempt := self.attempt(exercise, answer)):
                    return attempt
        self.namespace[exercise["name"]] = blank
        return None

    def attempt(self, exercise: ExerciseInputs, answer: Any) -> Attempt:
        if exercise["inputs"] is None:
            return attempt_value(answer)
        _seed()
        limits = Limits(*self.job["limits"])
        bars = Bars(exercise["barred"], exercise["allowed"], exercise["standard_bars"])
        return attempt_function(
            answer, exercise["inputs"], bars, exercise["trials"], limits, self.report
        )


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)
