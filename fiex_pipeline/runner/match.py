"""`match`, and why two offers were or were not matched. Only a call that names a database loads DuckDB."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from fiex_pipeline.matching.answers import Answer, write_answers
from fiex_pipeline.matching.catalogue import CatalogueMatching, RowMatches, match_against
from fiex_pipeline.matching.corrections import (
    SKU,
    applied,
    corrections_beside,
    corrections_of,
    read_corrections,
)
from fiex_pipeline.matching.explanation import explain_pair, explain_row
from fiex_pipeline.matching.ids import new_id
from fiex_pipeline.matching.items import CurrentOffer, Given, Known, Level, Match, MatchItem
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.matcher import group_items
from fiex_pipeline.matching.products import members_by_group
from fiex_pipeline.matching.rows import ListedRow, read_rows, rows_of
from fiex_pipeline.matching.words import squeeze
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack
from fiex_plugins.registry import load_packs

if TYPE_CHECKING:
    from fiex_pipeline.store.rows import Connection

Location = str | PathLike[str]
Warn = Callable[[str], None]


def match(
    rows: Location | Iterable[Mapping[str, object]],
    *,
    level: Level = "same",
    db: Location | None = None,
    corrections: Location | None = None,
) -> list[Match]:
    """Each row's product, in the rows' order. With `db`, it is that database's product, or None.

    `rows` is a file of JSON lines, a CSV file, a workbook, or mappings. Each row has `id` and `title`, and
    optionally `store`, `price`, `currency`, `gtin`, `brand`, `mpn` and `condition`.
    Raises FiexError if a file cannot be read.
    """
    warn = logging.getLogger("fiex").warning
    listed = read_rows(Path(rows), warn) if isinstance(rows, str | PathLike) else rows_of(rows, warn)
    return match_rows(
        listed, level, Path(db) if db else None, Path(corrections) if corrections else None, warn
    )


def match_rows(
    rows: Sequence[ListedRow], level: Level, db: Path | None, corrections: Path | None, warn: Warn
) -> list[Match]:
    if level not in get_args(Level):
        raise FiexError(f"the level is 'same' or 'possible', not {level!r}")
    if db:
        return _match_to_database(rows, level, db, corrections, warn)
    items = labelled([row.item for row in rows], load_packs(warn))
    names = [Known([row.item.store, SKU], [row.id, row.item.title]) for row in rows]
    groups, confidence = group_items(items, _given(corrections, names, warn)).at(level)
    ids = _new_ids(rows, groups)
    return [
        Match(row.id, ids[group], sure, item.title, item.price, item.currency)
        for row, item, group, sure in zip(rows, items, groups, confidence, strict=True)
    ]


def match_catalogue(
    rows: Sequence[ListedRow],
    connection: "Connection",
    db: Path,
    *,
    without: str | None = None,
    packs: Mapping[str, Pack] | None = None,
) -> list[RowMatches]:
    """Each row's matching offers and its best candidates, in the rows' order.

    `connection` is a run's draft, once its products are made, or a published file. `db` locates the
    corrections. `without` names a collection that is the user's own store.
    Raises FiexError if the corrections cannot be read.
    """
    from fiex_pipeline.store.products import current_offers

    offers = [offer for offer in current_offers(connection) if offer.collection != without]
    return match_against(rows, offers, corrections_of(db), load_packs() if packs is None else packs)


def record_answers(db: Path, answers: Sequence[Answer]) -> Path:
    """Writes the answers to the database's corrections, and returns that file. The next run applies them.

    An answer replaces any earlier one about the same pair. Raises FiexError, and writes nothing, if an
    answer names no current offer or the file cannot be read.
    """
    write_answers(corrections_beside(db), answers, _current_offers(db))
    return corrections_beside(db)


def _match_to_database(
    rows: Sequence[ListedRow], level: Level, db: Path, corrections: Path | None, warn: Warn
) -> list[Match]:
    offers = _current_offers(db)
    if not any(offer.product for offer in offers):
        raise FiexError(f"{db}: it has no products yet. `fiex run` makes them.")
    if not all(offer.product for offer in offers):
        warn(f"{db}: some offers have no product yet. `fiex run` gives them one")
    given = corrections_of(db)
    if corrections:
        names = [Known([row.item.store, SKU], [row.id, row.item.title]) for row in rows]
        _given(corrections, [*names, *(offer.known_as for offer in offers)], warn)
        given += read_corrections(corrections)
    matches = []
    for found in match_against(rows, offers, given, load_packs(warn)):
        best = next((each for each in found.candidates if each.level in ("same", level)), None)
        product, confidence = (best.product, best.probability) if best else (None, None)
        item = found.item
        matches.append(Match(found.id, product, confidence, item.title, item.price, item.currency))
    return matches


def explain_titles(first: str, second: str) -> str:
    """Why two titles, of two stores that list nothing else, are or are not one product."""
    return explain_pair(
        labelled([MatchItem(first, "store A"), MatchItem(second, "store B")], load_packs()), 0, 1
    )


def explain_offers(db: Path, first: str, second: str, warn: Warn) -> str:
    """Why two current offers, or a row and an offer, are or are not one product.

    An offer is named by its offer_key, its link, its title, or words of its title and collection. The first
    name may also be a SKU of the database's catalogue, or a title that is no offer's.
    """
    offers = _current_offers(db)
    rows, own_collection = _stored_catalogue(db)
    skus = [row.id for row in rows]
    if first not in skus and _places(offers, first):
        path = corrections_beside(db)
        given = _given(path if path.exists() else None, [offer.known_as for offer in offers], warn, skus)
        return explain_pair(
            [offer.item for offer in offers], _find(offers, first), _find(offers, second), given
        )
    if first in skus:
        offers = [offer for offer in offers if offer.collection != own_collection]
    else:
        rows, skus = [ListedRow(first, MatchItem(first))], [first]
    offer = _find(offers, second)
    return explain_row(
        CatalogueMatching(rows, offers, corrections_of(db), load_packs(warn)), skus.index(first), offer
    )


def _stored_catalogue(db: Path) -> tuple[list[ListedRow], str | None]:
    """Its rows, and the collection that it was taken from, if any."""
    from fiex_pipeline.comparing.catalogue import as_listed_row
    from fiex_pipeline.store.catalogue import stored_rows, stored_source
    from fiex_pipeline.store.database import open_read_only

    with open_read_only(db) as connection:
        source = stored_source(connection)
        return list(map(as_listed_row, stored_rows(connection))), source.own_collection if source else None


def _current_offers(db: Path) -> list[CurrentOffer]:
    from fiex_pipeline.store.database import open_read_only
    from fiex_pipeline.store.products import current_offers

    with open_read_only(db) as connection:
        return current_offers(connection)


def _given(corrections: Path | None, names: list[Known], warn: Warn, skus: Sequence[object] = ()) -> Given:
    given, unapplied = applied(read_corrections(corrections) if corrections else [], names, skus)
    for line, cause in unapplied:
        warn(f"{corrections}:{line}: not applied: {cause}")
    return given


def _new_ids(rows: Sequence[ListedRow], groups: Sequence[int]) -> dict[int, str]:
    """From each product's first title, so that the rows' order does not matter."""
    ids: dict[int, str] = {}
    taken = set()
    for group, places in sorted(members_by_group(groups).items()):
        product = new_id(min(rows[place].item.title for place in places))
        if product in taken:
            product = new_id(product, group)
        ids[group] = product
        taken.add(product)
    return ids


def _places(offers: list[CurrentOffer], name: str) -> list[int]:
    words = [squeeze(word) for word in name.split()]
    return [at for at, offer in enumerate(offers) if name in offer.known_as.names] or [
        at
        for at, offer in enumerate(offers)
        for text in [squeeze(offer.collection + offer.item.full_title)]
        if all(word in text for word in words)
    ]


def _find(offers: list[CurrentOffer], name: str) -> int:
    places = _places(offers, name)
    found = list(dict.fromkeys(f"{offers[at].collection}: {offers[at].item.full_title}" for at in places))
    if not found:
        raise FiexError(f'no current offer has the key or the words "{name}"')
    exact = [
        at for at in places if squeeze(offers[at].collection + offers[at].item.full_title) == squeeze(name)
    ]
    if len(found) > 1 and not exact:
        shown = "".join(f"\n  {each}" for each in found[:8])
        raise FiexError(f'"{name}" fits {len(found)} offers. Add words, or give one of these:{shown}')
    return (exact or places)[0]
