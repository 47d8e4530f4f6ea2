"""What a course remembers of each student's work on a chapter, as two small JSON files."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Self

from sna_helpers.checking.cases import Case
from sna_helpers.checking.judge import Outcome, Verdict
from sna_helpers.files import write_whole

from ..lms.class_list import describe
from ..lms.status import Status
from .course import Course

FORMAT = 2
NOT_SCORED = "Handed out, but not scored:"
_FORMAT_1_KEY_SUFFIX = 16  # a digest of the cases and the seed


@dataclass
class _Record:
    kind: ClassVar[str]
    student: str

    def save(self, course: Course, chapter: str) -> None:
        text = json.dumps({"format": FORMAT} | vars(self), default=vars)
        write_whole(course.record(self.kind, self.student, chapter), text)

    @classmethod
    def load(cls, course: Course, chapter: str, student: str) -> Self | None:
        path = course.record(cls.kind, student, chapter)
        if not path.is_file():
            return None
        try:
            stored = json.loads(path.read_bytes())
            version = stored.pop("format")
            if version == 1:
                _migrate_format_1(stored)
            if version <= FORMAT:
                return cls._from_json(stored | {"status": Status(stored["status"])})
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(f"{path} is damaged. Delete it, and grade the input again.") from None
        raise ValueError(f"{course.root} was graded by a newer version of this kit.")

    @classmethod
    def _from_json(cls, stored: Any) -> Self:
        return cls(**stored)


def _migrate_format_1(stored: Any) -> None:
    stored["needs_review"] = stored.pop("needs_eye")
    if "key" in stored:
        stored["key"] = stored["key"][:-_FORMAT_1_KEY_SUFFIX]


@dataclass
class Entry(_Record):
    """Who handed in what, and when."""

    kind = "entry"
    name: str
    lms: str
    lms_id: str
    aliases: list[str]
    origin: str
    submitted: str | None
    attempt: list[int] | None
    status: Status
    notes: list[str]
    needs_review: bool
    digest: str | None  # of the file as it came in; None when there is none

    def __str__(self) -> str:
        return describe(self.name, self.student)

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.submitted) if self.submitted else None


@dataclass
class Result(_Record):
    """What grading made of it. Unless the status is GRADED, there are no verdicts."""

    kind = "result"
    key: str  # the digest of the file as it came in and, if it was mended by hand, as it is
    status: Status
    notes: list[str] = field(default_factory=list)
    needs_review: bool = False
    handout: int = 1  # the number of the edition that it was graded against
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    feedback: dict[str, str] = field(default_factory=dict)  # HTML
    written: dict[str, str | None] = field(default_factory=dict)  # None when not found

    @classmethod
    def _from_json(cls, stored: Any) -> Self:
        verdicts = {id: _verdict(each) for id, each in stored["verdicts"].items()}
        return cls(**stored | {"verdicts": verdicts})

    def flag(self, note: str) -> None:
        """Ask a person to look at this work, and say why."""
        self.notes.append(note)
        self.needs_review = True

    def passed(self, exercise_id: str) -> bool | None:
        """None if the grader could not say."""
        verdict = self.verdicts.get(exercise_id)
        return None if verdict is None or verdict.status == Outcome.NOT_JUDGED else verdict.passed


def _verdict(stored: Any) -> Verdict:
    case = stored["case"] and Case(*stored["case"])
    return Verdict(**stored | {"status": Outcome(stored["status"]), "case": case})
