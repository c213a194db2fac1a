"""Money with no symbol to prove it: a lettered sign, a word that we do not know, or no sign at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from fiex_pipeline.model.page import HEADING, STRUCK
from fiex_pipeline.prices.cues import cue_after, cue_before, measure_words
from fiex_pipeline.prices.currencies import common_signs, has_symbol, is_code
from fiex_pipeline.prices.flat import EDGE, EDGES, FlatText
from fiex_pipeline.prices.money import CENTS_MARK, is_number, to_decimal
from fiex_pipeline.prices.numbers import ROUND, Money
from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.text import fold

Number = tuple[int, int, str]  # start, end, digits

_YEAR = re.compile(r"19[5-9]\d|20[0-3]\d|13[7-9]\d|14[01]\d")  # Gregorian or Persian

_LIKE_MONEY = re.compile(rf".*[.,'’ {CENTS_MARK}]\d{{2,3}}")  # with cents or with grouped thousands
_WITH_CENTS = re.compile(rf".*[.,{CENTS_MARK}]\d\d")
_WORD = rf"[^\d\s{EDGE}%()\[\]+\-–/:*|,.·#\"'×★☆<>~][^\d\s{EDGE}%()/:*|,]{{0,9}}"
_WORD_AFTER = re.compile(rf"[ {EDGE}]?({_WORD})(?=[{EDGES}]|$)|\n({_WORD})(?=[{EDGES}]|$)")
_WORD_BEFORE = re.compile(rf"[{EDGES}]({_WORD})[ {EDGE}]?\Z")
_SHORT_NOTE = 40  # characters in a text node that holds a price and a few words
_NOTHING_NUMERIC = re.compile(r"[^\d%]*")


def believed(flat: FlatText, found: list[Money]) -> list[Money]:
    """Letters such as "R", "Ft" and "AMD" are a currency only on a page whose prices are in them."""
    by_sign: dict[str, list[Money]] = defaultdict(list)
    for one in found:
        by_sign[one.sign or ""].append(one)
    lettered = {sign for sign in by_sign if not has_symbol(sign) and not _is_unmistakable(sign)}
    if not lettered:
        return found
    text = flat.text
    clean = {
        sign: [one for one in its if sign not in lettered or _is_clean(one, text)]
        for sign, its in by_sign.items()
    }
    most = max(1, *map(len, clean.values()))
    usual = {sign for sign in lettered if _is_the_pages(flat, sign, clean[sign], most)}
    return [
        one
        for one in found
        if one.sign not in lettered
        or (one.sign in usual and not text[one.end : one.end + 1].isalnum())
        or (_stands_alone(one, text) and _is_a_price_by_itself(flat, one))
    ]


def _is_unmistakable(sign: str) -> bool:
    """A common sign beyond ASCII, such as "грн" or "円". One cased letter is not: "р." also means a year."""
    letters = sign.rstrip(".")
    return (
        sign in common_signs()
        and not sign.isascii()
        and (len(letters) > 1 or letters.lower() == letters.upper())
    )


def _is_clean(one: Money, text: str) -> bool:
    if one.sign in common_signs():
        is_in_a_code = text[one.start - 1] == "-" and text[one.start - 2].isalnum()  # "302-604R"
        return (text[one.end : one.end + 1] in EDGES and not is_in_a_code) or not one.number.isdigit()
    return _stands_alone(one, text) or _WITH_CENTS.fullmatch(one.number) is not None


def _stands_alone(one: Money, text: str) -> bool:
    return text[one.start - 1] in EDGES and text[one.end : one.end + 1] in EDGES


def _is_the_pages(flat: FlatText, sign: str, clean: list[Money], most: int) -> bool:
    if sign in common_signs():
        return len(clean) >= 0.3 * most
    if len(clean) < most:
        return False
    if fold(sign).rstrip(".") in _other_words():  # "0,75 L" is a bottle, and "249,00 L" is lei
        with_cents = [one for one in clean if _WITH_CENTS.fullmatch(one.number) and len(one.number) > 4]
        return 2 * len(with_cents) > len(clean) or _share_marked(flat, clean) > 0.9
    is_only_a_code = is_code(sign) and sign not in read_lexicon("currencies")["also_words"]
    return is_only_a_code or _are_set_as_prices(flat, clean)


def _is_a_price_by_itself(flat: FlatText, one: Money) -> bool:
    """An offer in another currency than the rest of its page."""
    sign = one.sign or ""
    is_glued = one.number.isdigit() and one.end - one.start == len(one.number) + len(sign)
    if is_glued and (len(sign) == 1 or len(one.number) == 1):
        return False  # a model, such as "S500" or "SR3"
    if fold(sign).rstrip(".") in _other_words() or sign == "Ft":
        return sign in ("Ft", "KM") and flat.is_marked_as_price(one.digits_at)
    return (sign in common_signs() and is_code(sign)) or flat.is_marked_as_price(one.digits_at)


def _share_marked(flat: FlatText, found: Sequence[Money]) -> float:
    return sum(flat.is_marked_as_price(one.digits_at) for one in found) / len(found)


def _are_set_as_prices(flat: FlatText, found: Sequence[Money]) -> bool:
    """Most are written as money, or marked as prices."""
    as_money = sum(bool(_LIKE_MONEY.fullmatch(one.number)) for one in found)
    return 2 * as_money > len(found) or _share_marked(flat, found) > 0.5


def _look_like_prices(flat: FlatText, found: Sequence[Money]) -> bool:
    numbers = {one.number for one in found}
    end_as_prices = len(numbers) > 3 and all(len(number) > 1 and number[-1] in "059" for number in numbers)
    return end_as_prices or _are_set_as_prices(flat, found)


@cache
def _other_words() -> frozenset[str]:
    counts = map(fold, read_lexicon("currencies")["counts"])
    return frozenset((*counts, *measure_words(), *phrases("month"), *phrases("instalment")))


def unsigned_prices(flat: FlatText, numbers: Sequence[Number], signed: Sequence[Money]) -> list[Money]:
    """The other numbers that are prices, by a word that stands beside each, or by their markup and form."""
    text, taken = flat.text, {one.digits_at for one in signed}
    numbers = [one for one in numbers if one[0] not in taken]
    worded = (
        _with_unknown_sign(flat, numbers, len(signed)) if len(numbers) > 3 * len(signed) or not signed else []
    )
    taken = {one.digits_at for one in worded}
    has_signs = len(signed) + len(worded) > 1
    priced_nodes = {flat.text_node_at(one.digits_at) for one in (*signed, *worded)}
    stated = {Decimal(one.price) for one in flat.page.products if one.price}
    found = []
    for start, end, number in numbers:
        right = text[end : end + 1]
        dashes = right in ".," and ROUND.match(text, end)
        alone = right in EDGES and text[start - 1] in EDGES
        if (
            not (dashes or alone or not has_signs or not number.isdigit())
            or start in taken
            or not is_number(number)
        ):
            continue
        one = Money(start, dashes.end() if dashes else end, start, end, number, None)
        if dashes:
            is_price = not text[one.end : one.end + 1].isalnum()
        elif alone:
            is_stated = bool(stated and _LIKE_MONEY.fullmatch(number)) and to_decimal(number) in stated
            is_price = is_stated or _is_bare_price(flat, one, has_signs)
        else:
            is_price = _is_price_among_words(flat, one, has_signs, priced_nodes)
        if is_price:
            found.append(one)
    return worded + _without_counts(flat, found, has_signs)


def _with_unknown_sign(flat: FlatText, numbers: Sequence[Number], signed: int) -> list[Money]:
    """A word is a sign if it stands beside a number in card after card, far more than any known sign."""
    by_word = defaultdict(list)
    for one in _beside_one_word(flat.text, numbers):
        by_word[one.sign or ""].append(one)
    rivals = [
        (_share_marked(flat, its), len(its), word)
        for word, its in by_word.items()
        if len(its) > max(1, 3 * signed) and _could_be_a_sign(word) and _look_like_prices(flat, its)
    ]
    if not rivals:
        return []
    marked, count, word = max(rivals)
    bare = (
        start
        for start, end, _ in numbers
        if flat.text[start - 1] in EDGES and flat.text[end : end + 1] in EDGES
    )
    if not marked and 2 * sum(map(flat.is_marked_as_price, bare)) > count:
        return []
    return by_word[word]


def _beside_one_word(text: str, numbers: Sequence[Number]) -> Iterator[Money]:
    for start, end, number in numbers:
        if text[end : end + 1] in EDGES:
            before = _WORD_BEFORE.search(text, max(0, start - 12), start)
            if before and text[start - 1] != EDGE and is_number(number):
                yield Money(before.start(1), end, start, end, number, before[1])
                continue
        after = _WORD_AFTER.match(text, end)
        if not after or not is_number(number):
            continue
        lead = text[max(0, start - 12) : start].replace(EDGE, "\n")
        if lead[-1] == "\n" or lead[: len(lead) - cue_before(lead).length].endswith("\n"):
            one = Money(start, after.end(), start, end, number, after[1] or after[2])
            if after[1] or not number.isdigit():
                yield one


def _could_be_a_sign(word: str) -> bool:
    folded = fold(word).rstrip(".")
    shops_words = (*phrases("in_stock"), *phrases("badge"), *phrases("service"), *phrases("sold_out"))
    if folded in _other_words() or folded in shops_words:
        return False
    is_name = len(word) > 4 and word[0].isupper()  # "Details", on a button after the price
    return not (is_name or cue_before(f"{word} ").length or cue_after(f" {word}").length)


def _is_bare_price(flat: FlatText, one: Money, page_has_signs: bool) -> bool:
    """A number with no sign (a style sheet may draw it) is a price where its markup or form says so."""
    if flat.flags_at(one.start) & STRUCK or (not page_has_signs and _LIKE_MONEY.fullmatch(one.number)):
        return len(one.number) > 1
    if _YEAR.fullmatch(one.number) and page_has_signs:
        return flat.is_marked_as_price(one.start, itself=True)
    has_dash_for_cents = flat.text.startswith((f"{EDGE}-", f"{EDGE}–"), one.end)
    if len(one.number) > 3 or has_dash_for_cents or not page_has_signs:
        return flat.is_marked_as_price(one.start) or (not page_has_signs and _follows_price_label(flat, one))
    return flat.is_marked_as_price(one.start, itself=True) and flat.text[one.start - 1] == "\n"


def _follows_price_label(flat: FlatText, one: Money) -> bool:
    label = flat.text[max(0, one.start - 20) : one.start - 1].replace(EDGE, "\n").rpartition("\n")[2]
    return fold(label).strip(" :") in phrases("price_label")


def _is_price_among_words(flat: FlatText, one: Money, page_has_signs: bool, priced_nodes: set[int]) -> bool:
    """The only number of a short text that is marked as a price, or that "Price:" leads."""
    place = flat.text_node_at(one.start)
    node = flat.page.text_nodes[place]
    if (
        len(node.text) > _SHORT_NOTE
        or node.flags & HEADING
        or not priced_nodes.isdisjoint(range(place - 1, place + 2))
    ):
        return False
    start = flat.start_of(place)
    before, after = flat.text[start : one.start], flat.text[one.end : start + len(node.text)]
    if not _NOTHING_NUMERIC.fullmatch(before + after) or before.endswith(("(", "#")):
        return False
    words = fold(after).split()
    if words and words[0].strip(".,)") in _other_words():
        return False
    if page_has_signs and not _WITH_CENTS.fullmatch(one.number):
        return False
    return flat.is_marked_as_price(one.start, itself=True) or _follows_price_label(flat, one)


def _without_counts(flat: FlatText, found: list[Money], page_has_signs: bool) -> list[Money]:
    """Where markup says which bare numbers are prices, those that only look like money are not."""
    if page_has_signs:
        return found
    marked = Counter(flat.is_marked_as_price(one.start) for one in found)
    if marked[True] < max(2, marked[False] / 2):
        return found
    return [one for one in found if flat.is_marked_as_price(one.start) or flat.flags_at(one.start) & STRUCK]
