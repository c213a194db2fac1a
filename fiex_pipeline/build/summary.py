"""What a run tells of its results."""

from collections import Counter

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.ingest import lies_under, roots_of
from fiex_pipeline.model.run import CollectionSummary, FailedCheck, PageNote, RunSummary
from fiex_pipeline.store import rows

_COLLECTIONS = """
    SELECT
        collection,
        coalesce(max(value) FILTER (name = 'pages'), 0)::INTEGER,
        coalesce(max(value) FILTER (name = 'offers'), 0)::INTEGER,
        coalesce(max(value) FILTER (name = 'price_share'), 0),
        coalesce(list(subject ORDER BY value DESC, subject) FILTER (name = 'pack_offers'), []),
        max(value) FILTER (name = 'record_f1')
    FROM metrics SEMI JOIN _fiex.latest USING (collection, snapshot)
    GROUP BY collection ORDER BY collection
"""
_EMPTY = """
    SELECT collection, path, page, concat_ws('; ', 'no offers found', reason)
    FROM _fiex.files SEMI JOIN _fiex.latest USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts USING (collection, snapshot, page)
    ANTI JOIN labelled_records USING (collection, snapshot, page)
    ANTI JOIN page_errors USING (collection, snapshot, page)
    ORDER BY ALL
"""


def summarise(build: Build) -> RunSummary:
    """Of collections that were not chosen too, or a run of one would turn another's failed check green."""
    connection, shown = build.draft.reader, build.plan.under_path
    roots = roots_of(build.request.paths)
    skipped = build.survey.scan.skipped if build.survey else {}
    errors = rows.fetch(connection, "SELECT collection, path, page, cause FROM page_errors ORDER BY ALL")
    failures = rows.fetch(
        connection, "SELECT collection, name, message FROM checks WHERE NOT passed ORDER BY ALL"
    )
    empty = rows.fetch(connection, _EMPTY)
    return RunSummary(
        build.draft.path,
        [
            CollectionSummary._make([*row, row[0] in build.relabelled])
            for row in rows.fetch(connection, _COLLECTIONS)
            if row[0] in shown
        ],
        [PageNote(*row[1:]) for row in errors if lies_under(row[1], roots)],
        [PageNote(*row[1:]) for row in empty if row[0] in shown],
        [FailedCheck(*row) for row in failures if row[0] in shown],
        dict(sum(map(Counter, skipped.values()), Counter[str]())),
        tuple(fault.text for fault in build.faults.faults),
    )
