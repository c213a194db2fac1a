"""An XML feed's products as flat records, for a caller that wants all their columns."""

from collections import defaultdict, deque
from typing import Any

from fiex_pipeline.sources.feeds.xml import TEXT
from fiex_pipeline.sources.key_hints import hints


def records_in(feed: dict[str, Any]) -> list[dict[str, str]]:
    """The outermost repeated elements that hold a price. Of a repeated value within one, the first is kept.

    >>> records_in({"shop": {"item": [{"name": "Tea", "price": {"value": "2", "currency": "EUR"}}]}})
    [{'name': 'Tea', 'price': '2', 'price_currency': 'EUR'}]
    """
    pending = deque([[feed]])
    while pending:
        objects = pending.popleft()
        flat = [_flat(one, "") for one in objects]
        priced = [key for record in flat[:50] for key in record if "price" in hints(key)]
        # One object with a price may be the only product, or may wrap the list of them.
        if priced and (len(flat) > 1 or any("price" in hints(key) for key in objects[0])):
            return flat
        below: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for one in objects:
            for key, value in one.items():
                below[key] += [part for part in _each(value) if isinstance(part, dict)]
        pending += filter(None, below.values())
    return []


def _flat(entries: dict[str, Any], prefix: str) -> dict[str, str]:
    record: dict[str, str] = {}
    for key, value in entries.items():
        name = prefix if prefix and key == TEXT else f"{prefix}_{key}".lstrip("_")
        first = _each(value)[0]
        record |= _flat(first, name) if isinstance(first, dict) else {name: first}
    return record


def _each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
