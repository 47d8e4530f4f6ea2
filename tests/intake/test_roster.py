from datetime import datetime

import pytest

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 6 (7)
    Points Possible,,,,,10.00
"Núñez, José",101,0042,jn,A,
"Li, Wei",102,0043,wl,A,
"Student, Test",999,,abc,A,
"""
WORKSHEET = """Identifier,Full name,Email address,Grade,Maximum grade,Last modified (submission)
Participant 51,Wei Li,a@example.org,,10.00,"Monday, 1 March 2027, 2:05 PM"
Participant 52,Wei Li,b@example.org,,10.00,-
"""


def test_canvas_gives_names_and_the_id_that_an_absent_student_will_have(inbox, nb):
    files = {"nunezjose_101_1_x.ipynb": nb(), "liwei_500_2_x.ipynb": nb()}
    found = inbox.collect(files, roster=CANVAS)
    assert {s: (each.name, each.status, each.needs_review) for s, each in found.items()} == {
        "canvas-101": ("José Núñez", "ok", False),
        "canvas-102": ("Wei Li", "absent", False),
        "canvas-500": ("liwei", "ok", True),
    }


def test_moodles_worksheet_gives_times_and_addresses(inbox, nb):
    found = inbox.collect({"Wei Li_51_assignsubmission_file/x.ipynb": nb()}, roster=WORKSHEET)
    assert found["moodle-51"].submitted == datetime(2027, 3, 1, 14, 5)
    assert found["moodle-51"].aliases == ("a@example.org",)
    assert found["moodle-52"].status == "absent"
    with pytest.raises(ValueError, match="another assignment"):
        inbox.collect({"Wei Li_77_assignsubmission_file/x.ipynb": nb()}, roster=WORKSHEET)


def test_folders_match_any_id_or_a_name(inbox, nb):
    roster = """Surname;Name;Student ID;E-mail
Ng;Al;42;al@example.org
Ray;Bo;43;bo@example.org
Ruiz;José;44;
Sen;Di;45;
Sen;Di;45;
"""
    found = inbox.collect({f"{s}.ipynb": nb() for s in ("0042", "BO", "ruiz_jose")}, roster=roster)
    assert {s: (each.name, each.status) for s, each in found.items()} == {
        "0042": ("Al Ng", "ok"),
        "BO": ("Bo Ray", "ok"),
        "ruiz_jose": ("José Ruiz", "ok"),
        "45": ("Di Sen", "absent"),
    }


def test_a_shared_name_is_never_guessed(inbox, nb):
    roster = "Username,First Name,Last Name\n#w1,Wei,Li\n#w2,Wei,Li\n"
    found = inbox.collect({"7-9 - Wei Li - Mar 1, 2027 105 PM/x.ipynb": nb()}, roster=roster)
    assert list(found) == ["brightspace-7", "w1", "w2"]
    assert all(each.needs_review for each in found.values())
    assert found["brightspace-7"].aliases == ()


def test_a_title_that_looks_like_a_heading_and_ids_saved_as_decimals(inbox, nb):
    roster = "Name:,Networks,\nID,Name,Role\n42.0,Al Ng,Student\n"
    assert inbox.collect({"42.ipynb": nb()}, roster=roster)["42"].name == "Al Ng"
    with pytest.raises(ValueError, match="no students"):
        inbox.collect({"42.ipynb": nb()}, roster="ID,Name\n")
