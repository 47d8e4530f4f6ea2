"""The ``sna-teach`` command. Each subcommand imports what it needs, so ``--help`` is quick."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from sna_helpers.cli.commands import Command, Commands, default_folder


def init(options: Namespace) -> None:
    """Copy the masters (model answers, marking schemes) and declarations, to read or edit.

    Run in that folder, the other commands use your copies.
    """
    from .authoring.init import init

    init(options.folder)


def release(options: Namespace) -> None:
    """Check the masters, and write the student copies in notebooks/."""
    from .authoring.kit import Kit
    from .release.drafts import release

    release(Kit.find(), options.chapters)


def bundle(options: Namespace) -> None:
    """Make a zip for students, with no answers in it."""
    from .authoring.kit import Kit
    from .release.bundle import bundle

    bundle(Kit.find(), options.chapters, options.output)


def site(options: Namespace) -> None:
    """Run the student chapters, and write them as a static book."""
    from .authoring.kit import Kit
    from .release.book import write_book

    write_book(Kit.find(), options.chapters, options.folder)


def grade(options: Namespace) -> None:
    """Grade a class: write the gradebook, a feedback page for each student, and grades.csv.

    What is already graded is not run again, so use the same command for late work.
    """
    from .authoring.kit import Kit
    from .grading.course import Course
    from .grading.grade import grade
    from .grading.options import Options

    kit = Kit.find()
    chosen = Options(
        options.roster, options.unconfined, options.jobs, options.again, options.accept_outdated
    )
    print(grade(kit, kit.chapter(options.chapter), options.input, Course(options.course), chosen))


def formgrader(options: Namespace) -> int:
    """Open nbgrader's marking page on the course. Other flags go to JupyterLab."""
    from .grading.course import Course
    from .grading.formgrader import formgrader

    return formgrader(Course(options.course), options.flags)


def report(options: Namespace) -> None:
    """Write one page on how the class did, with the mistakes that it made."""
    from .grading.course import Course
    from .grading.report import write_report

    write_report(Course(options.course), options.chapters, options.output)


def export(options: Namespace) -> None:
    """Fill in the gradebook file that you downloaded from your LMS, and zip the feedback pages."""
    from .grading.course import Course
    from .grading.export import export

    course = Course(options.course)
    choices = options.output, options.column, options.auto_only
    export(course, options.chapter, options.gradebook, *choices)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> int:
    commands = Commands("sna-teach", "Teach social network analysis: hand out, grade, report.")
    parsers = {
        function: commands.add(function, passes_flags_on=function is formgrader)
        for function in (bundle, grade, formgrader, report, export, init, release, site)
    }
    function: Command
    for function in init, site:
        parsers[function].add_argument("folder", metavar="DIR", type=Path, help="where to write")
    for function in bundle, report, release, site:
        parsers[function].add_argument(
            "chapters", metavar="CHAPTER", nargs="*", help="default: all"
        )
    for function in grade, export:
        parsers[function].add_argument("chapter", metavar="CHAPTER", help="its number or name")
    for function in grade, formgrader, report, export:
        parsers[function].add_argument(
            "--course",
            metavar="DIR",
            type=Path,
            default=default_folder("course"),
            help="the class's folder (default: course)",
        )
    for function in bundle, report, export:
        parsers[function].add_argument(
            "--output",
            metavar="FILE",
            type=Path,
            required=function is bundle,
            help="where to write",
        )

    add = parsers[grade].add_argument
    source = "an LMS's zip, or a folder; without it, what the course already holds"
    add("input", metavar="INPUT", nargs="?", type=Path, help=source)
    add("--roster", metavar="FILE", type=Path, help="CSV or xlsx; absent students get a row too")
    add(
        "--jobs",
        metavar="N",
        type=_positive,
        help="notebooks at a time (default: one a core, up to 8)",
    )
    add("--again", action="store_true", help="run even those that are already graded")
    add("--accept-outdated", action="store_true", help="hold older copies to changed exercises")
    add("--unconfined", action="store_true", help="run students' code with all your own rights")

    add = parsers[export].add_argument
    template = "the file from your LMS; without it, only the pages are zipped"
    add("gradebook", metavar="GRADEBOOK", nargs="?", type=Path, help=template)
    add(
        "--column", metavar="TITLE", help="the column to fill, if it is not named after the chapter"
    )
    add("--auto-only", action="store_true", help="leave the written question out of the score")
    return commands.run(arguments)
