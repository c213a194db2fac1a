"""Tells from a table's headers which column holds what."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.names import identifier, unknown
from fiex_plugins.tables import TextTable
from fiex_plugins.text import fold

# Those that a user may choose a header for.
FIELDS = ("sku", "title", "price", "currency", "cost", "brand", "gtin", "mpn", "variant", "condition", "url")

_WORD = re.compile(r"[^\W_]+")
_CODE = re.compile(r"(?=\D*\d)[!-~]+")  # what a column headed "Item" often holds
_TITLE = re.compile(r"(?=.*[^\W\d_]{4})(?=.* ).{6,300}")


@cache
def lexicon() -> dict[str, Any]:
    return read_lexicon("columns")


@dataclass(frozen=True)
class Columns:
    places: dict[str, int]  # by field
    options: list[int]  # whose cells together name a variant
    price_problem: str | None  # why there is no price


def find_columns(table: TextTable, source: str, chosen: Mapping[str, str]) -> Columns:
    """`chosen` has the headers that the user has named. Raises FiexError if one of them is not there."""
    headers = table.header.cells
    names = [identifier(header) for header in headers]
    places = {}
    for field, known in lexicon()["headers"].items():
        found = [names.index(name) for name in known if name in names]
        found += [at for at, header in enumerate(headers) if _has(header, lexicon()["words"].get(field, ()))]
        if found:
            places[field] = found[0]
    if "title" not in chosen:
        places = _with_title(table, places)
    with_numbers = [at for at in range(len(headers)) if _has_numbers(table, at)]
    if costs := [
        at for at in with_numbers if _has(headers[at], lexicon()["cost"]) and not _is_other(headers[at])
    ]:
        places["cost"] = costs[0]
    problem = None
    if "price" not in chosen:
        prices, problem = _price_columns(headers, with_numbers)
        places |= prices
    places |= {field: _place_of(field, header, headers, source) for field, header in chosen.items()}
    return Columns(places, [at for at, name in enumerate(names) if name in lexicon()["options"]], problem)


def _with_title(table: TextTable, places: dict[str, int]) -> dict[str, int]:
    """Where no known header stands above words, the title is the first column that reads like titles."""
    headed = places.get("title")
    if headed is not None and not _mostly(table, headed, _CODE):
        return places
    unused = (at for at in range(len(table.header.cells)) if at not in places.values())
    found = next((at for at in unused if _mostly(table, at, _TITLE) and _is_varied(table, at)), None)
    if found is None:
        return places
    return ({} if headed is None else {"id": headed}) | places | {"title": found}


def _mostly(table: TextTable, place: int, pattern: re.Pattern[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(row.cells[place])) for row in table.rows) > len(table.rows)


def _is_varied(table: TextTable, place: int) -> bool:
    return 2 * len({row.cells[place] for row in table.rows}) > len(table.rows)


def _price_columns(headers: list[str], with_numbers: list[int]) -> tuple[dict[str, int], str | None]:
    """A wrong column would give false undercuts, so two likely ones are not chosen between."""
    prices = [at for at in with_numbers if _has(headers[at], lexicon()["price"])]
    asked = [at for at in prices if not _is_other(headers[at]) and not _has(headers[at], lexicon()["cost"])]
    if len(asked) == 1:
        return {"price": asked[0]}, None
    by_name = {identifier(headers[at]): at for at in asked}
    for regular, sale in lexicon()["sale"].items():
        if len(asked) == 2 and by_name.keys() == {regular, sale}:
            return {"price": by_name[regular], "sale_price": by_name[sale]}, None
    candidates = quoted(headers[at] for at in asked or prices or with_numbers)
    if asked:
        return {}, f"several columns could be the price: {candidates}"
    if candidates:
        return {}, f"no column is plainly the price. The candidates are {candidates}"
    return {}, f"no column holds prices. The columns are {quoted(headers)}"


def quoted(headers: Iterable[str]) -> str:
    return ", ".join(f'"{header}"' for header in headers)


def _has_numbers(table: TextTable, place: int) -> bool:
    return any(character.isdigit() for row in table.rows for character in row.cells[place][:12])


def _is_other(header: str) -> bool:
    return _has(header, lexicon()["other_price"])


def _has(header: str, words: list[str]) -> bool:
    """
    >>> [_has(header, ["preco", "*preis"]) for header in ("Preço de venda", "Verkaufspreis", "Precondition")]
    [True, True, False]
    """
    own = _WORD.findall(fold(header))
    return any(
        each.endswith(word[1:]) if word.startswith("*") else each == word for word in words for each in own
    )


def _place_of(field: str, header: str, headers: list[str], source: str) -> int:
    if field not in FIELDS:
        raise FiexError(f"{source}: columns: {unknown('field', field, FIELDS)}")
    for key in (str, fold, lambda text: _WORD.findall(fold(text))):
        if found := [at for at, each in enumerate(headers) if key(each) == key(header)]:
            return found[0]
    raise FiexError(f'{source}: no column is headed "{header}". The headers are: {", ".join(headers)}')
