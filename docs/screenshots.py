"""Take the pictures of the report and the app, on made-up stores.

Usage: python docs/screenshots.py
"""

import re
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

from made_up_market import save_market
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).with_name("images")
FIEX = [sys.executable, "-m", "fiex_pipeline"]
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking"]


def picture_report(page: Page, folder: Path) -> None:
    subprocess.run([*FIEX, "report", "report.html"], cwd=folder, check=True)
    page.goto(f"{(folder / 'report.html').as_uri()}#/products")
    page.click("a.title")
    page.wait_for_selector(".chart")
    page.screenshot(path=IMAGES / "report.png")


def picture_app(page: Page, folder: Path) -> None:
    command = [*FIEX, "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as app:
        try:
            page.set_viewport_size({"width": 1280, "height": 1100})
            page.goto(re.search(r"http://\S+", app.stderr.readline())[0])
            page.wait_for_selector(".sparkline")
            page.screenshot(path=IMAGES / "app.png")
        finally:
            app.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        save_market(folder / "saved", date.today())
        subprocess.run([*FIEX, "run", "saved", "--workers", "1"], cwd=folder, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        picture_report(page, folder)
        picture_app(page, folder)


if __name__ == "__main__":
    main()
