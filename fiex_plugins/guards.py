"""A plugin's function that fails on some text is reported as a fault, and finds nothing in that text."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fiex_plugins.faults import report_fault
from fiex_plugins.pack import Pack, SpecValue, Token


@dataclass(frozen=True)
class Guard(ABC):
    function: Callable[..., Any]
    name: str  # for the warning: "matcher 'size' of the plugin tyres"

    @abstractmethod
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...

    def _report(self, error: Exception, given: str) -> None:
        report_fault(f"skipping the {self.name} where it fails, as on {given[:80]!r}", error, self.name)


class GuardedMatcher(Guard):
    def __call__(self, title: str) -> list[tuple[int, int]]:
        try:
            spans = [
                (operator.index(start), operator.index(end)) for start, end in self.function(title) or ()
            ]
            if not all(0 <= start < end <= len(title) for start, end in spans):
                raise ValueError("a span is empty or outside the title")
        except Exception as error:
            self._report(error, title)
            return []
        return spans


class GuardedNormaliser(Guard):
    def __call__(self, value: str) -> SpecValue | None:
        try:
            spec = self.function(value)
            return spec if spec is None or isinstance(spec, str | int) else float(spec)
        except Exception as error:
            self._report(error, value)
            return None


class GuardedRule(Guard):
    def __call__(self, tokens: Sequence[Token], pack: Pack) -> list[int]:
        try:
            starts = sorted(set(map(operator.index, self.function(tokens, pack) or ())))
            if starts and not 0 <= starts[0] <= starts[-1] < len(tokens):
                raise ValueError("an index is outside the tokens")
        except Exception as error:
            self._report(error, " ".join(token.text for token in tokens[:20]))
            return []
        return starts
