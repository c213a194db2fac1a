"""The products of a database, from run to run."""

import json
import re

import duckdb
import pytest
import xlsxwriter
from typer.testing import CliRunner

from fiex_pipeline.cli import app
from fiex_pipeline.runner.match import explain_offers, match
from fiex_plugins.errors import FiexError
from tests.shop import ACER, ASUS, DELL, HP, LENOVO, MSI, Card, Shop, listing

OTHER_ACER = Card("Laptop Acer Aspire 5, Core i5, 8 GB RAM, 256 GB SSD", 479, "/item/71")
OTHER_DELL = Card("DELL Inspiron 15 Ryzen 5 Laptop (8GB RAM, 512GB SSD)", 569, "/item/72")
FILLER = [Card(f"Chuwi CoreBook X{n}00 Laptop {n * 4}GB RAM", 300 + n, f"/item/{n}") for n in (1, 2, 3)]


class Market(Shop):
    def stock(self, collection, cards, host=None):
        page = listing(cards).replace("shop.example", f"{host or collection}.example")
        self.save(f"{collection}/1.html", page.encode())

    def product(self, card):
        (product,) = set(self.column(f"SELECT product FROM product_offers WHERE title = '{card.title}'"))
        return product

    def best(self, card):
        columns = "currency, collection, price, stores"
        return self.rows(
            f"SELECT {columns} FROM best_prices WHERE product = '{self.product(card)}' ORDER BY 1"
        )

    def correct(self, text):
        (self.folder / "fiex.matches.yaml").write_text(text, encoding="utf-8")
        self.warnings.clear()
        return self.run()


@pytest.fixture
def market(tmp_path):
    market = Market(tmp_path)
    market.stock("north", [ACER, ASUS, DELL, HP, LENOVO])
    market.stock("south", [OTHER_ACER, OTHER_DELL, *FILLER])
    return market


def test_best_prices_compares_only_what_can_be_compared(market):
    market.stock("south-sale", [OTHER_ACER.at(469), *FILLER], host="south")
    market.stock("euro", [card._replace(sign="€") for card in (ACER.at(400), *FILLER)])
    market.stock(
        "west", [DELL.at(None), ACER._replace(title=f"{ACER.title} Refurbished", price=299), *FILLER]
    )
    market.run()
    assert market.best(ACER) == [("EUR", "euro", 400, 1), ("GBP", "south-sale", 469, 2)]
    assert market.best(DELL) == [("GBP", "north", 549, 2)]
    assert market.count("product_offers") == market.count("offers")
    [(name, brand, specs, stores)] = market.rows(
        f"SELECT name, brand, specs, stores FROM products WHERE product = '{market.product(ACER)}'"
    )
    assert name in (ACER.title, OTHER_ACER.title)
    assert (brand, json.loads(specs)["storage_gb"], stores) == ("Acer", 256, 3)


def test_a_price_far_below_the_others_counts_if_it_is_believable(market):
    market.stock("east", [ACER, ASUS, DELL, HP, LENOVO])
    for asus in (ASUS.at(800), ASUS.at(99)):
        market.stock("west", [ACER, asus, DELL, HP, LENOVO])
        market.run()
    with duckdb.connect(market.db) as connection:
        connection.executemany(
            "UPDATE labelled_records SET price = ?, list_price = ?, confidence = ? "
            "WHERE collection = 'west' AND title = ?",
            [
                (140, None, 0.95, ACER.title),
                (55, None, 0.95, DELL.title),
                (39, 379, 0.95, HP.title),
                (190, None, 0.8, LENOVO.title),
            ],
        )
    assert [market.best(card)[0][2] for card in (ASUS, ACER, DELL, HP, LENOVO)] == [99, 140, 549, 39, 649]


def test_an_adverts_link_does_not_name_the_store(tmp_path):
    market = Market(tmp_path)
    page = listing([ACER, ASUS, DELL, HP._replace(link="https://ads.example/1")])
    market.save("corner/1.html", re.sub(r"<(link|base)[^>]*>", "", page).encode())
    market.run()
    assert set(market.column("SELECT store FROM product_offers")) == {"corner"}


def test_two_stores_dollars_are_not_known_to_be_one_currency(market):
    for store in ("north", "south"):
        market.stock(
            store,
            [card._replace(sign="$") for card in (ACER, *FILLER)]
            + [HP._replace(sign="$")] * (store == "north"),
        )
    market.run()
    assert (market.best(ACER), market.best(HP)) == ([], [(None, "north", 379, 1)])


def test_ids_outlast_offers_and_new_prices_match_nothing_again(market):
    assert market.run()["products"] == 10
    acer, hp = market.product(ACER), market.product(HP)
    market.stock("north", [LENOVO, HP.at(299), DELL, ASUS, ACER.at(449)])
    assert market.run()["products"] == 0
    assert (market.product(HP), market.best(ACER)) == (hp, [("GBP", "north", 449, 2)])
    market.stock("north", [ASUS, DELL, LENOVO, MSI])
    market.stock("aaa", [ACER._replace(link="/x/1"), *FILLER])
    market.run()
    assert market.product(ACER) == market.product(OTHER_ACER) == acer
    assert hp not in market.column("SELECT product FROM products")
    market.stock("north", [ASUS, DELL, LENOVO, HP])
    market.run()
    assert market.product(HP) == hp


def test_corrections_have_the_last_word(market):
    market.run()
    acer = market.product(ACER)
    text = f"""# Checked against the makers' sheets
- different:
    - north: {ACER.title}
    - https://south.example/item/71
- same:
    - {HP.title.upper()}
    - {FILLER[0].title}
    - Sinclair ZX81
"""
    for _ in range(2):
        market.correct(text)
        assert market.product(ACER) != market.product(OTHER_ACER)
        assert acer in (market.product(ACER), market.product(OTHER_ACER))
        assert market.best(HP) == [("GBP", "south", 301, 2)]
        [warning] = market.warnings
        assert warning.endswith('fiex.matches.yaml:8: not applied: no current offer is "Sinclair ZX81"')
    assert "corrections say that they are different" in explain_offers(
        market.db, "north acer", "south acer", print
    )
    market.correct("- alike: [a, b]")
    assert "fiex.matches.yaml:1: each entry must be" in market.warnings[0]
    assert market.best(HP) == [("GBP", "south", 301, 2)]
    market.correct("")
    assert market.product(ACER) == market.product(OTHER_ACER)
    # One of the two ids ends with the merge, and the correction must still know it.
    by_id = f"- same: [{market.product(HP)}, {market.product(ASUS)}]\n"
    for text in (by_id, f"\n{by_id}"):
        market.correct(text)
        assert market.product(HP) == market.product(ASUS) and not market.warnings


def test_a_correction_that_contradicts_another_is_named(market):
    pair = f"['{ACER.title}', '{ASUS.title}']"
    market.correct(f"- same: {pair}\n- different: {pair}")
    assert market.product(ACER) != market.product(ASUS)
    assert 'yaml:1: not applied: it would join offers that are marked "different"' in market.warnings[0]


def test_a_catalogue_shows_who_undercuts_it(market):
    market.run()
    with xlsxwriter.Workbook(market.folder / "ours.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Our laptops")
        sheet.write_row(2, 0, ["SKU", "Product name", "Price (£)"])
        sheet.write_row(3, 0, ["A1", "Acer Aspire 5 Core i5 8GB RAM 256GB SSD laptop", 489.5])
        sheet.write_row(4, 0, ["A2", "Acer Aspire 5 Core i5 16GB RAM 1TB SSD laptop", 650])
        sheet.write_row(6, 0, ["D1", "Dell Inspiron 15 Ryzen 5 8GB RAM 512GB SSD", 540])
        sheet.write_row(7, 0, ["Total", "", 1679.5])
    result = CliRunner().invoke(app, ["match", str(market.folder / "ours.xlsx"), "--db", str(market.db)])
    products = [json.loads(line)["product"] for line in result.stdout.splitlines()]
    assert products == [market.product(ACER), None, market.product(DELL)]
    (ours := market.folder / "ours.jsonl").write_text(result.stdout, encoding="utf-8")
    assert market.rows(
        f"SELECT id, best.store, best.price FROM '{ours}' AS ours "
        "JOIN best_prices AS best USING (product, currency) WHERE best.price < ours.price"
    ) == [("A1", "south.example", 479)]
    explained = explain_offers(market.db, "Acer Aspire 5 Core i5 16GB RAM 1TB SSD", "north acer", print)
    assert "Not one product." in explained and "ram_gb: 16 against 8" in explained
    with pytest.raises(FiexError, match="fits 2 offers"):
        explain_offers(market.db, "acer", "asus", print)
    assert match([{"id": 1, "title": "Garden hose"}], db=market.db)[0].product is None
