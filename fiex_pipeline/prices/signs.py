"""Finds the numbers in a page's text that are money, mostly by the currency sign beside them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from fiex_pipeline.model.page import STRUCK
from fiex_pipeline.prices.cues import joins_range
from fiex_pipeline.prices.flat import EDGE, EDGES, FlatText
from fiex_pipeline.prices.money import (
    CENTS_MARK,
    currencies_by_sign,
    is_number,
    multiplied,
    multiplier_pattern,
    to_decimal,
)

ROUND = re.compile(rf"[.,]{EDGE}?[-–—]{{1,2}}")  # "495,--"

# A space groups thousands, but not before a unit: "$599 128GB".
_SPACED_GROUP = r"(?<![0-9]{4}) [0-9]{3}(?![0-9%]|[A-Za-z]{2}\b(?<![Kk]r|TL|Ft))"
_NUMBER = re.compile(rf"[0-9]+(?:{_SPACED_GROUP})*(?:[.,'’{CENTS_MARK}][0-9]+)*")
_CENTS_AFTER_SIGN = re.compile(rf"(?:{EDGE}?|[{EDGES}][.,])([0-9]{{2}})(?![\w.,%]| [0-9]{{3}})")  # "499€99"
_SMALL_CHANGE = re.compile(
    rf"(?<=[{EDGES}])(?:\w{{1,5}} )?([0-9]{{1,2}})([p¢])(?=[{EDGES}/]|$| each)"
)  # "now 85p"
_WHOLE_UNITS = {"p": "£", "¢": "$"}
_GROUPED_END = re.compile(r"\D\d{2,3}$")
_REACH = 8  # characters that hold any sign and its spacing


class Money(NamedTuple):
    start: int
    end: int
    digits_at: int
    number: str
    sign: str | None


_Readings = tuple[Money | None, Money | None]  # with the sign before the number, and with the one after


def find_money(flat: FlatText) -> list[Money]:
    text = flat.text
    readings: list[_Readings] = []
    bare, rounded = [], []
    closers, openers = _sign_edges()
    multiplier = multiplier_pattern().match
    for match in _NUMBER.finditer(text):
        (start, end), number = match.span(), match[0]
        if (word := multiplier(text, end)) and is_number(number):
            end, number = word.end(), multiplied(number, word[1])
        # Most numbers are in titles, and one character either side rules them out.
        left, right = text[start - 1], text[end : end + 2]
        before = (left in closers or text[start - 2] in closers) and _sign_before(
            text[max(0, start - _REACH) : start]
        )
        if not before and left == "." and text[start - 2] in closers and len(number) == 2:  # "$.99"
            before = _sign_before(text[max(0, start - _REACH) : start - 1])
            if before:
                start, number = start - 1, f"0.{number}"
        after = not openers.isdisjoint(right) and _sign_after(text[end : end + _REACH])
        dashes = right[:1] in ".," and ROUND.match(text, end)
        could_be_money = before or after or dashes or (left in EDGES and right[:1] in EDGES)
        if not could_be_money or not is_number(number):
            continue
        if before or after:
            leading = Money(start - before[1], end, start, number, before[0]) if before else None
            readings.append(
                (leading, Money(start, end + after[1], start, number, after[0]) if after else None)
            )
        elif dashes:
            rounded.append(Money(start, dashes.end(), start, number, None))
        else:
            bare.append(Money(start, end, start, number, None))
    signed = _trusted(list(_one_side_each(readings, text)), text)
    ends = [other for one in signed if (other := _other_end(one, text))]
    unsigned = [one for one in bare if _is_bare_price(flat, one, page_has_signs=len(signed) > 1)]
    rounded = [one for one in rounded if not text[one.end : one.end + 1].isalnum()]
    found = signed + ends + unsigned + rounded + _small_change(text, {one.sign for one in signed})
    return list(_apart(sorted(found, key=lambda one: one[:2])))


def _small_change(text: str, signs: set[str | None]) -> list[Money]:
    """Pence and cents that stand alone, on a page whose other prices are in pounds or dollars."""
    if "£" not in signs and "¢" not in text:
        return []
    return [
        Money(match.start(1), match.end(), match.start(1), f"0.{match[1]:0>2}", _WHOLE_UNITS[match[2]])
        for match in _SMALL_CHANGE.finditer(text)
        if match[2] == "¢" or "£" in signs
    ]


def _apart(found: list[Money]) -> Iterator[Money]:
    taken = 0
    for one in found:
        if one.start >= taken:
            taken = one.end
            yield one


def _one_side_each(readings: Sequence[_Readings], text: str) -> Iterator[Money]:
    """A sign between two numbers belongs to the nearer, or to the side that the page's other signs are on."""
    leads = Counter(before.sign for before, _ in readings if before)
    leads.subtract(after.sign for _, after in readings if after)
    taken = 0
    for (before, after), (rival, _) in zip(readings, [*readings[1:], (None, None)], strict=False):
        if before and before.start >= taken:
            one = before
        elif after and (
            not rival or rival.start >= after.end or _keeps_sign(after, rival, leads[after.sign], text)
        ):
            one = after
            if after.number[-3:].isdigit() and (cents := _CENTS_AFTER_SIGN.match(text, after.end)):
                one = after._replace(end=cents.end(), number=after.number + CENTS_MARK + cents[1])
        else:
            continue
        if one.digits_at >= taken:
            taken = one.end
            yield one


def _keeps_sign(after: Money, rival: Money, lead: int, text: str) -> bool:
    left, right = text[after.digits_at + len(after.number) : rival.start], text[after.end : rival.digits_at]
    if not left and not right:
        return len(rival.number) == 2 or lead < 0
    near_left, near_right = (f" {EDGE}\n".find(gap[-1]) if gap else -1 for gap in (left, right))
    if near_left != near_right and (lead == 0 or "\n" in left + right):
        return near_left < near_right
    return lead < 0


def _trusted(found: list[Money], text: str) -> list[Money]:
    """Letters such as "R" and "Ft" are a currency only on a page whose prices are mostly in them."""
    words = {sign for sign in {one.sign for one in found} if sign and sign.isascii() and "$" not in sign}
    if not words:
        return found
    clean = Counter(
        one.sign
        for one in found
        if one.sign not in words or text[one.end : one.end + 1] in EDGES or not one.number.isdigit()
    )
    least = 0.3 * max(clean.values(), default=1)
    return [
        one
        for one in found
        if one.sign not in words or (clean[one.sign] >= least and not text[one.end : one.end + 1].isalnum())
    ]


def _other_end(one: Money, text: str) -> Money | None:
    """The end of a range that shares this amount's sign: "£10 - 20", "10 - 20 €"."""
    if one.start < one.digits_at:
        other = _NUMBER.search(text, one.end, one.end + 24)
        if (
            not other
            or not joins_range(text[one.end : other.start()])
            or text[other.end() : other.end() + 1] not in EDGES
        ):
            return None
        low, high = one.number, other[0]
    else:
        others = list(_NUMBER.finditer(text, max(0, one.start - 24), one.start))
        other = others[-1] if others else None
        if (
            not other
            or not joins_range(text[other.end() : one.start])
            or text[other.start() - 1] not in EDGES
        ):
            return None
        low, high = other[0], one.number
    if is_number(other[0]) and to_decimal(low) < to_decimal(high) < 20 * to_decimal(low):
        return Money(other.start(), other.end(), other.start(), other[0], one.sign)
    return None


def _is_bare_price(flat: FlatText, one: Money, page_has_signs: bool) -> bool:
    """A number with no sign (a style sheet may draw it) is a price where its markup or form says so."""
    if len(one.number) < 2:
        return False
    text_node = flat.page.text_nodes[flat.text_node_at(one.start)]
    if text_node.flags & STRUCK or (not page_has_signs and _GROUPED_END.search(one.number)):
        return True
    has_dash_for_cents = flat.text.startswith((f"{EDGE}-", f"{EDGE}–"), one.end)
    looks_like_one = len(one.number) > 3 or has_dash_for_cents or not page_has_signs
    return looks_like_one and "price" in flat.markup(text_node)[1]


@cache
def _sign_edges() -> tuple[frozenset[str], frozenset[str]]:
    signs = currencies_by_sign()
    return frozenset(sign[-1] for sign in signs), frozenset(sign[0] for sign in signs) | {".", ","}


@cache
def _sign_pattern(reverse: bool) -> re.Pattern[str]:
    """Spacing, then a sign that does not run into a word."""
    signs = sorted(currencies_by_sign(), key=lambda sign: (-len(sign), sign))
    any_sign = "|".join(re.escape(sign[::-1] if reverse else sign) for sign in signs)
    dashes = "" if reverse else f"(?:{ROUND.pattern})?"
    return re.compile(rf"({dashes}[ {EDGES}]?)({any_sign})(?:(?<![^\W\d])|(?![^\W\d]))")


@lru_cache(maxsize=50_000)
def _sign_before(text: str) -> tuple[str, int] | None:
    """The sign that `text` ends in, and how far back it starts."""
    found = _sign_at_start(text[::-1], reverse=True)
    return (found[0][::-1], found[1]) if found else None


@lru_cache(maxsize=50_000)
def _sign_after(text: str) -> tuple[str, int] | None:
    return _sign_at_start(text, reverse=False)


def _sign_at_start(text: str, reverse: bool) -> tuple[str, int] | None:
    match = _sign_pattern(reverse).match(text)
    if not match or ("\n" in match[1] and text[match.end() : match.end() + 1] not in EDGES):
        return None  # on another line, a sign must stand alone
    return match[2], match.end()
