from decimal import Decimal

import openpyxl
import pytest

from fiex_pipeline.comparing.catalogue import read_catalogue_file, with_currencies
from fiex_pipeline.sources.comparison_settings import CatalogueSetting
from fiex_plugins.errors import FiexError


def read(tmp_path, text, name="mine.csv", **setting):
    (tmp_path / name).write_text(text, "utf-8")
    return read_catalogue_file(tmp_path / name, CatalogueSetting(tmp_path, **setting))


@pytest.mark.parametrize(
    "header", ["Retail price", "Variant Price", "Preço de venda", "Verkaufspreis", "Цена"]
)
def test_the_price_is_found_beside_a_cost_and_a_list_price(tmp_path, header):
    catalogue = read(
        tmp_path, f"SKU;Name;Cost price;{header};List price;Shelf\n007;Kettle;9,50;19,90;25,00;B2\n```\n"
    )
    [row] = catalogue.rows
    assert (row.sku, row.my_price, row.cost, row.cells["Shelf"]) == (
        "007",
        Decimal("19.9"),
        Decimal("9.5"),
        "B2",
    )
    assert f'price from "{header}"' in catalogue.columns_used


@pytest.mark.parametrize(
    ("headers", "message"),
    [
        ("Web price,Store price", 'several columns could be the price: "Web price", "Store price"'),
        ("Amount,Stock", 'The candidates are "Amount", "Stock"'),
        ("Cost price,List price", 'The candidates are "Cost price", "List price"'),
    ],
)
def test_a_missing_or_ambiguous_price_is_an_error_until_the_user_chooses(tmp_path, headers, message):
    text = f"sku,title,{headers}\nA,Kettle,10,12\n"
    with pytest.raises(FiexError, match=f"mine.csv: .*{message}"):
        read(tmp_path, text)
    assert read(tmp_path, text, columns={"price": headers.split(",")[1].upper()}).rows[0].my_price == 12


def test_duplicate_skus_are_named_and_one_with_two_prices_has_none(tmp_path):
    catalogue = read(tmp_path, "sku,title,price\nA,Kettle,10\nB,Toaster,20\nA,Kettle,10\nB,Toaster,25\n")
    assert [(row.sku, row.my_price) for row in catalogue.rows] == [("A", 10), ("B", None)]
    assert "the SKU B is a duplicate, on lines 3 and 5" in catalogue.warnings[1]


def test_a_platforms_export_gives_each_variant_its_products_title(tmp_path):
    catalogue = read(
        tmp_path,
        "Handle,Title,Option1 Value,Variant SKU,Variant Price,Variant Compare At Price\n"
        "tee,Trail Tee,S,T-S,24.00,32.00\ntee,,M,T-M,26.00,\ntee,,,,,\ncap,Cap,Default Title,C,9.00,\n",
    )
    assert [(row.sku, row.title, row.variant, row.my_price) for row in catalogue.rows] == [
        ("T-S", "Trail Tee", "S", 24),
        ("T-M", "Trail Tee", "M", 26),
        ("C", "Cap", None, 9),
    ]


def test_a_feeds_sale_price_holds_between_its_dates(tmp_path):
    def item(sku, dates):
        return (
            f"<item><g:id>{sku}</g:id><title>Kettle {sku}</title><g:price>30.00 EUR</g:price>"
            f"<g:sale_price>25.00 EUR</g:sale_price><g:sale_price_effective_date>{dates}"
            "</g:sale_price_effective_date></item>"
        )

    items = item("01", "2001-01-01T00:00Z/2999-01-01T00:00Z") + item("02", "2001-01-01/2001-02-01")
    feed = (
        f'<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel>{items}</channel></rss>'
    )
    rows = read(tmp_path, feed, "mine.xml").rows
    assert [(row.sku, row.my_price, row.currency) for row in rows] == [("01", 25, "EUR"), ("02", 30, "EUR")]


def test_a_workbook_with_a_title_row_a_total_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Price list"],
        [],
        ["SKU", "Product", "Price (£)"],
        [42, "Kettle", 1.299],
        ["Total", None, 1.299],
    ):
        book.active.append(row)
    book.active["A4"].number_format = "00000"
    book.create_sheet("Notes").append(["Ask the supplier"])
    book.save(tmp_path / "mine.xlsx")
    [row] = read_catalogue_file(tmp_path / "mine.xlsx", CatalogueSetting(tmp_path)).rows
    assert (row.sku, row.my_price, row.currency) == ("00042", Decimal("1.299"), "GBP")


def test_a_currency_is_never_guessed_among_several(tmp_path):
    catalogue = read(tmp_path, "sku,title,price\nA,Kettle,$10\n")
    assert with_currencies(catalogue, [None, "EUR"], {"CAD", "GBP"}).rows[0].currency == "CAD"
    assert with_currencies(catalogue, ["USD"], {"CAD"}).rows[0].currency == "USD"
    with pytest.raises(FiexError, match="could be in CAD or USD"):
        with_currencies(catalogue, [], {"CAD", "USD"})


@pytest.mark.parametrize("headers", ["Item,Description", "Ref,What it is"])
def test_titles_are_found_by_their_words_where_the_headers_mislead(tmp_path, headers):
    text = f"Aisle,{headers},Price\nSmall goods,K-1,Osprey Kettle,10\nSmall goods,K-2,Osprey Toaster,12\n"
    assert [(row.sku, row.title) for row in read(tmp_path, text).rows] == [
        ("K-1", "Osprey Kettle"),
        ("K-2", "Osprey Toaster"),
    ]


def test_a_catalogue_without_titles_names_its_columns(tmp_path):
    with pytest.raises(FiexError, match=r'no column holds titles\. The columns are "sku", "price"'):
        read(tmp_path, "sku,price\nK-1,10\n")
