"""What the database makes of the visits that a fetcher has recorded."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from fiex_pipeline.fetching.archive import SavedContent, WarcWriter
from fiex_pipeline.model.visit import Ending, PageRequest, Redirect
from fiex_pipeline.sources.archives.visits import Began, Ended, Requested
from tests.history.simulation.markup import html
from tests.history.simulation.store import Item, Page

ONE, TWO = (f"http://shop.example:{port}/p1/view" for port in (81, 82))
UNCHANGED, DISALLOWED = "unchanged", "disallowed"


def product(price):
    return Page("product", (Item(1, price),))


def fetch(shop, visits):
    """Write one fetch's archive. Each watch's answer is a page, or a page that another address gives."""
    (folder := shop.pages / "hearth").mkdir(parents=True, exist_ok=True)
    with closing(WarcWriter(folder, "test")) as warc:
        for watch, answer in visits.items():
            warc.add_note(Began(watch, datetime.now(UTC)))
            if answer == UNCHANGED:
                warc.add_note(Requested(watch, PageRequest(watch, status=304, is_unchanged=True)))
            elif answer != DISALLOWED:
                hops = (Redirect(301, watch.replace("/p1/view", "/kitchen")),) * (answer.kind == "listing")
                content = SavedContent(html(answer), [("Content-Type", "text/html")])
                warc.add_page(Requested(watch, PageRequest(watch, hops, 200)), content)
            is_refused = answer == DISALLOWED
            warc.add_note(
                Ended(watch, *((Ending.DISALLOWED, "robots.txt") if is_refused else [Ending.LAST_PAGE]))
            )
    return warc.path


@pytest.fixture
def shop(shop):
    shop.save("hearth/fiex.yaml", f"urls: [{ONE}, {TWO}]".encode())
    return shop


def test_offers_follow_each_watch_through_visits_that_save_no_page(shop):
    def offers():
        return shop.rows("SELECT url[21:22], price, seen_at > captured_at FROM offers ORDER BY 1")

    fetch(shop, {ONE: product(100), TWO: product(120)})
    shop.run()
    fetch(shop, {ONE: UNCHANGED, TWO: DISALLOWED})
    assert shop.run()["labelled_records"] == 0
    assert offers() == [("81", 100, True), ("82", 120, False)]
    fetch(shop, {TWO: product(110)})
    shop.run()
    assert offers() == [("81", 100, True), ("82", 110, False)]
    fetch(shop, {ONE: Page("listing", tuple(Item(n, 50 + 7 * n) for n in range(2, 8))), TWO: UNCHANGED})
    shop.run()
    assert offers() == [("82", 110, True)]
    assert shop.count("price_history") == 3
    assert shop.rows("SELECT event, old_price, new_price FROM _fiex.events ORDER BY batch") == [
        ("fell", 120, 110),
        ("gone", 100, None),
    ]
    assert shop.rows("SELECT watch, event FROM _fiex.watch_events ORDER BY batch") == [
        (TWO, "stopped"),
        (TWO, "recovered"),
        (ONE, "stopped"),
    ]
    shop.save("hearth/fiex.yaml", f"urls: [{ONE}]".encode())
    fetch(shop, {ONE: product(100)})
    shop.run()
    assert offers() == [("81", 100, False)]


def test_a_watch_that_has_never_saved_a_page_is_told_as_stopped(shop):
    fetch(shop, {ONE: DISALLOWED})
    shop.run()
    assert shop.rows("SELECT watch, cause, muted FROM _fiex.watch_events") == [(ONE, "robots.txt", False)]
