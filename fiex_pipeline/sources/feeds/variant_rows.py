"""A platform's export states a product once, and gives each of its variants a row with only what differs."""

from collections.abc import Sequence

from fiex_pipeline.sources.key_hints import hints

_Row = dict[str, str]


def with_whole_variants(rows: list[_Row], keys: Sequence[str]) -> list[_Row]:
    """A variant's row has options. It names its parent, or has no name and follows its product's row.

    >>> rows = [{"Title": "Mug", "Price": "5"}, {"Option Value": "L", "Price": "6"}]
    >>> with_whole_variants(rows, ["Title", "Option Value", "Price"])[1]
    {'Option Value': 'L', 'Price': '6', 'Title': 'Mug'}
    """

    def columns(*said: str) -> list[str]:
        return [key for key in keys if not hints(key).isdisjoint(said)]

    options, names, prices = columns("option_value"), columns("name"), columns("price")
    if not (options and names):
        return rows
    shared = [names[0], *columns("brand", "category", "link", "image")]
    by_code = {row[key]: row for key in columns("id")[:2] for row in rows if key in row}
    links = [key for key in columns("variant_group") if key not in options]
    last, parents = None, set()
    for row in rows:
        named = (by_code.get(row[key].removeprefix("id:")) for key in links if key in row)
        parent = next(named, None if names[0] in row else last)
        last = row if names[0] in row and not parent else last
        if parent and parent is not row and any(key in row for key in options):
            row |= {key: parent[key] for key in shared if key in parent and key not in row}
            parents.add(id(parent))
    # A parent without a price is only the heading of its variants.
    return [row for row in rows if id(row) not in parents or any(key in row for key in prices)]
