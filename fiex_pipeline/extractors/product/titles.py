"""Chooses the name of a page's own product among its headings and the texts that repeat its <title>."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from msgspec.structs import replace as replace_fields

from fiex_pipeline.extractors.landmarks import ancestors, is_phrase, main_headings, part_hints, shown_text
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.names import SAME_NAME, PageNames, likeness, overlap, word_set
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.title_text import TITLE_TEXT
from fiex_pipeline.model.page import CHROME, CONTROL, HEADING, HIDDEN, LINK, SPOKEN, Element, StatedOffer
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.pages.offer_words import markup_hints
from fiex_pipeline.scoring import Decision, FeatureSet
from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import class_hints

_LONGEST = 400
_MOST_NODES = 12  # in a heading
_MOST_HEADINGS = 12  # below h1, that nothing else speaks for
_MOST_CANDIDATES = 60
_PRICE_REACH, _BUTTON_REACH = 40, 120  # text nodes
_NOTES = ("sku", "rating", "review_count")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class _TitlePage:
    """What all of a page's candidates share."""

    def __init__(self, layout: Layout, template: Template) -> None:
        self.layout, self.template, self.names = layout, template, PageNames(layout.page)
        self.main_headings = set(main_headings(layout.page))
        self.texts: set[str] = set()  # of its candidates

    @cached_property
    def heading_of_the_buy_box(self) -> Element | None:
        elements, said = self.layout.page.elements, self.layout.said_between
        shown = [
            one for one in elements if one.tag == "h1" and one.end > one.start and not one.flags & HIDDEN
        ]
        buttons = said("buy_button", shown[0].end, len(self.layout.page.text_nodes)) if shown else []
        return [one for one in shown if one.end <= buttons[0]][-1] if buttons else None


@dataclass(eq=False)
class TitleCandidate:
    page: _TitlePage
    text: str
    element: int = -1  # -1 where only the page's metadata has it
    start: int = 0
    end: int = 0
    probability: float = 0.0  # that this text, here or in a copy, is the name

    @cached_property
    def words(self) -> frozenset[str]:
        return word_set(self.text)

    @cached_property
    def holders(self) -> list[Element]:
        """Its element and the three above."""
        return [one for _, one in islice(self.page.layout.ancestors(self.element), 4)]

    @cached_property
    def heading(self) -> Element | None:
        return next((one for one in self.holders if one.tag in _HEADINGS), None)

    @property
    def is_h1(self) -> bool:
        return self.heading is not None and self.heading.tag == "h1"

    @cached_property
    def flags(self) -> int:
        if self.element < 0:
            return 0
        page = self.page.layout.page
        ends = page.text_nodes[self.start].flags & page.text_nodes[self.end - 1].flags
        return page.elements[self.element].flags | (ends & LINK)

    @cached_property
    def like_the_page_title(self) -> float:
        return max((overlap(self.words, one) for one in self.page.names.titles), default=0)

    def is_called(self, hint: str, levels: int = 4) -> bool:
        """Whether its element, or one of those above, has a class or an id of this kind."""
        return any(hint in part_hints(one) for one in self.holders[:levels])


_features = FeatureSet[TitleCandidate]()
TITLE = Decision(Path(__file__).with_name("title.weights.json"), _features, "one of")


def title_candidates(
    layout: Layout, template: Template, in_data: Sequence[StatedOffer] = ()
) -> list[TitleCandidate]:
    """The likeliest first. A page that a script has yet to draw has its name only in its data."""
    page, found = _TitlePage(layout, template), list[TitleCandidate]()
    for text, element, start, end in sorted(set(_texts(layout, page.names)), key=lambda one: (one[2], one)):
        if len(found) < _MOST_CANDIDATES and len(text) < _LONGEST and word_set(text):
            found.append(TitleCandidate(page, text, element, start, end))
            page.texts.add(text)
    names = page.names.stated or [one.name for one in in_data if one.relation == "subject" and not found]
    found += [TitleCandidate(page, name) for name in names[:1]]
    chances = TITLE.probabilities(found).tolist()
    likely = [(one.text, chance) for one, chance in zip(found, chances, strict=True) if chance > 0.001]
    for one in found:
        one.probability = min(
            1.0, sum(chance for text, chance in likely if likeness(text, one.text) >= SAME_NAME)
        )
    return [one for _, one in sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0])]


def _texts(layout: Layout, names: PageNames) -> Iterator[tuple[str, int, int, int]]:
    """Headings, what is marked as a name, and whatever repeats the page's title or a picture's caption."""
    page, lesser = layout.page, 0
    for index, element in enumerate(page.elements):
        if not 0 < element.end - element.start <= _MOST_NODES or layout.in_teaser[element.start]:
            continue
        is_lesser = element.tag in ("h2", "h3") and not element.flags & (CHROME | HIDDEN | LINK)
        lesser += is_lesser
        is_named = _is_marked_as_name(element) and not (element.flags & LINK or layout.in_item[element.start])
        if element.tag == "h1" or is_named or (is_lesser and lesser <= _MOST_HEADINGS):
            yield _name_in(layout, index)
    for field in layout.view.fields:
        if field.flags & LINK and (not field.flags & HEADING or layout.in_teaser[field.first_text]):
            continue
        words = word_set(field.text) if len(field.text) < _LONGEST else frozenset()
        is_a_caption = field.text in names.captions and not layout.in_item[field.first_text]
        if 2 * len(words & names.known) > len(words) or (is_a_caption and len(words) > 1):
            yield field.text, field.element, field.first_text, field.end


def _is_marked_as_name(element: Element) -> bool:
    return element.attributes.get("itemprop") == "name" or "product_name" in class_hints(element.classes)


def _name_in(layout: Layout, index: int) -> tuple[str, int, int, int]:
    """A heading may go on with the price, a code or a rating, each in an element of its own."""
    page, element = layout.page, layout.page.elements[index]
    amounts = layout.view.amounts[layout.view.amounts_in(Item(0, 0, element.start + 1, element.end))]
    prices = (one.first_text for one in amounts if one.sign and not one.start)
    notes = (
        one.start
        for one in page.elements[index + 1 : element.last + 1]
        if one.start > element.start and not markup_hints(one).isdisjoint(_NOTES)
    )
    end = min([element.end, *prices, *notes])
    return shown_text(page, replace_fields(element, end=end)), index, element.start, end


def _has_flag(flag: int) -> Callable[[TitleCandidate], bool]:
    return lambda one: bool(one.flags & flag)


_add = _features.add
_features.include(TITLE_TEXT, lambda one: one.text)
_add("h1", "It is a main heading.", lambda one: one.is_h1, sign=1)
_add("heading", "It is a heading.", lambda one: one.heading is not None, sign=1)
_add("like_the_page_title", "How like the page's <title> it is.", lambda one: one.like_the_page_title, sign=1)
_add("caption", "A picture has it as its caption.", lambda one: one.text in one.page.names.captions, sign=1)
_add("class_says_product", "A class near it says product.", lambda one: one.is_called("product", 2), sign=1)
_add("in_a_breadcrumb", "It is in a breadcrumb.", lambda one: one.is_called("breadcrumb"), sign=-1)
_add("in_an_overlay", "It is in a pop-up.", lambda one: one.is_called("overlay"), sign=-1)
_add("link", "It is a link.", _has_flag(LINK), sign=-1)
_add("control", "It is on a button, a label or an option.", _has_flag(CONTROL), sign=-1)
_add("hidden", "It is hidden.", _has_flag(HIDDEN | SPOKEN), sign=-1)
_add("in_the_frame", "It is in a menu, a side bar or the footer.", _has_flag(CHROME), sign=-1)
_add("only_stated", "The metadata states it, apart from the page's text.", lambda one: one.element < 0)


@_features.number("It is one of many main headings.", sign=-1)
def _one_of_many_h1(one: TitleCandidate) -> bool:
    return one.is_h1 and len(one.page.main_headings) > 2


@_features.number("It is the last main heading before the page's first buy button.", sign=1)
def _heads_the_buy_box(one: TitleCandidate) -> bool:
    return one.heading is not None and one.heading is one.page.heading_of_the_buy_box and not one.flags & LINK


@_features.number("It is its heading with a note, such as a code, that another candidate lacks.", sign=-1)
def _with_a_note(one: TitleCandidate) -> bool:
    return one.heading is not None and any(
        it.start < one.end and not markup_hints(it).isdisjoint(_NOTES)
        for it in one.page.layout.page.elements[one.element + 1 : one.holders[0].last + 1]
        if it.start > one.start
    )


@_features.number("It is only a part of its heading.", sign=-1)
def _part_of_a_heading(one: TitleCandidate) -> bool:
    return (
        one.heading is not None
        and one.heading is not one.holders[0]
        and (one.heading.end - one.heading.start > one.end - one.start)
    )


@_features.number("A class near it says title.", sign=1)
def _class_says_title(one: TitleCandidate) -> bool:
    return any("title" in class_hints(holder.classes) for holder in one.holders[:2])


@_features.number("The share of its words that the page's <title> has.", sign=1)
def _within_the_page_title(one: TitleCandidate) -> float:
    return len(one.words & one.page.names.title_words) / max(len(one.words), 1)


@_features.number("The share of its words that the address has.", sign=1)
def _within_the_address(one: TitleCandidate) -> float:
    return len(one.words & one.page.names.address) / max(len(one.words), 1)


@_features.number("How like the name in the metadata it is.", sign=1)
def _like_the_stated_name(one: TitleCandidate) -> float:
    return max((likeness(one.text, name) for name in one.page.names.stated), default=0)


@_features.number("It has the same words as the name in the metadata.", sign=1)
def _stated_name(one: TitleCandidate) -> bool:
    return any(one.words == word_set(name) for name in one.page.names.stated)


@_features.number("It is the store's name or logo.", sign=-1)
def _store_name(one: TitleCandidate) -> bool:
    return one.words in one.page.names.store or one.is_called("logo", 2)


# Few labelled pages have the store's name alone as their <title>, which such a heading then matches.
@_features.number("Its heading is called the site's title or logo.", fixed=-10.0)
def _heading_of_the_site(one: TitleCandidate) -> bool:
    return one.heading is not None and "logo" in part_hints(one.heading)


@_features.number("It holds another candidate, after a word such as “Buy” or a label.", sign=-1)
def _leads_up_to_a_name(one: TitleCandidate) -> bool:
    first, _, rest = one.text.partition(" ")
    rest = rest if is_phrase(first, "buy_button") else one.text.partition(": ")[2]
    return any(rest.startswith(text) for text in one.page.texts)


@_features.number("It is a link to the site's home page or to a brand's.", sign=-1)
def _links_to_home_or_brand(one: TitleCandidate) -> bool:
    page = one.page.layout.page
    if not one.flags & LINK:
        return False
    above = (link_of(it) for _, it in ancestors(page, page.text_nodes[one.start].element) if it.tag == "a")
    link = next(above, None)
    path = urls.parse(link).path.strip("/")
    return bool(link) and (not path or path.startswith(("index.", "brand")))


@_features.number("A price follows it.", sign=1)
def _price_follows(one: TitleCandidate) -> bool:
    view = one.page.layout.view
    return one.element >= 0 and view.prices_in(one.start, min(one.end + _PRICE_REACH, view.whole.end)) > 0


@_features.number("A buy button follows it.", sign=1)
def _buy_button_follows(one: TitleCandidate) -> bool:
    return one.element >= 0 and bool(
        one.page.layout.said_between("buy_button", one.end, one.end + _BUTTON_REACH)
    )


@_features.number("It is in one of several like items.", sign=-1)
def _in_a_card(one: TitleCandidate) -> bool:
    return one.element >= 0 and bool(one.page.layout.in_item[one.start])


@_features.number("The store's other pages have it in the same place.", sign=-1)
def _on_other_pages(one: TitleCandidate) -> bool:
    return one.end - one.start == 1 and one.page.template.holds(one.page.layout.page, one.start)
