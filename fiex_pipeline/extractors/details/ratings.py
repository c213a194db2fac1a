"""A rating out of 5 and a count of reviews, as a page's text or attributes show them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from fiex_pipeline.extractors.details.lines import ShownLine, hints_around
from fiex_pipeline.model.page import Element, PageText
from fiex_pipeline.pages.offer_words import any_word, markup_hints
from fiex_plugins.text import fold

_BEST = 5
_LONGEST = 90  # characters; a longer text is prose
_SCORE = r"(?<![\d.,/])(\d{1,2}(?:[.,]\d{1,2})?)"
_COUNT = r"(?<![\d.,])(\d{1,3}(?:[., ]\d{3})+|\d{1,7}|\d{1,3}(?:[.,]\d)?k)\+?"
_BARE = re.compile(rf"[★⭐☆ ]*(?:([0-5](?:[.,]\d\d?)?)(?!\d))?[★⭐☆ ]*(?:[(\[] ?{_COUNT} ?[)\]])?")
_WIDTH = re.compile(r" ?width: ?(\d{1,3}(?:\.\d+)?)%;? ?")
_OUT_OF_FIVE = re.compile("[1-5] ?/ ?5")  # which may number a picture too
_STARS = re.compile("(?=.{5}$)★+☆*")
_DIGIT = re.compile(r"\d")
_WORDED_ATTRIBUTES = frozenset({"aria-label", "title", "alt", "style"})
_RATING_ATTRIBUTE = re.compile(
    r"(?:data-)?(?:[a-z]+-)?(?:(?:average|avg)-?)?(?:rating|stars)(?:-?(?:value|average))?"
)
_COUNT_ATTRIBUTE = re.compile(
    r"data-(?:[a-z]+-)?(?:(?:number-of|num|total)-?reviews|(?:review|rating)s?-?count|raters)"
)


class Rating(NamedTuple):
    score: float | None = None
    reviews: int | None = None


def ratings_in_lines(page: PageText, lines: Sequence[ShownLine]) -> Iterator[tuple[int, Rating]]:
    """Each line that gives a rating or a count, with its index."""
    last_score = -2
    for index, line in enumerate(lines):
        text = line.text
        if _STARS.fullmatch(text):  # five full stars may be the ones that a style sheet fills in part
            last_score = index
            yield index, Rating(float(text.count("★")) if "☆" in text else None)
        if len(text) > _LONGEST or text != line.name or not _DIGIT.search(text):
            continue
        found = rating_in(text)
        if (
            _OUT_OF_FIVE.fullmatch(text)
            and index + 1 < len(lines)
            and rating_in(lines[index + 1].text).reviews
        ):
            found = Rating(float(text[0]))
        if not any(found) and (bare := _BARE.fullmatch(text) or text.isdecimal()):
            following = lines[index + 1].text if index + 1 < len(lines) else ""
            found = _bare_rating(page, line, following, bare, follows_a_score=index - last_score <= 2)
        if any(found):
            last_score = index if found.score else last_score
            yield index, found


def ratings_in_attributes(page: PageText, elements: Sequence[Element]) -> Iterator[tuple[Element, Rating]]:
    """Stars are often drawn, with their number in a label for screen readers or in a data attribute."""
    for index, element in enumerate(elements):
        for name, value in element.attributes.items():
            if (kind := _attribute_kind(name)) and 0 < len(value) <= _LONGEST and _DIGIT.search(value):
                found = (
                    _drawn(page, elements[index : index + 2])
                    if name == "style"
                    else rating_in(kind.format(value))
                )
                if any(found):
                    yield element, found


def _drawn(page: PageText, elements: Sequence[Element]) -> Rating:
    """A bar of five stars, of which a share is filled. An empty wrapper is listed after the bar in it."""
    element = elements[0]
    around = (*(one for one in elements if one.start == element.start), page.elements[max(element.parent, 0)])
    width = _WIDTH.fullmatch(element.attributes["style"])
    if width and any("rating" in markup_hints(one) for one in around):
        share = float(width[1]) / 100
        # A full bar may be the empty stars behind the filled ones.
        return Rating(round(_BEST * share, 2) if 0 < share < 1 else None)
    return Rating()


def first_of(ratings: Iterable[Rating]) -> Rating:
    found = list(ratings)
    scores, counts = (one.score for one in found), (one.reviews for one in found)
    return Rating(next(filter(None, scores), None), next(filter(None, counts), None))


@lru_cache(maxsize=20_000)
def rating_in(text: str) -> Rating:
    """
    >>> rating_in("4.5 out of 5 stars (1,204 ratings)"), rating_in("Note : 9,2/10"), rating_in("1/5 scale")
    (Rating(score=4.5, reviews=1204), Rating(score=4.6, reviews=None), Rating(score=None, reviews=None))
    """
    folded, score = fold(text), None
    scale_pattern, score_pattern, count_pattern = _patterns()
    if found := scale_pattern.search(folded):
        value, best = (float(part.replace(",", ".")) for part in found.groups() if part)
        score = round(_BEST * value / best, 2)
    elif found := score_pattern.search(folded):
        score = float(next(filter(None, found.groups())).replace(",", "."))
    rest = folded[: found.start()] + " " + folded[found.end() :] if found else folded
    counted = count_pattern.search(rest) or (found and re.search(rf"\({_COUNT}\)", rest))
    count = _count(next(filter(None, counted.groups()))) if counted else None
    return Rating(score if score and score <= _BEST else None, count)


def _bare_rating(
    page: PageText, line: ShownLine, following: str, bare: re.Match[str] | bool, follows_a_score: bool
) -> Rating:
    """A number alone, such as "4.5" or "(12)", which its markup or the next line must explain."""
    score, count = bare.groups() if isinstance(bare, re.Match) else (None, None)
    hints = hints_around(page, line.element)
    if len(following) < _LONGEST and not following[:1].isdigit():
        joined = rating_in(f"{line.text} {following}")
        if any(joined) and not any(rating_in(following)):
            return joined
    if "review_count" in hints and line.text.isdecimal() and not score:
        return Rating(None, _count(line.text))
    is_decimal = bool(score) and not line.text.isdecimal()
    is_marked = "rating" in hints or not set(line.text).isdisjoint("★⭐")
    is_counted = is_decimal and (bool(count) or re.fullmatch(rf"\( ?{_COUNT} ?\)", following) is not None)
    if score and is_decimal and (is_marked or is_counted) and float(score.replace(",", ".")) <= _BEST:
        return Rating(float(score.replace(",", ".")) or None, _count(count) if count else None)
    is_explained = follows_a_score or is_marked or "review_count" in hints
    return Rating(None, _count(count) if count and is_explained else None)


def _count(written: str) -> int | None:
    if written.endswith("k"):
        return round(1000 * float(written[:-1].replace(",", "."))) or None
    return int("".join(_DIGIT.findall(written))[:9]) or None


@lru_cache(maxsize=5_000)
def _attribute_kind(name: str) -> str | None:
    """The words to put around an attribute's value, or None for an attribute that holds no rating."""
    if name in _WORDED_ATTRIBUTES:
        return "{}"
    return (
        "{} stars"
        if _RATING_ATTRIBUTE.fullmatch(name)
        else "{} reviews"
        if _COUNT_ATTRIBUTE.fullmatch(name)
        else None
    )


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    out_of, stars, rated, reviews, reviewers = map(
        any_word, ("out_of", "stars", "rated", "reviews", "reviewers")
    )
    best = r"(5|10)(?:[.,]0)?(?![\d/]|[.,]\d)"
    # "1/5" and "2 of 5" number a gallery's pictures too, so a whole number needs a word beside it.
    with_scale = (
        rf"{rated} ?:? ?{_SCORE} ?(?:/|{out_of}) ?{best}",
        rf"{_SCORE} ?(?:/|{out_of}|{stars} {out_of}) ?{best}(?= ?{stars})",
        rf"{_SCORE} ?(?:out of|{stars} {out_of}) {best}",
        rf"^\W*(\d[.,]\d\d?) ?(?:/|{out_of}) ?{best}(?! ?[a-z])",
    )
    alone = (
        rf"^\W*{_SCORE} ?{stars}(?:$|[^\w&]*[\d(]| {rated})",
        rf"{rated} ?:? ?([0-5][.,]\d\d?|[1-5](?= {stars}))(?![\d%])",
    )
    counts = (rf"{_COUNT}\)? ?(?:{reviewers} )?{reviews}", rf"^(?!{rated} ?:){reviews} ?[:(] ?{_COUNT}\)?$")
    return tuple(re.compile("|".join(patterns)) for patterns in (with_scale, alone, counts))
