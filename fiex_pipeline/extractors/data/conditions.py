"""The rows in which a price holds only on some condition: for members, for several, or on other days."""

from collections.abc import Iterator
from datetime import date

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, path_hints
from fiex_pipeline.extractors.data.money import amount_in
from fiex_pipeline.extractors.data.price_paths import kinds_of
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.pages.stated_values import is_in_force

_PROMOTION = frozenset({"reduced", "saving"})


def conditional_rows(path: Path, columns: Columns, day: date | None) -> set[int]:
    """For a path of a promotion's amounts, the rows whose terms keep a buyer of one from paying it."""
    if path_hints(path).isdisjoint(_PROMOTION) or "former" in kinds_of(path):
        return set()
    return {*_restricted(path, columns), *_out_of_date(path, columns, day)}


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
    for other, cells in columns.items() if "reduced" in hints(path[-1]) else ():
        said = hints(other[-1])
        if other[:-1] == path[:-1] and "reduced" in said and "date" in said:
            for row, value in cells.items():
                first, is_period, last = str(value).partition("/")
                if not is_period:
                    first, last = (
                        (first, "") if "beginning" in said else ("", first if "ending" in said else "")
                    )
                if not is_in_force(first, last.strip(), day):
                    yield row
