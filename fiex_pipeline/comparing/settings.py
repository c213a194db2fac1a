"""Finds the comparison's settings. They hold for a whole database, whichever fiex.yaml gives them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fiex_pipeline.sources.comparison_settings import CatalogueSetting, Rates, read_comparison
from fiex_pipeline.sources.settings import naming, own_settings
from fiex_plugins.errors import FiexError


@dataclass(frozen=True)
class ComparisonSettings:
    catalogue: CatalogueSetting | None = None
    compare_in: str | None = None
    rates: Rates | None = None


def find_settings(folders: Iterable[Path]) -> ComparisonSettings:
    """Reads the fiex.yaml of these folders and of those above them. Raises FiexError if two disagree."""
    found: dict[str, tuple[Path, Any]] = {}
    for folder in sorted({above for each in folders for above in (each, *each.parents)}):
        for path, values in own_settings(folder):
            with naming(path):
                settings = read_comparison(values, folder)
            for key, value in settings.items():
                first_path, first = found.setdefault(key, (path, value))
                if first != value:
                    raise FiexError(f"{first_path} and {path} both set `{key}`. A database has only one")
    if "rates" in found and "compare_in" not in found:
        raise FiexError(
            f"{found['rates'][0]}: rates need a currency to compare in, such as 'compare_in: EUR'"
        )
    return ComparisonSettings(**{key: value for key, (_, value) in found.items()})
