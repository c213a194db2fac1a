"""Decides whether a page is about the product that was read from it."""

from functools import cached_property
from itertools import islice
from math import log1p
from pathlib import Path

from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.landmarks import conventions, is_phrase, main_headings, part_hints, phrase_kinds
from fiex_pipeline.extractors.outline import OUTLINE, few_to_many
from fiex_pipeline.extractors.page_types.reasons import says_not_found
from fiex_pipeline.extractors.product.amounts import is_payable
from fiex_pipeline.extractors.product.names import is_stated_as, likeness
from fiex_pipeline.extractors.product.ownership import Ownership, is_stated
from fiex_pipeline.extractors.product.reading import ProductReading
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, name_score
from fiex_pipeline.model.page import CONTROL, LINK, Element
from fiex_pipeline.pages.attributes import caption_of
from fiex_pipeline.scoring import Decision, FeatureSet

_BOX_REACH = 150  # text nodes after the title
_BOX_LEAD = 20  # text nodes before it
_NOTE_REACH = 40
_UNLIKE = 0.35
_FEW_OPTIONS = 6
_FEW_NOTICES = 3  # more of them are a listing's


class ProductEvidence:
    """A page's likeliest title and price, and what stands around them."""

    def __init__(self, reading: ProductReading, earlier: Proposals) -> None:
        self.reading, self.layout, self.earlier = reading, reading.layout, earlier
        self.page, self.outline = reading.layout.page, reading.layout.view.outline
        self.title, self.price = reading.titles[0], reading.prices[0]
        self.ownership = Ownership(reading)
        self.is_priced = bool(self.price.value and self.ownership.share)
        self.price_place = self.price.amount.first_text if self.price.amount else len(self.page.text_nodes)
        self.cards = [card.element for card in earlier["cards"].cards if card.element >= 0]
        stated = (one for one in self.page.products if one.relation != "related" and one.name)
        self.stated_names = {one.group or one.name for one in stated}

    @cached_property
    def around_title(self) -> list[Element]:
        return [element for _, element in islice(self.layout.ancestors(self.title.element), 4)]

    @cached_property
    def headings(self) -> list[str]:
        return main_headings(self.page)

    def likeness_to_page(self, text: str) -> float:
        """The best of the <title> and its parts."""
        parts = self.outline.headlines[: len(self.outline.headlines) - len(self.headings)]
        return max(
            likeness(text, one) for one in (self.page.title, self.outline.metas.get("og:title", ""), *parts)
        )

    @cached_property
    def buttons(self) -> list[int]:
        """The places of the buy buttons near the title."""
        title, nodes = self.title, self.page.text_nodes
        near = self.layout.said_between("buy_button", title.start - _BOX_LEAD, title.end + _BOX_REACH)
        return [at for at in near if (at > title.start and self.price.value) or nodes[at].flags & CONTROL]

    @cached_property
    def has_notice_for_price(self) -> bool:
        start, end = self.title.start - _BOX_LEAD // 2, self.title.end + _NOTE_REACH
        notices = [at for one in IN_PLACE_OF_A_PRICE for at in self.layout.said_between(one, start, end)]
        return not self.price.value and 0 < len(notices) <= _FEW_NOTICES

    @cached_property
    def first_card(self) -> int | None:
        return next((at for at in self.cards if self.page.elements[at].start >= self.title.start), None)

    @cached_property
    def cards_are_related(self) -> bool:
        if self.first_card is None:
            return False
        start = self.page.elements[self.first_card].start
        above = [one for _, one in self.layout.ancestors(self.first_card) if one.start > self.title.start]
        is_headed = self.layout.said_between("related", max(self.title.end, start - 12), start)
        return bool(is_headed) or any("related" in part_hints(one) for one in above)

    def variety(self, kind: str) -> float:
        """How many different phrases of a kind the page shows."""
        return log1p(min(6, len({self.page.text_nodes[at].text for at in self.layout.said.get(kind, ())})))

    def body_has(self, convention: str) -> bool:
        classes = self.page.elements[0].attributes.get("class", "").lower().split()
        return not conventions(convention).isdisjoint(classes)


_features = FeatureSet[ProductEvidence]()
_features.include(OUTLINE, lambda product: product.outline)
IS_PRODUCT = Decision(Path(__file__).with_name("product.weights.json"), _features, "yes or no")

# What the page declares.


@_features.number("schema.org states a product of this name, and at most one other.", sign=1)
def _stated_in_metadata(product: ProductEvidence) -> bool:
    return is_stated(product.reading) and len(product.stated_names) <= 2


@_features.number("schema.org states one product, and the main heading names it.", sign=1)
def _heading_is_the_stated_product(product: ProductEvidence) -> bool:
    names = {one.group or one.name for one in product.page.products if one.relation == "subject"}
    return len(names) == 1 and any(is_stated_as(heading, min(names)) for heading in product.headings)


@_features.number("The page's JSON states a product of this name.", sign=1)
def _stated_in_data(product: ProductEvidence) -> bool:
    return any(one.source == "data" for one in product.reading.stated)


@_features.number("The metadata lists several products.", sign=-1)
def _metadata_lists_products(product: ProductEvidence) -> bool:
    return len(product.stated_names) > 2 or any(one.relation == "listed" for one in product.page.products)


@_features.number("The metadata states products, all under other names.", sign=-1)
def _stated_under_another_name(product: ProductEvidence) -> bool:
    names = product.stated_names
    return bool(names) and all(likeness(name, product.title.text) < _UNLIKE for name in names)


_features.add(
    "product_body", "The body's class says product.", lambda one: one.body_has("product_body"), sign=1
)
_features.add(
    "listing_body", "The body's class says listing.", lambda one: one.body_has("listing_body"), sign=-1
)

# The title.


@_features.number("The title is a main heading.", sign=1)
def _title_is_h1(product: ProductEvidence) -> bool:
    return any(element.tag == "h1" for element in product.around_title)


@_features.number("How like the page's <title> the title is.", sign=1)
def _title_names_the_page(product: ProductEvidence) -> float:
    return product.likeness_to_page(product.title.text)


@_features.number("The page has a <title>, and it is about something else.", sign=-1)
def _page_has_another_name(product: ProductEvidence) -> bool:
    return bool(product.page.title) and _title_names_the_page(product) < _UNLIKE


@_features.number("The page has no <title>, and its one main heading has a price of its own.", sign=1)
def _untitled_with_a_priced_heading(product: ProductEvidence) -> float:
    is_the_heading = not product.page.title and product.headings == [product.title.text]
    return is_the_heading * _own_price(product)


@_features.number("The page's main heading is another text.", sign=-1)
def _under_another_heading(product: ProductEvidence) -> bool:
    return bool(product.headings) and all(likeness(one, product.title.text) < 0.5 for one in product.headings)


@_features.number("How much the title reads as a product's name.", sign=1)
def _title_reads_as_a_name(product: ProductEvidence) -> float:
    return name_score(product.title.text)


@_features.number("The markup around the title says product.", sign=1)
def _title_marked_as_product(product: ProductEvidence) -> bool:
    near = product.around_title[:2]
    is_named = product.is_priced and any(one.attributes.get("itemprop") == "name" for one in near)
    return is_named or any("product" in part_hints(one) for one in near)


@_features.number("A picture has the title as its caption.", sign=1)
def _title_is_a_caption(product: ProductEvidence) -> bool:
    return any(one.tag == "img" and caption_of(one) == product.title.text for one in product.page.elements)


@_features.number("The title is a link.", sign=-1)
def _title_is_a_link(product: ProductEvidence) -> bool:
    nodes = product.page.text_nodes[product.title.start : product.title.end]
    return bool(nodes) and all(node.flags & LINK for node in nodes)


@_features.number("The title is in a breadcrumb.", sign=-1)
def _title_in_a_breadcrumb(product: ProductEvidence) -> bool:
    return any("breadcrumb" in part_hints(element) for element in product.around_title)


@_features.number("The title is in one of several cards that were kept as offers.", sign=-1)
def _title_in_a_grid(product: ProductEvidence) -> bool:
    elements, title = product.page.elements, product.title.element
    return len(product.cards) > 2 and any(card <= title <= elements[card].last for card in product.cards)


@_features.number("The title is that of another kind of page, such as a cart or a search.", sign=-1)
def _headed_otherwise(product: ProductEvidence) -> bool:
    return is_phrase(product.title.text, "other_page") or "list_control" in phrase_kinds(product.title.text)


@_features.number("The page is headed as an error or a sign-in form.", sign=-1)
def _headed_as_an_error(product: ProductEvidence) -> bool:
    is_error = any(says_not_found(text) or is_phrase(text, "sign_in") for text in product.outline.headlines)
    return is_error or bool(phrase_kinds(product.title.text) & {"no_results", "blocked"})


# The price.


@_features.number("The likeliest price is likely, and is the title's.", sign=1)
def _own_price(product: ProductEvidence) -> float:
    return product.ownership.share * product.price.probability if product.price.value else 0


@_features.number("How many cards follow, if only the metadata has its price, as for a category.", sign=-1)
def _only_cards_show_prices(product: ProductEvidence) -> float:
    is_unshown = bool(product.price.value) and not product.price.amount
    return is_unshown * (not product.cards_are_related) * few_to_many(len(product.cards))


@_features.number("The metadata gives it only a range of prices, as it may a category.", sign=-1)
def _stated_as_a_range(product: ProductEvidence) -> bool:
    return not product.price.amount and any(one.max_price for one in product.reading.stated)


@_features.number("How near the title its own price is.", sign=1)
def _price_near_title(product: ProductEvidence) -> float:
    distance = log1p(product.price.distance_to(product.title.start)) if product.price.amount else 5
    return product.ownership.share * max(0, 1 - distance / 5)


@_features.number("A main heading has a price of its own near it, outside every card.", sign=1)
def _heading_with_its_price(product: ProductEvidence) -> float:
    return _title_is_h1(product) * (not _price_in_a_card(product)) * _price_near_title(product)


@_features.number("The page's <title> names it, and it has a price of its own near it.", sign=1)
def _named_and_priced(product: ProductEvidence) -> float:
    return _title_names_the_page(product) * (not _price_in_a_card(product)) * _price_near_title(product)


@_features.number("Its own price comes before the cards that follow the title.", sign=1)
def _price_before_the_cards(product: ProductEvidence) -> float:
    if product.first_card is None or _price_in_a_card(product):
        return 0
    return (product.price_place < product.page.elements[product.first_card].start) * _price_near_title(
        product
    )


@_features.number("Its own price is a reduced one, beside the former.", sign=1)
def _price_is_reduced(product: ProductEvidence) -> float:
    former = (one for one in product.price.neighbours if one.is_struck) if product.price.amount else ()
    return any(former) * (not _price_in_a_card(product)) * product.ownership.share


@_features.number("The title is a question.", sign=-1)
def _title_is_a_question(product: ProductEvidence) -> bool:
    return product.title.text.endswith("?")


@_features.number("The likeliest price is plainly something else's.", sign=-1)
def _price_is_anothers(product: ProductEvidence) -> float:
    return 1 - product.ownership.share if product.price.amount else 0


@_features.number(
    "Another product's name stands between the title and the price, as a lone card's does.", sign=-1
)
def _name_before_price(product: ProductEvidence) -> bool:
    return bool(product.ownership.other_names) and not product.cards


@_features.number("The price is in a card.", sign=-1)
def _price_in_a_card(product: ProductEvidence) -> bool:
    return bool(product.layout.in_item[product.price_place])


@_features.number("How many other prices the page shows outside its cards.", sign=-1)
def _rival_prices(product: ProductEvidence) -> float:
    shown = {one.value for one in product.reading.prices if one.amount and is_payable(one.amount)}
    return few_to_many(max(0, len(shown) - 3))


@_features.number("A notice, such as “sold out”, stands in place of the price.", sign=1)
def _notice_for_price(product: ProductEvidence) -> bool:
    return product.has_notice_for_price


@_features.number("It has neither a price nor a notice in its place.", sign=-1)
def _no_price(product: ProductEvidence) -> bool:
    return not (product.is_priced or product.has_notice_for_price)


@_features.number("It has no price, and the page says that nothing matches.", sign=-1)
def _nothing_matches(product: ProductEvidence) -> bool:
    return not product.is_priced and "no_results" in product.layout.said


# The means to buy.


@_features.number("A buy button near the title is in no card.", sign=1)
def _own_buy_button(product: ProductEvidence) -> float:
    has_button = any(not product.layout.in_item[place] for place in product.buttons)
    return has_button * (1 - _price_is_anothers(product))


@_features.number("There is no buy button, stock notice or metadata for the product.", sign=-1)
def _nothing_to_buy_with(product: ProductEvidence) -> bool:
    return not (product.buttons or product.has_notice_for_price or product.reading.stated)


@_features.number("There is no buy button and no link to a cart.", sign=-1)
def _no_cart_or_button(product: ProductEvidence) -> bool:
    return not (product.buttons or product.outline.has_cart_link)


@_features.number("There is no price, buy button, link to a cart or metadata for a product.", sign=-1)
def _no_sign_of_a_shop(product: ProductEvidence) -> bool:
    return _unpriced_and_undeclared(product) and _no_cart_or_button(product)


@_features.number("It has no price, and the metadata does not call it a product.", sign=-1)
def _unpriced_and_undeclared(product: ProductEvidence) -> bool:
    is_declared = product.reading.stated or product.outline.metas.get("og:type", "").endswith("product")
    return not (product.is_priced or is_declared)


@_features.number("How many headings such as “Description” there are, with a price or a way to buy.", sign=1)
def _product_sections(product: ProductEvidence) -> float:
    return product.variety("product_section") * bool(product.price.value or not _nothing_to_buy_with(product))


@_features.number("How many there are without either, as in a manual.", sign=1)
def _sections_alone(product: ProductEvidence) -> float:
    return product.variety("product_section") - _product_sections(product)


_features.add("forum_labels", "Labels of forums, news or jobs.", lambda one: one.variety("talk"), sign=-1)

# Signs of a listing.

_features.add("list_controls", "Labels such as “Sort by”.", lambda one: one.variety("list_control"), sign=-1)
_features.add("cards_are_related", "The cards are suggestions.", lambda one: one.cards_are_related, sign=1)


@_features.number("Labels such as “Sort by” come before the price.", sign=-1)
def _list_controls_above_price(product: ProductEvidence) -> float:
    end = min(product.price_place, product.title.end + _BOX_REACH)
    return few_to_many(len(product.layout.said_between("list_control", 0, end)))


@_features.number("Its cards are few and have no pictures, as a product's formats or sellers do.", sign=1)
def _cards_are_options(product: ProductEvidence) -> bool:
    own = [] if product.cards_are_related else product.earlier["cards"].cards
    has_its_own = product.price.amount is not None and not product.layout.in_item[product.price_place]
    return has_its_own and 0 < len(own) <= _FEW_OPTIONS and not any(card.image for card in own)


@_features.number("The title reads better as a name than those of the few cards that follow it.", sign=1)
def _cards_have_no_names(product: ProductEvidence) -> float:
    cards = product.earlier["cards"].cards
    if not 0 < len(cards) <= _FEW_OPTIONS or any(card.image or card.link for card in cards):
        return 0.0
    best = max((name_score(line.name) for card in cards for line in card.lines if line.name), default=0)
    return max(0.0, name_score(product.title.text) - best)


@_features.number("The share of the page in cards that are not marked as suggestions.", sign=-1)
def _cards_fill_the_page(product: ProductEvidence) -> float:
    return 0 if product.cards_are_related else product.layout.share_in_teasers


@_features.number("Cards come between the title and any price of its own.", sign=-1)
def _cards_follow_title(product: ProductEvidence) -> bool:
    if product.first_card is None or product.cards_are_related:
        return False
    start = product.page.elements[product.first_card].start
    return start <= product.price_place and bool(product.layout.in_teaser[start])


@_features.number("How sure the data extractor is of a main list of offers.", sign=-1)
def _offers_in_data(product: ProductEvidence) -> float:
    found = product.earlier["data"].evidence
    return 0 if found.get("rival") or found.get("variants") else found.get("list", 0)


@_features.number("The page declares a next page.", sign=-1)
def _has_next_page(product: ProductEvidence) -> bool:
    return any(one.attributes.get("rel") == "next" for one in product.page.empty_elements)
