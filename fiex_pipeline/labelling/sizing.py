"""Gives offers their net content, from the variant, the title or else a line of the card."""

from collections.abc import Sequence
from math import isclose

from fiex_pipeline.labelling.contents import (
    Found,
    NetContent,
    is_holder,
    is_machine,
    read_content,
    read_size_line,
)
from fiex_pipeline.labelling.drafts import TitleDraft
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.model.offer import Source
from fiex_plugins.pack import NET_CONTENT, PIECES
from fiex_plugins.text import fold

_FEW = 2
_ROUNDED_UNIT_PRICE = 0.06


def add_net_content(drafts: Sequence[TitleDraft]) -> None:
    wanted = [draft for draft in drafts if any(column in draft.pack.derived for column in NET_CONTENT)]
    read = [(draft, *_read(draft)) for draft in wanted]
    holds = [bool(content.size) and _is_holder(draft) for draft, content, _ in read]
    # Among washers, "WD13T 13kg" is one too.
    all_hold = sum(holds) > max(_FEW, sum(bool(content.size) for _, content, _ in read) / 2)
    for (draft, content, line), is_a_holder in zip(read, holds, strict=True):
        size, count, _ = content
        if size and not (all_hold or is_a_holder):
            _add(draft, size, line, _of_one_piece(size, content, draft))
        if count:
            _add(draft, count, line if line and _has_pieces(line, draft) else None, count.amount)


def _read(draft: TitleDraft) -> tuple[NetContent, str | None]:
    """The content, and the line that gave its size if the title did not."""
    own = read_content(draft.title)
    if (chosen := read_content(draft.around.variant)).size or (chosen.pieces and not own.size):
        return chosen, draft.around.variant
    if own.size:
        return own, None
    lines = {
        content.size.amount: (content, line.text)
        for line in draft.around.lines
        if (content := read_size_line(line.text, line.before)).size
    }
    if len(lines) != 1:  # several are sizes to choose from
        return own, None
    [(content, line)] = lines.values()
    if own.pieces and not content.pieces:
        content = NetContent(content.size, own.pieces, is_each=own.pieces.amount == 1)
    return content, line


def _has_pieces(line: str, draft: TitleDraft) -> bool:
    return line == draft.around.variant or bool(read_size_line(line).pieces)


def _is_holder(draft: TitleDraft) -> bool:
    return is_holder(draft.title) or any(is_machine(line.text) for line in draft.around.lines)


def _of_one_piece(size: Found, content: NetContent, draft: TitleDraft) -> float | None:
    """The page's own unit price shows whether a size is each piece's or the whole packet's."""
    pieces = content.pieces.amount if content.pieces else 1
    paid_for = 1000 * float(draft.around.paid_for or 0)
    if isclose(paid_for, size.amount, rel_tol=_ROUNDED_UNIT_PRICE):
        return round(size.amount / pieces, 2)
    is_each = content.is_each or isclose(paid_for, size.amount * pieces, rel_tol=_ROUNDED_UNIT_PRICE)
    return size.amount if is_each else None


def _add(draft: TitleDraft, found: Found, line: str | None, amount: float | None) -> None:
    source: Source = "details" if line else "title"
    if found.column not in draft.pack.derived:
        return
    text, extent = line or draft.title, (found.start, found.end)
    # The pack may have a column of its own for the size, which then gets it too.
    readers = {} if found.column == PIECES else index_of(draft.pack).amounts.read(fold(text[slice(*extent)]))
    own = next(iter(readers), None)
    has_own = any(value.attribute == own for value in draft.values)
    is_free = bool(line) or draft.is_free(*extent)
    if is_free:
        draft.add(found.column.attribute, source, text, extent)
    if own and line and not has_own:
        draft.add(own, source, text, extent)
    if amount and (is_free or has_own):
        draft.specs[found.column.name] = int(amount) if amount == int(amount) else amount
