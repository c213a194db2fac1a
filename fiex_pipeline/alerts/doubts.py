"""Holds an offer's changes back while its price is doubtful, and then tells what they came to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

Change = dict[str, Any]

_MOVES = ("fell", "rose")
_ARRIVALS = ("new", "back_in_stock")
_STOCK = ("sold_out", "back_in_stock")


class Doubt(NamedTuple):
    """A row of _fiex.alert_doubts."""

    trusted_price: Decimal | None
    held_since: datetime


def hold(doubts: dict[str, Doubt], changes: Iterable[Change]) -> None:
    """`changes` come oldest first, and `doubts` are by offer key."""
    for change in changes:  # at one time a move comes before an event, so it gives the price
        price = change["new_price"] if change["event"] in _STOCK else change["old_price"]
        doubts.setdefault(change["offer_key"], Doubt(price, change["captured_at"]))


def release(
    doubts: dict[str, Doubt], changes: Iterable[Change], is_sure: Mapping[str, bool], now: datetime
) -> Iterator[Change]:
    """The net changes of the offers that are in doubt no more. `is_sure` has those with a price now."""
    held = defaultdict(list)
    for change in changes:
        if (doubt := doubts.get(change["offer_key"])) and change["captured_at"] >= doubt.held_since:
            held[change["offer_key"]].append(change)
    for key in [key for key in doubts if is_sure.get(key, True)]:
        trusted = doubts.pop(key).trusted_price
        yield from _net_event([each for each in held[key] if each["event"] not in _MOVES], held[key])
        moves = [each for each in held[key] if each["event"] in _MOVES]
        if key not in is_sure:  # its next price would be compared with a doubtful one
            doubts[key] = Doubt(trusted, now)
        elif moves and trusted and trusted != moves[-1]["new_price"]:
            yield _move_from(trusted, moves[-1])


def _net_event(events: Sequence[Change], changes: Sequence[Change]) -> Iterator[Change]:
    """An offer that went and came back, or came and went, is no news."""
    if events and (events[0]["event"] in _ARRIVALS) == (events[-1]["event"] in _ARRIVALS):
        if events[0]["event"] in _ARRIVALS:
            moved = dict.fromkeys(("old_price", "change", "change_percent"))
            yield changes[-1] | moved | {"event": events[0]["event"]}
        else:
            yield events[-1]


def _move_from(old: Decimal, move: Change) -> Change:
    change = move["new_price"] - old
    event, percent = "fell" if change < 0 else "rose", float(round(100 * change / old, 2))
    return move | {"event": event, "old_price": old, "change": change, "change_percent": percent}
