"""Values that a pack lacks, from the offers that it labelled."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from fiex_pipeline.authoring.measures import amounts_in, any_unit, shared_unit
from fiex_pipeline.formats import spreadsheet_text
from fiex_pipeline.model.offer import Offer
from fiex_plugins.pack import MORE_INFO, PRICE, Attribute, Pack
from fiex_plugins.specs import typed_specs, value_key
from fiex_plugins.text import fold

_WORD = re.compile(r"[^\W_]+(?:[-.'&+/][^\W_]+)*\+?")
_PHRASE_WORDS = 3
_LONGEST_VALUE = 80  # characters
_LEAST_UNLABELLED = 2  # titles; an unlabelled phrase that is seen once is noise


class Suggestion(NamedTuple):
    attribute: str
    value: str
    spelling: str  # what the pack's column gives for it today, if that is not the value itself
    titles: int  # how many distinct titles hold it
    example: str


def suggest_values(offers: Iterable[Offer], pack: Pack) -> list[Suggestion]:
    """The commonest first: values that the labeller guessed, and as `more_info` phrases left unlabelled."""
    known = _Known(pack)
    spellings: dict[tuple[str, str], Counter[str]] = {}
    examples: dict[tuple[str, str], str] = {}
    seen = set()
    for offer in offers:
        if offer.title not in seen:
            seen.add(offer.title)
            for key, value in {
                (name, value_key(text)): text for name, text in _candidates(offer, known)
            }.items():
                spellings.setdefault(key, Counter())[value] += 1
                examples.setdefault(key, offer.title)
    suggestions = []
    for key, written in spellings.items():
        name = key[0]
        if name != MORE_INFO or written.total() >= _LEAST_UNLABELLED:
            [(value, _)] = written.most_common(1)
            spelling = _spelling(pack, name, value)
            suggestions.append(Suggestion(name, value, spelling, written.total(), examples[key]))
    return sorted(_without_parts(suggestions), key=lambda each: (-each.titles, each.attribute, each.value))


def write_suggestions(suggestions: Iterable[Suggestion], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(["attribute", "value", "spelling", "count", "example"])
    writer.writerows([spreadsheet_text(str(cell)) for cell in suggestion] for suggestion in suggestions)


def _spelling(pack: Pack, attribute: str, value: str) -> str:
    """Listed alone, "Walrus Grey" would become a colour of its own, where it is now spelt "Gray"."""
    spec = next(iter(typed_specs(pack, {attribute: [value]}).values()), value)
    return spec if isinstance(spec, str) and spec != value else ""


class _Known:
    """What the pack can already read."""

    def __init__(self, pack: Pack) -> None:
        self.values = {each.name: set(map(value_key, each.values)) for each in pack.attributes}
        self.measured = {each.name for each in pack.attributes if each.units} | {PRICE}
        self._units = {each.name: _units_of(each) for each in pack.attributes}
        self._quantities = {each.name for each in pack.attributes if shared_unit(each.values)}
        self.words = {
            value_key(word)
            for each in pack.attributes
            for word in (*each.values, *each.cues, *each.not_after, *each.units)
        }

    def lacks(self, attribute: str, text: str) -> bool:
        """A new number with a known unit is no news, and nor is a value made of known ones."""
        if attribute in self.measured or attribute not in self.values or len(text) > _LONGEST_VALUE:
            return False
        if self.is_misplaced(attribute, text):
            return False
        key, listed = value_key(text), self.values[attribute]
        reached = {0}
        for end in range(1, len(key) + 1):
            if any(key[start:end] in listed for start in reached):
                reached.add(end)
        return len(key) not in reached

    def is_misplaced(self, attribute: str, text: str) -> bool:
        """Whether the text has another attribute's unit, or lacks that of this one's values."""
        units = {_unit_key(amount.unit) for amount in amounts_in(text)}
        if units & self._units.get(attribute, set()):
            return False
        return attribute in self._quantities or any(units & its for its in self._units.values())


def _units_of(attribute: Attribute) -> set[str]:
    """Those that it declares, or else the one that its listed values share."""
    shared = None if attribute.units else shared_unit(attribute.values)
    return {shared.family} if shared else set(map(_unit_key, attribute.units))


def _unit_key(written: str) -> str:
    unit = any_unit(written)
    return unit.family or fold(written)


def _candidates(offer: Offer, known: _Known) -> Iterator[tuple[str, str]]:
    labelled = [span for span in offer.spans if span.attribute != MORE_INFO]
    yield from ((span.attribute, span.text) for span in labelled if known.lacks(span.attribute, span.text))
    position = 0
    for start, end in sorted((span.start, span.end) for span in labelled if span.source == "title"):
        yield from ((MORE_INFO, phrase) for phrase in _phrases(offer.title[position:start], known))
        position = max(position, end)
    yield from ((MORE_INFO, phrase) for phrase in _phrases(offer.title[position:], known))


def _phrases(text: str, known: _Known) -> Iterator[str]:
    """Runs of words, with no punctuation inside, that begin and end with a word that is new."""
    words = list(_WORD.finditer(text))
    new = [
        len(word[0]) > 1 and not word[0].isdigit() and value_key(word[0]) not in known.words for word in words
    ]
    for first in (index for index in range(len(words)) if new[index]):
        for last in range(first, min(first + _PHRASE_WORDS, len(words))):
            if last > first and text[words[last - 1].end() : words[last].start()].strip(" &"):
                break
            phrase = text[words[first].start() : words[last].end()]
            is_new = new[last] and len(phrase) <= _LONGEST_VALUE and value_key(phrase) not in known.words
            if is_new and not known.is_misplaced(MORE_INFO, phrase):
                yield phrase


def _without_parts(suggestions: list[Suggestion]) -> list[Suggestion]:
    """Drops a phrase that is hardly ever seen outside a longer one."""
    inside: Counter[str] = Counter()
    for each in (each for each in suggestions if each.attribute == MORE_INFO):
        words = each.value.split()
        for start in range(len(words)):
            for end in range(start + 1, len(words) + (start > 0)):
                part = value_key("".join(words[start:end]))
                inside[part] = max(inside[part], each.titles)
    return [
        each
        for each in suggestions
        if each.attribute != MORE_INFO or each.titles - inside[value_key(each.value)] >= _LEAST_UNLABELLED
    ]
