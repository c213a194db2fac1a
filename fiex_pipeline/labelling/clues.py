"""Every pack's short phrases and units in one table, so that a title is read once for all packs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.terms import is_unspaced, terms_of
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.derived import implied_value
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import GENERIC, MORE_INFO, VOLUME
from fiex_plugins.text import fold
from fiex_plugins.units import factors_to

TYPE, ACCESSORY, MEANT_FOR, CUE = "<type>", "<accessory>", "<for>", "<cue>"
OWN_NAME = "own_name"
# How much a value says of its pack, the most first.
VALUE_KINDS = (
    OWN_NAME,  # a product line of this pack alone: "iPhone"
    "telling_values",  # no other pack knows it, and it is long or its pack has few attributes to go by
    "own_values",
    "shared_values",
    "common_values",  # a big brand, or what some pack calls no value at all
    "colors",
)

_CODE = re.compile(r"\b[A-Za-z]+\d+[A-Za-z]\w*")  # its pieces mean nothing: there is no 13T in "WD13T"
_ONE_LETTER_UNIT = re.compile(r"[\d.,]+ [a-z]")
_TYPE_ATTRIBUTE, _MODEL_ATTRIBUTE = "product_type", "model"
_MOST_CHARACTERS = 300  # a title says early what it is
_LONGEST_PHRASE = 3  # terms
_LONGEST_UNSPACED = 7  # where each character is a term
_FIRST_WORDS = 30  # characters
_SHORTEST_WORD = 3  # shorter ones turn up inside codes
_LONG_WORD = 6
_FEW = 7
_MANY_AMOUNTS = 3


class Clue(NamedTuple):
    pack: str
    role: str  # an attribute, or one of the roles above
    kind: str  # of a value: one of VALUE_KINDS
    is_amount: bool


class Clues:
    def __init__(self, indexes: Iterable[tuple[str, Index]]) -> None:
        self._indexes = _without_superseded(dict(indexes))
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
        sizes = {fold(unit) for name in ("kg", "l") for unit in factors_to(name)} - {"g"}
        self.with_sizes = {
            pack
            for pack, index in self._indexes.items()
            if VOLUME in index.pack.derived or not sizes.isdisjoint(index.amounts.units)
        }
        # A user adds a category because the pages have it, and its columns need not be in their titles.
        self.added = {pack for pack in self._indexes if not (BUILT_IN_FOLDER / pack).is_dir()}
        self.with_many_amounts = {
            pack
            for pack, index in self._indexes.items()
            if pack not in self.added
            and sum(bool(each.units) for each in index.attributes.values()) >= _MANY_AMOUNTS
        }
        self._parts = {_key(part) for part in read_lexicon("parts")["parts"]}
        # Packs of components, whose product types also stand in the titles of devices: "256GB SSD".
        self.of_parts = {pack for pack, index in self._indexes.items() if self._parts & _types(index)}
        self._clues_at = lru_cache(maxsize=50_000)(self._find)

    def opens_with_a_part(self, title: str) -> bool:
        """Whether the title begins with a component, as "Memória Kingston" and "Tela iPhone 11" do."""
        terms = terms_of(title[:_FIRST_WORDS])
        if not terms or terms[0] not in self._parts:
            return False
        return not any(clue.role is TYPE for clue in self._find(*terms[:_LONGEST_PHRASE])[1])

    def read(self, title: str) -> Iterator[tuple[tuple[Clue, ...], bool]]:
        """The clues of each longest phrase or quantity, and whether it follows another or opens the title."""
        terms = terms_of(_CODE.sub("_", title[:_MOST_CHARACTERS]))
        done = 0
        for at, term in enumerate(terms):
            if at >= done and (term in self._openers or term[0].isdecimal()):
                size, clues = self._clues_at(*terms[at : at + _longest(term)])
                if clues:
                    yield clues, at == done
                    done = at + size

    def _find(self, *terms: str) -> tuple[int, tuple[Clue, ...]]:
        for size in range(len(terms), 0, -1):
            phrase = " ".join(terms[:size])
            roles = self._roles.get(phrase, {})
            is_amount = size == 2 and terms[1] in self._units and terms[0][0].isdecimal()
            if is_amount and terms[2:3] == ("s",):
                break  # a speed: "6 Gb/s"
            is_amount &= not (MORE_INFO in roles.values() and len(terms[size - 1]) == 1)  # "5G" is a network
            if is_amount:
                roles = dict(self._amount_roles(terms[0] + self._units[terms[1]])) | roles
            if roles and not phrase.isdecimal():
                return size, tuple(self._graded(roles, phrase, is_amount))
        return 1, ()

    def _amount_roles(self, quantity: str) -> Iterator[tuple[str, str]]:
        for pack, index in self._indexes.items():
            if amounts := index.amounts.read(quantity):
                yield pack, " or ".join(amounts)

    def _graded(self, roles: dict[str, str], phrase: str, is_amount: bool) -> Iterator[Clue]:
        if ACCESSORY in roles.values():  # a charger that is no phone is no TV either
            roles = {
                name: ACCESSORY for name, index in self._indexes.items() if index.pack.accessories
            } | roles
        is_common = GENERIC in roles or MORE_INFO in roles.values() or len(phrase) < _SHORTEST_WORD
        # That desktops have a Core i5 too does not make it less of a laptop's.
        owners = sum(not self._indexes[pack].pack.rare for pack in roles)
        for pack, role in roles.items():
            if role == MORE_INFO:
                kind = (
                    "shared_values" if owners <= 1 else ""
                )  # "Dual SIM" is no value, but only phones have it
            elif is_common:
                kind = "colors" if role == "color" else "common_values"
            elif _ONE_LETTER_UNIT.fullmatch(phrase):
                kind = "common_values" if owners > 1 else "shared_values"
            else:
                kind = "shared_values" if owners > 1 else self._own_kind(pack, role, phrase, len(roles) == 1)
            if pack != GENERIC and kind and role is not CUE:
                yield Clue(pack, role, kind, is_amount)

    def _own_kind(self, pack: str, role: str, phrase: str, is_only_owner: bool) -> str:
        if is_only_owner and role == _MODEL_ATTRIBUTE and self._names_a_line(pack, phrase):
            return OWN_NAME
        filled = sum(bool(each.values or each.units) for each in self._indexes[pack].attributes.values())
        is_telling = filled <= _FEW or (len(phrase) >= _LONG_WORD and phrase[0].isalpha())
        return "telling_values" if is_telling else "own_values"

    def _names_a_line(self, pack: str, phrase: str) -> bool:
        """Whether the model implies a brand, as "iPhone" does and "Infinity" does not."""
        return implied_value(self._indexes[pack].pack, "brand", {_MODEL_ATTRIBUTE: [phrase]}) is not None


clues_of = lru_cache(maxsize=4)(Clues)


@lru_cache(maxsize=20_000)  # packs share most of their phrases
def _key(phrase: str) -> str:
    terms = terms_of(phrase)
    return " ".join(terms[: _longest(terms[0])]) if terms else ""


def _types(index: Index) -> set[str]:
    kind = index.attributes.get(_TYPE_ATTRIBUTE)
    return {_key(value) for value in kind.values} if kind else set()


def _without_superseded(indexes: dict[str, Index]) -> dict[str, Index]:
    """A rare built-in pack gives way to a user's own pack for one of its product types."""
    built_in = {name for name in indexes if (BUILT_IN_FOLDER / name).is_dir()}
    own_types = {kind for name in indexes.keys() - built_in for kind in _types(indexes[name])}
    return {
        name: index
        for name, index in indexes.items()
        if not (name in built_in and index.pack.rare and own_types and own_types & _types(index))
    }


def _longest(opener: str) -> int:
    return _LONGEST_PHRASE if opener.isascii() or not is_unspaced(opener) else _LONGEST_UNSPACED


def _phrases(name: str, index: Index) -> Iterator[tuple[str, str]]:
    """A pack's phrases, each with its role. Of two alike, the earlier counts."""
    if kind := index.attributes.get(_TYPE_ATTRIBUTE):
        yield from ((TYPE, value) for value in kind.values)
        # Headings use the plural. A rare pack's may be another word: "10 pcs", "16 tablets".
        endings = () if index.pack.rare else ("s", "es")
        yield from ((TYPE, value + ending) for value in kind.values for ending in endings)
        yield from ((MEANT_FOR, word) for word in kind.not_after if len(word) >= _SHORTEST_WORD)
    if name != GENERIC:
        yield TYPE, name
    for word in index.pack.accessories:
        yield ACCESSORY, word
        yield ACCESSORY, word.removesuffix("s") if word.endswith("s") else f"{word}s"
    for attribute in index.attributes.values():
        yield from ((attribute.name, value) for value in attribute.values)
    # A cue is no value, but it keeps another pack from calling the word its own: "DDR4".
    yield from ((CUE, cue) for each in index.attributes.values() if each.units for cue in each.cues)
