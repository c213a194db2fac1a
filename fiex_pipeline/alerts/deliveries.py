"""The file beside the database that records each delivery at once, with no copy of the database.

A line is a mark, the id of a service or a recipient, and the ids of events. The line is written before the
message is sent, with the mark "-", and the mark becomes "+" afterwards. So a full disk stops the message,
and never the record of one that has gone out.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fiex_pipeline.formats.files import replacing

Delivery = tuple[str, str]  # the id of a service or a recipient, and of an event


class Deliveries:
    def __init__(self, db: Path) -> None:
        self.path = db.resolve().with_name(f"{db.resolve().name}.deliveries")
        lines = self.path.read_text("ascii", "replace").splitlines() if self.path.exists() else []
        sent = (line.split() for line in lines if line.startswith("+ "))
        self.done: set[Delivery] = {(words[1], event) for words in sent for event in words[2:]}

    @contextmanager
    def recording(self, target: str, events: Collection[str]) -> Iterator[None]:
        """Records the delivery if the block succeeds."""
        self.path.touch()
        with self.path.open("r+b") as file:
            # A line that a full disk cut short has no end, so each line starts with one.
            mark = file.seek(0, os.SEEK_END) + 1
            file.write(f"\n{_line('-', target, events)}".encode())
            file.flush()
            yield
            file.seek(mark)
            file.write(b"+")
            file.flush()
            os.fsync(file.fileno())
        self.done.update((target, event) for event in events)

    def keep_only(self, events: Collection[str]) -> None:
        """Forgets the deliveries that the database has taken over."""
        kept = {(target, event) for target, event in self.done if event in events}
        if not kept:
            self.path.unlink(missing_ok=True)
        elif kept != self.done:
            with replacing(self.path) as draft:
                draft.write_text("\n".join(_line("+", target, [event]) for target, event in sorted(kept)))
        self.done = kept


def _line(mark: str, target: str, events: Iterable[str]) -> str:
    return " ".join([mark, target, *events])
