"""The hidden test in each master, for stock nbgrader. Its gradebook stores this module's name."""

import os
from dataclasses import replace
from typing import Any

from sna_helpers.checking.cases import number_of
from sna_helpers.checking.check import assess, show
from sna_helpers.checking.feedback import explain

from .authoring.compiling import with_hidden_cases
from .authoring.kit import Kit
from .grading.options import GRADING_LIMITS
from .grading.seed import course_seed


def check_hidden(exercise_id: str, answer: Any) -> None:
    """Raise an AssertionError unless the answer is right on the hidden cases."""
    kit = Kit.find()
    chapter = kit.chapter(number_of(exercise_id))
    grading = os.environ.get("NBGRADER_EXECUTION") == "autograde"
    seed = course_seed(kit.root / "course") if grading else "master"
    (public,) = [
        exercise for exercise in kit.cases(chapter).exercises if exercise.id == exercise_id
    ]
    (exercise,) = with_hidden_cases([public], kit.declarations(chapter), seed)
    exercise = replace(exercise, cases=exercise.cases[len(public.cases) :], mistakes=[])
    verdict = assess(exercise, answer, GRADING_LIMITS)
    if not verdict.passed:
        show(explain(exercise, verdict))
        raise AssertionError(f"On a hidden case: {verdict.summary}")
