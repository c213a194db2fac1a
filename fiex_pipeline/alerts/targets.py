"""Writes the rule for a target price into a folder's fiex.yaml."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from fiex_pipeline.alerts.rules import rules_for
from fiex_pipeline.sources.settings_file import editing, put
from fiex_pipeline.store.schema import literal
from fiex_plugins.errors import FiexError


def add_target_price(
    folder: Path,
    price: Decimal,
    links: Sequence[str] = (),
    variants: Sequence[str] = (),
    notify: str | None = None,
) -> str:
    """Adds a rule for offers that come to `price` or less, and returns its condition.

    Empty `links` or `variants` mean any. Without `notify`, it goes to the folder's nearest recipient.
    """
    if not (price.is_finite() and price > 0):
        raise FiexError(f"a target price must be a number above 0, not {price}")
    rules = rules_for(folder.resolve())
    if not (notify or rules):
        raise FiexError("say where to send the alert, as this folder has no `notify` yet")
    conditions = ["event in ('fell', 'new', 'back_in_stock')", f"price <= {price:f}"]
    for column, values in (("url", links), ("variant", variants)):
        if values:
            conditions.append(f"{column} in ({', '.join(map(literal, dict.fromkeys(values)))})")
    alert = {"when": " and ".join(conditions), "notify": notify or rules[-1].notify}
    with editing(folder) as settings:
        if not isinstance(written := settings.get("alerts"), list):
            put(settings, "alerts", [written, alert] if written else [alert])
        elif alert not in written:
            put(written, len(written), alert)
    return alert["when"]
