"""The words in kb_packs/catalogue.yaml, by which a catalogue is understood."""

from collections.abc import Sequence
from functools import cache

import msgspec

from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.files import read_yaml
from fiex_plugins.specs import value_key


class Vocabulary(msgspec.Struct):
    attributes: dict[str, list[str]]
    titles: list[str]
    not_attributes: list[str]
    missing: list[str]
    totals: list[str]
    answers: list[str]
    before_unit: list[str]
    package_units: list[str]
    plurals: list[tuple[str, str]]
    joining_words: list[str]

    def attribute_of(self, header: str) -> str | None:
        return next((name for name, headers in self.attributes.items() if is_among(header, headers)), None)


def is_among(text: str, words: Sequence[str]) -> bool:
    return value_key(text) in _keys(tuple(words))


@cache
def _keys(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(value_key, words))


@cache
def vocabulary() -> Vocabulary:
    return msgspec.convert(read_yaml(BUILT_IN_FOLDER / "catalogue.yaml"), Vocabulary, strict=False)
