"""``sna-teach formgrader``: nbgrader's marking page, on this course."""

import signal
from collections.abc import Sequence

from sna_helpers.cli.lab import run_jupyterlab

from .course import Course
from .gradebook import put_scripts_on_path
from .publish import refresh


def formgrader(course: Course, flags: Sequence[str]) -> int:
    course.must_have_grades()
    course.create()
    put_scripts_on_path()
    print("When you have marked, press Ctrl-C twice here to update grades.csv and the pages.")
    flags = [f"--ServerApp.root_dir={course.root.resolve()}", *flags]
    status = run_jupyterlab(course.root, "/formgrader/gradebook", flags)
    # Where the first Ctrl-C is enough to stop JupyterLab, the second arrives here.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        refresh(course)
    finally:
        signal.signal(signal.SIGINT, interrupt)
    print(f"{course.grades} and the feedback pages have your marks.")
    return status
