"""Chooses each title's pack, from the words that tell the packs apart and from the titles round it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.terms import terms_of
from fiex_plugins.pack import GENERIC, MORE_INFO, Pack
from fiex_plugins.text import fold

_TYPE, _ACCESSORY, _MEANT_FOR = "<type>", "<accessory>", "<for>"
_MOST_TERMS = 60  # a title says early what it is
_LONGEST_PHRASE = 3
_TYPE_WEIGHT = 3.0  # for the first word of the title that names a kind of product
_SHARED_WEIGHT = 0.5  # for a value that the generic pack knows too, such as a colour
_ENOUGH_ALONE = 3.0
_PRIOR_WEIGHT = 3.5  # what it adds that all the other titles have the pack
_ROUNDS = 3


class _Clue(NamedTuple):
    pack: str
    attribute: str
    weight: float


class _Clues:
    """Every pack's short phrases and units in one table, so that a title is read once for all packs."""

    def __init__(self, indexes: Iterable[tuple[str, Index]]) -> None:
        self._indexes = dict(indexes)
        owners: dict[str, dict[str, str]] = defaultdict(dict)
        for pack, index in self._indexes.items():
            for attribute, phrase in _phrases(index.pack):
                if terms := terms_of(phrase)[:_LONGEST_PHRASE]:
                    owners[" ".join(terms)].setdefault(pack, attribute)
        self._owners = dict(owners)
        self._openers = {phrase.partition(" ")[0] for phrase in owners}
        self._units = {
            terms[0]: unit
            for index in self._indexes.values()
            for attribute in index.attributes.values()
            for unit in attribute.units
            if (terms := terms_of(unit))
        }
        self._clues_of = lru_cache(maxsize=50_000)(self._find_clues)

    def weigh(self, title: str) -> dict[str, float]:
        """The evidence for each pack that has any. An accessory of a pack counts heavily against it."""
        weights: dict[tuple[str, str], float] = {}
        is_named = is_for = False
        for clues in self._read(terms_of(title[: 10 * _MOST_TERMS])[:_MOST_TERMS]):
            names_it = False
            for pack, attribute, weight in clues:
                if attribute == _MEANT_FOR:
                    is_for = True
                    continue
                if attribute in (_TYPE, _ACCESSORY):
                    names_it = True
                    if is_named:
                        continue
                    if is_for or attribute == _ACCESSORY:
                        weight = -4 * _TYPE_WEIGHT
                if abs(weight) > abs(weights.get((pack, attribute), 0.0)):
                    weights[pack, attribute] = weight
            is_named |= names_it
        totals: dict[str, float] = {}
        for (pack, _), weight in weights.items():
            totals[pack] = totals.get(pack, 0.0) + weight
        return totals

    def _read(self, terms: list[str]) -> Iterator[tuple[_Clue, ...]]:
        """The clues of each longest phrase or quantity, from the left."""
        done = 0
        for at, term in enumerate(terms):
            if at >= done and (term in self._openers or term[0].isdecimal()):
                size, clues = self._clues_of(*terms[at : at + _LONGEST_PHRASE])
                done = at + size
                if clues:
                    yield clues

    def _find_clues(self, *terms: str) -> tuple[int, tuple[_Clue, ...]]:
        for size in range(len(terms), 0, -1):
            owners = dict(self._owners.get(" ".join(terms[:size]), {}))
            if size == 2 and terms[1] in self._units and terms[0][0].isdecimal():
                for pack, index in self._indexes.items():
                    if weights := index.amounts.weigh(terms[0] + fold(self._units[terms[1]])):
                        owners.setdefault(pack, max(weights, key=weights.__getitem__))
            if owners:
                return size, _weighted(owners, "".join(terms[:size]))
        return 1, ()


def choose_packs(titles: Sequence[str], packs: Mapping[str, Pack]) -> list[str]:
    """The name of each title's pack. What fits none gets the generic pack or, if there is none, the best."""
    if len(packs) < 2 or not titles:
        return [next(iter(packs), GENERIC)] * len(titles)
    clues = _clues_of(tuple((name, index_of(pack)) for name, pack in packs.items()))
    evidence = list(map(clues.weigh, titles))
    shares: dict[str, float] = {}
    for _ in range(_ROUNDS):
        scores = [{p: w + _PRIOR_WEIGHT * shares.get(p, 0.0) for p, w in its.items()} for its in evidence]
        shares = _shares(scores)
    usual = max(shares, key=shares.__getitem__, default=next(iter(packs)))
    fallback = GENERIC if GENERIC in packs else ""
    return [_best(its, shares.get(usual, 0.0), usual, fallback) for its in scores]


def _shares(scores: Sequence[dict[str, float]]) -> dict[str, float]:
    """The share of titles that each pack wins. A title with half the evidence needed counts in part."""
    wins: Counter[str] = Counter()
    for its in filter(None, scores):
        best = max(its, key=its.__getitem__)
        wins[best] += max(0.0, min(1.0, 2 * its[best] / _ENOUGH_ALONE - 1))  # type: ignore[assignment]
    return {pack: count / (len(scores) + 1) for pack, count in wins.items()}


def _best(scores: dict[str, float], share: float, usual: str, fallback: str) -> str:
    scores = {usual: _PRIOR_WEIGHT * share} | scores
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _ENOUGH_ALONE or not fallback else fallback


_clues_of = lru_cache(maxsize=4)(_Clues)


def _phrases(pack: Pack) -> Iterator[tuple[str, str]]:
    """A pack's phrases, each with its attribute. Of two alike, the earlier counts."""
    attributes = index_of(pack).attributes
    kind = attributes.get("product_type")
    yield from ((_TYPE, value) for value in (kind.values if kind else ()))
    yield from ((_ACCESSORY, word) for word in pack.accessories)
    yield from ((_MEANT_FOR, word) for word in (kind.not_after if kind else ()))
    for name, attribute in attributes.items():
        if name != MORE_INFO:
            yield from ((name, value) for value in dict.fromkeys(attribute.values))
    if pack.name != GENERIC:
        yield _TYPE, pack.name


def _weighted(owners: dict[str, str], text: str) -> tuple[_Clue, ...]:
    weight = _SHARED_WEIGHT if GENERIC in owners or len(text) < 3 else 1.0
    return tuple(
        _Clue(pack, attribute, _TYPE_WEIGHT if attribute == _TYPE else 0.0 if text.isdecimal() else weight)
        for pack, attribute in owners.items()
        if pack != GENERIC
    )
