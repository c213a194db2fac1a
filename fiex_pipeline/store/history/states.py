"""Save and load the fold's state.

Two are kept: the present one, and the one before the last batch. So a run can add a batch or fold the last
one again without going through the whole history.
"""

from datetime import datetime

import msgspec

from fiex_pipeline.history.state import OfferState, State, Status
from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection

MOST_GONE_OFFERS = 200_000  # that are remembered, so that memory has a bound. One before them returns as new
TABLES = ("_fiex.offer_states", "_fiex.collection_states")

_OFFER = msgspec.json.Decoder(OfferState)


def batches_folded(connection: Connection, collection: str) -> int:
    query = "SELECT coalesce(max(batches), 0) FROM _fiex.collection_states WHERE collection = ?"
    return int(rows.fetch(connection, query, collection)[0][0])


def load(connection: Connection, collection: str, batches: int, with_offers: bool = True) -> State:
    """The state after this many batches, which is empty if none was saved."""
    where = "WHERE collection = ? AND batches = ?"
    found = rows.fetch(connection, f"SELECT state FROM _fiex.collection_states {where}", collection, batches)
    state = msgspec.json.decode(found[0][0], type=State) if found else State()
    if found and with_offers:
        query = f"SELECT offer_key, state FROM _fiex.offer_states {where} ORDER BY 1"
        state.offers = {
            key: _OFFER.decode(text) for key, text in rows.fetch(connection, query, collection, batches)
        }
    return state


def save(connection: Connection, collection: str, batches: int, state: State) -> None:
    gone = sorted(
        (each.as_of or datetime.min, key) for key, each in state.offers.items() if each.status is Status.GONE
    )
    forgotten = {key for _, key in gone[:-MOST_GONE_OFFERS]}
    offers = [
        (collection, batches, key, each.status, *_prices(each), _json(each))
        for key, each in state.offers.items()
        if each.status is not Status.UNSEEN and key not in forgotten
    ]
    rows.insert(connection, "_fiex.offer_states", offers)
    rest = _json(State({}, state.watches, state.habits))
    connection.execute("INSERT INTO _fiex.collection_states VALUES (?, ?, ?)", [collection, batches, rest])


def keep_only(connection: Connection, collection: str, batches: int) -> None:
    for table in TABLES:
        connection.execute(
            f"DELETE FROM {table} WHERE collection = ? AND batches <> ?", [collection, batches]
        )


def _prices(offer: OfferState) -> tuple[str | None, str | None]:
    """The trusted one and the doubted one."""
    if not offer.prices:
        return None, None
    price = offer.prices[0]
    return f"{price.amount:f}", f"{price.doubted[0]:f}" if price.doubted else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
