"""Settings with which unmodified nbgrader works on a kit's masters."""

import secrets
import shutil
from pathlib import Path
from typing import Any

from sna_helpers.checking.cases import CASES_FILE

from .grading.gradebook import put_scripts_on_path
from .release.student_copy import steps


def _add_cases(assignment: str, **_others: Any) -> None:
    """nbgrader calls this from the kit's root, with a pattern for the assignment's name."""
    for released in Path("release").glob(assignment):
        shutil.copyfile(Path("notebooks", released.name, CASES_FILE), released / CASES_FILE)


def configure(c: Any) -> None:
    put_scripts_on_path()
    c.CourseDirectory.source_directory = "solutions"
    c.GenerateAssignment.preprocessors = [
        f"{step.__module__}.{step.__name__}" for step in steps(with_database=True)
    ]
    c.GenerateAssignment.post_convert_hook = f"{__name__}._add_cases"
    c.Execute.timeout = 300
    # A test cell that is skipped has no output, which nbgrader counts as a pass.
    c.Execute.skip_cells_with_tag = secrets.token_hex()
