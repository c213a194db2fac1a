"""Flattens an object to its values by path, so that a list of objects becomes a table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from fiex_pipeline.extractors.data.keys import EACH, Path, conventions, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import amount_in
from fiex_pipeline.pages.stated_values import is_in_stock

Row = dict[Path, Any]  # of texts, numbers and booleans
Columns = dict[Path, dict[int, Any]]  # each value by its row

MAX_STEPS = 8
MAX_VALUES = 1_000  # of one row
MAX_KEYS = 400  # an object with more is a table of translations or settings
_MOST_VARIANTS = 30
_MOST_PARTS = 12
_LONGEST_STOCK_KEY = 20  # a longer one is about some kind of availability
_ID = re.compile(r"[0-9]+|[^(]*[0-9]{4}.*", re.DOTALL)
_FLAGS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_OTHER_PRICES = frozenset(
    {"former", "by_measure", "each", "instalment", "saving", "charge", "not_money", "highest"}
)


def flattened(item: dict[str, Any]) -> Row:
    row: Row = {}
    _Flattener(item).add(item, (), row)
    for parts in conventions("split_names"):
        if parts[-1] in item and parts[-2] in item and not any("name" in hints(key) for key in item):
            row["name",] = " ".join(item[part] for part in parts if type(item.get(part)) is str)
    return row


def flattened_all(items: Sequence[dict[str, Any]]) -> list[Row]:
    """The rows share their paths, which would otherwise take most of a large feed's memory."""
    paths: dict[Path, Path] = {}
    return [
        {paths.setdefault(path, path): value for path, value in flattened(item).items()} for item in items
    ]


def columns_of(rows: Sequence[Row]) -> Columns:
    columns: Columns = defaultdict(dict)
    for place, row in enumerate(rows):
        for path, value in row.items():
            columns[path][place] = value
    return dict(columns)


def values_at(item: Any, path: Path) -> list[Any]:
    """All that a path leads to, where a row has only one entry of each array."""
    values = [item]
    for step in path:
        if step == EACH:
            values = [entry for one in values if type(one) is list for entry in one[:_MOST_PARTS]]
        else:
            values = [one[step] for one in values if type(one) is dict and step in one]
    return values


def stock_in(path: Path, value: Any) -> bool | None:
    """What one value says of whether its product can be bought."""
    said = hints(last_key(path))
    if said.isdisjoint(("in_stock", "sold_out")) or not path_hints(path).isdisjoint(("charge", "member")):
        return None
    if len(last_key(path)) > _LONGEST_STOCK_KEY:
        return None
    if (flag := flag_in(value)) is not None:
        return flag != ("sold_out" in said)
    if "sold_out" in said:
        return None
    return True if "quantity" in said and str(value).isdecimal() else is_in_stock(str(value))


def flag_in(value: object) -> bool | None:
    return _FLAGS.get(str(value).lower().removesuffix(".0"))


class _Flattener:
    def __init__(self, item: dict[str, Any]) -> None:
        self._open = {id(item)}  # a variant may refer back to its product
        self._budget = 10 * MAX_VALUES  # for variants that are tried and not kept, too

    def add(self, entries: dict[str, Any], path: Path, row: Row) -> None:
        self._budget -= len(entries) + 1
        if self._budget < 0 or len(row) > MAX_VALUES or len(entries) > MAX_KEYS:
            return
        for key, value in entries.items():
            if type(value) is not dict and type(value) is not list:
                if value is not None and value != "":
                    row[*path, key] = value
            elif value and len(path) < MAX_STEPS and id(value) not in self._open:
                self._open.add(id(value))
                self._add_container(value, (*path, key), row)
                self._open.remove(id(value))

    def _add_container(self, value: Any, path: Path, row: Row) -> None:
        if type(value) is list:
            self._add_array(value, path, row)
        elif _ID.fullmatch(next(iter(value))):
            self._add_array(list(value.values()), path, row)
        else:
            self.add(_with_amount_joined(value) if len(value) < 8 else value, path, row)

    def _add_array(self, values: list[Any], path: Path, row: Row) -> None:
        entries = [one for one in values[:_MOST_VARIANTS] if type(one) is dict and id(one) not in self._open]
        if not entries:
            if type(values[0]) in (str, int, float) and values[0] != "":
                row[*path, EACH] = values[0]
        elif named := _by_kind(entries, path):
            self.add(named, path, row)
        else:
            row.update(self._one_variant(entries, (*path, EACH)))
            # Entries with other keys are not variants but parts, such as a card's title and its price.
            seen = set(entries[0])
            for entry in entries[1:_MOST_PARTS]:
                if not entry.keys() <= seen:
                    parts = {key: part for key, part in entry.items() if key not in seen}
                    self.add({k: part for k, part in parts.items() if type(part) is dict}, (*path, EACH), row)
                    seen.update(parts)

    def _one_variant(self, entries: list[dict[str, Any]], path: Path) -> Row:
        """The one that is marked as chosen, or else the cheapest in stock, as a listing would show."""
        rows: list[Row] = []
        for entry in _for_one_piece(entries, path):
            rows.append({})
            self.add(entry, path, rows[-1])
            if len(entries) == 1 or not any("price" in path_hints(at[len(path) :]) for at in rows[0]):
                return rows[0]
        return min(rows, key=_variant_rank)


def _for_one_piece(entries: list[dict[str, Any]], path: Path) -> list[dict[str, Any]]:
    """Of a list of prices by quantity, only that of the smallest quantity is the price."""
    keys = (key for key in entries[0] if "quantity" in hints(key)) if "price" in hints(path[-2]) else ()
    if (key := next(iter(keys), None)) and all(type(entry.get(key)) is int for entry in entries):
        least = min(entry[key] for entry in entries)
        return [entry for entry in entries if entry[key] == least]
    return entries


def _variant_rank(row: Row) -> tuple[bool, bool, bool, float]:
    price, is_chosen, is_gone = None, False, False
    for path, value in row.items():
        said = path_hints(path)
        if value is True and "chosen" in hints(path[-1]):
            is_chosen = True
        elif "in_stock" in said or "sold_out" in said:
            is_gone = is_gone or stock_in(path, value) is False
        elif not price and "price" in said and said.isdisjoint(_OTHER_PRICES):
            price = amount_in(value)
    return not price, is_gone, not is_chosen, float(price or 0)


def _by_kind(entries: list[dict[str, Any]], path: Path) -> dict[str, Any] | None:
    """Entries such as {"type": "sale", "value": 5} by their kind, where they are kinds of price."""
    for key in conventions("kind_keys"):
        if type(entries[0].get(key)) is str:
            kinds = [str(entry.get(key)) for entry in entries]
            is_price = "price" in hints(path[-1]) or (
                "value" in entries[0] and any("price" in hints(kind) for kind in kinds if len(kind) < 25)
            )
            if is_price and len(set(kinds)) == len(kinds) and not any(map(_ID.fullmatch, kinds)):
                return dict(zip(kinds, entries, strict=True))
    return None


def _with_amount_joined(entries: dict[str, Any]) -> dict[str, Any]:
    """
    >>> _with_amount_joined({"units": 19, "nanos": 950000000})
    {'value': 19.95}
    """
    for whole, part, digits in conventions("split_amounts"):
        if whole in entries and (part in entries or entries.keys() == {whole, "currencyCode"}):
            number = f"{entries[whole]}.{str(entries.get(part) or 0).zfill(int(digits))}"
            if re.fullmatch(r"[0-9]{1,15}\.[0-9]{1,9}", number):
                rest = {key: value for key, value in entries.items() if key not in (whole, part)}
                return {"value": float(number), **rest}
    return entries
