import openpyxl
import pytest

from autograder.lms.spreadsheets import read_table, write_csv


def read(path):
    return read_table(path, lambda row: "id" in row, "an id")


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    path = tmp_path / "grades.csv"
    write_csv(path, ["=a", "b"], [["\t@x", -1.5], ["-2+3", None], ['Zoë, "Z"', 0]])
    expected = '\ufeff\'=a,b\r\n\'\t@x,-1.5\r\n\'-2+3,\r\n"Zoë, ""Z""",0\r\n'
    assert path.read_bytes() == expected.encode()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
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


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "no header row with an id"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (b"\xd0\xcf\x11\xe0", "old or encrypted Excel"),
        (b'id,name\n1,"Al\n2,Bo\n', "cannot be read"),
        (b"name,id\nNg, Al,1\n", "more cells than the header"),
    ],
)
def test_unreadable_tables_name_the_cause(tmp_path, content, message):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read(tmp_path / "table")
