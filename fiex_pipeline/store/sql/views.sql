-- A computed column must have the same type in every DuckDB since 1.4, or older clients refuse the view.

-- Private: the snapshot that `offers` shows of each collection.
CREATE VIEW _fiex.latest AS
SELECT collection, arg_max(snapshot, (captured_at, snapshot)) AS snapshot FROM _fiex.snapshots GROUP BY 1;

-- Private: the snapshots that runs leave alone.
CREATE VIEW _fiex.archived AS
SELECT collection, snapshot FROM _fiex.snapshots WHERE is_archived;

-- Private: the labelled_records behind `offers`.
CREATE VIEW _fiex.latest_records AS
WITH latest AS (
    FROM labelled_records SEMI JOIN _fiex.latest USING (collection, snapshot)
), watched AS (
    SELECT url FROM _fiex.watch_settings
    UNION SELECT watch FROM _fiex.visits QUALIFY batch = max(batch) OVER (PARTITION BY collection)
    UNION SELECT ''
), shown AS (
    SELECT *, captured_at AS seen_at FROM latest
    ANTI JOIN (FROM _fiex.page_facts WHERE is_superseded) USING (collection, snapshot, page)
    UNION ALL BY NAME
    SELECT records.* EXCLUDE (capture), seen_at
    FROM _fiex.last_good_records AS records JOIN _fiex.last_good_pages USING (capture)
    WHERE is_shown AND watch IN (SELECT url FROM watched) AND NOT (
        is_unread AND EXISTS (FROM latest WHERE collection = records.collection AND offer_key = records.offer_key)
    )
)
SELECT
    *,
    coalesce(date_diff('day', seen_at, (SELECT max(captured_at) FROM _fiex.visits)) > 7, false) AS stale -- Whether it was last seen over 7 days before the database's newest visit.
FROM shown;

-- A row a current offer. A page that is blocked, unchanged or not due keeps its last offers.
CREATE VIEW _fiex.offers AS
SELECT
    {offer_fields}, store, snapshot, captured_at, offer_key,
    seen_at, -- When its page was last read, or found to be unchanged, in UTC.
    stale -- Whether that is over 7 days before the database's newest visit. Comparisons leave it out.
FROM _fiex.latest_records;

-- A row a readable page of each collection's latest snapshot, and an older page whose offers are still current.
CREATE VIEW _fiex.pages AS
WITH latest AS (
    FROM _fiex.page_facts SEMI JOIN _fiex.latest USING (collection, snapshot)
), kept AS (
    SELECT collection, snapshot, page, count(*)::INTEGER AS offers
    FROM _fiex.latest_records ANTI JOIN latest USING (collection, page) GROUP BY ALL
)
SELECT collection, page, page_url, page_type, offers, next_url, reason, snapshot FROM latest
UNION ALL
SELECT collection, page, page_url, page_type, kept.offers, next_url, reason, snapshot
FROM kept LEFT JOIN _fiex.page_facts USING (collection, snapshot, page);

-- A row a labelled value of `offers`. Join on collection, page and position.
CREATE VIEW _fiex.offer_values AS
SELECT
    collection, page, position,
    span.attribute AS attribute,
    span.text AS value, -- The value as written.
    span.source AS source, -- The text that holds the value: 'title', or else the offer's details: 'details' (the card's spec list), 'data' or 'heading'.
    span.start AS span_start, -- The value's first character in that text, from 0.
    span."end" AS span_end, -- The character after the value's last.
    span.confidence AS confidence -- How sure the label is, from 0 to 1.
FROM (SELECT collection, page, position, unnest(spans) AS span FROM _fiex.latest_records);
