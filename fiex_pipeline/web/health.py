"""What needs attention, in plain words: each collection's problems, and one line for them all."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, get_args

from fiex_pipeline.quality.wording import counted
from fiex_pipeline.store.overview import Summary
from fiex_pipeline.store.overview.reading import Row

# The gravest first.
Level = Literal["fail", "warn", "old", "ok"]

# A doubt is raised when it touches more than this share of a collection's offers.
NOTABLE_SHARE = 0.2
LEAST_GOLD_F1 = 0.9

# The troubles of the pages that lie behind each check.
_PAGES_FOR_CHECK = {
    "has_offers": ("empty", "unreadable"),
    "pages_answered": ("empty", "unreadable"),
    "offers_steady": ("empty", "unreadable"),
    "price_share_steady": ("unpriced",),
    "prices_plausible": ("unsure",),
}
_WATCH_LEVELS: dict[str, Level] = {"blocked": "fail", "failed": "fail", "partial": "warn", "removed": "warn"}

# The metrics on a collection's page. Each has a label, unless its subject names it, and may be a share.
_MEASURES = {
    "Values found in the titles": [("fill_rate", "", True)],
    "Left out": [("dropped", "", False), ("skipped", "", False)],
    "Against the gold file": [
        ("record_precision", "offers that are right", True),
        ("record_recall", "offers that were found", True),
        ("offer_f1", "F1 with the price", True),
        ("store_precision", "labels that are right", True),
    ],
}


@dataclass(frozen=True)
class TroubledPage:
    collection: str
    page: str
    cause: str | None
    explain: str | None  # the command


@dataclass(frozen=True)
class Problem:
    level: Level
    text: str
    pages: Sequence[TroubledPage] = ()


@dataclass(frozen=True)
class CollectionHealth:
    name: str
    store: str
    level: Level
    problems: list[Problem]  # the gravest first
    last_good: int | None
    is_behind: bool
    pages: int
    offers: int
    unpriced: int
    unsure: int
    measures: dict[str, list[tuple[str, float, bool]]]


@dataclass(frozen=True)
class Verdict:
    level: Level
    headline: str
    count: int = 0  # of the stores that need attention
    first: str | None = None  # the gravest problem


def collections_health(summary: Summary) -> list[CollectionHealth]:
    """The worst first."""
    pages = defaultdict(list)
    for page in summary.troubled_pages:
        pages[page["collection"]].append(page)
    found = [_health(collection, pages[collection["name"]]) for collection in summary.collections]
    return sorted(found, key=lambda one: (_gravity(one.level), one.store.casefold()))


def judge(collections: Sequence[CollectionHealth], watches: Sequence[Row]) -> Verdict:
    stores = {one.name: one.store for one in collections}
    troubles: list[tuple[Level, str, str]] = [
        (level, stores.get(watch["collection"]) or watch["url"], _sentence(watch["error"] or watch["status"]))
        for watch in watches
        if (level := _WATCH_LEVELS.get(watch["status"]))
    ]
    troubles += [(one.level, one.store, one.problems[0].text) for one in collections if one.problems]
    if not troubles:
        has_offers = any(one.offers for one in collections)
        return (
            Verdict("ok", "Everything is working")
            if has_offers
            else Verdict("warn", "There are no offers yet")
        )
    level, store, text = min(troubles, key=lambda trouble: _gravity(trouble[0]))
    count = len({store for _, store, _ in troubles})
    return Verdict(
        level,
        f"{counted(count, 'store')} {'needs' if count == 1 else 'need'} attention",
        count,
        f"{store}: {text}",
    )


def explain_command(path: str, page: str) -> str:
    """For a POSIX shell.

    >>> explain_command("/my shop/crawl.warc.gz", "crawl.warc.gz#/tv?page=2")
    "fiex explain '/my shop/crawl.warc.gz#/tv?page=2'"
    """
    inside = page.removeprefix(PurePath(path).name)
    return f"fiex explain {shlex.quote(path + inside if inside.startswith('#') else path)}"


def _gravity(level: Level) -> int:
    return get_args(Level).index(level)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def _health(collection: Row, pages: Sequence[Row]) -> CollectionHealth:
    totals = {each["name"]: each["value"] for each in collection["metrics"] if not each["subject"]}
    problems = list(_problems(collection, totals, pages))
    level = problems[0].level if problems else "ok"
    return CollectionHealth(
        **{name: collection[name] for name in ("name", "store", "is_behind", "offers", "unpriced", "unsure")},
        level=level,
        problems=problems,
        last_good=collection["oldest_price" if level == "fail" else "newest_price"],
        pages=int(totals.get("pages", 0)),
        measures=_measures(collection["metrics"]),
    )


def _problems(collection: Row, totals: Mapping[str, float], pages: Sequence[Row]) -> Iterator[Problem]:
    counts = {page["trouble"]: page["pages_alike"] for page in pages}

    def pages_with(*troubles: str) -> list[TroubledPage]:
        """A page is listed once, under the first problem that it explains."""
        unlisted = [trouble for trouble in troubles if counts.pop(trouble, None)]
        return [
            TroubledPage(
                page["collection"],
                page["page"],
                page["cause"],
                page["path"] and explain_command(page["path"], page["page"]),
            )
            for page in pages
            if page["trouble"] in unlisted
        ]

    for check in sorted(collection["checks"], key=lambda check: check["name"] not in _PAGES_FOR_CHECK):
        if not check["passed"]:
            yield Problem(
                "fail", _sentence(check["message"]), pages_with(*_PAGES_FOR_CHECK.get(check["name"], ()))
            )
    if collection["lags"] or not collection["checks"]:
        yield Problem(
            "warn", "Its results are older than its pages, packs or settings. The next run renews them."
        )
    if count := counts.get("unreadable"):
        yield Problem("warn", f"{counted(count, 'page')} could not be read.", pages_with("unreadable"))
    if collection["offers"] and (count := counts.get("empty")):
        yield Problem("warn", f"{counted(count, 'page')} gave no offers.", pages_with("empty"))
    if totals.get("gold_records") and totals["offer_f1"] < LEAST_GOLD_F1:
        yield Problem(
            "warn", f"Its titles and prices score only {totals['offer_f1']:.2f} against the gold file."
        )
    for trouble, what in (("unpriced", "have no price, and are not sold out"), ("unsure", "may be misread")):
        if collection[trouble] > NOTABLE_SHARE * collection["offers"]:
            text = f"{collection[trouble]:,} of {counted(collection['offers'], 'offer')} {what}."
            yield Problem("warn", text, pages_with(trouble))
    if collection["is_behind"]:
        yield Problem("old", "Its prices are too old, so comparisons leave them out.")


def _measures(metrics: Sequence[Row]) -> dict[str, list[tuple[str, float, bool]]]:
    cards = {
        title: [
            (metric["subject"] or label, metric["value"], is_share)
            for name, label, is_share in wanted
            for metric in metrics
            if metric["name"] == name
        ]
        for title, wanted in _MEASURES.items()
    }
    return {title: entries for title, entries in cards.items() if entries}
