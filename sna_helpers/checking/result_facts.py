"""Find the function that gives the facts about an exercise's results.

Facts serve where results cannot be compared with a list of right ones, as random results cannot.
The function is given the normalised results of all trials, then the inputs. It returns a dict
from each fact, in words, to its value.
"""

import importlib
import runpy
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from .cases import FILES, CompiledExercise

Facts = Mapping[str, Any]


def facts_function(exercise: CompiledExercise) -> Callable[..., Facts]:
    """``files.module.function`` is in the chapter's own files. ``chapter.function`` is in
    ``sna_helpers/chapters/<chapter>/facts.py``."""
    *place, name = (exercise.facts or "").split(".")
    try:
        if place[0] == FILES:
            path = Path(exercise.folder or "", *place).with_suffix(".py")
            return _run_module(path, path.stat().st_mtime_ns)[name]
        return getattr(importlib.import_module(f"sna_helpers.chapters.{place[0]}.facts"), name)
    except (OSError, ImportError, LookupError, AttributeError) as error:
        raise ValueError(
            f"{exercise.id} is checked by the function {exercise.facts}, which was not found "
            f"({error}). Is the chapter's {FILES} folder beside the notebook?"
        ) from error


@lru_cache(maxsize=32)
def _run_module(path: Path, _modified: int) -> Mapping[str, Any]:
    return runpy.run_path(str(path))
