"""Read the published offers back as the pipeline's own types."""

from collections.abc import Iterator

import msgspec
from duckdb import DuckDBPyConnection

from fiex_pipeline.formats import LATER_FIELDS, SCALAR_FIELDS
from fiex_pipeline.model.offer import Offer, Value

_BATCH_ROWS = 2048
_COLUMNS = (*SCALAR_FIELDS, *LATER_FIELDS, "details")
# Several times quicker than DuckDB's own conversion of structs.
_SPANS_AS_JSON = """
    to_json([json_array(s.attribute, s.text, s.start, s."end", s.confidence, s.source) FOR s IN spans])
"""
_SPANS = msgspec.json.Decoder(tuple[Value, ...])


def read_offers(connection: DuckDBPyConnection) -> Iterator[Offer]:
    """The `offers` view with each offer's values and specs, in page order. It occupies the connection."""
    result = connection.execute(f"""
        SELECT {", ".join(_COLUMNS)}, {_SPANS_AS_JSON}, specs
        FROM _fiex.latest_records ORDER BY collection, page, position
    """)
    while rows := result.fetchmany(_BATCH_ROWS):
        for *scalars, spans, specs in rows:
            yield Offer(
                **dict(zip(_COLUMNS, scalars, strict=True)),
                spans=_SPANS.decode(spans),
                specs=msgspec.json.decode(specs),
            )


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
        FROM _fiex.pages JOIN _fiex.files USING (collection, snapshot, page)
        WHERE offers = 0 AND NOT starts_with(coalesce(reason, ''), 'unchanged')
        ORDER BY ALL
    """).fetchall()
