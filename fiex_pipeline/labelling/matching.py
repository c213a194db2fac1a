"""Matching: what a block's text may be, with a score as log-odds for each attribute."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from fiex_pipeline.labelling.index import Index, Phrase, keys_of
from fiex_pipeline.labelling.terms import Terms, terms_of
from fiex_plugins.pack import MORE_INFO
from fiex_plugins.text import fold

_LISTED = 3.5
_MISSPELT = 1.5
_PATTERN = 3.5
_NAME_PATTERN = 2.0  # fits almost any code
_OTHER_PATTERN = 0.0  # says only that the text is no part of a name
_QUANTITY = 2.5
_ONE_LETTER_UNIT = 1.0  # "4G" is seldom an amount
_LISTED_AMOUNT = 1.0  # listed by an attribute without units, as a graphics chip's memory is
_LISTED_NUMBER = 0.8  # "32" may be a size, but so many numbers are something else
_NUMBER = -1.2
_CUE_GLUED_ON = 2.0
_PER_WEIGHT = 0.5  # for each factor of e in how often the pack lists the value
_SURE = 2.0  # a sense with no rival and this score needs no help from its neighbours
_SHORTEST_GLUED = 3
_REMEMBERED = 100_000

_BARE_NUMBER = re.compile(r"[\d.,]+")


@dataclass(slots=True)
class Sense:
    """What one text means to one pack."""

    scores: dict[str, float]
    meanings: dict[str, str]  # by attribute; alike for synonyms, and for one amount in two units
    cues: tuple[str, ...]
    bars: tuple[str, ...]
    is_number: bool  # with no unit
    is_amount: bool
    has_sure_unit: bool
    is_slight: bool  # too little to tell a glued value from a piece of a code
    bars_before: tuple[str, ...] = ()
    score: float = 0.0
    label: str = ""  # its attribute, where that is beyond doubt

    def __post_init__(self) -> None:
        best = max(self.scores, key=self.scores.__getitem__, default=MORE_INFO)
        self.score = self.scores.get(best, 0.0)
        if len(self.scores) <= 1 and (self.score >= _SURE or best == MORE_INFO):
            self.label = best


_NO_PHRASE = Phrase()
_UNKNOWN_NUMBER = Sense({}, {}, (), (), is_number=True, is_amount=True, has_sure_unit=False, is_slight=True)


class Senses(dict[tuple[str, str], Sense]):
    """The sense of a block's folded text, given the attribute whose pattern found it, or ""."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def __missing__(self, key: tuple[str, str]) -> Sense:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[key] = sense = self._match(*key)
        return sense

    def _match(self, text: str, found_by: str) -> Sense:
        is_number = _BARE_NUMBER.fullmatch(text) is not None
        amounts = self._index.amounts.read(text) if text[0].isdecimal() else {}
        quantity = self._index.amounts.quantity.fullmatch(text) if amounts else None
        phrase, meant = self._phrase(text)
        if is_number and not (amounts or found_by or phrase.is_known):
            return _UNKNOWN_NUMBER
        scores = self._amount_scores(amounts, quantity)
        for name in self._sharing_patterns.get(found_by, ()):
            scores[name] = max(
                scores.get(name, 0.0), _LISTED_NUMBER if is_number else self._pattern_score(name)
            )
        for name in dict.fromkeys(phrase.values):
            score = _MISSPELT if meant != text else _LISTED_NUMBER if is_number else _LISTED
            if quantity and name != MORE_INFO and name not in amounts:
                score = _LISTED_AMOUNT
            scores[name] = score + _PER_WEIGHT * math.log(phrase.values.count(name))
        meanings = {name: self._spellings.get((name, meant), meant) for name in scores}
        has_sure_unit = quantity is not None and not _is_one_letter(quantity["unit"])
        return Sense(
            scores,
            meanings | {name: f"{amount:.2g}" for name, amount in amounts.items()},
            phrase.cues,
            phrase.bars,
            is_number=is_number,
            is_amount=is_number or quantity is not None,
            has_sure_unit=has_sure_unit,
            is_slight=not has_sure_unit and (is_number or len(text) < _SHORTEST_GLUED),
            bars_before=phrase.bars_before,
        )

    def _amount_scores(self, amounts: dict[str, float], quantity: re.Match[str] | None) -> dict[str, float]:
        base, cue = _NUMBER, None
        if quantity:
            base = _ONE_LETTER_UNIT if _is_one_letter(quantity["unit"]) else _QUANTITY
            cue = self._index.phrases.find(terms_of(quantity.string[quantity.end("unit") :]))
        return {
            name: base
            + _PER_WEIGHT * self._index.amounts.weight(name, amount)
            + (_CUE_GLUED_ON if cue and name in cue.cues else 0.0)
            for name, amount in amounts.items()
        }

    def _pattern_score(self, attribute: str) -> float:
        if attribute == MORE_INFO:
            return _OTHER_PATTERN
        return _NAME_PATTERN if self._index.is_name(attribute) else _PATTERN

    def _phrase(self, text: str) -> tuple[Phrase, str]:
        """The phrase that the text is, and the text as it should have been spelt."""
        phrases, speller = self._index.phrases, self._index.speller
        words = terms_of(text)
        if not words or speller[words[0]] not in phrases.children:
            return _NO_PHRASE, text
        terms = Terms(text)
        if phrase := phrases.find(keys_of(terms)):
            return phrase, text
        terms.terms = list(map(speller.__getitem__, words))
        phrase = phrases.find(keys_of(terms))
        return (phrase, " ".join(terms.terms)) if phrase else (_NO_PHRASE, text)

    @cached_property
    def _sharing_patterns(self) -> dict[str, list[str]]:
        """Attributes with a pattern in common, such as width and height, are told apart by cues and order."""
        attributes = self._index.attributes.values()
        return {
            a.name: [b.name for b in attributes if b is a or {*a.patterns} & {*b.patterns}]
            for a in attributes
        }

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], str]:
        attributes = self._index.attributes.values()
        return {
            (a.name, fold(value)): spelling for a in attributes for value, spelling in a.spellings.items()
        }


@lru_cache(maxsize=64)
def senses_of(index: Index) -> Senses:
    return Senses(index)


def _is_one_letter(unit: str) -> bool:
    return len(unit) == 1 and unit.isalpha()
