"""How an event reads in a digest, and how important it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from fiex_pipeline.formats.rows import plain_amount, printable
from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.sources import urls

Event = Mapping[str, Any]

# A fall or an undercut adds its percentage, so the largest comes first.
_IMPORTANCE = {
    "stopped": 300,
    "fell": 100,
    "undercut": 100,
    "back_in_stock": 60,
    "recovered": 50,
    "new": 30,
    "rose": 20,
    "sold_out": 10,
    "gone": 0,
}
_FALL_OF_SOLD_OUT = 40
_MOST_VARIANTS_NAMED = 12


class DigestEntry(NamedTuple):
    events: Sequence[Event]
    importance: float
    text: str


def describe_changes(changes: Iterable[Event]) -> Iterator[DigestEntry]:
    """An entry a change, but one for all the variants of a product that moved together."""
    groups = defaultdict(list)
    for change in changes:
        is_groupable = change["variant"] and change["event"] != "undercut"
        product = (change["title"], urls.parse(change["url"]).path) if is_groupable else change["event_id"]
        groups[product, change["event"], change["captured_at"]].append(change)
    for group in groups.values():
        text = _undercut(group[0]) if group[0]["event"] == "undercut" else _change(group)
        yield DigestEntry(group, max(map(_importance, group)), text)


def describe_watch(event: Event) -> DigestEntry:
    watch = event["watch"] or event["collection"]
    if event["event"] == "stopped":
        text = f"{watch} has stopped working: {event['cause']}"
    else:
        text = f"{watch} works again"
    return DigestEntry([event], _IMPORTANCE[event["event"]], _lines(text))


def _importance(change: Event) -> float:
    percent = abs(change["change_percent"] or change.get("gap_percent") or 0)
    if change["event"] == "fell" and change["in_stock"] is False:
        return _FALL_OF_SOLD_OUT + percent / 100
    is_saving = change["event"] in ("fell", "undercut")
    return float(_IMPORTANCE[change["event"]] + (percent if is_saving else min(percent, 100) / 100))


def _change(group: Sequence[Event]) -> str:
    first = group[0]
    head = first["event"].replace("_", " ").capitalize()
    if percents := {_percent(each["change_percent"]) for each in group if each["change_percent"]}:
        largest = _percent(max(abs(each["change_percent"] or 0) for each in group))
        head += f" {largest}" if len(percents) == 1 else f" up to {largest}"
    variants_by_prices = defaultdict(list)
    for each in group:
        variants_by_prices[_prices(each)].append(each["variant"])
    prices = "; ".join(
        ": ".join(filter(None, (_names(variants), prices))) for prices, variants in variants_by_prices.items()
    )
    place = first["store"] or first["collection"]
    return _lines(
        f"{head}: {first['title']}", f"{prices} at {place}" if prices else f"At {place}", first["url"]
    )


def _prices(change: Event) -> str:
    amounts = [each for each in (change["old_price"], change["new_price"]) if each is not None]
    text = _money(amounts, change["currency"] or change["currency_raw"])
    is_unsure = change["confidence"] is not None and change["confidence"] < UNSURE_BELOW
    notes = {
        "sold out": change["event"] in ("fell", "rose") and change["in_stock"] is False,
        "unsure price": change["new_price"] is not None and is_unsure,
    }
    return " ".join([text, *(f"({note})" for note, applies in notes.items() if applies)])


def _names(variants: Sequence[str | None]) -> str:
    named = list(filter(None, variants))
    rest = len(named) - _MOST_VARIANTS_NAMED
    return ", ".join(named[:_MOST_VARIANTS_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _undercut(change: Event) -> str:
    theirs = _money([change["price"]], change["currency"] or change["currency_raw"])
    mine = _money([change["my_price"]], change["my_currency"])
    title = " ".join(filter(None, (change["title"], change["variant"])))
    return _lines(
        f"Undercut by {_percent(change['gap_percent'])} on {change['my_sku']}: {title}",
        f"{theirs} at {change['store']}, against your {mine}",
        change["url"],
    )


def _percent(value: float) -> str:
    return f"{abs(value):.0f}%" if abs(value) >= 1 else f"{abs(value):.2g}%"


def _money(amounts: Sequence[Decimal], currency: str | None) -> str:
    written = " → ".join(str(plain_amount(amount)) for amount in amounts)
    return f"{written} {currency}" if written and currency else written


def _lines(*lines: str | None) -> str:
    return "\n".join(_inert(line) for line in lines if line)


def _inert(text: str) -> str:
    """A title must not call a whole chat room."""
    text = " ".join(printable(text).split())
    for call in ("@everyone", "@here", "@channel", "@all", "@**", "<!", "<@"):
        text = text.replace(call, f"{call[0]}\u200b{call[1:]}")
    return text
