"""The rows in which a price holds only on some condition: for members, for several, or on other days."""

from collections.abc import Iterator
from datetime import date

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, path_hints
from fiex_pipeline.extractors.data.money import amount_in
from fiex_pipeline.extractors.data.price_paths import NOT_THE_PRICE, kinds_of
from fiex_pipeline.extractors.data.rows import Columns, flag_in
from fiex_pipeline.pages.stated_values import is_in_force

_PROMOTION = frozenset({"reduced", "saving"})
_NOT_PLAIN = NOT_THE_PRICE | {"price", "reduced", "former", "regular"}


def conditional_rows(path: Path, columns: Columns, day: date | None) -> set[int]:
    """For a path of a promotion's amounts, the rows whose terms keep a buyer of one from paying it."""
    if path_hints(path).isdisjoint(_PROMOTION) or "former" in kinds_of(path):
        return set()
    return {*_restricted(path, columns), *_switched_off(path, columns), *_out_of_date(path, columns, day)}


def _switched_off(path: Path, columns: Columns) -> Iterator[int]:
    """A store may keep a sale price beside the plain one, and switch it off with a flag such as `onSale`.

    Beside only a regular or a list price, the flag may mean no more than that no badge is shown.
    """
    flags = [cells for other, cells in columns.items() if "on_sale" in hints(other[-1])]
    if flags and "reduced" in kinds_of(path):
        plain = (cells for other, cells in columns.items() if kinds_of(other) & _NOT_PLAIN == {"price"})
        priced = {row for cells in plain for row, value in cells.items() if amount_in(value)}
        yield from (row for cells in flags for row in priced if flag_in(cells.get(row)) is False)


def _restricted(path: Path, columns: Columns) -> Iterator[int]:
    """The terms lie beside the amount, in an object whose key says that it is a promotion."""
    promotions = [
        path[: end + (path[end] == EACH)] for end in range(1, len(path)) if hints(path[end - 1]) & _PROMOTION
    ]
    for other, cells in columns.items() if promotions else ():
        if other[:-1] in promotions:
            said = hints(other[-1])
            if "member" in said:
                yield from (row for row, value in cells.items() if value in (True, "true"))
            elif said >= {"quantity", "lowest"}:
                yield from (row for row, value in cells.items() if (amount_in(value) or 0) > 1)


def _out_of_date(path: Path, columns: Columns, day: date | None) -> Iterator[int]:
    """A catalogue keeps a sale price beyond its dates: `special_to_date`, `sale_price_effective_date`."""
    for other, cells in columns.items():
        said = hints(other[-1])
        is_of_the_sale = all("reduced" in path_hints(one[-3:]) for one in (path, other))
        if other[:-1] == path[:-1] and is_of_the_sale and said & {"date", "beginning", "ending"}:
            for row, value in cells.items():
                first, *period = str(value).split("/")
                if len(period) == 1:
                    last = period[0].strip()
                else:
                    first = str(value) if "beginning" in said else ""
                    last = str(value) if "ending" in said and not first else ""
                if not is_in_force(first, last, day):
                    yield row
