import pytest
import xlsxwriter

from fiex_pipeline.formats.tables import Number, read_tables
from fiex_plugins.errors import FiexError

CELLS = [["1", "Café 500 g", "9.5"], ["2", "Chá, verde", ""]]


def only(path, any_of=("title",)):
    (table,) = read_tables(path, any_of).values()
    return table


@pytest.mark.parametrize(
    "content",
    [
        'id,title,price\n1,Café 500 g,9.5\n2,"Chá, verde",\n'.encode(),
        "Our list;;\r\n\r\nID;Title;Price\r\n1;Café 500 g;9.5\r\n;;\r\n2;Chá, verde;\r\n".encode("cp1252"),
        "Title\nid\ttitle\tprice\n1\tCafé  500 g\t9.5\n2\tChá, verde\n".encode("utf-16"),
        '{"id":1,"title":"Café 500 g","price":9.5}\n\n{"Title":"Chá, verde","id":2}\n'.encode(),
        '[\n{"id":1,"title":"Café 500 g",\n"price":9.5},{"id":2,"title":"Chá, verde","price":NaN}]'.encode(),
    ],
)
def test_each_way_of_saving_gives_the_same_cells(tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    assert [row.cells for row in only(tmp_path / "list").rows] == CELLS


def test_a_workbook_gives_its_visible_sheets_that_have_the_header(tmp_path):
    path = tmp_path / "list.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Notes").write(0, 0, "Prices of March")
        sheet, hidden = book.add_worksheet("Stock"), book.add_worksheet("Old")
        sheet.merge_range(0, 0, 0, 2, "Our list")
        sheet.write_row(2, 0, ["id", "title", "price"])
        sheet.write_row(3, 0, [1, "Café 500 g", 9.5])
        sheet.write_row(5, 0, [2, "Chá, verde"])
        hidden.write_column(0, 0, ["title", "Mate"])
        hidden.hide()
    table = only(path)
    assert table.rows == [(4, CELLS[0]), (6, CELLS[1])]
    assert isinstance(table.rows[0].cells[2], Number)
    assert read_tables(path)[f"{path}[Stock]"] == table


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "list: the file is empty"),
        (b"id,cost\n1,2\n", 'list: no column is headed "title"'),
        (b'{"title":"a"}\n{"title":"b\n', "list:2: not valid JSON"),
        (b'{"title":"a"}\n7\n', "list:2: not a JSON object"),
        (b'id,title\n1,"a\n2,b\n', "list:2: a quote is opened"),
        (b"PK\x03\x04 cut short", "list: not a workbook"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(FiexError, match=message):
        only(tmp_path / "list")
