"""Exceptions that the work goes on after: a bug, a failing plugin, a lack of memory. None may go unsaid."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fault:
    """Faults of one origin are equal, so that a bug that meets a thousand pages is told once."""

    origin: str
    text: str = field(compare=False)  # what was lost, and the traceback


class FaultLog:
    """Passes on the first fault of each origin."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.faults: list[Fault] = []
        self._warn = warn

    def add(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if fault not in self.faults:
                self.faults.append(fault)
                self._warn(fault.text)


def print_warning(text: str) -> None:
    shown = "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)
    print(f"warning: {shown}", file=sys.stderr)


_unattended = FaultLog(print_warning)
_log = ContextVar("faults", default=_unattended)


@contextmanager
def collecting_faults() -> Iterator[list[Fault]]:
    """Gather what is reported meanwhile, so that a worker can send it back with its results."""
    log = FaultLog(lambda _text: None)
    token = _log.set(log)
    try:
        yield log.faults
    finally:
        _log.reset(token)


def report_fault(consequence: str, error: Exception, origin: str | None = None) -> None:
    """Tell whoever collects faults, or else stderr. The default origin is the line that raised."""
    if origin is None:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        origin = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
    log = _log.get()
    if Fault(origin, "") not in log.faults:
        log.add([Fault(origin, f"{consequence}\n{''.join(traceback.format_exception(error)).rstrip()}")])
