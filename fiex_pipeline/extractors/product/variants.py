"""A product's variants, from its page's metadata, data and options, and which of them the page is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from fiex_pipeline.extractors.data.groups import find_groups
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import hints
from fiex_pipeline.extractors.data.variants import (
    VariantList,
    find_variant_lists,
    read_variants,
    without_name,
)
from fiex_pipeline.extractors.offer_words import mentions
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.names import likeness
from fiex_pipeline.extractors.product.options import Choice, Option, find_options
from fiex_pipeline.extractors.variant_choice import ids_in_query, named_by_address, only_one
from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import STRUCK, StatedOffer
from fiex_pipeline.pages.embedded import read_documents
from fiex_pipeline.pages.metadata import combined
from fiex_pipeline.prices.money import to_decimal

_MAY_HOLD_VARIANTS = re.compile(
    r"ariant|ariation|attribute_|[sS]ku|[sS]izes|option1|optionPrices|ombinations"
)
_ID = re.compile(r"\d{6,}")
_SAME_NAME = 0.75
_MOST_LISTS = 40  # that are read in full
_SHORTEST_ID = 4  # a shorter number is in any page by chance


class Variants:
    """`all` is empty where the page states fewer than two. `shown` is the one that the page is about."""

    def __init__(self, box: BuyBox) -> None:
        self._box, self._name = box, box.title.text
        self._options = find_options(box)
        self._choices = [choice for option in self._options for choice in option.choices]
        self._prices = self._known_prices()
        lists = [*self._stated_lists(), *self._data_lists(), *self._option_lists()]
        self.all = _merged([[self._worded(one) for one in found] for found in lists])
        self.skus = {one.sku for found in lists for one in found if one.sku}
        self.addressed = named_by_address(self.all, box.page.url)
        self.shown = self.addressed or self._selected()

    @property
    def label(self) -> str | None:
        """The shown variant's name or, where the page states none, what its options are set to."""
        if self.shown:
            return self.shown.variant
        names = list(dict.fromkeys(option.selected for option in self._options if option.selected))
        whole = [
            name for name in names if not any(name in other.split(" / ") for other in names if other != name)
        ]
        return " / ".join(whole) or None

    @property
    def chosen_specs(self) -> list[str]:
        """What the options are set to, as entries of a table of specs."""
        named = (one for one in self._options if one.selected and mentions(one.label, "option"))
        return [] if self.addressed else [f"{one.label}: {one.selected}" for one in named]

    def _known_prices(self) -> set[Decimal]:
        """What the variants' own prices must agree with. Else they may be before tax, or before a sale."""
        box = self._box
        if box.price.value and box.price.amount:
            return {box.price.value}
        stated = {Decimal(one.price) for one in box.reading.all_stated if one.price}
        return stated | {
            one.value
            for one in box.reading.prices
            if one.value and box.holds(one.amount.first_text if one.amount else -1)
        }

    def _stated_lists(self) -> Iterator[list[StatedOffer]]:
        by_source = defaultdict(list)
        for one in self._box.reading.all_stated:
            if one.price and one.name and one.source != "data":
                by_source[one.source].append(one)
        for found in by_source.values():
            # The product itself may be stated beside its variants.
            found = [one for one in found if one.group] or found
            labelled = [one._replace(variant=self._own_words(one, found)) for one in found]
            distinct = _distinct(labelled, lambda one: one.sku or (one.variant, one.url, one.price))
            agree = any(Decimal(one.price or 0) in self._prices for one in distinct)
            if len(distinct) > 1 and len({one.seller for one in distinct}) == 1:
                yield distinct if agree else [one._replace(price=None, list_price=None) for one in distinct]

    def _own_words(self, one: StatedOffer, others: Sequence[StatedOffer]) -> str | None:
        if one.variant:
            parts = (
                without_name(without_name(part, one.group or ""), self._name)
                for part in one.variant.split(" / ")
            )
            return " / ".join(filter(None, parts)) or None
        if len({other.name for other in others}) == 1:
            return None
        return without_name(without_name(one.name, one.group or ""), self._name) or None

    def _data_lists(self) -> Iterator[list[StatedOffer]]:
        documents = read_documents(self._box.page, lambda text: bool(_MAY_HOLD_VARIANTS.search(text)))
        codes = {code for one in self._box.reading.all_stated for code in _codes(one)}
        for attributes in (
            *(choice.attributes for choice in self._choices),
            *(one.attributes for one in self._box.inputs),
        ):
            codes.update(
                value for name, value in attributes.items() if name == "value" or name.startswith("data-")
            )
        codes = {code for code in codes if len(code) >= _SHORTEST_ID}
        names = {
            name_key(text) for one in self._choices for text in (one.name, one.attributes.get("value", ""))
        }
        lists = [one for one in find_variant_lists(find_groups(documents)) if self._may_be_ours(one)]
        for found in sorted(lists, key=lambda one: not self._is_owner(one.owner))[:_MOST_LISTS]:
            variants = list(read_variants(found, self._name, self._prices))
            known = sum(not codes.isdisjoint(_codes(one)) for one in variants)
            offered = sum(_is_among(one.variant, names) for one in variants)
            is_priced = any(one.price for one in variants)
            # Lists that stand alone may have been joined with those of other products.
            is_known = 2 * known > len(variants) or (known and found.owner)
            if is_known or (is_priced and (self._is_owner(found.owner) or 2 * offered > len(variants))):
                yield variants

    def _may_be_ours(self, found: VariantList) -> bool:
        """Not if its entries belong to several products."""
        owners = {
            str(value)
            for one in found.variants
            for key, value in one.items()
            if key in ("productId", "product_id")
        }
        return len(owners) < 2

    def _is_owner(self, owner: dict[str, Any]) -> bool:
        names = (value for key, value in owner.items() if type(value) is str and "name" in hints(key))
        return any(
            len(name) < 2 * len(self._name) + 20 and likeness(name, self._name) >= _SAME_NAME
            for name in names
        )

    def _option_lists(self) -> Iterator[list[StatedOffer]]:
        """Two options that each change the price do not state what their combinations cost."""
        priced = [(option, found) for option in self._options if (found := self._priced_choices(option))]
        if len({tuple(one.variant for one in found) for _, found in priced}) == 1:
            yield priced[0][1]
        for option in self._options:
            yield [_as_variant(self._name, choice, None, None) for choice in option.choices]

    def _priced_choices(self, option: Option) -> list[StatedOffer]:
        choices = option.choices
        if len(choices) < 2 or not any(choice.amounts for choice in choices):
            rows = [{**choice.attributes, "title": choice.name} for choice in choices]
            read = read_variants(VariantList({}, rows), self._name, self._prices) if len(rows) > 1 else ()
            prices = [(one.price, one.list_price) for one in read]
        elif any(map(self._surcharge, choices)):
            extra = sum(self._surcharge(choice) for choice in choices if choice.is_selected)
            base = self._box.price.value - extra if self._box.price.value and option.is_named else None
            prices = [(str(base + self._surcharge(choice)), None) for choice in choices] if base else []
        else:
            prices = self._shown_prices(choices)
        if sum(bool(price) for price, _ in prices) < 2:
            return []
        return [_as_variant(self._name, choice, *its) for choice, its in zip(choices, prices, strict=True)]

    def _surcharge(self, choice: Choice) -> Decimal:
        """What "(+ $5)" or "(-$5)" adds to the price."""
        for amount in choice.amounts[:1]:
            text = self._box.page.text_nodes[amount.first_text].text
            if found := re.search(rf"(\+ ?|\(-)\D{{0,4}}{re.escape(amount.number)}", text):
                return to_decimal(amount.number) * (1 if "+" in found[1] else -1)
        return Decimal(0)

    def _shown_prices(self, choices: Sequence[Choice]) -> list[tuple[str | None, str | None]]:
        """A row may show several amounts. The page's own price tells which of them is meant."""
        values = {id(one.amount): one.value for one in self._box.reading.prices}
        valued = [
            [(amount, values.get(id(amount)) or to_decimal(amount.number)) for amount in choice.amounts]
            for choice in choices
        ]
        unstruck = [
            [pair for pair in its if not pair[0].flags & STRUCK and pair[0].role is not Role.FORMER]
            for its in valued
        ]
        column = next(
            (at for its in unstruck for at, (_, value) in enumerate(its) if value in self._prices), None
        )
        if column is None:
            return []
        found: list[tuple[str | None, str | None]] = []
        for every, current in zip(valued, unstruck, strict=True):
            price = current[column][1] if column < len(current) else None
            former = max((pair[1] for pair in every if pair not in current), default=0)
            found.append((str(price) if price else None, str(former) if price and former > price else None))
        return found

    def _worded(self, one: StatedOffer) -> StatedOffer:
        """Data often has an option's code, such as "dark-blue", where the page has its name."""
        if not one.variant:
            return one
        names = {choice.attributes.get("value"): choice.name for choice in self._choices}
        parts = (
            part if part in names.values() else names.get(part, part) for part in one.variant.split(" / ")
        )
        return one._replace(variant=" / ".join(parts))

    def _selected(self) -> StatedOffer | None:
        """By the ids in the order form, by the chosen options' names, or by what the page says of itself."""
        values = {choice.attributes.get("value") for choice in self._choices if choice.is_selected}
        values |= {
            one.attributes.get("value") for one in self._box.inputs if one.attributes.get("type") == "hidden"
        }
        ids = {value for value in values if value and len(value) >= _SHORTEST_ID}
        chosen = {name_key(option.selected) for option in self._options if option.selected}
        skus = {one.sku for one in self._box.reading.all_stated if one.sku}
        return (
            only_one(one for one in self.all if not ids.isdisjoint(_codes(one)))
            or only_one(one for one in self.all if _is_among(one.variant, chosen))
            or only_one(one for one in self.all if one.is_selected)
            or only_one(one for one in self.all if len(skus) == 1 and one.sku in skus)
        )


def _as_variant(name: str, choice: Choice, price: str | None, list_price: str | None) -> StatedOffer:
    found = choice.attributes
    value = (
        found.get("data-variant-id") or found.get("value") or "".join(_ID.findall(found.get("id", ""))[-1:])
    )
    return StatedOffer(
        name,
        variant=choice.name,
        price=price,
        list_price=list_price,
        in_stock=choice.in_stock,
        sku=choice.sku,
        variant_id=value
        if len(value) >= _SHORTEST_ID and value != choice.name and " " not in value
        else None,
        is_selected=choice.is_selected or None,
    )


def _merged(lists: Sequence[Sequence[StatedOffer]]) -> tuple[StatedOffer, ...]:
    """The list with the most named and priced variants, filled in from what the others say of them."""
    by_key: dict[str, list[StatedOffer]] = defaultdict(list)
    for found in lists:
        counts = Counter(key for one in found for key in _keys(one))
        for one in found:
            for key in _keys(one):
                by_key[key] += [one] if counts[key] == 1 else []
    filled = ([_filled(one, by_key) for one in found if one.price] for found in lists)
    best = max(filled, key=lambda found: (sum(bool(one.variant) for one in found), len(found)), default=[])
    if not any(one.sku for one in best) and len({one.mpn for one in best}) == len(best):
        best = [one._replace(sku=one.mpn) for one in best]
    # A variant that nothing else names is known by its SKU.
    has_names = any(one.variant for one in best)
    named = [one._replace(variant=one.variant or one.sku or one.name) for one in best if has_names or one.sku]
    distinct = _distinct(named, lambda one: (one.variant, one.sku))
    return tuple(distinct) if len(distinct) > 1 else ()


def _filled(one: StatedOffer, by_key: dict[str, list[StatedOffer]]) -> StatedOffer:
    by_code = [other for key in _codes(one) for other in by_key[key]]
    named = combined([one, *by_code])
    by_name = by_key.get(f"={name_key(named.variant or '')}", ())
    return combined([named, *(other for other in by_name if other.sku in (None, named.sku) or not named.sku)])


def _distinct(variants: Iterable[StatedOffer], key: Callable[[StatedOffer], object]) -> list[StatedOffer]:
    first: dict[object, StatedOffer] = {}
    for one in variants:
        first.setdefault(key(one), one)
    return list(first.values())


def _keys(one: StatedOffer) -> list[str]:
    return [*_codes(one), *([f"={name_key(one.variant)}"] if one.variant else [])]


def _codes(one: StatedOffer) -> list[str]:
    return list(dict.fromkeys(filter(None, (one.variant_id, one.sku, one.gtin, *ids_in_query(one.url)))))


def _is_among(label: str | None, names: set[str]) -> bool:
    """Whether a variant's name, or each of its parts, is one of the names."""
    return bool(label) and (
        name_key(label or "") in names or all(name_key(part) in names for part in (label or "").split(" / "))
    )
