"""Numbers with units in cells and titles, read by the shared table of units."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from fiex_pipeline.authoring.vocabulary import is_among
from fiex_pipeline.formats.tables import Number
from fiex_plugins.names import identifier
from fiex_plugins.quantities import NUMBER, readings
from fiex_plugins.text import fold
from fiex_plugins.units import unit_families

_WORDS = r"[^\W\d_]+(?:[./ -]{1,2}[^\W\d_]+){0,2}\.?"
_UNIT = rf"""(?:(?:["”″%]|'')(?: ?{_WORDS})?|{_WORDS})"""
_CELL = re.compile(
    rf"(?:\d+ ?[x×] ?)?(?P<number>{NUMBER})[ -]?(?P<unit>{_UNIT})?"
    rf"(?: ?[/-] ?{NUMBER} ?(?P<last>{_UNIT})?)*(?: ?\(.*\))?"
)
_IN_TEXT = re.compile(rf"""(?<![\w.,])(?P<number>{NUMBER})[ -]?(?P<unit>["”″%]|[^\W\d_]++)(?!\d)""")
_KIT = re.compile(r"\d+ ?[x×] ?\d+ ?[GT][Bo]", re.IGNORECASE)
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")
_SPACE_IN_NUMBER = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")


class ColumnUnit(NamedTuple):
    """A unit of the shared table, or one that only the catalogue knows, which has no family."""

    name: str
    family: str
    size: float
    written: tuple[str, ...]
    whole: bool
    rare: bool

    def converts_to(self, other: "ColumnUnit") -> bool:
        return self.name == other.name or (self.family != "" and self.family == other.family)


class CellQuantity(NamedTuple):
    readings: list[float]  # what the number may mean, the likelier first
    unit: str  # as written; empty if there is none
    text: str


def known_unit(written: str) -> ColumnUnit | None:
    """
    >>> known_unit("Yr.").name, known_unit("% vol").name, known_unit("bottles")
    ('years', 'percent', None)
    """
    words = fold(written).replace("%", "% ").split()
    beginnings = (" ".join(words[:end]) for end in range(len(words), 0, -1))
    units = _units_by_spelling()
    return next(filter(None, (units.get(text) or units.get(text.rstrip(".")) for text in beginnings)), None)


def any_unit(written: str) -> ColumnUnit:
    return known_unit(written) or ColumnUnit(identifier(written), "", 1, (written,), whole=True, rare=False)


def implied_unit(header: str) -> ColumnUnit | None:
    """The unit of bare numbers under a header such as "Voltage"."""
    units = (pair for family in unit_families().values() for pair in family.items())
    return next((known_unit(name) for name, unit in units if is_among(header, unit.headers)), None)


def cell_amount(cell: str) -> CellQuantity | None:
    """The quantity that a cell is, if it is one.

    >>> cell_amount("1.125 kg").readings, cell_amount(Number("1.125")).readings
    ([1125.0, 1.125], [1.125])
    """
    if isinstance(cell, Number):
        return CellQuantity([float(cell)], "", cell) if float(cell) >= 0 else None
    text = _SPACE_IN_NUMBER.sub("", _FULL_WIDTH.sub(lambda found: normalize("NFKC", found[0]), cell))
    found = _CELL.fullmatch(text)
    return (
        CellQuantity(readings(found["number"]), found["unit"] or found["last"] or "", text) if found else None
    )


def is_kit(text: str) -> bool:
    """Whether it is like "2x16GB", which as an amount could not be told from "4x8GB"."""
    return bool(_KIT.match(text))


def amounts_in(text: str) -> Iterator[CellQuantity]:
    """Each number with the word or sign after it, which may be no unit."""
    for found in _IN_TEXT.finditer(text):
        yield CellQuantity(readings(found["number"]), found["unit"], found[0])


def shared_unit(values: tuple[str, ...]) -> ColumnUnit | None:
    """The first value's unit, if most values are quantities that convert to it."""
    amounts = [amount for value in values if not is_kit(value) and (amount := cell_amount(value))]
    units = [unit for amount in amounts if (unit := known_unit(amount.unit))]
    return units[0] if 2 * sum(unit.converts_to(units[0]) for unit in units) > len(values) else None


@cache
def _units_by_spelling() -> dict[str, ColumnUnit]:
    return {
        fold(written): ColumnUnit(name, family, unit.size, unit.written, unit.whole, unit.rare)
        for family, units in unit_families().items()
        for name, unit in units.items()
        for written in (name, *unit.written)
    }
