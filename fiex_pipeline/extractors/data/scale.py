"""Decides whether a list's prices are in minor units, such as cents, and says how sure that is."""

import math
from collections.abc import Mapping
from decimal import Decimal
from itertools import islice
from pathlib import Path as FilePath
from statistics import fmean, median
from typing import NamedTuple

from fiex_pipeline.extractors.data.keys import Path, conventions, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import Amounts, formatted
from fiex_pipeline.extractors.data.table import Table
from fiex_pipeline.scoring import Decision, FeatureSet

UNSURE = 0.45  # the most that a price can have when nothing but its size says that it is in minor units
_OF_ANY_CURRENCY = 0.65  # the most for whole numbers that are taken as written, in an unknown currency
_LEAST_CENTS = 50
_EXPONENTS = (0, 2, 3, 4, 5, 6)
_USUAL_DOLLARS = (1, 400)  # the range of most lists' middle price
_LOW_VALUE = 30  # units to the dollar, from which shops show no decimals
_SAMPLE = 60


class Scale(NamedTuple):
    exponent: int  # the amounts are to be divided by 10 to this power
    certainty: float


class _Evidence(NamedTuple):
    """What is known of a path's amounts, whatever their scale."""

    table: Table
    copies: list[Amounts]  # the paths whose amounts are written out
    declared: int | None  # the exponent that the data names
    rate: int | None  # units of the currency to the dollar
    has_a_point: bool


class PossibleScale(NamedTuple):
    exponent: int
    amounts: Amounts  # a sample, scaled
    evidence: _Evidence


features = FeatureSet[PossibleScale]()
SCALE = Decision(FilePath(__file__).with_name("scale.weights.json"), features, "one of")

features.add("as_written", "The amounts are left as they are.", lambda one: one.exponent == 0, sign=1)
features.add("hundredths", "The amounts are cents.", lambda one: one.exponent == 2, sign=1)
features.add("rare_power", "Few systems use this scale.", lambda one: one.exponent in (4, 6), sign=-1)


@features.number("The data names this scale, by an exponent, a divisor or its keys.", sign=1)
def declared(one: PossibleScale) -> bool:
    return one.exponent == one.evidence.declared


@features.number("They are left as they are, and are written with a point, as in 20.0.", sign=1)
def has_a_point(one: PossibleScale) -> bool:
    return one.exponent == 0 and one.evidence.has_a_point


@features.number("They are left as they are, and the page is a feed.", sign=1)
def as_in_a_feed(one: PossibleScale) -> bool:
    return one.exponent == 0 and one.evidence.table.shown.is_feed


@features.number("Another path has the scaled amounts, written out.", sign=1)
def formatted_copy(one: PossibleScale) -> float:
    return max((_agreement(one.amounts, copy) for copy in one.evidence.copies), default=0.0)


@features.number("The page shows the scaled amounts.", sign=1)
def shown(one: PossibleScale) -> float:
    values = set(one.amounts.values())
    return min(1.0, len(values & one.evidence.table.shown.amounts) / min(len(values), 6))


@features.number("By how many powers of ten they lie outside the usual prices in their currency.", sign=-1)
def unusual_size(one: PossibleScale) -> float:
    price, rate = float(median(one.amounts.values())), one.evidence.rate
    least, most = _USUAL_DOLLARS[0] * (rate or 1), _USUAL_DOLLARS[1] * (rate or 100_000)
    return max(0.0, math.log10(least / price), math.log10(price / most))


@features.number("The share that have finer fractions than shops use in their currency.", sign=-1)
def too_fine(one: PossibleScale) -> float:
    smallest = 1 if (one.evidence.rate or 1) > _LOW_VALUE else 100
    return fmean([bool(value * smallest % 1) for value in one.amounts.values()])


@features.number("Many different prices are all multiples of a step that no shop would keep to.", sign=-1)
def too_round(one: PossibleScale) -> bool:
    rate, values = one.evidence.rate, set(one.amounts.values())
    step = 100 if (rate or 1) <= _LOW_VALUE else 10 ** round(math.log10(rate or 1) + 0.5)
    return rate is not None and len(values) > 3 and not any(value % step for value in values)


@features.number("They are left as they are, and none is small, in a currency like the dollar.", sign=-1)
def no_cents_anywhere(one: PossibleScale) -> bool:
    is_large = len(one.amounts) > 4 and min(one.amounts.values()) >= _LEAST_CENTS
    return one.exponent == 0 and one.evidence.rate == 1 and is_large


@features.number("The share that end in .99, .95 or .49.", sign=1)
def ends_as_prices_do(one: PossibleScale) -> float:
    return fmean([value % 1 * 100 in (99, 95, 49) for value in one.amounts.values()])


def choose_scale(table: Table, path: Path) -> Scale:
    """Minor units are never guessed silently, so a scale without proof has a low certainty."""
    best, certainty = SCALE.choose(scale_candidates(table, path))
    if best is None:
        return Scale(0, 1.0)
    if max(declared(best), formatted_copy(best), shown(best), as_in_a_feed(best)) >= 0.5:
        return Scale(best.exponent, certainty)
    if best.exponent:
        return Scale(best.exponent, min(certainty, UNSURE))
    could_be_cents = min(table.money[path].values()) >= _LEAST_CENTS and not best.evidence.rate
    return Scale(0, min(certainty, _OF_ANY_CURRENCY) if could_be_cents else certainty)


def scale_candidates(table: Table, path: Path) -> list[PossibleScale]:
    """There are none where the amounts are written as whole units are: with decimals, or formatted."""
    if _is_written_out(table, path):
        return []
    evidence = _Evidence(
        table,
        [amounts for other, amounts in table.money.items() if _is_written_out(table, other)],
        _declared_exponent(table, path),
        _units_to_the_dollar(table.currency),
        float in map(type, table.columns[path].values()),
    )
    sample = list(islice(table.money[path].items(), _SAMPLE))
    return [
        PossibleScale(exponent, {row: amount.scaleb(-exponent) for row, amount in sample}, evidence)
        for exponent in dict.fromkeys([*_EXPONENTS, evidence.declared or 0])
    ]


def _is_written_out(table: Table, path: Path) -> bool:
    return any(
        (type(value) is float and not value.is_integer())
        or (type(value) is str and not value.isdigit() and formatted(value) is not None)
        for value in map(table.columns[path].get, table.money[path])
    )


def _agreement(scaled: Amounts, copy: Mapping[int, Decimal]) -> float:
    """A formatted copy may be rounded, and may be the former price of some rows."""
    rows = [row for row in scaled if row in copy]
    equal = sum(abs(scaled[row] - copy[row]) <= copy[row] / 50 for row in rows)
    return min(1.0, 2 * equal / len(rows)) if rows else 0.0


def _declared_exponent(table: Table, path: Path) -> int | None:
    exponent = None
    is_cents = "hundredths" in path_hints(path[-2:])
    is_number = int in map(type, table.columns[path].values())
    for other, cells in table.columns.items():
        said, value = hints(last_key(other)), str(next(iter(cells.values())))
        is_cents = is_cents or (is_number and other[-1] in conventions("keys_beside_cents"))
        is_near = other[:-1] == path[:-1] or "currency" in path_hints(other)
        if is_near and value.isdecimal() and len(value) < 10:
            if "divisor" in said and value.rstrip("0") == "1":
                exponent = len(value) - 1
            elif "exponent" in said and len(value) == 1:
                exponent = int(value)
    if exponent is None and is_cents:
        exponent = 2
    return 6 if "millionths" in path_hints(path) else exponent


def _units_to_the_dollar(currency: str | None) -> int | None:
    rates = conventions("units_to_the_dollar")
    return next((int(rate) for rate, codes in rates.items() if currency in codes), 1) if currency else None
