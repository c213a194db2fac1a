"""Reads the offers that are to be matched, and keeps their products."""

from collections import defaultdict
from collections.abc import Collection

import msgspec

from fiex_pipeline.matching.ids import Member
from fiex_pipeline.matching.items import CurrentOffer, MatchItem
from fiex_pipeline.sources.urls import SITE_PATTERN
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import Connection, Row

_HOST = f"nullif(regexp_extract(lower({{}}), '{SITE_PATTERN}', 1), '')"
# A page's own address counts before its links. Those name the store only if most lead to one host.
_HOSTS = f"""
    SELECT collection, arg_min(host, (source, -uses, host)) FROM (
        SELECT collection, {_HOST.format("page_url")} AS host, 1 AS source, count(*) AS uses
        FROM _fiex.pages WHERE offers > 0 GROUP BY ALL
        UNION ALL
        SELECT collection, {_HOST.format("url")} AS host, 2, count(*) AS uses
        FROM _fiex.offers WHERE sponsored IS NOT true GROUP BY collection, host
        QUALIFY 2 * uses > sum(uses) OVER (PARTITION BY collection)
    ) GROUP BY collection
"""
_OFFERS = """
    SELECT
        collection, page, position, offer_key, url, product, level, records.store,
        title, price, currency, gtin, mpn, records.condition, pack, specs,
        [(span.attribute, span.text) FOR span IN spans], variant
    FROM _fiex.latest_records AS records
    LEFT JOIN _fiex.matches USING (collection, page, position, offer_key, title)
    ORDER BY collection, offer_key, title, page, position
"""
# The last column counts the products. One key and title may stand for two sizes at two prices.
_CARRIED_MATCHES = """
    SELECT collection, offers.page, offers.position, offer_key, title,
        before.* EXCLUDE (collection, offer_key, title)
    FROM _fiex.offers AS offers LEFT JOIN (
        SELECT
            * EXCLUDE (page, position),
            count(DISTINCT (product, level)) OVER (PARTITION BY collection, offer_key, title)
        FROM _fiex.matches
        QUALIFY row_number() OVER (PARTITION BY collection, offer_key, title ORDER BY name_rank) = 1
    ) AS before USING (collection, offer_key, title)
"""
_MEMBERS = """
    FROM _fiex.product_members
    WHERE (collection, offer_key) IN (SELECT collection, offer_key FROM _fiex.offers)
        OR title IN (SELECT title FROM _fiex.offers) OR gtin IN (SELECT gtin FROM _fiex.offers)
"""


def current_offers(connection: Connection) -> list[CurrentOffer]:
    found = rows.fetch_compactly(connection, _OFFERS)
    stores = _stores(dict(rows.fetch(connection, _HOSTS)), {row[0]: row[7] for row in found})
    named_as = defaultdict(list)
    for product, *key in rows.fetch(connection, "FROM _fiex.named_products"):
        named_as[tuple(key)].append(product)
    offers = []
    for row in found:
        title, price, currency, gtin, mpn, condition, pack, specs, values, variant = row[8:]
        described = (pack, msgspec.json.decode(specs), values, variant)
        item = MatchItem(title, stores[row[0]], price, currency, gtin, mpn, condition, *described)
        offers.append(CurrentOffer._make((*row[:7], item, named_as.get((row[0], row[3]), ()))))
    return offers


def _stores(hosts: dict[str, str | None], names: dict[str, str | None]) -> dict[str, str]:
    """Collections are one store if they have one name or, having none, one host."""
    named_at: dict[str | None, set[str]] = defaultdict(set)
    for collection, name in names.items():
        if name and hosts.get(collection):
            named_at[hosts[collection]].add(name)
    return {
        collection: name or min(named_at[hosts.get(collection)], default=hosts.get(collection)) or collection
        for collection, name in names.items()
    }


def offers_digest(connection: Connection) -> str:
    """Changes with what the offers are, but not with their prices, their stock or their places on a page."""
    described = "collection, offer_key, title, variant, store, gtin, mpn, condition, pack, specs"
    digest = rows.fetch(connection, f"SELECT sum(hash({described})) FROM _fiex.latest_records")
    return str([digest, sorted(rows.fetch(connection, _HOSTS), key=str)])


def places_digest(connection: Connection) -> str:
    query = "SELECT sum(hash(collection, page, position, offer_key, title, store)) FROM _fiex.offers"
    return str(rows.fetch(connection, query)[0][0])


def carry_matches_over(draft: Draft, fingerprint: str) -> bool:
    """Moves each match to its offer's new place on the pages. Returns False if they must be made anew."""
    if rows.fetch(draft.reader, "FROM _fiex.last_matching") != [(fingerprint,)]:
        return False
    carried = rows.fetch(draft.reader, _CARRIED_MATCHES)
    if any(row[-1] != 1 for row in carried):
        return False
    rows.synchronise(draft, "_fiex.matches", [row[:-1] for row in carried])
    return True


def remember_named_products(draft: Draft, names: Collection[str]) -> None:
    """A correction that joins or splits a product changes its id, and must go on meaning the same offers."""
    kept = [row for row in rows.fetch(draft.reader, "FROM _fiex.named_products") if row[0] in names]
    new = sorted(set(names) - {row[0] for row in kept})
    query = "SELECT DISTINCT product, collection, offer_key FROM _fiex.product_members WHERE product IN ?"
    rows.synchronise(
        draft, "_fiex.named_products", kept + (rows.fetch(draft.reader, query, new) if new else [])
    )


def known_members(connection: Connection) -> list[Member]:
    """Those that a current offer could be, or be a copy of."""
    return [Member(*row) for row in rows.fetch(connection, _MEMBERS)]


def next_matching(connection: Connection) -> int:
    return int(rows.fetch(connection, "SELECT coalesce(max(since), 0) + 1 FROM _fiex.product_members")[0][0])


def store_matches(
    draft: Draft, matches: Collection[Row], moved: Collection[Member], fingerprint: str
) -> None:
    rows.synchronise(draft, "_fiex.last_matching", [(fingerprint,)])
    draft.writer.execute("DELETE FROM _fiex.matches")
    rows.insert(draft.writer, "_fiex.matches", matches)
    keys = {member[:3] for member in moved}
    rows.delete(draft.writer, ["_fiex.product_members"], ["collection", "offer_key", "title"], keys)
    rows.insert(draft.writer, "_fiex.product_members", moved)


def unapplied_corrections(connection: Connection) -> list[tuple[int, str]]:
    return rows.fetch(connection, "FROM _fiex.unapplied_corrections ORDER BY ALL")


def store_unapplied_corrections(draft: Draft, lines: Collection[tuple[int, str]]) -> None:
    rows.synchronise(draft, "_fiex.unapplied_corrections", lines)
