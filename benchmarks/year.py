"""Measure what a year of daily runs costs, against the targets.

    python -m benchmarks.year [days] [year] [--pages N] [--bench FOLDER]

`days` runs real pages for twelve days. `year` generates 12 million observations in SQL, with a file for each
old page, and runs real pages on top of them. Times are CPU seconds of a fresh process.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.generated_year import DAYS, add_year

BENCH = Path(__file__).resolve().parents[2] / "shared" / "bench"
TODAY = date(2026, 3, 1)
PACK = "attributes:\n  brand:\n    values: [{}]\n"
LAST_WEEK = f"SELECT * FROM price_changes WHERE captured_at >= DATE '{TODAY - timedelta(days=7)}'"


class Usage(NamedTuple):
    cpu: float
    peak_mb: float


class Result(NamedTuple):
    what: str
    measured: float
    most: float
    unit: str
    detail: str = ""


class Crawl:
    """A folder in which the benchmark's pages are saved day after day."""

    def __init__(self, folder: Path, bench: Path, pages: int) -> None:
        self.folder, self.db = folder, folder / "fiex.duckdb"
        originals = sorted((bench / "pages").rglob("*.html.gz"))
        self.pages = [(number, originals[number % len(originals)]) for number in range(pages)]
        self.peak_mb = 0.0
        self.edit_pack("Zorblax")

    def save(self, day: date) -> None:
        """A comment makes each page's bytes differ from every other's."""
        for number, original in self.pages:
            path = self.folder / "pages" / original.parent.name / str(day) / f"{number}.html.gz"
            path.parent.mkdir(parents=True, exist_ok=True)
            html = gzip.decompress(original.read_bytes()) + f"<!-- {day} {number} -->".encode()
            path.write_bytes(gzip.compress(html, compresslevel=1))

    def edit_pack(self, brand: str) -> None:
        (self.folder / "kb_packs" / "mine").mkdir(parents=True, exist_ok=True)
        (self.folder / "kb_packs" / "mine" / "pack.yaml").write_text(PACK.format(brand))

    def run(self) -> Usage:
        usage = self.fiex("run", "--workers", "1")
        print(f"A run took {usage.cpu:.0f} s and {usage.peak_mb:,.0f} MB", file=sys.stderr)
        return usage

    def fiex(self, *arguments: str) -> Usage:
        command = [sys.executable, "-m", "fiex_pipeline", *arguments]
        with tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, cwd=self.folder)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode(errors='replace')}")
        peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        self.peak_mb = max(self.peak_mb, peak_mb)
        return Usage(usage.ru_utime + usage.ru_stime, peak_mb)


def twelve_days(crawl: Crawl) -> Iterator[Result]:
    sizes, edits = [], []
    for number in range(12):
        crawl.save(TODAY + timedelta(days=number))
        crawl.run()
        sizes.append(crawl.db.stat().st_size)
        if number in (0, 11):
            crawl.edit_pack(f"Brand{number}")
            edits.append(crawl.run().cpu)
    growth = (sizes[-1] - sizes[0]) / (11 * len(crawl.pages)) / 1000
    yield Result("Growth of the file for each old page", growth, 15, "kB", _pair(sizes, 1e6, "MB"))
    yield Result("A pack's edit after 12 days, against day 1", edits[1] / edits[0], 1.5, "x", _pair(edits))


def a_year(crawl: Crawl) -> Iterator[Result]:
    crawl.save(TODAY)
    first = crawl.run().cpu
    observations = add_year(crawl.db, TODAY)
    crawl.save(TODAY + timedelta(days=1))
    late = crawl.run().cpu
    detail = f"{_pair([first, late])}; {observations:,} observations of {DAYS} days"
    yield Result("A day's run on a year, against the first day", late / first, 1.5, "x", detail)
    size = f"the file has {crawl.db.stat().st_size / 1e6:,.0f} MB"
    yield Result(
        "Last week's price_changes", crawl.fiex("sql", LAST_WEEK, "--format", "csv").cpu, 2, "s", size
    )


def _pair(values: list[float] | list[int], scale: float = 1, unit: str = "s") -> str:
    return f"{values[0] / scale:,.1f} {unit}, then {values[-1] / scale:,.1f} {unit}"


PARTS = {"days": (twelve_days, 63), "year": (a_year, 1000)}  # each with its pages a day


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="days, year, or both")
    parser.add_argument("--pages", type=int, help="pages a day")
    parser.add_argument("--bench", type=Path, default=BENCH)
    options = parser.parse_args()
    is_missed = False
    for name in options.parts or PARTS:
        measure, pages = PARTS[name]
        with tempfile.TemporaryDirectory(prefix="fiex-year-") as folder:
            crawl = Crawl(Path(folder).resolve(), options.bench, options.pages or pages)
            results = [*measure(crawl), Result(f"Peak memory ({name})", crawl.peak_mb, 1500, "MB")]
        for what, measured, most, unit, detail in results:
            print(f"| {what} | {measured:,.2f} {unit} | <= {most:,} {unit} | {detail} |", flush=True)
            is_missed |= measured > most
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
