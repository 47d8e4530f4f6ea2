"""Take submissions into the course. A file that is replaced is kept in ``earlier/``."""

from collections.abc import Callable

from sna_helpers.files import write_whole

from ..lms.intake import Submission
from ..lms.status import Status
from .course import Course, file_digest
from .records import Entry


def _entry(submission: Submission) -> Entry:
    return Entry(
        student=submission.student,
        name=submission.name,
        lms=submission.lms,
        lms_id=submission.lms_id,
        aliases=list(submission.aliases),
        origin=submission.origin,
        submitted=submission.submitted.isoformat() if submission.submitted else None,
        attempt=list(submission.attempt) if submission.attempt else None,
        status=submission.status,
        notes=list(submission.notes),
        needs_review=submission.needs_review,
        digest=file_digest(submission.path) if submission.path else None,
    )


def _noted(entry: Entry, note: str, needs_review: bool) -> Entry:
    if note not in entry.notes:
        entry.notes.append(note)
    entry.needs_review |= needs_review
    return entry


def _which_counts(old: Entry | None, new: Entry) -> Entry:
    if old is None or (
        old.digest is None and (new.status != Status.ABSENT or old.status == Status.ABSENT)
    ):
        return new
    if new.status == Status.ABSENT:
        return old
    if new.digest is None:
        return _noted(old, f"Another upload was not used ({new.status}): {new.origin}", True)
    if new.digest == old.digest:
        # Handing the same file in again does not make it late.
        is_earlier = new.attempt and old.attempt and new.attempt < old.attempt
        keeps_time = old.submitted and old.submitted != new.submitted and not is_earlier
        if (old.lms and not new.lms) or keeps_time:
            old.aliases = new.aliases or old.aliases
            return old
        new.aliases = new.aliases or old.aliases
        return new
    if not (old.attempt and new.attempt and old.lms == new.lms) or new.attempt == old.attempt:
        note = "This file replaces another from an earlier run; nothing shows which is the later."
        return _noted(new, note, True)
    if new.attempt < old.attempt:
        return _noted(old, f"An older attempt was not used: {new.origin}", False)
    return _noted(new, "This attempt replaces one from an earlier run.", False)


def admit(
    course: Course, chapter: str, submission: Submission, on_replace: Callable[[bytes, bytes], None]
) -> None:
    """``on_replace`` gets the old and the new notebook before either is touched."""
    new = _entry(submission)
    old = Entry.load(course, chapter, new.student)
    stored = course.notebook("submitted", new.student, chapter)
    held = file_digest(stored) if stored.is_file() else None
    if old and old.lms and not new.lms and held and new.digest == held:
        return  # the course's own copy says less than the LMS did
    entry = _which_counts(old, new)
    # The same upload again leaves the stored copy alone: it may have been mended by hand.
    is_known = held and old and old.digest == new.digest
    if submission.path and entry.digest == new.digest != held and not is_known:
        data = submission.path.read_bytes()
        if held:
            earlier = course.root / "earlier" / new.student / chapter / f"{held}.ipynb"
            write_whole(earlier, stored.read_bytes())
            on_replace(stored.read_bytes(), data)
        write_whole(stored, data)
    entry.save(course, chapter)
