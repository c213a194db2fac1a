"""Joins a page's runs into fields: the pieces of text that could each be a title, a price or a note."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from fiex_pipeline.pages.text import (
    BREAK,
    CONTROL,
    GLUED,
    HEADING,
    HIDDEN,
    LINK,
    SPOKEN,
    STRUCK,
    Node,
    PageText,
    Run,
    join_runs,
)
from fiex_pipeline.records.amounts import Amount
from fiex_pipeline.records.wording import name_score, stock_phrase
from fiex_plugins.lexicon import class_hints

_APART = HIDDEN | SPOKEN | STRUCK | CONTROL
_EMPHASIS = frozenset({"b", "strong", "em", "i", "mark", "u", "font", "sup", "sub", "span", "small"})
_SEPARATORS = " -–—|:;,·•=*(["


class Field(Struct, frozen=True, gc=False):
    text: str
    name: str  # the text without its amounts and their cues
    run: int
    end: int  # one past its last run
    node: int
    flags: int
    starts_line: bool


def find_fields(page: PageText, amounts: Sequence[Amount]) -> list[Field]:
    runs = page.runs
    priced: dict[int, list[Amount]] = {}
    for amount in amounts:
        for index in range(amount.run, amount.last_run + 1):
            priced.setdefault(index, []).append(amount)
    join = (_MarkupJoiner(page) if page.nodes else _TextJoiner(runs)).join
    fields, index, count = [], 0, len(runs)
    while index < count:
        first, run = index, runs[index]
        text, node = run.text, run.node
        index += 1
        if first in priced:
            name = _name_beside(text, first, priced[first])
        else:
            while index < count and index not in priced and (shared := join(index)) is not None:
                node = min(node, shared)
                index += 1
            if index > first + 1:
                text = join_runs(runs[first:index]).replace("\n", " ")
            name = text
        fields.append(Field(text, name, first, index, node, run.flags, run.gap == BREAK))
    return fields


def _name_beside(text: str, run: int, amounts: list[Amount]) -> str:
    head = text[: amounts[0].start] if amounts[0].run == run else ""
    tail = text[amounts[-1].end :] if amounts[-1].last_run == run else ""
    return max(head.strip(_SEPARATORS), tail.strip(_SEPARATORS), key=name_score)


def _stands_apart(text: str, classes: str) -> bool:
    """Whether an inline element is a title, a price or a badge of its own."""
    if not class_hints(classes).isdisjoint(("title", "price")):
        return True
    return bool(classes or " " in text or text.endswith(":")) and stock_phrase(text) is not None


class _MarkupJoiner:
    """Stores make spans into blocks by CSS, and also put tags inside words. The tree tells which is which."""

    def __init__(self, page: PageText) -> None:
        self.runs, self.nodes = page.runs, page.nodes
        self.with_own_text = {run.node for run in page.runs}

    def join(self, index: int) -> int | None:
        """The node that holds this run and the last, if they are one phrase."""
        left, right = self.runs[index - 1], self.runs[index]
        if right.gap == BREAK:
            return right.node if left.node == right.node and right.flags & (HEADING | LINK) else None
        if (left.flags ^ right.flags) & (_APART | LINK):
            return None
        shared, other = left.node, right.node
        while shared != other:
            shared, other = min(shared, other), self.nodes[max(shared, other)].parent
        inner = [run for run in (left, right) if run.node != shared]
        if not self._holds_one_phrase(shared, [self.nodes[run.node] for run in inner]):
            return None
        return None if any(_stands_apart(run.text, self.nodes[run.node].classes) for run in inner) else shared

    def _holds_one_phrase(self, index: int, parts: list[Node]) -> bool:
        holder = self.nodes[index]
        if holder.flags & HEADING or "title" in class_hints(holder.classes):
            return True
        # A link that holds a whole card has many parts. One that holds a name has few.
        is_name_link = (
            holder.tag == "a" and holder.end - holder.start <= 3 and not any(p.classes for p in parts)
        )
        return (is_name_link or index in self.with_own_text) and all(part.tag in _EMPHASIS for part in parts)


class _TextJoiner:
    """With no markup, runs on one line are one phrase unless one is a message that the page repeats."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.counts = Counter(run.text for run in runs)

    def join(self, index: int) -> int | None:
        left, right = self.runs[index - 1], self.runs[index]
        if right.gap == BREAK:
            return None
        if right.gap == GLUED:
            return (
                0 if left.text[-1].isalnum() and (right.text[0].islower() or len(right.text) == 1) else None
            )
        two_phrases = min(left.text.count(" "), right.text.count(" ")) > 2
        return None if two_phrases or self._stands_alone(left.text) or self._stands_alone(right.text) else 0

    def _stands_alone(self, text: str) -> bool:
        # One repeated word is more often a search term in bold than a message.
        return bool(stock_phrase(text)) or not name_score(text) or (self.counts[text] > 1 and " " in text)
