-- Price history. docs/history.md explains the model.

-- Private: each page's content at one time. It outlives the page.
CREATE TABLE _fiex.captures (
    capture BIGINT NOT NULL,
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    reading INTEGER, -- The number of one of the capture's readings. In captures, the one that price_history shows.
    requested_url VARCHAR,
    batch INTEGER, -- Counts the times that the collection was fetched or saved, from 0.
    is_changed BOOLEAN -- Whether it is yet to be folded as it now is.
);

-- Private: what the extractor made of each capture. A second reading is a baseline for the next visit.
CREATE TABLE _fiex.readings (
    capture BIGINT NOT NULL,
    reading INTEGER NOT NULL,
    extractor_version VARCHAR NOT NULL, -- A hash of the code, the packs and the settings.
    price_settings VARCHAR NOT NULL, -- A hash of `select`, `price`, `currency` and `variants`.
    outcome VARCHAR NOT NULL, -- What kind of page it was, or why it has no offers.
    next_url VARCHAR,
    offers INTEGER NOT NULL,
    rows_hash UBIGINT NOT NULL -- A hash of its observations.
);

-- Private: the offers of each reading.
CREATE TABLE _fiex.observations (
    capture BIGINT NOT NULL,
    position INTEGER NOT NULL,
    own_key VARCHAR NOT NULL USING COMPRESSION zstd, -- The key that this row alone would give.
    title VARCHAR NOT NULL USING COMPRESSION zstd,
    price DECIMAL(19, 4),
    list_price DECIMAL(19, 4),
    currency VARCHAR,
    currency_raw VARCHAR,
    in_stock BOOLEAN,
    url VARCHAR USING COMPRESSION zstd,
    reading INTEGER,
    product_id VARCHAR,
    gtin VARCHAR,
    condition VARCHAR,
    offer_key VARCHAR USING COMPRESSION zstd,
    variant VARCHAR,
    sponsored BOOLEAN,
    is_sure BOOLEAN, -- Whether it was read with a confidence of {unsure_below} or more.
    price_slot VARCHAR,
    section VARCHAR,
    variant_code VARCHAR,
    series INTEGER -- Prices of one offer and series can be compared. Null where the price is in doubt.
);

-- Private: each visit as the fetcher recorded it.
CREATE TABLE _fiex.visit_records (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    watch VARCHAR NOT NULL, -- The address that the user named, or '' for pages that were saved in another way.
    started_at TIMESTAMP NOT NULL, -- When the visit began, in UTC.
    stamp VARCHAR NOT NULL,
    record VARCHAR NOT NULL USING COMPRESSION zstd, -- The addresses asked for and what came of each, as JSON.
    batch INTEGER,
    is_changed BOOLEAN
);

-- Private: how each visit to a watch went.
CREATE TABLE _fiex.visits (
    collection VARCHAR NOT NULL,
    batch INTEGER NOT NULL,
    watch VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    outcome VARCHAR NOT NULL, -- 'complete', 'partial', 'failed' or 'removed'.
    blocked BOOLEAN NOT NULL, -- Whether it failed because the store or its robots.txt refused.
    cause VARCHAR, -- What went wrong, in words.
    pages INTEGER NOT NULL, -- How many pages it asked for.
    offers INTEGER NOT NULL, -- How many offers the watch then had.
    offer_key VARCHAR -- The watch's offer, if it has just one.
);

-- Private: all that has happened to offers.
CREATE TABLE _fiex.events (
    event_id VARCHAR NOT NULL, -- Stays the same when the history is folded again.
    collection VARCHAR NOT NULL,
    batch INTEGER NOT NULL,
    offer_key VARCHAR NOT NULL,
    event VARCHAR NOT NULL, -- 'fell', 'rose', 'new', 'gone', 'sold_out' or 'back_in_stock'.
    captured_at TIMESTAMP NOT NULL,
    muted BOOLEAN NOT NULL, -- Whether it is never to be sent, since it is old news.
    title VARCHAR NOT NULL,
    variant VARCHAR,
    old_price DECIMAL(19, 4), -- The last trusted price before it.
    new_price DECIMAL(19, 4), -- The price that it moved to.
    currency VARCHAR,
    in_stock BOOLEAN,
    url VARCHAR,
    old_captured_at TIMESTAMP, -- When the old price was last seen, in UTC.
    lowest_before DECIMAL(19, 4), -- The offer's lowest price before the event.
    lowest_30_days DECIMAL(19, 4) -- Its lowest price in the 30 days before the event.
);

-- Private: each time that a watch stopped working or recovered.
CREATE TABLE _fiex.watch_events (
    event_id VARCHAR NOT NULL,
    collection VARCHAR NOT NULL,
    batch INTEGER NOT NULL,
    watch VARCHAR NOT NULL,
    event VARCHAR NOT NULL, -- 'stopped' or 'recovered'.
    captured_at TIMESTAMP NOT NULL,
    muted BOOLEAN NOT NULL,
    cause VARCHAR
);

-- Private: what is known of each offer now, and what was known before the last batch.
CREATE TABLE _fiex.offer_states (
    collection VARCHAR NOT NULL,
    batches INTEGER NOT NULL, -- How many batches had been folded.
    offer_key VARCHAR NOT NULL,
    status VARCHAR NOT NULL, -- 'listed', 'gone' or 'advertised'.
    price DECIMAL(19, 4), -- The last trusted price.
    doubted_price DECIMAL(19, 4), -- A later price that is held back, since it may be misread.
    state VARCHAR NOT NULL USING COMPRESSION zstd -- All that is known, as JSON.
);

-- Private: the same of each collection's watches and pages.
CREATE TABLE _fiex.collection_states (
    collection VARCHAR NOT NULL,
    batches INTEGER NOT NULL,
    state VARCHAR NOT NULL USING COMPRESSION zstd
);

-- Private: the prices that history now holds back.
CREATE VIEW _fiex.doubted_prices AS
SELECT collection, offer_key, doubted_price FROM _fiex.offer_states
SEMI JOIN (SELECT collection, max(batches) AS batches FROM _fiex.collection_states GROUP BY 1)
    USING (collection, batches)
WHERE doubted_price IS NOT NULL;

-- Every observation of an offer, kept after its page is replaced or deleted, until `fiex forget`.
CREATE VIEW _fiex.price_history AS
SELECT
    collection, offer_key, title, variant, price, list_price, currency, currency_raw, in_stock, captured_at,
    price IS NOT NULL AND series IS NULL AS ambiguous, -- Whether the price is one of several, or is in doubt.
    series, url, product_id, gtin, condition, snapshot, page, position
FROM _fiex.captures JOIN _fiex.observations USING (capture, reading)
WHERE offer_key IS NOT NULL;

-- Private: the trusted prices, for charts. A baseline gives a second row at one time, in the next series.
CREATE VIEW _fiex.price_series AS
SELECT collection, offer_key, captured_at, price, currency, currency_raw, in_stock, series, batch
FROM _fiex.captures JOIN _fiex.observations USING (capture)
WHERE series IS NOT NULL;

-- Each time that an offer's price moved. Prices in doubt and changes of currency are left out.
CREATE VIEW _fiex.price_changes AS
SELECT
    collection, offer_key, title, variant, old_price, new_price,
    (new_price - old_price)::DECIMAL(19, 4) AS change, -- The new price less the old.
    round(100 * (new_price - old_price) / nullif(old_price, 0), 2) AS change_percent, -- The change over the old price.
    currency, old_captured_at, captured_at, url, lowest_before, lowest_30_days
FROM _fiex.events WHERE event IN ('fell', 'rose');

-- Each time that an offer was new, gone, sold out or back in stock.
CREATE VIEW _fiex.offer_events AS
SELECT
    collection, offer_key, title, variant,
    event, -- 'new', 'gone', 'sold_out' or 'back_in_stock'.
    captured_at, -- When the pages that show the event were saved, in UTC.
    coalesce(new_price, old_price)::DECIMAL(19, 4) AS price, -- The price then or, for an offer that is gone, its last.
    currency, url
FROM _fiex.events WHERE event NOT IN ('fell', 'rose');

-- Each other key that an offer has gone by, such as one from before it was known to be the same offer.
CREATE VIEW _fiex.offer_aliases AS
SELECT DISTINCT
    collection,
    own_key AS alias, -- The other key.
    offer_key
FROM _fiex.captures JOIN _fiex.observations USING (capture)
WHERE own_key <> offer_key;
