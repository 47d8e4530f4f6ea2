"""Who is in a roster or a downloaded gradebook, and which row is which student's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from .naming import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .spreadsheets import read_spreadsheet

# Headings as `squash` gives them. The ids are in order of preference for naming a student.
ID_HEADINGS = (
    *("username", "sisloginid", "loginid", "login", "netid", "userid", "studentid"),
    *("studentnumber", "studentno", "idnumber", "orgdefinedid", "sisuserid", "id"),
    *("email", "emailaddress"),
)
FULL_NAME = ("fullname", "name", "studentname", "student")
FIRST_NAME = ("firstname", "givenname", "forename", "first")
LAST_NAME = ("lastname", "surname", "familyname", "last")
HEADINGS = {*ID_HEADINGS, *FULL_NAME, *FIRST_NAME, *LAST_NAME, "identifier"}


class Person(Protocol):
    """Someone who has a submission or a grade."""

    @property
    def student(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def lms(self) -> str: ...
    @property
    def lms_id(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


@dataclass(frozen=True, eq=False)
class Member:
    """One student's row."""

    name: str
    ids: tuple[str, ...]
    lms_id: str  # the id that the LMS also puts in its file names, where the table has it
    cells: list[str]

    def __str__(self) -> str:
        return describe(self.name, next(iter(self.ids), self.lms_id))


@dataclass(frozen=True)
class Match:
    """A person's row. If there is no certain one, `candidates` holds those that might be theirs."""

    member: Member | None
    by_name: bool = False
    candidates: tuple[Member, ...] = ()


def describe(name: str, identifier: str) -> str:
    """A student as messages name them, such as "Ann Lee (alee)"."""
    return f"{name} ({identifier})" if name and identifier not in ("", name) else name or identifier


def squash(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


class ClassList:
    """A table with a row for each student. `lms` names the LMS that it came from, or is ""."""

    def __init__(self, path: Path) -> None:
        self.table = read_spreadsheet(
            path,
            lambda row: sum(squash(cell) in HEADINGS for cell in row),
            "a column such as Username, ID, Email or Name",
        )
        self._columns: dict[str, int] = {}
        for index, heading in enumerate(self.table.header):
            self._columns.setdefault(squash(heading), index)
        self.lms = self._recognise()
        self.is_worksheet = self.lms == MOODLE and self.has("identifier")
        # Canvas has rows for points and for posting policy, which have no id.
        rows = (row for row in self.table.rows if self.lms != CANVAS or self.cell(row, "id"))
        self.members = [member for member in map(self._member, rows) if str(member)]
        if not self.members:
            raise ValueError(f"{path} has a header but no students.")

    def has(self, *headings: str) -> bool:
        return all(heading in self._columns for heading in headings)

    def column(self, heading: str) -> int:
        return self._columns[heading]

    def cell(self, row: list[str], *headings: str) -> str:
        """The row's first value under any of these headings, or ""."""
        values = (row[self._columns[heading]] for heading in headings if self.has(heading))
        return unicodedata.normalize("NFC", next(filter(None, map(str.strip, values)), ""))

    def _recognise(self) -> str:
        """The LMS whose headings these are, or ""."""
        header = " ".join(self.table.header).casefold()
        if self.has("id", "sisloginid") or (self.has("id", "section") and self.points_row()):
            return CANVAS
        if self.has("endoflineindicator"):
            return BRIGHTSPACE
        if self.has("username") and ("[total pts:" in header or self.has("availability")):
            return BLACKBOARD
        is_export = self.has("lastdownloadedfromthiscourse") or "(real)" in header
        return MOODLE if is_export or self.has("identifier", "grade") else ""

    def points_row(self) -> list[str] | None:
        """The row in which Canvas gives each assignment's points."""
        return next(
            (row for row in self.table.rows[:3] if squash(row[0]) == "pointspossible"), None
        )

    def _member(self, row: list[str]) -> Member:
        ids = [_as_id(self.cell(row, heading)) for heading in ID_HEADINGS]
        student = self.cell(row, "student")
        if self.lms != CANVAS and " " not in student:  # "Student" may head ids or names
            ids.insert(0, student)
        lms_id = {
            CANVAS: _as_id(self.cell(row, "id")),
            BLACKBOARD: _as_id(self.cell(row, "username")),
            MOODLE: re.sub(r"\D", "", self.cell(row, "identifier")),
        }.get(self.lms, "")
        return Member(self._name(row), tuple(dict.fromkeys(filter(None, ids))), lms_id, row)

    def _name(self, row: list[str]) -> str:
        first, last = self.cell(row, *FIRST_NAME), self.cell(row, *LAST_NAME)
        full = self.cell(row, *FULL_NAME)
        if full and not (first and last):
            if "," in full:
                last, _, first = full.partition(",")
            elif last and last not in full:  # the columns are "Name" and "Surname"
                first = full
            else:
                first, last = full, ""
        return " ".join(f"{first} {last}".split())

    def match(self, people: Sequence[Person]) -> list[Match]:
        """Find each person's row: by the LMS's id, another id, or a name that nobody shares."""
        by_lms_id = self._index(lambda member: [member.lms_id.casefold()])
        by_id = self._index(lambda member: map(str.casefold, member.ids))
        by_short_id = self._index(lambda member: map(_short_id, member.ids))
        by_name = self._index(lambda member: _name_orders(member.name))

        def find(person: Person) -> tuple[list[Member], bool]:
            """The rows that fit, and whether only their names do."""
            if by_lms_id and person.lms == self.lms and person.lms_id:
                return by_lms_id.get(person.lms_id.casefold(), []), False
            login = person.lms_id if person.lms == BLACKBOARD else person.student
            ids = [login, *person.aliases]
            for index, key in ((by_id, str.casefold), (by_short_id, _without_zeros)):
                for rows in filter(None, (index.get(key(each)) for each in ids)):
                    return rows, False
            namesakes = by_name.get(squash(person.name), [])
            if with_id := [member for member in namesakes if person.lms_id in member.ids]:
                return with_id, False
            return namesakes, True

        found = [find(person) for person in people]
        claims = Counter((member, guessed) for rows, guessed in found for member in rows)

        def is_certain(rows: list[Member], guessed: bool) -> bool:
            """One row fits, and nobody else has as good a claim. An id beats a name."""
            if len(rows) != 1:
                return False
            claimants = claims[rows[0], False]
            if guessed:
                claimants += claims[rows[0], True]
            return claimants == 1

        return [
            Match(rows[0], guessed)
            if is_certain(rows, guessed)
            else Match(None, guessed, tuple(rows))
            for rows, guessed in found
        ]

    def _index(self, keys: Callable[[Member], Iterable[str]]) -> dict[str, list[Member]]:
        index = defaultdict(list)
        for member in self.members:
            for key in set(keys(member)) - {""}:
                index[key].append(member)
        return dict(index)


def _as_id(cell: str) -> str:
    """An id without the # that Brightspace puts before it, or the .0 of one kept as a number."""
    return re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#"))


def _without_zeros(identifier: str) -> str:
    """Spreadsheets drop the zeros at the start of a number."""
    return identifier.lstrip("0") if identifier.isdigit() else identifier.casefold()


def _short_id(identifier: str) -> str:
    return _without_zeros(identifier.partition("@")[0])


def _name_orders(name: str) -> list[str]:
    """The name with the family name first or last, wherever the family name begins."""
    words = name.split()
    return [squash("".join(words[start:] + words[:start])) for start in range(len(words))]
