"""What a reader must know first: what is wrong with each collection, and with the run."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Literal, NamedTuple, get_args

from fiex_pipeline.quality.wording import counted
from fiex_pipeline.store.overview.reading import Row

# A doubt is raised when it touches more than this share of a collection's offers.
NOTABLE_SHARE = 0.2
LEAST_GOLD_F1 = 0.9

_DAY = 24 * 60 * 60 * 1000
# A collection is stale when it is this far behind the newest page, and has missed its usual time twice.
_LEAST_STALE_AGE = 2 * _DAY
_PAUSE_IF_SAVED_ONCE = 3 * _DAY

_CHECKS_OF_SILENCE = ("has_offers", "pages_answered")
# The column of a collection that names the page to explain, for each check that is about pages.
_PAGE_FOR_CHECK = {
    "has_offers": "emptiest_page",
    "pages_answered": "emptiest_page",
    "offers_steady": "emptiest_page",
    "selectors_match": "emptiest_page",
    "price_share_steady": "least_priced_page",
    "labelled_share_steady": "least_sure_page",
    "prices_plausible": "least_sure_page",
}

# The gravest first. A stale collection is only old: it casts no doubt on the run.
Level = Literal["fail", "warn", "stale", "ok"]


class Finding(NamedTuple):
    level: Level
    collection: str
    text: str
    command: str | None = None  # to run next


class Verdict(NamedTuple):
    level: Level
    headline: str
    findings: list[Finding]  # the gravest first


def judge(collections: Sequence[Row]) -> Verdict:
    newest = newest_time(collections) or 0
    findings = sorted(
        (finding for collection in collections for finding in _findings(collection, newest)),
        key=lambda finding: get_args(Level).index(finding.level),
    )
    if not collections:
        return Verdict("fail", "The database holds no offers", findings)
    if not findings or findings[0].level == "stale":
        return Verdict("ok", "All checks passed", findings)
    level = findings[0].level
    count = len({finding.collection for finding in findings if finding.level == level})
    which = f"{count:,} of {counted(len(collections), 'collection')}"
    return Verdict(level, f"Checks failed for {which}" if level == "fail" else f"Look into {which}", findings)


def newest_time(collections: Sequence[Row]) -> int | None:
    return max((each["last_saved"] for each in collections if each["last_saved"] is not None), default=None)


def explain_command(path: str, page: str) -> str:
    """For a POSIX shell. The name of a page in an archive is the archive's, a "#" and the address.

    >>> explain_command("/my shop/crawl.warc.gz", "crawl.warc.gz#/tv?page=2")
    "fiex explain '/my shop/crawl.warc.gz#/tv?page=2'"
    """
    inside = page.removeprefix(PurePath(path).name)
    return f"fiex explain {shlex.quote(path + inside if inside.startswith('#') else path)}"


def _findings(collection: Row, newest: int) -> Iterator[Finding]:
    def finding(level: Level, text: str, page: str | None = None) -> Finding:
        file = collection.get(page or "")
        return Finding(level, collection["name"], text, explain_command(**file) if file else None)

    failed = {check["name"]: check["message"] for check in collection["checks"] if not check["passed"]}
    silence = next((name for name in _CHECKS_OF_SILENCE if name in failed), None)
    for name, message in sorted(failed.items(), key=lambda check: check[0] != silence):
        date = _last_good(collection) if name == silence else ""
        yield finding("fail", message + date, _PAGE_FOR_CHECK.get(name))
    yield from (finding("warn", *doubt) for doubt in _doubts(collection, is_silent=bool(silence)))
    if collection["last_good"] is not None and not silence:
        age = newest - collection["last_good"]
        if age > max(_LEAST_STALE_AGE, 2 * (collection["usual_pause"] or _PAUSE_IF_SAVED_ONCE)):
            yield finding(
                "stale", f"{counted(age // _DAY, 'day')} behind the newest page{_last_good(collection)}"
            )


def _doubts(collection: Row, is_silent: bool) -> Iterator[tuple[str, str | None]]:
    """Each with the column that names a page to explain."""
    offers = collection["offers"]
    totals = {metric["name"]: metric["value"] for metric in collection["metrics"]}
    if collection["stale"] or not collection["checks"]:
        lag = "its results lag behind its pages, packs or settings: run `fiex run` again"
        yield lag + _last_good(collection), None
    if collection["bad_pages"]:
        yield f"{counted(collection['bad_pages'], 'page')} could not be read", None
    if offers and not is_silent and (reasons := _empty_pages(collection)):
        text = f"{counted(sum(reasons.values()), 'page')} gave no offers ({', '.join(reasons)})"
        yield text, "emptiest_page"
    if totals.get("gold_records") and totals["offer_f1"] < LEAST_GOLD_F1:
        text = f"its titles and prices score only F {totals['offer_f1']:.2f} against the gold file"
        yield text, "least_sure_page"
    for key, what, page in (
        ("unpriced", "no price, though not sold out", "least_priced_page"),
        ("unsure", "low confidence", "least_sure_page"),
    ):
        if collection[key] > NOTABLE_SHARE * offers:
            yield f"{collection[key]:,} of {counted(offers, 'offer')} with {what}", page


def _empty_pages(collection: Row) -> dict[str, float]:
    """How many for each reason. A page that the store calls unchanged is as good as seen."""
    metrics = collection["metrics"]
    reasons = {each["subject"]: each["value"] for each in metrics if each["name"] == "pages_by_reason"}
    total = sum(each["value"] for each in metrics if each["name"] == "pages_without_offers")
    reasons["no offers found"] = reasons.get("no offers found", 0) + total - sum(reasons.values())
    return {reason: pages for reason, pages in reasons.items() if pages > 0 and reason != "unchanged"}


def _last_good(collection: Row) -> str:
    if collection["last_good"] is None:
        return ""
    return f"; last good on {datetime.fromtimestamp(collection['last_good'] / 1000, UTC):%Y-%m-%d}"
