"""Scores each text that could be the name of a page's own product."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from fiex_pipeline.extractors.landmarks import main_headings, part_hints, shown_text, title_parts
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.wording import name_score, words_of
from fiex_pipeline.model.page import CHROME, CONTROL, HEADING, HIDDEN, LINK, SPOKEN, PageText
from fiex_pipeline.pages.attributes import caption_of
from fiex_pipeline.scoring import Features, Weights, softmax
from fiex_plugins.lexicon import class_hints

TITLE = Weights(
    Path(__file__).with_name("title.weights.json"),
    (
        "h1",
        "one of many h1",
        "heading",
        "part of a heading",
        "itemprop name",
        "class says title",
        "class says product",
        "like the page's title",
        "within the page's title",
        "like the stated name",
        "is the stated name",
        "within the address",
        "a picture's caption",
        "reads as a name",
        "a price follows",
        "a buy button follows",
        "link",
        "control",
        "hidden",
        "in a menu or side bar",
        "in a breadcrumb",
        "in an overlay",
        "in a card",
        "the store's name",
        "on the store's other pages",
        "later copy",
        "stated but not shown",
    ),
)

_LONGEST = 300
_MOST_NODES = 12  # in a heading
_MOST_HEADINGS = 12  # below h1, that nothing else speaks for
_MOST_CANDIDATES = 60
_PRICE_REACH, _BUTTON_REACH = 40, 120  # text nodes


@dataclass(slots=True)
class TitleCandidate:
    text: str
    element: int  # -1 where only the page's metadata has it
    start: int
    end: int
    features: Features
    probability: float = 0.0  # that this text, here or in a copy, is the name


def title_candidates(layout: Layout, template: Template) -> list[TitleCandidate]:
    """The likeliest first."""
    page = layout.page
    names, headings = _Names(page), set(main_headings(page))
    found: list[TitleCandidate] = []
    for text, element, start, end in sorted(set(_texts(layout, names)), key=lambda one: (one[2], one)):
        if len(found) < _MOST_CANDIDATES and len(text) < _LONGEST and _words(text):
            features = {
                **names.features(text),
                **_markup_features(layout, element, start, end),
                "on the store's other pages": end - start == 1 and template.holds(page, start),
                "one of many h1": page.elements[element].tag == "h1" and len(headings) > 2,
                "later copy": any(one.text == text for one in found),
            }
            found.append(TitleCandidate(text, element, start, end, features))
    for name in names.stated[:1]:
        found.append(TitleCandidate(name, -1, 0, 0, {**names.features(name), "stated but not shown": 1}))
    chances = softmax([TITLE.score(one.features) for one in found])
    likely = [(one.text, chance) for one, chance in zip(found, chances, strict=True) if chance > 0.001]
    for one in found:
        one.probability = sum(chance for text, chance in likely if likeness(text, one.text) >= 0.8)
    return [one for _, one in sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0])]


def likeness(one: str, other: str) -> float:
    """The F1 of two texts' words.

    >>> likeness("Acme Kettle", "acme kettle, 2 L")
    0.6666666666666666
    """
    return _likeness(_words(one), _words(other))


class _Names:
    """What a page calls itself, outside its text."""

    def __init__(self, page: PageText) -> None:
        titles = list(filter(None, (page.title, page.meta("og:title"))))
        cuts = [title_parts(title) for title in titles]
        self.store = _store_names(page, cuts)
        kept = [[part for part in parts if _words(part) not in self.store] for parts in cuts]
        openings = (" ".join(parts[:size]) for parts in kept for size in range(1, len(parts) + 1))
        self.titles = set(map(_words, openings))
        self.title_words = frozenset[str]().union(*self.titles)
        subjects = (one for one in page.products if one.relation == "subject")
        self.stated = list(dict.fromkeys(filter(None, (one.group or one.name for one in subjects))))[:5]
        self.address = _words(unquote(page.url or "").replace("_", " "))
        self.captions = {caption_of(one) for one in page.elements if one.tag == "img"}
        self.known = self.title_words.union(*map(_words, self.stated))

    def features(self, text: str) -> dict[str, float]:
        words = _words(text)
        size = max(len(words), 1)
        return {
            "like the page's title": max((_likeness(words, one) for one in self.titles), default=0),
            "within the page's title": len(words & self.title_words) / size,
            "like the stated name": max((_likeness(words, _words(one)) for one in self.stated), default=0),
            "is the stated name": any(words == _words(one) for one in self.stated),
            "within the address": len(words & self.address) / size,
            "a picture's caption": text in self.captions,
            "reads as a name": name_score(text),
            "the store's name": words in self.store,
        }


def _store_names(page: PageText, cuts: list[list[str]]) -> set[frozenset[str]]:
    """The end of a title that its host or metadata names, or else the last, unless it is far the longer."""
    known = {_words(page.meta("og:site_name") or "")} - {frozenset()}
    host = (page.url or "").partition("//")[2].partition("/")[0].lower().replace("-", "").replace(".", "")
    for first, *middle, last in (parts for parts in cuts if len(parts) > 1):
        named = [end for end in (first, last) if _words(end) in known or "".join(words_of(end)) in host]
        leads = not middle and len(last) > 2 * len(first) + 6
        known.add(_words(named[-1] if named else first if leads else last))
    return known


def _texts(layout: Layout, names: _Names) -> Iterator[tuple[str, int, int, int]]:
    """Headings, what is marked as a name, and whatever repeats the page's title."""
    page, lesser = layout.page, 0
    for index, element in enumerate(page.elements):
        if not 0 < element.end - element.start <= _MOST_NODES or layout.in_teaser[element.start]:
            continue
        is_lesser = element.tag in ("h2", "h3") and not element.flags & (CHROME | HIDDEN | LINK)
        lesser += is_lesser
        is_named = element.attributes.get("itemprop") == "name" and not element.flags & LINK
        if element.tag == "h1" or is_named or (is_lesser and lesser <= _MOST_HEADINGS):
            yield shown_text(page, element), index, element.start, element.end
    for field in layout.view.fields:
        if field.flags & LINK and (not field.flags & HEADING or layout.in_teaser[field.first_text]):
            continue
        words = _words(field.text) if len(field.text) < _LONGEST else frozenset()
        if 2 * len(words & names.known) > len(words):
            yield field.text, field.element, field.first_text, field.end


def _markup_features(layout: Layout, index: int, start: int, end: int) -> dict[str, float]:
    chain = [element for _, element in layout.ancestors(index)][:4]
    heading = next((one for one in chain if one.tag in ("h1", "h2", "h3", "h4", "h5", "h6")), None)
    near = frozenset[str]().union(*map(part_hints, chain[:2]))
    above = near.union(*map(part_hints, chain[2:]))
    nodes = layout.page.text_nodes
    flags = layout.page.elements[index].flags | (nodes[start].flags & nodes[end - 1].flags & LINK)
    return {
        "h1": heading is not None and heading.tag == "h1",
        "heading": heading is not None,
        "part of a heading": heading is not None and heading.end - heading.start > end - start,
        "itemprop name": any(one.attributes.get("itemprop") == "name" for one in chain[:2]),
        "class says title": any("title" in class_hints(one.classes) for one in chain[:2]),
        "class says product": "product" in near,
        "a price follows": layout.view.prices_in(start, min(end + _PRICE_REACH, layout.view.whole.end)) > 0,
        "a buy button follows": bool(layout.said_between("buy_button", end, end + _BUTTON_REACH)),
        "link": bool(flags & LINK),
        "control": bool(flags & CONTROL),
        "hidden": bool(flags & (HIDDEN | SPOKEN)),
        "in a menu or side bar": bool(flags & CHROME),
        "in a breadcrumb": "breadcrumb" in above,
        "in an overlay": "overlay" in above,
        "in a card": layout.in_item[start],
        **({"the store's name": 1} if "logo" in near else {}),
    }


@lru_cache(maxsize=20_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)
