"""Grade a chapter: take the input in, run what is not yet graded, and publish.

Each stage leaves its work on disk before the next begins, so a run can be killed at any point.
"""

import importlib
import os
import shutil
import statistics
from collections.abc import Iterator
from concurrent.futures import as_completed
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from sna_helpers.checking.cases import CASES_FILE, FILES
from sna_helpers.checking.hashing import digest
from sna_helpers.files import write_whole
from sna_helpers.running.notebook import parse_notebook
from sna_helpers.running.pool import Pool

from ..authoring.compiling import with_hidden_cases
from ..authoring.kit import Kit
from ..lms.intake import Submission, collect
from ..lms.spreadsheets import write_csv
from ..lms.status import Status
from . import confinement
from .admit import admit
from .course import Course, file_digest
from .deadlines import Deadlines
from .examiner import Examiner
from .handout import Handout, Ungradable
from .options import NOTEBOOK_LIMITS, Options
from .records import NOT_SCORED, Entry, Result
from .seed import course_seed

# nbgrader takes seconds to load, so it is imported while the notebooks run.
if TYPE_CHECKING:
    from .gradebook import ChapterBook

MAX_JOBS_UNASKED = 8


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
        options.jobs or min(os.cpu_count() or 1, MAX_JOBS_UNASKED), NOTEBOOK_LIMITS, **host
    ) as pool:
        return _run_stages(kit, chapter, source, course, options, pool)


def _run_stages(
    kit: Kit, chapter: str, source: Path | None, course: Course, options: Options, pool: Pool
) -> str:
    copies = kit.student_copy(chapter), kit.master(chapter)
    handout = Handout(kit.cases(chapter), *(parse_notebook(path.read_bytes()) for path in copies))
    if [cell.id for cell in handout.master.cells] != [cell.id for cell in handout.notebook.cells]:
        raise ValueError(f"The master of {chapter} has changed. Run `sna-teach release` first.")
    course.create()
    deadlines = Deadlines.load(course.deadlines, {*kit.chapters, *course.chapters})
    with course.locked():
        if chapter in course.chapters:  # its marks must fit the exercises as they now stand
            with _book(course, handout) as book:
                book.define()
        if source:
            _take_in(course, handout, source, options.roster)
        if not course.students(chapter):
            raise ValueError(f"No submission of {chapter} was found in {source or course.root}.")
        _examine_all(kit, course, handout, options, pool)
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
        for note in sorted({note for student_grade in found for note in student_grade.result.notes})
        if note.startswith(NOT_SCORED)
    ]
    return summary(course, found, remarks)


@contextmanager
def _book(course: Course, handout: Handout) -> Iterator["ChapterBook"]:
    from .gradebook import ChapterBook, open_gradebook

    with open_gradebook(course) as gradebook:
        yield ChapterBook(gradebook, handout.cases)


def _take_in(course: Course, handout: Handout, source: Path, roster: Path | None) -> None:
    chapter = handout.cases.chapter

    def doubt_marks(student: str, old: bytes, new: bytes) -> None:
        try:
            before, after = (handout.written(handout.open(data)) for data in (old, new))
            same = {each for each in before if before[each] and before[each] == after[each]}
        except Ungradable:
            same = set()
        with _book(course, handout) as book:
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
            reasons += [str(problem)] * (problem.status == Status.ANOTHER_CHAPTER)
    if len(reasons) > 1:
        raise ValueError(
            f"No notebook in {source} is {handout.cases.chapter}, so nothing was taken in. "
            f"Is it another assignment's download? {statistics.mode(reasons)}"
        )


def _pending(course: Course, chapter: str, conditions: str, again: bool) -> dict[str, str]:
    """The students whose result is missing or stale, each with the key that it should have."""
    pending = {}
    for student in course.students(chapter):
        entry = Entry.load(course, chapter, student)
        stored = course.notebook("submitted", student, chapter)
        if entry is None or not stored.is_file():
            continue
        held = file_digest(stored)
        if entry.digest is None:  # put there by hand
            entry.digest = held
            entry.save(course, chapter)
        key = entry.digest + (held if held != entry.digest else "") + conditions
        result = Result.load(course, chapter, student)
        if again or result is None or result.key != key or result.status == Status.GRADER_FAILED:
            pending[student] = key
    return pending


def _examine_all(kit: Kit, course: Course, handout: Handout, options: Options, pool: Pool) -> None:
    chapter, seed = handout.cases.chapter, course_seed(course.root)
    cases = (kit.notebooks / chapter / CASES_FILE).read_text(encoding="utf-8")
    pending = _pending(course, chapter, digest(cases + seed), options.again)
    for student in course.students(chapter) if options.accept_outdated else ():
        result = Result.load(course, chapter, student)
        if result and result.status == Status.OUTDATED_COPY:
            pending.setdefault(student, result.key)
    for student in pending:  # so that no old result stands beside new exercises
        course.record(Result.kind, student, chapter).unlink(missing_ok=True)
    write_whole(course.master(chapter), kit.master(chapter).read_bytes())
    write_whole(course.master(chapter).with_name(CASES_FILE), cases)
    if not pending:
        return
    exercises = with_hidden_cases(handout.cases.exercises, kit.declarations(chapter), seed)
    files = kit.notebooks / chapter / FILES
    examine = Examiner(course, handout, exercises, files, options.accept_outdated).examine
    done = as_completed([pool.submit(examine, *each) for each in pending.items()])
    importlib.import_module("nbgrader.api")
    for future in tqdm(done, desc=chapter, total=len(pending), unit=" notebooks"):
        future.result()
