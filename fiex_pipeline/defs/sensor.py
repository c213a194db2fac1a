"""Runs that start by themselves when there is work to do, and again when they fail."""

import time
from typing import Any
from uuid import uuid4

import dagster as dg
import msgspec

from fiex_pipeline.defs.names import DefinitionNames
from fiex_pipeline.defs.pipeline import Pipeline
from fiex_pipeline.runner.pending import Pending, pending_work
from fiex_plugins.errors import FiexError

SENSOR_SECONDS = 30
LONGEST_WAIT_SECONDS = 3600
RETRIES_A_LOOK = 4  # each is a process

_REQUEST_TAG = "fiex/request"


class _Attempt(msgspec.Struct):
    """The last run that was asked for a collection."""

    request: str
    at: float
    change: str | None
    retries: int = 0

    @property
    def retry_at(self) -> float:
        """The first retry is at once. Then the wait doubles, so a lasting failure costs little."""
        wait = 60 << min(self.retries - 1, 10) if self.retries else 0
        return self.at + min(wait, LONGEST_WAIT_SECONDS)


class _Cursor(msgspec.Struct):
    seen: dict[str, str] = {}  # each collection's change at the last look
    attempts: dict[str, _Attempt] = {}


def build_sensor(names: DefinitionNames, usual: Pipeline, job: Any) -> dg.SensorDefinition:
    @dg.sensor(
        name=names.of("changed_pages"),
        job=job,
        minimum_interval_seconds=SENSOR_SECONDS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def changed_pages(context: dg.SensorEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        """Runs each collection whose files have changed and settled, or that has unfinished work."""
        db, [path] = usual.database(usual), usual.request(usual).paths
        try:
            pending = pending_work(db, [path])
        except FiexError as error:
            return dg.SkipReason(str(error))
        cursor = msgspec.json.decode(context.cursor or "{}", type=_Cursor)
        look = _Look(context, cursor, pending)
        requests = []
        for collections in look.due():
            config = {"path": str(path), "db": str(db), "collections": collections}
            requests.append(
                dg.RunRequest(
                    run_config={"resources": {names.of("pipeline"): {"config": config}}},
                    tags={_REQUEST_TAG: look.note_attempt(collections)},
                )
            )
        context.update_cursor(msgspec.json.encode(_Cursor(pending.changes, look.attempts)).decode())
        return requests or dg.SkipReason(look.reason())

    return changed_pages


class _Look:
    """One look at the pages: each collection with work is being written, new, being run or to be retried."""

    def __init__(self, context: dg.SensorEvaluationContext, cursor: _Cursor, pending: Pending) -> None:
        self._now = time.time()
        self._changes = changes = pending.changes
        self._with_work = changes.keys() | pending.unfinished
        self._unsettled = {name for name in changes if cursor.seen.get(name) != changes[name]}
        # An attempt is over when its work is done, or when the pages have changed again.
        self.attempts = {
            name: attempt
            for name, attempt in cursor.attempts.items()
            if (changes[name] == attempt.change if name in changes else name in pending.unfinished)
        }
        requests = {attempt.request for attempt in self.attempts.values()}
        runs = {request: _run_of(context, request) for request in requests}
        self._running: set[str] = set()
        self._failed: set[str] = set()
        for name, attempt in self.attempts.items():
            run = runs[attempt.request]
            # A run whose process was killed may never be marked as finished.
            is_over = (run and run.is_finished) or self._now > attempt.at + LONGEST_WAIT_SECONDS
            (self._failed if is_over else self._running).add(name)

    def due(self) -> list[list[str]]:
        """What is new shares a run. A retry is alone, in case another collection was the cause."""
        new = sorted(self._with_work - self._unsettled - self.attempts.keys())
        waiting = sorted((self.attempts[name].retry_at, name) for name in self._failed)
        retried = [[name] for retry_at, name in waiting[:RETRIES_A_LOOK] if retry_at <= self._now]
        return [new, *retried] if new else retried

    def note_attempt(self, collections: list[str]) -> str:
        request = uuid4().hex
        for name in collections:
            retries = self.attempts[name].retries + 1 if name in self.attempts else 0
            self.attempts[name] = _Attempt(request, self._now, self._changes.get(name), retries)
        return request

    def reason(self) -> str:
        reasons = []
        if self._failed:
            seconds = min(self.attempts[name].retry_at for name in self._failed) - self._now
            names = ", ".join(sorted(self._failed))
            reasons.append(f"The last run failed for {names}. The next try is in {seconds:.0f} seconds.")
        if self._running:
            reasons.append(f"A run is under way for {', '.join(sorted(self._running))}.")
        if self._unsettled:
            reasons.append("Pages have changed, and may still be being written.")
        return " ".join(reasons) or "Nothing is new."


def _run_of(context: dg.SensorEvaluationContext, request: str) -> dg.DagsterRun | None:
    return next(iter(context.instance.get_runs(dg.RunsFilter(tags={_REQUEST_TAG: request}), limit=1)), None)
