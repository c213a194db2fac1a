"""Time `fiex export`, `fiex report` and the report in a browser, on copies of the example offers.

Usage: python benchmarks/outputs.py [--offers 100000] [--days 30] [--report-only]
                                    [--screenshot docs/images/report.png]
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
from playwright.sync_api import Page, sync_playwright

EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "pages"
FORMATS = ["csv", "jsonl", "parquet", "xml", "xlsx"]
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Each copy has its own page names, titles, prices, confidences and products.
COPY_OFFERS = """
    CREATE TEMP TABLE copies AS
    SELECT records.* REPLACE (
        copy || '-' || page AS page,
        title || ' lot ' || copy AS title,
        offer_key || '-' || copy AS offer_key,
        round(price * (0.8 + 0.4 * random()), 2) AS price,
        round(confidence * (1 - random() / 5), 3) AS confidence
    )
    FROM _fiex.latest_records AS records, range(1, {copies}) AS copies(copy);
    INSERT INTO labelled_records FROM copies;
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
    INSERT INTO _fiex.captures SELECT capture, collection, snapshot, page, '', seen_at, page, 0 FROM seen;
    INSERT INTO _fiex.visits SELECT 10 + {days} - ago, collection, snapshot, capture, 'listing' FROM seen;
    INSERT INTO _fiex.observations BY NAME
    SELECT
        capture, 0 AS reading, position, offer_key, offer_key AS lasting_key, title, url, false AS ambiguous,
        price_on(price, offer_key, ago) AS price, currency, currency_raw, in_stock
    FROM seen JOIN copies USING (collection, page);
    INSERT INTO _fiex.changes BY NAME
    SELECT
        collection, offer_key, 10 + {days} - ago AS visit, title, currency, url,
        price_on(price, offer_key, ago + 1) AS old_price, price_on(price, offer_key, ago) AS new_price,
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


def time_report(page: Page, report: Path) -> None:
    """The CPU time of the page's main thread, which is what a reader waits for."""
    devtools = page.context.new_cdp_session(page)

    def seconds() -> float:
        page.evaluate("new Promise(requestAnimationFrame)")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    devtools.send("Performance.enable")
    page.goto(report.as_uri())
    print(f"open the report {seconds():.2f} s of CPU")
    for text in ("samsung", "lenovo 16gb", "lot 77"):
        before = seconds()
        page.fill("#search", text)
        print(f"search {text!r} {seconds() - before:.2f} s of CPU: {page.text_content('#offer-count')}")
    page.fill("#search", "")
    for name, act in {
        "sort the offers by price": lambda: page.select_option("#order", "cheapest"),
        "sort the products by price": lambda: page.select_option("#rank", "cheapest"),
        "open a history": lambda: page.locator("#product-list .action").first.click(),
    }.items():
        before = seconds()
        act()
        print(f"{name} {seconds() - before:.2f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offers", type=int, default=100_000)
    parser.add_argument("--days", type=int, default=30, help="of each offer's history")
    parser.add_argument("--report-only", action="store_true")
    parser.add_argument("--screenshot", type=Path, help="only save a picture of the examples' own report")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 1500})
        fiex("run", str(EXAMPLES), "--workers", "1", cwd=folder)
        if options.screenshot:
            fiex("report", "report.html", cwd=folder)
            page.goto((folder / "report.html").as_uri())
            page.screenshot(path=options.screenshot)
        else:
            print(f"{copy_offers(folder / 'fiex.duckdb', options.offers, options.days):,} offers")
            time_commands(folder, [] if options.report_only else FORMATS)
            time_report(page, folder / "report.html")


if __name__ == "__main__":
    main()
