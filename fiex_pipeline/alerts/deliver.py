"""Sends the outbox through Apprise: one digest for each address."""

import logging
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fiex_pipeline.alerts.rules import Rule
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_plugins.errors import FiexError

if TYPE_CHECKING:
    from apprise import Apprise

LINES_A_DIGEST = 200
_SHARE_OF_LIMIT = 0.8  # the rest is for the title, and for what a service's escaping adds


def deliver(db: Path, rules: Sequence[Rule], warn: Callable[[str], None]) -> list[str]:
    """Returns what went wrong. Runs take turns at the draft, so two cannot send the same lines."""
    failures = []
    by_address = defaultdict(list)
    for rule in rules:
        try:
            by_address[rule.address()].append(rule)
        except FiexError as error:
            failures.append(f"{rule}: {error}")
    with Draft(db, warn) as draft, draft.explained_errors():
        waiting = rows.fetch(
            draft.reader, "SELECT rule, captured_at, line FROM _fiex.alert_outbox ORDER BY rowid"
        )
        for address, its in by_address.items():
            ids = {rule.id for rule in its}
            lines = [
                line for _, line in dict.fromkeys((at, line) for rule, at, line in waiting if rule in ids)
            ]
            try:
                room = _room(address)  # so a mistake in it is told on a quiet day too
                if lines:
                    send(address, f"FIEX: {counted(len(lines), 'alert')}", _digest(lines, room))
            except FiexError as error:
                failures.append(f"{its[0]}: {error}" + ". The next run tries again" * bool(lines))
                continue
            if lines:
                rows.delete(draft.writer, ["_fiex.alert_outbox"], ["rule"], [(one,) for one in ids])
        draft.publish()
    return failures


def send(address: str, title: str, body: str) -> None:
    with _unlogged():
        if not _notifier(address).notify(body, title, body_format="text", interpret_escapes=False):
            raise FiexError("the message could not be delivered")


def _notifier(address: str) -> "Apprise":
    try:
        from apprise import Apprise
    except ImportError:
        raise FiexError("alerts need the notify extra: pip install 'fiex[notify]'") from None
    notifier = Apprise()
    with _unlogged():
        if not notifier.add(address):
            raise FiexError("`notify` is not an address that Apprise knows")
    return notifier


def _room(address: str) -> int:
    """A service refuses a message that is too long for it, and would do so again on every run."""
    limits = [each.body_maxlen for each in _notifier(address) if each.overflow_mode != "split"]
    return int(min(limits, default=sys.maxsize) * _SHARE_OF_LIMIT)


def _digest(lines: Sequence[str], room: int) -> str:
    """As many lines as fit in `room` bytes, and how many do not."""
    for shown in range(min(len(lines), LINES_A_DIGEST), 0, -1):
        rest = f"\n\nAnd {len(lines) - shown:,} more. See: fiex changes" * (shown < len(lines))
        if len((body := "\n\n".join(lines[:shown]) + rest).encode()) <= room:
            return body
    return lines[0].encode()[: max(room - len(rest), 0)].decode(errors="ignore") + rest


@contextmanager
def _unlogged() -> Iterator[None]:
    """Apprise and the libraries under it log addresses."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)
