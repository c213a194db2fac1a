"""Checks that keep a store's redesign, a block page or a wrong guess from passing as a success."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.quality.wording import counted

SNAPSHOTS_TO_SETTLE = 7  # a fall that has lasted this long is the new level

_LARGEST_PRICE_FACTOR, _FEWEST_FOR_A_MEDIAN = 5, 3
_FEWEST_FOR_A_PATTERN = 5  # offers
_DOUBTS = {  # the share of the prices above which each fails, and what is said
    "unsure": (0.5, "are more likely wrong than right"),
    "years": (0.8, "look like years"),
    "counts": (0.8, "look like counts"),
}
_OF_A_SAMPLE = ("price_share", "labelled_share", "median_price")
_OPTIONAL_FIELDS = ("list_price", "ignore")  # of `select:`. A page may well have nothing for them


class Check(NamedTuple):
    name: str
    passed: bool
    message: str


class _Fall(NamedTuple):
    """A metric falls sharply when it loses both `share` of its last value and `least` in all."""

    check: str
    metric: str
    label: str
    style: str
    share: float
    least: float


_FALLS = (
    _Fall("offers_steady", "offers", "the number of offers", ",.0f", share=0.4, least=3),
    _Fall("price_share_steady", "price_share", "the share with a price", ".0%", share=0.25, least=0.1),
    _Fall("labelled_share_steady", "labelled_share", "the share of terms labelled", ".0%", 0.25, 0.1),
)

# The name and description of each check, in the order that `check` returns them.
CHECKS = {
    "has_offers": "Each collection has at least one offer.",
    **{
        fall.check: f"{fall.label.capitalize()} has not fallen by {fall.share:.0%} since the last good day."
        for fall in _FALLS
    },
    "prices_steady": "The median price has not moved fivefold since the last good day.",
    "pages_answered": "No page that had offers is now blocked or unreadable, and each could be fetched.",
    "prices_plausible": "The prices are not mostly unsure, nor like years or counts.",
    "selectors_match": "Each field of `select:` finds something.",
    "packs_found": "No pack is missing or has a mistake.",
}


def check(
    current: Sequence[Metric],
    previous: Sequence[Metric] | None,
    site_has_offers: bool = False,
    pack_problems: Sequence[str] = (),
) -> list[Check]:
    """Every check in `CHECKS`, for one snapshot and the last good one before it, if any."""
    now, before = _totals(current), _totals(previous or ())
    return [
        _has_offers(now, _by_subject(current, "pages_by_reason"), site_has_offers and not previous),
        *(_is_steady(fall, now, before) for fall in _FALLS),
        _prices_steady(now, before),
        _pages_answered(now, _by_subject(current, "kept_offers")),
        _prices_plausible(now, _by_subject(current, "doubtful_price_share")),
        _selectors_match(now, _by_subject(current, "unmatched_pages")),
        Check("packs_found", not pack_problems, "; ".join(pack_problems) or "every pack was read"),
    ]


def last_good(earlier: Iterable[Sequence[Metric]]) -> Sequence[Metric] | None:
    """Of some snapshots, oldest first, the last that had offers and no sharp fall."""
    good, falls = None, 0
    for metrics in earlier:
        now = _totals(metrics)
        if now.get("offers"):
            falls += 1
            before = _totals(good or ())
            checks = [*(_is_steady(fall, now, before) for fall in _FALLS), _prices_steady(now, before)]
            if all(each.passed for each in checks) or falls >= SNAPSHOTS_TO_SETTLE:
                is_sample = good and falls < SNAPSHOTS_TO_SETTLE and _is_mostly_unchanged(metrics)
                good, falls = good if is_sample else metrics, 0
    return good


def _totals(metrics: Sequence[Metric]) -> dict[str, float]:
    """The offers of a page that the store calls unchanged are as good as seen."""
    totals = {metric.name: metric.value for metric in metrics if not metric.subject}
    if "offers" in totals:
        if totals["offers"] <= totals.get("pages", 0) and "price_share" in totals:
            totals["price_share"] += totals.get(
                "sold_out_share", 0
            )  # a few watched products may all sell out
        totals["offers"] += _by_subject(metrics, "kept_offers")["unchanged"]
    if _is_mostly_unchanged(metrics):  # the few pages that changed are no fair sample of the store
        return {name: value for name, value in totals.items() if name not in _OF_A_SAMPLE}
    return totals


def _is_mostly_unchanged(metrics: Sequence[Metric]) -> bool:
    return _by_subject(metrics, "kept_offers")["unchanged"] > _by_subject(metrics, "offers")[""]


def _by_subject(metrics: Sequence[Metric], name: str) -> dict[str, float]:
    return defaultdict(float, {metric.subject: metric.value for metric in metrics if metric.name == name})


def _has_offers(now: Mapping[str, float], reasons: Mapping[str, float], may_be_no_shop: bool) -> Check:
    """A search may find nothing, and a mirrored site has folders that sell nothing."""
    offers, pages = now.get("offers", 0), now.get("pages", 0)
    if not pages:
        return Check("has_offers", False, "no offers: no page could be read")
    if offers:
        return Check("has_offers", True, f"{counted(offers, 'offer')} on {counted(pages, 'page')}")
    expected = {"no results", "not a shop"} if may_be_no_shop else set()
    why = ", ".join(f"{reason}: {count:,.0f}" for reason, count in reasons.items())
    message = f"no offers on {counted(pages, 'page')}" + (f" ({why})" if why else "")
    return Check("has_offers", bool(reasons) and reasons.keys() <= expected, message)


def _is_steady(fall: _Fall, now: Mapping[str, float], before: Mapping[str, float]) -> Check:
    if fall.metric not in now or fall.metric not in before:
        return Check(fall.check, True, "nothing to compare")
    old, new = before[fall.metric], now[fall.metric]
    fell = old - new >= max(fall.share * old, fall.least) - 1e-9
    message = f"{fall.label} {'fell' if fell else 'went'} from {old:{fall.style}} to {new:{fall.style}}"
    if before.get("pages") != now.get("pages"):
        message += f" (pages: {before.get('pages', 0):,.0f}, now {now.get('pages', 0):,.0f})"
    return Check(fall.check, not fell, message)


def _prices_steady(now: Mapping[str, float], before: Mapping[str, float]) -> Check:
    """A redesign that shifts the decimal mark changes nothing else. Other offers would explain a move."""
    fewer, more = sorted(each.get("offers", 0) * each.get("price_share", 0) for each in (now, before))
    old, new = before.get("median_price"), now.get("median_price")
    if not old or not new or fewer < max(_FEWEST_FOR_A_MEDIAN, more / 2):
        return Check("prices_steady", True, "nothing to compare")
    is_steady = max(old / new, new / old) < _LARGEST_PRICE_FACTOR
    return Check("prices_steady", is_steady, f"the median price went from {old:,.2f} to {new:,.2f}")


def _pages_answered(now: Mapping[str, float], kept: Mapping[str, float]) -> Check:
    found = []
    if unread := kept["unread"]:
        found.append(
            f"pages that gave no answer keep their last {counted(unread, 'offer')}, with the old date"
        )
    if unfetched := now.get("unfetched_pages"):
        found.append(f"{counted(unfetched, 'page')} could not be fetched")
    return Check("pages_answered", not found, "; ".join(found) or "no page that had offers is silent")


def _prices_plausible(now: Mapping[str, float], shares: Mapping[str, float]) -> Check:
    priced = now.get("offers", 0) * now.get("price_share", 0)
    found = [
        f"{shares[doubt]:.0%} of the prices {text}"
        for doubt, (most, text) in _DOUBTS.items()
        if shares[doubt] > most and (doubt == "unsure" or priced >= _FEWEST_FOR_A_PATTERN)
    ]
    advice = ". See why with `fiex explain PAGE`, and correct them by `select:` in fiex.yaml"
    return Check("prices_plausible", not found, "; ".join(found) + advice if found else "no cause for doubt")


def _selectors_match(now: Mapping[str, float], unmatched: Mapping[str, float]) -> Check:
    with_offers = now.get("pages", 0) - now.get("pages_without_offers", 0)
    found = [
        f"{field} matches nothing on {counted(pages, 'page')}"
        for field, pages in unmatched.items()
        if field not in _OPTIONAL_FIELDS or pages >= with_offers
    ]
    message = f"in the `select:` of fiex.yaml, {', '.join(found)}" if found else "no selector fails"
    return Check("selectors_match", not found, message)
