-- What has changed, and whom to tell. docs/alerts.md describes both.

-- Private: price_changes and offer_events as one list.
CREATE VIEW _fiex.all_changes AS
SELECT
    collection, event, title, variant, old_price, new_price,
    round(100 * (new_price - old_price)::DOUBLE / nullif(old_price, 0)::DOUBLE, 2) AS change_percent,
    currency, captured_at, url, offer_key, batch
FROM _fiex.events;

-- Private: the events that the rules have been run on.
CREATE TABLE _fiex.checked_events (
    collection VARCHAR NOT NULL,
    event_id VARCHAR NOT NULL
);

-- Private: the recipients that each collection's rules last named.
CREATE TABLE _fiex.alert_recipients (
    collection VARCHAR NOT NULL,
    recipient VARCHAR NOT NULL -- A hash of a rule's `notify`. An address is never stored.
);

-- Private: the outbox, a row for each event and recipient. The file of deliveries has the last word on what is sent.
CREATE TABLE _fiex.alerts (
    collection VARCHAR NOT NULL,
    event_id VARCHAR NOT NULL,
    recipient VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    subject VARCHAR NOT NULL, -- The offer's key, or the watch.
    importance DOUBLE NOT NULL, -- A digest puts the highest first.
    text VARCHAR NOT NULL, -- The digest's entry. Variants that moved together share one.
    is_delivered BOOLEAN NOT NULL -- Whether a later run has copied its delivery from the file.
);
