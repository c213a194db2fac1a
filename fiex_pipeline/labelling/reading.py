"""One title's blocks, with the label that each has so far."""

import re
from collections.abc import Sequence

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import senses_of
from fiex_pipeline.model.record import Block
from fiex_plugins.pack import MORE_INFO
from fiex_plugins.text import fold

_JOINT = re.compile(r"[ \xa0]*|[-/]")
_NEAR = re.compile(r"[ \xa0\t:.=~-]{0,3}(?:[a-z]{1,3} +)?")  # one short word may lie between: "Tela de 15"


class Reading:
    """Labels at once the blocks that are beyond doubt. The others are `doubtful`, and "other" for now."""

    __slots__ = ("blocks", "doubtful", "labels", "scores", "senses", "text")

    def __init__(self, title: str, blocks: Sequence[Block], index: Index) -> None:
        senses = senses_of(index)
        self.text = text = fold(title)
        self.blocks = list(blocks)
        self.senses = [senses[text[block.start : block.end], block.attribute] for block in blocks]
        self.scores = [sense.score for sense in self.senses]
        self.labels: list[str] = []
        self.doubtful: list[int] = []
        labels = self.labels
        bars: tuple[str, ...] = ()
        seen = set()
        mentioned = self._mentioned()
        for at, sense in enumerate(self.senses):
            label = MORE_INFO if at in mentioned else sense.label
            if bars and any(name in bars for name in sense.scores) and self.is_near(at - 1, at):
                labels.append(MORE_INFO)
                continue  # and the bar holds on: "for Dell laptop"
            if label != MORE_INFO:
                goes_on = (
                    label in seen
                    and labels[-1] == label
                    and label in index.joining
                    and not sense.is_amount
                    and self.touches(at)
                )
                if not label or (label in seen and not goes_on):
                    self.doubtful.append(at)
                    label = MORE_INFO
                elif label not in index.in_many_places:
                    seen.add(label)
            labels.append(label)
            bars = sense.bars

    def _mentioned(self) -> set[int]:
        """The blocks of the value before a word that bars it: "1TB SSD expansion"."""
        mentioned = set()
        for after, sense in enumerate(self.senses):
            at = after - 1
            while sense.bars_before and at >= 0 and self.touches(at + 1):
                if not any(name in self.senses[at].scores for name in sense.bars_before):
                    break
                mentioned.add(at)
                at = -1 if self.senses[at].is_amount else at - 1
        return mentioned

    def gap(self, at: int) -> str:
        """The text between a block and the one before it."""
        return self.text[self.blocks[at - 1].end : self.blocks[at].start]

    def touches(self, at: int) -> bool:
        """Whether only spaces, a hyphen or a slash lie between a block and the one before it."""
        gap = self.text[self.blocks[at - 1].end : self.blocks[at].start]
        return gap == " " or _JOINT.fullmatch(gap) is not None

    def is_near(self, one: int, other: int) -> bool:
        first, second = (one, other) if one < other else (other, one)
        return _NEAR.fullmatch(self.text, self.blocks[first].end, self.blocks[second].start) is not None
