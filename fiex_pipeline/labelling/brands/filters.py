"""The brands that a listing offers as filters."""

import re
from collections import Counter
from functools import cache
from itertools import takewhile

from fiex_pipeline.labelling.brands.names import may_be_a_name
from fiex_pipeline.model.page import CONTROL, LINK, PageText
from fiex_plugins.lexicon import read_lexicon

_LONGEST_LABEL = 20  # characters
_MOST_HEADINGS = 3  # more are the labels in cards
_MOST_TEXTS = 1500  # in one filter, counts included
_MOST_STRAYS = 6  # texts between a heading and its list, such as a search box's
_LEAST_BRANDS = 2
_COUNT = re.compile(r"\s*[(\[]\s*\d[\d.,\s]*[)\]]$")


def brands_in_filters(page: PageText) -> tuple[str, ...]:
    """The links or options that are listed alike under a heading such as "Brand"."""
    labels = _labels()
    headings = [
        at
        for at, node in enumerate(page.text_nodes if page.elements else ())
        if len(node.text) <= _LONGEST_LABEL and node.text.rstrip(": ").lower() in labels
    ]
    kinds = Counter(_kind(page, at) for at in headings)
    lists = (_listed_under(page, at) for at in headings if kinds[_kind(page, at)] <= _MOST_HEADINGS)
    return tuple(dict.fromkeys(name for names in lists for name in names))


@cache
def _labels() -> frozenset[str]:
    return frozenset(label.lower() for label in read_lexicon("brand_words")["labels"])


def _listed_under(page: PageText, heading: int) -> list[str]:
    """The names in the smallest element round the heading that lists several, up to the next heading."""
    nodes, own_kind = page.text_nodes, _kind(page, heading)
    box = page.elements[nodes[heading].element]
    while True:
        following = range(heading + 1, min(box.end, heading + _MOST_TEXTS))
        options = [
            (_kind(page, at), name)
            for at in takewhile(lambda at: _kind(page, at) != own_kind, following)
            if nodes[at].flags & (LINK | CONTROL) and may_be_a_name(name := _COUNT.sub("", nodes[at].text))
        ]
        for usual, count in Counter(kind for kind, _ in options).most_common(1):
            if count >= _LEAST_BRANDS:
                return [name for kind, name in options if kind == usual]
        if box.parent < 0 or len(following) > _MOST_STRAYS:
            return []
        box = page.elements[box.parent]


def _kind(page: PageText, at: int) -> tuple[str, str]:
    element = page.elements[page.text_nodes[at].element]
    return element.tag, element.classes.partition(" ")[0]
