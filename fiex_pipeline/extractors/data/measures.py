"""A row's price by the kilo, litre or piece, read by the same rules as a shown one."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import TypeGuard

from fiex_pipeline.extractors.data.keys import Path, hints
from fiex_pipeline.extractors.data.money import Amounts, formatted
from fiex_pipeline.extractors.data.price_paths import kinds_of
from fiex_pipeline.extractors.data.rows import Row
from fiex_pipeline.model.amount import Measure
from fiex_pipeline.model.offer import Unit
from fiex_pipeline.model.page import BREAK, PageText, TextNode
from fiex_pipeline.prices.amounts import find_amounts

_OTHER_KINDS = frozenset({"former", "member", "restricted", "net", "not_money", "saving"})
_MEASURES = frozenset({"by_measure", "each"})
_LONGEST_UNIT = 10


def measured_columns(amounts: Mapping[Path, Amounts]) -> dict[Path, Amounts]:
    return {
        path: column
        for path, column in amounts.items()
        if kinds_of(path) & _MEASURES and kinds_of(path).isdisjoint(_OTHER_KINDS)
    }


def unit_price(row: Row, place: int, columns: Mapping[Path, Amounts]) -> tuple[Decimal | None, Unit | None]:
    for path, amounts in columns.items():
        if place in amounts and (measure := _measure_of(row, path)):
            return round(amounts[place] / measure.size, 4), measure.unit
    return None, None


def is_by_measure(value: object) -> bool:
    return _has_words(value) and _measure_in(value) is not None


def _has_words(value: object) -> TypeGuard[str]:
    return bool(type(value) is str and (found := formatted(value)) and found.has_words)


def _measure_of(row: Row, path: Path) -> Measure | None:
    value = row[path]
    if _has_words(value):
        return _measure_in(value)
    # A bare number's unit is beside it. Only a whole kilo or litre is safe: "g" is often the pack's.
    beside = [
        one
        for at, one in row.items()
        if at[:-1] == path[:-1] != () and at != path and hints(at[-1]) & _MEASURES
    ]
    if any(type(one) in (int, float) and one != 1 for one in beside):
        return None
    units = (_measure_in(f"$1/{one}") for one in beside if type(one) is str and len(one) < _LONGEST_UNIT)
    return next((one for one in units if one and one.size == 1 and one.unit != "piece"), None)


@lru_cache(maxsize=5_000)
def _measure_in(text: str) -> Measure | None:
    amounts = find_amounts(PageText("", [TextNode(text, 0, BREAK, 0)]))
    return next((amount.per for amount in amounts if amount.per), None)
