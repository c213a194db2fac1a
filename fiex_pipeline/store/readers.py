"""Read the published offers back as the pipeline's own types."""

from collections.abc import Iterator
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from fiex_pipeline.model.fields import STORED_FIELDS
from fiex_pipeline.model.offer import StoredOffer, Value
from fiex_pipeline.store.rows import BATCH_ROWS
from fiex_plugins.pack import SpecValue

_COLUMNS = (*STORED_FIELDS, "store", "captured_at", "offer_key")
# Several times quicker than DuckDB's own conversion of structs.
_SPANS_AS_JSON = """
    to_json([json_array(s.attribute, s.text, s.start, s."end", s.confidence, s.source) FOR s IN spans])
"""
_FRACTIONAL_SPECS = """
    SELECT DISTINCT name
    FROM (SELECT DISTINCT specs, unnest(json_keys(specs)) AS name FROM _fiex.latest_records)
    WHERE json_type(specs, name) = 'DOUBLE'
"""
_SPANS = msgspec.json.Decoder(tuple[Value, ...])


def read_offers(connection: DuckDBPyConnection) -> Iterator[StoredOffer]:
    """The `offers` view with each offer's values and specs, in page order. It occupies the connection."""
    fractional = [name for (name,) in connection.execute(_FRACTIONAL_SPECS).fetchall()]
    result = connection.execute(f"""
        SELECT {", ".join(_COLUMNS)}, {_SPANS_AS_JSON}, specs
        FROM _fiex.latest_records ORDER BY collection, page, position
    """)
    while rows := result.fetchmany(BATCH_ROWS):
        for *scalars, spans, specs in rows:
            yield StoredOffer(
                **{name: _frozen(value) for name, value in zip(_COLUMNS, scalars, strict=True)},
                spans=_SPANS.decode(spans),
                specs=_with_floats(msgspec.json.decode(specs), fractional),
            )


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _with_floats(specs: dict[str, SpecValue], names: list[str]) -> dict[str, SpecValue]:
    """A reader that takes a column's type from its first rows fails on 14 followed by 15.6."""
    return specs | {name: float(value) for name in names if isinstance(value := specs.get(name), int)}


def read_page_names(connection: DuckDBPyConnection) -> list[tuple[str, str]]:
    """The collection and name of each readable page behind `offers`, whether or not it has any."""
    return connection.execute("""
        SELECT collection, page
        FROM raw_pages
        SEMI JOIN _fiex.latest USING (collection, snapshot)
        ANTI JOIN page_errors USING (collection, snapshot, page)
        ORDER BY ALL
    """).fetchall()


def read_empty_pages(connection: DuckDBPyConnection) -> list[tuple[str, str, str, str]]:
    """The collection, path, name and reason of the latest snapshots' pages that might have had offers."""
    return connection.execute("""
        SELECT collection, path, page, concat_ws('; ', 'no offers found', reason)
        FROM _fiex.page_facts
        SEMI JOIN _fiex.latest USING (collection, snapshot)
        JOIN _fiex.files USING (collection, snapshot, page)
        WHERE offers = 0 AND reason_code IS DISTINCT FROM 'unchanged'
        ORDER BY ALL
    """).fetchall()
