"""Keep what a recipe made of a capture, beside what earlier recipes made of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from fiex_pipeline.sources.urls import UNFINISHED
from fiex_pipeline.store import rows
from fiex_pipeline.store.history import bases
from fiex_pipeline.store.history.state import basis_of
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import PAGE, Connection

# Of a row of _fiex.page_facts, or of its absence.
OUTCOME = """CASE
    WHEN offers > 0 THEN if(page_type = 'product', 'product', 'listing')
    WHEN starts_with(reason, 'no results') OR starts_with(reason, 'not found') THEN 'empty'
    WHEN starts_with(reason, 'unchanged') THEN 'unchanged'
    WHEN starts_with(coalesce(reason, 'not a shop'), 'not a shop') AND offers = 0 THEN 'other'
    ELSE 'failed'
END"""

_LEAST_LOSS = 3  # offers, for a reading that has under half of them to be too poor
_OBSERVED = """
    position, offer_key, title, price, list_price, currency, currency_raw, in_stock, url,
    product_id, gtin, condition
"""
_NEXT_URL = f"if(ends_with(page_url, '{UNFINISHED}'), page_url, next_url)"
_NEW = f"""
    SELECT capture, {OUTCOME}, {_NEXT_URL}, coalesce(offers, 0), coalesce(rows_hash, 0)
    FROM given
    LEFT JOIN {{facts}} USING (collection, snapshot, page)
    LEFT JOIN (
        SELECT collection, snapshot, page, bit_xor(hash({_OBSERVED.replace("offer_key,", "")})) AS rows_hash
        FROM {{records}} SEMI JOIN given USING (collection, snapshot, page) GROUP BY ALL
    ) USING (collection, snapshot, page)
"""
_OLD = """
    SELECT readings.*, readings.reading = captures.reading
    FROM _fiex.readings AS readings SEMI JOIN given USING (capture)
    JOIN _fiex.captures AS captures USING (capture) ORDER BY ALL
"""
_OBSERVE = f"""
    INSERT INTO _fiex.observations BY NAME
    SELECT capture, reading, {_OBSERVED} FROM given JOIN {{records}} USING (collection, snapshot, page)
    ORDER BY capture, position
"""


class Recipe(NamedTuple):
    fingerprint: str
    scope: str
    price_kind: str


class _Reading(NamedTuple):
    capture: int
    number: int
    recipe: str
    scope: str
    price_kind: str
    outcome: str
    next_url: str | None
    offers: int
    rows_hash: int
    is_shown: bool = False

    @property
    def basis(self) -> str:
        return basis_of(self.price_kind, self.scope)


def add(
    connection: Connection,
    pages: Sequence[tuple[int, PageKey, Recipe]],
    records: str = "labelled_records",
    facts: str = "_fiex.page_facts",
) -> list[int]:
    """Read each capture from its page's rows in two tables. Returns those whose old reading stays shown."""
    if not pages:
        return []
    with rows.given(connection, ["capture", *PAGE], [(capture, *key) for capture, key, _ in pages]):
        found = {row[0]: row[1:] for row in rows.fetch(connection, _NEW.format(records=records, facts=facts))}
        old = defaultdict(list)
        for row in rows.fetch(connection, _OLD):
            old[row[0]].append(_Reading(*row))
    added, dropped, shown, poor, pairs = [], [], [], [], []
    for capture, key, recipe in pages:
        before = old[capture]
        new = _Reading._make(
            (capture, before[-1].number + 1 if before else 0, *recipe, *found[capture], False)
        )
        if before and before[-1][2:-1] == new[2:-1]:
            continue
        stays = next((each for each in before if each.is_shown and _is_poorer(new, each)), None)
        # The first reading is the one to compare with the day before.
        first = before[0] if before and before[0].recipe != new.recipe else None
        dropped += [each[:2] for each in before if each not in (first, stays)]
        added.append((new, key))
        pairs += [
            bases.TwoReadings(key[0], capture, each.number, each.basis, new.number, new.basis)
            for each in before
        ]
        if stays:
            poor.append(capture)
        elif before:
            shown.append(new[:2])
    rows.update(connection, "_fiex.captures", ["capture"], ["reading"], shown)
    rows.insert(connection, "_fiex.readings", [(*new[:-2], str(new.rows_hash)) for new, _ in added])
    if added:
        with rows.given(connection, ["capture", "reading", *PAGE], [(*new[:2], *key) for new, key in added]):
            connection.execute(_OBSERVE.format(records=records))
    bases.compare(connection, pairs)
    rows.delete(connection, ["_fiex.readings", "_fiex.observations"], ["capture", "reading"], dropped)
    return poor


def add_removals(connection: Connection, captures: Collection[int]) -> None:
    rows.insert(
        connection, "_fiex.readings", [(each, 0, "", "", "", "removed", None, 0, 0) for each in captures]
    )


def _is_poorer(new: _Reading, old: _Reading) -> bool:
    lost = old.offers - new.offers
    return lost > new.offers and (lost >= _LEAST_LOSS or not new.offers)
