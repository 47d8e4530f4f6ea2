"""Hold the submissions against a roster: full names, absent students and strangers."""

from collections import Counter
from dataclasses import replace

from ..class_list import ClassList, Member, squash
from ..naming import CANVAS, MOODLE, read_time
from ..status import Status
from .submission import Submission, attempt_at, student_id


def with_roster(submissions: list[Submission], roster: ClassList) -> list[Submission]:
    """The submissions with what the roster knows, then a row for everyone who has none."""
    # A student who is listed twice, say once for each section, is still one student.
    roster.members = list({(m.name, m.ids, m.lms_id): m for m in roster.members}.values())
    lms = Counter(submission.lms for submission in submissions).most_common(1)[0][0]
    matches = roster.match(submissions)
    present = {match.member for match in matches}
    if roster.is_worksheet and lms == MOODLE and present == {None}:
        raise ValueError("No submitter is in the roster. Is it another assignment's worksheet?")
    result = []
    for submission, match in zip(submissions, matches, strict=True):
        if match.member:
            result.append(_identified(submission, match.member, roster))
        elif match.candidates:
            maybe = " or ".join(map(str, match.candidates))
            result.append(
                submission.noted(f"On the roster this may be {maybe}.", needs_review=True)
            )
        else:
            result.append(submission.noted("Not on the roster.", needs_review=True))

    claims = Counter(match.candidates for match in matches if match.candidates)
    perhaps_present = {member for group in claims for member in group}
    present |= {
        member for group, count in claims.items() if count >= len(group) for member in group
    }
    for member in roster.members:
        is_preview = roster.lms == CANVAS and squash(member.name) == "teststudent"
        if member in present or is_preview:
            continue
        absent = _absent(member, roster.lms if roster.lms == lms and member.lms_id else "")
        if member in perhaps_present:
            absent = absent.noted("A submission under this name may be theirs.", needs_review=True)
        result.append(absent)
    return result


def _identified(submission: Submission, member: Member, roster: ClassList) -> Submission:
    submitted, attempt = submission.submitted, submission.attempt
    if roster.is_worksheet and submission.lms == MOODLE:
        submitted = read_time(roster.cell(member.cells, "lastmodifiedsubmission"))
        attempt = attempt_at(submitted)
    return replace(
        submission,
        name=member.name or submission.name,
        aliases=tuple(dict.fromkeys([*member.ids, _absent(member, "").student])),
        submitted=submitted,
        attempt=attempt,
    )


def _absent(member: Member, lms: str) -> Submission:
    """A row under the id that their submission would have, as far as the roster tells it."""
    identifier = member.lms_id if lms else next(iter(member.ids), member.name or member.lms_id)
    return Submission(
        student_id(lms, identifier),
        member.name or identifier,
        lms,
        member.lms_id if lms else "",
        status=Status.ABSENT,
        notes=("Nothing was handed in.",),
        aliases=member.ids,
    )
