"""Finds the numbers in a page's text that are money, mostly by the currency sign beside them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from fiex_pipeline.prices.cues import joins_range
from fiex_pipeline.prices.currencies import currencies_by_sign, has_symbol, is_code
from fiex_pipeline.prices.flat import EDGE, EDGES, FlatText
from fiex_pipeline.prices.money import CENTS_MARK, is_number, to_decimal
from fiex_pipeline.prices.numbers import NUMBER, ROUND, Money, numbers_in
from fiex_pipeline.prices.unsigned import believed, unsigned_prices
from fiex_plugins.text import SPACED_LETTERS

# "499€99", and "499€ 99" where nothing else follows.
_CENTS_AFTER_SIGN = re.compile(
    rf"(?:{EDGE}?|[{EDGES}][.,]| (?=..(?:[{EDGES}*/]| /| TTC| HT|$)))([0-9]{{2}})(?![\w.,%]| [0-9]{{3}})"
)
_WHOLE_AND_SMALL = re.compile(r"\d{1,5}|\d\d?\D\d{3}")  # A larger price has no cents.
_SMALL_CHANGE = re.compile(
    rf"(?<=[{EDGES}(])(?:\w{{1,5}} )?([0-9]{{1,2}})(?:\.([0-9]))?(p| ?¢)(?=[{EDGES}/]|$| each| ea\b| /| per )"
)  # "now 85p"
_CODE_AFTER = re.compile(rf"[ {EDGE}]?\(?([A-Z]{{3}})\b\)?(?![ {EDGE}]?[0-9])")
_CODE_BEFORE = re.compile(rf"\b([A-Z]{{3}})[ {EDGE}]?$")
_SPACING = re.compile(rf"(?:{ROUND.pattern})?[ {EDGES}]?")
_WORD_LETTER = re.compile(f"[_{SPACED_LETTERS}]")
_REACH = 13  # characters that hold any sign and its spacing

_Readings = tuple[Money | None, Money | None]  # with the sign before the number, and with the one after


def find_money(flat: FlatText) -> list[Money]:
    text = flat.text
    readings: list[_Readings] = []
    others = []
    closers, openers = _sign_edges()
    for start, end, number in numbers_in(text):
        if len(number) == 2 and text[start - 1] in ".," and (lead := _lead_of_bare_cents(text, start)):
            start, number = start - lead, f"0.{number}"
        # Most numbers are in titles, and one character either side rules them out.
        before = (text[start - 1] in closers or text[start - 2] in closers) and _sign_before(
            text[max(0, start - _REACH) : start]
        )
        after = not openers.isdisjoint(text[end : end + 2]) and _sign_after(text[end : end + _REACH])
        if (before or after) and is_number(number):
            leading = Money(start - before[1], end, start, end, number, before[0]) if before else None
            trailing = Money(start, end + after[1], start, end, number, after[0]) if after else None
            readings.append((leading, trailing))
        others.append((start, end, number))
    signed = [_with_code(one, text) for one in believed(flat, _one_side_each(readings, text))]
    signed += _small_change(flat, {one.sign for one in signed})
    signed += [other for one in signed if (other := _other_end(one, text))]
    found = signed + unsigned_prices(flat, others, signed)
    return list(_apart(sorted(found, key=lambda one: one[:2])))


def _lead_of_bare_cents(text: str, start: int) -> int:
    """How many characters stand for the zero and the mark in ",89 €", "-,89 €" or "$.99"."""
    lead = 2 if text[start - 2] in "-–" else 1
    left = text[max(0, start - lead - _REACH) : start - lead]
    if _sign_before(text[max(0, start - _REACH) : start]):  # "Rs.99"
        return 0
    if sign := _sign_before(left):  # but "499", "€" and ",99" are one amount
        return 0 if left[: -sign[1]].rstrip(EDGES + " ")[-1:].isdigit() and left[-1] in EDGES else lead
    return lead if left[-1:] in f" ({EDGES}" else 0


def _with_code(one: Money, text: str) -> Money:
    """Take in the code that says which currency a symbol is: "$20 CAD", "USD $20"."""
    if not one.sign or not has_symbol(one.sign):
        return one
    codes = currencies_by_sign()[one.sign]
    if (after := _CODE_AFTER.match(text, one.end)) and after[1] in codes:
        return one._replace(end=after.end(), code=after[1])
    if (before := _CODE_BEFORE.search(text, max(0, one.start - 4), one.start)) and before[1] in codes:
        return one._replace(start=before.start(), code=before[1])
    return one


def _small_change(flat: FlatText, signs: set[str | None]) -> list[Money]:
    """Cents that stand alone, and pence on a page that has pounds or no other money."""
    if signs and "£" not in signs and "¢" not in flat.text:
        return []
    found = (
        Money(one.start(1), one.end(), one.start(1), one.end(), f"0.{one[1]:0>2}{one[2] or ''}", sign)
        for one in _SMALL_CHANGE.finditer(flat.text)
        for sign in ["£" if one[3] == "p" else "$"]
    )
    return [one for one in found if one.sign in {"$", *signs} or flat.is_marked_as_price(one.start)]


def _apart(found: list[Money]) -> Iterator[Money]:
    taken = 0
    for one in found:
        if one.start >= taken:
            taken = one.end
            yield one


def _one_side_each(readings: Sequence[_Readings], text: str) -> list[Money]:
    """A sign between two numbers belongs to the nearer, or to the side that the page's other signs are on."""
    leads = Counter(before.sign for before, _ in readings if before)
    leads.subtract(after.sign for _, after in readings if after)
    uses = Counter(one.sign for both in readings for one in both if one)
    taken, found = 0, []
    for (before, after), (rival, _) in zip(readings, [*readings[1:], (None, None)], strict=False):
        if (
            after
            and rival
            and rival.start < after.end
            and not _keeps_sign(after, rival, leads[after.sign], text)
        ):
            after = None
        if before and before.start >= taken and not (after and _is_surer(after.sign, before.sign, uses)):
            one = before
        elif after:
            one = after
            if cents := _cents_after(after, text):
                one = after._replace(end=cents.end(), number=after.number + CENTS_MARK + cents[1])
        else:
            continue
        if one.digits_at >= taken:
            taken = one.end
            found.append(one)
    return found


def _cents_after(one: Money, text: str) -> re.Match[str] | None:
    """Two digits that have the sign again, as in "69 kr" and "55 kr", are a price of their own."""
    cents = _CENTS_AFTER_SIGN.match(text, one.end) if _WHOLE_AND_SMALL.fullmatch(one.number) else None
    again = cents and _sign_after(text[cents.end() : cents.end() + _REACH])
    return None if cents and again and again[0] == one.sign and text[cents.end()] not in EDGES else cents


def _is_surer(sign: str | None, other: str | None, uses: Counter[str | None]) -> bool:
    """In "Size M 29 €", "AMD 499 zł" and "fr. 995 kr", the letters before the number are no sign."""
    if not sign or not other or has_symbol(other):
        return False
    if has_symbol(sign) or uses[sign] > 2 * uses[other]:
        return True
    return len(sign) > 1 and not is_code(sign) and (len(other) == 1 or is_code(other))


def _keeps_sign(after: Money, rival: Money, lead: int, text: str) -> bool:
    left, right = text[after.digits_end : rival.start], text[after.end : rival.digits_at]
    if not left and not right:
        return len(rival.number) == 2 or lead < 0
    if left == right != "\n" and after.sign == "€" and lead <= 0 and _CENTS_AFTER_SIGN.match(text, after.end):
        return True
    near_left, near_right = (f" {EDGE}\n".find(gap[-1]) if gap else -1 for gap in (left, right))
    if near_left != near_right and (lead == 0 or "\n" in left + right):
        return near_left < near_right
    return lead < 0


def _other_end(one: Money, text: str) -> Money | None:
    """The end of a range that shares this amount's sign: "£10 - 20", "10 - 20 €"."""
    if one.start < one.digits_at:
        after = text[one.end : one.end + 32]
        start, end, number = next(numbers_in(after), (0, 0, ""))
        if not number or not joins_range(after[:start]) or after[end : end + 1] not in EDGES + "*":
            return None
        start, end, low, high = one.end + start, one.end + end, one.number, number
    else:
        other = [None, *NUMBER.finditer(text, max(0, one.start - 24), one.start)][-1]
        if (
            not other
            or not joins_range(text[other.end() : one.start])
            or text[other.start() - 1] not in EDGES
        ):
            return None
        (start, end), number = other.span(), other[0]
        low, high = number, one.number
    if is_number(number) and to_decimal(low) < to_decimal(high) < 20 * to_decimal(low):
        return Money(start, end, start, end, number, one.sign)
    return None


@cache
def _sign_edges() -> tuple[frozenset[str], frozenset[str]]:
    signs = currencies_by_sign()
    return frozenset(sign[-1] for sign in signs), frozenset(sign[0] for sign in signs) | {".", ","}


@cache
def _sign_starts(reverse: bool) -> dict[str, tuple[str, ...]]:
    """The signs that start with each character, the longest first."""
    starts: dict[str, tuple[str, ...]] = {}
    for sign in sorted(currencies_by_sign(), key=len, reverse=True):
        written = sign[::-1] if reverse else sign
        starts[written[0]] = (*starts.get(written[0], ()), written)
    return starts


@lru_cache(maxsize=50_000)
def _sign_before(text: str) -> tuple[str, int] | None:
    """The sign that `text` ends in, and how far back it starts."""
    found = _sign_at(text[::-1], int(text[-1:] in f" {EDGES}"), reverse=True)
    return (found[0][::-1], found[1]) if found else None


@lru_cache(maxsize=50_000)
def _sign_after(text: str) -> tuple[str, int] | None:
    spacing = _SPACING.match(text)
    return _sign_at(text, spacing.end() if spacing else 0, reverse=False)


def _sign_at(text: str, start: int, reverse: bool) -> tuple[str, int] | None:
    """The sign at `start` and its end, unless it runs into a word. On another line, it must stand alone."""
    signs = _sign_starts(reverse).get(text[start : start + 1], ())
    for sign in signs if text.startswith(signs, start) else ():
        end = start + len(sign)
        if not text.startswith(sign, start) or (
            _WORD_LETTER.match(sign[-1]) and _WORD_LETTER.match(text, end)
        ):
            continue
        if sign[-1].isalpha() and has_symbol(sign) and text[end : end + 1].isdigit() and not reverse:
            continue
        if "\n" not in text[:start] or text[end : end + 1] in EDGES:
            return sign, end
    return None
