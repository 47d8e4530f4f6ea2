"""The columns of a downloaded gradebook that take a score, and which of them is a chapter's."""

import re
from dataclasses import dataclass

from .class_list import ClassList, squash
from .naming import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE

# Totals, percentages and letter grades do not match: a score cannot be written there.
SCORE_HEADINGS = {
    CANVAS: r"(?P<title>.+) \(\d+\)",
    MOODLE: r"(?!.* total \(real\))(?P<title>.+) \(real\)",
    BLACKBOARD: r"(?P<title>.+) \[total pts: (?P<points>[\d.,]+)(?: score)?\] *\|\d+",
    BRIGHTSPACE: r"(?P<title>.+) points grade(?: <numeric maxpoints:(?P<points>[\d.,]+).*>)?",
}
DECIMAL_COMMA = re.compile(r"[\d.]+,(?:\d{1,2}|\d{4,})")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    title: str
    points_text: str

    @property
    def points(self) -> float | None:
        """The points possible, where the file says."""
        return read_number(self.points_text)


def read_number(text: str) -> float | None:
    """Read 1,200.50 or 1.200,50. Anything that is not a number gives None."""
    if DECIMAL_COMMA.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    return float(text.replace(",", "")) if re.fullmatch(r"\d[\d,]*(\.\d+)?", text) else None


def choose_column(gradebook: ClassList, chapter: str, wanted: str | None) -> Column:
    """The column that is `wanted`, or else the only one with the chapter's title or number."""
    columns = _score_columns(gradebook)
    if not columns:
        raise ValueError(
            f"The {gradebook.lms} file has no column that takes points. Make the assignment in "
            f"{gradebook.lms}, show its grade as points, and download the gradebook again."
        )
    if wanted is not None:
        found = [c for c in columns if squash(wanted) in (squash(c.heading), squash(c.title))]
    else:
        found = columns if gradebook.is_worksheet else _named_after(chapter, columns)
    if len(found) == 1:
        return found[0]
    fault = "Several columns fit" if found else "No column fits"
    choices = "".join(f"\n  {column.heading}" for column in found or columns)
    raise ValueError(f"{fault} {wanted or chapter!r}. Give one of these with --column:{choices}")


def _score_columns(gradebook: ClassList) -> list[Column]:
    header = gradebook.table.header
    if gradebook.is_worksheet:
        index = gradebook.column("grade")
        maxima = (gradebook.cell(member.cells, "maximumgrade") for member in gradebook.members)
        if not gradebook.has("maximumgrade"):  # it is graded on a scale of words
            return []
        return [Column(index, header[index], header[index], next(filter(None, maxima), ""))]
    points_row = gradebook.points_row() or [""] * len(header)
    return [
        Column(index, heading, match["title"], match.groupdict().get("points") or points.strip())
        for index, (heading, points) in enumerate(zip(header, points_row, strict=False))
        if (match := re.fullmatch(SCORE_HEADINGS[gradebook.lms], heading.strip(), re.IGNORECASE))
        and squash(points) != "readonly"
    ]


def _named_after(chapter: str, columns: list[Column]) -> list[Column]:
    title = squash(chapter.lstrip("0123456789"))
    by_title = [column for column in columns if title and title in squash(column.title)]
    if not (number := re.match(r"\d+", chapter)):
        return by_title
    by_number = [
        column
        for column in by_title or columns
        if [int(digits) for digits in re.findall(r"\d+", column.title)] == [int(number[0])]
    ]
    return by_number or by_title
