"""Chooses each title's pack: a scored decision on its words, its neighbours, the heading and the price."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from fiex_pipeline.labelling.clues import Clues, clues_of
from fiex_pipeline.labelling.hand_set import hand_set
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.labelling.pack_evidence import (
    NAMING,
    SPECS,
    STRONG,
    TYPES,
    Evidence,
    read_evidence,
)
from fiex_plugins.pack import GENERIC, Pack

PACK = hand_set(
    Path(__file__).with_name("pack.weights.json"),
    {
        "start": (-2.95, "Where every score starts. The generic pack scores 0."),
        "type_first": (2.5, "The first kind of product that the title names is the pack's."),
        "type_after_unknown_words": (1.5, "The pack's kind is named after unknown words."),
        "type_beside_another": (2.0, "It is named right after another pack's kind."),
        "another_type_first": (-2.0, "Another pack's kind is named first."),
        "accessory_first": (-12.0, "An accessory is named first."),
        "accessory_after_a_model": (-4.0, "An accessory is named after a model."),
        "meant_for": (-8.0, "The pack's kind follows a word such as “for”."),
        "opens_with_a_part": (-6.0, "The title opens with the name of a part."),
        "has_net_content": (-5.0, "It has a net content, which the pack's products lack."),
        "unnamed_and_few_amounts": (-1.5, "It names no kind, and has fewer amounts than is usual."),
        "brand_and_model": (0.2, "It has a brand and a model of the pack."),
        "own_name": (2.0, "It has a product line of this pack alone."),
        "telling_values": (1.9, "Long values that no other pack knows."),
        "own_values": (1.25, "Other values that no other pack knows."),
        "shared_values": (1.0, "Values that other packs know too."),
        "common_values": (0.5, "Big brands, and values that some pack ignores."),
        "colors": (0.3, "Colours."),
        "no_clue": (-1.5, "Nothing in the title speaks for the pack."),
        "rare_and_unnamed": (-1.0, "The pack is a rare one, and is not named."),
        "named_nowhere_and_nothing_own": (-2.5, "No title names it, and this has none of its own values."),
        "lone_and_unnamed": (-1.5, "It is not named, and hardly any other title is of it."),
        "neighbours": (3.5, "The pack's share of the collection's titles."),
        "neighbours_that_never_name_it": (1.75, "That share, where no title names the pack's kind."),
        "heading_names_it": (1.2, "The page's heading names the pack's kind."),
        "heading_names_accessories": (-1.0, "The page's heading names accessories."),
        "far_cheaper": (-3.0, "How far the price is below the pack's usual one."),
    },
)
_FULL_VOTE = -0.5  # the score of a title's own words from which it votes in full; it starts a point lower
_OWN = STRONG | {"brand_and_model"}
_NEAR_TIE = 1.0
_CHEAP = 4  # times less than the pack's usual price, from where it counts
_CHEAPEST = 1.3  # as a logarithm; a first bid is as low for a phone as for its case
_LEAST_PRICES = 3
_LONE = 0.05  # a share of the votes
_MANY = 20


def choose_packs(
    titles: Sequence[str],
    packs: Mapping[str, Pack],
    headings: Sequence[str] = (),
    prices: Sequence[float | None] = (),
) -> list[str]:
    """The name of each title's pack. What fits none gets the generic pack or, if there is none, the best.

    `headings` and `prices` have an item for each title, if any.
    """
    if len(packs) < 2 or not titles:
        return [next(iter(packs), GENERIC)] * len(titles)
    chosen = []
    for scores in _scores(pack_candidates(titles, packs, headings, prices)):
        best = max(scores, key=scores.__getitem__, default=next(iter(packs)))
        chosen.append(best if scores.get(best, 0.0) > 0 or GENERIC not in packs else GENERIC)
    return chosen


def pack_candidates(
    titles: Sequence[str], packs: Mapping[str, Pack], headings: Sequence[str], prices: Sequence[float | None]
) -> list[Evidence]:
    """For each title, the features of each pack that anything speaks for. The generic pack scores 0."""
    clues = clues_of(tuple((name, index_of(pack)) for name, pack in packs.items()))
    evidence = [read_evidence(title, clues) for title in titles]
    own_scores = _scores(evidence)
    of_heading = {heading: _heading_features(heading, clues) for heading in set(headings)}
    named = Counter(name for its in evidence for name, features in its.items() if _names_it(features))
    named.update(name for its in of_heading.values() for name in its if "heading_names_it" in its[name])
    votes = _votes(evidence, own_scores, named, packs, clues.added)
    usual_prices = _usual_prices(own_scores, prices)
    for row, its in enumerate(evidence):
        heading = of_heading[headings[row]] if headings else {}
        for name in packs:
            if name not in its and not votes[name]:
                continue
            features = its.setdefault(name, {"no_clue": 1.0})
            is_named = bool(named[name]) or name not in clues.with_types
            features["neighbours" if is_named else "neighbours_that_never_name_it"] = votes[name]
            features |= heading.get(name, {})
            if "unnamed_and_few_amounts" in features:  # unless the page vouches for it
                features["unnamed_and_few_amounts"] = 0 if "heading_names_it" in features else 1 - votes[name]
            features["rare_and_unnamed"] = packs[name].rare and not _names_it(features)
            features["lone_and_unnamed"] = (
                votes[name] < _LONE and len(titles) >= _MANY and not _names_it(features)
            )
            features["named_nowhere_and_nothing_own"] = not is_named and _OWN.isdisjoint(features)
            if name in usual_prices and (price := prices[row]) and TYPES.isdisjoint(features):
                features["far_cheaper"] = min(
                    _CHEAPEST, max(0.0, math.log(usual_prices[name] / price / _CHEAP))
                )
    return evidence


def _scores(evidence: Sequence[Evidence]) -> list[dict[str, float]]:
    """Each title's score for each of its packs."""
    scores = iter(PACK.scores([features for its in evidence for features in its.values()]).tolist())
    return [{name: next(scores) for name in its} for its in evidence]


def _names_it(features: Mapping[str, float]) -> bool:
    return (
        not NAMING.isdisjoint(features) and "accessory_first" not in features and "meant_for" not in features
    )


def _heading_features(heading: str, clues: Clues) -> Evidence:
    return {
        name: {"heading_names_it" if _names_it(features) else "heading_names_accessories": 1.0}
        for name, features in read_evidence(heading, clues).items()
        if _names_it(features) or "accessory_first" in features
    }


def _votes(
    evidence: Sequence[Evidence],
    scores: Sequence[dict[str, float]],
    named: Counter[str],
    packs: Mapping[str, Pack],
    added: set[str],
) -> dict[str, float]:
    """Each pack's share of the titles. One that fits a laptop as well as a desktop goes by those that say."""
    votes: dict[str, float] = defaultdict(float)
    for features, its in zip(evidence, scores, strict=True):
        best = max(its.values(), default=-math.inf)
        strength = min(1.0, best - _FULL_VOTE + 1)
        leader = max(its, key=its.__getitem__, default="")
        if leader in added and _names_it(features[leader]):
            votes[leader] += 1 / (len(evidence) + 1)
        elif strength > 0:
            # A built-in type alone gives no vote: a page of paper notebooks has nothing else.
            tied = [
                name for name in its if its[name] > best - _NEAR_TIE and not SPECS.isdisjoint(features[name])
            ]
            claims = [named[name] + (0.1 if packs[name].rare else 0.5) for name in tied]
            for name, claim in zip(tied, claims, strict=True):
                votes[name] += strength * claim / sum(claims) / (len(evidence) + 1)
    return votes


def _usual_prices(scores: Sequence[dict[str, float]], prices: Sequence[float | None]) -> dict[str, float]:
    """The median price of the titles whose own words are enough for a pack."""
    sure = defaultdict(list)
    for its, price in zip(scores, prices, strict=False):
        for name, score in its.items():
            if price and score > 0:
                sure[name].append(price)
    return {name: median(its) for name, its in sure.items() if len(its) >= _LEAST_PRICES}
