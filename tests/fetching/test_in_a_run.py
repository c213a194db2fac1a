import gzip
from contextlib import closing
from datetime import UTC, datetime

from fiex_pipeline.fetching.archive import SavedContent, WarcWriter
from fiex_pipeline.model.visit import Ending, PageRequest
from fiex_pipeline.runner.stages.fetched_pages import FETCHED_PAGES
from fiex_pipeline.sources.archives.visits import Began, Ended, Requested
from fiex_pipeline.store.draft import Draft
from tests.fetching.stores import cards

URL = "https://shop.example/tv"


def save_rendered(folder, html, ending):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(WarcWriter(folder, "test")) as warc:
        warc.add_note(Began(URL, datetime.now(UTC)))
        page = f"<!doctype html><h1>Laptops</h1><ul>{html}</ul>".encode()
        warc.add_page(Requested(URL, PageRequest(URL, status=200)), SavedContent(page, None))
        warc.add_note(Ended(URL, ending))


def test_offers_that_failed_to_load_into_a_rendered_page_are_not_gone(shop):
    save_rendered(shop.pages / "store", cards(0) + cards(5), Ending.LAST_PAGE)
    save_rendered(shop.pages / "store", cards(0), Ending.STILL_LOADING)
    shop.run()
    assert shop.count("price_history") == 15
    assert shop.rows("SELECT event FROM offer_events") == []


def test_the_pages_view_keeps_a_page_that_is_unchanged_since_an_earlier_day(shop):
    save_rendered(shop.pages / "store", cards(0), Ending.LAST_PAGE)
    [first] = (shop.pages / "store").iterdir()
    earlier = gzip.decompress(first.read_bytes()).replace(first.name[:10].encode(), b"2020-03-01")
    first.rename(first.with_name(f"2020-03-01{first.name[10:]}")).write_bytes(gzip.compress(earlier))
    shop.run()
    with closing(WarcWriter(first.parent, "test")) as warc:
        warc.add_note(Began(URL, datetime.now(UTC)))
        warc.add_note(Requested(URL, PageRequest(URL, status=304, is_unchanged=True)))
        warc.add_note(Ended(URL, Ending.LAST_PAGE))
    shop.run()
    assert shop.rows("SELECT page_url, page_type, offers FROM pages") == [(URL, "listing", 5)]


def test_the_database_is_free_while_a_run_fetches(shop, monkeypatch):
    fetched = []

    def refuse_to_wait(message):
        raise AssertionError(message)

    def fetch_watches(watches, progress):
        with Draft(shop.db, refuse_to_wait):
            fetched.extend(watch.url for watch in watches)
        return []

    shop.pages.mkdir(parents=True, exist_ok=True)
    (shop.pages / "fiex.yaml").write_text(f"urls: [{URL}]")
    monkeypatch.setattr("fiex_pipeline.fetching.launch.fetch_watches", fetch_watches)
    shop.run(steps=[FETCHED_PAGES.name])
    assert fetched == [URL]
