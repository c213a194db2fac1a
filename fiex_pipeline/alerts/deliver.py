"""Sends the published outbox: a digest for each address, the most important entries first."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from fiex_pipeline.alerts.deliveries import Deliveries
from fiex_pipeline.alerts.rules import Rule
from fiex_pipeline.alerts.services import Service, services_of
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.store.alerts import Alert, undelivered_alerts
from fiex_pipeline.store.database import open_read_only, state_folder
from fiex_plugins.errors import FiexError

# What does not fit in so many messages waits for the next run.
MESSAGES_A_RUN = 20


def deliver(db: Path, rules: Collection[Rule]) -> list[str]:
    """Returns what went wrong. A mistake in an address is reported even when there is nothing to send."""
    failures = []
    services: dict[str, Service] = {}
    rules_of: dict[str, list[Rule]] = defaultdict(list)  # by service
    for rule in rules:
        try:
            for service in services_of(rule.notify):
                services[service.id] = service
                rules_of[service.id].append(rule)
        except FiexError as error:
            failures.append(f"{rule}: {error}")
    # Runs take turns here, so that two cannot send the same alert.
    with FileLock(state_folder(db) / "deliveries.lock"):
        with open_read_only(db) as connection:
            alerts = undelivered_alerts(connection)
        try:
            deliveries = Deliveries(db)
            deliveries.keep_only({alert.event_id for alert in alerts})
            for service in services.values():
                failures += _deliver_to(service, rules_of[service.id], alerts, deliveries)
            _record_finished(rules_of, alerts, deliveries)
        except (OSError, FiexError) as error:
            failures.append(f"alerts wait for the next run, as their delivery cannot be recorded: {error}")
    return failures


def _deliver_to(
    service: Service, rules: list[Rule], alerts: Sequence[Alert], deliveries: Deliveries
) -> list[str]:
    recipients = {rule.recipient for rule in rules}
    unsent = {
        alert.event_id: alert
        for alert in alerts
        if alert.recipient in recipients
        and (alert.recipient, alert.event_id) not in deliveries.done
        and (service.id, alert.event_id) not in deliveries.done
    }
    entries = defaultdict(list)
    for alert in unsent.values():
        entries[alert.collection, alert.captured_at, service.shortened(alert.text)].append(alert.event_id)
    keys, start = list(entries), 0
    for number, texts in enumerate(_messages(service, [text for *_, text in keys]), 1):
        events = [event for key in keys[start : start + len(texts)] for event in entries[key]]
        start += len(texts)
        title = f"FIEX: {counted(len(texts), 'alert')}"
        if number == MESSAGES_A_RUN and start < len(keys):
            title += f", {len(keys) - start:,} to follow"
        try:
            with deliveries.recording(service.id, events):
                service.send(title, texts)
        except FiexError as error:
            return [f"{rules[0]}: {error}. The next run tries again"]
    return []


def _record_finished(
    rules_of: Mapping[str, list[Rule]], alerts: Sequence[Alert], deliveries: Deliveries
) -> None:
    """A recipient has an alert once all the services in its `notify` have it."""
    services_of_recipient = defaultdict(set)
    for service, rules in rules_of.items():
        for rule in rules:
            services_of_recipient[rule.recipient].add(service)
    for recipient, services in services_of_recipient.items():
        unfinished = {alert.event_id for alert in alerts if alert.recipient == recipient}
        finished = [
            event
            for event in unfinished
            if (recipient, event) not in deliveries.done
            and all((service, event) in deliveries.done for service in services)
        ]
        if finished:
            with deliveries.recording(recipient, finished):
                pass


def _messages(service: Service, entries: Sequence[str]) -> Iterator[Sequence[str]]:
    """As many entries a message as the service takes."""
    for _ in range(MESSAGES_A_RUN):
        if not entries:
            return
        count = max(1, _most_that_fit(service, entries))
        yield entries[:count]
        entries = entries[count:]


def _most_that_fit(service: Service, entries: Sequence[str]) -> int:
    return bisect_left(range(1, len(entries) + 1), True, key=lambda count: not service.fits(entries[:count]))
