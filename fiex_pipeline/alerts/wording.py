"""How a change reads in a message."""

from collections.abc import Mapping
from typing import Any

from fiex_pipeline.formats.rows import plain_amount, printable

_EVENTS = {"new": "New", "gone": "Gone", "sold_out": "Sold out", "back_in_stock": "Back in stock"}


def describe_change(change: Mapping[str, Any]) -> str:
    currency = change["currency"] or change["currency_raw"] or ""
    prices = [
        str(plain_amount(price)) for price in (change["old_price"], change["new_price"]) if price is not None
    ]
    head = _EVENTS.get(change["event"]) or change["event"].capitalize()
    if change["change_percent"] is not None:
        head += f" {abs(change['change_percent']):.0f}%"
    money = f"{' → '.join(prices)} {currency}".strip() + " at " if prices else "At "
    lines = [f"{head}: {change['title']}", f"{money}{change['store'] or change['collection']}", change["url"]]
    return "\n".join(_inert(line) for line in lines if line)


def describe_failure(collection: str, failure: str) -> str:
    return _inert(f"{collection} has stopped working, and raises no price alerts until it passes: {failure}")


def _inert(text: str) -> str:
    """Apprise escapes HTML and Markdown for each service, but not the words that call a whole chat room."""
    text = " ".join(printable(text).split())
    for call in ("@everyone", "@here", "@channel", "@all", "<!", "<@"):
        text = text.replace(call, f"{call[0]}\u200b{call[1:]}")
    return text
