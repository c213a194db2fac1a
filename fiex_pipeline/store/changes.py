"""What fell, rose, appeared, went, sold out or came back."""

from datetime import datetime

_COLUMNS = (
    "collection, event, title, old_price, new_price, change_percent, currency, captured_at, url, offer_key"
)
_ORDER = "ORDER BY collection, change_percent NULLS LAST, event, title, captured_at"

_SINCE_THE_VISIT_BEFORE = """
    WITH visit_ends AS (
        SELECT visits.collection, visit, max(captured_at) AS ended_at
        FROM _fiex.visits AS visits JOIN _fiex.captures USING (capture)
        GROUP BY 1, 2
        QUALIFY row_number() OVER (PARTITION BY visits.collection ORDER BY ended_at DESC, visit DESC) = 2
    )
    FROM _fiex.all_changes JOIN visit_ends USING (collection) WHERE captured_at > ended_at
"""


def changes_query(since: datetime | None) -> tuple[str, list[object]]:
    """The query and its parameters. By default, what each collection's latest saving showed."""
    if since is None:
        return f"SELECT {_COLUMNS} FROM ({_SINCE_THE_VISIT_BEFORE}) {_ORDER}", []
    return f"SELECT {_COLUMNS} FROM _fiex.all_changes WHERE captured_at >= ? {_ORDER}", [since]
