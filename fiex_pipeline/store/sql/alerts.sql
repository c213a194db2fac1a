-- What has changed, and what the user has yet to be told. docs/alerts.md describes both.

-- Private: price_changes and offer_events as one list.
CREATE VIEW _fiex.all_changes AS
SELECT
    collection, CASE WHEN change < 0 THEN 'fell' ELSE 'rose' END AS event, title,
    old_price, new_price, change_percent, currency, captured_at, url, offer_key
FROM _fiex.price_changes
UNION ALL
SELECT
    collection, event, title,
    CASE WHEN event = 'gone' THEN price END, CASE WHEN event <> 'gone' THEN price END, NULL,
    currency, captured_at, url, offer_key
FROM _fiex.offer_events;

-- Private: how far each rule has read each collection's changes. The rule '' stands for those not yet written.
CREATE TABLE _fiex.alert_marks (
    collection VARCHAR NOT NULL,
    rule VARCHAR NOT NULL, -- A hash of the rule's file and condition. Its address is never stored.
    read_until TIMESTAMP NOT NULL, -- The capture time of the newest page that it has read.
    was_failing BOOLEAN NOT NULL, -- Whether the collection then failed a check.
    last_read VARCHAR -- Hashes of the changes at read_until, a time that a later page may share; null for all.
);

-- Private: the offers whose changes are held back, since a price was doubtful or a check failed.
CREATE TABLE _fiex.alert_doubts (
    collection VARCHAR NOT NULL,
    offer_key VARCHAR NOT NULL,
    trusted_price DECIMAL(19, 4), -- The last price before that, if there was one.
    held_since TIMESTAMP NOT NULL -- The time from which its changes have yet to be told.
);

-- Private: the lines that have yet to be delivered.
CREATE TABLE _fiex.alert_outbox (
    collection VARCHAR NOT NULL,
    rule VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    line VARCHAR NOT NULL
);
