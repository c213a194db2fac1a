-- Price history. history/__init__.py explains the words.

-- Private: each page's content at a capture time. It outlives the page.
CREATE TABLE _fiex.captures (
    capture BIGINT NOT NULL,
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    slot VARCHAR, -- What the page has in common with itself on other days.
    reading INTEGER -- The number of one of the capture's readings. In captures, the one that price_history shows.
);

-- Private: what one recipe made of a capture.
CREATE TABLE _fiex.readings (
    capture BIGINT NOT NULL,
    reading INTEGER NOT NULL,
    recipe VARCHAR NOT NULL, -- A hash of the code, the packs and the settings.
    scope VARCHAR NOT NULL, -- The method and the selectors.
    price_kind VARCHAR NOT NULL, -- The setting `price`.
    outcome VARCHAR NOT NULL, -- What kind of page it was, or why it says nothing.
    next_url VARCHAR, -- The next page that it links to; its own address if it has more to load.
    offers INTEGER NOT NULL,
    rows_hash UBIGINT NOT NULL -- Of its observations.
);

-- Private: the offers of each reading.
CREATE TABLE _fiex.observations (
    capture BIGINT NOT NULL,
    position INTEGER NOT NULL,
    offer_key VARCHAR NOT NULL USING COMPRESSION zstd,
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
    lasting_key VARCHAR USING COMPRESSION zstd, -- The offer's key. Here `offer_key` is the one that this row alone would give.
    ambiguous BOOLEAN -- Whether the offer had several prices at that time, or shares its title with another.
);

-- Private: how far two bases agreed on the captures that were read on both.
CREATE TABLE _fiex.compared_bases (
    collection VARCHAR NOT NULL,
    old_basis VARCHAR NOT NULL, -- The kind of price, the method and the selectors of the earlier readings.
    new_basis VARCHAR NOT NULL, -- Those of the later readings.
    alike BIGINT NOT NULL, -- The titles that had one price on both.
    unlike BIGINT NOT NULL -- The titles whose prices differed, or that only one found.
);

-- Private: the captures that made up a collection each time that it was saved.
CREATE TABLE _fiex.visits (
    visit BIGINT NOT NULL, -- The visit's place in its collection, from 0.
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    capture BIGINT NOT NULL,
    role VARCHAR NOT NULL -- The outcome of the capture's last reading.
);

-- Private: each time that a price moved.
CREATE TABLE _fiex.changes (
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    visit BIGINT NOT NULL,
    title VARCHAR NOT NULL,
    old_price DECIMAL(19, 4) NOT NULL, -- The price when the offer last showed one.
    new_price DECIMAL(19, 4) NOT NULL, -- The price that it moved to.
    currency VARCHAR,
    old_captured_at TIMESTAMP NOT NULL, -- When the old price was last seen, in UTC.
    captured_at TIMESTAMP NOT NULL,
    url VARCHAR
);

-- Private: offer_events; each 'not gone' that takes one back; and the titles found to be 'twins'.
CREATE TABLE _fiex.events (
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    visit BIGINT NOT NULL,
    title VARCHAR NOT NULL,
    event VARCHAR NOT NULL, -- 'new', 'gone', 'sold_out' or 'back_in_stock'.
    captured_at TIMESTAMP NOT NULL,
    price DECIMAL(19, 4),
    currency VARCHAR,
    url VARCHAR,
    about_visit BIGINT -- The visit of the event that is taken back.
);

-- Private: what was known of a collection before some of its visits, in pieces like _fiex.blobs.
CREATE TABLE _fiex.states (
    collection VARCHAR NOT NULL,
    visit BIGINT NOT NULL,
    fingerprint VARCHAR NOT NULL,
    piece INTEGER NOT NULL,
    bytes BLOB NOT NULL USING COMPRESSION uncompressed
);

-- Private: the keys that stand for several products of one title.
CREATE VIEW _fiex.twins AS
SELECT DISTINCT collection, offer_key FROM _fiex.events WHERE event = 'twins';

-- Private: the observations of each visit.
CREATE VIEW _fiex.sightings AS
SELECT visit, captures.collection, page, captured_at, lasting_key AS offer_key, price, currency, currency_raw
FROM _fiex.visits JOIN _fiex.captures AS captures USING (capture) JOIN _fiex.observations USING (capture, reading);

-- Every observation of an offer, kept after its page is replaced or deleted, until `fiex forget`.
CREATE VIEW _fiex.price_history AS
SELECT
    captures.collection, lasting_key AS offer_key, title, price, currency, captured_at,
    list_price, currency_raw, in_stock, url, snapshot, page, position,
    ambiguous OR twins.offer_key IS NOT NULL AS ambiguous,
    product_id, gtin
FROM _fiex.captures AS captures
JOIN _fiex.observations USING (capture, reading)
LEFT JOIN _fiex.twins AS twins ON twins.collection = captures.collection AND twins.offer_key = lasting_key;

-- Each time that an offer's price moved. Ambiguous prices and changes of currency are left out.
CREATE VIEW _fiex.price_changes AS
SELECT
    collection, offer_key, title, old_price, new_price,
    (new_price - old_price)::DECIMAL(19, 4) AS change, -- The new price less the old.
    round(100 * (new_price - old_price) / nullif(old_price, 0), 2) AS change_percent, -- The change over the old price.
    currency, old_captured_at, captured_at, url
FROM _fiex.changes ANTI JOIN _fiex.twins USING (collection, offer_key);

-- What is new, gone, sold out or back in stock since the time before that a collection was saved.
CREATE VIEW _fiex.offer_events AS
SELECT
    collection, offer_key, title, event,
    captured_at, -- When the pages that show the event were saved, in UTC.
    price, -- The price then or, for an offer that is gone, its last.
    currency, url
FROM _fiex.events
ANTI JOIN (
    SELECT collection, offer_key, about_visit AS visit, 'gone' AS event FROM _fiex.events WHERE event = 'not gone'
) USING (collection, offer_key, visit, event)
WHERE event NOT IN ('not gone', 'twins');

-- Each other key that an offer has gone by, such as one from before it was known to be the same offer.
CREATE VIEW _fiex.offer_aliases AS
SELECT DISTINCT
    collection,
    seen.offer_key AS alias, -- The other key.
    lasting_key AS offer_key
FROM _fiex.captures JOIN _fiex.observations AS seen USING (capture)
WHERE seen.offer_key <> lasting_key;
