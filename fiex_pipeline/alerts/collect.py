"""Puts in the outbox the new changes that each rule asks for. It is published with the run."""

from collections.abc import Collection, Iterable
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from fiex_pipeline.alerts.rules import Rule, rules_for
from fiex_pipeline.alerts.wording import describe_change, describe_failure
from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.store import rows
from fiex_pipeline.store.alerts import Standing, matching_rows, read_changes, read_standings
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

    def is_before(self, change: dict[str, Any]) -> bool:
        if change["captured_at"] != self.read_until:
            return bool(change["captured_at"] > self.read_until)
        return self.last_read is not None and _hash(change) not in self.last_read


def _hash(change: dict[str, Any]) -> str:
    return fingerprint(change["offer_key"], str(change["new_price"]))[:12]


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
        doubts = rows.fetch(draft.reader, "FROM _fiex.alert_doubts")
        self._doubts: dict[tuple[str, str], Decimal | None] = {
            (one, key): price for one, key, price in doubts
        }
        self._outbox: list[rows.Row] = []

    def collect(self, standing: Standing) -> None:
        name, marks = standing.collection, self._marks.get(standing.collection, {})
        try:
            rules = rules_for(Path(standing.folder))
        except FiexError as error:
            self.mistakes[str(error)] = None
            return
        now = _Mark(standing.seen_until, standing.failure is not None, None)
        # A new rule may be an old one mended, so it starts where the slowest has stopped.
        start = min(marks.values(), key=lambda mark: (mark.read_until, mark.last_read is None), default=now)
        self._marks[name] = {_FUTURE_RULES: now}
        if not rules:
            return
        every = read_changes(self._draft.reader, name, start.read_until)
        read = every.to_pylist()
        latest = sorted(_hash(change) for change in read if change["captured_at"] == now.read_until)
        trusted = (self._if_trusted(change, standing) for change in read if start.is_before(change))
        changes = pa.Table.from_pylist(list(filter(None, trusted)), every.schema)
        for rule in rules:
            self.rules[rule] = None
            self._marks[name][rule.id] = mark = marks.get(rule.id, start)
            try:
                found = changes.take(pa.array(matching_rows(changes, rule.when, self._packs), pa.int64()))
            except FiexError as error:
                self.mistakes[f"{rule}: `when` cannot be run: {error}"] = None
                continue
            lines = [
                (one["captured_at"], describe_change(one)) for one in found.to_pylist() if mark.is_before(one)
            ]
            if standing.failure and not mark.was_failing:
                lines.append((standing.seen_until, describe_failure(name, standing.failure)))
            self._outbox += [(name, rule.id, *line) for line in lines]
            self._marks[name][rule.id] = now._replace(last_read=" ".join(latest))

    def store(self) -> None:
        marks = [(name, rule, *mark) for name, its in self._marks.items() for rule, mark in its.items()]
        rows.synchronise(self._draft, "_fiex.alert_marks", marks)
        rows.synchronise(
            self._draft, "_fiex.alert_doubts", [(*key, price) for key, price in self._doubts.items()]
        )
        if self._outbox:
            rows.insert(self._draft.writer, "_fiex.alert_outbox", self._outbox)

    def _if_trusted(self, change: dict[str, Any], standing: Standing) -> dict[str, Any] | None:
        """A move from a doubtful price is measured from the last trusted one."""
        key, is_move = (standing.collection, change["offer_key"]), change["event"] in ("fell", "rose")
        is_unsure = change["confidence"] is not None and change["confidence"] < UNSURE_BELOW
        if standing.failure or (is_unsure and change["new_price"] is not None):
            if is_move or change["event"] == "new":
                self._doubts.setdefault(key, change["old_price"])
            return None
        if not is_move or key not in self._doubts:
            return change
        old, new = self._doubts.pop(key), change["new_price"]
        if not old or old == new:
            return None
        event, percent = "fell" if new < old else "rose", float(round(100 * (new - old) / old, 2))
        return change | {"event": event, "old_price": old, "change": new - old, "change_percent": percent}
