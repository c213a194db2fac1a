"""Specs that follow from other values: a line's brand, a model's name, a chip's maker."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from fiex_plugins.pack import MORE_INFO, Attribute, DerivedColumn, Pack, SpecValue
from fiex_plugins.specs import typed_specs, value_key
from fiex_plugins.text import fold

_LONGEST_LINE = 4  # words
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+")
_NAME_WORD = re.compile(r"[^\W_]+(?:[-./][^\W_]+)*|\+")
_GLUED = re.compile(r"(?<=[a-z]{3})(?=[0-9])|(?<=[0-9])(?=[a-z]{3})|(?<=[0-9]{3})(?=g[0-9]{1,2}$)|-")
_PART_NUMBER = re.compile(r"(?=.*[0-9])(?:.*[-./].*|.{7,}|(?=.*[a-z]).{6})")
_SHORT_CODE = re.compile(r"(?=.*[a-z]).*[0-9]{3}.*|[0-9]{4,}|(?=.*[0-9]).{5}")
_SERIES = re.compile(r"^[a-z]{1,2}[0-9]{2,3}(?=-)")  # the A315 of "Aspire A315-58"
_NUMBERED = re.compile(r"[a-z]?[0-9]{1,4}[a-z]?")


def all_specs(pack: Pack, values: Mapping[str, Sequence[str]]) -> dict[str, SpecValue]:
    """The typed specs, with what the pack implies and derives from the same values."""
    specs = typed_specs(pack, values)
    for name in _rules_of(pack).impliers:
        if name not in values and (implied := implied_value(pack, name, values)):
            specs |= typed_specs(pack, {name: [implied]})
    for column, deriver in _rules_of(pack).derivers:
        if (texts := values.get(column.attribute)) and (spec := deriver.spec(tuple(texts))):
            specs[column.name] = spec
    return specs


def implied_value(pack: Pack, attribute: str, values: Mapping[str, Sequence[str]]) -> str | None:
    """The value that the other attributes' values imply, as a ThinkPad does Lenovo."""
    implier = _rules_of(pack).impliers.get(attribute)
    others = (texts[0] for name, texts in values.items() if name not in (attribute, MORE_INFO))
    return next(filter(None, map(implier.find, others)), None) if implier else None


class _Implier:
    """Finds the value that a text's first words imply."""

    def __init__(self, attribute: Attribute) -> None:
        self._implied = {value_key(line): value for line, value in attribute.implied_by.items()}
        self.find = lru_cache(maxsize=8192)(self._find)

    def _find(self, text: str) -> str | None:
        pieces = _PIECE.findall(fold(text))[:_LONGEST_LINE]
        keys = ("".join(pieces[:size]) for size in range(len(pieces), 0, -1))
        return next(filter(None, map(self._implied.get, keys)), None)


class _Deriver:
    def __init__(self, column: DerivedColumn, attribute: Attribute) -> None:
        self._column, self._attribute = column, attribute
        self.spec = lru_cache(maxsize=8192)(self._by_form if column.forms else self._name)

    @cached_property
    def _forms(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern, re.ASCII), form) for pattern, form in self._column.forms.items()]

    @cached_property
    def _words(self) -> dict[str, str]:
        return {fold(word): word for value in reversed(self._attribute.values) for word in value.split()}

    def _by_form(self, texts: tuple[str, ...]) -> str | None:
        text = " ".join(fold(" ".join(texts)).split())
        for pattern, form in self._forms:
            if match := pattern.search(text):
                groups = [(group or "").upper() for group in match.groups()]
                return " ".join(form.format(match[0].upper(), *groups).split())
        return None

    def _name(self, texts: tuple[str, ...]) -> str | None:
        """The first value up to its part number. One that is only a part number is its own name."""
        text = next((text for text in texts if self._starts_known(text)), texts[0])
        words = [part for word in _NAME_WORD.findall(fold(text)) for part in self._parts(word)]
        kept: list[str] = []
        for word in words:
            has_number = any(char.isdigit() for earlier in kept for char in earlier)
            if _PART_NUMBER.fullmatch(word) or (has_number and _SHORT_CODE.fullmatch(word)):
                kept += _SERIES.findall(word[:6])[:1] if kept and not has_number else []
                break
            kept.append(word)
        return " ".join(map(self._spelt, kept or words[:1])) or None

    def _starts_known(self, text: str) -> bool:
        return any(len(piece) > 1 and piece in self._words for piece in _PIECE.findall(fold(text))[:1])

    def _parts(self, word: str) -> list[str]:
        """Parts "iphone15pro" and "galaxy-s24", but no code."""
        parts = _GLUED.split(word)
        is_name = all(part in self._words or _NUMBERED.fullmatch(part) for part in parts)
        if is_name and ("-" not in word or (parts[0].isalpha() and parts[0] in self._words)):
            return parts
        line, *codes = parts
        return (
            [line, word[len(line) :].lstrip("-")]
            if codes and line.isalpha() and line in self._words
            else [word]
        )

    def _spelt(self, word: str) -> str:
        if word == "+":
            return "Plus"
        return self._words.get(word) or (word.capitalize() if word.isalpha() and word[2:] else word.upper())


class _Rules:
    def __init__(self, pack: Pack) -> None:
        attributes = {each.name: each for each in pack.attributes}
        self.impliers = {each.name: _Implier(each) for each in pack.attributes if each.implied_by}
        self.derivers = [
            (column, _Deriver(column, attributes[column.attribute]))
            for column in pack.derived
            if column.attribute in attributes
        ]


_KEPT_PACKS = 64
_rules: dict[tuple[str, str], _Rules] = {}


def _rules_of(pack: Pack) -> _Rules:
    key = pack.name, pack.fingerprint
    if key not in _rules:
        if len(_rules) >= _KEPT_PACKS:
            _rules.clear()
        _rules[key] = _Rules(pack)
    return _rules[key]
