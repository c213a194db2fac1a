"""Checks that keep a store's redesign, or a block page, from passing as a success."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.quality.wording import counted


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
        fall.check: f"{fall.label.capitalize()} has not fallen by {fall.share:.0%} since the last snapshot."
        for fall in _FALLS
    },
}


def check(current: Sequence[Metric], previous: Sequence[Metric] | None) -> list[Check]:
    """Every check in `CHECKS`, for one snapshot and the one before it, if any."""
    now, before = _totals(current), _totals(previous or ())
    return [_has_offers(now), *(_is_steady(fall, now, before) for fall in _FALLS)]


def _totals(metrics: Sequence[Metric]) -> dict[str, float]:
    return {metric.name: metric.value for metric in metrics if not metric.subject}


def _has_offers(now: Mapping[str, float]) -> Check:
    offers, pages = now.get("offers", 0), now.get("pages", 0)
    if not pages:
        return Check("has_offers", False, "no offers: no page could be read")
    found = counted(offers, "offer") if offers else "no offers"
    return Check("has_offers", offers > 0, f"{found} on {counted(pages, 'page')}")


def _is_steady(fall: _Fall, now: Mapping[str, float], before: Mapping[str, float]) -> Check:
    if fall.metric not in now or fall.metric not in before:
        return Check(fall.check, True, "nothing to compare")
    old, new = before[fall.metric], now[fall.metric]
    fell = old - new >= max(fall.share * old, fall.least) - 1e-9
    message = f"{fall.label} {'fell' if fell else 'went'} from {old:{fall.style}} to {new:{fall.style}}"
    if before.get("pages") != now.get("pages"):
        message += f" (pages: {before.get('pages', 0):,.0f}, now {now.get('pages', 0):,.0f})"
    return Check(fall.check, not fell, message)
