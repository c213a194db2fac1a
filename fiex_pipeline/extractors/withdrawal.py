"""Finds the notice that a page's product is no longer sold."""

import re
from functools import cache
from itertools import islice

from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, PageText
from fiex_pipeline.model.reason import Reason
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.text import fold

# The notice stands near the main heading. Further down, such words are a review's or another product's.
_TEXTS_BEFORE, _TEXTS_AFTER = 4, 12
_LONGEST_NOTICE = 200


def says_withdrawn(page: PageText, content: PageContent) -> bool:
    if content.facts.page_type == "listing" or (page.status or 0) >= 400:
        return False
    if not content.cards and content.facts.reason not in (Reason.NOT_A_SHOP, Reason.NO_RESULTS):
        return False
    heading = next((one.start for one in page.elements if one.tag == "h1" and not one.flags & HIDDEN), 0)
    nodes = islice(page.text_nodes, max(0, heading - _TEXTS_BEFORE), None)
    texts = (node.text for node in nodes if not node.flags & (HIDDEN | CHROME | LINK))
    near = islice(texts, _TEXTS_BEFORE + _TEXTS_AFTER)
    return any(len(text) <= _LONGEST_NOTICE and _notice().search(fold(text)) for text in near)


@cache
def _notice() -> re.Pattern[str]:
    phrases = [fold(phrase) for its in read_lexicon("withdrawal").values() for phrase in its]
    return re.compile(f"(?<![a-z])(?:{'|'.join(map(re.escape, phrases))})")
