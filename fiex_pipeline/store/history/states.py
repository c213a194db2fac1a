"""Save and load the fold's state.

Two are kept: the present one, and the one before the last batch. So a run can add a batch or fold the last
one again without going through the whole history.
"""

from collections.abc import Collection
from datetime import datetime

import msgspec

from fiex_pipeline.history.state import OfferState, State, Status
from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection, Row

MOST_GONE_OFFERS = 200_000  # that are remembered, so that memory has a bound. One before them returns as new
TABLES = OFFERS, COLLECTIONS = "_fiex.offer_states", "_fiex.collection_states"

StateKey = tuple[str, int]  # a collection, and how many of its batches had been folded

_OFFER = msgspec.json.Decoder(OfferState)


def batches_folded(connection: Connection) -> dict[str, int]:
    """By each collection that has a history."""
    return dict(rows.fetch(connection, f"SELECT collection, max(batches) FROM {COLLECTIONS} GROUP BY 1"))


def load(
    connection: Connection, keys: Collection[StateKey], with_offers: bool = True
) -> dict[StateKey, State]:
    """A state that was not saved is empty."""
    loaded = {key: State() for key in keys}
    chosen = "SEMI JOIN given USING (collection, batches)"
    with rows.given(connection, ["collection", "batches"], keys):
        for name, batches, text in rows.fetch(connection, f"FROM {COLLECTIONS} {chosen}"):
            loaded[name, batches] = msgspec.json.decode(text, type=State)
        query = f"SELECT collection, batches, offer_key, state FROM {OFFERS} {chosen} ORDER BY offer_key"
        for name, batches, key, text in rows.fetch(connection, query) if with_offers else ():
            loaded[name, batches].offers[key] = _OFFER.decode(text)
    return loaded


def as_rows(key: StateKey, state: State) -> dict[str, list[Row]]:
    """By table."""
    offers = state.offers.items()
    gone = sorted((each.as_of or datetime.min, name) for name, each in offers if each.status is Status.GONE)
    forgotten = {name for _, name in gone[:-MOST_GONE_OFFERS]}
    return {
        OFFERS: [
            (*key, name, each.status, *_prices(each), _json(each))
            for name, each in offers
            if each.status is not Status.UNSEEN and name not in forgotten
        ],
        COLLECTIONS: [(*key, _json(State({}, state.watches, state.habits)))],
    }


def _prices(offer: OfferState) -> list[str | None]:
    """The trusted one and the doubted one."""
    doubted = (each.doubted.amount for each in offer.sightings.values() if each.doubted)
    amounts = offer.last_price and offer.last_price.amount, next(doubted, None)
    return [None if amount is None else f"{amount:f}" for amount in amounts]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
