"""Why a page's data gave the offers that it did."""

from typing import NamedTuple

from fiex_pipeline.extractors.data import lists, price_paths, scale, titles
from fiex_pipeline.extractors.data.keys import written
from fiex_pipeline.extractors.data.proposal import PageData
from fiex_pipeline.extractors.data.row_prices import scale_evidence
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.scoring import Term, softmax


class Rival(NamedTuple):
    name: str
    probability: float
    terms: list[Term]


def explain(view: PageView) -> dict[str, list[Rival]]:
    """The rivals in each decision that was made, the chosen one first. Paths of fields start at the list."""
    data = PageData(view)
    if not data.lists:
        return {}
    decisions = {
        "list": [
            Rival(written(one.group.path), one.probability, lists.WEIGHTS.terms(one.features))
            for one in data.lists
        ]
    }
    if not data.has_offers:
        return decisions
    table = data.table
    for name, paths, weights in (
        ("title", table.titles, titles.WEIGHTS),
        ("price", table.prices, price_paths.WEIGHTS),
    ):
        decisions[name] = [
            Rival(written(one.path), one.probability, weights.terms(one.features)) for one in paths
        ]
    if scales := scale.scale_candidates(table.prices[0].path, scale_evidence(table)):
        odds = softmax([scale.WEIGHTS.score(features) for features in scales.values()])
        rivals = [
            Rival(
                f"divided by {10**exponent:,}" if exponent else "as written",
                probability,
                scale.WEIGHTS.terms(features),
            )
            for (exponent, features), probability in zip(scales.items(), odds, strict=True)
        ]
        decisions["scale"] = sorted(rivals, key=lambda rival: -rival.probability)
    return decisions
