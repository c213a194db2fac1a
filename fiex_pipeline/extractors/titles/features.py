"""What speaks for or against each line of a card as its title.

A store fills one template for all its cards, so most evidence is a mean over the lines in one place of it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from fiex_pipeline.extractors.title_text import TITLE_TEXT
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CONTROL, HEADING, HIDDEN, LINK, SPOKEN
from fiex_pipeline.pages.offer_words import is_word
from fiex_pipeline.scoring import FeatureSet
from fiex_pipeline.scoring.features import Sign, compute
from fiex_pipeline.sources import urls

PlaceKey = tuple[str, int]  # a slot, and which of a card's lines in that slot

_SAMPLE = 6  # lines of a place whose wording and markup are looked at
_FIGURES = re.compile(r"\d+")
_HEADING_TAG = re.compile(r"\bh([1-6])\b")
_PROSE_LENGTH = 150


class CardLine(NamedTuple):
    card: Card
    at: int
    line: Line


line_features = FeatureSet[CardLine]()
line_features.include(TITLE_TEXT, lambda one: one.line.name)


def _add_flag(name: str, meaning: str, flags: int, sign: Sign) -> None:
    line_features.add(name, meaning, lambda one: bool(one.line.flags & flags), sign=sign)


def _add_hint(name: str, meaning: str, hint: str, sign: Sign, unless: str = "") -> None:
    line_features.add(
        name, meaning, lambda one: hint in one.line.hints and unless not in one.line.hints, sign=sign
    )


_add_flag("heading", "It is a heading.", HEADING, 1)
_add_flag("link", "It is a link.", LINK, 1)
_add_flag("hidden", "It is hidden.", HIDDEN | SPOKEN, -1)
_add_flag("control", "It is a button, a label or an option.", CONTROL, -1)
_add_hint("marked_as_title", "Its markup calls it a title.", "title", 1, unless="byline")
_add_hint("marked_as_product_name", "Its markup calls it a product's name.", "product_name", 1)
_add_hint("marked_as_blurb", "Its markup calls it a description.", "blurb", -1)
_add_hint("marked_as_byline", "It is marked as a brand, a seller or a badge.", "byline", -1, "product_name")
_add_hint("marked_as_price", "Its markup calls it a price.", "price", -1)
_add_hint("bold", "It is in bold.", "bold", 1)
_add_hint("also_in_a_menu_or_filter", "A menu or a filter lists it too.", "outside_the_cards", -1)
_add_hint("only_a_caption", "Only the picture's caption has it.", "caption", 0)


@line_features.number("It is one of several texts in an element that is marked as a title.", sign=1)
def inside_a_title(one: CardLine) -> bool:
    return "title" in one.line.outer_hints and "title" not in one.line.hints


@line_features.number("It links to the card's product.", sign=1)
def main_link(one: CardLine) -> bool:
    return one.line.link is not None and _path(one.line.link) == _path(one.card.link)


@line_features.number("It links to something else.", sign=-1)
def other_link(one: CardLine) -> bool:
    return one.line.link is not None and not main_link(one)


@line_features.number("The card has a heading of a higher rank.", sign=-1)
def lesser_heading(one: CardLine) -> bool:
    if not one.line.flags & HEADING:
        return False
    return any(
        _rank(line) < _rank(one.line) for line in one.card.lines if line.flags & HEADING and line.score
    )


@line_features.number("How many words it shares with the picture's caption.", sign=1)
def like_the_picture_caption(one: CardLine) -> float:
    return 0.0 if "caption" in one.line.hints else likeness(one.line.name, one.card.picture_caption)


@line_features.number("How many words it shares with the product's address.", sign=1)
def like_the_address(one: CardLine) -> float:
    return 0.0 if "caption" in one.line.hints else likeness(one.line.name, slug(one.card.link))


@line_features.number("It is a caption, which the address repeats and no shown line resembles.", sign=1)
def only_name_in_the_address(one: CardLine) -> float:
    if "caption" not in one.line.hints:
        return 0.0
    own, address = set(words_of(one.line.name)), slug(one.card.link)
    shown = (line.name for line in one.card.lines if line.score and line is not one.line)
    return likeness(one.line.name, address) * all(own.isdisjoint(words_of(name)) for name in shown)


@line_features.number("It follows a word such as “by”, in the card or in the picture's caption.", sign=-1)
def names_the_author(one: CardLine) -> bool:
    lead, found, _ = one.card.picture_caption.rpartition(f" {one.line.name}")
    before = one.card.lines[one.at - 1].text if one.at else ""
    return is_word(before, "by") or (bool(found) and is_word(lead.rpartition(" ")[2], "by"))


@line_features.number("How many words it shares with the name in the page's data.", sign=1)
def like_the_stated_name(one: CardLine) -> float:
    return likeness(one.line.name, one.card.stated.name) if one.card.stated else 0.0


@line_features.number("It is not shown, and is a shown line with more words before it.", sign=-1)
def says_more_than_is_shown(one: CardLine) -> bool:
    if not one.line.flags & (HIDDEN | SPOKEN):
        return False
    shown = (line for line in one.card.lines if line.score and not line.flags & (HIDDEN | SPOKEN))
    return any(one.line.name.endswith(f" {line.name}") for line in shown)


@line_features.number("It is as long as prose.", sign=-1)
def long_as_prose(one: CardLine) -> float:
    return min(1.0, len(one.line.name) / _PROSE_LENGTH) ** 2


@line_features.number("It comes after the card's first amount.", sign=-1)
def after_the_price(one: CardLine) -> bool:
    return "caption" not in one.line.hints and any(it.first_text < one.at for it in one.card.amounts[:1])


@line_features.number("No line of the card looks more like a name at first sight.", sign=1)
def best_at_first_sight(one: CardLine) -> bool:
    return all(line.score <= one.line.score for line in one.card.lines)


_LINE_FEATURES = list(line_features)


class Place:
    """The lines that fill one place of a template, in the cards of one kind."""

    def __init__(self, members: Sequence[CardLine], cards: int) -> None:
        self.sample = members[:: -(-len(members) // _SAMPLE)]
        self.means: list[float] = []  # of the line features
        names = {one.line.name for one in members}
        links = [one.line.link for one in members if one.line.link]
        self.rarity = log(cards / len(members))
        self.sameness = sameness(len(names), len(members))
        self.sameness_of_words = sameness(len({_FIGURES.sub("", name) for name in names}), len(names))
        self.sameness_of_links = sameness(len(set(links)), len(links))
        shown = [one.line.score for one in self.sample if not one.line.flags & (HIDDEN | SPOKEN | CONTROL)]
        self.holds_names = min(1.0, sum(shown) / len(self.sample)) * (1 - self.sameness)
        self.names_before = 0.0


class TitleLine(NamedTuple):
    """A line as the title table sees it. Many lines of a place are equal, and are scored once."""

    place: Place
    holds_an_amount: bool
    starts_the_caption: bool


def _mean(column: int) -> Callable[[TitleLine], float]:
    return lambda one: one.place.means[column]


features = FeatureSet[TitleLine]()
for _column, _feature in enumerate(_LINE_FEATURES):
    features.add(_feature.name, _feature.meaning, _mean(_column), sign=_feature.sign)

add = features.add
add("holds_an_amount", "It holds an amount.", lambda one: one.holds_an_amount, sign=-1)
add("starts_the_caption", "The picture's caption starts with it.", lambda one: one.starts_the_caption, sign=1)
add("missing_from_other_cards", "Other cards lack its place.", lambda one: one.place.rarity, sign=-1)
add("same_in_other_cards", "Other cards have the same text there.", lambda one: one.place.sameness, sign=-1)
add(
    "same_but_for_figures",
    "Only figures vary in its place.",
    lambda one: one.place.sameness_of_words,
    sign=-1,
)
add("shared_link", "Other cards link to the same address.", lambda one: one.place.sameness_of_links, sign=-1)
add("follows_other_names", "Other names come before it.", lambda one: one.place.names_before, sign=-1)


def title_lines(cards: Sequence[Card]) -> list[dict[int, TitleLine]]:
    """For each card of a collection, the lines that could be its title, by their index."""
    keyed = list(map(place_keys, cards))
    members: dict[tuple[str, PlaceKey], list[CardLine]] = defaultdict(list)
    counts: dict[str, int] = defaultdict(int)
    for card, keys in zip(cards, keyed, strict=True):
        counts[card.kind] += 1
        for at, key in keys.items():
            members[card.kind, key].append(CardLine(card, at, card.lines[at]))
    places = {key: Place(lines, counts[key[0]]) for key, lines in members.items()}
    values, start = compute(_LINE_FEATURES, [one for place in places.values() for one in place.sample]), 0
    for place in places.values():
        place.means = (
            values[start : (start := start + len(place.sample))].sum(0) / len(place.sample)
        ).tolist()
    found = []
    for card, keys in zip(cards, keyed, strict=True):
        names, lines = 0.0, {}
        for at, key in keys.items():
            place = places[card.kind, key]
            place.names_before += min(names, 2.0) / len(members[card.kind, key])
            names += place.holds_names
            lines[at] = _title_line(card, card.lines[at], place)
        found.append(lines)
    return found


def place_keys(card: Card) -> dict[int, PlaceKey]:
    """The place of each line that could be a name."""
    seen: dict[str, int] = {}
    found = {}
    for at, line in enumerate(card.lines if card.title_line is None else ()):
        if line.score:
            seen[line.slot] = count = seen.get(line.slot, 0) + 1
            found[at] = line.slot, count
    return found


def _title_line(card: Card, line: Line, place: Place) -> TitleLine:
    name, caption = line.name, "" if "caption" in line.hints else card.picture_caption
    starts_caption = 2 * len(name) > len(caption) and caption.startswith(name[:-3] or name)
    return TitleLine(place, name != line.text, starts_caption)


def sameness(distinct: int, count: int) -> float:
    """From 0, where all differ, to 1. Versions of a product share a title, so a few repeats count little."""
    return 1 - log(distinct) / log(count) if count > 1 else 0.0


def likeness(text: str, other: str) -> float:
    """The Dice coefficient of two texts' words."""
    if not other:
        return 0.0
    words, others = set(words_of(text)), set(words_of(other))
    return 2 * len(words & others) / (len(words) + len(others)) if others else 0.0


@lru_cache(maxsize=5_000)
def slug(link: str | None) -> str:
    """The part of an address with the most words, which shops make from the product's name."""
    parts = urls.unescape(_path(link)).replace("_", "-").split("/")
    return max(reversed(parts), key=lambda part: sum(map(str.isalpha, words_of(part))))


def _path(link: str | None) -> str:
    return urls.parse(link).path


def _rank(heading: Line) -> int:
    return int(min(_HEADING_TAG.findall(heading.slot), default=6))
