"""The settings of a fiex.yaml that name the user's catalogue and the exchange rates."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fiex_pipeline.sources import urls
from fiex_pipeline.sources.currency_setting import currency_setting
from fiex_plugins.errors import FiexError

KEYS = ("catalogue", "compare_in", "rates")

_CATALOGUE_KEYS = ("file", "collection", "sheet", "currency", "columns")
_CATALOGUE_FORM = "catalogue must be a file's name, {file: mine.csv}, or {collection: my-shop}"
_RATES_FORM = "rates must be a file or an address in the ECB's format, or such as {GBP: 1.17}"


@dataclass(frozen=True)
class CatalogueSetting:
    folder: Path  # of the fiex.yaml
    file: Path | None = None
    collection: str | None = None
    sheet: str | None = None
    currency: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the header of each field that the user chose


Rates = Path | str | Mapping[str, float]  # a file, an address, or the worth of one unit of each currency


def read_comparison(values: Mapping[str, object], folder: Path) -> dict[str, object]:
    """The checked values of those of KEYS that are set."""
    readers: dict[str, Callable[[object], object]] = {
        "catalogue": lambda value: _catalogue(value, folder),
        "compare_in": lambda value: currency_setting(str(value), "compare_in"),
        "rates": lambda value: _rates(value, folder),
    }
    return {key: readers[key](values[key]) for key in KEYS if values.get(key)}


def named_files(values: Mapping[str, object], folder: Path) -> list[Path]:
    """The catalogue and the rates may lie among the pages, but they are no pages."""
    settings = read_comparison(values, folder)
    named = (getattr(settings.get("catalogue"), "file", None), settings.get("rates"))
    return [path for path in named if isinstance(path, Path)]


def _catalogue(value: object, folder: Path) -> CatalogueSetting:
    given = {"file": value} if isinstance(value, str) else value
    if not isinstance(given, dict) or bool(given.get("file")) == bool(given.get("collection")):
        raise FiexError(_CATALOGUE_FORM)
    if unknown := [key for key in given if key not in _CATALOGUE_KEYS]:
        raise FiexError(f"catalogue has no setting '{unknown[0]}'. It has: {', '.join(_CATALOGUE_KEYS)}")
    columns = given.get("columns") or {}
    if not isinstance(columns, dict) or not all(isinstance(header, str) for header in columns.values()):
        raise FiexError("catalogue: columns must give each field its header, such as {price: Retail price}")
    texts = {key: str(given[key]).strip() for key in given if key != "columns" and given[key]}
    if urls.parse(texts.get("file")).is_web:
        raise FiexError("to use an address as the catalogue, watch it and name it: {collection: my-shop}")
    return CatalogueSetting(
        folder,
        _path(texts["file"], folder) if "file" in texts else None,
        texts.get("collection"),
        texts.get("sheet"),
        currency_setting(texts["currency"], "catalogue: currency") if "currency" in texts else None,
        {str(name).strip().lower(): header for name, header in columns.items()},
    )


def _rates(value: object, folder: Path) -> Rates:
    if isinstance(value, str):
        return value.strip() if urls.parse(value.strip()).is_web else _path(value.strip(), folder)
    if not isinstance(value, dict):
        raise FiexError(_RATES_FORM)
    return {currency_setting(str(code), "each key of rates"): _worth(code, value[code]) for code in value}


def _worth(code: str, value: object) -> float:
    try:
        worth = float(str(value))
    except ValueError:
        worth = math.nan
    if not 0 < worth < math.inf:
        raise FiexError(f"rates: {code} must be a number with a decimal point, such as 1.17, not '{value}'")
    return worth


def _path(written: str, folder: Path) -> Path:
    return (folder / Path(written).expanduser()).resolve()
