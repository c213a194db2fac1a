"""The header words and units in kb_packs/catalogue.yaml."""

from functools import cache

import msgspec

from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.files import read_yaml
from fiex_plugins.names import identifier
from fiex_plugins.text import fold


class Unit(msgspec.Struct, frozen=True):
    name: str
    size: float
    written: tuple[str, ...]
    whole: bool = False
    rare: bool = False
    headers: tuple[str, ...] = ()


class Vocabulary(msgspec.Struct):
    attributes: dict[str, list[str]]
    titles: list[str]
    not_attributes: list[str]
    missing: list[str]
    totals: list[str]
    answers: list[str]
    before_unit: list[str]
    units: list[list[Unit]]

    def attribute_of(self, header: str) -> str | None:
        return next((name for name, headers in self.attributes.items() if is_among(header, headers)), None)

    def unit(self, written: str) -> Unit | None:
        wanted = fold(written).strip()
        units = [unit for family in self.units for unit in family]
        matching = (unit for unit in units if wanted == unit.name or wanted in map(fold, unit.written))
        return next(matching, None)

    def implied_unit(self, header: str) -> Unit | None:
        return next(
            (unit for family in self.units for unit in family if is_among(header, unit.headers)), None
        )

    def family(self, unit: Unit) -> list[Unit]:
        return next((family for family in self.units if unit in family), [unit])


def is_among(text: str, words: list[str] | tuple[str, ...]) -> bool:
    return identifier(text).replace("_", "") in _keys(tuple(words))


@cache
def _keys(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(identifier(word).replace("_", "") for word in words)


@cache
def vocabulary() -> Vocabulary:
    return msgspec.convert(read_yaml(BUILT_IN_FOLDER / "catalogue.yaml"), Vocabulary, strict=False)
