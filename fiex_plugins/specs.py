"""Typed specs: values as written become numbers in one unit, or text in one spelling."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from fiex_plugins.pack import Attribute, Pack, SpecValue
from fiex_plugins.quantities import QuantityReader
from fiex_plugins.text import fold

_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|\+")
_LONGEST_PART = 6  # words
_LEAST_TO_MEND, _MOST_TO_MEND = 6, 20  # letters
_SOUNDS_ALIKE = dict(zip("mnckszivyw", "nmkczsywiv", strict=True))
_MAX_INTEGER = 2**53
_KEPT_PACKS = 64


def value_key(text: str) -> str:
    """What two ways of writing one value have in common.

    >>> value_key("Wi-Fi® 6") == value_key("WIFI6")
    True
    """
    return "".join(_WORD.findall(fold(text))).replace(",", ".")


def typed_specs(pack: Pack, values: Mapping[str, Sequence[str]]) -> dict[str, SpecValue]:
    """The pack's columns for one offer's values. A value with no plausible typed form is left out."""
    specs = {}
    for name, column, typer in _typers(pack):
        if (texts := values.get(name)) and (spec := typer.spec(tuple(texts))) is not None:
            specs[column] = spec
    return specs


def is_listed(pack: Pack, attribute: str, text: str) -> bool:
    """Whether the pack lists this value of an attribute that has a text column."""
    return any(name == attribute and typer.is_listed(text) for name, _, typer in _typers(pack))


class _Typer:
    """Types the values of one attribute."""

    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute
        self._quantities = QuantityReader(attribute) if attribute.type != "text" else None
        self._spellings = _spellings_by_key(attribute)
        # A plugin's normaliser may fail once, and that must not be remembered.
        self.spec = self._spec if attribute.normaliser else lru_cache(maxsize=8192)(self._spec)
        self.is_listed = lru_cache(maxsize=8192)(lambda text: value_key(text) in self._spellings)

    def _spec(self, texts: tuple[str, ...]) -> SpecValue | None:
        if normalise := self._attribute.normaliser:
            specs = [spec for spec in map(normalise, texts) if spec is not None]
            if self._attribute.type == "text":
                return str(specs[0]) if specs else None
            if not any(isinstance(spec, str) for spec in specs):
                return self._pick([float(spec) for spec in specs])
            texts = tuple(map(str, specs))
        if self._quantities is None:
            return next(filter(None, map(self._known_spelling, texts)), None) or self._tidy(texts[0]) or None
        # A synonym may stand for a number: "24": [full day].
        spelt = [self._spellings.get(value_key(text), text) for text in texts]
        found = [quantity for text in spelt for quantity in self._quantities.read(text)]
        least_doubt = min((quantity.doubt for quantity in found), default=0)
        return self._pick([quantity.amount for quantity in found if quantity.doubt == least_doubt])

    def _pick(self, numbers: Sequence[float]) -> int | float | None:
        if not numbers:
            return None
        number = max(numbers) if self._attribute.pick == "largest" else numbers[0]
        if not abs(number) < _MAX_INTEGER:
            return None
        return round(number) if self._attribute.type == "integer" or number.is_integer() else number

    def _known_spelling(self, text: str) -> str | None:
        known = self._spellings.get(value_key(text))
        if known or not self._attribute.spell_by_part:
            return known
        words = _WORD.findall(fold(text).replace(",", "."))
        for size in range(min(len(words), _LONGEST_PART), 0, -1):
            for start in range(len(words) - size + 1):
                if known := self._spellings.get("".join(words[start : start + size])):
                    return known
        return self._mend(value_key(text))

    def _mend(self, key: str) -> str | None:
        """Forgives a letter that is missing, added or swapped. A changed one must sound alike."""
        if not key.isalpha() or not _LEAST_TO_MEND <= len(key) <= _MOST_TO_MEND:
            return None
        places = range(1, len(key) - 1)
        edits = [key[:at] + key[at + 1 :] for at in places]
        edits += [key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in places]
        edits += [key[:at] + _SOUNDS_ALIKE.get(key[at], key[at]) + key[at + 1 :] for at in range(1, len(key))]
        return self._shortened.get(key) or next(filter(None, map(self._spellings.get, edits)), None)

    @cached_property
    def _shortened(self) -> dict[str, str]:
        return {
            key[:at] + key[at + 1 :]: spelling
            for key, spelling in self._spellings.items()
            for at in range(1, len(key) - 1)
        }

    def _tidy(self, text: str) -> str:
        """One spelling for a value that the pack does not know: each word as known values have it."""
        return " ".join(
            self._words.get(fold(word))
            or (word.upper() if any(map(str.isdigit, word)) else word.capitalize())
            for word in re.sub("[®™©]", " ", text).split()
        )

    @cached_property
    def _words(self) -> dict[str, str]:
        return {fold(word): word for value in reversed(self._attribute.values) for word in value.split()}


def _spellings_by_key(attribute: Attribute) -> dict[str, str]:
    """Of values that differ only in case or punctuation, the first gives the spelling."""
    synonyms = {
        value_key(value): spelling for value, spelling in attribute.spellings.items() if value != spelling
    }
    if attribute.type != "text":
        return synonyms
    listed = [*attribute.spellings.values(), *attribute.values]
    spellings = {value_key(value): value for value in reversed(listed)}
    return spellings | {key: spellings[value_key(spelling)] for key, spelling in synonyms.items()}


# By identity, as a Pack is not hashable. Keeping the pack keeps its id from being reused.
_TYPERS: dict[int, tuple[Pack, list[tuple[str, str, _Typer]]]] = {}


def _typers(pack: Pack) -> list[tuple[str, str, _Typer]]:
    known = _TYPERS.get(id(pack))
    if known is None:
        if len(_TYPERS) >= _KEPT_PACKS:
            _TYPERS.clear()
        typers = [(each.name, each.column, _Typer(each)) for each in pack.attributes if each.column]
        known = _TYPERS[id(pack)] = pack, typers
    return known[1]
