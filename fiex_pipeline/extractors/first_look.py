"""How much a text looks like a title at first sight, before its card is known. This finds the cards."""

from math import exp
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.extractors.title_text import TITLE_TEXT
from fiex_pipeline.model.page import CONTROL, HEADING, HIDDEN, LINK, SPOKEN
from fiex_pipeline.scoring import Decision, FeatureSet

# A text with nothing against it, with which a markup's part of a score is found.
IDEAL_NAME = "One Name Of Seven Plain Words Here"

# The table's scores are log odds among a card's lines. Dividing them keeps a weak name, such as a single
# word, well above 0, since whole listings have no better ones.
_SOFTENING = 3.0


class FirstLook(NamedTuple):
    text: str
    flags: int = 0
    marked_as_title: bool = False
    marked_otherwise: bool = False
    is_a_caption_too: bool = False
    repeats: int = 0  # on its page, beyond the two that one card may have


features = FeatureSet[FirstLook]()
features.include(TITLE_TEXT, lambda one: one.text)
add = features.add
add("repeats_on_the_page", "The page has it again and again.", lambda one: one.repeats, sign=-1)
# Learned among a card's lines, these weights come out five times as large. A menu's links and headings then
# pass for better names than a plain listing's titles. So they are fixed here.
add("link", "It is a link.", lambda one: bool(one.flags & LINK), fixed=0.55)
add("heading", "It is a heading.", lambda one: bool(one.flags & HEADING), fixed=0.65)
add(
    "control",
    "It is a control, or is only spoken.",
    lambda one: bool(one.flags & (CONTROL | SPOKEN)),
    fixed=-2.7,
)
add("hidden", "It is hidden.", lambda one: bool(one.flags & HIDDEN), fixed=-1.1)
add("marked_as_title", "Its class calls it a title.", lambda one: one.marked_as_title, fixed=0.65)
add("marked_otherwise", "Its class calls it something else.", lambda one: one.marked_otherwise, fixed=-0.65)
add("is_a_caption_too", "It is also a picture's caption.", lambda one: one.is_a_caption_too, fixed=0.65)

LOOKS = Decision(Path(__file__).with_name("looks.weights.json"), features, "one of")


def first_impression(look: FirstLook) -> float:
    """1 for a text that reads as a name, in markup that says nothing. It may be more, or as little as 0."""
    return exp(LOOKS.score(look) / _SOFTENING)
