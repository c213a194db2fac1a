"""Rows as aligned plain text."""

import re
from collections.abc import Collection, Sequence

from rich.cells import cell_len, set_cell_size

from fiex_pipeline.cli.console import safe

_GAP = "  "
_NARROWEST = 12
_BREAKS = re.compile(r"[\t\r\n]+")


def format_table(rows: Sequence[Sequence[str]], right: Collection[int] = (), width: int | None = None) -> str:
    """The first row is the header. The columns in `right` align right; the others are cut to fit `width`.

    >>> print(format_table([["title", "price"], ["A very long name indeed", "9.90"]], right=[1], width=20))
    title          price
    -------------  -----
    A very long …   9.90
    """
    cells = [[safe(_BREAKS.sub(" ", cell)) for cell in row] for row in rows]
    sizes = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    if width is not None:
        sizes = _narrowed(sizes, right, width - len(_GAP) * (len(sizes) - 1))
    cells.insert(1, ["-" * size for size in sizes])
    return "\n".join(
        _GAP.join(_fit(cell, sizes[index], index in right) for index, cell in enumerate(row)).rstrip()
        for row in cells
    )


def _narrowed(sizes: list[int], fixed: Collection[int], room: int) -> list[int]:
    for widest in range(room, _NARROWEST, -1):
        narrowed = [size if index in fixed else min(size, widest) for index, size in enumerate(sizes)]
        if sum(narrowed) <= room:
            return narrowed
    return [size if index in fixed else min(size, _NARROWEST) for index, size in enumerate(sizes)]


def _fit(cell: str, size: int, right: bool) -> str:
    spare = size - cell_len(cell)
    if spare < 0:
        return set_cell_size(cell, size - 1) + "…"
    return " " * spare + cell if right else cell + " " * spare
