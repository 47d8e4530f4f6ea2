"""Take grades and feedback pages back to the LMS."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sna_helpers.files import write_whole

from .class_list import ClassList, Member, describe
from .columns import DECIMAL_COMMA, Column, choose_column, read_number
from .naming import BRIGHTSPACE, CANVAS, MOODLE, read_label

EXCUSED = {"ex", "n/a", "exempt", "excluded"}


@dataclass(frozen=True)
class Grade:
    """One student's result. `origin` and `aliases` are those of their submission."""

    student: str
    name: str
    lms: str
    lms_id: str
    score: float | None
    max_score: float | None
    note: str = ""
    origin: str = ""
    aliases: tuple[str, ...] = ()

    def __str__(self) -> str:
        return describe(self.name, self.student)


@dataclass
class ExportReport:
    """What became of each grade, and of each row of the gradebook."""

    lms: str
    column: str
    notes: list[str] = field(default_factory=list)
    filled: list[str] = field(default_factory=list)
    matched_by_name: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    locked: list[str] = field(default_factory=list)
    unmatched_grades: list[str] = field(default_factory=list)
    unmatched_rows: list[str] = field(default_factory=list)

    def summary(self) -> str:
        lines = [f"Filled in {len(self.filled)} in the {self.lms} column {self.column!r}."]
        lines += self.notes
        if self.matched_by_name:
            count = len(self.matched_by_name)
            lines.append(f"Matched {count} by a name that nobody shares, for want of an id.")
        for title, people in (
            ("Not matched to a row, so to be entered by hand", self.unmatched_grades),
            ("Not graded, so left as they were", self.ungraded),
            ("Excused or locked in the LMS, so left as they were", self.locked),
            ("Rows that no grade matched, left as they were", self.unmatched_rows),
            ("Had another score", self.replaced),
        ):
            if people:
                lines += [f"{title} ({len(people)}):", *(f"  {person}" for person in people)]
        return "\n".join(lines)


def fill_gradebook(
    template: Path,
    output: Path,
    chapter: str,
    grades: Sequence[Grade],
    *,
    column: str | None = None,
) -> ExportReport:
    """Write a copy of a downloaded gradebook with the chapter's scores in it."""
    if output.exists() and output.samefile(template):
        raise ValueError(f"{output} is the downloaded gradebook. Give the output another name.")
    if output.suffix.lower() == ".xlsx":
        raise ValueError(f"An LMS takes grades as CSV. Name the output {output.stem}.csv.")
    gradebook = ClassList(template)
    if not gradebook.lms:
        raise ValueError(
            f"{template} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace. "
            "Download it again, with the LMS set to English, and leave its columns as they are."
        )
    target = choose_column(gradebook, chapter, column)
    report = ExportReport(gradebook.lms, target.heading, _scaling_notes(target, grades))
    numbers = [target.points_text, *(cell for row in gradebook.table.rows for cell in row)]
    point = "," if any(map(DECIMAL_COMMA.fullmatch, numbers)) else "."

    # Ungraded rows are matched apart, so that a stale "absent" cannot contest a score's row.
    graded = [grade for grade in grades if grade.score is not None]
    ungraded = [grade for grade in grades if grade.score is None]
    seen: set[Member | None] = set()
    for grade, match in zip(graded, gradebook.match(graded), strict=True):
        seen.add(match.member)
        score = _score(grade, target)
        if match.member is None:
            maybe = " or ".join(map(str, match.candidates))
            report.unmatched_grades.append(f"{grade}: {score}" + (maybe and f"; may be {maybe}"))
            continue
        row = match.member.cells
        before = row[target.index].strip()
        if before.lower() in EXCUSED or gradebook.cell(row, "gradecanbechanged").lower() == "no":
            report.locked.append(f"{grade}: {score}")
            continue
        row[target.index] = score.replace(".", point)
        report.filled.append(str(grade))
        if match.by_name:
            report.matched_by_name.append(str(grade))
        if (old := read_number(before)) is not None and old != float(score):
            report.replaced.append(f"{grade}: {before}, now {score}")
    if graded and gradebook.is_worksheet and seen == {None}:
        raise ValueError(f"No student matches {template}. Is it another assignment's worksheet?")
    for grade, match in zip(ungraded, gradebook.match(ungraded), strict=True):
        if match.member is None or match.member not in seen:
            report.ungraded.append(f"{grade}: {grade.note}" if grade.note else str(grade))
            seen.add(match.member)
    report.unmatched_rows = [str(member) for member in gradebook.members if member not in seen]
    gradebook.table.save(output)
    return report


def _score(grade: Grade, column: Column) -> str:
    assert grade.score is not None
    scale = column.points / grade.max_score if column.points and grade.max_score else 1
    return f"{grade.score * scale:.2f}".rstrip("0").rstrip(".")


def _scaling_notes(column: Column, grades: Sequence[Grade]) -> list[str]:
    maxima = sorted({g.max_score for g in grades if g.max_score and g.score is not None})
    if not column.points:
        return [
            f"The file gives no points possible: check that the column is out of {maximum:g}."
            for maximum in maxima
        ]
    return [
        f"Scores out of {maximum:g} were scaled to the column's {column.points:g} points."
        for maximum in maxima
        if maximum != column.points
    ]


def zip_feedback(pages: Mapping[str, Path], grades: Sequence[Grade], output: Path) -> list[str]:
    """Zip each student's page, under the name by which the LMS's bulk upload knows its owner.

    Returns the students whose pages no bulk upload will take. Those are named `<student>.html`.
    """
    by_student = {grade.student: grade for grade in grades}
    by_hand = []
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for student, page in pages.items():
            name = _upload_name(by_student[student]) if student in by_student else None
            if name is None:
                by_hand.append(student)
            archive.write(page, name or f"{student}.html")
    write_whole(output, packed.getvalue())
    return by_hand


def _upload_name(grade: Grade) -> str | None:
    for part in grade.origin.replace("\\", "/").split("/"):
        label = read_label(part)
        if label is None or (label.lms, label.id) != (grade.lms, grade.lms_id):
            continue
        if label.lms == MOODLE:
            return f"{label.prefix}file_feedback.html"
        if label.lms == CANVAS and label.upload:
            return f"{label.prefix}feedback.html"
        if label.lms == BRIGHTSPACE:
            is_folder = part == label.prefix
            return f"{label.prefix}{'/' if is_folder else ' - '}feedback.html"
    return None
