-- A computed column must have the same type in every DuckDB since 1.4, or older clients refuse the view.

-- Private: the snapshot that `offers` shows of each collection.
CREATE VIEW _fiex.latest AS
SELECT collection, max(snapshot) AS snapshot FROM _fiex.results WHERE stage = 'labelled_records' GROUP BY 1;

-- Private: the labelled_records of each collection's latest snapshot.
CREATE VIEW _fiex.latest_records AS
SELECT * FROM labelled_records SEMI JOIN _fiex.latest USING (collection, snapshot);

-- A row an offer of each collection's latest snapshot.
CREATE VIEW _fiex.offers AS
SELECT
    collection, page, position, title, price, list_price, max_price, currency, currency_raw,
    instalments, instalment_price, in_stock, sponsored, url, image, pack, confidence,
    store, snapshot, captured_at, offer_key,
    extractor, product_id, gtin, mpn, condition, member_price, unit_price, unit
FROM _fiex.latest_records;

-- A row a readable page of each collection's latest snapshot.
CREATE VIEW _fiex.pages AS
SELECT collection, page, page_url, page_type, offers, next_url, reason, snapshot
FROM _fiex.page_facts SEMI JOIN _fiex.latest USING (collection, snapshot);

-- A row a labelled value of `offers`. Join on collection, page and position.
CREATE VIEW _fiex.offer_values AS
SELECT
    collection, page, position,
    span.attribute AS attribute,
    span.text AS value, -- The value as written.
    span.source AS source, -- The text that holds the value: 'title', or 'details' for the card's spec list.
    span.start AS span_start, -- The value's first character in that text, from 0.
    span."end" AS span_end, -- The character after the value's last.
    span.confidence AS confidence -- How sure the label is, from 0 to 1.
FROM (SELECT collection, page, position, unnest(spans) AS span FROM _fiex.latest_records);

-- Private: the observations of each visit.
CREATE VIEW _fiex.sightings AS
SELECT visits.visit, visits.collection, visits.role, captures.page, captures.captured_at, observations.*
FROM _fiex.visits AS visits
JOIN _fiex.captures AS captures USING (capture)
JOIN _fiex.observations AS observations USING (capture);

-- Private: the keys that have stood for several prices at once.
CREATE VIEW _fiex.ambiguous_keys AS
SELECT DISTINCT collection, offer_key
FROM (SELECT *, starts_with(offer_key, 'title:') AS by_title FROM _fiex.sightings)
-- An id at another price on a page that was not saved again has moved; a title may be another product's.
WHERE role = 'fresh' OR (role = 'kept' AND by_title)
GROUP BY collection, visit, offer_key, by_title
HAVING min(price) < max(price) OR (by_title AND count(price) BETWEEN 1 AND count(*) - 1);

-- Every observation of an offer, kept after its page is replaced or deleted, until `fiex forget`.
CREATE VIEW _fiex.price_history AS
SELECT
    collection, offer_key, title, price, currency, captured_at,
    list_price, currency_raw, in_stock, url, snapshot, page, position,
    keys.offer_key IS NOT NULL AS ambiguous -- Whether the key has stood for several prices at once.
FROM _fiex.captures
JOIN _fiex.observations USING (capture)
LEFT JOIN _fiex.ambiguous_keys AS keys USING (collection, offer_key);

-- Each time that an offer's price moved. Ambiguous keys and changes of currency are left out.
CREATE VIEW _fiex.price_changes AS
WITH prices AS (
    SELECT DISTINCT ON (visit, offer_key) *
    FROM _fiex.sightings ANTI JOIN _fiex.ambiguous_keys USING (collection, offer_key)
    WHERE role = 'fresh' AND price IS NOT NULL
    ORDER BY visit, offer_key, page, position
), steps AS (
    SELECT
        *,
        lag(price) OVER offer AS old_price,
        lag(currency) OVER offer AS old_currency,
        lag(currency_raw) OVER offer AS old_currency_raw,
        lag(captured_at) OVER offer AS old_captured_at
    FROM prices
    WINDOW offer AS (PARTITION BY collection, offer_key ORDER BY captured_at, visit)
)
SELECT
    collection, offer_key, title,
    old_price, -- The price when the offer last showed one.
    price AS new_price, -- The price that it moved to.
    (price - old_price)::DECIMAL(19, 4) AS change, -- The new price less the old.
    round(100 * (price - old_price) / nullif(old_price, 0), 2) AS change_percent, -- The change over the old price.
    currency,
    old_captured_at, -- When the old price was last seen, in UTC.
    captured_at, url
FROM steps
WHERE price <> old_price
    AND coalesce(currency = old_currency, currency_raw IS NOT DISTINCT FROM old_currency_raw);

-- What is new, gone, sold out or back in stock since the time before that a collection was saved.
CREATE VIEW _fiex.offer_events AS
WITH timeline AS (
    -- A visit without any offer (a block page, a redesign) is not here, so nothing is gone by it.
    SELECT
        collection, visit,
        max(captured_at) AS visited_at,
        row_number() OVER visits AS step,
        lead(max(captured_at)) OVER visits AS next_visited_at
    FROM _fiex.sightings
    GROUP BY collection, visit
    WINDOW visits AS (PARTITION BY collection ORDER BY max(captured_at), visit)
), listed AS (
    SELECT DISTINCT ON (visit, offer_key) *, in_stock IS NOT false AS available
    FROM _fiex.sightings JOIN timeline USING (collection, visit)
    ORDER BY visit, offer_key, role, available DESC, page, position
), steps AS (
    SELECT
        *,
        lag(step) OVER offer AS step_before,
        lead(step) OVER offer AS step_after,
        lag(available) OVER offer AS was_available
    FROM listed
    WINDOW offer AS (PARTITION BY collection, offer_key ORDER BY step)
), events AS (
    SELECT *, visited_at AS noticed_at, CASE
        WHEN step_before IS NULL THEN 'new'
        WHEN available AND (step_before < step - 1 OR NOT was_available) THEN 'back_in_stock'
        WHEN was_available AND NOT available THEN 'sold_out'
    END AS event
    FROM steps
    WHERE step > 1
    UNION ALL
    SELECT *, next_visited_at, 'gone'
    FROM steps
    WHERE next_visited_at IS NOT NULL AND step_after IS DISTINCT FROM step + 1
)
SELECT
    collection, offer_key, title,
    event, -- 'new', 'gone', 'sold_out' or 'back_in_stock'.
    noticed_at AS captured_at, -- When the pages that show the event were saved, in UTC.
    price, -- The price then or, for an offer that is gone, its last.
    currency, url
FROM events
WHERE event IS NOT NULL;
