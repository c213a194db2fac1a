"""Measure FIEX's speed and memory against its targets, and print the table for docs/speed.md.

    python -m benchmarks.speed [ROW...] [--bench FOLDER]

Each figure comes from a fresh process, start-up included. Run it on an otherwise idle machine.
"""

import argparse
import compileall
import gzip
import json
import math
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from uv import find_uv_bin

from fiex_pipeline.parallel import usable_cores
from training.baselines import PEERS, PEERS_NEED
from training.core.corpus import BENCH

CHECKOUT = Path(__file__).resolve().parents[1]
FIEX = (sys.executable, "-m", "fiex_pipeline")
LXML_ALONE = """
import gzip, pathlib, sys, lxml.html
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.html.gz")):
    lxml.html.fromstring(gzip.decompress(path.read_bytes())).text_content()
"""
TRAFILATURA = """
import gzip, pathlib, sys, trafilatura
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.html.gz")):
    trafilatura.extract(gzip.decompress(path.read_bytes()))
"""


class Usage(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float  # of the largest process, workers included


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    is_met: bool


class Bench:
    """Makes the inputs in a scratch folder, and times each command once for all the rows that need it."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.source: Path = options.bench.resolve() / "pages"
        self.originals = sorted(self.source.rglob("*.html.gz"))
        self.copies = cache(self._copies)
        self.best = cache(self._best)
        self.runs = cache(self._runs)

    def measure(self, *command: object, code: Path = CHECKOUT) -> Usage:
        with tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            arguments = [str(argument) for argument in command]
            environment = os.environ | {"PYTHONPATH": str(code)}
            process = subprocess.Popen(
                arguments, stdout=subprocess.DEVNULL, stderr=errors, cwd=self.scratch, env=environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                sys.exit(f"{' '.join(arguments)} failed:\n{errors.read().decode(errors='replace')}")
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Usage(wall, usage.ru_utime + usage.ru_stime, peak)

    def extract(self, path: Path, workers: int | None = None) -> Usage:
        return self.best(*FIEX, "extract", path, "--workers", workers or usable_cores())

    def _best(self, *command: object) -> Usage:
        return least([self.measure(*command) for _ in range(self.options.repeats)])

    def _runs(self, copies: int, repeats: int = 1) -> tuple[Usage, Usage]:
        """A first `fiex run`, and a second with nothing changed."""
        firsts, seconds = [], []
        for _ in range(repeats):
            db = Path(tempfile.mkdtemp(dir=self.scratch)) / "fiex.duckdb"
            command = (*FIEX, "run", self.copies(copies), "--db", db)
            firsts.append(self.measure(*command))
            seconds.append(self.measure(*command))
        return least(firsts), least(seconds)

    def _copies(self, count: int) -> Path:
        """Each copy is a set of collections of its own, and a comment makes each page's bytes differ."""
        folder = self.scratch / f"copies-{count}"
        for original in self.originals:
            html = gzip.decompress(original.read_bytes())
            for number in range(count):
                path = folder / f"copy{number}" / original.relative_to(self.source)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(gzip.compress(html + b"<!-- copy %d -->" % number, compresslevel=1))
        return folder

    def titles(self, count: int) -> list[str]:
        """Real notebook titles, made distinct by a new part number in place of their first long number."""
        lines = (self.options.bench / "titles/built-in/dev.jsonl").read_text("utf-8").splitlines()
        real = [row["text"] for row in map(json.loads, lines) if row["category"] == "notebook"]
        numbers = random.Random(0).sample(range(10_000, 10_000 + 10 * count), count)
        return [re.sub(r"\d{4,}|$", f" {n}", real[n % len(real)], count=1) for n in numbers]

    def listing(self, name: str, titles: list[str]) -> Path:
        cards = "".join(
            f'<li><a href="/p/{n}">{title}</a><span>R$ {1000 + n},90</span></li>'
            for n, title in enumerate(titles)
        )
        path = self.scratch / f"{name}.html"
        path.write_text(f"<html><body><ul>{cards}</ul></body></html>", "utf-8")
        return path


def compile_packages(checkout: Path) -> None:
    """As an installer does."""
    for package in ("fiex_pipeline", "fiex_plugins"):
        compileall.compile_dir(checkout / package, quiet=1)


def least(usages: list[Usage]) -> Usage:
    return Usage(*map(min, zip(*usages, strict=True)))


def ratio(what: str, ours: float, base: float, limit: float) -> Result:
    return Result(
        what,
        f"{ours / base:.{1 if ours > base else 2}f}x ({ours:.2f} s, {base:.2f} s)",
        f"<= {limit}x",
        ours <= limit * base,
    )


def against_lxml(bench: Bench) -> Result:
    ours, lxml = bench.extract(bench.source, 1), bench.best(sys.executable, "-c", LXML_ALONE, bench.source)
    return ratio("CPU time of `fiex extract --workers 1`, against lxml alone", ours.cpu, lxml.cpu, 8)


def articles(bench: Bench) -> Result:
    folder = bench.source.with_name("articles")
    ours, lxml = bench.extract(folder, 1), bench.best(sys.executable, "-c", LXML_ALONE, folder)
    return ratio("The same on articles, which hold no offers", ours.cpu, lxml.cpu, 5)


def changed_page(bench: Bench) -> Result:
    """The two releases take turns, each with its own copy of the example stores."""
    what = "CPU time of a run with one changed page, against the older release"
    if not bench.options.older:
        return Result(what, "not measured without --older", "", True)
    checkouts = [CHECKOUT, bench.options.older.resolve()]
    folders = [Path(tempfile.mkdtemp(dir=bench.scratch)) for _ in checkouts]
    for checkout, folder in zip(checkouts, folders, strict=True):
        compile_packages(checkout)
        shutil.copytree(CHECKOUT / "examples" / "pages", folder / "pages")

    def run(checkout: Path, folder: Path) -> float:
        with max(folder.rglob("laptops-*.html")).open("ab") as page:
            page.write(b"<!-- changed -->")
        return bench.measure(
            *FIEX, "run", folder / "pages", "--db", folder / "fiex.duckdb", code=checkout
        ).cpu

    _first, *later = (list(map(run, checkouts, folders)) for _ in range(1 + bench.options.repeats))
    ours, older = map(min, zip(*later, strict=True))
    return ratio(what, ours, older, 0.6)


def peers(bench: Bench) -> Result:
    """The peers need older libraries, so they get an environment of their own."""
    python = bench.scratch / "peers" / "bin" / "python"
    subprocess.run([find_uv_bin(), "venv", "--quiet", python.parents[1]], check=True)
    install = [find_uv_bin(), "pip", "install", "--quiet", "--compile-bytecode", "--python", python]
    subprocess.run([*install, *PEERS_NEED, "trafilatura"], check=True)
    script, others = bench.source.with_name("peers.py"), bench.source.with_name("articles")
    commands = {peer: (script, peer, bench.source) for peer in PEERS}
    commands["trafilatura"] = ("-c", TRAFILATURA, bench.source)
    commands["trafilatura on articles"] = ("-c", TRAFILATURA, others)
    ratios = {
        name: bench.measure(python, *command).cpu
        / bench.best(sys.executable, "-c", LXML_ALONE, command[-1]).cpu
        for name, command in commands.items()
    }
    measured = ", ".join(f"{name} {times:.1f}x" for name, times in ratios.items())
    return Result("CPU time of other extractors, against lxml alone", measured, "", True)


def run_against_extract(bench: Bench) -> Result:
    copies = bench.options.copies
    run, extract = bench.runs(copies, bench.options.repeats)[0].wall, bench.extract(bench.copies(copies)).wall
    what = f"`fiex run` against `fiex extract`, {copies} copies"
    return Result(what, f"{run:.1f} s, {extract:.1f} s", "<= 2x + 15 s", run <= 2 * extract + 15)


def two_workers(bench: Bench) -> Result:
    copies = bench.options.copies
    one, two = (bench.extract(bench.copies(copies), workers).wall for workers in (1, 2))
    measured = f"{one / two:.2f}x ({two:.1f} s, {one:.1f} s)"
    return Result(f"Two workers against one, {copies} copies", measured, ">= 1.7x faster", one >= 1.7 * two)


def more_pages(bench: Bench) -> Result:
    copies = bench.options.copies
    many, few = (bench.extract(bench.copies(count), 1).wall for count in (copies, 1))
    return ratio(f"{copies} times the pages", many, few, round(1.1 * copies, 1))


def rerun(bench: Bench) -> Result:
    first, second = (usage.wall for usage in bench.runs(bench.options.copies, bench.options.repeats))
    what = f"A rerun with nothing changed, {bench.options.copies} copies"
    measured = f"{second:.1f} s ({second / first:.0%} of the first)"
    return Result(what, measured, "<= 20% or 6 s", second <= max(6, first / 5))


def memory(bench: Bench) -> Result:
    copies = math.ceil(bench.options.memory_pages / len(bench.originals))
    run, extract = (
        bench.runs(copies)[0].peak_mb,
        bench.measure(*FIEX, "extract", bench.copies(copies)).peak_mb,
    )
    what = f"Peak memory of any process, {copies * len(bench.originals):,} pages"
    return Result(
        what, f"run {run:,.0f} MB, extract {extract:,.0f} MB", "<= 1.5 GB", max(run, extract) <= 1500
    )


def segment(bench: Bench) -> Result:
    titles = bench.titles(bench.options.titles)
    (bench.scratch / "titles.txt").write_text("\n".join(titles), "utf-8")
    rate = len(set(titles)) / bench.best(*FIEX, "segment", "titles.txt", "--pack", "notebook").cpu
    return Result("`fiex segment`, distinct titles a CPU second", f"{rate:,.0f}", ">= 5,000", rate >= 5000)


def help_text(bench: Bench) -> Result:
    wall = min(bench.measure(*FIEX, "--help").wall for _ in range(5))
    return Result("`fiex --help`", f"{wall:.2f} s", "<= 0.3 s", wall <= 0.3)


def more_offers(bench: Bench) -> Result:
    many, few = (bench.extract(bench.listing(f"offers-{n}", bench.titles(n)), 1).cpu for n in (20_000, 2_000))
    return ratio("CPU time of a page of 20,000 offers, against 2,000", many, few, 11)


def long_title(bench: Bench) -> Result:
    titles = bench.titles(2000)
    pages = (bench.listing(f"title-{n}", [" ".join(titles)[:n], *titles[:20]]) for n in (100_000, 10_000))
    long, short = (bench.extract(page, 1).cpu for page in pages)
    return ratio("CPU time with a title of 100,000 characters, against 10,000", long, short, 11)


ROWS: dict[str, Callable[[Bench], Result]] = {
    "lxml": against_lxml,
    "articles": articles,
    "peers": peers,
    "changed": changed_page,
    "run": run_against_extract,
    "workers": two_workers,
    "pages": more_pages,
    "rerun": rerun,
    "memory": memory,
    "segment": segment,
    "help": help_text,
    "offers": more_offers,
    "title": long_title,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"default: all of {', '.join(ROWS)}")
    parser.add_argument("--bench", type=Path, default=BENCH, help="the folder with pages/ and titles/")
    parser.add_argument("--older", type=Path, help="a checkout of an older release, for the row `changed`")
    parser.add_argument("--copies", type=int, default=10, help="copies of the pages (%(default)s)")
    parser.add_argument("--memory-pages", type=int, default=10_000, help="for the memory row (%(default)s)")
    parser.add_argument("--titles", type=int, default=50_000, help="for the segment row (%(default)s)")
    parser.add_argument("--repeats", type=int, default=2, help="the best time counts (%(default)s)")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"unknown rows: {', '.join(sorted(unknown))}")
    if not (options.bench / "pages").is_dir():
        parser.error(f"{options.bench} has no pages folder")
    return options


def main() -> None:
    """Exits with 1 if a target is missed."""
    options = parse_arguments()
    compile_packages(CHECKOUT)
    print(f"{usable_cores()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory(prefix="fiex-speed-") as scratch:
        bench = Bench(options, Path(scratch))
        for row in options.rows or ROWS:
            what, measured, target, is_met = ROWS[row](bench)
            print(f"| {what} | {measured} | {target} | {'yes' if is_met else 'no'} |", flush=True)
            all_met &= is_met
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
