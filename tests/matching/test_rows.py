from decimal import Decimal

import pytest

from fiex_pipeline.matching.rows import read_rows
from fiex_pipeline.runner.match import match
from fiex_plugins.errors import FiexError


def read(tmp_path, text):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    warnings = []
    return read_rows(tmp_path / "list.csv", warnings.append), warnings


@pytest.mark.parametrize(
    ("written", "price", "currency"),
    [
        ("1299.5", "1299.5", None),
        ("R$ 1.299,50", "1299.5", "BRL"),
        ("1 299,50 €", "1299.5", "EUR"),
        ("$1,299.50", "1299.5", "$"),
        ("１２．５０", "12.5", None),
        ("n/a", None, None),
    ],
)
def test_prices_as_people_write_them(tmp_path, written, price, currency):
    [row], warnings = read(tmp_path, f"id;title;price\n007;Kettle;{written}\n")
    assert (row.id, row.item.price, row.item.currency) == ("007", price and Decimal(price), currency)
    assert not warnings


def test_what_cannot_be_read_is_named_and_its_row_is_kept(tmp_path):
    rows, warnings = read(tmp_path, "id,title,price,ean\n1,Kettle,#DIV/0!,\n2,Toaster,,4.00638E+12\n2,,9,\n")
    assert [row.id for row in rows] == ["1", "2", "2"]
    causes = [
        '2: "#DIV/0!" is not a price',
        "3: a spreadsheet has rounded",
        "4: it has no title",
        "one id: 2",
    ]
    assert all(cause in warning for cause, warning in zip(causes, warnings, strict=True))
    with pytest.raises(FiexError, match="no rows under its header"):
        read(tmp_path, "id,title\n")


def test_a_files_rows_are_corrected_by_their_ids(tmp_path):
    (tmp_path / "fixes.yaml").write_text("- same: [1, 3]\n- different: [1, 2]\n")
    titles = ["Sony WH-1000XM5 Headphones", "Sony WH-1000XM5 Headphones", "Those big Sony cans"]
    rows = [{"id": number, "title": title} for number, title in enumerate(titles, 1)]
    first, second, third = (found.product for found in match(rows, corrections=tmp_path / "fixes.yaml"))
    assert first == third != second
