-- The watches, and how each is doing.

-- Private: the addresses of the fiex.yaml files, as the last run found them.
CREATE TABLE _fiex.watch_settings (
    folder VARCHAR NOT NULL, -- The absolute folder, without dates.
    url VARCHAR NOT NULL, -- The watched address, with its secrets masked.
    paused BOOLEAN NOT NULL -- Whether fetches leave it out.
);

-- Private: each watch with its last visit. A folder whose watches have several hosts has a collection for each.
CREATE VIEW _fiex.watch_status AS
WITH last_visits AS (
    SELECT
        watch AS url, collection, folder AS own_folder, captured_at, outcome, blocked, cause, offers, offer_key,
        max(captured_at) FILTER (outcome IN ('complete', 'partial')) OVER (PARTITION BY collection, watch) AS last_success
    FROM _fiex.visits JOIN _fiex.collections USING (collection)
    QUALIFY row_number() OVER (PARTITION BY collection, watch ORDER BY batch DESC) = 1
),
prices AS (
    SELECT collection, offer_key, arg_max(price, batches) AS price FROM _fiex.offer_states
    SEMI JOIN last_visits USING (collection, offer_key)
    GROUP BY ALL
)
SELECT
    settings.url,
    coalesce(last_visits.collection, collections.collection, parse_filename(settings.folder)) AS collection,
    CASE WHEN outcome IS NULL THEN 'new' WHEN blocked THEN 'blocked' WHEN outcome = 'complete' THEN 'ok' ELSE outcome END
        AS visit_status, -- The status that it has unless it is paused.
    if(paused, 'paused', visit_status) AS status, -- 'ok', 'partial', 'blocked', 'failed', 'removed', 'paused' or 'new'.
    last_success, -- When its pages were last read, in UTC.
    offers, -- How many offers it has.
    prices.price, -- The price of its offer, if it has just one.
    cause AS error, -- What went wrong in its last visit.
    settings.folder, captured_at
FROM _fiex.watch_settings AS settings
LEFT JOIN _fiex.collections ON collections.folder = settings.folder
LEFT JOIN last_visits ON last_visits.url = settings.url AND settings.folder IN (own_folder, parse_dirpath(own_folder))
LEFT JOIN prices ON prices.collection = last_visits.collection AND prices.offer_key = last_visits.offer_key
QUALIFY row_number() OVER (
    PARTITION BY settings.folder, settings.url ORDER BY own_folder = settings.folder DESC, captured_at DESC
) = 1;

-- Each watched address, and how its last visit went.
CREATE VIEW _fiex.watches AS
SELECT
    url, -- The watched address, with its secrets masked.
    collection, status, last_success,
    offers, -- How many offers it has.
    price, -- The price of its offer, if it has just one.
    error
FROM _fiex.watch_status;
