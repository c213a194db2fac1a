"""From one column of a catalogue to an attribute: its name, type, units and range."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field

from fiex_pipeline.authoring.vocabulary import Unit, is_among, vocabulary
from fiex_plugins.names import column_fault, identifier
from fiex_plugins.quantities import NUMBER, readings

_NUMERIC_SHARE = 0.6  # the other cells are words that stand in for a number, such as "Bivolt"
_RANGE_FACTOR = 3  # a few rows show only part of the market
_UNIT = r"""(?:[^\W\d_]+(?:[./ ]{1,2}[^\W\d_]+)?\.?|["”″%]|'')"""
_QUANTITY = re.compile(rf"(?P<number>{NUMBER}) ?(?P<unit>{_UNIT})?(?: ?[/-] ?{NUMBER} ?(?P<last>{_UNIT})?)*")
_SPACE_IN_NUMBER = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_BRACKETED = re.compile(r"(?P<name>.+?) ?[(\[](?P<unit>[^()\[\]]+)[)\]]")


@dataclass
class AttributeDraft:
    """An attribute of a pack that is yet to be written."""

    name: str
    header: str
    values: list[str]
    column: str | None = None
    type: str = "text"
    units: dict[str, float] = field(default_factory=dict)
    minimum: float | None = None
    maximum: float | None = None
    cues: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Amount:
    number: float
    unit: str  # as written; empty if the cell has none


def draft_attribute(header: str, cells: list[str]) -> AttributeDraft:
    """`cells` are the column's values, none of them empty."""
    if inherited := vocabulary().attribute_of(header):
        return AttributeDraft(inherited, header, cells, column=_safe_name(header, inherited))
    label, stated = _split_header(header)
    amounts = [amount for cell in cells if (amount := _amount(cell))]
    unit = _column_unit(label, stated, amounts)
    fitting = [amount for amount in amounts if _factor(amount, unit)]
    if len(fitting) < _NUMERIC_SHARE * len(cells):
        return AttributeDraft(_safe_name(header), header, cells, column=_safe_name(header))
    numbers = [amount.number * _factor(amount, unit) for amount in fitting]
    name = _safe_name(label)
    whole = all(number.is_integer() for number in numbers) and (unit is None or unit.whole)
    return AttributeDraft(
        name,
        header,
        [_with_unit(cell, unit) for cell in cells],
        column=_safe_name(header) if stated else _column_name(name, unit),
        type="integer" if whole else "number",
        units=_units(unit, fitting),
        minimum=_rounded(min(numbers) / _RANGE_FACTOR, up=False),
        maximum=_rounded(max(numbers) * _RANGE_FACTOR, up=True) or None,
        cues=[label.replace("_", " ").lower()],
    )


def with_stated_unit(header: str, unit: str) -> str:
    """
    >>> with_stated_unit("load", "kg"), with_stated_unit("load_kg", "kg"), with_stated_unit("brand", "")
    ('load (kg)', 'load_kg', 'brand')
    """
    return f"{header} ({unit})" if vocabulary().unit(unit) and not _split_header(header)[1] else header


def _safe_name(text: str, fallback: str = "attribute") -> str:
    name = identifier(text)
    if not name:
        return fallback
    return f"product_{name}" if column_fault(name) else name


def _column_name(name: str, unit: Unit | None) -> str:
    return name if unit is None or unit.name in ("", name) else f"{name}_{unit.name}"


def _split_header(header: str) -> tuple[str, Unit | None]:
    """A header's name and the unit that it states: "Capacity (kg)", "capacity_kg", "Capacity in kg"."""
    words = vocabulary()
    if bracketed := _BRACKETED.fullmatch(header):
        written = [word for word in bracketed["unit"].split() if not is_among(word, words.before_unit)]
        text = " ".join(written) or bracketed["unit"]
        return bracketed["name"], words.unit(text) or _own_unit(text)
    *name, last = re.split(r"[ _,/-]+", header.strip(" _,/-"))
    unit = words.unit(last)
    if unit and len(name) > 1 and is_among(name[-1], words.before_unit):
        name.pop()
    return (" ".join(name) or header, unit) if unit else (header, None)


def _own_unit(written: str) -> Unit:
    return Unit(identifier(written), 1, (written,), whole=True)


def _amount(cell: str) -> _Amount | None:
    match = _QUANTITY.fullmatch(_SPACE_IN_NUMBER.sub("", cell))
    return _Amount(readings(match["number"])[0], match["unit"] or match["last"] or "") if match else None


def _column_unit(label: str, stated: Unit | None, amounts: list[_Amount]) -> Unit | None:
    if stated:
        return stated
    words = vocabulary()
    written = Counter(amount.unit.lower() for amount in amounts if amount.unit)
    units: Counter[Unit] = Counter()
    for text, count in written.items():
        units[words.unit(text) or words.unit(text.rstrip(".")) or _own_unit(text)] += count
    return units.most_common(1)[0][0] if units else words.implied_unit(label)


def _factor(amount: _Amount, unit: Unit | None) -> float:
    """What turns the amount into the column's unit; 0 if nothing does."""
    if not amount.unit or unit is None or is_among(amount.unit, unit.written):
        return 1
    own = vocabulary().unit(amount.unit)
    return own.size / unit.size if own and own in vocabulary().family(unit) else 0


def _units(unit: Unit | None, amounts: list[_Amount]) -> dict[str, float]:
    """Every way to write the column's unit, and its usual relatives."""
    if unit is None:
        return {}
    used = {vocabulary().unit(written) for written in {amount.unit for amount in amounts}}
    units: dict[str, float] = dict.fromkeys(unit.written, 1)
    for other in vocabulary().family(unit):
        factor = float(f"{other.size / unit.size:.10g}")
        for written in other.written if other in used else () if other.rare else other.written[:1]:
            units.setdefault(written, int(factor) if factor.is_integer() else factor)
    return units


def _with_unit(cell: str, unit: Unit | None) -> str:
    """A bare number is no evidence in a title, so it is listed with its unit."""
    amount = _amount(cell)
    if amount is None:
        return cell
    cell = _SPACE_IN_NUMBER.sub("", cell)
    if amount.unit:
        return cell
    cell = re.sub(r"[.,]0{1,2}$", "", cell)
    return f"{cell} {unit.written[0]}" if unit else cell


def _rounded(number: float, up: bool) -> float:
    """To one significant digit, as a person would give a limit.

    >>> _rounded(42.3, up=False), _rounded(660, up=True)
    (40.0, 700.0)
    """
    if number <= 0:
        return 0
    step = 10.0 ** math.floor(math.log10(number))
    return float(f"{(math.ceil if up else math.floor)(round(number / step, 9)) * step:.1g}")
