"""What speaks for or against each line of a card as its title.

A store fills one template for all its cards, so most evidence is pooled over the lines in one place of it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import copysign, exp2, log
from typing import NamedTuple
from urllib.parse import unquote

from fiex_pipeline.extractors.wording import LOOKS, few_words, name_score, service_hits, word_count, words_of
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CONTROL, HEADING, HIDDEN, LINK, SPOKEN
from fiex_pipeline.scoring import Features

FEATURES = (
    # Of the line itself.
    "reads_better_than_its_place",
    "holds_an_amount",
    "starts_the_picture_caption",
    # Means over the lines in its place.
    "place_reads_like_names",
    "few_words",
    "heading",
    "link",
    "main_link",
    "other_link",
    "hidden",
    "control",
    "marked_as_title",
    "marked_as_product_name",
    "inside_a_title",
    "marked_as_blurb",
    "marked_as_byline",
    "bold",
    "also_in_a_menu_or_filter",
    "only_a_caption",
    "marked_as_price",
    "like_the_picture_caption",
    "like_the_address",
    "like_the_stated_name",
    "has_shop_words",
    "mostly_figures",
    "list_of_facts",
    "long_as_prose",
    "after_the_price",
    # Of its place as a whole.
    "missing_from_other_cards",
    "same_in_other_cards",
    "same_but_for_figures",
    "link_shared_with_other_cards",
    "follows_other_names",
)

_Place = tuple[str, int]  # a slot, and which of a card's lines in that slot
_SAMPLE = 6  # lines of a place whose wording and markup are looked at
_FIGURES = re.compile(r"\d+")
_FACT_MARKS = re.compile(r" [/|·•] |: ")
_ORIGIN = re.compile(r"^(?:https?:)?//[^/]*")
_PROSE_LENGTH = 150
_USUAL_SPREAD = 0.5  # of the logarithms of the name scores in one place


class Candidate(NamedTuple):
    line: int
    own: Features
    pooled: Features  # one object for all the lines in a place


def title_features(cards: Sequence[Card]) -> list[list[Candidate]]:
    """For each card, the lines that could be its title."""
    placed = list(map(_places, cards))
    by_kind = defaultdict(list)
    for card, places in zip(cards, placed, strict=True):
        by_kind[card.kind].append((card, places))
    pooled = {kind: _pooled(alike) for kind, alike in by_kind.items()}
    return [
        [_candidate(card, at, pooled[card.kind][place]) for place, at in places.items()]
        for card, places in zip(cards, placed, strict=True)
    ]


def _places(card: Card) -> dict[_Place, int]:
    seen: dict[str, int] = defaultdict(int)
    found = {}
    for at, line in enumerate(card.lines):
        if line.score and card.title_line is None:
            found[line.slot, seen[line.slot]] = at
            seen[line.slot] += 1
    return found


def _candidate(card: Card, at: int, pooled: Features) -> Candidate:
    line = card.lines[at]
    caption = "" if "caption" in line.hints else card.picture_caption
    # Where a badge shifts a card's lines, one reads unlike the others in its place.
    usual = pooled["place_reads_like_names"] + LOOKS.table["few_words"] * pooled["few_words"]
    excess = _log_name_score(line) - usual
    own = {
        "reads_better_than_its_place": copysign(max(0.0, abs(excess) - _USUAL_SPREAD), excess),
        "holds_an_amount": line.name != line.text,
        "starts_the_picture_caption": 2 * len(line.name) > len(caption)
        and caption.startswith(line.name[:-3] or line.name),
    }
    return Candidate(at, own, pooled)


def _pooled(cards: Sequence[tuple[Card, dict[_Place, int]]]) -> dict[_Place, Features]:
    members = defaultdict(list)
    for card, places in cards:
        for place, at in places.items():
            members[place].append((card, at))
    pooled = {place: _of_place(found, len(cards)) for place, found in members.items()}
    earlier: dict[_Place, float] = defaultdict(float)
    for _, places in cards:
        names = 0.0
        for place in places:
            earlier[place] += min(names, 2.0) / len(members[place])
            names += _is_a_name(pooled[place])
    return {place: {**features, "follows_other_names": earlier[place]} for place, features in pooled.items()}


def _is_a_name(place: Features) -> float:
    """From 0, for a badge, a button or a hidden line, to 1."""
    shown = (1 - place["hidden"]) * (1 - place["control"])
    return (
        shown
        * (1 - place["same_in_other_cards"])
        * exp2(place["place_reads_like_names"] - place["few_words"])
    )


def _of_place(members: Sequence[tuple[Card, int]], cards: int) -> Features:
    sample = [_of_line(*member) for member in members[:: -(-len(members) // _SAMPLE)]]
    lines = [card.lines[at] for card, at in members]
    names = {line.name for line in lines}
    links = [line.link for line in lines if line.link]
    return {name: sum([each[name] for each in sample]) / len(sample) for name in sample[0]} | {
        "missing_from_other_cards": log(cards / len(members)),
        "same_in_other_cards": _sameness(len(names), len(lines)),
        "same_but_for_figures": _sameness(len({_FIGURES.sub("", name) for name in names}), len(names)),
        "link_shared_with_other_cards": _sameness(len(set(links)), len(links)),
    }


def _sameness(distinct: int, count: int) -> float:
    """From 0, where all differ, to 1. Versions of a product share a title, so a few repeats count little."""
    return 1 - log(distinct) / log(count) if count > 1 else 0.0


def _of_line(card: Card, at: int) -> Features:
    line = card.lines[at]
    words, hints = set(words_of(line.name)), line.hints
    is_caption = "caption" in hints
    brevity = few_words(word_count(line.name))
    is_main_link = line.link is not None and _path(line.link) == _path(card.link)
    return {
        "place_reads_like_names": _log_name_score(line) - LOOKS.table["few_words"] * brevity,
        "few_words": brevity,
        "heading": bool(line.flags & HEADING),
        "link": bool(line.flags & LINK),
        "main_link": is_main_link,
        "other_link": line.link is not None and not is_main_link,
        "hidden": bool(line.flags & (HIDDEN | SPOKEN)),
        "control": bool(line.flags & CONTROL),
        "marked_as_title": "title" in hints and "byline" not in hints,
        "marked_as_product_name": "product_name" in hints,
        "inside_a_title": "title" in line.outer_hints and "title" not in hints,
        "marked_as_blurb": "blurb" in hints,
        "marked_as_byline": "byline" in hints and "product_name" not in hints,
        "bold": "bold" in hints,
        "also_in_a_menu_or_filter": "outside_the_cards" in hints,
        "only_a_caption": is_caption,
        "marked_as_price": "price" in hints or "price" in line.outer_hints,
        "like_the_picture_caption": 0.0 if is_caption else _likeness(words, card.picture_caption),
        "like_the_address": 0.0 if is_caption else _likeness(words, _slug(card.link)),
        "like_the_stated_name": _likeness(words, card.stated.name) if card.stated else 0.0,
        "has_shop_words": service_hits(line.name) > 0,
        "mostly_figures": sum(map(str.isdigit, line.name)) / len(line.name),
        "list_of_facts": min(2, len(_FACT_MARKS.findall(line.name))) / 2,
        "long_as_prose": min(1.0, len(line.name) / _PROSE_LENGTH) ** 2,
        "after_the_price": bool(card.amounts) and card.amounts[0].first_text < at,
    }


def _log_name_score(line: Line) -> float:
    return log(max(name_score(line.name), 0.02))


def _slug(link: str | None) -> str:
    """The part of an address with the most words, which shops make from the product's name."""
    parts = unquote(_path(link)).replace("_", "-").split("/")
    return max(reversed(parts), key=lambda part: sum(map(str.isalpha, words_of(part))))


def _path(link: str | None) -> str:
    return _ORIGIN.sub("", link or "").partition("?")[0].partition("#")[0]


def _likeness(words: set[str], text: str) -> float:
    """The Dice coefficient of two texts' words."""
    others = set(words_of(text))
    return 2 * len(words & others) / (len(words) + len(others)) if others else 0.0
