"""The labelled sets: their collections, parsed pages, gold offers and scorers."""

import hashlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgspec

from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan

PROJECT = Path(__file__).resolve().parents[2]
BENCH = Path(os.environ.get("FIEX_BENCH") or PROJECT.parent / "shared" / "bench")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fiex-training"
SEALED = "sealed"
_PARSER_VERSIONS_KEPT = 8

LISTINGS = ("pages", "web", "shops")
DATA_LISTINGS = ("data", "apis")
PRODUCTS = ("detail", "products")
NO_OFFERS = ("none", "articles")
PAGE_SETS = (*LISTINGS, *DATA_LISTINGS, "feeds", *PRODUCTS, *NO_OFFERS)

Row = dict[str, Any]


@dataclass(frozen=True)
class Collection:
    """One folder of a set: a store's pages and their gold offers."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def set(self) -> str:
        return self.folder.parent.name

    @cached_property
    def source(self) -> Row:
        path = self.folder / "source.json"
        return json.loads(path.read_bytes()) if path.exists() else {}

    @property
    def store(self) -> str:
        """One name for all of a store's collections, in every set and country."""
        return (self.source.get("store") or self.name).lower().removeprefix("www.").partition(".")[0]

    @cached_property
    def golds(self) -> dict[str, list[Row]]:
        """The gold offers by the name of their page."""
        return scorer()["read_gold"](self.folder)

    def raw_pages(self) -> list[RawPage]:
        return [raw for raw in load_all(scan([self.folder]).pages) if isinstance(raw, RawPage)]

    def pages(self) -> list[PageText]:
        """The parsed pages. They are kept on disk until the parser or the files change."""
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        key = repr([(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files])
        path = _page_cache() / hashlib.sha256(key.encode()).hexdigest()[:16]
        if path.exists():
            return msgspec.msgpack.decode(path.read_bytes(), type=list[PageText])
        pages = [page for page in map(_parsed, self.raw_pages()) if page]
        partial = path.with_suffix(f".{os.getpid()}")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(msgspec.msgpack.encode(pages))
        partial.replace(path)
        return pages


def _parsed(raw: RawPage) -> PageText | None:
    try:
        return parse(raw)
    except PageError:
        return None


@cache
def _page_cache() -> Path:
    package = PROJECT / "fiex_pipeline"
    parser = [*sorted((package / "pages").glob("*.py")), package / "model" / "page.py"]
    folder = CACHE / "pages" / _hash(parser)
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    for old in sorted(folder.parent.iterdir(), key=lambda one: -one.stat().st_mtime)[_PARSER_VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


@cache
def collections(*sets: str) -> list[Collection]:
    """The collections of the named sets, with the project's own, such as those in training/cases/."""
    if any(SEALED in Path(name).parts for name in sets):
        raise ValueError("Nothing may be trained or tuned on the sealed set.")
    folders = [root / name for name in sets for root in (BENCH, PROJECT / "training")]
    return [Collection(gold.parent) for one in folders for gold in sorted(one.glob("*/gold.jsonl"))]


@cache
def scorer(name: str = "score_offers") -> dict[str, Any]:
    """The functions and constants of one of the corpus's own scorers."""
    found = runpy.run_path(str(BENCH / f"{name}.py"))
    if name == "score_offers":
        found["pair_up"].__globals__["overlap"] = _overlap_if_enough(found)
    return found


def _overlap_if_enough(found: dict[str, Any]) -> Callable[[str, str], float]:
    """The scorer's own overlap, or 0 for two titles that plainly share too little to be paired.

    The scorer compares every offer with every gold one, which takes minutes on a page with a thousand.
    """
    overlap, least = found["overlap"], found["MIN_OVERLAP"] - 0.01

    @cache
    def numbered_words(title: str) -> frozenset[tuple[str, int]]:
        counts = Counter(found["tokens"](title))
        return frozenset((word, nth) for word, count in counts.items() for nth in range(count))

    def quick(gold_title: str, title: str) -> float:
        wanted, got = numbered_words(gold_title), numbered_words(title)
        is_close = 2 * len(wanted & got) >= least * (len(wanted) + len(got))
        return overlap(gold_title, title) if is_close or gold_title.endswith(("...", "…")) else 0.0

    return quick


def last_line(name: str, arguments: Sequence[object], rows: Iterable[Row]) -> str:
    """Run a scorer on these predictions. Its last line has the figures, and those before list the misses."""
    with tempfile.TemporaryDirectory() as scratch:
        predictions = Path(scratch, "predictions.jsonl")
        predictions.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        command = [sys.executable, "-B", BENCH / f"{name}.py", *map(str, arguments), predictions]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[-1]


def figures_in(line: str) -> dict[str, float]:
    """
    >>> figures_in("rows=3 f1=0.5")
    {'rows': 3.0, 'f1': 0.5}
    """
    return {name: float(figure) for name, figure in re.findall(r"(\w+)=([\d.]+)", line)}


def golds_titled(golds: list[Row], text: str) -> list[Row]:
    """The gold offers whose title the scorer would take this text for."""
    return [gold for gold in golds if any(_is_title(gold.get(key), text) for key in ("title", "also_title"))]


def _is_title(title: str | None, text: str) -> bool:
    if not title or 2 * len(_words(text) & _words(title)) < len(_words(title)):
        return False
    return scorer()["overlap"](title, text) >= scorer()["MIN_OVERLAP"]


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(scorer()["tokens"](text))


def digest(sets: Iterable[str]) -> str:
    """Changes when any page, label or scorer of these sets does."""
    files = [path for name in sorted(sets) for path in sorted((BENCH / name).rglob("*")) if path.is_file()]
    return _hash([*sorted(BENCH.glob("score_*.py")), *files])


def _hash(files: Iterable[Path]) -> str:
    found = hashlib.sha256()
    for path in files:
        found.update(path.name.encode() + path.read_bytes())
    return found.hexdigest()[:16]
