"""Give a database of one day the year before it: the same offers, whose prices move every few weeks."""

import subprocess
import sys
from datetime import date
from pathlib import Path

from fiex_pipeline.sources.scan import stamp_of
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft

DAYS = 365

_YEAR = f"""
    CREATE TEMP TABLE days AS
    SELECT back, strftime($today::DATE - back::INTEGER, '%Y-%m-%d') AS day,
        -back * (SELECT max(capture) FROM _fiex.captures) AS shift
    FROM range(1, {DAYS + 1}) AS days(back)
"""
_DAY = f"""
    CREATE TEMP TABLE observed AS FROM _fiex.observations;
    UPDATE _fiex.captures SET batch = {DAYS};
    INSERT INTO _fiex.readings
    SELECT readings.* REPLACE (capture + shift AS capture) FROM _fiex.readings AS readings, days ORDER BY 1;
    INSERT INTO _fiex.captures
    SELECT captures.* REPLACE (
        capture + shift AS capture, day AS snapshot, md5(digest || day) AS digest,
        day::TIMESTAMP AS captured_at, {DAYS} - back AS batch
    ) FROM _fiex.captures AS captures, days ORDER BY 1;
    INSERT INTO _fiex.files
    SELECT files.* REPLACE (
        day AS snapshot, replace(path, snapshot, day) AS path, day::TIMESTAMP AS captured_at,
        md5(digest || day) AS digest, capture + shift AS capture
    ) FROM _fiex.files AS files, days ORDER BY capture;
    INSERT INTO _fiex.snapshots
    SELECT collection, day, day::TIMESTAMP, true, false FROM _fiex.snapshots, days;
    INSERT INTO metrics SELECT metrics.* REPLACE (day AS snapshot) FROM metrics, days;
    INSERT INTO metrics_history
    SELECT metrics_history.* REPLACE (-back AS run, day AS snapshot, day::TIMESTAMP AS captured_at)
    FROM metrics_history, days;
    INSERT INTO _fiex.measurements
    SELECT taken.* REPLACE (-back AS run, day AS snapshot) FROM _fiex.measurements AS taken, days
"""
# Each price holds for 20 days, so one in twenty moves on any day.
_PRICE = "price + hash(offer_key, ({} + hash(offer_key) % 20) // 20) % 50"
_OBSERVATIONS = f"""
    INSERT INTO _fiex.observations
    SELECT observed.* REPLACE (capture + shift AS capture, {_PRICE.format("back")} AS price)
    FROM observed, days WHERE back = ? ORDER BY capture, position
"""
# Every day has the same offers, so the state after the one real day will do for the state after all.
_FINDINGS = f"""
    UPDATE _fiex.visits SET batch = {DAYS};
    UPDATE _fiex.offer_states SET batches = {DAYS + 1};
    UPDATE _fiex.collection_states SET batches = {DAYS + 1};
    INSERT INTO _fiex.visits
    SELECT visits.* REPLACE ({DAYS} - back AS batch, day::TIMESTAMP AS captured_at) FROM _fiex.visits, days;
    INSERT INTO _fiex.events BY NAME
    SELECT
        left(md5(capture || ' ' || position || day), 20) AS event_id, collection, {DAYS} - back AS batch,
        offer_key, true AS muted, title, currency, url,
        {_PRICE.format("back + 1")} AS old_price, {_PRICE.format("back")} AS new_price,
        if(new_price < old_price, 'fell', 'rose') AS event,
        day::TIMESTAMP - INTERVAL 1 DAY AS old_captured_at, day::TIMESTAMP AS captured_at
    FROM observed JOIN _fiex.captures USING (capture), days
    WHERE price IS NOT NULL AND (back + 1 + hash(offer_key) % 20) % 20 = 0 ORDER BY back DESC
"""


def add_year(db: Path, today: date) -> int:
    """In a process of its own, whose memory no later measure inherits. Returns the observations."""
    command = [sys.executable, "-m", __name__, str(db), str(today)]
    return int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def _generate(db: Path, today: str) -> int:
    with Draft(db, print) as draft:
        connection = draft.writer
        connection.execute(_YEAR, {"today": today})
        connection.execute(_DAY)
        for back in range(DAYS, 0, -1):
            connection.execute(_OBSERVATIONS, [back])
        connection.execute(_FINDINGS)
        _save_old_files(connection)
        [(count,)] = rows.fetch(connection, "SELECT count(*) FROM _fiex.observations")
        draft.publish()
    return int(count)


def _save_old_files(connection: rows.Connection) -> None:
    """Empty ones will do: a run only looks at their sizes and times."""
    query = "SELECT path FROM _fiex.files SEMI JOIN _fiex.archived USING (collection, snapshot)"
    paths = [Path(path) for (path,) in rows.fetch(connection, query)]
    for folder in {path.parent for path in paths}:
        folder.mkdir()
    for path in paths:
        path.touch(exist_ok=False)
    stamps = [(str(path), f"{stamp_of(path.stat())}:None") for path in paths]
    rows.update(connection, "_fiex.files", ["path"], ["stamp"], stamps)


if __name__ == "__main__":
    print(_generate(Path(sys.argv[1]), sys.argv[2]))
