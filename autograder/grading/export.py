"""``sna-teach export``: a chapter's scores and pages, on their way back to the LMS."""

from pathlib import Path

from sna_helpers.chapter_names import choose_chapter

from ..lms import Grade, fill_gradebook, zip_feedback
from ..lms.status import Status
from .course import Course
from .publish import refresh
from .student_grade import StudentGrade


def _grade(student_grade: StudentGrade, auto_only: bool) -> Grade:
    entry = student_grade.entry
    return Grade(
        student=entry.student,
        name=entry.name,
        lms=entry.lms,
        lms_id=entry.lms_id,
        score=student_grade.score_without_written if auto_only else student_grade.score,
        max_score=student_grade.auto_max if auto_only else student_grade.max_score,
        note=student_grade.note,
        origin=entry.origin,
        aliases=tuple(entry.aliases),
    )


def export(
    course: Course,
    typed: str,
    template: Path | None,
    output: Path | None,
    column: str | None,
    auto_only: bool,
) -> None:
    if template is None and (output or column or auto_only):
        raise ValueError("--output, --column and --auto-only need the gradebook from your LMS.")
    by_chapter = refresh(course)
    chapter = choose_chapter(typed, list(by_chapter))
    student_grades = by_chapter[chapter]
    grades = [_grade(student_grade, auto_only) for student_grade in student_grades]
    folder = course.root / "export"
    folder.mkdir(exist_ok=True)
    if template:
        output = output or folder / f"{chapter}-grades.csv"
        print(fill_gradebook(template, output, chapter, grades, column=column).summary())
        if not auto_only and any(
            student_grade.status == Status.NEEDS_MARKING for student_grade in student_grades
        ):
            print("Some answers are unmarked. Mark them, or export with --auto-only.")
        if flagged := [
            str(student_grade.entry)
            for student_grade in student_grades
            if student_grade.needs_review
        ]:
            print(f"Check these students, whose notes are in {course.grades}: {', '.join(flagged)}")
        print(f"Upload this to the gradebook: {output}")
    pages = {grade.student: course.page(grade.student, chapter) for grade in grades}
    pages = {student: page for student, page in pages.items() if page.is_file()}
    archive = folder / f"{chapter}-feedback.zip"
    by_hand = zip_feedback(pages, grades, archive)
    print(f"{len(pages)} feedback pages: {archive}")
    if by_hand:
        print(f"{len(by_hand)} of them are named <student>.html, as no bulk upload takes them.")
