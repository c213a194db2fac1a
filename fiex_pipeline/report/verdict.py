"""What a reader must know first: what is wrong with each collection, and with the run."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fiex_pipeline.quality.wording import counted
from fiex_pipeline.store.overview import Row

# A doubt is raised when it touches more than this share of a collection's offers.
NOTABLE_SHARE = 0.2
LEAST_GOLD_F1 = 0.9

Level = Literal["fail", "warn", "ok"]


class Finding(NamedTuple):
    level: Level
    collection: str
    text: str


class Verdict(NamedTuple):
    level: Level
    headline: str
    findings: list[Finding]  # the gravest first


def judge(collections: Sequence[Row]) -> Verdict:
    findings = sorted(
        (finding for collection in collections for finding in _findings(collection)),
        key=lambda finding: finding.level != "fail",
    )
    if not collections:
        return Verdict("fail", "The database holds no offers", findings)
    if not findings:
        return Verdict("ok", "All checks passed", findings)
    level = findings[0].level
    count = len({finding.collection for finding in findings if finding.level == level})
    which = f"{count:,} of {counted(len(collections), 'collection')}"
    return Verdict(level, f"Checks failed for {which}" if level == "fail" else f"Look into {which}", findings)


def _findings(collection: Row) -> Iterator[Finding]:
    name = collection["name"]
    yield from (
        Finding("fail", name, check["message"]) for check in collection["checks"] if not check["passed"]
    )
    yield from (Finding("warn", name, doubt) for doubt in _doubts(collection))


def _doubts(collection: Row) -> Iterator[str]:
    offers = collection["offers"]
    totals = {metric["name"]: metric["value"] for metric in collection["metrics"]}
    if collection["stale"] or not collection["checks"]:
        yield "its results lag behind its pages, packs or settings: run `fiex run` again"
    if collection["bad_pages"]:
        yield f"{counted(collection['bad_pages'], 'page')} could not be read"
    if offers and (empty := totals.get("pages_without_offers")):
        yield f"{counted(empty, 'page')} gave no offers"
    if totals.get("gold_records") and totals["offer_f1"] < LEAST_GOLD_F1:
        yield f"its titles and prices score only F {totals['offer_f1']:.2f} against the gold file"
    for key, what in (("unpriced", "no price, though not sold out"), ("unsure", "low confidence")):
        if collection[key] > NOTABLE_SHARE * offers:
            yield f"{collection[key]:,} of {counted(offers, 'offer')} with {what}"
