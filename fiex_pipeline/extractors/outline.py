"""What a quick look at a page tells: what it says that it is, and how much of it is prose or prices.

The outline is made before any amount or card is looked for, so everything here must stay cheap.
"""

import math
import re
from functools import cached_property, lru_cache
from math import log1p

from fiex_pipeline.extractors.landmarks import conventions, has_cart_link, main_headings, title_parts
from fiex_pipeline.model.page import CHROME, CONTROL, HIDDEN, LINK, PageText
from fiex_pipeline.prices.currencies import common_signs
from fiex_pipeline.scoring import FeatureSet
from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import class_hints

_SENTENCE = 70  # characters in a text node
_LONGEST_TAG = 24  # characters in a text node that is there to show a price
MANY = 30  # beyond this, more of a thing says nothing more
_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w+)"')
_MONEY = re.compile(r"[$£¥¢฿֏؋৳﷼円元원₠-₿]|\d[.,]\d\d(?![\d.%])")
_FIGURES = re.compile(r"\d[\d.,'’ –-]*")


class Outline:
    def __init__(self, page: PageText) -> None:
        self.page = page

    @cached_property
    def headlines(self) -> list[str]:
        """What the page calls itself: the parts of its <title>, and its main headings."""
        return [*title_parts(self.page.title), *main_headings(self.page)]

    @cached_property
    def texts(self) -> list[str]:
        """Those that are shown, outside menus, side bars and the footer."""
        return [node.text for node in self.page.text_nodes if not node.flags & (HIDDEN | CHROME)]

    @cached_property
    def prose(self) -> int:
        """The characters in long texts that are not links. A run of offers in one paragraph is no prose."""
        apart = HIDDEN | CHROME | LINK | CONTROL
        long = [
            one.text for one in self.page.text_nodes if len(one.text) > _SENTENCE and not one.flags & apart
        ]
        return sum(len(text) for text in long if text.count("$") + text.count("€") + text.count("£") < 3)

    @cached_property
    def price_tags(self) -> int:
        return sum(map(_looks_like_money, [text for text in self.texts if len(text) <= _LONGEST_TAG]))

    @cached_property
    def schema_types(self) -> set[str]:
        scripts = (one.text for one in self.page.scripts if "ld+json" in one.attributes.get("type", ""))
        return {name for text in scripts for name in _SCHEMA_TYPE.findall(text)}

    @cached_property
    def metas(self) -> dict[str, str]:
        found = (one.attributes for one in self.page.empty_elements if one.tag == "meta")
        return {(one.get("property") or one.get("name", "")).lower(): one.get("content", "") for one in found}

    @cached_property
    def marked_prices(self) -> int:
        elements = self.page.elements
        marked = {classes for classes in {one.classes for one in elements} if "price" in class_hints(classes)}
        return sum(one.classes in marked for one in elements) if marked else 0

    @cached_property
    def tags(self) -> set[str]:
        return {element.tag for element in self.page.elements}

    @cached_property
    def has_cart_link(self) -> bool:
        return has_cart_link(self.page)


@lru_cache(maxsize=20_000)
def _looks_like_money(text: str) -> bool:
    """A lettered sign stands beside its number, or alone in an element of its own."""
    if _MONEY.search(text):
        return True
    words = (piece.strip(" *") for piece in _FIGURES.split(text))
    return any(word in common_signs() and (len(word) > 1 or not word.isascii()) for word in words)


def few_to_many(count: int) -> float:
    """From 0 for none to 1 for many."""
    return log1p(min(count, MANY)) / log1p(MANY)


# Signs are as seen from a shop: a feature with the sign 1 can only make offers likelier.
OUTLINE = FeatureSet[Outline]()


@OUTLINE.number("The share of its text that is prose.", sign=-1)
def _prose_share(outline: Outline) -> float:
    return outline.prose / (sum(map(len, outline.texts)) + 500)


@OUTLINE.number("How much prose it has, from 0 below 1,000 characters to about 1 at 20,000.", sign=-1)
def _prose_length(outline: Outline) -> float:
    return min(log1p(max(0, outline.prose - 1000) / 1000) / 3, 1.3)


@OUTLINE.number("How many short texts look like a price.", sign=1)
def _short_prices(outline: Outline) -> float:
    return few_to_many(outline.price_tags)


@OUTLINE.number("Short prices for each paragraph of prose, up to one.", sign=1)
def _prices_amid_prose(outline: Outline) -> float:
    return min(1.0, outline.price_tags / (1 + outline.prose / 500))


@OUTLINE.number("How many elements have a class that says price.", sign=1)
def _price_classes(outline: Outline) -> float:
    return few_to_many(outline.marked_prices)


@OUTLINE.number("A link leads to a cart.", sign=1)
def _cart_link(outline: Outline) -> bool:
    return outline.has_cart_link


@OUTLINE.number("Its metadata states a product with a price.", sign=1)
def _states_a_price(outline: Outline) -> bool:
    return any(one.price for one in outline.page.products)


@OUTLINE.number("Open Graph calls it a product.", sign=1)
def _open_graph_product(outline: Outline) -> bool:
    return outline.metas.get("og:type", "").lower().endswith(("product", "product.item"))


@OUTLINE.number("Open Graph calls it an article.", sign=-1)
def _open_graph_article(outline: Outline) -> bool:
    return outline.metas.get("og:type", "").lower() == "article"


@OUTLINE.number("Its schema.org type is that of an article, a job or a thread.", sign=-1)
def _editorial_type(outline: Outline) -> bool:
    return not conventions("editorial_types").isdisjoint(outline.schema_types)


@OUTLINE.number("Its address has a part such as /blog/, /docs/ or /forum/.", sign=-1)
def _editorial_address(outline: Outline) -> bool:
    address = urls.parse(outline.page.url)
    parts = {address.host.partition(".")[0], *address.path.lower().split("/")[:4]}
    return not conventions("editorial_addresses").isdisjoint(parts)


@OUTLINE.number("Its body has a class that blogs and forums give to a post.", sign=-1)
def _editorial_body(outline: Outline) -> bool:
    classes = outline.page.elements[0].attributes.get("class", "").lower().split()
    return not conventions("editorial_body").isdisjoint(classes)


@OUTLINE.number("How many marks of an article it has, unless it has the marks of a shop.", sign=-1)
def _article_and_no_shop(outline: Outline) -> float:
    marks = (_open_graph_article, _editorial_type, _editorial_address, _editorial_body)
    return _unlike_a_shop(outline) * math.sqrt(sum(mark(outline) for mark in marks))


@OUTLINE.number("How much prose it has, unless it has the marks of a shop.", sign=-1)
def _prose_and_no_shop(outline: Outline) -> float:
    return _unlike_a_shop(outline) * _prose_length(outline)


def _unlike_a_shop(outline: Outline) -> float:
    """1 with no link to a cart, no class that says price and no stated price. Each takes most of it away."""
    return pow(0.3, outline.has_cart_link + (outline.marked_prices > 0) + _states_a_price(outline))


@OUTLINE.number("It shows code or a quotation.", sign=-1)
def _code_or_quotation(outline: Outline) -> bool:
    return not outline.tags.isdisjoint(("pre", "code", "blockquote"))


@OUTLINE.number("It shows a date in a <time> element.", sign=-1)
def _time_element(outline: Outline) -> bool:
    return "time" in outline.tags
