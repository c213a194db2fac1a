"""Finds the areas of the training package, and their tables."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

import training
from training.core.examples import Table

# The confidence weighs the other tables' scores, so it is trained after them.
_LAST = "confidence"


def area_names() -> list[str]:
    names = {module.name for module in pkgutil.iter_modules(training.__path__)} - {"core", "__main__"}
    return sorted(names, key=lambda name: (name == _LAST, name))


def area(name: str) -> ModuleType:
    if name not in area_names():
        raise SystemExit(f"There is no area {name}. The areas are: {', '.join(area_names())}.")
    return import_module(f"training.{name}")


def tables(names: Sequence[str] = ()) -> list[Table]:
    """The tables named as AREA or AREA.TABLE, or else all."""
    found = []
    for name in names or area_names():
        area_name, _, table_name = name.partition(".")
        its = getattr(area(area_name), "TABLES", [])
        if table_name and table_name not in (known := [table.name for table in its]):
            raise SystemExit(f"There is no table {name}. The area has: {', '.join(known)}.")
        found += [table for table in its if table_name in ("", table.name)]
    return found
