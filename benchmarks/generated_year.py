"""Give a database of one day the year before it: the same offers, whose prices move every few weeks."""

import subprocess
import sys
from datetime import date
from pathlib import Path

from fiex_pipeline.sources.scan import scan
from fiex_pipeline.store import collections, rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.history.deriving import derive

DAYS = 365

_YEAR = f"""
    CREATE TEMP TABLE days AS
    SELECT back, strftime($today::DATE - back::INTEGER, '%Y-%m-%d') AS day,
        ({DAYS + 1} - back) * (SELECT max(capture) FROM _fiex.captures) AS shift
    FROM range(1, {DAYS + 1}) AS days(back)
"""
_DAY = """
    CREATE TEMP TABLE observed AS FROM _fiex.observations;
    INSERT INTO _fiex.readings
    SELECT readings.* REPLACE (capture + shift AS capture) FROM _fiex.readings AS readings, days ORDER BY 1;
    INSERT INTO _fiex.captures
    SELECT captures.* REPLACE (
        capture + shift AS capture, day AS snapshot, md5(digest || day) AS digest,
        day::TIMESTAMP AS captured_at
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
_OBSERVATIONS = """
    INSERT INTO _fiex.observations
    SELECT observed.* REPLACE (
        capture + shift AS capture, NULL AS lasting_key,
        price + hash(lasting_key, (back + hash(lasting_key) % 20) // 20) % 50 AS price
    ) FROM observed, days WHERE back = ? ORDER BY capture, position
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
        _save_old_files(connection, db.parent / "pages")
        for each in collections.stored(connection):
            derive(connection, each.collection)
        [(count,)] = rows.fetch(connection, "SELECT count(*) FROM _fiex.observations")
        draft.publish()
    return int(count)


def _save_old_files(connection: rows.Connection, pages: Path) -> None:
    """Empty ones will do: a run only looks at their sizes and times."""
    query = "SELECT path FROM _fiex.files SEMI JOIN _fiex.archived USING (collection, snapshot)"
    for (path,) in rows.fetch(connection, query):
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).touch()
    stamps = [(str(page.path), f"{page.stamp}:{page.entry}") for page in scan([pages]).pages]
    rows.update(connection, "_fiex.files", ["path"], ["stamp"], stamps)


if __name__ == "__main__":
    print(_generate(Path(sys.argv[1]), sys.argv[2]))
