"""Learn which bases read a collection alike, from the captures that were read on two of them.

An offer that is on no readable page while the settings change is never read both ways. What was seen of it
before and after can still be compared, if the change made no difference to any offer that was.
"""

from collections.abc import Collection
from typing import NamedTuple

from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection

_LEAST_ALIKE = 5  # offers, for two bases to be taken as one

_COMPARE = """
    INSERT INTO _fiex.compared_bases
    WITH titles AS (
        SELECT
            collection, old_basis, new_basis,
            list_sort(list(price) FILTER (reading = old_reading)) AS old_prices,
            list_sort(list(price) FILTER (reading = new_reading)) AS new_prices
        FROM given JOIN _fiex.observations USING (capture) WHERE reading IN (old_reading, new_reading)
        GROUP BY collection, old_basis, new_basis, capture, old_reading, title
    )
    SELECT
        collection, old_basis, new_basis,
        count(*) FILTER (old_prices = new_prices AND old_prices[1] IS NOT NULL),
        count(*) FILTER (old_prices IS DISTINCT FROM new_prices)
    FROM titles GROUP BY ALL
"""
_COMPARED = """
    SELECT least(old_basis, new_basis), greatest(old_basis, new_basis), sum(alike), sum(unlike)
    FROM _fiex.compared_bases WHERE collection = ? GROUP BY ALL ORDER BY ALL
"""


class TwoReadings(NamedTuple):
    collection: str
    capture: int
    old_reading: int
    old_basis: str
    new_reading: int
    new_basis: str


def compare(connection: Connection, pairs: Collection[TwoReadings]) -> None:
    """Note how far each pair's observations agree. The note outlives the readings."""
    if pairs := [each for each in pairs if each.old_basis != each.new_basis]:
        with rows.given(connection, TwoReadings._fields, pairs):
            connection.execute(_COMPARE)


def alike(connection: Connection, collection: str) -> dict[str, set[str]]:
    """For each basis that agrees with others, all of them. One offer that differs parts two for good."""
    compared = rows.fetch(connection, _COMPARED, collection)
    parted = [{one, other} for one, other, _, unlike in compared if unlike]
    groups: dict[str, set[str]] = {}
    for one, other, agreed, _ in compared:
        group = groups.get(one, {one}) | groups.get(other, {other})
        if agreed >= _LEAST_ALIKE and not any(pair <= group for pair in parted):
            groups.update(dict.fromkeys(group, group))
    return groups
