"""What passes between the runner and a worker, as JSON: a job one way, and events the other."""

from typing import Literal, TypedDict

from ..checking.attempt import Attempt
from ..checking.cases import LessonCell
from ..checking.encoding import JSONValue

StepKind = Literal["statement", "expression", "answer"]


class ExerciseInputs(TypedDict):
    """As much of an exercise as a worker may know: it has no right results."""

    id: str
    name: str
    inputs: list[list[JSONValue]] | None  # None for a value
    barred: list[str]
    allowed: list[str]
    standard_bars: bool
    trials: int


class JobCell(TypedDict):
    number: int
    source: str
    lesson: LessonCell | None  # None unless the cell is as it was handed out


class Job(TypedDict):
    setup: str
    cells: list[JobCell]
    limits: tuple[float, float, float, int]
    exercises: list[ExerciseInputs]
    skip: list[str]  # the steps in which an earlier worker died


class Step(TypedDict):
    """A statement or an answer that the worker is about to run."""

    id: str
    kind: StepKind
    cell: int
    sets: list[str]  # the exercises whose names it defines


class Event(TypedDict, total=False):
    """An event with no keys says only that the worker is still at work."""

    step: Step
    attempt: tuple[str, Attempt]  # with the exercise's id
    failed: tuple[Step, str]  # with what went wrong
    out_of_memory: bool
    finished: bool
    unconfined: str
