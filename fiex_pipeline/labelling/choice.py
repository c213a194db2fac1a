"""Chooses each title's pack, from the words that tell the packs apart and from the titles round it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fiex_pipeline.labelling.clues import ACCESSORY, MEANT_FOR, TYPE, Clues, clues_of
from fiex_pipeline.labelling.index import index_of
from fiex_plugins.pack import GENERIC, Pack

_ENOUGH = 3.0  # a type and a brand, or three specs
_LEAST_TO_VOTE = 1.5
_PRIOR = 3.5  # what it adds that all the titles vote for the pack
_LATE_TYPE = 1.5  # after an unknown word, which may be the real type: "Mesa portátil"
_EARLY_ACCESSORY = -12.0
_LATE_ACCESSORY = -4.0  # after a model's name, it may be something that comes with the product


class _Evidence(NamedTuple):
    by_pack: dict[str, float]
    named: set[str]  # the packs whose kind of product the title names


def choose_packs(titles: Sequence[str], packs: Mapping[str, Pack]) -> list[str]:
    """The name of each title's pack. What fits none gets the generic pack or, if there is none, the best."""
    if len(packs) < 2 or not titles:
        return [next(iter(packs), GENERIC)] * len(titles)
    clues = clues_of(tuple((name, index_of(pack)) for name, pack in packs.items()))
    evidence = [_weigh(title, clues) for title in titles]
    priors = _priors(evidence, clues)
    fallback = GENERIC if GENERIC in packs else max(packs, key=lambda name: priors[name])
    chosen = []
    for by_pack, _ in evidence:
        scores = {pack: weight + priors[pack] for pack, weight in by_pack.items()}
        best = max(scores, key=scores.__getitem__, default=fallback)
        chosen.append(best if scores.get(best, 0.0) >= _ENOUGH or GENERIC not in packs else fallback)
    return chosen


def _weigh(title: str, clues: Clues) -> _Evidence:
    """Sums, for each pack, the best clue to each of its attributes."""
    weights: dict[tuple[str, str], float] = {}
    totals: dict[str, float] = {}
    named = set()
    has_kind = is_for = False
    for found, follows_known in clues.read(title):
        had_kind = has_kind
        for pack, role, weight in found:
            if role is MEANT_FOR:
                is_for = True
                continue
            if role is TYPE or role is ACCESSORY:
                if had_kind:
                    continue  # only the first kind of product that a title names is its own
                has_kind = True
                if is_for or role is ACCESSORY:
                    is_late = totals.get(pack, 0.0) > _LEAST_TO_VOTE
                    totals[pack] = totals.get(pack, 0.0) + (_LATE_ACCESSORY if is_late else _EARLY_ACCESSORY)
                    continue
                named.add(pack)
                weight = weight if follows_known else _LATE_TYPE
            if (gain := weight - weights.get((pack, role), 0.0)) > 0:
                weights[pack, role] = weight
                totals[pack] = totals.get(pack, 0.0) + gain
    return _Evidence(totals, named)


def _priors(evidence: Sequence[_Evidence], clues: Clues) -> dict[str, float]:
    """Each title votes for its best pack, as strongly as its evidence allows."""
    votes: dict[str, float] = defaultdict(float)
    for by_pack, _ in evidence:
        if by_pack:
            best = max(by_pack, key=by_pack.__getitem__)
            votes[best] += max(0.0, min(1.0, by_pack[best] - _LEAST_TO_VOTE))
    # Refrigerators have a washer's brands, colours and volts, but no title calls one a washer.
    for pack in clues.with_types - set().union(*(named for _, named in evidence)):
        votes[pack] /= 2
    return defaultdict(float, {pack: _PRIOR * count / (len(evidence) + 1) for pack, count in votes.items()})
