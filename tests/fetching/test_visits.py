"""Two days of many small stores. Starting the crawler is slow, so each day is one fetch of them all."""

import gzip
import json
from base64 import b64encode
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from fiex_pipeline import due_watches, extract, fetch, list_watches, sql
from fiex_pipeline.fetching.preview import preview_watch
from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.visit import Ending, Redirect
from fiex_pipeline.runner.run import run_stages
from fiex_pipeline.sources.scan import scan
from tests.fetching.stores import api, cards, listing, menu, product, serving, sitemap

KEY, TOKEN, PASSWORD = "k3y/9f8e7d6c", "t0ken-5a4b3c2d", "pa55-w0rd-here"
SENT_KEY = "k3y%2F9f8e7d6c"
TEXT = {"Content-Type": "text/plain"}
STORE = {"url": "ORIGIN/", "crawl": True}
PRODUCTS = {f"/p/{n}": product(n) for n in range(7)}
OLD = dict.fromkeys(PRODUCTS, "2020-01-01T10:00:00Z")
FEED = "id,title,price\n" + "".join(f"{n},Oak Dining Table {n}00 cm,{n}9.50 GBP\n" for n in range(1, 6))
TWO_PAGES = {"/tv": listing(0, "/tv?page=2"), "/tv?page=2": listing(5)}


def moved(to):
    return 301, {"Location": to}, ""


def refresh(seconds, to):
    return f'<meta http-equiv="refresh" content="{seconds};url={to}">'


# For each folder: its `urls`, the first day's pages, and what differs on the second.
STORES = {
    "link-404": (["ORIGIN/tv"], TWO_PAGES, {"/tv?page=2": None}),
    "link-empty": (["ORIGIN/tv"], TWO_PAGES, {"/tv?page=2": menu()}),
    "link-back": (["ORIGIN/tv"], TWO_PAGES, {"/tv?page=2": moved("/tv")}),
    "link-lost": (["ORIGIN/tv"], TWO_PAGES, {"/tv": listing(0)}),
    "link-and-page-lost": (["ORIGIN/tv"], TWO_PAGES, {"/tv": listing(0), "/tv?page=2": listing(50)}),
    "shown-before": (
        ["ORIGIN/tv"],
        {
            "/tv": listing(0, "/tv?page=2").replace("</ul>", cards(5) + "</ul>"),
            "/tv?page=2": listing(5, "/tv?page=3"),
            "/tv?page=3": listing(10),
        },
        {},
    ),
    "one-page-changes": (["ORIGIN/tv"], TWO_PAGES, {"/tv?page=2": listing(6)}),
    "moved": (["ORIGIN/p/1"], {"/p/1": moved("/new"), "/new": product(1)}, {}),
    "refresh": (["ORIGIN/p/1"], {"/p/1": refresh(0, "/new"), "/new": product(1)}, {}),
    "refresh-later": (["ORIGIN/p/1"], {"/p/1": refresh(5, "/new"), "/new": product(1)}, {}),
    "refresh-without-scripts": (
        ["ORIGIN/p/1"],
        {"/p/1": f"{product(1)}<noscript>{refresh(0, '/no-scripts')}</noscript>"},
        {},
    ),
    "to-category": (["ORIGIN/p/9"], TWO_PAGES | {"/p/9": moved("/tv")}, {}),
    "withdrawn": (["ORIGIN/p/1"], {}, {}),
    "rhythms": (
        [{"url": "ORIGIN/p/1", "every": "1d"}, {"url": "ORIGIN/p/2", "paused": True}, "ORIGIN/p/3"],
        PRODUCTS,
        {},
    ),
    "robots-down": (["ORIGIN/p/1"], PRODUCTS | {"/robots.txt": (503, {}, "")}, {}),
    "robots-moved": (
        ["ORIGIN/p/1"],
        PRODUCTS
        | {"/robots.txt": moved("/r.txt"), "/r.txt": (200, TEXT, "\ufeffUser-agent: FIEX\nDisallow: /")},
        {},
    ),
    "robots-for-another": (
        ["ORIGIN/p/1"],
        PRODUCTS | {"/robots.txt": (200, TEXT, "User-agent: price\nUser-agent: fi\nDisallow: /")},
        {},
    ),
    "robots-slow": (
        ["ORIGIN/tv"],
        TWO_PAGES | {"/robots.txt": (200, TEXT, "User-agent: *\nCrawl-delay: 900")},
        {},
    ),
    "api-cursor": (
        ["ORIGIN/a"],
        {
            "/a": api(0, pageInfo={"endCursor": "x/1", "hasNextPage": True}),
            "/a?after=x%2F1": api(5, has_more=False),
        },
        {},
    ),
    "api-next-link": (
        ["ORIGIN/a"],
        {"/a": api(0, **{"@odata.nextLink": "ORIGIN/a?$skiptoken=5"}), "/a?$skiptoken=5": api(5)},
        {},
    ),
    "api-rel-list": (
        ["ORIGIN/a"],
        {"/a": api(0, links=[{"rel": "next", "href": "/a?t=x"}]), "/a?t=x": api(5)},
        {},
    ),
    "api-number-cursor": (["ORIGIN/a"], {"/a": api(0, nextCursor=77), "/a?cursor=77": api(5)}, {}),
    "api-from-0": (["ORIGIN/a"], {"/a": api(0, total=15), "/a?page=1": api(5), "/a?page=2": api(10)}, {}),
    "api-unsaid-offset": (
        ["ORIGIN/a"],
        {"/a": api(0, total=10), "/a?page=2": api(0, total=10), "/a?offset=5": api(5, total=10)},
        {},
    ),
    "api-last-id": (
        ["ORIGIN/a"],
        {
            "/a": api(0, has_more=True),
            "/a?starting_after=4": api(5, has_more=True),
            "/a?starting_after=9": api(10, has_more=False),
        },
        {},
    ),
    "api-page-in-path": (["ORIGIN/a/page/1"], {"/a/page/1": api(0), "/a/page/2": api(5)}, {}),
    "api-offset": (
        ["ORIGIN/a?offset=0&limit=50"],
        {"/a?offset=0&limit=50": api(0), "/a?offset=5&limit=50": api(5), "/a?offset=10&limit=50": api(0, 0)},
        {"/a?offset=10&limit=50": (503, {}, "")},
    ),
    "secrets": (
        [f"http://ann:{PASSWORD}@HOST/a?key=${{SHOP_KEY}}&access_token={TOKEN}"],
        {
            f"/a?key={SENT_KEY}&access_token={TOKEN}": api(
                0, next=f"ORIGIN/b?key={SENT_KEY}&access_token={TOKEN}", headers={"X-Echo": KEY}
            ),
            f"/b?key={SENT_KEY}&access_token={TOKEN}": api(
                5,
                has_more=False,
                echoes=["/in?back=%2Fa%3Fkey%3Dk3y%252F9f8e7d6c", "k3y%2f9f8e7d6c", "k3y&#47;9f8e7d6c"],
            ),
        },
        {},
    ),
    "no-variable": (["ORIGIN/a?key=${NOT_SET}"], {}, {}),
    "branches": (
        [{"url": "ORIGIN/tv", "cookies": {"country": "GB"}, "headers": {"X-Branch": "7"}}, "ORIGIN/hifi"],
        {
            "/tv": (302, {"Location": "/tv/7", "Set-Cookie": "branch=7"}, ""),
            "/tv/7": listing(),
            "/hifi": listing(0, "/hifi?page=2"),
            "/hifi?page=2": listing(5),
        },
        {},
    ),
    "proxy": (
        [{"url": "http://bücher.invalid/tv", "proxy": "ORIGIN"}],
        {"http://xn--bcher-kva.invalid/tv": listing()},
        {},
    ),
    "sitemaps": (
        [STORE],
        PRODUCTS
        | {
            "/": menu(),
            "/robots.txt": (200, TEXT, "User-agent: *\nDisallow: /p/6\nSitemap: /index.xml"),
            "/index.xml": sitemap("/products.xml.gz", "/categories.xml", "/posts.xml", index=True),
            "/products.xml.gz": (
                200,
                {"Content-Type": "application/gzip"},
                gzip.compress(sitemap(*PRODUCTS, "/de/p/5", "/p/404")[2].encode()),
            ),
            "/categories.xml": sitemap("/tv", "/cart"),
            "/tv": listing(),
        },
        {"/categories.xml": (500, {}, "")},
    ),
    "menus": (
        [STORE],
        {
            "/": menu("/home", "/tv", "/cart", "/en/my-account", "/search?q=a", "/de/tv"),
            "/home": menu("/home/hifi"),
            "/home/hifi": listing(10),
            "/tv": listing(0, "/tv?page=2") + menu("/tv?colour=red", *(f"/tv/size-{n}" for n in range(9))),
            "/tv?page=2": listing(5),
        }
        | {f"/tv/size-{n}": listing(0, f"/tv/size-{n}?page=2") for n in range(9)},
        {},
    ),
    "only": ([STORE | {"only": "/p/"}], PRODUCTS | {"/": menu("/tv"), "/tv": listing()}, {}),
    "lastmod": (
        ["ORIGIN/sitemap.xml"],
        PRODUCTS | {"/sitemap.xml": sitemap(*PRODUCTS, lastmod=OLD)},
        {"/sitemap.xml": sitemap(*PRODUCTS, lastmod=OLD | {"/p/2": "2020-02-02"}), "/p/2": product(2, 99)},
    ),
    "dead-sitemap": (
        ["ORIGIN/index.xml"],
        PRODUCTS
        | {
            "/index.xml": sitemap("/a.xml", "/b.xml", "/never.xml", index=True),
            "/a.xml": sitemap("/p/1"),
            "/b.xml": sitemap("/p/2"),
        },
        {"/b.xml": None},
    ),
    "sitemap-gone": (["ORIGIN/s.xml"], PRODUCTS | {"/s.xml": sitemap("/p/1")}, {"/s.xml": None}),
    "feed": (["ORIGIN/feed.csv"], {"/feed.csv": (200, {"Content-Type": "text/csv"}, FEED)}, {}),
    "packed-feed": (
        ["ORIGIN/feed.csv.gz"],
        {"/feed.csv.gz": (200, {"Content-Type": "application/gzip"}, gzip.compress(FEED.encode()))},
        {},
    ),
    "budget": (
        [{"url": "ORIGIN/sitemap.xml", "max_pages": 4}],
        PRODUCTS | {"/sitemap.xml": sitemap(*PRODUCTS, lastmod=OLD)},
        {},
    ),
}


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    root, days = tmp_path_factory.mktemp("saved"), []
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("SHOP_KEY", KEY)
        pages = {name: dict(first) for name, (_, first, _) in STORES.items()}
        servers = {name: stack.enter_context(serving(pages[name].get, etags=True)) for name in STORES}
        for name, server in servers.items():
            text = json.dumps({"urls": STORES[name][0], "delay": 0}).replace("ORIGIN", server.url)
            (root / name).mkdir()
            (root / name / "fiex.yaml").write_text(text.replace("HOST", server.url.removeprefix("http://")))
        for _ in range(2):
            results = fetch(root)
            days.append(
                {
                    name: SimpleNamespace(
                        folder=root / name,
                        results=[each for each in results if each.file.startswith(str(root / name / "2"))],
                        paths=server.paths(),
                        headers={path: headers for path, _, headers in server.visits},
                    )
                    for name, server in servers.items()
                }
            )
            for name, server in servers.items():
                server.visits.clear()
                pages[name] |= STORES[name][2]
    return days


@pytest.mark.parametrize(
    ("name", "day", "ending", "offers", "failed"),
    [
        ("link-404", 0, Ending.LAST_PAGE, 10, False),
        ("link-404", 1, Ending.BROKEN_LINK, 5, False),
        ("link-empty", 1, Ending.BROKEN_LINK, 5, False),
        ("link-back", 1, Ending.BROKEN_LINK, 5, False),
        ("link-lost", 1, Ending.LAST_PAGE, 10, False),
        ("link-and-page-lost", 1, Ending.LAST_PAGE, 5, False),
        ("shown-before", 0, Ending.LAST_PAGE, 15, False),
        ("refresh", 0, Ending.LAST_PAGE, 1, False),
        ("refresh", 1, Ending.LAST_PAGE, 1, False),
        ("refresh-later", 0, Ending.BLOCKED, 0, True),
        ("refresh-without-scripts", 0, Ending.LAST_PAGE, 1, False),
        ("to-category", 1, Ending.NOT_FOUND, 5, False),
        ("withdrawn", 0, Ending.NOT_FOUND, 0, True),
        ("withdrawn", 1, Ending.NOT_FOUND, 0, False),
        ("robots-down", 0, Ending.ERROR, 0, True),
        ("robots-moved", 0, Ending.DISALLOWED, 0, True),
        ("robots-for-another", 0, Ending.LAST_PAGE, 1, False),
        ("robots-slow", 0, Ending.BROKEN_LINK, 5, True),
        ("api-cursor", 0, Ending.LAST_PAGE, 10, False),
        ("api-rel-list", 0, Ending.LAST_PAGE, 10, False),
        ("api-number-cursor", 0, Ending.LAST_PAGE, 10, False),
        ("api-from-0", 0, Ending.LAST_PAGE, 15, False),
        ("api-unsaid-offset", 1, Ending.LAST_PAGE, 10, False),
        ("api-last-id", 0, Ending.LAST_PAGE, 15, False),
        ("api-next-link", 0, Ending.LAST_PAGE, 10, False),
        ("api-page-in-path", 0, Ending.LAST_PAGE, 10, False),
        ("api-offset", 0, Ending.LAST_PAGE, 10, False),
        ("api-offset", 1, Ending.BROKEN_LINK, 10, True),
        ("secrets", 0, Ending.LAST_PAGE, 10, False),
        ("secrets", 1, Ending.LAST_PAGE, 10, False),
        ("proxy", 0, Ending.LAST_PAGE, 5, False),
        ("sitemaps", 0, Ending.LAST_PAGE, 6, False),
        ("sitemaps", 1, Ending.BROKEN_LINK, 6, True),
        ("menus", 0, Ending.LAST_PAGE, 15, False),
        ("menus", 1, Ending.LAST_PAGE, 15, False),
        ("only", 0, Ending.LAST_PAGE, 5, False),
        ("dead-sitemap", 0, Ending.LAST_PAGE, 2, False),
        ("dead-sitemap", 1, Ending.BROKEN_LINK, 1, False),
        ("sitemap-gone", 1, Ending.ERROR, 0, True),
        ("budget", 0, Ending.PAGE_LIMIT, 4, False),
        ("budget", 1, Ending.LAST_PAGE, 7, False),
    ],
)
def test_how_each_visit_ends(days, name, day, ending, offers, failed):
    [result] = days[day][name].results
    assert (result.code, result.offers, result.failed) == (ending, offers, failed), result
    assert scan([days[day][name].folder]).visits[day].ending is ending


def test_the_scan_hands_on_each_request_with_its_redirects_and_its_page(days):
    found = scan([days[0]["moved"].folder])
    [page], (first, second) = found.pages, found.visits
    [request], [again] = first.requests, second.requests
    assert page.watch == page.requested_url == first.watch == request.url
    assert request.redirects == again.redirects == (Redirect(301, page.url),)
    assert (request.page, request.status, first.snapshot) == (page.name, 200, page.snapshot)
    assert (again.page, again.status, again.is_unchanged) == (None, 304, True)


def test_an_unchanged_page_is_not_saved_again_and_its_offers_stay(days):
    store = days[1]["one-page-changes"]
    assert (store.results[0].pages, store.results[0].unchanged, len(scan([store.folder]).pages)) == (2, 1, 3)
    assert sorted(offer.price - 300 for offer in extract(store.folder)) == [*range(5), *range(6, 11)]


def test_a_product_with_the_same_lastmod_is_not_asked_for(days):
    store = days[1]["lastmod"]
    assert store.paths == ["/sitemap.xml", "/p/2"]
    assert sorted(offer.price for offer in extract(store.folder)) == [99, 300, 301, 303, 304, 305, 306]


@pytest.mark.parametrize("name", ["feed", "packed-feed"])
def test_a_feed_is_fetched_once(days, name):
    assert len(days[0][name].paths) == days[1][name].results[0].unchanged == 1
    assert len(extract(days[1][name].folder)) == 5


def test_the_list_and_the_view_tell_how_each_watch_is_doing(days, tmp_path):
    root, db = days[1]["moved"].folder.parent, tmp_path / "fiex.duckdb"
    expected = {
        "link-404": [("partial", 10)],
        "moved": [("ok", 1)],
        "withdrawn": [("removed", 0)],
        "to-category": [("removed", 0)],
        "rhythms": [("ok", 1), ("paused", None), ("ok", 1)],
        "robots-moved": [("blocked", 0)],
        "sitemap-gone": [("failed", 1)],
        "lastmod": [("ok", 7)],
    }
    before = {name: list_watches(root / name, db=db) for name in expected}
    outcome = run_stages(db, Request(tuple(root / name for name in expected), workers=1), Listener(print))
    assert {each.name: each[1:4] for each in outcome.summary.collections}["lastmod"] == (7, 7, 1)
    rows = {name: list_watches(root / name, db=db) for name in expected}
    assert {name: [(row["status"], row["offers"]) for row in its] for name, its in rows.items()} == expected
    assert [row["status"] for its in before.values() for row in its] == [
        status for its in expected.values() for status, _ in its
    ]
    assert (rows["moved"][0]["price"], rows["moved"][0]["error"]) == (301, None)
    assert rows["sitemap-gone"][0]["last_success"] and "404" in rows["sitemap-gone"][0]["error"]
    view = sql("SELECT url, status FROM watches ORDER BY url", db=db)
    assert [tuple(row.values()) for row in view] == sorted(
        (row["url"], row["status"]) for its in rows.values() for row in its
    )
    assert sql("SELECT new_price FROM price_changes", db=db) == [{"new_price": 99}]
    assert sql("FROM offer_events", db=db) == []


def test_a_watch_that_is_paused_or_not_due_is_not_visited(days):
    assert [sorted(day["rhythms"].paths) for day in days] == [["/p/1", "/p/3"], ["/p/3"]]
    folder = days[1]["rhythms"].folder
    assert [watch.url[-4:] for watch in due_watches(folder)] == ["/p/3"]
    assert due_watches(folder, default_every="1h") == []
    assert len(extract(folder)) == 2


def test_robots_txt_is_never_cut_short(days):
    assert [days[0][name].paths for name in ("robots-down", "robots-slow")] == [[], ["/tv"]]
    assert "set delay: 900" in days[0]["robots-slow"].results[0].ending


def test_secrets_are_sent_and_stored_nowhere(days):
    store = days[0]["secrets"]
    basic = b64encode(f"ann:{PASSWORD}".encode()).decode()
    assert [store.headers[path]["Authorization"] for path in store.paths] == [f"Basic {basic}"] * 2
    files = [path for path in store.folder.rglob("*") if path.is_file() and path.name != "fiex.yaml"]
    stored = str([gzip.decompress(path.read_bytes()) for path in files]) + repr(store.results)
    assert "key=${SHOP_KEY}&access_token=***" in stored
    assert not [secret for secret in ("9f8e7d6c", TOKEN, PASSWORD, basic) if secret in stored]
    assert days[1]["secrets"].results[0].unchanged == 2


def test_a_variable_that_is_not_set_fails_its_watch_alone(days):
    [result] = days[0]["no-variable"].results
    assert result.failed and "NOT_SET is not set" in result.ending
    assert [visit.ending for visit in scan([days[0]["no-variable"].folder]).visits] == [Ending.ERROR] * 2


def test_a_watchs_headers_and_cookies_go_with_that_watch_alone(days):
    headers = days[0]["branches"].headers
    assert (headers["/tv/7"]["Cookie"], headers["/tv/7"]["X-Branch"]) == ("branch=7; country=GB", "7")
    assert [
        (headers[path]["Cookie"], headers[path]["X-Branch"]) for path in ("/robots.txt", "/hifi?page=2")
    ] == [(None, None)] * 2


def test_a_crawl_prefers_listings_and_says_what_it_left_out(days):
    store = days[0]["sitemaps"]
    assert [path for path in store.paths if "xml" not in path] == ["/", "/tv", "/p/5", "/p/404"]
    assert "/posts.xml" not in store.paths
    for left_out in ("a listing shows: 5", "robots.txt disallows: 1", "other languages or countries: 1"):
        assert left_out in store.results[0].ending


def test_a_crawl_of_menus_stays_out_of_carts_and_filters(days):
    filters = [f"/tv/size-{n}" for n in range(3)]
    expected = ["/", "/home", "/home/hifi", "/sitemap.xml", "/tv", *filters, "/tv?page=2"]
    assert sorted(days[0]["menus"].paths) == sorted(days[1]["menus"].paths) == expected
    assert len(extract(days[1]["menus"].folder)) == 15
    assert all("/p/" in page.url for page in scan([days[0]["only"].folder]).pages)


def test_a_look_at_a_products_address_that_leads_to_its_category(tmp_path):
    (tmp_path / "fiex.yaml").write_text("delay: 0")
    with serving({"/p/9": moved("/tv"), "/tv": listing()}.get) as server:
        found = preview_watch(f"{server.url}/p/9", into=tmp_path)
    assert (found.offers, found.failed) == ((), True)
    assert str(found).endswith(f"To watch that listing, add {server.url}/tv")
