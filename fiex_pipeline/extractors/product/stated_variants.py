"""The lists of variants that a product's page states in its metadata and its data."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from fiex_pipeline.extractors.data.groups import find_groups
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import hints
from fiex_pipeline.extractors.data.variants import (
    Object,
    VariantList,
    find_variant_lists,
    read_variants,
    without_name,
)
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.names import likeness
from fiex_pipeline.extractors.product.options import Choice
from fiex_pipeline.extractors.variant_choice import ids_in_query
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.embedded import read_documents

SHORTEST_ID = 4  # a shorter number is in any page by chance

_MAY_HOLD_VARIANTS = re.compile(
    r"ariant|ariation|attribute_|[sS]ku|[sS]izes|option1|optionPrices|ombinations"
)
_OWN_NAME, _OTHER_NAME = 0.75, 0.5
_LONGEST_NAME = 300
_MOST_LISTS = 40  # that are read in full


def variants_in_metadata(box: BuyBox, known: set[Decimal]) -> Iterator[list[StatedOffer]]:
    """A list for JSON-LD and one for microdata. Their prices are left out unless one of them is known."""
    by_source = defaultdict(list)
    for one in box.reading.all_stated:
        if one.price and one.name and one.source != "data":
            by_source[one.source].append(one)
    for stated in by_source.values():
        found = [
            one for one in stated if one.group
        ] or stated  # the product may be stated beside its variants
        # The same offer for another market is no variant.
        currency = next((one for one in found if Decimal(one.price or 0) in known), found[0]).currency
        found = [one for one in found if one.currency in (None, currency)]
        names_differ = len({one.name for one in found}) > 1
        labels = (one.variant or (one.name if names_differ else "") for one in found)
        named = [
            one._replace(variant=_own_words(label, one.group or "", box.title.text))
            for one, label in zip(found, labels, strict=True)
        ]
        variants = distinct(named, lambda one: one.sku or (one.variant, one.url, one.price))
        if len(variants) > 1 and len({one.seller for one in variants}) == 1:
            agree = any(Decimal(one.price or 0) in known for one in variants)
            yield variants if agree else [one._replace(price=None, list_price=None) for one in variants]


def variants_in_data(
    box: BuyBox, choices: Sequence[Choice], known: set[Decimal]
) -> Iterator[list[StatedOffer]]:
    """The lists that are this product's. A page's data often holds those of other products too."""
    name = box.title.text
    documents = read_documents(box.page, lambda text: bool(_MAY_HOLD_VARIANTS.search(text)))
    lists = [one for one in find_variant_lists(find_groups(documents)) if _is_of_one_product(one)]
    codes = _codes_of_the_product(box, choices)
    offered = {name_key(text) for one in choices for text in (one.name, one.attributes.get("value", ""))}
    ordered = {one.attributes.get("value") for one in box.inputs if one.attributes.get("type") == "hidden"}
    ranked = sorted(((_owners_likeness(one, name), one) for one in lists), key=lambda pair: -pair[0])
    for alike, found in ranked[:_MOST_LISTS]:
        variants = list(read_variants(found, name, known, box.page.saved_on))
        with_a_code = sum(not codes.isdisjoint(codes_of(one)) for one in variants)
        # A list that stands alone may have been joined with those of other products.
        has_its_codes = 2 * with_a_code > len(variants) or (with_a_code and found.owner)
        has_its_options = alike >= _OTHER_NAME and 2 * sum(
            is_among(one.variant, offered) for one in variants
        ) > len(variants)
        is_its_own = alike >= _OWN_NAME or has_its_options or _product_id(found.owner) in ordered
        if has_its_codes or (is_its_own and any(one.price for one in variants)):
            yield variants


def codes_of(one: StatedOffer) -> list[str]:
    return list(dict.fromkeys(filter(None, (one.variant_id, one.sku, one.gtin, *ids_in_query(one.url)))))


def is_among(label: str | None, names: set[str]) -> bool:
    """Whether a variant's name, or each of its parts, is one of the names."""
    if not label:
        return False
    return name_key(label) in names or all(name_key(part) in names for part in label.split(" / "))


def distinct(variants: Iterable[StatedOffer], key: Callable[[StatedOffer], object]) -> list[StatedOffer]:
    first: dict[object, StatedOffer] = {}
    for one in variants:
        first.setdefault(key(one), one)
    return list(first.values())


def _own_words(label: str, group: str, title: str) -> str | None:
    parts = (without_name(without_name(part, group), title) for part in label.split(" / "))
    return " / ".join(filter(None, parts)) or None


def _codes_of_the_product(box: BuyBox, choices: Sequence[Choice]) -> set[str]:
    """Those in its metadata and in its order form."""
    codes = {code for one in box.reading.all_stated for code in codes_of(one)}
    for attributes in (*(one.attributes for one in choices), *(one.attributes for one in box.inputs)):
        codes.update(
            value for name, value in attributes.items() if name == "value" or name.startswith("data-")
        )
    return {code for code in codes if len(code) >= SHORTEST_ID}


def _is_of_one_product(found: VariantList) -> bool:
    return len(set(map(_product_id, found.variants))) == 1


def _product_id(entry: Object) -> str:
    return str(entry.get("productId") or entry.get("product_id"))


def _owners_likeness(found: VariantList, title: str) -> float:
    """How like the title the name of the list's owner is. An owner with no name may be the product."""
    names = (value for key, value in found.owner.items() if type(value) is str and "name" in hints(key))
    return max((likeness(name, title) for name in names if len(name) < _LONGEST_NAME), default=_OTHER_NAME)
