"""The rows that grading writes in bulk are the rows that nbgrader's own methods write."""

import json

from classroom import FLAGS, GIRVAN_NEWMAN, KIT, Work
from nbgrader.api import Gradebook

from autograder.cli import main
from autograder.grading.gradebook import put_scripts_on_path


def by_nbgrader(book, scores):
    place = GIRVAN_NEWMAN, GIRVAN_NEWMAN
    book.add_assignment(GIRVAN_NEWMAN)
    book.add_notebook(*place)
    for cell in json.loads(KIT.master(GIRVAN_NEWMAN).read_bytes())["cells"]:
        marked = cell["metadata"].get("nbgrader", {})
        if marked.get("grade"):
            book.add_grade_cell(
                cell["id"], *place, max_score=marked["points"], cell_type=cell["cell_type"]
            )
        if marked.get("solution"):
            book.add_solution_cell(cell["id"], *place)
    for student, share in scores.items():
        book.add_student(student, first_name="", last_name=student, lms_user_id="")
        (notebook,) = book.add_submission(GIRVAN_NEWMAN, student).notebooks
        for grade in notebook.grades:
            if grade.cell_type == "code":
                grade.auto_score, grade.needs_manual_grade = share * grade.max_score, False
    book.db.commit()


def as_nbgrader_reads(book):
    def without_ids(row):
        return {key: value for key, value in row.to_dict().items() if key != "id"}

    found = {"assignment": without_ids(book.find_assignment(GIRVAN_NEWMAN))}
    for submission in book.assignment_submissions(GIRVAN_NEWMAN):
        (notebook,) = submission.notebooks
        found[submission.student_id] = [
            *map(without_ids, (submission.student, submission, notebook)),
            {grade.name: without_ids(grade) for grade in notebook.grades},
            {comment.name: without_ids(comment) for comment in notebook.comments},
        ]
    return found


def test_the_gradebook_is_as_nbgrader_would_have_written_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Work().solve().save("in/ann.ipynb"), Work().save("in/bob.ipynb")
    assert main(["grade", "06", "in", *FLAGS]) == 0
    put_scripts_on_path()
    with (
        Gradebook("sqlite:///course/gradebook.db") as ours,
        Gradebook("sqlite:///own.db") as theirs,
    ):
        by_nbgrader(theirs, {"ann": 1, "bob": 0})
        assert as_nbgrader_reads(ours) == as_nbgrader_reads(theirs)
        assert ours.find_submission(GIRVAN_NEWMAN, "ann").score == 16
