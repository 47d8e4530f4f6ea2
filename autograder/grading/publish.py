"""Bring the gradebook, the feedback pages and grades.csv up to date with results and marks."""

from dataclasses import replace

from nbgrader.api import Gradebook

from sna_helpers.files import write_whole

from ..lms.spreadsheets import write_csv
from ..lms.status import Status
from ..pages import render
from .course import Course
from .gradebook import ChapterBook, open_gradebook
from .student_grade import StudentGrade, student_grades

COLUMNS = (
    "student name chapter status auto_score auto_max score max_score late_penalty submitted note"
).split()


def _row(student_grade: StudentGrade) -> list[object]:
    entry = student_grade.entry
    scores = (
        student_grade.auto_score,
        student_grade.auto_max,
        student_grade.score,
        student_grade.max_score,
    )
    numbers = [x if x is None or x % 1 else int(x) for x in (*scores, student_grade.penalty)]
    person = entry.student, entry.name, student_grade.cases.chapter, student_grade.status
    return [*person, *numbers, entry.submitted, student_grade.note]


def _write_page(course: Course, student_grade: StudentGrade) -> None:
    path = course.page(student_grade.entry.student, student_grade.cases.chapter)
    page = render("feedback.html", student_grade=student_grade).encode(errors="replace")
    if not path.is_file() or path.read_bytes() != page:
        write_whole(path, page)


def _publish_chapter(course: Course, chapter: str, gradebook: Gradebook) -> list[StudentGrade]:
    grades = []
    for grade in student_grades(course, chapter, gradebook):
        if grade.status != Status.ABSENT:
            _write_page(course, grade)
        grades.append(replace(grade, result=replace(grade.result, feedback={})))
    grades.sort(key=lambda grade: grade.entry.student)
    editions = {grade.result.handout: grade.cases for grade in grades}
    book = ChapterBook(gradebook, [editions[number] for number in sorted(editions)])
    book.define()
    scores = {x.entry.student: {line.exercise_id: line.auto for line in x.lines} for x in grades}
    book.record([grade.entry for grade in grades if grade.entry.digest], scores)
    return grades


def publish(course: Course) -> dict[str, list[StudentGrade]]:
    """Each chapter's grades, without the feedback itself, which is bulky in a large class."""
    with open_gradebook(course) as gradebook:
        by_chapter = {each: _publish_chapter(course, each, gradebook) for each in course.chapters}
    rows = (_row(student_grade) for found in by_chapter.values() for student_grade in found)
    try:
        write_csv(course.grades, COLUMNS, rows)
    except PermissionError as error:  # Windows locks a file that a spreadsheet has open
        advice = "If it is open, close it and run `sna-teach report`. No grade is lost."
        raise ValueError(f"{course.grades} cannot be written. {advice}") from error
    return by_chapter


def refresh(course: Course) -> dict[str, list[StudentGrade]]:
    """Publish a course that was graded earlier, with the marks and deadlines as they are now."""
    course.must_have_grades()
    with course.locked():
        return publish(course)
