"""Why a page's data gave the offers that it did."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from fiex_pipeline.extractors.data.keys import written
from fiex_pipeline.extractors.data.lists import LIST
from fiex_pipeline.extractors.data.price_paths import PRICE
from fiex_pipeline.extractors.data.proposal import PageData
from fiex_pipeline.extractors.data.scale import SCALE, scale_candidates
from fiex_pipeline.extractors.data.titles import TITLE
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.scoring import Decision, Term

T = TypeVar("T")


class Rival(NamedTuple):
    name: str
    probability: float
    terms: list[Term]


def explain(view: PageView) -> dict[str, list[Rival]]:
    """The rivals in each decision that was made, the chosen one first. Paths of fields start at the list."""
    data = PageData(view)
    if not data.lists:
        return {}
    decisions = {"list": _rivals(LIST, [one for one, _ in data.lists], lambda one: written(one.group.path))}
    if not data.has_offers:
        return decisions
    table = data.table
    decisions["title"] = _rivals(TITLE, table.title_candidates, lambda one: written(one.path))
    decisions["price"] = _rivals(PRICE, table.price_candidates, lambda one: written(one.path))
    if scales := scale_candidates(table, table.prices[0].path):
        decisions["scale"] = _rivals(
            SCALE, scales, lambda one: f"divided by {10**one.exponent:,}" if one.exponent else "as written"
        )
    return decisions


def _rivals(decision: Decision[T], candidates: Sequence[T], name_of: Callable[[T], str]) -> list[Rival]:
    rivals = (
        Rival(name_of(one), float(probability), decision.terms(one, candidates))
        for one, probability in zip(candidates, decision.probabilities(candidates), strict=True)
    )
    return sorted(rivals, key=lambda rival: -rival.probability)
