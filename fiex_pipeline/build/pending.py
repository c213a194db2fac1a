"""What a run would find to do, told without one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.build.survey import file_of, survey
from fiex_pipeline.store import codec, snapshots
from fiex_pipeline.store.database import open_read_only


class Pending(NamedTuple):
    changes: dict[str, str]  # for each collection whose files differ from the stored ones, a hash of how
    stale: set[str]  # the collections with a stage that is out of date


def pending_work(database: Path, paths: Sequence[Path]) -> Pending:
    with open_read_only(database) if database.exists() else nullcontext() as connection:
        found = survey(connection, paths, database)
        stale = snapshots.stale(connection) if connection else []
    changes: dict[str, list[object]] = defaultdict(list)
    for key, ref in found.changed.items():
        changes[ref.collection].append((key, file_of(ref)))
    for key in found.gone:
        changes[key[0]].append(key)
    for bad in found.scan.bad:
        if bad.has_bad_settings:
            changes[bad.collection].append(bad.cause)
    return Pending(
        {name: codec.fingerprint(items) for name, items in changes.items()}, {name for name, *_ in stale}
    )
