"""Make a new database's tables and views, or bring an older one's up to this release's format."""

from collections.abc import Callable

from duckdb import CatalogException, DuckDBPyConnection

from fiex_pipeline.store import schema, views
from fiex_pipeline.store.history import upgrading
from fiex_pipeline.store.schema import Relation, identifier

_FORMAT_1_VIEWS = ("offers", "offer_values", "price_history", "price_changes", "offer_events")
_FROM_FORMAT_1 = f"""
    INSERT INTO _fiex.public_views
    SELECT view_name, comment FROM duckdb_views()
    WHERE schema_name = 'main' AND contains(sql, '_fiex.') AND comment IS NOT NULL AND (
        view_name IN {_FORMAT_1_VIEWS}
        OR view_name IN (SELECT pack || '_offers' FROM _fiex.packs WHERE has_view)
    );
    INSERT INTO _fiex.page_facts (collection, snapshot, page, page_url, page_type, offers, next_url, reason)
    SELECT
        collection, snapshot, page, page_url, if(count(position) > 0, 'listing', 'none'), count(position),
        NULL, if(count(position) > 0, NULL, 'no offers found')
    FROM raw_pages
    ANTI JOIN page_errors USING (collection, snapshot, page)
    LEFT JOIN labelled_records USING (collection, snapshot, page)
    GROUP BY collection, snapshot, page, page_url
"""
# Format 2 kept each undelivered alert as its text, addressed to a hash of its rule.
_FROM_FORMAT_2 = """
    INSERT INTO _fiex.alerts BY NAME
    SELECT DISTINCT
        collection, md5(concat(collection, captured_at, line)) AS event_id, rule AS recipient, captured_at,
        '' AS subject, 100 AS importance, line AS text, false AS is_delivered
    FROM _fiex.alert_outbox;
    DROP TABLE _fiex.alert_outbox;
    DROP TABLE _fiex.alert_marks;
    DROP TABLE _fiex.alert_doubts
"""


def upgrade(connection: DuckDBPyConnection, notify: Callable[[str], None]) -> None:
    """No fact is lost. Raises CatalogException if a file that is new to FIEX has a name that it needs."""
    version = schema.stored_version(connection)
    connection.execute("CREATE SCHEMA IF NOT EXISTS _fiex")
    if version:
        upgrading.make_room(connection, version)
    for relation in sorted(schema.relations(), key=lambda relation: relation.kind == "VIEW"):
        if relation.kind == "VIEW":
            connection.execute(f"CREATE OR REPLACE VIEW {relation.name}{relation.body}")
        elif version and schema.column_comments(connection, relation.name):
            _alter(connection, relation)
        else:
            connection.execute(f"CREATE TABLE {relation.name}{relation.body}")
        schema.comment_on(
            connection, relation.kind, relation.name, relation.comment, relation.column_comments
        )
    if version == 1:
        connection.execute(_FROM_FORMAT_1)
    elif version == 2:
        connection.execute(_FROM_FORMAT_2)
    if version:
        upgrading.upgrade_history(connection, version)
    elif taken := sorted(set(_FORMAT_1_VIEWS) - views.unpublished(connection)):
        raise CatalogException(", ".join(taken))
    views.withdraw(connection, schema.public_names())
    views.publish_own(connection, notify)
    connection.execute(f"DELETE FROM fiex_format; INSERT INTO fiex_format VALUES ({schema.FORMAT})")


def _alter(connection: DuckDBPyConnection, table: Relation) -> None:
    """Add the columns that the table lacks, and widen those whose type has changed."""
    connection.execute(f"CREATE OR REPLACE TEMP TABLE wanted{table.body}")
    stored = _types(connection, table.name)
    for column, kind in _types(connection, "wanted").items():
        if column not in stored:
            connection.execute(f"ALTER TABLE {table.name} ADD COLUMN {identifier(column)} {kind}")
        elif stored[column] != kind:
            connection.execute(f"ALTER TABLE {table.name} ALTER {identifier(column)} TYPE {kind}")
    connection.execute("DROP TABLE wanted")


def _types(connection: DuckDBPyConnection, table: str) -> dict[str, str]:
    return {name: kind for name, kind, *_ in connection.execute(f"DESCRIBE {table}").fetchall()}
