"""Matching: what a block's text may be, with a score as log-odds for each attribute."""

from __future__ import annotations

import math
import re
from collections import Counter
from functools import cached_property, lru_cache

from fiex_pipeline.labelling.index import Index, Phrase, keys_of
from fiex_pipeline.labelling.terms import Terms, terms_of
from fiex_plugins.pack import MORE_INFO

_LISTED = 3.5
_MISSPELT = 1.5
_PATTERN = 3.5
_NAME_PATTERN = 2.0  # fits almost any code
_QUANTITY = 2.5
_ONE_LETTER_UNIT = 1.0  # "4G" is seldom an amount
_LISTED_AMOUNT = 1.0  # listed by an attribute without units, as a graphics chip's memory is
_LISTED_NUMBER = 0.8  # "32" may be a size, but so many numbers are something else
_NUMBER = -1.2
_CUE_GLUED_ON = 2.0
_PER_WEIGHT = 0.5  # for each factor of e in how often the pack lists the value
_SURE = 2.0  # a sense with no rival and this score needs no help from its neighbours
_REMEMBERED = 100_000

_BARE_NUMBER = re.compile(r"[\d.,]+")


class Sense:
    """What one text means to one pack."""

    __slots__ = ("bars", "cues", "has_sure_unit", "is_amount", "is_number", "is_slight", "label", "score", "scores", "text")  # fmt: skip

    def __init__(self, text: str, scores: dict[str, float], phrase: Phrase | None, unit: str | None) -> None:
        self.text = text  # folded, and with its spelling mended
        self.scores = scores
        self.cues = phrase.cues if phrase else ()
        self.bars = phrase.bars if phrase else ()
        self.is_number = _BARE_NUMBER.fullmatch(text) is not None
        self.is_amount = unit is not None or self.is_number
        self.has_sure_unit = unit is not None and not _is_one_letter(unit)
        # Too little to tell a glued value from a piece of a code.
        self.is_slight = not self.has_sure_unit and (self.is_number or len(text) < 3)
        best = max(scores, key=scores.__getitem__, default=MORE_INFO)
        self.score = scores.get(best, 0.0)
        # Its attribute where that is beyond doubt, else "".
        self.label = best if not scores or (len(scores) == 1 and (self.score >= _SURE or best == MORE_INFO)) else ""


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
        scores, unit = self._amount_scores(text)
        is_number = _BARE_NUMBER.fullmatch(text)
        if found_by:
            score = _NAME_PATTERN if self._index.is_name(found_by) else _PATTERN
            for name in (found_by, *self._sharing_patterns.get(found_by, ())):
                scores[name] = _LISTED_NUMBER if is_number else score
        phrase, meant = self._phrase(text)
        for name, count in Counter(phrase.values if phrase else ()).items():
            score = _MISSPELT if meant != text else _LISTED_NUMBER if is_number else _LISTED
            if unit is not None and name != MORE_INFO and name not in scores:
                score = _LISTED_AMOUNT
            scores[name] = score + _PER_WEIGHT * math.log(count)
        return Sense(meant, scores, phrase, unit)

    def _amount_scores(self, text: str) -> tuple[dict[str, float], str | None]:
        amounts = self._index.amounts
        weights = amounts.weigh(text) if amounts.units and text[0].isdecimal() else {}
        quantity = amounts.quantity.fullmatch(text) if weights else None
        if not quantity:
            return {name: _NUMBER + _PER_WEIGHT * weight for name, weight in weights.items()}, None
        base = _ONE_LETTER_UNIT if _is_one_letter(quantity["unit"]) else _QUANTITY
        cue = self._index.phrases.find(terms_of(text[quantity.end("unit") :]))
        cued = cue.cues if cue else ()
        scores = {name: base + _PER_WEIGHT * w + _CUE_GLUED_ON * (name in cued) for name, w in weights.items()}
        return scores, quantity["unit"]

    def _phrase(self, text: str) -> tuple[Phrase | None, str]:
        """The phrase that the text is, and the text as it should have been spelt."""
        terms, phrases = Terms(text), self._index.phrases
        if phrase := phrases.find(keys_of(terms)):
            return phrase, text
        terms.terms = list(map(self._index.speller.__getitem__, terms.terms))
        phrase = phrases.find(keys_of(terms))
        return phrase, " ".join(terms.terms) if phrase else text

    @cached_property
    def _sharing_patterns(self) -> dict[str, list[str]]:
        """Attributes with a pattern in common, such as width and height, are told apart by cues and order."""
        attributes = self._index.attributes.values()
        return {a.name: [b.name for b in attributes if set(a.patterns) & set(b.patterns)] for a in attributes}


@lru_cache(maxsize=64)
def senses_of(index: Index) -> Senses:
    return Senses(index)


def _is_one_letter(unit: str) -> bool:
    return len(unit) == 1 and unit.isalpha()
