"""An analyst's catalogue against made-up stores, over several days."""

import json
from decimal import Decimal

import openpyxl
import pytest

import fiex_pipeline
from fiex_pipeline import FiexError
from tests.examples import changed_copy, fiex, query
from tests.inbox import receiving
from tests.shop import ACER, ASUS, DELL, FIRST, HP, LENOVO

SKUS = {"001": ACER, "002": ASUS, "003": DELL, "004": HP}


@pytest.fixture
def inbox():
    with receiving() as server:
        yield server


def settings(shop, **values):
    shop.save("fiex.yaml", json.dumps({"catalogue": "mine.csv"} | values).encode())


def catalogue(shop, day, **prices):
    rows = [f"{sku},{card.title},{prices.get(f'p{sku}', card.price)}" for sku, card in SKUS.items()]
    shop.save("mine.csv", "\n".join(["SKU,Product name,Retail price", *rows]).encode(), day=day)


def store(shop, name, day, cards):
    linked = [card._replace(link=f"https://{name}.example{card.link}") for card in cards]
    shop.save(f"{name}/fiex.yaml", f"store: {name}".encode())
    shop.save(f"{name}/2026-03-{day:02}/1.html", linked, day=day)


def compared(shop, *columns):
    return {row["sku"]: tuple(row[name] for name in columns) for row in fiex_pipeline.compare(db=shop.db)}


def test_only_current_new_offers_in_stock_count(shop):
    settings(shop)
    catalogue(shop, 1)
    store(shop, "dead", 1, [card.at(card.price - 99) for card in FIRST])
    shop.run()
    used = DELL._replace(title=f"Refurbished {DELL.title}", price=300)
    store(shop, "north", 12, [ACER.at(449), ASUS.at(None), used, HP.at(399), LENOVO])
    store(shop, "south", 12, [ACER.at(479), ASUS.at(949), LENOVO])
    shop.run()
    assert compared(shop, "rivals", "rank", "best_price", "best_store", "gap_percent") == {
        "001": (2, 3, 449, "north", 10.02),
        "002": (1, 1, 949, "south", -5.56),
        "003": (0, 1, None, None, None),
        "004": (1, 1, 399, "north", -5.28),
    }
    done = fiex("compare", "--format", "jsonl")
    assert json.loads(done.stdout.splitlines()[0])["best_url"] == "https://north.example/p/1001"
    assert 'price from "Retail price"' in done.stderr
    assert "Undercut: 1." in done.stderr
    assert "stale: 4 offers at dead" in done.stderr

    fiex("export", "offers.xlsx")
    header, first, *_ = openpyxl.load_workbook("offers.xlsx")["competitors"].values
    assert (header[-2:], first[0], first[-2:]) == (("north", "south"), "001", (449, 479))


def test_a_lone_rival_at_a_tenth_of_my_price_is_more_likely_misread(shop):
    settings(shop)
    catalogue(shop, 1)
    store(shop, "north", 1, [ACER.at(449), ASUS.at(799), LENOVO])
    shop.run()
    misread = changed_copy(shop.db, shop.folder, "UPDATE labelled_records SET price = 45 WHERE price = 449")
    assert query(misread, "SELECT sku, left_out FROM my_rivals ORDER BY sku") == [
        ("001", "doubtful price"),
        ("002", None),
    ]


def test_an_undercut_is_reported_once_whichever_price_moved(shop, inbox):
    settings(shop, alerts=[{"when": "event = 'undercut' and my_sku <> '004'", "notify": inbox.address}])
    catalogue(shop, 1)
    for day, acer in enumerate([510, 480, 470, 520, 490], 1):
        store(shop, "north", day, [ACER.at(acer), ASUS, DELL.at(500), HP, LENOVO])
        shop.run()
    catalogue(shop, 6, p002=999, p004=400)
    shop.run()
    shop.run()
    assert [message.split("\n") for message in inbox.messages] == [
        [
            f"Undercut by {gap}% on {sku}: {card.title}",
            f"{price}.00 GBP at north, against your {mine}.00 GBP",
            f"https://north.example{card.link}",
        ]
        for gap, sku, card, price, mine in [
            (4, "001", ACER, 480, 499),
            (2, "001", ACER, 490, 499),
            (10, "002", ASUS, 899, 999),
        ]
    ]
    since = {sku: moment and moment.day for sku, (moment,) in compared(shop, "undercut_since").items()}
    assert since == {"001": 5, "002": 6, "003": 1, "004": 6}
    assert shop.column("SELECT my_price FROM my_price_history WHERE sku = '002' ORDER BY since") == [899, 999]


def test_the_index_moves_with_prices_and_not_with_the_range(shop):
    settings(shop)
    catalogue(shop, 1, p001=500, p002=1000, p003=500, p004=500)
    acer, asus, dell = ACER.at(450), ASUS.at(900), DELL.at(450)
    days = [
        [acer, asus, dell],
        [acer, asus, dell, HP.at(700)],
        [acer, asus, HP.at(700)],
        [ACER.at(405), ASUS.at(810), HP.at(630)],
    ]
    for day, cards in enumerate(days, 1):
        store(shop, "north", day, [*cards, LENOVO])
        shop.run()
    assert shop.rows("SELECT price_index, products FROM store_price_index ORDER BY day") == [
        (90, 3),
        (90, 4),
        (90, 3),
        (81, 3),
    ]
    assert shop.column("SELECT price_index FROM price_index WHERE brand = 'HP' ORDER BY day") == [
        140,
        140,
        126,
    ]


def test_the_index_takes_the_lower_of_a_stores_two_prices(shop):
    settings(shop)
    catalogue(shop, 1, p001=500)
    store(shop, "north", 1, [ACER.at(450), ACER._replace(link="/p/again", price=800), LENOVO])
    shop.run()
    assert shop.rows("SELECT price_index, products FROM store_price_index") == [(90, 1)]


def test_another_currency_is_compared_only_with_a_rate_and_the_rate_raises_no_alert(shop, inbox):
    alerts = [{"when": "true", "notify": inbox.address}]
    settings(shop, catalogue={"file": "mine.csv", "currency": "GBP"}, alerts=alerts)
    catalogue(shop, 1)
    in_euros = [card._replace(sign="€", price=card.price + 101) for card in FIRST]
    store(shop, "north", 1, FIRST)
    store(shop, "paris", 1, in_euros)
    shop.run()
    assert set(shop.column("SELECT left_out FROM my_rivals WHERE store = 'paris'")) == {"no exchange rate"}

    settings(
        shop,
        catalogue={"file": "mine.csv", "currency": "GBP"},
        alerts=alerts,
        compare_in="EUR",
        rates="rates.csv",
    )
    shop.save("rates.csv", b"Date,GBP,\n2026-03-02,0.80,\n2026-02-27,0.95,\n")
    shop.run()
    assert compared(shop, "rivals", "best_store")["001"] == (2, "north")
    store(shop, "paris", 2, in_euros)
    shop.run()
    assert compared(shop, "best_price", "best_store")["001"] == (480, "paris")
    best = "SELECT price, currency, store, stores, highest_price FROM best_prices WHERE title = ?"
    assert [tuple(row.values()) for row in fiex_pipeline.sql(best, [HP.title])] == [
        (379, "GBP", "north", 2, Decimal(456))
    ]
    assert inbox.messages == []


def test_the_users_own_store_is_the_catalogue_and_no_rival(shop):
    settings(shop, catalogue={"collection": "mine"})
    store(shop, "mine", 1, FIRST)
    store(shop, "north", 1, [ACER.at(449), ASUS, LENOVO])
    shop.run()
    rows = shop.rows("SELECT title, rivals, rank FROM my_products WHERE rivals > 0 ORDER BY title")
    assert rows == [(ACER.title, 1, 2), (ASUS.title, 1, 1), (LENOVO.title, 1, 1)]


def test_a_bad_catalogue_fails_the_run_and_costs_it_no_offer(shop):
    settings(shop)
    shop.save("mine.csv", b"sku,title,Web price,Store price\n1,Kettle,10,12\n")
    store(shop, "north", 1, FIRST)
    with pytest.raises(FiexError, match=r"mine\.csv: several columns could be the price"):
        shop.run()
    assert shop.count("offers") == 5


def test_a_reviews_answers_become_corrections(shop):
    settings(shop)
    shop.save("mine.csv", f"sku,title,price\n01,{ACER.title},520\n02,Asus ultrabook i7,950\n".encode())
    store(shop, "north", 1, FIRST)
    shop.run()
    assert compared(shop, "rivals") == {"01": (1,), "02": (0,)}
    fiex_pipeline.review("review.xlsx")
    book = openpyxl.load_workbook("review.xlsx")
    for sku, _, _, answer, title, *_ in list(book.active.rows)[1:]:
        answer.value = {("01", ACER.title): "No", ("02", ASUS.title): "yes"}.get((sku.value, title.value))
    book.save("review.xlsx")
    with pytest.raises(FiexError, match="answers that are not applied"):
        fiex_pipeline.review("review.xlsx")
    assert "Wrote 2 answers" in fiex("review", "review.xlsx", "--apply").stderr
    shop.run()
    assert compared(shop, "rivals", "best_price") == {"01": (0, None), "02": (1, 899)}
    fiex_pipeline.review("review.xlsx")
    with pytest.raises(FiexError, match=r"must end in \.xlsx"):
        fiex_pipeline.review(shop.pages / "mine.csv")


def test_only_the_fall_to_the_present_price_makes_a_very_low_one_believable(shop):
    settings(shop)
    catalogue(shop, 1)
    for day, price in enumerate([469, 449], 1):
        store(shop, "north", day, [ACER.at(price), ASUS, LENOVO])
        shop.run()
    low = "UPDATE labelled_records SET price = 45 WHERE price = 449"
    fell = f"{low}; UPDATE _fiex.events SET new_price = 45 WHERE event = 'fell'"
    for change, left_out in ((low, "doubtful price"), (fell, None)):
        db = changed_copy(shop.db, shop.folder, change)
        assert query(db, "SELECT left_out FROM my_rivals WHERE sku = '001'") == [(left_out,)]
