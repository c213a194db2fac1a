"""Numbers with units: which attributes they may belong to, and how usual they are there."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fiex_plugins.pack import Attribute
from fiex_plugins.quantities import readings
from fiex_plugins.text import fold

_MOST_DIGITS = 12
_NUMBER = rf"\d{{1,{_MOST_DIGITS}}}(?:[.,]\d{{1,6}})?"
_BARE_NUMBER = re.compile(_NUMBER)


class Amounts:
    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self._attributes = attributes
        self._factors = {
            each.name: {"": 1.0} | {fold(unit).strip(): factor for unit, factor in each.units.items()}
            for each in attributes
        }
        owners = Counter(unit for factors in self._factors.values() for unit in factors if unit)
        self.units = set(owners)
        self._largest = max((math.inf if a.maximum is None else a.maximum for a in attributes), default=0)
        # "11/7kg" is one value, but "8/256GB" is two: the difference is whether attributes share the unit.
        second = rf"/(?P<second>{_NUMBER})(?= ?(?:{_any_of(unit for unit in owners if owners[unit] == 1)}))"
        cues = _any_of(fold(cue) for each in attributes for cue in each.cues)  # may be glued on: "8GBRAM"
        self.quantity = re.compile(
            rf"(?P<number>{_NUMBER})(?:{second})?[\s-]{{0,2}}(?P<unit>{_any_of(owners)})"
            rf"(?:(?<![a-z])|(?![a-z])|(?:{cues})(?![a-z])(?P<cued>))"
        )
        self._known = {each.name: Counter(self._listed_amounts(each)) for each in attributes}

    def read(self, text: str) -> dict[str, float]:
        """A quantity or a bare number in the column's unit, for each attribute in whose range it lies."""
        if text.isdecimal() and (len(text) > _MOST_DIGITS or int(text) > self._largest):
            return {}  # a part number, of which there is no end
        found = self.quantity.fullmatch(text)
        if not found and not _BARE_NUMBER.fullmatch(text):
            return {}
        numbers, unit = (found.group("second", "number"), found["unit"]) if found else ((text,), "")
        amounts = {}
        for attribute in self._attributes:
            factor = self._factors[attribute.name].get(unit)
            for number in filter(None, numbers if factor else ()):
                if factor and (amount := _in_range(attribute, number, factor)) is not None:
                    amounts[attribute.name] = amount
        return amounts

    def weight(self, attribute: str, amount: float) -> float:
        """How usual the pack says that an amount is, from 0 up."""
        return math.log1p(self._known[attribute][amount])

    def share_a_unit(self, one: str, other: str) -> bool:
        return len(self._factors.get(one, {}).keys() & self._factors.get(other, {}).keys()) > 1

    def _listed_amounts(self, attribute: Attribute) -> Iterable[float | None]:
        for value in attribute.values:
            found = self.quantity.match(fold(value))
            if found and (factor := self._factors[attribute.name].get(found["unit"])):
                yield _in_range(attribute, found["number"], factor)


def _in_range(attribute: Attribute, number: str, factor: float) -> float | None:
    low, high = attribute.minimum, attribute.maximum
    for amount in (reading * factor for reading in readings(number)):
        if (low is None or amount >= low) and (high is None or amount <= high):
            return round(amount, 2)
    return None


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word)))) or "(?!)"
