"""What fell, rose, appeared, went, sold out or came back."""

from datetime import datetime

_COLUMNS = """
    collection, event, title, variant, old_price, new_price, change_percent, currency, captured_at,
    url, offer_key
"""
_ORDER = "ORDER BY collection, change_percent NULLS LAST, event, title, captured_at, variant, offer_key"

_OF_THE_LATEST_VISITS = """
    FROM _fiex.all_changes
    SEMI JOIN (SELECT collection, max(batch) AS batch FROM _fiex.visits GROUP BY 1) USING (collection, batch)
"""


def changes_query(since: datetime | None) -> tuple[str, list[object]]:
    """The query and its parameters. By default, what each collection's latest saving showed."""
    if since is None:
        return f"SELECT {_COLUMNS} FROM ({_OF_THE_LATEST_VISITS}) {_ORDER}", []
    return f"SELECT {_COLUMNS} FROM _fiex.all_changes WHERE captured_at >= ? {_ORDER}", [since]
