"""Completes a title with the line before or after it: a brand, or a colour that tells two offers apart.

The choice is made once for all the cards of a template, so that their titles have one form.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from fiex_pipeline.extractors.title_text import brevity, is_a_sentence, share_of_shop_words
from fiex_pipeline.extractors.titles.features import likeness, sameness, slug
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.card import Line
from fiex_pipeline.model.page import CONTROL, HEADING, HIDDEN, SPOKEN
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.scoring import Decision, FeatureSet
from fiex_pipeline.scoring.features import Sign

_LONGEST_PART = 50  # characters
_SAMPLE = 12  # cards


class Join(NamedTuple):
    """One card's title, and the line beside it."""

    place: int  # of the card, in its collection
    titled: TitleChoice
    part: Line
    text: str  # the two together


Joins = Sequence[Join]  # of like cards, on one side of the title
features = FeatureSet[Joins]()
JOIN = Decision(Path(__file__).with_name("join.weights.json"), features, "yes or no")


def with_joined_lines(choices: Sequence[TitleChoice | None]) -> list[TitleChoice | None]:
    result, candidates = list(choices), possible_joins(choices)
    # The better of a title's two neighbours comes last, and so stays.
    for score, joins in sorted(
        zip(JOIN.scores(candidates), candidates, strict=True), key=lambda pair: pair[0]
    ):
        for join in joins if score > 0 else ():
            if not set(words_of(join.part.text)) <= set(words_of(join.titled.title)):
                result[join.place] = join.titled._replace(title=join.text)
    return result


def possible_joins(choices: Sequence[TitleChoice | None]) -> list[Joins]:
    found = defaultdict(list)
    for place, titled in enumerate(choices):
        if titled is None or titled.card.title_line is not None:
            continue
        lines = titled.card.lines
        for at in (titled.line - 1, titled.line + 1):
            if 0 <= at < len(lines) and _could_be_a_part(part := lines[at]):
                text = f"{part.text} {titled.title}" if at < titled.line else f"{titled.title} {part.text}"
                found[titled.card.kind, part.slot, at < titled.line].append(Join(place, titled, part, text))
    return [joins for joins in found.values() if len(joins) > 1]


def _could_be_a_part(line: Line) -> bool:
    is_shown = not line.flags & (HIDDEN | SPOKEN | CONTROL)
    return is_shown and line.score > 0 and line.name == line.text and len(line.text) <= _LONGEST_PART


def _add_mean(name: str, meaning: str, function: Callable[[Join], float], sign: Sign) -> None:
    features.add(
        name, meaning, lambda joins: fmean(map(function, joins[:: -(-len(joins) // _SAMPLE)])), sign=sign
    )


def _gain(join: Join, name: str) -> float:
    """1 where the two lines together are this name, and the title alone is much less of it."""
    together = likeness(join.text, name) * (words_of(join.text)[:1] == words_of(name)[:1])
    return together**2 * min(1.0, max(0.0, 4 * (together - likeness(join.titled.title, name))))


def _fuller_name(join: Join) -> float:
    card = join.titled.card
    return max(_gain(join, card.picture_caption), _gain(join, card.stated.name if card.stated else ""))


def _is_in_the_title(join: Join) -> float:
    words = set(words_of(join.part.text))
    return len(words.intersection(words_of(join.titled.title))) / max(len(words), 1)


def _shares_its_heading(join: Join) -> bool:
    title = join.titled.card.lines[join.titled.line]
    later = title if join.text.endswith(join.titled.title) else join.part
    is_shared = bool(title.flags & join.part.flags & HEADING) and not later.starts_line
    return is_shared and " " not in join.titled.title and "badge" not in join.part.hints


def _links_elsewhere(join: Join) -> bool:
    card = join.titled.card
    return join.part.link not in (None, card.lines[join.titled.line].link or card.link)


def _is_whole_already(join: Join) -> bool:
    card = join.titled.card
    return 1 in (
        likeness(join.titled.title, name)
        for name in (card.picture_caption, card.stated and card.stated.name)
        if name
    )


_add_mean("completes_the_name", "The caption or the data has both lines as the name.", _fuller_name, 1)
_add_mean(
    "completes_the_address", "The address has both.", lambda one: _gain(one, slug(one.titled.card.link)), 1
)
_add_mean("title_is_whole", "The caption or the data has the title alone.", _is_whole_already, -1)
_add_mean("in_the_title", "The title has its words already.", _is_in_the_title, -1)
_add_mean("short_title", "The title is short.", lambda one: brevity(one.titled.title), 1)
_add_mean("shop_words", "It has a shop's own words.", lambda one: share_of_shop_words(one.part.text), -1)
_add_mean("is_a_sentence", "It ends as a sentence does.", lambda one: is_a_sentence(one.part.text), -1)
_add_mean("heading", "It is a heading.", lambda one: bool(one.part.flags & HEADING), 1)
_add_mean(
    "marked_as_title",
    "It is marked as a title.",
    lambda one: "title" in one.part.hints | one.part.outer_hints,
    1,
)
_add_mean("same_heading", "The title is one word, and its heading holds both.", _shares_its_heading, 1)
_add_mean("links_elsewhere", "It links to another page than the title does.", _links_elsewhere, -1)
_add_mean("many_words", "It is more than a few words.", lambda one: 1 - brevity(one.part.text), -1)
_add_mean("comes_first", "It comes before the title.", lambda one: one.text.endswith(one.titled.title), 0)


@features.number("Cards share their titles, and it tells them apart.", sign=1)
def tells_titles_apart(joins: Joins) -> float:
    return (len({one.text for one in joins}) - len({one.titled.title for one in joins})) / len(joins)


@features.number("Other cards have the same text there, as with a badge.", sign=-1)
def same_in_other_cards(joins: Joins) -> float:
    return sameness(len({one.part.text for one in joins}), len(joins))


@features.number("The share of its texts that have figures, as counts, dates and codes do.", sign=-1)
def has_figures(joins: Joins) -> float:
    return fmean(any(map(str.isdigit, one.part.text)) for one in joins)
