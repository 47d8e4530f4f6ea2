"""``sna-teach report``: one page on how the class did, for the next lecture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sna_helpers.chapter_names import choose_chapter
from sna_helpers.checking.cases import CompiledExercise
from sna_helpers.checking.feedback import explain
from sna_helpers.checking.judge import Verdict
from sna_helpers.drawing import histogram
from sna_helpers.files import write_whole

from ..lms.status import Status
from ..pages import render
from .course import Course
from .publish import refresh
from .student_grade import StudentGrade


def _example(exercise: CompiledExercise, verdicts: list[Verdict]) -> str:
    """The clearest instance of a mistake, with nothing that a student wrote or printed."""
    verdict = min(verdicts, key=lambda each: (not each.mistake_is_certain, each.cases_passed))
    feedback = explain(exercise, verdict)
    feedback.heading = "What they were told"
    feedback.listings = feedback.listings[-1:] if verdict.case else []
    return feedback._repr_html_()


def _spread(student_grades: list[StudentGrade]) -> Iterator[str]:
    first = student_grades[0]
    for label, scores, most in (
        ("automatic score", [s.auto_score for s in student_grades], first.auto_max),
        ("final score", [s.score for s in student_grades], first.max_score),
    ):
        if known := [score for score in scores if score is not None]:
            top = max(most, *known)
            yield histogram(
                known,
                x_label=f"{label}, out of {most:g}",
                y_label="students",
                bins=min(round(top) + 1, 41),
                x_range=(min(0, *known) - 0.5, top + 0.5),
                width=380,
            ).html


def _chapter(student_grades: list[StudentGrade]) -> dict[str, Any]:
    cases = student_grades[0].cases
    graded = [s for s in student_grades if s.auto_score is not None]
    exercises: list[dict[str, Any]] = []
    mistakes: list[dict[str, Any]] = []
    for exercise in cases.exercises:
        verdicts = [Verdict(**s.result.verdicts[exercise.id]) for s in graded]
        by_mistake = defaultdict(list)
        for verdict in verdicts:
            if verdict.mistake:
                by_mistake[verdict.mistake].append(verdict)
        statuses = Counter(verdict.status for verdict in verdicts)
        passed, untried = statuses["passed"], statuses["untried"]
        exercises.append(
            {"exercise": exercise.id, "passed": passed, "untried": untried}
            | {
                "failed": len(graded) - passed - untried,
                "named": sum(map(len, by_mistake.values())),
            }
        )
        for alike in by_mistake.values():
            mistakes.append(
                {"exercise": exercise.id, "count": len(alike), "html": _example(exercise, alike)}
            )
    statuses = Counter(student_grade.status for student_grade in student_grades)
    return {
        "title": cases.title,
        "counts": ", ".join(f"{count} {status}" for status, count in statuses.most_common()),
        "graded": len(graded),
        "to_mark": [s.entry for s in student_grades if s.status == Status.NEEDS_MARKING],
        "flagged": [s for s in student_grades if s.needs_review],
        "spread": list(_spread(student_grades)),
        "exercises": sorted(exercises, key=lambda row: row["passed"]),
        "mistakes": sorted(mistakes, key=lambda row: -row["count"]),
    }


def write_report(course: Course, typed: Sequence[str], output: Path | None) -> None:
    by_chapter = refresh(course)
    chosen = [choose_chapter(name, list(by_chapter)) for name in typed] or by_chapter
    output = output or course.root / "report.html"
    if output.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The report is a web page, so name it {output.with_suffix('.html')}.")
    page = render("report.html", chapters=[_chapter(by_chapter[name]) for name in chosen])
    write_whole(output, page.encode(errors="replace"))
    print(f"Open {output}")
