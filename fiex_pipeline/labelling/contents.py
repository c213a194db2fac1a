"""Net content: the weight or volume of one piece, and how many pieces there are."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import isclose
from typing import NamedTuple

from fiex_pipeline.labelling.terms import terms_of
from fiex_pipeline.labelling.wordlists import WORD_END, WORD_START, any_of, whole_words
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import PIECES, VOLUME, WEIGHT, DerivedColumn
from fiex_plugins.quantities import readings
from fiex_plugins.text import SPACED_LETTERS, fold
from fiex_plugins.units import factors_to

_MOST = {WEIGHT.name: 50_000, VOLUME.name: 25_000}  # more is what something holds, or a size: "32L"
_MOST_WITH_A_CAPITAL_G = 2000
_NETWORKS = (2, 2.4, 3, 4, 4.5, 5, 6)
_SAME_AMOUNT = 0.06  # "3.4 fl oz / 100 ml"
_FLUID_OUNCES = 1.043  # millilitres, for each gram that their number would be as ounces
_NUMBER = r"\d{1,5}(?:[.,]\d{1,3})?|[.,]\d{1,2}"
_NOT_IN_A_CODE = rf"(?<![\d_{SPACED_LETTERS}])(?<!\d[.,-])"
_TIMES_BEFORE = re.compile(rf"{_NOT_IN_A_CODE}(\d{{1,3}}) ?[x*х] ?$")
_TIMES_AFTER = re.compile(r" ?[x*х] ?(\d{1,3})(?![\d.,]*\d| ?[a-z]m\b)")
_LONE_TIMES = re.compile(
    r"(?<=[A-Za-zÀ-ÿ,|)-][ (])(?<![\d ][cm]m )[x×] ?(\d{1,3})(?![\w.,\"]| ?[x×]| [cm]m\b)"
)
_RANGE_BEFORE = re.compile(r"(?:(?<![\w.,])[\d.,]+(?: ?[~/]|-| a| to) ?|[<>≤]|\bf/)$")
_CLAUSE_END = re.compile(r"[/|·•,(]| - ")
_CODE_BEFORE = re.compile(r"\b[A-Z]{1,4}-$")  # "NB-5L"
_DIGIT = re.compile(r"\d")
_LOOK_BACK = 16


class Found(NamedTuple):
    column: DerivedColumn
    start: int
    end: int
    amount: float


class NetContent(NamedTuple):
    size: Found | None = None  # a weight or a volume
    pieces: Found | None = None
    is_each: bool = True  # else the text leaves open whether the size is that of one piece or of all


class _Words:
    def __init__(self) -> None:
        words = read_lexicon("contents")
        self.units = {
            fold(unit).replace("-", " "): (column, factor)
            for column, name in ((WEIGHT, "g"), (VOLUME, "ml"))
            for unit, factor in factors_to(name).items()
        }
        self.size = re.compile(
            rf"(?:{_NOT_IN_A_CODE}|(?<=\d[x*х])|(?<=[a-z]{{4}}))({_NUMBER})"
            rf"(?: |-(?=\w\w))?({any_of(self.units)})"
            rf"(?:{WORD_END}(?!\d|-\w|/(?:[a-z]|м)| ?(?:of |de )?{any_of(words['ingredients'])})"
            r"|(?=[xх] ?\d))"
        )
        self.count_first = re.compile(
            rf"{_NOT_IN_A_CODE}(\d{{1,4}})[ -]?{any_of(words['pieces_after'])}{WORD_END}"
            rf"(?!(?<=ct) (?:\w+ )?{any_of(words['metals'])})"
        )
        self.count_last = re.compile(
            rf"{WORD_START}{any_of(words['pieces_before'])} ?(\d{{1,3}})"
            r"(?![\w%\"]|[.,]\d| (?:em|en|in|[cm]m)\b)"
        )
        self.each = re.compile(rf"[ (]*{any_of(words['each'])}{WORD_END}")
        self.packages = tuple(map(fold, words["packages"]))
        self.liquid = whole_words(words["liquids"])
        self.limit = re.compile(rf"{WORD_START}{any_of(words['limits'])}[ .:]*$")
        self.size_label = re.compile(rf"(?:{any_of(words['size_labels'])} ?:? ?)?")
        self.holder = whole_words(words["holders"])
        self.machine = re.compile(rf"{_NOT_IN_A_CODE}\d[\d.,]* ?{any_of(words['machine_units'])}{WORD_END}")
        self.electronic = whole_words(words["electronics"])


_words = cache(_Words)


def is_holder(text: str) -> bool:
    """Whether the text is of a machine or a container, whose kilos and litres are not what is bought."""
    return _words().holder.search(fold(text)) is not None or is_machine(text)


@lru_cache(maxsize=20_000)
def is_machine(text: str) -> bool:
    """Whether the text gives volts, watts, kilometres or the like."""
    return _words().machine.search(fold(text)) is not None


def read_content(text: str) -> NetContent:
    """What a text says. Where it gives several different sizes, as of a set or a choice, none is taken.

    >>> size, count, _ = read_content("Lager 6 x 33cl")
    >>> size.column.name, size.amount, count.amount
    ('volume_ml', 330.0, 6)
    """
    folded = fold(text)
    if not _DIGIT.search(folded):
        return NetContent()
    sizes = list(_sizes(text, folded))
    for size in sizes:
        if times := _times(folded, size):
            return NetContent(size, times)
    count, is_of_each = _count(text, folded, sizes)
    if not sizes or not all(_agree(sizes[0], other) for other in sizes[1:]):
        return NetContent(None, count)
    # Of "3.4 oz / 100 ml" and "1 lb (454 g)", the metric figure is the exact one.
    size = max(sizes, key=lambda one: (one.column is VOLUME, one.amount.is_integer()))
    # Bottles are sized one by one, while "6 bars 132g" is as often the whole packet.
    is_each = not count or count.amount == 1 or is_of_each or size.column is VOLUME
    return NetContent(size, count, is_each or _words().each.match(folded, size.end) is not None)


@lru_cache(maxsize=20_000)
def _line_content(line: str) -> NetContent:
    content = read_content(line)
    if not content.size:
        return NetContent()
    folded = fold(line)
    label = _words().size_label.match(folded)
    start = min(found.start for found in (content.size, content.pieces) if found)
    end = max(found.end for found in (content.size, content.pieces) if found)
    more_words = terms_of(_CLAUSE_END.split(folded[end:])[0])
    return content if label and label.end() == start and len(more_words) <= 1 else NetContent()


def read_size_line(line: str, before: str = "") -> NetContent:
    """The content of a line that gives it and little else, such as "750ml" or "Size: 6 x 33cl cans"."""
    content = _line_content(line)
    if content.size:
        above = fold(before)
        # "£1.10 /" and then "100g" is a unit price, and "Load:" and then "9 kg" a limit.
        is_labelled = above.endswith(":") and not _words().size_label.fullmatch(above)
        if is_labelled or above.endswith("/") or _words().limit.search(above):
            return NetContent()
    return content


def _sizes(text: str, folded: str) -> Iterator[Found]:
    words = _words()
    for match in words.size.finditer(folded):
        is_fluid = match[2] == "oz" and words.liquid.search(folded)
        column, factor = words.units["fl oz" if is_fluid else match[2].replace("-", " ")]
        before = max(0, match.start() - _LOOK_BACK), match.start()
        if (
            words.limit.search(folded, *before)
            or _RANGE_BEFORE.search(folded, *before)
            or _is_in_a_code(text, match)
        ):
            continue
        # "1.250 kg" is a decimal, and "1.250 g" is not.
        number = match[1] if match[1][0].isdigit() else f"0{match[1]}"
        amounts = (round(reading * factor, 2) for reading in readings(number))
        amount = next((amount for amount in amounts if 0 < amount <= _MOST[column.name]), None)
        if amount and not (match[2] == "g" and _is_no_gram(text[match.end() - 1], amount, folded)):
            yield Found(column, *match.span(), amount)


def _is_in_a_code(text: str, match: re.Match[str]) -> bool:
    return _CODE_BEFORE.search(text, max(0, match.start() - _LOOK_BACK), match.start()) is not None


def _is_no_gram(letter: str, amount: float, folded: str) -> bool:
    is_unlikely = letter == "G" and (amount in _NETWORKS or amount > _MOST_WITH_A_CAPITAL_G)
    return is_unlikely or _words().electronic.search(folded) is not None


def _agree(one: Found, other: Found) -> bool:
    ratio = (
        1.0 if one.column is other.column else _FLUID_OUNCES if one.column is WEIGHT else 1 / _FLUID_OUNCES
    )
    return isclose(one.amount * ratio, other.amount, rel_tol=_SAME_AMOUNT)


def _times(folded: str, size: Found) -> Found | None:
    """The count of "6 x 330ml" or "330ml x 6"."""
    times = _TIMES_BEFORE.search(folded, max(0, size.start - _LOOK_BACK), size.start)
    times = times or _TIMES_AFTER.match(folded, size.end)
    return Found(PIECES, *times.span(1), int(times[1])) if times and int(times[1]) else None


def _count(text: str, folded: str, sizes: list[Found]) -> tuple[Found | None, bool]:
    """The first count above one, and whether its wording makes a size beside it that of each piece."""
    words = _words()
    matches = [
        *words.count_last.finditer(folded),
        *words.count_first.finditer(folded),
        *_LONE_TIMES.finditer(text),  # as written: a capital X begins a model's name
    ]
    starts = {size.start for size in sizes}
    counts = [
        match
        for match in matches
        if int(match[1]) and match.start(1) not in starts and not _is_in_a_code(text, match)
    ]
    match = min(counts, key=lambda match: int(match[1]) == 1, default=None)
    if match is None:
        return None, False
    # "60 capsules (pack of 2)" gives no size of either kind of piece for sure.
    is_of_each = (match.re is words.count_last or match[0].endswith(words.packages)) and len(
        {int(other[1]) for other in counts}
    ) == 1
    return Found(PIECES, *match.span(), int(match[1])), is_of_each
