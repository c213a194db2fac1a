"""The front end in a real browser."""

import pytest

from fiex_pipeline.web.report import write_report
from tests.shop import ACER, ASUS, DELL, FIRST, Shop

BLOCK_PAGE = b"<title>Access denied</title><h1>Please show that you are not a robot.</h1>"
ROWS = "#results tbody tr"

# Whatever reaches past the screen's edge, or hides some of its content.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(option, select, input)")].filter((node) => {
    const { left, right, width } = node.getBoundingClientRect();
    const hasBox = node instanceof HTMLElement && node.clientWidth;
    const isOverfull = hasBox && node.scrollWidth > node.clientWidth + 1;
    return width && node.checkVisibility() && (left < 0 || right > innerWidth || isOverfull);
}).map((node) => node.outerHTML.slice(0, 120))"""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def tab_to(page, start):
    """Presses Tab until the focus is on something whose name begins so."""
    name = "(node) => node.ariaLabel ?? (node.labels?.[0] ?? node).textContent"
    for _ in range(120):
        page.keyboard.press("Tab")
        if page.evaluate(f"({name})(document.activeElement)").startswith(start):
            return
    pytest.fail(f"Tab never reaches {start!r}")


@pytest.fixture
def tab(browser):
    """The test fails if a script errs."""
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def open_report(tab):
    """Opens a view of a database's report. The test fails if the page asks for anything else."""
    asked = []
    tab.on("request", lambda request: request.url.startswith(("file:", "data:")) or asked.append(request.url))

    def open_report(db, view=""):
        report = db.with_suffix(".html")  # written once for a database that tests share
        if not report.exists():
            write_report(db, report)
        tab.goto(f"{report.as_uri()}#/{view}")
        return tab

    open_report.asked = asked
    yield open_report
    assert asked == []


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
