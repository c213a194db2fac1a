-- The tables of the stages and of their bookkeeping. schema.py says how these files are read.

-- The version of this file's layout. A release refuses a file whose version is newer than its own.
CREATE TABLE fiex_format (
    version INTEGER NOT NULL -- The format's number.
);

-- Each page that was skipped, and why.
CREATE TABLE page_errors (
    collection VARCHAR NOT NULL, -- The collection: a folder of one store's pages.
    snapshot VARCHAR NOT NULL, -- The snapshot's date as YYYY-MM-DD, with any time, or '' for undated pages.
    page VARCHAR NOT NULL, -- The page's file name.
    path VARCHAR NOT NULL, -- The file that holds the page.
    stage VARCHAR NOT NULL, -- The asset that this row is about.
    cause VARCHAR NOT NULL -- What is wrong with the page.
);

-- Measures of each snapshot's quality, a row a measure.
CREATE TABLE metrics (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    name VARCHAR NOT NULL, -- What is measured.
    subject VARCHAR NOT NULL, -- The attribute or reason that the measure is of, or ''.
    value DOUBLE NOT NULL -- A count, a price, or a share from 0 to 1.
);

-- The measures of every run that took any, kept until `fiex forget`.
CREATE TABLE metrics_history (
    run INTEGER NOT NULL, -- Counts the runs that measured something, from 1.
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL, -- When the page was saved (or the newest of the pages), in UTC.
    name VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    value DOUBLE NOT NULL
);

-- The checks on each collection's latest snapshot.
CREATE TABLE checks (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    name VARCHAR NOT NULL, -- The check.
    passed BOOLEAN NOT NULL, -- Whether the collection passed it.
    message VARCHAR NOT NULL -- What the check found.
);

-- The stages that lag behind their pages, packs or settings. Empty after a full run.
CREATE TABLE stale_stages (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    stage VARCHAR NOT NULL
);

-- Private: each page as it was saved.
CREATE TABLE raw_pages (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    size BIGINT NOT NULL, -- The page's length in bytes.
    page_url VARCHAR, -- The page's address, where it is known.
    digest VARCHAR NOT NULL -- A hash of the page's content, which _fiex.blobs holds.
);

-- Private: each page's text, without markup.
CREATE TABLE cleaned_text (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    text VARCHAR NOT NULL -- The text, cut at 100,000 characters.
);

-- Private: each run of alike siblings in a page, such as a menu or a product grid.
CREATE TABLE regular_regions (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    xpath VARCHAR NOT NULL, -- The items' parent.
    coefficient DOUBLE NOT NULL, -- SOMtree nodes over all the items' nodes; lower is more regular.
    item_count INTEGER NOT NULL -- How many items the region has.
);

-- Private: the part of each page that lists offers.
CREATE TABLE content_regions (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    route VARCHAR NOT NULL, -- How the content was found.
    text VARCHAR NOT NULL
);

-- Private: the known values of each pack's attributes.
CREATE TABLE knowledge_bases (
    pack VARCHAR NOT NULL, -- The pack: a product category.
    attribute VARCHAR NOT NULL, -- The attribute, such as brand or ram.
    value VARCHAR NOT NULL -- A value as the pack writes it.
);

-- Private: each record's title, cut into blocks of terms.
CREATE TABLE blocks (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    position INTEGER NOT NULL, -- The offer's place in its page, from 1.
    title VARCHAR NOT NULL, -- The title as shown.
    pack VARCHAR NOT NULL,
    blocks VARCHAR[] NOT NULL -- The blocks' texts, in order.
);

-- Private: each page's offers, with their labelled values.
CREATE TABLE labelled_records (
    {offer_columns}
    snapshot VARCHAR NOT NULL,
    spans STRUCT(attribute VARCHAR, text VARCHAR, start INTEGER, "end" INTEGER, confidence DOUBLE, source VARCHAR)[] NOT NULL, -- The labelled values.
    specs JSON NOT NULL, -- The typed values.
    offer_key VARCHAR NOT NULL, -- What follows the offer over time: 'id:', 'url:' or 'title:', and what that first was.
    store VARCHAR, -- The store's name, where a fiex.yaml gives it.
    captured_at TIMESTAMP NOT NULL
);

-- Private: what each page of labelled_records is.
CREATE TABLE _fiex.page_facts (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    page_url VARCHAR,
    page_type VARCHAR NOT NULL, -- 'listing', 'product' or 'none'.
    offers INTEGER NOT NULL, -- How many offers the page has.
    next_url VARCHAR, -- The address of the listing's next page.
    reason VARCHAR, -- Why the page has no offers.
    reason_code VARCHAR, -- That reason's value in the enum `Reason`.
    is_withdrawn BOOLEAN, -- Whether the page says that its product is no longer sold.
    has_menus BOOLEAN, -- Whether the page has links or a footer, as a store's own pages do.
    is_superseded BOOLEAN -- Whether `offers` passes its records over, for those in last_good_records or none.
);

-- Private: the views that FIEX made outside its own schema.
CREATE TABLE _fiex.public_views (
    name VARCHAR NOT NULL,
    comment VARCHAR NOT NULL -- The view's comment. A view that lacks it is the user's.
);

-- Private: each collection's folder, and the options that it was last run with.
CREATE TABLE _fiex.collections (
    collection VARCHAR NOT NULL,
    folder VARCHAR NOT NULL, -- The absolute folder, without dates.
    method VARCHAR NOT NULL, -- The extraction method.
    pack VARCHAR, -- The pack that was asked for, by name or folder.
    variants VARCHAR -- The variants that were asked for, which overrule fiex.yaml.
);

-- Private: the packs in knowledge_bases.
CREATE TABLE _fiex.packs (
    pack VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL, -- A hash of all that the row depends on.
    has_view BOOLEAN NOT NULL, -- False where the view's name was taken by a user's own.
    copy BLOB -- The pack's files, which stand in for it if it goes missing.
);

-- Private: where and when each of raw_pages was found. It changes more often than the content does.
CREATE TABLE _fiex.files (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    stamp VARCHAR NOT NULL, -- Changes when the file does.
    captured_at TIMESTAMP NOT NULL,
    settings VARCHAR NOT NULL, -- What the fiex.yaml files above the page say, as JSON.
    digest VARCHAR,
    capture BIGINT, -- The capture's number.
    requested_url VARCHAR -- The address that was asked for, if redirects led from it to the page.
);

-- Private: the encoded results of the stages, in small pieces so that DuckDB can stream them.
CREATE TABLE _fiex.blobs (
    blob BIGINT NOT NULL, -- The result's number.
    piece INTEGER NOT NULL, -- The piece's place in the result.
    bytes BLOB NOT NULL USING COMPRESSION uncompressed -- The piece. It is compressed already.
);

-- Private: each page's result of each stage.
CREATE TABLE _fiex.results (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    page VARCHAR NOT NULL,
    stage VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    blob BIGINT, -- The result in _fiex.blobs; null if the page failed in this stage or before it.
    size BIGINT NOT NULL -- The encoded result's length.
);

-- Private: each time that a snapshot was measured.
CREATE TABLE _fiex.measurements (
    run INTEGER NOT NULL,
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    gold VARCHAR NOT NULL, -- A hash of the gold file, or ''.
    digest VARCHAR NOT NULL, -- A hash of the content of the snapshot's pages.
    is_current BOOLEAN NOT NULL -- Whether these are the measures in `metrics`.
);

-- Private: each snapshot that has been labelled.
CREATE TABLE _fiex.snapshots (
    collection VARCHAR NOT NULL,
    snapshot VARCHAR NOT NULL,
    captured_at TIMESTAMP NOT NULL,
    is_archived BOOLEAN NOT NULL, -- Whether runs leave it alone. Its stages are dropped, unless it is of format 1.
    is_format_1 BOOLEAN NOT NULL -- Whether that format stored its stages, which only `fiex compact` drops.
);

-- Private: the bytes of each page's last good captures.
CREATE TABLE _fiex.last_good_pages (
    capture BIGINT NOT NULL,
    collection VARCHAR NOT NULL,
    blob BIGINT, -- Null once the page has a newer answer.
    size BIGINT NOT NULL,
    is_shown BOOLEAN NOT NULL, -- Whether `offers` has its records.
    watch VARCHAR, -- The address that the user named, or '' for pages that were saved in another way.
    is_unread BOOLEAN, -- Whether the last visit to its watch could not read the page.
    seen_at TIMESTAMP -- When the page was last read, or found to be unchanged, in UTC.
);

-- Private: the labelled_records of last_good_pages.
CREATE TABLE _fiex.last_good_records AS
SELECT 0::BIGINT AS capture, * FROM labelled_records LIMIT 0;

-- Private: the collections that, when they were new, seemed to be another's pages in a new folder.
CREATE TABLE _fiex.suspected_moves (
    collection VARCHAR NOT NULL,
    origin VARCHAR NOT NULL -- The other collection.
);
