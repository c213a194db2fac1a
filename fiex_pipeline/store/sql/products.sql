-- Which offers are one product. docs/matching.md tells how that is decided.

-- Private: each current offer's product. A product's own columns are repeated, so `fiex forget` leaves no trace.
CREATE TABLE _fiex.matches (
    collection VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    offer_key VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    product VARCHAR NOT NULL, -- The product's id, which stays the same from run to run.
    level VARCHAR NOT NULL, -- 'same' is sure enough to act on; 'possible' wants a look.
    confidence DOUBLE NOT NULL, -- How sure the match is, from 0 to 1; 1 for an offer that is alone.
    store VARCHAR NOT NULL, -- The store: its name in fiex.yaml, else its host, else the collection.
    condition VARCHAR NOT NULL,
    name_rank INTEGER NOT NULL, -- How well the title names the product, from 0 for the best.
    agreed_specs JSON NOT NULL -- The typed specs on which the product's offers agree.
);

-- Private: the product that each offer last had, kept after the offer has gone.
CREATE TABLE _fiex.product_members (
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    gtin VARCHAR,
    product VARCHAR NOT NULL,
    since INTEGER NOT NULL -- The matching that gave the offer this product, counted from 1.
);

-- Private: the offers that a product had when a correction first named it by its id.
CREATE TABLE _fiex.named_products (
    product VARCHAR NOT NULL,
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL
);

-- Private: what the last matching was made from.
CREATE TABLE _fiex.last_matching (
    fingerprint VARCHAR NOT NULL -- A hash of the code, the corrections and the offers without their prices.
);

-- Private: the lines of the user's corrections that the last matching could not apply.
CREATE TABLE _fiex.unapplied_corrections (
    line INTEGER NOT NULL, -- The line's number.
    cause VARCHAR NOT NULL -- Why not.
);

-- Private: the worth of each currency on each day with prices.
CREATE TABLE _fiex.rates (
    day DATE NOT NULL, -- A day, in UTC.
    currency VARCHAR NOT NULL,
    worth DOUBLE NOT NULL, -- The worth of one unit, in the compared currency.
    compared_currency VARCHAR NOT NULL -- The currency of `compare_in` where there is a rate, else the offer's own.
);

-- A row an offer of `offers`, with its product.
CREATE VIEW _fiex.product_offers AS
SELECT
    product, level,
    matches.confidence AS confidence, -- How sure the match is, from 0 to 1; 1 for an offer that is alone.
    collection,
    matches.store AS store, -- The store: its name in fiex.yaml, else its host, else the collection.
    title, variant, price, currency, in_stock, url,
    matches.condition AS condition, -- The offer's condition; 'new' where the page does not say.
    page, position, offer_key, captured_at, currency_raw, gtin, pack, seen_at, stale,
    coalesce(round(price * worth, 2)::DECIMAL(19, 4), price)::DECIMAL(19, 4) AS compared_price, -- The price in `compared_currency`, at the rate of its day.
    coalesce(rates.compared_currency, currency) AS compared_currency,
    coalesce(
        price > 0 AND offers.confidence >= {unsure_below} AND coalesce(max_price, price) = price
            AND doubted_price IS DISTINCT FROM price,
        false
    ) AS price_is_sure, -- Whether it has one price, read with a confidence of {unsure_below} or more and not in doubt.
    greatest(
        3 * greatest(price, fell_from),
        CASE WHEN offers.confidence >= 0.9 THEN greatest(8 * price, 3 * list_price) END
    )::DOUBLE / nullif(price, 0)::DOUBLE AS plausible_ratio -- How many times below its product's median the price may be and still be compared.
FROM _fiex.matches AS matches
JOIN _fiex.offers AS offers USING (collection, page, position, offer_key, title)
LEFT JOIN _fiex.doubted_prices USING (collection, offer_key)
LEFT JOIN (
    -- Only the fall that led to the present price speaks for it.
    SELECT collection, offer_key, currency, new_price AS price, arg_max(old_price, captured_at) AS fell_from
    FROM _fiex.events WHERE event = 'fell' GROUP BY ALL
) USING (collection, offer_key, currency, price)
LEFT JOIN (SELECT day, currency AS rated, worth, compared_currency FROM _fiex.rates) AS rates
    ON rated = currency AND day = seen_at::DATE;

-- A row a product that has a current offer. Only `same` matches count.
CREATE VIEW _fiex.products AS
WITH named AS (
    SELECT
        product,
        arg_min(concat_ws(', ', title, variant), name_rank) AS name,
        arg_min(pack, name_rank) AS pack,
        arg_min(matches.condition, name_rank) AS condition,
        min(gtin) AS gtin,
        arg_min(agreed_specs, name_rank)::JSON AS specs,
        count(*) AS offers,
        count(DISTINCT matches.store) AS stores
    FROM _fiex.matches AS matches
    JOIN _fiex.offers USING (collection, page, position, offer_key, title)
    WHERE level = 'same'
    GROUP BY product
)
SELECT
    product,
    name, -- The plainest of its offers' titles, with that offer's variant.
    json_extract_string(specs, 'brand') AS brand, -- Who makes it.
    pack,
    condition, -- The product's condition. A used copy is a product of its own.
    gtin,
    specs, -- The typed specs on which its offers agree.
    offers, -- How many offers it has.
    stores -- How many stores list it.
FROM named;

-- A row a product and currency: the cheapest `same` offer that is not sold out, stale or doubtful in price.
CREATE VIEW _fiex.best_prices AS
WITH sure AS (
    SELECT
        offers.*, products.name,
        -- Of two middle prices it is the higher, or a misread price would halve the one that it is judged by.
        -quantile_disc(-compared_price::DOUBLE, 0.5) OVER market AS usual_price,
        count(DISTINCT (offers.store, currency_raw)) OVER market AS signs
    FROM _fiex.product_offers AS offers
    JOIN _fiex.products AS products USING (product, condition)
    WHERE level = 'same' AND price_is_sure AND in_stock IS NOT false AND NOT stale
    WINDOW market AS (PARTITION BY product, compared_currency)
), cheapest_of_store AS (
    FROM sure
    -- Two stores' "$" may be two currencies. A price far below the usual one is more likely misread than a bargain.
    WHERE (currency IS NOT NULL OR signs = 1) AND plausible_ratio * compared_price >= usual_price
    QUALIFY row_number() OVER (
        PARTITION BY product, compared_currency, store ORDER BY compared_price, collection, page, position
    ) = 1
), compared AS (
    SELECT
        *,
        count(*) OVER market AS stores,
        first(struct_pack(price, currency, compared_price)) OVER (market ORDER BY compared_price DESC, store) AS dearest
    FROM cheapest_of_store
    WINDOW market AS (PARTITION BY product, compared_currency)
)
SELECT
    product,
    name, -- The product's name.
    currency,
    price, -- The lowest price, as its store shows it.
    collection,
    store, -- The store that asks it: its name in fiex.yaml, else its host, else the collection.
    title, url,
    stores, -- How many stores' prices were compared.
    CASE
        WHEN dearest.currency IS NOT DISTINCT FROM currency THEN dearest.price
        ELSE round(price::DOUBLE * dearest.compared_price / compared_price, 2)::DECIMAL(19, 4)
    END::DECIMAL(19, 4) AS highest_price, -- The lowest price of the dearest of those stores, in `currency`.
    condition, -- The product's condition.
    offer_key, captured_at, compared_price, compared_currency
FROM compared
QUALIFY row_number() OVER (
    PARTITION BY product, compared_currency ORDER BY compared_price, collection, page, position
) = 1
ORDER BY product, compared_currency;
