"""A page's runs as one string, in which a number that tags split is whole again."""

import re
from bisect import bisect_right
from itertools import accumulate

from fiex_pipeline.pages.text import BREAK, GLUED, HIDDEN, RAISED, SPOKEN, PageText, Run
from fiex_pipeline.records.money import CENTS_MARK, currencies_by_sign
from fiex_pipeline.regions.siblings import kind
from fiex_plugins.lexicon import class_hints

EDGE = "\x01"  # between runs on one line
EDGES = "\n" + EDGE

_CENTS = re.compile(r"[.,]?[0-9]{2}(?:\s?\D{1,4})?")
_HAS_CENTS = re.compile(rf"[.,{CENTS_MARK}]\d\d?$")

# Arabic with its marks, Persian, Devanagari, Bengali, Thai and full-width.
_OTHER_DIGITS = re.compile(
    "[\u0660-\u0669\u066b\u066c\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59\uff10-\uff19]"
)


def _as_ascii(digit: re.Match[str]) -> str:
    return {"\u066b": ".", "\u066c": ","}.get(digit[0]) or str(int(digit[0]))


class FlatText:
    def __init__(self, page: PageText) -> None:
        self.page = page
        pieces = [("\n" if run.gap == BREAK else EDGE) + run.text for run in page.runs]
        for index, run in enumerate(page.runs):
            if run.text[0] in "0123456789.," and index and len(run.text) < 12:
                pieces[index] = (
                    self._rejoined(index, "".join(pieces[max(0, index - 2) : index])) or pieces[index]
                )
        self.text = _OTHER_DIGITS.sub(_as_ascii, "".join(pieces))
        self._ends = list(accumulate(map(len, pieces)))

    def run_at(self, offset: int) -> int:
        return bisect_right(self._ends, offset)

    def start_of(self, run: int) -> int:
        return self._ends[run] - len(self.page.runs[run].text)

    def markup(self, run: Run) -> tuple[str, frozenset[str]]:
        """The kind of element that a run is in, and what the classes just above it hint at."""
        nodes = self.page.nodes
        if not nodes:
            return "", frozenset()
        node = nodes[run.node]
        parent = nodes[max(node.parent, 0)]
        above = nodes[max(parent.parent, 0)]
        hints = class_hints(node.classes)
        if parent.end - parent.start <= 5:
            hints |= class_hints(parent.classes) - {"cents"}
        if self.page.attributes.get(run.node, {}).get("itemprop") == "price":
            hints |= {"price"}
        return (
            f"{kind(above.tag, above.classes)} {kind(parent.tag, parent.classes)} {node.tag}.{node.classes}",
            hints,
        )

    def _rejoined(self, index: int, before: str) -> str | None:
        """The run as the rest of the number that `before` ends in, if it is that."""
        run, previous = self.page.runs[index], self.page.runs[index - 1]
        if (run.flags ^ previous.flags) & (HIDDEN | SPOKEN) and not {run.text, previous.text} & {".", ","}:
            return None
        if before[-1] in ".," and before[-2].isdigit() and run.text[0].isdigit():
            return run.text if run.gap == GLUED or _CENTS.fullmatch(run.text) else None
        if not before[-1].isdigit():
            return None
        if run.text[0] in ".,":
            return run.text
        if not _CENTS.fullmatch(run.text) or _HAS_CENTS.search(before):
            return None
        ends_there = len(run.text) == 2 or run.text[2:].strip() in currencies_by_sign()
        set_as_cents = run.gap == GLUED or run.flags & RAISED or "cents" in self.markup(run)[1]
        return CENTS_MARK + run.text if ends_there and set_as_cents else None
