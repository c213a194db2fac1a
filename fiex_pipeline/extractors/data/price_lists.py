"""Gives products the prices that their data keeps apart from them, by id."""

from collections.abc import Iterator, Sequence
from typing import Any

from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.keys import hints, last_key, path_hints

_MOST_LISTS = 10
_MOST_KEYS = 60


def join_prices(groups: Sequence[Group]) -> None:
    """Change the products in place. Most of a list's products must be among those that have prices."""
    unpriced = [group for group in groups if _lacks_prices(group)][:_MOST_LISTS]
    for key, prices in _price_lists(groups) if unpriced else ():
        for _, products in unpriced:
            for code in _id_keys(products[0]):
                priced = [one for one in products if _code(one, code) and _code(one, code) in prices]
                if 2 * len(priced) > len(products):
                    for one in priced:
                        one.setdefault(key, prices[_code(one, code)])


def _lacks_prices(group: Group) -> bool:
    if not group.is_repeated or "offers" not in path_hints(group.path[-2:]):
        return False
    said = path_hints(tuple(group.objects[0])[:_MOST_KEYS])
    is_of_products = path_hints(group.path[-3:]).isdisjoint(("category", "not_offers", "brand"))
    return is_of_products and "name" in said and said.isdisjoint(("price", "money"))


def _price_lists(groups: Sequence[Group]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its key, which may say what kind of price it holds."""
    for group in groups:
        key, first = last_key(group.path), group.objects[0]
        is_of_prices = "price" in path_hints(group.path[-2:])
        if not group.is_repeated:
            if is_of_prices and len(first) > 1:  # it may be a map by id
                yield " ".join(group.path[-2:]), first
        elif is_of_prices or any("price" in hints(own) for own in first):
            # An entry's plain `id` may only number the entries.
            codes = [code for code in _id_keys(first) if hints(code) & {"product", "sku"}]
            for code in codes or (_id_keys(first) if is_of_prices else ()):
                prices = {_code(one, code): one for one in group.objects}
                is_numbered = not codes and "1" in prices
                if len(prices) == len(group.objects) and not is_numbered and not _is_named(first):
                    yield key, prices


def _is_named(entry: dict[str, Any]) -> bool:
    return any("name" in hints(key) for key in entry)


def _id_keys(entry: dict[str, Any]) -> list[str]:
    own = (key for key, value in entry.items() if type(value) in (str, int) and "id" in hints(key))
    return [key for key in own if hints(key).isdisjoint(("other_thing", "not_the_product", "currency"))]


def _code(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    return str(value) if type(value) in (str, int) else ""
