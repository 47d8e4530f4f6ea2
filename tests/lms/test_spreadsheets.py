import subprocess
import sys

import openpyxl
import pytest

from autograder.lms import spreadsheets
from autograder.lms.spreadsheets import read_spreadsheet, write_csv


def read(path):
    return read_spreadsheet(path, lambda row: "id" in row, "an id")


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    path = tmp_path / "grades.csv"
    write_csv(path, ["=a", "b"], [["\t@x", -1.5], ["-2+3", None], ['Zoë, "Z"', 0]])
    expected = '\ufeff\'=a,b\r\n\'\t@x,-1.5\r\n\'-2+3,\r\n"Zoë, ""Z""",0\r\n'
    assert path.read_bytes() == expected.encode()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|", ids=["comma", "semicolon", "tab", "bar"])
def test_tables_as_people_save_them(tmp_path, encoding, separator):
    text = 'Class list, spring\r\n\r\nid/name\r\n007/"Núñez, José"\r\n/\r\n8\r\n'
    path = tmp_path / "roster.csv"
    path.write_bytes(text.replace("/", separator).encode(encoding))
    table = read(path)
    assert (table.header, table.rows) == (["id", "name"], [["007", "Núñez, José"], ["8", ""]])


def test_a_workbook_with_a_cover_sheet_and_ids_kept_as_numbers(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    for row in (["Class list"], [], ["id", "name"], [7, "Al"], [20270001.0, None]):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert read(tmp_path / "roster.xlsx").rows == [["007", "Al"], ["20270001", ""]]


def test_a_hidden_sheet_is_skipped_and_a_column_may_lack_a_heading(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "last year"])
    book.active.sheet_state = "hidden"
    book.active = book.create_sheet()
    for row in (["id", "name"], ["a1", "Al", "audits"], ["b2"]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    table = read(tmp_path / "roster.xlsx")
    assert (table.header, table.rows) == (
        ["id", "name", ""],
        [["a1", "Al", "audits"], ["b2", "", ""]],
    )


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_UNPACKED_BYTES", 1000)
    openpyxl.Workbook().save(tmp_path / "roster.xlsx")
    with pytest.raises(ValueError, match="roster.xlsx .* more than 1,000 bytes"):
        read(tmp_path / "roster.xlsx")


def test_a_title_may_quote_the_header(tmp_path):
    (tmp_path / "roster.csv").write_bytes(b"Sorted by id,name\nid,name\n1,Al\n")
    table = read(tmp_path / "roster.csv")
    assert (table.header, table.rows) == (["id", "name"], [["1", "Al"]])


def test_reading_a_class_list_does_not_import_pandas(tmp_path):
    (tmp_path / "roster.csv").write_bytes(b"id,name\n1,Al\n")
    code = (
        "import pathlib, sys; from autograder.lms.class_list import ClassList;"
        "ClassList(pathlib.Path(sys.argv[1])); print('pandas' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "roster.csv"])
    assert printed.strip() == b"False"


@pytest.mark.parametrize(
    "content, message",
    [
        pytest.param(b"", "no header row with an id", id="empty"),
        pytest.param(b"PK\x03\x04 cut short", "cannot be read.*cut short", id="broken xlsx"),
        pytest.param(b"\xd0\xcf\x11\xe0", "old or password-protected Excel", id="xls"),
        pytest.param(b'Title\nid,name\n1,"Al\n2,Bo\n', "cannot be read.*Line 3", id="open quote"),
        pytest.param(b"name,id\nNg, Al,1\n", "more cells than the header", id="long row"),
    ],
)
def test_unreadable_tables_name_the_cause(tmp_path, content, message):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read(tmp_path / "table")
