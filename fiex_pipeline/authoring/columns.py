"""From one column of a catalogue to an attribute: its name, type, unit and range."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from fiex_pipeline.authoring.measures import (
    CellQuantity,
    ColumnUnit,
    any_unit,
    cell_amount,
    implied_unit,
    is_kit,
    known_unit,
)
from fiex_pipeline.authoring.vocabulary import is_among, vocabulary
from fiex_plugins.names import column_fault, identifier

_NUMERIC_SHARE = 0.6  # the other cells are words that stand in for a number, such as "Bivolt"
_RANGE_FACTOR = 3  # a few rows show only part of the market
_PACKAGE_RANGE_FACTOR = 20  # a bottle comes as a miniature too
_ENOUGH_TO_GUESS = 30  # distinct values
_YEAR = r"(?:19|20)\d\d"
_PERCENT = "percent"
_CODE = re.compile(r"[A-Z]\.?\d+")
_BRACKETED = re.compile(r"(?P<name>.+?) ?[(\[](?P<unit>[^()\[\]]+)[)\]]")


@dataclass
class AttributeDraft:
    """An attribute of a pack that is yet to be written."""

    name: str
    header: str
    values: list[str]
    column: str | None = None
    type: str = "text"
    units: dict[str, float] = field(default_factory=dict)  # those that `unit` does not bring
    minimum: float | None = None
    maximum: float | None = None
    cues: list[str] = field(default_factory=list)
    unit: str | None = None  # its name in the shared table
    patterns: list[str] = field(default_factory=list)
    in_first_row: bool = True  # whether the catalogue's first product has a value for it

    @property
    def unit_name(self) -> str:
        return self.unit or next(iter(self.units), "")


def draft_attribute(header: str, cells: list[str]) -> AttributeDraft:
    """`cells` are the column's values, none of them empty."""
    if inherited := vocabulary().attribute_of(header):
        return AttributeDraft(inherited, header, cells, column=_safe_name(header, inherited))
    label, stated = _split_header(header)
    plain = AttributeDraft(_safe_name(header), header, cells, column=_safe_name(header))
    amounts = [amount for cell in cells if (amount := cell_amount(cell))]
    unit = stated or _unit_of_cells(amounts) or implied_unit(label)
    if (unit is None or unit.family == "age") and all(re.fullmatch(_YEAR, cell) for cell in cells):
        plain.type, plain.patterns, plain.minimum, plain.maximum = "integer", [_YEAR], 1900, 2099
        return plain
    fitting = [amount for amount in amounts if _factor(amount, unit)]
    is_of_kits = all(map(is_kit, cells))
    has_codes = any(_CODE.fullmatch(cell) for cell in cells)  # M.2 among 2.5" and 3.5" would be read as 2"
    if len(fitting) < _NUMERIC_SHARE * len(cells) or is_of_kits or has_codes:
        # The labeller guesses more values for an attribute with no cue. From a few examples, any word fits.
        plain.cues = [header.replace("_", " ").lower()] if len(set(cells)) < _ENOUGH_TO_GUESS else []
        return plain
    bare = [amount.readings[-1] for amount in fitting if not amount.unit]
    if unit and unit.name == _PERCENT and bare and max(bare) <= 1:
        # A spreadsheet shows 40% and holds 0.4.
        return draft_attribute(header, [a.text if a.unit else f"{100 * a.readings[-1]:g}%" for a in fitting])
    numbers = _numbers(fitting, unit)
    name = _safe_name(label, unit.family if unit and unit.family else "attribute")
    is_whole = all(number.is_integer() for number in numbers) and (unit is None or unit.whole)
    factor = _PACKAGE_RANGE_FACTOR if unit and unit.name in vocabulary().package_units else _RANGE_FACTOR
    ceiling = 100 if unit and unit.name == _PERCENT and max(numbers) <= 100 else math.inf
    return AttributeDraft(
        name,
        header,
        [_with_unit(cell, unit) for cell in cells],
        column=_safe_name(header) if _spells_its_unit(header, label) else _column_name(name, unit),
        type="integer" if is_whole else "number",
        units=_further_units(unit, fitting) if unit else {},
        minimum=_rounded(min(numbers) / factor, up=False),
        maximum=min(ceiling, _rounded(max(numbers) * factor, up=True)) or None,
        cues=[label.replace("_", " ").lower()],
        unit=unit.name if unit and unit.family else None,
    )


def with_stated_unit(header: str, unit: str) -> str:
    """
    >>> with_stated_unit("load", "kg"), with_stated_unit("load_kg", "kg"), with_stated_unit("brand", "")
    ('load (kg)', 'load_kg', 'brand')
    """
    return f"{header} ({unit})" if known_unit(unit) and not _split_header(header)[1] else header


def _safe_name(text: str, fallback: str = "attribute") -> str:
    name = identifier(text)
    if not name:
        return fallback
    return f"product_{name}" if column_fault(name) else name


def _spells_its_unit(header: str, label: str) -> bool:
    """ "Load (kg)" does. "ABV (%)" and a header in another script leave nothing of it in a column's name."""
    return identifier(label) not in ("", identifier(header))


def _column_name(name: str, unit: ColumnUnit | None) -> str:
    if unit is None or not unit.name or unit == any_unit(name):
        return name
    return f"{name}_{unit.name}"


def _split_header(header: str) -> tuple[str, ColumnUnit | None]:
    """A header's name and the unit that it states: "Capacity (kg)", "capacity_kg", "Capacity in kg"."""
    words, header = vocabulary(), unicodedata.normalize("NFKC", header)  # full-width brackets
    if bracketed := _BRACKETED.fullmatch(header):
        written = [word for word in bracketed["unit"].split() if not is_among(word, words.before_unit)]
        return bracketed["name"], any_unit(" ".join(written) or bracketed["unit"])
    *name, last = re.split(r"[ _,/-]+", header.replace("%", " %").strip(" _,/-"))
    unit = known_unit(last)
    if unit and len(name) > 1 and is_among(name[-1], words.before_unit):
        name.pop()
    return (" ".join(name) or header, unit) if unit else (header, None)


def _unit_of_cells(amounts: list[CellQuantity]) -> ColumnUnit | None:
    """The commonest, or the smallest of its even parts that is used too: ml, among 70cl, 750ml and 1L."""
    units = Counter(any_unit(amount.unit.lower()) for amount in amounts if amount.unit)
    if not units:
        return None
    usual = max(
        units, key=lambda unit: (sum(n for u, n in units.items() if u.converts_to(unit)), units[unit])
    )
    parts = [u for u in units if u.converts_to(usual) and round(usual.size / u.size, 6).is_integer()]
    return min(parts, key=lambda unit: (unit.rare, unit.size))


def _factor(amount: CellQuantity, unit: ColumnUnit | None) -> float:
    """What turns the amount into the column's unit; 0 if nothing does."""
    if not amount.unit or unit is None:
        return 1
    own = any_unit(amount.unit)
    return float(f"{own.size / unit.size:.10g}") if own.converts_to(unit) else 0


def _numbers(amounts: list[CellQuantity], unit: ColumnUnit | None) -> list[float]:
    """In the column's unit. Whether "1.125 L" is a thousand litres goes by the cells that leave no doubt."""
    meanings = [[round(number * _factor(each, unit), 6) for number in each.readings] for each in amounts]
    sure = [its[0] for its in meanings if len(its) == 1 and its[0]]
    if not sure:
        return [its[0] for its in meanings]
    usual = median(sure)
    return [min(its, key=lambda number: abs(math.log((number or usual) / usual))) for its in meanings]


def _further_units(unit: ColumnUnit, amounts: list[CellQuantity]) -> dict[str, float]:
    """Those that the shared table lacks, or reads only on request."""
    units: dict[str, float] = {} if unit.family else dict.fromkeys(unit.written, 1)
    for amount in amounts:
        if (own := known_unit(amount.unit)) and own.rare and own != unit:
            factor = _factor(amount, unit)
            units |= dict.fromkeys(own.written, int(factor) if factor == int(factor) else factor)
    return units


def _with_unit(cell: str, unit: ColumnUnit | None) -> str:
    """A bare number is no evidence in a title, so it is listed with its unit."""
    amount = cell_amount(cell)
    if amount is None:
        return cell
    if amount.unit:
        return amount.text
    number = re.sub(r"[.,]0{1,2}$", "", amount.text)
    return f"{number} {unit.written[0]}".replace(" %", "%") if unit else number


def _rounded(number: float, up: bool) -> float:
    """To one significant digit, as a person would give a limit.

    >>> _rounded(42.3, up=False), _rounded(660, up=True)
    (40.0, 700.0)
    """
    if number <= 0:
        return 0
    step = 10.0 ** math.floor(math.log10(number))
    return float(f"{(math.ceil if up else math.floor)(round(number / step, 9)) * step:.1g}")
