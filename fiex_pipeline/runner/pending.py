"""What a run would find to do, told without one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.alerts.deliveries import Deliveries
from fiex_pipeline.comparing.catalogue import file_time
from fiex_pipeline.runner.survey import file_of, survey
from fiex_pipeline.store import alerts, codec, snapshots
from fiex_pipeline.store.catalogue import stored_source
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.rows import Connection


class Pending(NamedTuple):
    changes: dict[str, str]  # for each collection whose files differ from the stored ones, a hash of how
    unfinished: set[str]  # the collections with a stage that is out of date, or an undelivered alert


def pending_work(database: Path, paths: Sequence[Path]) -> Pending:
    with open_read_only(database) if database.exists() else nullcontext() as connection:
        found = survey(connection, paths, database)
        unfinished = _unfinished(connection, database) if connection else set()
        catalogue = _changed_catalogue(connection) if connection else None
    present = {name for name, _ in found.found} | {bad.collection for bad in found.scan.bad}
    changes: dict[str, list[object]] = defaultdict(list)
    for key, ref in found.changed.items():
        changes[ref.collection].append((key, file_of(ref)))
    for key in found.gone:
        changes[key[0]].append(key)
    for bad in found.scan.bad:
        if bad.has_bad_settings:
            changes[bad.collection].append(bad.cause)
    if catalogue and present:  # any run reads the catalogue
        changes[min(present)].append(catalogue)
    return Pending({name: codec.fingerprint(items) for name, items in changes.items()}, unfinished & present)


def _unfinished(connection: Connection, database: Path) -> set[str]:
    """An alert whose address no rule names any more cannot be helped by a run."""
    named, delivered = (
        {recipient for _, recipient in alerts.recipients(connection)},
        Deliveries(database).done,
    )
    return {name for name, *_ in snapshots.stale(connection)} | {
        alert.collection
        for alert in alerts.undelivered_alerts(connection)
        if alert.recipient in named and (alert.recipient, alert.event_id) not in delivered
    }


def _changed_catalogue(connection: Connection) -> str | None:
    source = stored_source(connection)
    if source is None or source.own_collection or not Path(source.source).is_file():
        return None
    saved_at = file_time(Path(source.source))
    return None if saved_at == source.saved_at else str(saved_at)
