"""The example stores were written from the gold file's rows, so every difference is FIEX's mistake."""

import json

import pytest

from tests.examples import GOLD, PAGES, fiex, query

ROWS = [json.loads(line) for line in GOLD.read_text(encoding="utf-8").splitlines()]
LATEST = [row for row in ROWS if row.get("snapshot") != "2026-03-01"]


@pytest.fixture(scope="module")
def offers():
    return [json.loads(line) for line in fiex("extract", PAGES).stdout.splitlines()]


def listed(rows, collection):
    return [(row["page"], row["title"], row["price"]) for row in rows if row["collection"] == collection]


@pytest.mark.parametrize("collection", sorted(folder.name for folder in PAGES.iterdir() if folder.is_dir()))
def test_every_title_and_price_is_right(offers, collection):
    assert listed(offers, collection) == listed(LATEST, collection) != []


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (
            "A515-57-55B8 Intel",
            {"list_price": 3299, "currency": "BRL", "instalments": 10, "instalment_price": 305.44},
        ),
        ("A515-57-55B8 Intel", {"image": "https://aurora.example/img/4100.jpg", "pack": "notebook"}),
        ("Vision C14", {"list_price": 1499, "in_stock": False}),
        ("C733", {"sponsored": True}),
        ("UN50CU7700 4K", {"list_price": 2799, "url": "https://sabia.example/loja/detalhe.asp?cod=4100"}),
        ("TL037", {"instalments": 12, "pack": "tv"}),
        ("Galaxy S24", {"list_price": 799.99, "currency": "USD", "sponsored": True, "pack": "smartphone"}),
        ("Edge 50 Pro", {"max_price": 639}),
        ("Nokia G42", {"list_price": 219, "in_stock": False}),
        ("XPS 13", {"list_price": 1399, "currency": "GBP", "in_stock": True}),
        ("Smartphone Samsung Galaxy A55", {"list_price": 2499, "instalments": 6, "pack": "smartphone"}),
        ("Dutch Oven", {"list_price": 119, "currency": "EUR", "pack": "generic"}),
        ("Linen Apron", {"in_stock": False}),
    ],
)
def test_the_other_fields_are_right(offers, words, fields):
    (offer,) = (offer for offer in offers if words in offer["title"])
    assert {name: offer[name] for name in fields} == fields


def test_a_spec_list_fills_what_the_title_lacks(offers):
    (specs,) = (offer["specs"] for offer in offers if "Legion 5" in offer["title"])
    assert {"brand": "Lenovo", "screen_inches": 16, "ram_gb": 32, "storage_gb": 1024}.items() <= specs.items()


def test_the_labels_are_precise_in_every_store(examples_db):
    precision = dict(
        query(examples_db, "select collection, value from metrics where name = 'store_precision'")
    )
    assert len(precision) == 8
    assert min(precision.values()) >= 0.9, precision


def test_the_dated_store_shows_exactly_its_changes(examples_db):
    changes = query(examples_db, "select old_price, new_price from price_changes order by old_price")
    assert changes == [(429, 379), (899, 949), (1149, 1049), (1249, 1199)]
    events = query(examples_db, "select event, split_part(title, ' ', 1) from offer_events order by event")
    assert events == [("back_in_stock", "MSI"), ("gone", "Microsoft"), ("new", "Samsung")]


def test_the_products_that_several_stores_sell_have_their_best_price(examples_db):
    best = query(
        examples_db, "select collection, price::double, stores from best_prices where stores > 1 order by 2"
    )
    assert best == [
        ("ipe-celulares", 1899, 2),
        ("tucano-eletro", 2189.9, 2),
        ("aurora-notebooks", 2399.9, 2),
        ("jacaranda-informatica", 2679, 3),
        ("tucano-eletro", 3849.9, 3),
        ("aurora-notebooks", 7199, 2),
    ]
