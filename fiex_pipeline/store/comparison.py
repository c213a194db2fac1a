"""Keeps the catalogue's matches and its undercuts, and reads the comparison back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fiex_pipeline.model.catalogue import RivalPrice, UndercutState
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import Connection

if TYPE_CHECKING:
    from fiex_pipeline.matching.catalogue import RowMatches

COMPARISON = "FROM _fiex.my_products ORDER BY gap_percent DESC NULLS LAST, sku"

# While one of a store's offers is in doubt, a dearer one cannot show that the undercut has ended.
_RIVAL_PRICES = """
    WITH cheapest AS (
        FROM _fiex.my_rivals
        WHERE level = 'same' AND my_price IS NOT NULL AND left_out IS DISTINCT FROM 'used'
        WINDOW pair AS (PARTITION BY sku, store)
        QUALIFY row_number()
            OVER (pair ORDER BY left_out NULLS FIRST, price_in_my_currency, offer_key, collection) = 1
            AND (undercuts OR bool_and(coalesce(left_out, 'sold out') = 'sold out') OVER pair)
    ), theirs AS (
        SELECT collection, offer_key, max(captured_at) AS moved_at FROM _fiex.events GROUP BY ALL
    ), first_seen AS (
        SELECT collection, offer_key, min(captured_at) AS first_seen_at
        FROM _fiex.price_series SEMI JOIN cheapest USING (collection, offer_key) GROUP BY ALL
    ), ours AS (
        -- The day on which the catalogue was first read says nothing of when its prices began.
        SELECT sku, max(since) AS since FROM _fiex.my_price_history GROUP BY sku HAVING count(*) > 1
    )
    SELECT
        sku, store, collection, offer_key, if(left_out IS NULL, price, NULL), my_price, undercuts,
        greatest(coalesce(moved_at, first_seen_at, seen_at), since)
    FROM cheapest
    LEFT JOIN theirs USING (collection, offer_key)
    LEFT JOIN first_seen USING (collection, offer_key)
    LEFT JOIN ours USING (sku)
"""
_ADD_UNDERCUTS = """
    INSERT INTO _fiex.undercuts BY NAME
    SELECT
        event_id, sku, rivals.my_price, mine.currency AS my_currency, store, rivals.title, price,
        rivals.currency, gap_percent, rivals.url, captured_at, collection, offer_key, muted
    FROM given
    JOIN _fiex.my_rivals AS rivals USING (sku, collection, offer_key)
    JOIN _fiex.catalogue AS mine USING (sku)
"""
_LEFT_OUT = """
    SELECT left_out, count(*), list(DISTINCT store ORDER BY store) FROM _fiex.my_rivals
    WHERE left_out IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1
"""
# A doubtful match decides something if it would be the first undercut, or a new cheapest rival.
_CANDIDATES = """
    WITH described AS (
        SELECT
            sku, mine.title AS my_title, mine.my_price, mine.currency AS my_currency, mine.url AS my_url,
            place, offers.title, offers.variant, offers.price, offers.currency, matched.store, offers.url,
            offers.image, candidates.level, candidates.probability, differs, candidates.offers,
            CASE
                WHEN candidates.level = 'same' THEN if(rivals.undercuts, 2, 4)
                WHEN candidates.level IS NULL THEN if(compared.rivals = 0, 5, 6)
                WHEN rivals.in_stock IS false OR rivals.price IS NULL THEN 3
                WHEN price_in_my_currency < least(mine.my_price, compared.best_price) THEN 0
                WHEN price_in_my_currency < mine.my_price OR compared.rivals = 0 THEN 1
                ELSE 3
            END AS urgency
        FROM _fiex.catalogue_candidates AS candidates
        JOIN _fiex.catalogue AS mine USING (sku)
        JOIN _fiex.my_products AS compared USING (sku)
        JOIN _fiex.offers AS offers USING (collection, offer_key)
        JOIN _fiex.product_offers AS matched USING (collection, offer_key)
        LEFT JOIN _fiex.my_rivals AS rivals USING (sku, collection, offer_key)
        WHERE NOT is_answered
        QUALIFY row_number() OVER (
            PARTITION BY sku, place ORDER BY offers.price, offers.collection, offers.page, offers.position
        ) = 1
    )
    SELECT * EXCLUDE (urgency), urgency < 2 AS decides FROM described
    ORDER BY min(urgency) OVER (PARTITION BY sku), sku, place
"""


def matched_fingerprint(connection: Connection) -> str | None:
    """Of all that the stored matches were made from."""
    return next((found for (found,) in rows.fetch(connection, "FROM _fiex.catalogue_matching")), None)


def store_matches(draft: Draft, matched: "Sequence[RowMatches]", made_from: str) -> None:
    stores: dict[str, str] = dict(
        rows.fetch(draft.reader, "SELECT DISTINCT collection, store FROM _fiex.matches")
    )
    matches, candidates = [], []
    for row in matched:
        brand = row.item.specs.get("brand")
        matches += [
            (
                row.id,
                each.collection,
                each.offer_key,
                store,
                brand and str(brand),
                each.level,
                each.probability,
            )
            for each in {(each.collection, each.offer_key): each for each in reversed(row.offers)}.values()
            if (store := stores.get(each.collection))
        ]
        for place, each in enumerate(row.candidates, 1):
            verdict = (each.level, each.probability, each.differs, each.is_answered)
            offers = [list(offer) for offer in each.offers]
            candidates.append((row.id, place, each.collection, each.offer_key, *verdict, offers))
    draft.writer.execute("""
        DELETE FROM _fiex.catalogue_candidates;
        DELETE FROM _fiex.catalogue_matches
        WHERE level <> 'same' OR collection IN (SELECT own_collection FROM _fiex.catalogue_source) OR (
            sku IN (SELECT sku FROM _fiex.catalogue)
            AND (collection, offer_key) IN (SELECT (collection, offer_key) FROM _fiex.offers)
        )
    """)
    rows.insert(draft.writer, "_fiex.catalogue_matches", matches)
    rows.insert(draft.writer, "_fiex.catalogue_candidates", candidates)
    rows.synchronise(draft, "_fiex.catalogue_matching", [(made_from,)])


def rival_prices(connection: Connection) -> list[RivalPrice]:
    return list(map(RivalPrice._make, rows.fetch(connection, _RIVAL_PRICES)))


def undercut_states(connection: Connection) -> dict[tuple[str, str], UndercutState]:
    found = rows.fetch(connection, "FROM _fiex.undercut_states")
    return {(sku, store): UndercutState(*state) for sku, store, *state in found}


def store_undercuts(
    draft: Draft, states: Mapping[tuple[str, str], UndercutState], new: Iterable[RivalPrice], muted: bool
) -> None:
    rows.synchronise(draft, "_fiex.undercut_states", [(*pair, *state) for pair, state in states.items()])
    events = [
        (_event_id(each), each.sku, each.collection, each.offer_key, each.moved_at, muted) for each in new
    ]
    if events:
        columns = ["event_id", "sku", "collection", "offer_key", "captured_at", "muted"]
        with rows.given(draft.writer, columns, events):
            draft.writer.execute(_ADD_UNDERCUTS)


def _event_id(rival: RivalPrice) -> str:
    return fingerprint("undercut", rival.sku, rival.store, rival.price, rival.my_price, str(rival.moved_at))


def left_out_counts(connection: Connection) -> list[tuple[str, int, list[str]]]:
    """Each reason for which matched offers are not compared, with their number and their stores."""
    return rows.fetch(connection, _LEFT_OUT)


def review_candidates(connection: Connection) -> list[dict[str, Any]]:
    """Each SKU's unanswered candidates. The SKUs whose answers would change a decision come first."""
    return rows.fetch_records(connection, _CANDIDATES)


def visits_digest(connection: Connection) -> str:
    """A visit that finds every page unchanged still makes a stale offer current again."""
    return str(rows.fetch(connection, "SELECT count(*), max(captured_at) FROM _fiex.visits"))


def current_offer_keys(connection: Connection) -> set[tuple[str, str]]:
    return set(rows.fetch(connection, "SELECT collection, offer_key FROM _fiex.offers"))
