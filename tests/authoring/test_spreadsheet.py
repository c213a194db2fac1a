"""A pack from a few rows of a spreadsheet, on titles that the rows do not hold."""

from pathlib import Path

import pytest
import xlsxwriter

from fiex_pipeline import extract_html
from fiex_pipeline.authoring.check import check_pack
from fiex_pipeline.authoring.new import new_pack
from fiex_pipeline.labelling import segment
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs
from tests.packs import empty_folder, write  # noqa: F401

HEADER = ["Bottle", "Brand", "Age (years)", "Size", "ABV", "Region"]
ROWS = [
    ["Glenarch 12 Year Old Single Malt", "Glenarch", 12, "70cl", 0.4, "Speyside"],
    ["Kilbrae 16 Year Old Islay Single Malt", "Kilbrae", 16, "750ml", 0.43, "Islay"],
    ["Torvaig Single Malt Scotch", "Torvaig", "NAS", "1L", 0.458, "Island"],
    ["Old Harbour Blended Scotch", "Old Harbour", 8, "70cl", 0.4, "Lowland"],
    ["Benlarig 18 Sherry Oak", "Benlarig", 18, "70cl", 0.46, "Highland"],
]


def workbook(**sheets):
    with xlsxwriter.Workbook("shelf.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return Path("shelf.xlsx")


def attributes(source, name="whisky"):
    return {draft.name: draft for draft in new_pack(name, Path("kb_packs"), source)[1].attributes}


def specs(title, name="whisky"):
    return segment([title], load_packs(pytest.fail), pack=name)[0].specs


def listing(*cards):
    items = (
        f"<li><h3>{title}</h3><p>{line}</p><p>£{30 + n}.99</p></li>" for n, (title, line) in enumerate(cards)
    )
    return f"<ul>{''.join(items)}</ul>"


def test_a_workbook_with_a_title_gaps_a_footnote_and_other_sheets():
    rows = [["My shelf"], [], HEADER, *ROWS[:2], [], *ROWS[2:], [], ["* bought abroad"]]
    drafts = attributes(workbook(Notes=[["Ask Ann"]], Lists=[["Brand"], ["Nobody"]], Stock=rows))
    assert drafts["brand"].values == [row[1] for row in ROWS]
    assert [(drafts[name].column, drafts[name].unit) for name in ("age", "size", "abv")] == [
        ("age_years", "years"),
        ("size_ml", "ml"),
        ("abv_percent", "percent"),
    ]
    assert drafts["abv"].values[:3] == ["40%", "43%", "45.8%"]
    findings = check_pack("whisky", pytest.fail)
    assert (findings.errors, findings.warnings) == ([], [])


def test_sheets_with_one_header_are_one_table_unless_one_has_the_packs_name():
    source = workbook(Gin=[HEADER, ROWS[0]], Rum=[HEADER, ROWS[1]])
    assert attributes(source)["brand"].values == ["Glenarch", "Kilbrae"]
    assert attributes(source, "rum")["brand"].values == ["Kilbrae"]


def test_a_broken_workbook_is_named():
    with pytest.raises(FiexError, match=r"shelf\.xlsx: not a workbook"):
        attributes(write("shelf.xlsx", workbook(Stock=[HEADER]).read_bytes()[:300]))


def test_amounts_are_read_however_shops_write_them():
    attributes(workbook(Stock=[HEADER, *ROWS]))
    for age in ("12 Year Old", "12Yr", "12 Yr.", "12-Year-Old", "12yo", "12 años", "Aged 12 Years"):
        assert specs(f"Dunmore {age} Whisky").get("age_years") == 12, age
    for size, ml in {"5cl": 50, "70 cl": 700, "0,7 l": 700, "1.75L": 1750, "375ML": 375}.items():
        found = specs(f"Dunmore Whisky {size} 46.3% vol")
        assert (found.get("size_ml"), found.get("abv_percent"), found.get("age_years")) == (ml, 46.3, None)


def test_a_short_list_of_values_is_not_added_to_by_guessing():
    attributes(workbook(Stock=[HEADER, *ROWS]))
    titles = ["Kilbrae 10 Year Islay Single Malt", "Kilbrae 12 Year Sherry Single Malt"]
    results = segment(titles, load_packs(pytest.fail), pack="whisky")
    assert [result.specs.get("region") for result in results] == ["Islay", None]


@pytest.mark.parametrize(
    ("header", "cells", "title", "expected"),
    [
        ("Size", ["70cl, 750ml, 1L", "5cl/20cl"], "35cl", {"size_ml": 350}),
        ("Size", ["0.7 L", "1.125 L", "1 L"], "1.125 L", {"size_l": 1.125}),
        ("Volume", ["6 x 330ml", "500 ml"], "44cl", {"volume": 440}),
        ("Age", ["12 Year Old", "10yo", "18"], "21Yr", {"age_years": 21}),
        ("Age（years）", ["12", "10"], "15 Jahre", {"age_years": 15}),
        ("Size", ["７０ｃｌ", "７５ｃｌ"], "1L", {"size_cl": 100}),
        ("ABV", ["0.4", "43%", "0.46"], "57.1%", {"abv_percent": 57.1}),
        ("Strength", ["40% ABV", "43 % vol"], "57.1%", {"strength_percent": 57.1}),
        ("Объём (л)", ["0,5", "0,7"], "750 мл", {"volume_l": 0.75}),
        ("Length", ["90 cm", "1.2 m", "80cm"], "1.5 m", {"length_cm": 150}),
        ("Year", ["2015", "2019"], "2008", {"year": 2008}),
    ],
)
def test_a_column_of_quantities_reads_other_amounts(header, cells, title, expected):
    rows = "".join(f"Acme;{cell}\n" for cell in cells)
    attributes(write("shelf.csv", f"Brand;{header}\n{rows}"))
    assert specs(f"Acme Whisky {title}").items() >= expected.items()


def test_a_few_rows_are_chosen_for_a_listing_of_other_brands_and_not_for_another_trade():
    attributes(workbook(Stock=[HEADER[1:], *(row[1:] for row in ROWS)]))
    names = ["Dunmore Rum Cask Whisky", "Ardvale 14 Yr", "Corrie Peated Scotch Whisky", "Lochan 10Yr Whisky"]
    offers = extract_html(listing(*zip(names, ["750ml", "50ml", "1.75L", "70cl"], strict=True)))
    assert [(offer.pack, offer.specs.get("size_ml")) for offer in offers] == [
        ("whisky", size) for size in (750, 50, 1750, 700)
    ]
    assert str(offers[1].unit_price) == "639.8000"
    others = [
        "Oat Drink 1L",
        "Dark Chocolate 70% 100g",
        "Fruit Cake with Whisky",
        "Olive Oil 500ml",
        "Rye Bread",
    ]
    assert {result.pack for result in segment(others, load_packs(pytest.fail))} == {"generic"}
