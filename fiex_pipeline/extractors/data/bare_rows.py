"""Turns a table that JSON holds as bare arrays into objects, which are then read like any others."""

from typing import Any

from fiex_pipeline.extractors.data.keys import hints

_LONGEST_HEADER = 60
_MOST_KEYS = 40


def name_cells(value: Any) -> None:
    """Change it in place if it is rows under a header, holds rows and their columns' names, or is columns.

    >>> rows, columns = [["name", "price"], ["Tea", 2]], {"name": ["Tea", "Jam"], "price": [2, 3]}
    >>> name_cells(rows), name_cells(columns), rows, columns["products"][1]
    (None, None, [{'name': 'Tea', 'price': 2}], {'name': 'Jam', 'price': 3})
    """
    if type(value) is list:
        if len(value) > 1 and type(value[1]) is list and (header := _header(value[0])):
            value[:] = _objects(header, value[1:])
    elif type(value) is dict and len(value) <= _MOST_KEYS:
        arrays = [held for held in value.values() if type(held) is list and held]
        if len(arrays) < 2:
            return
        for rows in (one for one in arrays if type(one[0]) is list):
            headers = (_header(one) for one in arrays if len(one) == len(rows[0]))
            if header := next(filter(None, headers), None):
                rows[:] = _objects(header, rows)
        are_columns = len(arrays) == len(value) and all(
            len(one) == len(arrays[0]) > 1 and type(one[0]) not in (dict, list) for one in arrays
        )
        if are_columns and (header := _header(list(value))):
            value.clear()
            value["products"] = _objects(header, [list(row) for row in zip(*arrays, strict=True)])


def _header(cells: Any) -> list[str] | None:
    """The columns' names, if one is for names and another for prices. A column may be an object."""
    names = []
    for cell in cells if type(cells) is list else ():
        name = cell.get("name") or cell.get("label") or cell.get("title") if type(cell) is dict else cell
        if type(name) is not str or len(name) > _LONGEST_HEADER:
            return None
        names.append(name)
    others = (said for said in map(hints, names) if "price" not in said)
    has_names = any(not said.isdisjoint(("name", "product")) for said in others)
    return names if has_names and any("price" in hints(name) for name in names) else None


def _objects(header: list[str], rows: list[Any]) -> list[Any]:
    # A spreadsheet's API leaves out the empty cells at a row's end.
    return [dict(zip(header, row, strict=False)) if type(row) is list else row for row in rows]
