"""`fiex app`: its actions in a real browser, and its guards."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from fiex_pipeline.cli.run import _prepare_app
from fiex_pipeline.store.database import app_data_file
from fiex_pipeline.web.app.jobs import Jobs
from fiex_pipeline.web.app.server import make_server
from fiex_pipeline.web.app.workspace import Workspace
from tests.examples import changed_copy, fiex
from tests.extractors.test_selectors import LISTING, PRODUCT
from tests.fetching.stores import listing, serving
from tests.shop import ACER, DELL, FIRST, HP
from tests.web.conftest import CUT_OFF, ROWS, tab_to, texts

PATIENCE = 120_000  # milliseconds, for a fetch and a run on a busy machine
AS_JSON = {"Content-Type": "application/json"}


class App:
    """The server in a thread, on a shop's folder."""

    def __init__(self, shop):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._server = make_server(Workspace(shop.pages, shop.db), self.port, lambda _line: None)
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],))
        self._thread.start()

    def close(self):
        self._server.should_exit = True
        self._thread.join()

    def request(self, path, body=None, headers=AS_JSON):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(
                "GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers
            )
            response = connection.getresponse()
            return response.status, response.read().decode()

    def wait_until_idle(self):
        while (status := json.loads(self.request("/api/status")[1]))["is_waiting"] or status["job"][
            "is_running"
        ]:
            time.sleep(0.1)
        return status


@pytest.fixture
def start(shop, monkeypatch):
    """Its runs skip the process of their own, which the first test covers."""
    monkeypatch.setattr(Jobs, "_run", lambda _jobs, paths: shop.run(*paths))
    monkeypatch.setattr("fiex_pipeline.web.app.reviewing._SECONDS_BEFORE_A_RUN", 0)
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(App(shop)))


def shirt(price):
    sizes = [
        {"@type": "Product", "name": f"Linen Shirt {size}", "sku": size, "size": size, "offers": offer}
        for size in ("Small", "Large")
        for offer in [
            {"@type": "Offer", "price": price + len(size) * (size == "Large"), "priceCurrency": "GBP"}
        ]
    ]
    data = {
        "@context": "https://schema.org",
        "@type": "ProductGroup",
        "name": "Linen Shirt",
        "hasVariant": sizes,
    }
    return (
        '<html lang="en"><title>Linen Shirt</title>'
        f'<script type="application/ld+json">{json.dumps(data)}</script>'
        f'<h1>Linen Shirt</h1><p class="price">£{price}.00</p><button>Add to basket</button>'
    )


def test_from_an_empty_folder_to_a_watch_with_a_target(tab, tmp_path):
    command = [sys.executable, "-m", "fiex_pipeline", "app", "--port", "0", "--no-browser"]
    (tmp_path / "saved" / "127.0.0.1").mkdir(parents=True)
    file = tmp_path / "saved" / "127.0.0.1" / "fiex.yaml"
    file.write_text("# Mine\ndelay: 0\n")
    heard = []
    tab.on("response", lambda response: heard.append(response))
    tab.set_default_timeout(PATIENCE)
    with (
        serving(lambda path: shirt(40) if path.startswith("/shirt") else None) as store,
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process,
    ):
        try:
            tab.goto(re.search(r"http://\S+", process.stderr.readline())[0])
            tab.get_by_label("Address").fill(f"{store.url}/shirt?api_key=k-swordfish-1")
            tab.keyboard.press("Enter")
            tab.get_by_text("FIEX found a product with 2 variants").wait_for()
            assert texts(tab, "td .price") == ["£40.00", "£45.00"]
            assert file.read_text() == "# Mine\ndelay: 0\n"
            tab.get_by_label("Target price in").fill("35")
            tab.get_by_label("Small").uncheck()
            tab.get_by_role("button", name="Save the watch").click()
            assert "where to send" in tab.text_content("[role=alert]")
            assert "urls" not in file.read_text()
            tab.get_by_label("Send alerts to").fill(f"json://127.0.0.1:{store.server_port}/hunter2")
            tab.get_by_role("button", name="Save the watch").click()
            tab.locator("#activity progress").wait_for()
            tab.get_by_text("Up to date").wait_for()
            assert texts(tab, f"{ROWS} .badge") == ["Working"]
            assert re.search(r"price <= 35 .*variant in \('Large'\)", tab.text_content("td code"))

            tab.get_by_role("button", name="Pause").click()
            tab.locator(".badge", has_text="Paused").wait_for()
            assert file.read_text().startswith("# Mine\n") and "paused: true" in file.read_text()
            tab.once("dialog", lambda dialog: dialog.accept())
            tab.get_by_role("button", name="Remove").click()
            tab.get_by_text("Nothing is watched yet").wait_for()
            assert "swordfish" not in file.read_text()

            tab.get_by_role("link", name="Products").click()
            tab.locator("a.title").first.click()
            assert texts(tab, "[data-label=Variant]") == ["Small", "Large"]
            told = "".join(response.text() for response in heard if "/api/" in response.url)
            assert "Linen Shirt" in told and "swordfish" not in told and "hunter2" not in told
        finally:
            tab.goto("about:blank")
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0


def test_it_fetches_only_the_watches_that_are_due_and_names_one_that_fails(shop, start, tab, open_report):
    with serving(lambda path: listing() if path != "/shut" else (403, {}, "No")) as store:
        entries = f"[{store.url}/a, {store.url}/shut, {{url: '{store.url}/b', paused: true}}]"
        shop.save("shop/fiex.yaml", f"delay: 0\nurls: {entries}".encode())
        app = start()
        while not app.wait_until_idle()["job"]["number"]:
            time.sleep(0.1)
        assert sorted(store.paths()) == ["/a", "/shut"]
        app.close()
        app = start()
        tab.goto(f"{app.url}#/health")
        tab.wait_for_selector(ROWS)
        assert sorted(texts(tab, f"{ROWS} .badge")) == ["Blocked", "Paused", "Working"]
        assert "403" in tab.locator(ROWS, has_text="/shut").text_content()
        assert app.wait_until_idle()["job"]["number"] == 0
    tab.goto("about:blank")
    open_report.asked.clear()
    statuses = texts(open_report(shop.db, "health"), f"{ROWS} .badge")
    assert sorted(statuses) == ["Blocked", "Paused", "Working"]


def test_a_click_corrects_a_price_after_showing_its_effect(shop, start, tab):
    script = "<script>document.title = 'ran'</script>"
    for day, html in ((1, LISTING.replace("£1", "£2")), (2, LISTING + script)):
        shop.save(f"shop/2026-03-0{day}/1.html", html.encode())
    shop.save(
        "shop/2026-03-02/2.html",
        PRODUCT.replace('trade">Trade £150', 'dealer">Save £15').replace("Oak", "Elm").encode(),
    )
    file = shop.save("shop/fiex.yaml", b"store: Shop  # mine\n")
    shop.run()
    app = start()
    tab.set_default_timeout(PATIENCE)
    tab.goto(f"{app.url}#/offers?q=oak")
    tab.locator("a.title").click()
    tab.get_by_text("See how it was read").click()
    tab.wait_for_selector("#offer-1 .page-text:focus")
    for key in [*["ArrowDown"] * 4, "Enter"]:
        tab.keyboard.press(key)
    tab.get_by_text("1 offer would have no price").wait_for()
    assert texts(tab, ".changes ins") == ["no price", "£10.00", "£20.00", "£30.00", "£40.00"]
    tab.set_viewport_size({"width": 390, "height": 844})
    assert tab.evaluate(CUT_OFF) == []

    tab.locator(".changes a", has_text="2.html").click()
    tab.locator(".page-text").get_by_text("Save £15.00").click()
    tab.locator(".changes ins", has_text="£15.00").wait_for()
    assert tab.title() != "ran"
    assert "select" not in file.read_text()
    tab.click("#save")
    tab.get_by_text("Up to date").wait_for()
    assert file.read_text() == "store: Shop  # mine\nselect:\n  price: .trade, .dealer\n"
    assert shop.column("SELECT price FROM offers ORDER BY page, position") == [10, 20, 30, 40, 15]


def test_the_catalogue_is_compared_and_its_matches_are_reviewed_by_keyboard(shop, start, tab):
    shop.save("north/1.html", FIRST)
    rows = (
        f"sku,title,price,currency\nA1,{ACER.title},520,GBP\nD1,{DELL.title},600,GBP\nH1,{HP.title},300,GBP\n"
    )
    (shop.folder / "mine.csv").write_text(rows)
    shop.save("fiex.yaml", b"catalogue: ../mine.csv")
    shop.run()
    doubts = """
        UPDATE _fiex.catalogue_matches SET level = 'possible' WHERE sku <> 'H1';
        UPDATE _fiex.catalogue_candidates SET level = 'possible' WHERE sku <> 'H1' AND place = 1
    """
    changed_copy(shop.db, shop.folder, doubts).replace(shop.db)
    app = start()
    tab.set_default_timeout(PATIENCE)
    tab.goto(app.url)
    tab.get_by_text("No store is below your price").wait_for()
    tab_to(tab, "Review2")
    tab.keyboard.press("Enter")
    tab.wait_for_selector("#pair")
    assert texts(tab, ".side .price") == ["£520.00", "£499.00"]
    for key in ("n", "n", "ArrowLeft", "ArrowLeft", "y"):
        tab.keyboard.press(key)
    tab.get_by_text("You said: different").wait_for()
    corrections = shop.folder / "fiex.matches.yaml"
    while not (corrections.exists() and "same" in corrections.read_text()):
        tab.wait_for_timeout(100)
    app.wait_until_idle()
    assert shop.rows("SELECT sku, rivals, rank FROM my_products ORDER BY 1") == [
        ("A1", 1, 2),
        ("D1", 0, 1),
        ("H1", 1, 1),
    ]

    tab.get_by_role("link", name="Overview").click()
    tab.locator("section", has_text="Who undercuts me").get_by_text(ACER.title).click()
    assert texts(tab, ".tile b") == ["£520.00", "£499.00", "2 of 2"]
    tab.set_viewport_size({"width": 390, "height": 844})
    for view in ("add", "watches", "review?all=1", "my-product?sku=A1", "my-prices"):
        tab.goto(f"{app.url}#/{view}")
        assert tab.evaluate(CUT_OFF) == []
    tab.wait_for_selector(".chart")
    assert texts(tab, f"{ROWS} .badge") == ["4.0% below", "26.3% above"]


def test_a_large_database_opens_on_its_summary_and_then_shows_the_rest(shop, start, tab, monkeypatch):
    shop.save("shop/1.html", FIRST)
    shop.run()
    may_read, refresh = threading.Event(), Workspace.refresh
    monkeypatch.setattr("fiex_pipeline.web.published._FEW_OFFERS", 0)
    monkeypatch.setattr(Workspace, "refresh", lambda workspace: may_read.wait() and refresh(workspace))
    try:
        tab.goto(start().url)
        tab.get_by_text(f"{len(FIRST)} offers in 1 store").wait_for()
        tab.click("#tab-products")
        tab.get_by_text("Loading the offers").wait_for()
    finally:
        may_read.set()
    tab.get_by_text(ACER.title).wait_for()


def test_a_run_saves_a_large_databases_data_for_the_app_until_it_changes(shop, monkeypatch):
    for module in ("cli.run", "web.published"):
        monkeypatch.setattr(f"fiex_pipeline.{module}.MANY_OFFERS", 0)
    shop.save("shop/1.html", FIRST)
    shop.run()
    _prepare_app(shop.summary, shop.db)
    with monkeypatch.context() as patch:
        patch.delattr("fiex_pipeline.web.published.read_overview")
        saved = Workspace(shop.pages, shop.db).published
    app_data_file(shop.db).write_bytes(b"cut short")
    assert Workspace(shop.pages, shop.db).published == saved
    assert ACER.title.encode() in saved.data
    fiex("forget", "shop", "--db", shop.db)
    assert not app_data_file(shop.db).exists()


def test_it_answers_while_a_run_is_going(shop, start, monkeypatch):
    shop.save("shop/1.html", FIRST)
    shop.run()
    began, may_end = threading.Event(), threading.Event()

    def held_run(_jobs, _paths):
        began.set()
        may_end.wait()

    monkeypatch.setattr(Jobs, "_run", held_run)
    app = start()
    app.request("/api/check", {})
    began.wait()
    try:
        assert json.loads(app.request("/api/status")[1])["job"]["is_running"]
        assert ACER.title in app.request("/api/data")[1]
        assert ACER.title in app.request("/api/page?collection=shop&page=1.html")[1]
    finally:
        may_end.set()


def test_it_refuses_other_hosts_other_sites_and_bad_requests(shop, start):
    shop.pages.mkdir()
    app = start()
    refused = [
        {"Host": f"shop.example:{app.port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://shop.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in refused:
        for path, body in (("/", None), ("/api/data", None), ("/api/check", {})):
            assert app.request(path, body, AS_JSON | headers)[0] == 403, (path, headers)
    assert app.request("/api/check", {}, {"Content-Type": "text/plain"})[0] == 403
    assert app.request("/api/check")[0] == 405
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert [app.request(path, None, link)[0] for path in ("/", "/api/data")] == [200, 403]
    assert app.request("/api/status", None, {"Host": f"localhost:{app.port}"})[0] == 200

    mistakes = {
        "/api/watch/add": [
            {"url": "not an address"},
            {"url": 7},
            [],
            {"url": app.url, "every": "often"},
            {"url": app.url, "notify": "me"},
        ],
        "/api/watch/act": [{"action": "remove", "folder": str(shop.folder), "url": app.url}],
        "/api/page/save": [{"collection": "shop", "page": "../fiex.yaml", "select": {"price": "b"}}],
        "/api/pairs/answer": [{"id": "x", "is_same": True}],
    }
    for path, bodies in mistakes.items():
        for body in bodies:
            status, text = app.request(path, body)
            assert (status, list(json.loads(text))) == (400, ["error"]), body
    assert list(shop.pages.iterdir()) == []
