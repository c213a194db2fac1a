"""The recipes that answer a buyer's question give the right rows, not just some."""

from decimal import Decimal

from tests.docs.test_references import RECIPES
from tests.examples import query


def answer(db, opening):
    [sql] = [sql for purpose, sql in RECIPES if purpose.startswith(opening)]
    return query(db, sql)


def test_the_cheapest_core_i5_laptop(examples_db):
    rows = {row[0]: row[2:5] for row in answer(examples_db, "Each store's cheapest Core i5")}
    assert rows["aurora-notebooks"] == ("Core i5-1235U", None, Decimal("3419.05"))


def test_the_price_per_100_g(examples_db):
    rows = {
        row[1]: float(row[4])
        for row in answer(examples_db, "The price per 100 g")
        if row[0] == "copperpot-kitchen"
    }
    assert rows == {"Whole Bean House Coffee, 500 g": 2.3, "Loose Leaf Breakfast Tea, 250 g": 2.9}


def test_refurbished_iphones(examples_db):
    rows = [row[2:5] for row in answer(examples_db, "Refurbished iPhones") if row[0] == "gadgetbarn-phones"]
    assert rows == [("iPhone 13", 128, 329), ("iPhone 13", 128, 359)]
