-- The user's catalogue beside the stores' offers. docs/compare.md describes it.

-- Private: where the catalogue was read from. It has one row, or none without a catalogue.
CREATE TABLE _fiex.catalogue_source (
    source VARCHAR NOT NULL, -- The file, or the name of the user's own collection.
    own_collection VARCHAR, -- The user's own store, whose offers are no rivals.
    settings_folder VARCHAR NOT NULL, -- The folder whose fiex.yaml names the catalogue.
    columns_used VARCHAR NOT NULL, -- Which header gave each field, in words.
    warnings VARCHAR NOT NULL, -- What was wrong with its rows, a line each.
    saved_at TIMESTAMP NOT NULL -- The file's time, in UTC.
);

-- A row a product of your catalogue, as last read.
CREATE TABLE _fiex.catalogue (
    sku VARCHAR NOT NULL, -- Your own id of the product.
    title VARCHAR NOT NULL,
    my_price DECIMAL(19, 4), -- Your price.
    currency VARCHAR,
    cost DECIMAL(19, 4), -- What the product costs you.
    brand VARCHAR, -- Who makes it.
    gtin VARCHAR,
    mpn VARCHAR,
    variant VARCHAR,
    condition VARCHAR,
    url VARCHAR,
    cells JSON NOT NULL -- All the row's cells, by header.
);

-- Each price that your catalogue has had. A product that left it has a last row with no price.
CREATE TABLE _fiex.my_price_history (
    sku VARCHAR NOT NULL,
    my_price DECIMAL(19, 4),
    currency VARCHAR,
    since TIMESTAMP NOT NULL -- When the catalogue was saved with this price, in UTC.
);

-- Private: the offers that match each SKU. A `same` match stays after its offer has gone, for the price index.
CREATE TABLE _fiex.catalogue_matches (
    sku VARCHAR NOT NULL,
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    store VARCHAR NOT NULL,
    brand VARCHAR,
    level VARCHAR NOT NULL,
    probability DOUBLE NOT NULL -- That the offer is the same product, from 0 to 1.
);

-- Private: what the catalogue's matches were made from.
CREATE TABLE _fiex.catalogue_matching (
    fingerprint VARCHAR NOT NULL
);

-- Private: the three products that each SKU most likely is.
CREATE TABLE _fiex.catalogue_candidates (
    sku VARCHAR NOT NULL,
    place INTEGER NOT NULL, -- From 1 for the likeliest.
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    level VARCHAR,
    probability DOUBLE NOT NULL,
    differs VARCHAR NOT NULL, -- What differs, in words.
    is_answered BOOLEAN NOT NULL, -- Whether the corrections decide it.
    offers VARCHAR[][] NOT NULL -- The collection and key of each offer that an answer would be about.
);

-- Private: how each store's price of each SKU stood when either price last moved.
CREATE TABLE _fiex.undercut_states (
    sku VARCHAR NOT NULL,
    store VARCHAR NOT NULL,
    price DECIMAL(19, 4), -- The store's price as shown; null while it is sold out.
    my_price DECIMAL(19, 4) NOT NULL,
    undercut_since TIMESTAMP -- When the store went below your price, in UTC.
);

-- Each time that a store went below your price.
CREATE TABLE _fiex.undercuts (
    event_id VARCHAR NOT NULL, -- The event's id.
    sku VARCHAR NOT NULL,
    my_price DECIMAL(19, 4) NOT NULL,
    my_currency VARCHAR, -- The currency of your price.
    store VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    price DECIMAL(19, 4) NOT NULL, -- The store's price, as shown.
    currency VARCHAR,
    gap_percent DOUBLE NOT NULL, -- How far the rival is below your price, as a percentage of yours. Negative if it is above.
    url VARCHAR,
    captured_at TIMESTAMP NOT NULL, -- When the later of the two prices appeared, in UTC.
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    muted BOOLEAN NOT NULL -- Whether it raised no alert, because it was there when the comparison began.
);

-- A row for each of your products and each current offer that may be the same product.
CREATE VIEW _fiex.my_rivals AS
WITH paired AS (
    SELECT
        sku, my_price, mine.currency AS my_currency, coalesce(mine.condition, 'new') AS my_condition,
        matches.level, probability, offers.* EXCLUDE (level),
        CASE
            WHEN offers.currency IS NOT DISTINCT FROM mine.currency THEN price
            ELSE round(price * theirs.worth / ours.worth, 2)
        END::DECIMAL(19, 4) AS converted
    FROM _fiex.catalogue AS mine
    JOIN _fiex.catalogue_matches AS matches USING (sku)
    JOIN _fiex.product_offers AS offers USING (collection, offer_key)
    LEFT JOIN _fiex.rates AS theirs ON theirs.currency = offers.currency AND theirs.day = seen_at::DATE
    LEFT JOIN _fiex.rates AS ours ON ours.currency = mine.currency AND ours.day = seen_at::DATE
    QUALIFY row_number() OVER (
        PARTITION BY sku, collection, offer_key
        ORDER BY in_stock IS false, price_is_sure DESC, price, page, position
    ) = 1
), usual AS (
    SELECT
        sku,
        -list_aggregate(list_append(list(-converted::DOUBLE), -min(my_price)::DOUBLE), 'quantile_disc', 0.5) AS usual_price,
        count(DISTINCT currency_raw) FILTER (currency IS NULL) AS unknown_signs
    FROM paired WHERE level = 'same' AND price_is_sure GROUP BY sku
), judged AS (
    SELECT
        paired.*,
        CASE
            WHEN level <> 'same' THEN 'doubtful match'
            WHEN stale THEN 'stale'
            WHEN in_stock IS false THEN 'sold out'
            WHEN condition NOT IN ('new', my_condition) THEN 'used'
            WHEN price IS NULL THEN 'no price'
            -- As in best_prices, a price far below the usual one is more likely misread than a bargain.
            WHEN NOT price_is_sure OR plausible_ratio * converted < usual_price THEN 'doubtful price'
            WHEN currency IS NULL AND (converted IS NULL OR unknown_signs > 1) THEN 'unknown currency'
            WHEN converted IS NULL THEN 'no exchange rate'
        END AS left_out
    FROM paired LEFT JOIN usual USING (sku)
)
SELECT
    sku, store, title, judged.price AS price, currency,
    converted AS price_in_my_currency, -- The price in your currency, at the rate of its day.
    judged.my_price AS my_price,
    round(100 * (judged.my_price - converted)::DOUBLE / nullif(judged.my_price, 0)::DOUBLE, 2) AS gap_percent,
    level,
    probability, -- That the offer is your product, from 0 to 1.
    left_out, -- Why it is not compared: 'doubtful match', 'stale', 'sold out', 'used', 'no price', 'doubtful price', 'unknown currency' or 'no exchange rate'.
    coalesce(left_out IS NULL AND converted < judged.my_price, false) AS undercuts, -- Whether it is compared, and below your price.
    CASE WHEN left_out IS NULL AND converted < judged.my_price THEN undercut_since END AS undercut_since,
    in_stock, condition, url, seen_at, product, collection, offer_key
FROM judged LEFT JOIN _fiex.undercut_states USING (sku, store);

-- A row for each of your products: its rank, and its cheapest rival.
CREATE VIEW _fiex.my_products AS
WITH counted AS (
    SELECT
        sku,
        count(DISTINCT store) FILTER (left_out IS NULL) AS rivals,
        count(DISTINCT store) FILTER (undercuts) AS cheaper,
        count(DISTINCT (store, title)) FILTER (level = 'possible') AS to_review
    FROM _fiex.my_rivals GROUP BY sku
), best AS (
    SELECT sku, price_in_my_currency, store, url, gap_percent, undercut_since
    FROM _fiex.my_rivals WHERE left_out IS NULL
    QUALIFY row_number() OVER (
        PARTITION BY sku ORDER BY price_in_my_currency, store, offer_key, collection
    ) = 1
)
SELECT
    sku, title, my_price, currency, cost,
    coalesce(rivals, 0) AS rivals, -- How many stores' prices were compared with yours.
    CASE WHEN my_price IS NOT NULL THEN 1 + coalesce(cheaper, 0) END AS rank, -- Your place among them; 1 is the cheapest.
    price_in_my_currency AS best_price, -- The cheapest rival's price, in your currency.
    store AS best_store, -- That rival.
    best.url AS best_url, -- The link of its offer.
    gap_percent,
    coalesce(to_review, 0) AS to_review, -- How many doubtful matches wait for `fiex review`.
    undercut_since
FROM _fiex.catalogue LEFT JOIN counted USING (sku) LEFT JOIN best USING (sku);

-- Private: for each day on which a store was read, the log of its price of each of your products over yours.
CREATE VIEW _fiex.price_ratios AS
WITH points AS (
    SELECT collection, offer_key, captured_at, if(in_stock IS false, NULL, price) AS price, currency, series
    FROM _fiex.price_series
    UNION ALL
    SELECT collection, offer_key, captured_at, NULL, NULL, NULL
    FROM _fiex.events WHERE event IN ('gone', 'sold_out')
), closing AS (
    SELECT *, captured_at::DATE AS day
    FROM points SEMI JOIN _fiex.catalogue_matches USING (collection, offer_key)
    QUALIFY row_number() OVER (
        PARTITION BY collection, offer_key, captured_at::DATE
        ORDER BY captured_at DESC, price NULLS FIRST, series
    ) = 1
), mine AS (
    -- The catalogue's first price also stands for the days before it was read.
    SELECT DISTINCT ON (sku, day)
        sku, my_price, currency,
        if(since = min(since) OVER (PARTITION BY sku), DATE '0001-01-01', since::DATE) AS day
    FROM _fiex.my_price_history ORDER BY sku, day, since DESC
), days AS (
    SELECT DISTINCT store, captured_at::DATE AS day
    FROM _fiex.visits JOIN (SELECT DISTINCT collection, store FROM _fiex.catalogue_matches) USING (collection)
    WHERE outcome <> 'failed'
), ratios AS (
    SELECT
        days.day, days.store, brand, matches.sku, matches.collection, matches.offer_key, series,
        ln(
            nullif(price, 0)::DOUBLE / nullif(my_price, 0)::DOUBLE
            * if(closing.currency IS NOT DISTINCT FROM mine.currency, 1, theirs.worth / ours.worth)
        ) AS ratio,
        dense_rank() OVER (PARTITION BY days.store ORDER BY days.day) AS step
    FROM days
    JOIN _fiex.catalogue_matches AS matches ON matches.store = days.store AND level = 'same'
    ASOF JOIN closing
        ON closing.collection = matches.collection AND closing.offer_key = matches.offer_key AND days.day >= closing.day
    ASOF JOIN mine ON mine.sku = matches.sku AND days.day >= mine.day
    LEFT JOIN _fiex.rates AS theirs ON theirs.currency = closing.currency AND theirs.day = days.day
    LEFT JOIN _fiex.rates AS ours ON ours.currency = mine.currency AND ours.day = days.day
), offers AS (
    -- An offer that is back after a gap has moved while it was outside the basket, so that move does not count.
    SELECT
        *,
        CASE WHEN lag(series) OVER offer = series AND lag(step) OVER offer = step - 1
            THEN lag(ratio) OVER offer
        END AS ratio_before
    FROM ratios WHERE ratio IS NOT NULL
    WINDOW offer AS (PARTITION BY sku, collection, offer_key ORDER BY day)
)
SELECT
    day, store, min(brand) AS brand, sku,
    min(ratio) AS ratio, -- The log of its lowest price over yours.
    min(ratio) FILTER (ratio_before IS NOT NULL) - min(ratio_before) AS move -- The change of that log since the store's day before, among the offers that both days have.
FROM offers GROUP BY day, store, sku;

-- Private: the chained index of each store and brand, and of each store as a whole.
CREATE VIEW _fiex.chained_index AS
WITH daily AS (
    SELECT
        day, store, brand, grouping(brand) = 1 AS is_whole_store,
        avg(ratio) AS level, coalesce(avg(move), 0) AS move, count(DISTINCT sku) AS products
    FROM _fiex.price_ratios GROUP BY GROUPING SETS ((day, store, brand), (day, store))
)
SELECT
    day, store, brand,
    is_whole_store, -- Whether the row is of all brands.
    products, -- How many of your products were in that day's basket.
    round(100 * exp(first(level) OVER so_far - first(move) OVER so_far + sum(move) OVER so_far), 2) AS price_index -- 100 where its prices equal yours, and 95 where they are 5% lower.
FROM daily WINDOW so_far AS (PARTITION BY store, brand, is_whole_store ORDER BY day);

-- A row for each day, store and brand: the store's prices against yours, for an unchanging basket.
CREATE VIEW _fiex.price_index AS
SELECT
    day, -- A day on which the store was read, in UTC.
    store, brand, price_index, products
FROM _fiex.chained_index WHERE NOT is_whole_store;

-- The same index for each day and store, over all brands.
CREATE VIEW _fiex.store_price_index AS
SELECT day, store, price_index, products FROM _fiex.chained_index WHERE is_whole_store;
