"""Finds the labels that follow their amounts, as in "$24.00 Regular price $18.00 Sale price".

By the words alone, such a label would belong to the next amount. The markup shows whose it is.
"""

from collections.abc import Sequence

from fiex_pipeline.model.page import CONTROL, HIDDEN, SPOKEN, Element, PageText
from fiex_pipeline.prices.cues import Cue, cue_of_label

Span = tuple[int, int]  # an amount's first and last text nodes

_LONGEST_LABEL = 40


def trailing_labels(page: PageText, spans: Sequence[Span]) -> dict[int, Cue]:
    """By the amount's index. Each label is the text node after its amount, and is a cue and no more."""
    found: dict[int, Cue] = {}
    for at in range(len(spans) - 1) if page.elements else ():
        span, following = spans[at : at + 2]
        if following[0] != span[1] + 2 or not (cue := _label_after(page, span)):
            continue
        is_free = at + 2 == len(spans) or spans[at + 2][0] > following[1] + 1
        are_alike = is_free and _have_like_labels(page, span, following)
        holder = _holder(page, span[1] + 1, following[0])
        if (are_alike and holder.start <= span[0]) or _is_wrapped_with_its_label(page, span):
            found[at] = cue
            next_cue = _label_after(page, following) if is_free else None
            if next_cue and (are_alike or _is_wrapped_with_its_label(page, following)):
                found[at + 1] = next_cue
    return found


def _label_after(page: PageText, span: Span) -> Cue | None:
    node = page.text_nodes[span[1] + 1] if span[1] + 1 < len(page.text_nodes) else None
    if node is None or node.flags & (CONTROL | HIDDEN) or len(node.text) > _LONGEST_LABEL:
        return None
    return None if node.text.endswith(":") else cue_of_label(node.text)


def _is_wrapped_with_its_label(page: PageText, span: Span) -> bool:
    """Whether one element holds the amount and the text after it, and nothing else."""
    holder = _holder(page, span[0], span[1] + 1)
    return (holder.start, holder.end) == (span[0], span[1] + 2)


def _holder(page: PageText, first: int, last: int) -> Element:
    """The smallest element that holds these two text nodes."""
    element = page.elements[page.text_nodes[last].element]
    while element.start > first:
        element = page.elements[element.parent]
    return element


def _have_like_labels(page: PageText, span: Span, following: Span) -> bool:
    """Whether the texts after two amounts share a class that the first and the text before it lack."""
    if following[1] + 1 == len(page.text_nodes) or page.text_nodes[span[1] + 1].flags & SPOKEN:
        return False  # A label for screen readers comes first.
    places = (max(span[0] - 1, 0), span[1], span[1] + 1, following[1] + 1)
    before, own, between, after = (page.elements[page.text_nodes[at].element].classes for at in places)
    return bool(between) and between == after and between not in (before, own)
