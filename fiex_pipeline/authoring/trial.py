"""Trying a pack on real offers: how often it is chosen, how often each column is filled, and what to add."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fiex_pipeline.authoring.kinds import PRODUCT_TYPE, shared_phrases
from fiex_pipeline.authoring.measures import amounts_in, known_unit
from fiex_pipeline.authoring.suggest import suggest_values
from fiex_pipeline.labelling import segment
from fiex_pipeline.model.offer import Offer
from fiex_plugins.pack import MORE_INFO, Attribute, Pack
from fiex_plugins.specs import value_key
from fiex_plugins.text import fold

_LEAST_CHOSEN = 0.5  # of the offers in the collections where it is chosen at all
_LEAST_TITLES = 2  # what one title does is no pattern
_SHOWN = 6
_COMMONEST = 3


class Share(NamedTuple):
    name: str  # of a collection or a column
    found: int
    total: int
    commonest: list[str]  # the other packs that were chosen, or the column's values


@dataclass
class Trial:
    collections: list[Share]
    columns: list[Share]
    additions: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def try_pack(pack: Pack, offers: Sequence[Offer]) -> Trial:
    """`offers` were extracted with the pack among the others, and not asked for."""
    own = [offer for offer in offers if offer.pack == pack.name]
    # A collection that never has the pack is of another category, unless that is true of all.
    its_collections = {offer.collection for offer in own or offers}
    missed = [offer for offer in offers if offer.pack != pack.name and offer.collection in its_collections]
    trial = Trial(list(_collections(pack, offers)), list(_columns(pack, own)) if own else [])
    if not offers:
        trial.errors.append("the pages have no offers to try the pack on")
    elif len(own) < _LEAST_CHOSEN * (total := len(own) + len(missed)):
        trial.errors.append(
            f"the pack is chosen for {len(own)} of {total} offers. Add what titles call the product, "
            f"or put `pack: {pack.name}` in a fiex.yaml beside pages that hold nothing else."
        )
    declared = {attribute.column for attribute in pack.attributes if attribute.values or attribute.units}
    trial.warnings += [
        f"the column {column.name} is never filled: these pages do not say it, or not in the pack's words"
        for column in trial.columns
        if not column.found and column.name in declared - {"color"}
    ]
    everything = own + _labelled_by(pack, missed)
    trial.additions += _missing_types(pack, missed)
    words = {fold(word) for each in pack.attributes for value in each.values for word in value.split()[:1]}
    for attribute in (each for each in pack.attributes if each.units):
        texts = {_without_amounts(offer, pack) for offer in everything if attribute.column not in offer.specs}
        trial.additions += _missing_amounts(attribute, sorted(texts), words)
    trial.additions += _missing_values(pack, own or everything)
    return trial


def _collections(pack: Pack, offers: Sequence[Offer]) -> Iterator[Share]:
    counts: dict[str, Counter[str]] = {}
    for offer in offers:
        counts.setdefault(offer.collection, Counter())[offer.pack] += 1
    for name, packs in counts.items():
        others = [f"{other} ({count})" for other, count in packs.most_common() if other != pack.name]
        yield Share(name, packs[pack.name], packs.total(), others[:_COMMONEST])


def _columns(pack: Pack, offers: Sequence[Offer]) -> Iterator[Share]:
    names = [each.column for each in pack.attributes if each.column] + [each.name for each in pack.derived]
    for name in names:
        values = Counter(str(offer.specs[name]) for offer in offers if name in offer.specs)
        commonest = [value for value, _ in values.most_common(_COMMONEST)]
        yield Share(name, values.total(), len(offers), commonest)


def _labelled_by(pack: Pack, offers: Sequence[Offer]) -> list[Offer]:
    results = segment([offer.title for offer in offers], {pack.name: pack}, pack=pack.name)
    return [replace(o, spans=its.spans, specs=its.specs) for o, its in zip(offers, results, strict=True)]


def _missing_types(pack: Pack, missed: Sequence[Offer]) -> Iterator[str]:
    """The phrases that the titles of other packs' offers share, but for their brands."""
    known = [value for each in pack.attributes if each.name != MORE_INFO for value in each.values]
    brands = [span.text for offer in missed for span in offer.spans if span.attribute == "brand"]
    if phrases := shared_phrases((offer.title for offer in missed), known + brands):
        yield f"to {PRODUCT_TYPE}, if it names the product in titles that were missed: {_listed(phrases)}"


def _missing_amounts(attribute: Attribute, texts: Sequence[str], known: set[str]) -> Iterator[str]:
    """Numbers that nothing took, in titles where the column is empty. A `known` word is no unit."""
    factors = {fold(unit): factor for unit, factor in attribute.units.items()}
    own_unit = next((known_unit(unit) for unit, factor in attribute.units.items() if factor == 1), None)
    low, high = attribute.minimum or 0, attribute.maximum or float("inf")
    outside: Counter[str] = Counter()
    unread: Counter[str] = Counter()
    unknown: dict[str, list[str]] = {}
    for text in texts:
        for amount in amounts_in(text):
            factor, unit = factors.get(fold(amount.unit)), known_unit(amount.unit)
            if factor and not any(low <= factor * number <= high for number in amount.readings):
                outside[amount.text] += 1
            elif not factor and unit and own_unit and unit.converts_to(own_unit):
                unread[amount.text] += 1
            elif not (factor or unit or fold(amount.unit) in known) and low <= amount.readings[0] <= high:
                unknown.setdefault(fold(amount.unit), []).append(amount.text)
    if outside:
        yield f"to {attribute.name}, a wider `minimum` or `maximum` for: {_listed(outside.most_common())}"
    if unread and own_unit:
        setting = (
            "more `units`"
            if factors.keys() >= set(map(fold, own_unit.written))
            else f"`unit: {own_unit.name}`"
        )
        yield f"to {attribute.name}, {setting} for: {_listed(unread.most_common())}"
    # A unit follows several different numbers. A word of a name follows one.
    units = [(texts[0], len(texts)) for texts in unknown.values() if len(set(map(value_key, texts))) > 1]
    if units:
        units.sort(key=lambda unit: (-unit[1], unit[0]))
        yield f"to the `units` of {attribute.name}, if it is one: {_listed(units)}"


def _without_amounts(offer: Offer, pack: Pack) -> str:
    """The title without the amounts that were read. Other values stay, since they may be guesses."""
    measured = {attribute.name for attribute in pack.attributes if attribute.units}
    letters = list(offer.title)
    for span in offer.spans:
        if span.source == "title" and span.attribute in measured:
            letters[span.start : span.end] = "|" * (span.end - span.start)
    return "".join(letters)


def _missing_values(pack: Pack, offers: Sequence[Offer]) -> Iterator[str]:
    by_attribute: dict[str, list[tuple[str, int]]] = {}
    for each in suggest_values(offers, pack):
        if each.titles >= _LEAST_TITLES:
            by_attribute.setdefault(each.attribute, []).append((each.value, each.titles))
    for name, values in by_attribute.items():
        yield f"to {'whichever attribute fits' if name == MORE_INFO else name}: {_listed(values)}"


def _listed(counted: Sequence[tuple[str, int]]) -> str:
    shown = ", ".join(f"{text} ({count})" for text, count in counted[:_SHOWN])
    return shown + (f", and {len(counted) - _SHOWN} more" if len(counted) > _SHOWN else "")
