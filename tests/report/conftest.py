"""The report, opened from its file in a real browser."""

import pytest

from fiex_pipeline.report.render import write_report
from tests.shop import ACER, ASUS, DELL, FIRST, Shop

BLOCK_PAGE = b"<title>Access denied</title><h1>Please show that you are not a robot.</h1>"


@pytest.fixture
def open_report(browser):
    """Opens a database's report. The test fails if the page errs or asks for anything else."""
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))

    def open_report(db):
        report = db.with_suffix(".html")  # written once for a database that tests share
        if not report.exists():
            write_report(db, report)
        page.goto(report.as_uri())
        return page

    yield open_report
    page.close()
    assert problems == []


@pytest.fixture(scope="session")
def market_db(tmp_path_factory):
    """Six stores with the same five laptops. The last day is 12 March."""
    shop = Shop(tmp_path_factory.mktemp("market"))

    def save(store, day, more=0, sign="£", **prices):
        by_card = {{"acer": ACER, "asus": ASUS, "dell": DELL}[name]: price for name, price in prices.items()}
        cards = [card._replace(price=by_card.get(card, card.price + more), sign=sign) for card in FIRST]
        shop.save(f"{store}/2026-03-{day:02}/1.html", cards)
        (shop.pages / store / "fiex.yaml").write_text(f"store: {store.title()}")

    for day, price in ((1, 499), (2, 499), (3, 450), (11, 499)):
        save("north", day, acer=price)
    save("north", 12, acer=479, asus=None, dell=500)
    save("o'hare road", 10, more=-10)
    shop.save("o'hare road/2026-03-12/1.html", BLOCK_PAGE)
    save("old", 1, more=20)
    save("euro", 12, more=-100, sign="€")
    save("dollar-a", 12, more=5, sign="$")
    save("dollar-b", 12, more=-5, sign="$")
    shop.run()
    return shop.db
