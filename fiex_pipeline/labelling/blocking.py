"""Blocking: cuts out of a title, from the left, the longest stretches that the pack knows something of."""

from bisect import bisect_left

from fiex_pipeline.labelling.index import Index, Phrase
from fiex_pipeline.labelling.matching import senses_of
from fiex_pipeline.labelling.terms import Terms, is_break
from fiex_pipeline.model.record import Block

_MOST_GLUED = 5  # values in one word, as in "8gb256gb"
_SHORTEST_LINE = 4  # letters of a name to which a number may be glued: "Pixi4"


class Blocker:
    """Finds blocks with one pack. This loop sets the labeller's speed, so it keeps what it needs at hand."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._senses = senses_of(index)
        self._roots = index.phrases.children
        self._respell = index.speller.__getitem__
        self._quantity = index.amounts.quantity.match
        self._patterns, self._name_patterns = index.patterns, index.name_patterns
        self._match_pattern = index.patterns.match
        self._alone = index.patterns.alone + index.name_patterns.alone
        self._matchers = [(name, f) for name, each in index.attributes.items() for f in each.matchers]

    def __call__(self, title: str) -> tuple[Block, ...]:
        text = Terms(title)
        terms, gaps = list(map(self._respell, text.terms)), text.gaps
        found = self._found_by_search(text) if self._matchers or self._alone else {}
        blocks = []
        done = 0
        for at, start in enumerate(text.starts):
            # A term in the middle of a word starts a block only where the last one ends.
            if start == done or (start > done and (gaps[at] or terms[at - 1] in "\"''")):
                block = self._block_at(text, terms, at, _MOST_GLUED)
                if start in found and (not block or found[start].end > block.end):
                    block = found[start]
                if block:
                    blocks.append(block)
                    done = block.end
        return tuple(blocks)

    def _block_at(self, text: Terms, terms: list[str], at: int, glue: int) -> Block | None:
        folded, start, term = text.folded, text.starts[at], terms[at]
        end, attribute = 0, ""
        node = self._roots.get(term)
        if term[0].isdecimal():
            end = self._amount_end(text, terms, at, glue)
            if node and (node.children or end <= text.ends[at]):
                end = max(end, self._phrase_end(text, terms, at, node, glue))
        elif node:
            # Most known words stand alone: a gap follows, and then nothing that goes on with them.
            gap = text.gaps[at + 1]
            if not gap or (
                node.children and (gap != " " or at + 1 == len(terms) or terms[at + 1] in node.children)
            ):
                end = self._phrase_end(text, terms, at, node, glue)
            elif node.is_known:
                end = text.ends[at]
        if (match := self._match_pattern(folded, start)) and start < match.end() >= end:
            end, attribute = match.end(), self._patterns.owners[match.lastgroup]
        if not end or folded[end : end + 1] not in " ,":
            match = self._name_patterns.match(folded, start)
            if match and start < match.end() > end and not self._is_chain(text, terms, at, end, glue):
                end, attribute = match.end(), self._name_patterns.owners[match.lastgroup]
        return Block(start, end, attribute) if end else None

    def _phrase_end(self, text: Terms, terms: list[str], at: int, node: Phrase, glue: int) -> int:
        """The end of the longest phrase whose terms up to `at` lead to `node`, or 0."""
        after = at + 1
        gap = text.gaps[after]
        if node.children and after < len(terms):
            longer = node.children.get(
                terms[after] if gap == " " or not is_break(gap) else f",{terms[after]}"
            )
            if longer and (end := self._phrase_end(text, terms, after, longer, glue)):
                return end
        # The 13 of `MacBook Air 13"` is the screen's.
        if not node.is_known or (terms[at][0].isdecimal() and self._has_unit(text, at)):
            return 0
        may_end = gap or self._may_end(text, terms, after, glue) or self._is_line(text, node, after)
        return text.ends[at] if may_end else 0

    def _amount_end(self, text: Terms, terms: list[str], at: int, glue: int) -> int:
        """The end of a quantity, or else of a number, that is in some attribute's range; or 0."""
        quantity = self._quantity(text.folded, text.starts[at])
        if quantity and self._senses[quantity[0], ""].scores:
            end = quantity.end()
            after = bisect_left(text.starts, end, at + 1)
            return end if text.gaps[after] or self._may_end(text, terms, after, glue) else 0
        gap = text.gaps[at + 1]
        if gap == "-" or not self._senses[terms[at], ""].scores:  # "24-hour"
            return 0
        return text.ends[at] if gap or self._may_end(text, terms, at + 1, glue) else 0

    def _has_unit(self, text: Terms, at: int) -> bool:
        quantity = self._quantity(text.folded, text.starts[at])
        return quantity is not None and self._senses[quantity[0], ""].has_sure_unit

    def _may_end(self, text: Terms, terms: list[str], after: int, glue: int) -> bool:
        """Whether a block may end where no space follows: if the word ends, or its rest is blocks too."""
        if after == len(terms) or terms[after] in "\"''" or terms[after - 1] in "\"''":
            return True
        rest = self._block_at(text, terms, after, glue - 1) if glue else None
        if rest is None:
            return False
        sense = self._senses[text.folded[rest.start : rest.end], rest.attribute]
        if sense.is_number and after + 1 < len(terms) and not text.gaps[after + 1]:
            cue = self._roots.get(terms[after + 1])
            return cue is not None and any(name in sense.scores for name in cue.cues)  # "8gb512ssd"
        return not sense.is_slight

    def _is_line(self, text: Terms, node: Phrase, after: int) -> bool:
        """Whether the phrase is a product line with its number glued on ("Moto G4"), not a code's start."""
        last = text.terms[after - 1]
        return (
            text.terms[after][0].isdecimal()
            and (len(last) >= _SHORTEST_LINE or node is not self._roots.get(last))
            and any(self._index.attributes[name].guess_words > 1 for name in node.values)
            and not self._name_patterns.match(text.folded, text.starts[after - 1])
        )

    def _is_chain(self, text: Terms, terms: list[str], at: int, end: int, glue: int) -> bool:
        """Whether what looks like a code is a value with another hard behind it: "8GB-256GB"."""
        if not end or self._senses[text.folded[text.starts[at] : end], ""].is_slight:
            return False
        while at < len(terms) and text.starts[at] < end:
            at += 1
        return at < len(terms) and self._may_end(text, terms, at, glue)

    def _found_by_search(self, text: Terms) -> dict[int, Block]:
        """What matchers, and patterns that cannot share an expression, find; the longest at each start."""
        spans = [(*span, name) for name, matcher in self._matchers for span in matcher(text.text)]
        spans += [(*m.span(), name) for name, pattern in self._alone for m in pattern.finditer(text.folded)]
        found = {}
        for start, end, name in sorted(spans):
            first = (
                text.starts[min(bisect_left(text.starts, start), len(text.starts) - 1)] if text.starts else -1
            )
            if 0 <= start <= first < end <= len(text.text):
                found[first] = Block(first, end, name)
        return found
