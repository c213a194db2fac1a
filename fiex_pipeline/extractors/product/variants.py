"""A product's variants, from its page's metadata, data and options, and which of them the page is about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.option_prices import variants_of_options
from fiex_pipeline.extractors.product.options import find_options, stated_choices
from fiex_pipeline.extractors.product.stated_variants import (
    SHORTEST_ID,
    codes_of,
    distinct,
    is_among,
    variants_in_data,
    variants_in_metadata,
)
from fiex_pipeline.extractors.variant_choice import named_by_address, only_one
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.metadata import combined
from fiex_pipeline.pages.offer_words import mentions
from fiex_pipeline.sources import urls


class Variants:
    """`all` is empty where the page states fewer than two. `shown` is the one that the page is about."""

    def __init__(self, box: BuyBox) -> None:
        self._box = box
        self._options = find_options(box)
        self._choices = [choice for option in self._options for choice in option.choices]
        known = self._known_prices()
        lists = [
            *variants_in_metadata(box, known),
            *variants_in_data(box, self._choices, known),
            *variants_of_options(box, self._options, known),
        ]
        # Data often has an option's code, such as "dark-blue", where the page has its name.
        names = {one.attributes.get("value", ""): one.name for one in self._choices}
        names |= {one.name: one.name for one in self._choices}
        merged = _merged([[_worded(one, names) for one in found] for found in lists])
        offered = set(map(name_key, names.values())) if box.said("buy_button") else set()
        # A choice that nothing marks as sold out can be bought.
        self.all = tuple(
            one._replace(in_stock=True) if one.in_stock is None and is_among(one.variant, offered) else one
            for one in merged
        )
        self.skus = {one.sku for found in lists for one in found if one.sku}
        self.addressed = named_by_address(self.all, box.page.url, names)
        self.shown = self.addressed or self._selected()

    @property
    def label(self) -> str | None:
        """The shown variant's name or, where the page states none, what its options are set to."""
        if self.shown:
            return self.shown.variant
        selected = [option.selected for option in self._options if option.selected]
        names = list(dict.fromkeys(selected if self._options or self.all else stated_choices(self._box)))
        whole = [
            name for name in names if not any(name in other.split(" / ") for other in names if other != name)
        ]
        return " / ".join(whole) or None

    @property
    def chosen_specs(self) -> list[str]:
        """What the options are set to, as entries of a table of specs."""
        named = (one for one in self._options if one.selected and mentions(one.label, "option"))
        return [] if self.addressed else [f"{one.label}: {one.selected}" for one in named]

    @property
    def await_a_choice(self) -> bool:
        """Whether an option is not set yet, and only some of its choices are sold out."""
        unset = (option.choices for option in self._options if not option.selected)
        return any(len({one.in_stock is False for one in choices}) > 1 for choices in unset)

    def _known_prices(self) -> set[Decimal]:
        """What the variants' own prices must agree with. Else they may be before tax, or before a sale."""
        box = self._box
        if box.price.value and box.price.amount:
            return {box.price.value}
        stated = {Decimal(one.price) for one in box.reading.all_stated if one.price}
        return stated | {
            one.value for one in box.reading.prices if one.value and one.amount and box.holds(one.place)
        }

    def _selected(self) -> StatedOffer | None:
        """By the ids in the order form, by the chosen options' names, or by what the page says of itself."""
        values = {choice.attributes.get("value") for choice in self._choices if choice.is_selected}
        values |= {
            one.attributes.get("value") for one in self._box.inputs if one.attributes.get("type") == "hidden"
        }
        ids = {value for value in values if value and len(value) >= SHORTEST_ID}
        chosen = {name_key(option.selected) for option in self._options if option.selected}
        skus = {one.sku for one in self._box.reading.all_stated if one.sku}
        return (
            only_one(one for one in self.all if not ids.isdisjoint(codes_of(one)))
            or only_one(one for one in self.all if is_among(one.variant, chosen))
            or only_one(one for one in self.all if one.is_selected)
            or only_one(one for one in self.all if len(skus) == 1 and one.sku in skus)
            or self._implied()
        )

    def _implied(self) -> StatedOffer | None:
        """The one with the page's own path, or with its price unless that is the "from" price of them all."""
        price, path = self._box.price, urls.parse(self._box.page.url).path
        priced = [one for one in self.all if not price.amount or Decimal(one.price or 0) == price.value]
        is_lowest = all(Decimal(one.price or 0) >= (price.value or 0) for one in self.all)
        has_own_paths = len({urls.parse(one.url).path for one in self.all}) == len(self.all)
        at_the_path = (
            one for one in priced if has_own_paths and one.url and urls.parse(one.url).path == path
        )
        return only_one(at_the_path) or (None if is_lowest else only_one(priced))


def _worded(one: StatedOffer, names: dict[str, str]) -> StatedOffer:
    parts = one.variant.split(" / ") if one.variant else []
    return one._replace(variant=" / ".join(names.get(part, part) for part in parts) or None)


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
    variants = distinct(named, lambda one: (one.variant, one.sku))
    return tuple(variants) if len(variants) > 1 else ()


def _filled(one: StatedOffer, by_key: dict[str, list[StatedOffer]]) -> StatedOffer:
    by_code = [other for key in codes_of(one) for other in by_key[key]]
    named = combined([one, *by_code])
    by_name = by_key.get(f"={name_key(named.variant or '')}", ())
    return combined([named, *(other for other in by_name if other.sku in (None, named.sku) or not named.sku)])


def _keys(one: StatedOffer) -> list[str]:
    return [*codes_of(one), *([f"={name_key(one.variant)}"] if one.variant else [])]
