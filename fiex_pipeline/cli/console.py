"""What the commands say on stderr, and how they treat the terminal."""

import io
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from fiex_pipeline.quality.wording import counted as counted

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

QUIET_SECONDS = 1.0  # work that ends sooner shows no bar, and never imports rich

# Control characters, direction overrides, and the stand-ins for bytes of a file name that is not UTF-8.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    r"""Text that a terminal shows and cannot obey. Tabs and line feeds stay.

    >>> print(safe("\x1b[2JTV"))
    \x1b[2JTV
    """
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(text: str) -> None:
    print(safe(text), file=sys.stderr)


def warn(text: str) -> None:
    say(f"warning: {text}")


def prepare_streams() -> None:
    """Results that go to a file or a pipe are UTF-8. A terminal gets escapes for what it cannot show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields `advance(steps)`. A bar appears on a terminal once the work has proved to be long."""
    started = time.monotonic()
    done = 0
    bar: Progress | None = None

    def advance(steps: int) -> None:
        nonlocal bar, done
        done += steps
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)
        elif time.monotonic() - started > QUIET_SECONDS and sys.stderr.isatty():
            bar = _start_bar(description, total, done)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()


def tracked(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """The items, with a progress bar."""
    with progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)


def _start_bar(description: str, total: int | None, done: int) -> "Progress":
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results bound for a file must not follow the bar to stderr
    )
    bar.add_task(safe(description), total=total, completed=done)
    bar.start()
    return bar
