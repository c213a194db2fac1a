"""Fills the attributes that a title lacks from the spec list beside it."""

import re
from collections.abc import Iterator, Sequence

from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.labeller import known_values
from fiex_pipeline.labelling.terms import terms_of
from fiex_pipeline.model.offer import Value
from fiex_plugins.pack import MORE_INFO, Pack
from fiex_plugins.text import fold

# "RAM: 8 GB", or a name on one line and its value on the next.
_ENTRY = re.compile(r"^(?=[^\w\n]{0,5}([^\d:\n]{2,40}?) ?(?::\s{0,5}|\n)([^\n]{1,200})$)", re.MULTILINE)
_LONGEST_NAMED = 40  # characters of a value that only its entry's name speaks for
_NAMED_CONFIDENCE = 0.9
_LEAST_CONFIDENCE = 0.75  # a spec list holds many more stray numbers than a title


def fill_from_details(spans: Sequence[Value], details: str, pack: Pack) -> tuple[Value, ...]:
    """The title's values, then those of `details` (a line an entry) whose attribute the title lacks."""
    index = index_of(pack)
    missing = index.attributes.keys() - {value.attribute for value in spans} - {MORE_INFO}
    if not details or not missing:
        return tuple(spans)
    named = list(_named_values(details, index))
    claimed = {at for value in named for at in range(value.start, value.end)}
    # A code that nothing calls a model is as likely a socket or a chip.
    unnamed = missing - {value.attribute for value in named} - (index.names.keys() & index.in_many_places)
    unnamed.discard(
        "brand"
    )  # it may be the seller's, or a part's. Brand lines are judged over all the cards.
    found = [value for value in named if value.attribute in missing] + [
        value
        for value in known_values(details, pack)
        if value.attribute in unnamed and value.confidence >= _LEAST_CONFIDENCE and value.start not in claimed
    ]
    return (*spans, *(value._replace(source="details") for value in sorted(found, key=lambda v: v.start)))


def _named_values(details: str, index: Index) -> Iterator[Value]:
    """The values of entries that are named by an attribute's own name or by one of its cues."""
    for entry in _ENTRY.finditer(details):
        attribute, text, offset = _attribute_named(entry[1], index), entry[2].rstrip(" ."), entry.start(2)
        if attribute and text and not _attribute_named(text.partition(":")[0], index):
            for start, end in _extents(text, attribute, index):
                yield Value(attribute, text[start:end], offset + start, offset + end, _NAMED_CONFIDENCE)


def _extents(text: str, attribute: str, index: Index) -> list[tuple[int, int]]:
    """Where an entry's text has values of the attribute that the entry names."""
    values = known_values(text, index.pack)
    whole = [(0, len(text))] if len(text) <= _LONGEST_NAMED else []
    if attribute in index.names:
        return whole
    if its := [(value.start, value.end) for value in values if value.attribute == attribute]:
        return its
    if index.attributes[attribute].units:  # "Storage: 8 GB" would pass for memory, and "RAM: 8" for nothing
        extents = [(value.start, value.end) for value in values] + whole
        return [
            (start, end) for start, end in extents if attribute in index.amounts.read(fold(text[start:end]))
        ][:1]
    return [] if values else whole


def _attribute_named(name: str, index: Index) -> str | None:
    """The attribute that has this name, or this cue."""
    terms = terms_of(name)
    phrase = index.phrases.find(terms)
    if phrase and len(phrase.cues) == 1:
        return phrase.cues[0]
    return next((attribute for attribute in index.attributes if terms_of(attribute) == terms), None)
