"""The shared table of units, kb_packs/units.yaml."""

from functools import cache
from pathlib import Path

import msgspec

from fiex_plugins.files import read_yaml

_TABLE = Path(__file__).resolve().parent.parent / "kb_packs" / "units.yaml"


class Unit(msgspec.Struct, frozen=True):
    size: float  # in its family's first unit
    written: tuple[str, ...]
    whole: bool = False
    rare: bool = False
    headers: tuple[str, ...] = ()


@cache
def unit_families() -> dict[str, dict[str, Unit]]:
    """The units that convert to each other, by the family's name and then their own."""
    return msgspec.convert(read_yaml(_TABLE), dict[str, dict[str, Unit]], strict=False)


def unit_names() -> list[str]:
    return [name for family in unit_families().values() for name in family]


def factors_to(name: str) -> dict[str, float]:
    """Each way to write the unit or a usual relative, with its factor to that unit. Empty if it is unknown.

    >>> factors_to("ml")["cl"], factors_to("gb")["To"]
    (10.0, 1024.0)
    """
    family = next((family for family in unit_families().values() if name in family), {})
    return {
        written: float(f"{unit.size / family[name].size:.10g}")
        for other, unit in family.items()
        if other == name or not unit.rare
        for written in unit.written
    }
