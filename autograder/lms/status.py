"""How far a student's work on a chapter has got. The values are the words in grades.csv."""

from enum import StrEnum


class Status(StrEnum):
    # What came in
    RECEIVED = "ok"
    ABSENT = "absent"
    NO_NOTEBOOK = "no notebook"
    TOO_LARGE = "too large"
    UNREADABLE_ARCHIVE = "unreadable archive"
    UNREADABLE_FILE = "unreadable file"
    # Why a file has no score
    EMPTY = "empty"
    DAMAGED = "damaged"
    NOT_A_NOTEBOOK = "not a notebook"
    ANOTHER_CHAPTER = "another chapter"
    OUTDATED_COPY = "outdated copy"
    TOO_SLOW = "too slow"
    GRADER_FAILED = "grader failed"
    NOT_YET_GRADED = "not yet graded"
    # Scored, in part or in whole
    NEEDS_MARKING = "needs marking"
    GRADED = "graded"
    MARKED_BY_HAND = "marked by hand"
