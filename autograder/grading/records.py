"""What a course remembers of each student's work on a chapter, as two small JSON files."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Self

from sna_helpers.files import write_whole

from ..lms.class_list import describe
from ..lms.status import Status
from .course import Course

FORMAT = 1
NOT_SCORED = "Handed out, but not scored:"


@dataclass
class _Record:
    kind: ClassVar[str]
    student: str

    def save(self, course: Course, chapter: str) -> None:
        text = json.dumps({"format": FORMAT} | vars(self))
        write_whole(course.record(self.kind, self.student, chapter), text)

    @classmethod
    def load(cls, course: Course, chapter: str, student: str) -> Self | None:
        path = course.record(cls.kind, student, chapter)
        if not path.is_file():
            return None
        try:
            fields = json.loads(path.read_bytes())
            if fields.pop("format") <= FORMAT:
                return cls(**fields)
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{path} is damaged. Delete it, and grade the input again.") from None
        raise ValueError(f"{course.root} was graded by a newer version of this kit.")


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
    """What grading made of it. Unless the status is Status.GRADED, there are no verdicts."""

    kind = "result"
    key: str  # the same for the same file, exercises, seed and options
    status: Status
    notes: list[str] = field(default_factory=list)
    needs_review: bool = False
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    feedback: dict[str, str] = field(default_factory=dict)  # HTML
    written: dict[str, str | None] = field(default_factory=dict)  # None when not found

    def passed(self, exercise_id: str) -> bool | None:
        verdict = self.verdicts.get(exercise_id)
        return None if verdict is None else verdict["status"] == "passed"
