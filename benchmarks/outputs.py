"""Time `fiex export`, `fiex report` and the front end in a browser, on copies of the example offers.

Usage: python benchmarks/outputs.py [--offers 100000] [--days 30] [--no-exports]
"""

import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from urllib.request import urlopen

import duckdb
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "pages"
FORMATS = ["csv", "jsonl", "parquet", "xml", "xlsx"]
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

Timer = Callable[[str], AbstractContextManager[None]]

# Each copy has its own page names, titles, links, prices, confidences and products.
COPY_OFFERS = """
    CREATE TEMP TABLE copies AS
    SELECT records.* EXCLUDE (seen_at, stale) REPLACE (
        copy || '-' || page AS page,
        title || ' lot ' || copy AS title,
        offer_key || '-' || copy AS offer_key,
        url || '-' || copy AS url,
        image || '-' || copy AS image,
        round(price * (0.8 + 0.4 * random()), 2) AS price,
        round(confidence * (1 - random() / 5), 3) AS confidence
    )
    FROM _fiex.latest_records AS records, range(1, {copies}) AS copies(copy);
    INSERT INTO labelled_records BY NAME FROM copies;
    INSERT INTO _fiex.matches
    SELECT matches.* REPLACE (
        copy || '-' || page AS page,
        title || ' lot ' || copy AS title,
        offer_key || '-' || copy AS offer_key,
        product || '-' || copy AS product
    )
    FROM _fiex.matches AS matches, range(1, {copies}) AS copies(copy)
"""

# Each copy was seen every day, and its price moved every 30 days.
ADD_HISTORY = """
    CREATE TEMP MACRO price_on(price, key, ago) AS
        round(price * (1 + (ago + hash(key) % 30) // 30 % 4 / 20), 2);
    CREATE TEMP TABLE seen AS
    SELECT 1e6::BIGINT + row_number() OVER () AS capture, *, captured_at - to_days(ago::INTEGER) AS seen_at
    FROM (SELECT DISTINCT collection, snapshot, page, captured_at FROM copies), range({days}) AS days(ago);
    INSERT INTO _fiex.captures BY NAME
    SELECT
        capture, collection, snapshot, page, '' AS digest, seen_at AS captured_at, 0 AS reading,
        {days} - ago AS batch
    FROM seen;
    INSERT INTO _fiex.observations BY NAME
    SELECT
        capture, 0 AS reading, position, offer_key, offer_key AS own_key, title, url, 0 AS series,
        price_on(price, offer_key, ago) AS price, currency, currency_raw, in_stock
    FROM seen JOIN copies USING (collection, page);
    INSERT INTO _fiex.events BY NAME
    SELECT
        offer_key || ago AS event_id, collection, offer_key, {days} - ago AS batch, title, currency, url,
        price_on(price, offer_key, ago + 1) AS old_price, price_on(price, offer_key, ago) AS new_price,
        if(new_price < old_price, 'fell', 'rose') AS event, true AS muted,
        seen_at - INTERVAL 1 DAY AS old_captured_at, seen_at AS captured_at
    FROM seen JOIN copies USING (collection, page) WHERE old_price <> new_price AND ago < {days} - 1
"""


def fiex(*arguments: str, cwd: Path) -> float:
    """Run a command, and return its CPU time."""
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "fiex_pipeline", *arguments], cwd=cwd, check=True, capture_output=True
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def copy_offers(db: Path, wanted: int, days: int) -> int:
    with duckdb.connect(db) as connection:
        count = len(connection.sql("FROM offers"))
        connection.execute(COPY_OFFERS.format(copies=math.ceil(wanted / count)))
        connection.execute(ADD_HISTORY.format(days=days))
        return len(connection.sql("FROM offers"))


def time_commands(folder: Path, formats: list[str]) -> None:
    outputs = [("export", f"offers.{format}") for format in formats]
    for command, name in [*outputs, ("report", "report.html")]:
        seconds = fiex(command, name, cwd=folder)
        print(
            f"fiex {command} {name:15} {seconds:5.1f} s of CPU {(folder / name).stat().st_size / 1e6:6.1f} MB"
        )


def time_views(browser: Browser, name: str, address: str) -> None:
    """The CPU time of the page's main thread, which is what a reader waits for, and the wall time."""
    for view in ("", "offers", "products"):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(0)
        timed = timer(page)
        with timed(f"open {name} at #/{view}"):
            page.goto(f"{address}#/{view}")
            page.wait_for_selector("h1")
        if view == "products":
            time_actions(page, timed)
        page.close()


def time_actions(page: Page, timed: Timer) -> None:
    for text in ("samsung", "lenovo 16 gb", "lot 77", ""):
        with timed(f"  search {text!r}"):
            page.get_by_role("searchbox").fill(text)
    clicks = {
        "tick a category": "[id='category=notebook']",
        "sort by price": "#sort-price",
        "open a product": "a.title",
    }
    for name, selector in clicks.items():
        with timed(f"  {name}"):
            page.click(selector)


def timer(page: Page) -> Timer:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def seconds() -> float:
        page.evaluate("new Promise(requestAnimationFrame)")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        before, began = (0 if page.url == "about:blank" else seconds()), time.monotonic()
        yield
        print(f"{name:34} {seconds() - before:5.2f} s of CPU {time.monotonic() - began:5.2f} s of wall time")

    return timed


def time_app(browser: Browser, folder: Path) -> None:
    command = [sys.executable, "-m", "fiex_pipeline", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as app:
        try:
            address = re.search(r"http://\S+", app.stderr.readline())[0]
            print(f"fiex app starts in {sum(psutil.Process(app.pid).cpu_times()[:2]):.1f} s of CPU")
            while urlopen(f"{address}api/data").read().count(b"\n") == 0:
                time.sleep(1)
            print(f"  and has read it all after {sum(psutil.Process(app.pid).cpu_times()[:2]):.1f} s of CPU")
            time_views(browser, "the app", address)
        finally:
            app.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offers", type=int, default=100_000)
    parser.add_argument("--days", type=int, default=30, help="of each offer's history")
    parser.add_argument("--no-exports", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        fiex("run", str(EXAMPLES), "--workers", "1", cwd=folder)
        print(f"{copy_offers(folder / 'fiex.duckdb', options.offers, options.days):,} offers")
        time_commands(folder, [] if options.no_exports else FORMATS)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        time_views(browser, "the report", (folder / "report.html").as_uri())
        time_app(browser, folder)
        print("Again, from the data that was saved, as after `fiex run`:")
        time_app(browser, folder)


if __name__ == "__main__":
    main()
