"""Time `fiex export`, `fiex report` and the report in a browser, on copies of the example offers.

Usage: python benchmarks/outputs.py [--offers 100000] [--screenshot docs/images/report.png]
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
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Each copy has its own page names, titles, prices and confidences.
COPY_OFFERS = """
    INSERT INTO labelled_records
    SELECT records.* REPLACE (
        copy || '-' || page AS page,
        title || ' lot ' || copy AS title,
        round(price * (0.8 + 0.4 * random()), 2) AS price,
        round(confidence * (1 - random() / 5), 3) AS confidence
    )
    FROM _fiex.latest_records AS records, range(1, ?) AS copies(copy)
"""


def fiex(*arguments: str, cwd: Path) -> float:
    """Run a command, and return its CPU time."""
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "fiex_pipeline", *arguments], cwd=cwd, check=True, capture_output=True
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def copy_offers(db: Path, wanted: int) -> int:
    with duckdb.connect(db) as connection:
        count = len(connection.sql("FROM offers"))
        connection.execute(COPY_OFFERS, [math.ceil(wanted / count)])
        return len(connection.sql("FROM offers"))


def time_commands(folder: Path) -> None:
    outputs = [("export", f"offers.{format}") for format in ("csv", "jsonl", "parquet", "xml")]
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offers", type=int, default=100_000)
    parser.add_argument("--screenshot", type=Path, help="only save a picture of the examples' own report")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 1072})
        fiex("run", str(EXAMPLES), cwd=folder)
        if options.screenshot:
            fiex("report", "report.html", cwd=folder)
            page.goto((folder / "report.html").as_uri())
            page.screenshot(path=options.screenshot)
        else:
            print(f"{copy_offers(folder / 'fiex.duckdb', options.offers):,} offers")
            time_commands(folder)
            time_report(page, folder / "report.html")


if __name__ == "__main__":
    main()
