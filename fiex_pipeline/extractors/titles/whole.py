"""Restores a title that its store cut short, from the card's other texts or the page's data."""

import re
from collections.abc import Iterable, Sequence

from fiex_pipeline.extractors.wording import is_cut_short
from fiex_pipeline.model.page import HEADING, LINK, StatedOffer
from fiex_pipeline.model.record import TitleChoice
from fiex_plugins.text import fold

_ELLIPSIS = re.compile(r"\s*[(\[]?(?:…|\.\.)[.…]*[)\]]?\s*")


def with_whole_title(choice: TitleChoice, products: Sequence[StatedOffer]) -> TitleChoice:
    if not is_cut_short(choice.title):
        return choice
    card = choice.card
    stated = [card.stated.name] if card.stated else []
    lines = [line.text if line.flags & (HEADING | LINK) else line.name for line in card.lines]
    title = uncut(choice.title, [*lines, *stated, *card.captions])
    if title == choice.title:
        # Versions of one product often differ only in what was cut off, so a guess would be wrong.
        named = {whole for product in products if (whole := uncut(title, [product.name])) != title}
        title = named.pop() if len(named) == 1 else title
    return choice._replace(title=title)


def uncut(title: str, texts: Iterable[str]) -> str:
    """The title as one of the texts has it in full. Of several, the shortest: others add the shop's words.

    >>> uncut("Oak Dining Ta…", ["Oak Dining Table, £90, in stock", "Photo of Oak Dining Table"])
    'Oak Dining Table'
    >>> uncut("Oak Din...180 cm", ["Oak Dining Table 180 cm"])
    'Oak Dining Table 180 cm'
    """
    head, *rest = map(fold, _ELLIPSIS.split(title, maxsplit=1))
    if not head or not rest:
        return title
    fuller = [whole for text in texts if (whole := _continuation(head, rest[0], text))]
    complete = [whole for whole in fuller if not _ELLIPSIS.search(whole, len(head))]
    return min(complete, key=len) if complete else max([title, *fuller], key=len)


def _continuation(head: str, tail: str, text: str) -> str | None:
    folded = fold(text)
    start = folded.find(head)
    if start < 0 or folded[:start][-1:].isalnum():
        return None
    end = folded.rfind(tail, start + len(head))
    return text[start : end + len(tail)] if end > start + len(head) else None
