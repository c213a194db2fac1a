"""Every pack's short phrases and units in one table, so that a title is read once for all packs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.terms import terms_of
from fiex_plugins.pack import GENERIC, MORE_INFO
from fiex_plugins.text import fold

TYPE, ACCESSORY, MEANT_FOR = "<type>", "<accessory>", "<for>"

_CODE = re.compile(r"\b[A-Za-z]+\d+[A-Za-z]\w*")  # its pieces mean nothing: there is no 13T in "WD13T"
_ONE_LETTER_UNIT = re.compile(r"[\d.,]+ [a-z]")
_TYPE_ATTRIBUTE = "product_type"
_MOST_CHARACTERS = 300  # a title says early what it is
_LONGEST_PHRASE = 3  # terms
_SHORTEST_WORD = 3  # shorter ones turn up inside codes
_TYPE_WEIGHT = 2.5
_COMMON_WEIGHT = 0.5  # a colour, a big brand, or what some pack calls no value at all
_WEIGHT = 1.0
_OWN_WEIGHT = 1.25  # no other pack knows it
_TELLING_WEIGHT = 1.9  # and it is a long name ("iPhone"), or its pack has few attributes to go by
_LONG_WORD = 6
_FEW = 7


class Clue(NamedTuple):
    pack: str
    role: str  # an attribute, or one of the three above
    weight: float


class Clues:
    def __init__(self, indexes: Iterable[tuple[str, Index]]) -> None:
        self._indexes = dict(indexes)
        self._roles: dict[str, dict[str, str]] = defaultdict(dict)  # phrase -> pack -> role
        for pack, index in self._indexes.items():
            for role, phrase in _phrases(pack, index):
                self._roles[_key(phrase)].setdefault(pack, role)
        self._openers = {phrase.partition(" ")[0] for phrase in self._roles}
        attributes = [each for index in self._indexes.values() for each in index.attributes.values()]
        self._units = {_key(unit).partition(" ")[0]: fold(unit) for each in attributes for unit in each.units}
        self.with_types = {
            pack
            for pack, index in self._indexes.items()
            if _TYPE_ATTRIBUTE in index.attributes and index.attributes[_TYPE_ATTRIBUTE].values
        }
        self._clues_at = lru_cache(maxsize=50_000)(self._find)

    def read(self, title: str) -> Iterator[tuple[tuple[Clue, ...], bool]]:
        """The clues of each longest phrase or quantity, and whether it follows another or opens the title."""
        terms = terms_of(_CODE.sub("_", title[:_MOST_CHARACTERS]))
        done = 0
        for at, term in enumerate(terms):
            if at >= done and (term in self._openers or term[0].isdecimal()):
                size, clues = self._clues_at(*terms[at : at + _LONGEST_PHRASE])
                if clues:
                    yield clues, at == done
                    done = at + size

    def _find(self, *terms: str) -> tuple[int, tuple[Clue, ...]]:
        for size in range(len(terms), 0, -1):
            phrase = " ".join(terms[:size])
            roles = self._roles.get(phrase, {})
            if size == 2 and terms[1] in self._units and terms[0][0].isdecimal():
                roles = dict(self._amount_roles(terms[0] + self._units[terms[1]])) | roles
            if roles and not phrase.isdecimal():
                return size, tuple(self._weighted(roles, phrase))
        return 1, ()

    def _amount_roles(self, quantity: str) -> Iterator[tuple[str, str]]:
        for pack, index in self._indexes.items():
            if amounts := index.amounts.read(quantity):
                yield pack, " or ".join(amounts)

    def _weighted(self, roles: dict[str, str], phrase: str) -> Iterator[Clue]:
        if ACCESSORY in roles.values():  # a tablet that is no phone is no TV either
            roles = {
                name: ACCESSORY for name, index in self._indexes.items() if index.pack.accessories
            } | roles
        is_common = GENERIC in roles or MORE_INFO in roles.values() or len(phrase) < _SHORTEST_WORD
        for pack, role in roles.items():
            if role is TYPE:
                weight = _TYPE_WEIGHT
            elif role == MORE_INFO:
                weight = _WEIGHT * (len(roles) == 1)  # "Dual SIM" is no value, but only phones have it
            elif is_common:
                weight = _COMMON_WEIGHT
            else:
                is_vague = len(roles) > 1 or _ONE_LETTER_UNIT.fullmatch(phrase)
                weight = _WEIGHT if is_vague else self._own_weight(pack, phrase)
            if pack != GENERIC:
                yield Clue(pack, role, weight)

    def _own_weight(self, pack: str, phrase: str) -> float:
        filled = sum(bool(each.values or each.units) for each in self._indexes[pack].attributes.values())
        is_telling = filled <= _FEW or (len(phrase) >= _LONG_WORD and phrase[0].isalpha())
        return _TELLING_WEIGHT if is_telling else _OWN_WEIGHT


clues_of = lru_cache(maxsize=4)(Clues)


@lru_cache(maxsize=20_000)  # packs share most of their phrases
def _key(phrase: str) -> str:
    return " ".join(terms_of(phrase)[:_LONGEST_PHRASE])


def _phrases(name: str, index: Index) -> Iterator[tuple[str, str]]:
    """A pack's phrases, each with its role. Of two alike, the earlier counts."""
    if kind := index.attributes.get(_TYPE_ATTRIBUTE):
        yield from ((TYPE, value) for value in kind.values)
        yield from ((MEANT_FOR, word) for word in kind.not_after if len(word) >= _SHORTEST_WORD)
    if name != GENERIC:
        yield TYPE, name
    yield from ((ACCESSORY, word) for word in index.pack.accessories)
    for attribute in index.attributes.values():
        yield from ((attribute.name, value) for value in attribute.values)
