"""What a page's data says of the product that the page is named after."""

from collections.abc import Iterator, Sequence
from typing import Any

from fiex_pipeline.extractors.data.groups import Group
from fiex_pipeline.extractors.data.identity import name_key
from fiex_pipeline.extractors.data.keys import hints, path_hints
from fiex_pipeline.extractors.data.offers import cards_of
from fiex_pipeline.extractors.data.table import Shown, Table
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.pages.metadata import common_to

_MOST_COPIES = 6
_MOST_BESIDE_IT = 30  # objects in a group that is searched for the product
_LIKELY, _SURE = 0.5, 0.85


def own_product(groups: Sequence[Group], shown: Shown) -> list[StatedOffer]:
    """The fullest object that has the page's heading for a name. Its price is left out unless it is sure."""
    found = []
    for count, entry in enumerate(named_objects(groups, shown.headings)):
        if count == _MOST_COPIES:
            break
        table = Table([entry], shown)
        if table.titles and table.prices and table.prices[0].score > 0:
            for card in cards_of(table, "", 1.0):
                if card.stated and card.prices and name_key(card.stated.name) in shown.headings:
                    is_shown = card.prices.price in shown.amounts
                    is_sure = card.prices.certainty >= (_LIKELY if is_shown else _SURE)
                    unpriced = card.stated._replace(price=None, list_price=None, max_price=None)
                    found.append(card.stated if is_sure else unpriced)
    if len({one.price for one in found if one.price}) > 1:  # variants, of which the chosen one is unknown
        return [common_to(found)]
    return [max(found, key=lambda one: (bool(one.price), sum(map(bool, one))))] if found else []


def named_objects(groups: Sequence[Group], headings: frozenset[str]) -> Iterator[dict[str, Any]]:
    if not headings:
        return
    shortest, longest = min(map(len, headings)), 2 * max(map(len, headings))
    for group in groups:
        if len(group.objects) <= _MOST_BESIDE_IT and "aside" not in path_hints(group.path):
            keys = [
                key for key, value in group.objects[0].items() if type(value) is str and "name" in hints(key)
            ]
            for entry in group.objects if keys else ():
                names = (name for name in map(entry.get, keys) if type(name) is str)
                if any(shortest <= len(name) <= longest and name_key(name) in headings for name in names):
                    yield entry
