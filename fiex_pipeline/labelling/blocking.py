"""Blocking: every stretch of a title that the pack has something to say about. Blocks may overlap."""

from collections.abc import Iterator
from typing import NamedTuple

from fiex_pipeline.labelling.index import Index, Kind
from fiex_pipeline.labelling.terms import Terms, inside_word, is_break, to_number


class Block(NamedTuple):
    """A stretch of a title, and the attribute that it may be a value of or a cue to."""

    start: int
    end: int
    attribute: str = ""
    kind: Kind = Kind.TERMS
    weight: float = 0.0  # how usual the pack says that this value is, from 0 up


def find_blocks(text: Terms, index: Index, thorough: bool = True) -> list[Block]:
    """A title's blocks, in order. Only a `thorough` search tries patterns and misspellings."""
    terms = list(map(index.speller.__getitem__, text.terms)) if thorough else text.terms
    blocks = _phrases(text, terms, index)
    if index.scales:
        blocks += _amounts(text, index, blocks)
    if thorough:
        blocks += pattern_blocks(text, index)
    return sorted(_whole_words(blocks, text.folded))


def pattern_blocks(text: Terms, index: Index) -> list[Block]:
    spans = [(*m.span(), name) for name, pattern in index.patterns for m in pattern.finditer(text.folded)]
    for name, attribute in index.attributes.items():
        for matcher in attribute.matchers:
            spans += [(start, end, name) for start, end in matcher(text.text)]
    length = len(text.text)
    return [Block(start, end, name, Kind.PATTERN) for start, end, name in spans if 0 <= start < end <= length]


def _phrases(text: Terms, terms: list[str], index: Index) -> list[Block]:
    """Listed values, cues and bars."""
    blocks = []
    roots, gaps, count = index.phrases.children, text.gaps, len(terms)
    corrected = terms != text.terms
    for first, term in enumerate(terms):
        node, after = roots.get(term), first + 1
        while node:
            for attribute, kind, weight in node.entries:
                if corrected and kind is Kind.VALUE and terms[first:after] != text.terms[first:after]:
                    kind = Kind.MISSPELT
                blocks.append(Block(text.starts[first], text.ends[after - 1], attribute, kind, weight))
            if after == count or not node.children:
                break
            node = node.children.get(f",{terms[after]}" if is_break(gaps[after]) else terms[after])
            after += 1
    return blocks


def _amounts(text: Terms, index: Index, phrases: list[Block]) -> Iterator[Block]:
    """Numbers with a unit, and those without one that stand near a cue."""
    cued = {block.attribute for block in phrases if block.kind is Kind.CUE}
    for term, start, end in zip(text.terms, text.starts, text.ends, strict=True):
        if term[0].isdecimal():
            unit = index.unit.match(text.folded, end)
            if unit or (cued and not inside_word(text.folded, start)):
                number = to_number(term) or 0.0
                for scale in index.scales[unit[1] if unit else ""]:
                    name = scale.attribute.name
                    if (unit or name in cued) and (weight := scale.weigh(number)) is not None:
                        if unit:
                            yield Block(start, unit.end(), name, Kind.QUANTITY, weight)
                        else:
                            yield Block(start, end, name, Kind.NUMBER, weight)


def _whole_words(blocks: list[Block], text: str) -> list[Block]:
    """Drops blocks that are a piece of a word, unless others make up the rest of it ("8gb256gb")."""
    padded = f" {text} "
    whole, pieces = [], []
    for block in blocks:
        start, end = block[0], block[1]
        if padded[start : start + 2].isalnum() or padded[end : end + 2].isalnum():
            pieces.append(block)
        else:
            whole.append(block)
    return whole + _glued(pieces, text) if pieces else whole


def _glued(pieces: list[Block], text: str) -> list[Block]:
    pieces.sort()
    reached: set[int] = set()  # offsets to which blocks lead from the start of a word
    from_start = []
    for piece in pieces:
        if piece.start in reached or not inside_word(text, piece.start):
            reached.add(piece.end)
            from_start.append(piece)
    reached = set()
    kept = []
    for piece in reversed(from_start):
        cue_follows = piece.kind is Kind.QUANTITY and text[piece.end : piece.end + 1].isalpha()
        if piece.end in reached or cue_follows or not inside_word(text, piece.end):
            reached.add(piece.start)
            kept.append(piece)
    return kept
