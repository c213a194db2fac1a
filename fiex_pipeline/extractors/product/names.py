"""What a page calls itself outside its text, and how alike two names are."""

from functools import lru_cache

from fiex_pipeline.extractors.landmarks import title_parts
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.attributes import caption_of
from fiex_pipeline.sources import urls

SAME_NAME, LIKE_NAME = 0.8, 0.7  # as a `likeness`

_REWORDED = 0.6
_MOST_STATED = 5


class PageNames:
    """The page's <title>, metadata, address and captions, mostly as sets of words."""

    def __init__(self, page: PageText) -> None:
        cuts = [title_parts(title) for title in (page.title, page.meta("og:title")) if title]
        self.store = _store_names(page, cuts)
        kept = [[part for part in parts if word_set(part) not in self.store] for parts in cuts]
        openings = (" ".join(parts[:size]) for parts in kept for size in range(1, len(parts) + 1))
        self.titles = set(map(word_set, openings))
        self.title_words = frozenset[str]().union(*self.titles)
        subjects = (one.group or one.name for one in page.products if one.relation == "subject")
        self.stated = list(dict.fromkeys(filter(None, subjects)))[:_MOST_STATED]
        self.address = word_set(urls.unescape(page.url or "").replace("_", " "))
        self.captions = {caption_of(one) for one in page.elements if one.tag == "img"}
        self.known = self.title_words.union(*map(word_set, self.stated))


def likeness(one: str, other: str) -> float:
    """The F1 of two texts' words.

    >>> likeness("Acme Kettle", "acme kettle, 2 L")
    0.6666666666666666
    """
    return overlap(word_set(one), word_set(other))


def is_stated_as(title: str, stated: str) -> bool:
    """Metadata often goes on to name the variant.

    >>> is_stated_as("Leather Case", "Leather Case - Nova 16 Pro | Black"), is_stated_as("Case", "Case of 6")
    (True, False)
    """
    return likeness(title, stated) > _REWORDED or (" " in title and stated.startswith(f"{title} "))


@lru_cache(maxsize=20_000)
def word_set(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def _store_names(page: PageText, cuts: list[list[str]]) -> set[frozenset[str]]:
    """The end of a title that its host or metadata names, or else the last, unless it is far the longer."""
    known = {word_set(page.meta("og:site_name") or "")} - {frozenset()}
    host = urls.parse(page.url).host.replace("-", "").replace(".", "")
    for first, *middle, last in (parts for parts in cuts if len(parts) > 1):
        named = [end for end in (first, last) if word_set(end) in known or "".join(words_of(end)) in host]
        leads = not middle and len(last) > 2 * len(first) + 6
        known.add(word_set(named[-1] if named else first if leads else last))
    return known
