"""Runs the rules on new events, and puts what they ask for in the outbox, which is published with the run."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.alerts.deliveries import Deliveries
from fiex_pipeline.alerts.rules import Rule, format_2_ids, rules_for
from fiex_pipeline.alerts.wording import DigestEntry, Event, describe_changes, describe_watch
from fiex_pipeline.store import alerts as outbox
from fiex_pipeline.store.alerts import Alert
from fiex_pipeline.store.catalogue import stored_source
from fiex_pipeline.store.conditions import Conditions
from fiex_pipeline.store.draft import Draft
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack


class Collected(NamedTuple):
    added: int  # to the outbox
    rules: list[Rule]  # whose recipients this run delivers to
    mistakes: list[str]


def collect_alerts(
    draft: Draft, folders: Mapping[str, Path], in_scope: Collection[str], packs: Iterable[Pack]
) -> Collected:
    """`folders` are those of all collections. One outside the run's scope counts only if it has news."""
    with_news = outbox.collections_with_unchecked_events(draft.reader)
    rules, unreadable = _read_rules(folders)
    active = {name for name in folders if name in in_scope or name in with_news}
    mistakes = {name: [cause] for name, cause in unreadable.items() if name in active}
    catalogue_rules = _catalogue_rules(draft)
    to_check = {name: rules[name] for name in active - mistakes.keys() if rules[name] or catalogue_rules}

    alerts: list[Alert] = []
    if to_check:
        with Conditions(outbox.unchecked_changes(draft.reader, to_check), packs) as conditions:
            for name, own in to_check.items():
                notices = outbox.unchecked_watch_events(draft.reader, name) if name in with_news else []
                entries, faults = _entries(conditions, name, own, catalogue_rules)
                for recipient in {rule.recipient for rule in own}:
                    entries[recipient] += map(describe_watch, notices)
                alerts += _as_alerts(name, entries)
                if faults:
                    mistakes[name] = faults

    # A collection's events stay unchecked while one of its rules has a mistake, so the mended rule gets them.
    checked = with_news - mistakes.keys()
    _readdress(draft, folders, {name: [*own, *catalogue_rules] for name, own in rules.items()})
    if checked or alerts:
        outbox.mark_delivered(draft, Deliveries(draft.path).done)
        outbox.add_alerts(draft, alerts)
        outbox.mark_checked(draft, checked)
    waiting = {alert.recipient for alert in outbox.undelivered_alerts(draft.reader)}
    due = [rule for name, own in rules.items() for rule in own if name in active or rule.recipient in waiting]
    causes = [cause for found in mistakes.values() for cause in found]
    return Collected(len(alerts), [*dict.fromkeys([*due, *catalogue_rules])], [*dict.fromkeys(causes)])


def _read_rules(folders: Mapping[str, Path]) -> tuple[dict[str, list[Rule]], dict[str, str]]:
    rules, unreadable = {}, {}
    for name, folder in folders.items():
        try:
            rules[name] = rules_for(folder)
        except FiexError as error:
            unreadable[name] = str(error)
    return rules, unreadable


def _catalogue_rules(draft: Draft) -> list[Rule]:
    """The rules beside the `catalogue` setting hear of every undercut, wherever the rival's folder is."""
    source = stored_source(draft.reader)
    return rules_for(Path(source.settings_folder)) if source else []


def _entries(
    conditions: Conditions, collection: str, own: list[Rule], catalogue_rules: list[Rule]
) -> tuple[dict[str, list[DigestEntry]], list[str]]:
    """Each recipient's entries, and the mistakes in the rules."""
    changes: dict[str, dict[str, Event]] = defaultdict(dict)  # by recipient and id
    mistakes = []
    for rule in dict.fromkeys([*own, *catalogue_rules]):
        try:
            met = conditions.met_by(rule.when, collection)
        except FiexError as error:
            mistakes.append(f"{rule}: {error}")
            continue
        changes[rule.recipient] |= {
            each["event_id"]: each for each in met if rule in own or each["event"] == "undercut"
        }
    entries = {recipient: list(describe_changes(met.values())) for recipient, met in changes.items()}
    return defaultdict(list, entries), mistakes


def _as_alerts(collection: str, entries: Mapping[str, list[DigestEntry]]) -> list[Alert]:
    return [
        Alert(
            collection,
            event["event_id"],
            recipient,
            event["captured_at"],
            event.get("offer_key") or event["watch"],
            entry.importance,
            entry.text,
        )
        for recipient, its in entries.items()
        for entry in its
        for event in entry.events
    ]


def _readdress(draft: Draft, folders: Mapping[str, Path], rules: Mapping[str, list[Rule]]) -> None:
    """An alert whose address no rule names any more goes to the addresses that have just taken its place."""
    before = outbox.recipients(draft.reader)
    now = {(name, rule.recipient) for name, its in rules.items() for rule in its}
    named = {recipient for _, recipient in now}
    done = Deliveries(draft.path).done
    orphans = {
        (alert.collection, alert.recipient)
        for alert in outbox.undelivered_alerts(draft.reader)
        if alert.recipient not in named
        and alert.collection in rules
        and (alert.recipient, alert.event_id) not in done
    }
    for name, recipient in orphans:
        has_moved = not folders[name].exists()
        heirs = {new for of, new in now - before if of == name or has_moved}
        if rule := format_2_ids(rules[name]).get(recipient):
            heirs = {rule.recipient}
        if heirs:
            outbox.mark_delivered(draft, done)
            outbox.readdress(draft, name, recipient, heirs)
    outbox.store_recipients(draft, now | {pair for pair in before if pair[0] not in rules})
