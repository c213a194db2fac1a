"""Finds the areas of the training package, and their tables."""

import pkgutil
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType

import training
from training.core.examples import Table

# These weigh what the other tables chose, so they are trained after them, in this order.
_LAST = ["page_types", "confidence"]


def area_names() -> list[str]:
    names = {module.name for module in pkgutil.iter_modules(training.__path__)} - {"core", "__main__"}
    return [*sorted(names - {*_LAST}), *_LAST]


def area(name: str) -> ModuleType:
    if name not in area_names():
        raise SystemExit(f"There is no area {name}. The areas are: {', '.join(area_names())}.")
    return import_module(f"training.{name}")


def tables() -> list[Table]:
    return [table for name in area_names() for table in getattr(area(name), "TABLES", [])]


def models(names: Sequence[str]) -> list[Table | Callable[[], None]]:
    """The tables, and the functions that train networks, named as AREA or AREA.TABLE. With no name, all."""
    found = []
    for name in names or area_names():
        area_name, _, wanted = name.partition(".")
        its = {table.name: table for table in getattr(area(area_name), "TABLES", [])}
        its |= getattr(area(area_name), "NETWORKS", {})
        if wanted and wanted not in its:
            raise SystemExit(f"There is no table {name}. The area has: {', '.join(its)}.")
        found += [its[wanted]] if wanted else its.values()
    return found
