"""Decides whether a list's prices are in minor units, such as cents, and says how sure that is."""

import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path as FilePath
from statistics import fmean, median
from typing import NamedTuple

from fiex_pipeline.extractors.data.keys import Path, conventions, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import formatted
from fiex_pipeline.extractors.data.price_paths import Amounts
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.scoring import Features, Weights, softmax

FEATURES = (
    "as_written",
    "hundredths",
    "has_a_point",
    "rare_power",
    "formatted_copy",
    "shown",
    "declared",
    "decimals_declared",
    "unusual_size",
    "too_fine",
    "too_round",
    "no_cents_anywhere",
    "ends_as_prices_do",
)
WEIGHTS = Weights(FilePath(__file__).with_name("scale.weights.json"), FEATURES)

UNSURE = 0.45  # the most that a price can have when nothing but its size says that it is in minor units
_OF_ANY_CURRENCY = 0.65  # the most for whole numbers that are taken as written, in an unknown currency
_LEAST_CENTS = 50
_EXPONENTS = (0, 2, 3, 4, 5, 6)
_PROOFS = ("formatted_copy", "shown", "declared")
_USUAL_DOLLARS = (1, 400)  # the range of most lists' middle price
_LOW_VALUE = 30  # units to the dollar, from which shops show no decimals


class Scale(NamedTuple):
    exponent: int  # the amounts are to be divided by 10 to this power
    certainty: float


class Evidence(NamedTuple):
    money: Mapping[Path, Amounts]
    columns: Columns
    shown: frozenset[Decimal]
    currency: Callable[[], str | None]  # slow to find, and seldom needed


def choose_scale(path: Path, evidence: Evidence) -> Scale:
    candidates = scale_candidates(path, evidence)
    if not candidates:
        return Scale(0, 1.0)
    odds = softmax([WEIGHTS.score(features) for features in candidates.values()])
    certainty, exponent = max(zip(odds, candidates, strict=True))
    if any(candidates[exponent][proof] >= 0.5 for proof in _PROOFS):
        return Scale(exponent, certainty)
    if exponent:
        return Scale(exponent, min(certainty, UNSURE))
    could_be_cents = min(evidence.money[path].values()) >= _LEAST_CENTS and not evidence.currency()
    return Scale(0, min(certainty, _OF_ANY_CURRENCY) if could_be_cents else certainty)


def scale_candidates(path: Path, evidence: Evidence) -> dict[int, Features]:
    """There are none where the amounts are written as whole units are: with decimals, or formatted."""
    amounts = evidence.money[path]
    declared, decimals = _declared(path, evidence)
    if _is_written_out(path, evidence):
        return {}
    copies = [other for at, other in evidence.money.items() if _is_written_out(at, evidence)]
    rate = _units_to_the_dollar(evidence.currency())
    candidates: dict[int, Features] = {}
    for exponent in dict.fromkeys([*_EXPONENTS, declared or 0]):
        scaled = {row: amount.scaleb(-exponent) for row, amount in amounts.items()}
        values = list(scaled.values())
        shown = {value for value in values if value in evidence.shown}
        candidates[exponent] = {
            "as_written": exponent == 0,
            "hundredths": exponent == 2,
            "has_a_point": not exponent and float in map(type, evidence.columns[path].values()),
            "rare_power": exponent in (4, 6),
            "formatted_copy": max((_agreement(scaled, copy) for copy in copies), default=0.0),
            "shown": min(1.0, len(shown) / min(len(set(values)), 6)),
            "declared": exponent == declared,
            "decimals_declared": exponent == decimals,
            "unusual_size": _unusual_size(float(median(values)), rate),
            "too_fine": fmean(
                [bool(value * (1 if (rate or 1) > _LOW_VALUE else 100) % 1) for value in values]
            ),
            "too_round": _is_too_round(values, rate),
            "no_cents_anywhere": not exponent
            and rate == 1
            and len(values) > 4
            and min(values) >= _LEAST_CENTS,
            "ends_as_prices_do": fmean([value % 1 * 100 in (99, 95, 49) for value in values]),
        }
    return candidates


def _is_written_out(path: Path, evidence: Evidence) -> bool:
    cells = evidence.columns[path]
    return any(
        (type(value) is float and not value.is_integer())
        or (type(value) is str and not value.isdigit() and formatted(value) is not None)
        for value in map(cells.get, evidence.money[path])
    )


def _agreement(scaled: Amounts, copy: Amounts) -> float:
    """A formatted copy may be rounded, and may be the former price of some rows."""
    rows = scaled.keys() & copy.keys()
    equal = sum(abs(scaled[row] - copy[row]) <= copy[row] / 50 for row in rows)
    return min(1.0, 2 * equal / len(rows)) if rows else 0.0


def _declared(path: Path, evidence: Evidence) -> tuple[int | None, int | None]:
    """The exponent that the data names, and the number of decimals, which may be for display alone."""
    exponent = decimals = None
    for other, cells in evidence.columns.items():
        said, value = hints(last_key(other)), str(next(iter(cells.values())))
        is_near = other[:-1] == path[:-1] or "currency" in path_hints(other)
        if is_near and value.isdecimal() and len(value) < 10:
            if "divisor" in said and value.rstrip("0") == "1":
                exponent = len(value) - 1
            elif "exponent" in said and len(value) == 1:
                exponent = int(value)
            elif "decimals" in said:
                decimals = int(value)
    if exponent is None and "hundredths" in path_hints(path[-2:]):
        exponent = 2
    return 6 if "millionths" in path_hints(path) else exponent, decimals


def _units_to_the_dollar(currency: str | None) -> int | None:
    rates = conventions("units_to_the_dollar")
    return next((int(rate) for rate, codes in rates.items() if currency in codes), 1) if currency else None


def _unusual_size(price: float, rate: int | None) -> float:
    """By how many powers of ten it lies outside the usual prices, in any currency if that is not known."""
    least, most = _USUAL_DOLLARS[0] * (rate or 1), _USUAL_DOLLARS[1] * (rate or 100_000)
    return max(0.0, math.log10(least / price), math.log10(price / most))


def _is_too_round(values: list[Decimal], rate: int | None) -> bool:
    """Whether many different prices are all multiples of a step that no shop would keep to."""
    if rate is None:
        return False
    step = 100 if rate <= _LOW_VALUE else 10 ** round(math.log10(rate) + 0.5)
    return len(set(values)) > 3 and not any(value % step for value in values)
