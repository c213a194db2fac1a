"""Puts in the outbox the new changes that each rule asks for. It is published with the run."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from fiex_pipeline.alerts.doubts import Change, Doubt, hold, release
from fiex_pipeline.alerts.rules import Rule, rules_for
from fiex_pipeline.alerts.wording import describe_change, describe_failure
from fiex_pipeline.store import rows
from fiex_pipeline.store.alerts import Standing, matching_rows, read_changes, read_standings, read_sureness
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.draft import Draft
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack

_FUTURE_RULES = ""


class _Mark(NamedTuple):
    """How far a rule has read a collection's changes."""

    read_until: datetime
    was_failing: bool
    last_read: str | None

    def is_before(self, change: Change) -> bool:
        if change["captured_at"] != self.read_until:
            return bool(change["captured_at"] > self.read_until)
        return self.last_read is not None and _hash(change) not in self.last_read


def _hash(change: Change) -> str:
    return fingerprint(change["offer_key"], str(change["new_price"]))[:12]


def _after(standing: Standing) -> datetime:
    return standing.seen_until + timedelta(microseconds=1)


def collect_alerts(
    draft: Draft, collections: Collection[str], packs: Iterable[Pack]
) -> tuple[list[Rule], list[str]]:
    """The rules that apply to these collections, and the mistakes in them."""
    collector = _Collector(draft, list(packs))
    for standing in read_standings(draft.reader):
        if standing.collection in collections:
            collector.collect(standing)
    collector.store()
    return list(collector.rules), list(collector.mistakes)


class _Collector:
    def __init__(self, draft: Draft, packs: list[Pack]) -> None:
        self.rules: dict[Rule, None] = {}
        self.mistakes: dict[str, None] = {}
        self._draft, self._packs = draft, packs
        self._marks: dict[str, dict[str, _Mark]] = {}
        for collection, rule, *mark in rows.fetch(draft.reader, "FROM _fiex.alert_marks"):
            self._marks.setdefault(collection, {})[rule] = _Mark(*mark)
        self._doubts: dict[str, dict[str, Doubt]] = {}
        for collection, key, *doubt in rows.fetch(draft.reader, "FROM _fiex.alert_doubts"):
            self._doubts.setdefault(collection, {})[key] = Doubt(*doubt)
        self._outbox: list[rows.Row] = []

    def collect(self, standing: Standing) -> None:
        name, marks = standing.collection, self._marks.get(standing.collection, {})
        try:
            rules = rules_for(Path(standing.folder))
        except FiexError as error:
            self.mistakes[str(error)] = None
            return
        now = _Mark(standing.seen_until, standing.failure is not None, None)
        if not rules:
            self._marks[name], self._doubts[name] = {_FUTURE_RULES: now}, {}
            return
        # A new rule may be an old one mended, so it starts where the slowest has stopped.
        start = min(marks.values(), key=lambda mark: (mark.read_until, mark.last_read is None), default=now)
        table = read_changes(self._draft.reader, name, start.read_until)
        read = table.to_pylist()
        latest = sorted(_hash(change) for change in read if change["captured_at"] == now.read_until)
        trusted, released = self._vet(standing, read, marks.get(_FUTURE_RULES, now), len(marks) < 2)
        self._marks[name] = {_FUTURE_RULES: (now := now._replace(last_read=" ".join(latest)))}
        for rule in rules:
            self.rules[rule] = None
            self._marks[name][rule.id] = mark = marks.get(rule.id, start)
            due = [*released, *filter(mark.is_before, trusted)]
            try:
                places = matching_rows(pa.Table.from_pylist(due, table.schema), rule.when, self._packs)
            except FiexError as error:
                self.mistakes[f"{rule}: `when` cannot be run: {error}"] = None
                continue
            lines = [(due[place]["captured_at"], describe_change(due[place])) for place in places]
            if standing.failure and not mark.was_failing:
                lines.append((standing.seen_until, describe_failure(name, standing.failure)))
            self._outbox += [(name, rule.id, *line) for line in lines]
            self._marks[name][rule.id] = now

    def store(self) -> None:
        for table, stored in (("_fiex.alert_marks", self._marks), ("_fiex.alert_doubts", self._doubts)):
            wanted = [(name, key, *row) for name, its in stored.items() for key, row in its.items()]
            rows.synchronise(self._draft, table, wanted)
        if self._outbox:
            rows.insert(self._draft.writer, "_fiex.alert_outbox", self._outbox)

    def _vet(
        self, standing: Standing, changes: list[Change], last_run: _Mark, is_first: bool
    ) -> tuple[list[Change], list[Change]]:
        """The changes that were never in doubt, and what those that were held back have come to."""
        doubts = self._doubts.setdefault(standing.collection, {})
        is_sure = read_sureness(self._draft.reader, standing.collection)
        unsure = {key for key in is_sure if not is_sure[key]}
        fresh = filter(last_run.is_before, changes)
        hold(doubts, (each for each in fresh if standing.failure or each["offer_key"] in unsure))
        if is_first:  # no change brought these prices, and the next would be measured from them
            doubts |= {key: Doubt(None, _after(standing)) for key in unsure - doubts.keys()}
        if standing.failure:
            return [], []
        trusted = [each for each in changes if each["offer_key"] not in doubts]
        return trusted, list(release(doubts, changes, is_sure, _after(standing)))
