"""Grade a chapter: take the input in, run what is not yet graded, and publish.

Each stage leaves its work on disk before the next begins, so a run can be killed at any point.
"""

import os
import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sna_helpers.checking.cases import ChapterCases
from sna_helpers.files import write_whole
from sna_helpers.running.pool import Pool

from ..authoring.kit import Kit
from ..lms.intake import Submission, collect
from ..lms.spreadsheets import write_csv
from ..lms.status import Status
from . import confinement
from .admit import admit
from .course import Course
from .deadlines import Deadlines
from .examining import examine_pending
from .handout import Handout, Ungradable, handout_of
from .handouts import Handouts
from .options import NOTEBOOK_LIMITS, Options
from .records import NOT_SCORED

# nbgrader takes seconds to load, so it is imported while the notebooks run.
if TYPE_CHECKING:
    from .gradebook import ChapterBook

MAX_DEFAULT_JOBS = 8


def grade(kit: Kit, chapter: str, source: Path | None, course: Course, options: Options) -> str:
    """Returns the summary. With no ``source``, grades what the course already holds."""
    if not options.unconfined and (reason := confinement.why_unavailable()):
        raise ValueError(
            f"Students' code cannot be confined here: {reason}. Nothing was graded. With "
            "--unconfined it runs anyway, with all your own rights to files and the network."
        )
    if source and not source.exists():
        raise ValueError(f"{source} does not exist.")
    if source and course.root.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"The course folder {course.root} lies in the input. Use --course.")
    secret = [course.root, *vars(kit).values(), *([source] if source else [])]
    confined = [confinement.__name__, *(str(path.resolve()) for path in secret)]
    host = {} if options.unconfined else {"host": confined}
    with Pool(
        options.jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS), NOTEBOOK_LIMITS, **host
    ) as pool:
        return _run_stages(kit, chapter, source, course, options, pool)


def _run_stages(
    kit: Kit, chapter: str, source: Path | None, course: Course, options: Options, pool: Pool
) -> str:
    kit.require_released(chapter)
    course.create()
    deadlines = Deadlines.load(course.deadlines, {*kit.chapters, *course.chapters})
    with course.locked():
        handouts = Handouts(course, chapter)
        current = _bring_up_to_date(handouts, kit, options)
        if source:
            _take_in(course, handouts.load(), source, options.roster)
        if not course.students(chapter):
            raise ValueError(f"No submission of {chapter} was found in {source or course.root}.")
        write_whole(course.master(chapter), kit.master(chapter).read_bytes())
        examine_pending(kit, handouts, current, options, pool)
        from .publish import publish
        from .summary import summary

        found = publish(course)[chapter]
    ids = [x for s in found for x in (s.entry.student, s.entry.lms_id, *s.entry.aliases)]
    remarks = [
        f"deadlines.toml gives an extension to {unknown}, who is not in this class."
        for unknown in deadlines.unused_extensions(chapter, ids)
    ]
    remarks += [
        f"{note} Unless you removed it from {kit.exercises}, grade from your own kit's folder."
        for note in sorted({note for each in found for note in each.result.notes})
        if note.startswith(NOT_SCORED)
    ]
    return summary(course, found, remarks, current)


def _bring_up_to_date(handouts: Handouts, kit: Kit, options: Options) -> int:
    """Keep the kit's edition, and give its number. It replaces an earlier one only if the
    instructor asks for a regrade, or made the change themselves."""
    current = handouts.keep(kit)
    replaced = [
        old
        for old in handouts.numbers()
        if old != current
        and (
            options.accept_outdated
            or (
                handouts.can_replace(current, old)
                and (options.again or handouts.is_own_change(old, kit))
            )
        )
    ]
    if replaced and handouts.chapter in handouts.course.chapters:
        staying = [handouts.cases(n) for n in handouts.numbers() if n not in replaced]
        with _book(handouts.course, staying) as book:
            book.refuse_to_drop_marks()
    for old in replaced:
        handouts.remove(old)
    return current


@contextmanager
def _book(course: Course, editions: list[ChapterCases]) -> Iterator["ChapterBook"]:
    from .gradebook import ChapterBook, open_gradebook

    with open_gradebook(course) as gradebook:
        yield ChapterBook(gradebook, editions)


def _take_in(course: Course, handouts: list[Handout], source: Path, roster: Path | None) -> None:
    handout = handouts[-1]
    chapter = handout.cases.chapter

    def written(data: bytes) -> dict[str, str | None]:
        notebook = handout.open(data)
        return handout_of(notebook, handouts).written(notebook)

    def doubt_marks(student: str, old: bytes, new: bytes) -> None:
        try:
            before, after = written(old), written(new)
            same = {each for each in before if before[each] and before[each] == after.get(each)}
        except Ungradable:
            same = set()
        with _book(course, [each.cases for each in handouts]) as book:
            book.ask_to_confirm(student, set(book.graded.values()) - same)

    staging = course.root / ".staging"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        intake = collect(source, chapter, staging, roster=roster, fits=handout.fits)
        _refuse_another_chapter(handout, source, intake.submissions)
        # Ann and ann are one student, and on some disks one folder.
        known = {student.casefold(): student for student in course.students(chapter)}
        for found in intake.submissions:
            submission = replace(found, student=known.get(found.student.casefold(), found.student))
            admit(course, chapter, submission, partial(doubt_marks, submission.student))
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    account = course.root / "intake" / f"{chapter} from {source.resolve().name}.csv"
    account.parent.mkdir(exist_ok=True)
    write_csv(account, ["file", "what became of it"], intake.files)
    print(f"Files in the input: {len(intake.files)}. What became of each is in {account}")


def _refuse_another_chapter(handout: Handout, source: Path, found: list[Submission]) -> None:
    """The wrong week's download would take the place of the whole class's work."""
    reasons = []
    for path in filter(None, (submission.path for submission in found)):
        try:
            handout.open(path.read_bytes())
            return
        except Ungradable as problem:
            if problem.status == Status.ANOTHER_CHAPTER:
                reasons.append(str(problem))
    if len(reasons) > 1:
        raise ValueError(
            f"No notebook in {source} is {handout.cases.chapter}, so nothing was taken in. "
            f"Is it another assignment's download? {statistics.mode(reasons)}"
        )
