"""Cuts a title into what is compared: words, numbers, quantities and codes."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from fiex_plugins.lexicon import phrases, read_lexicon
from fiex_plugins.quantities import readings
from fiex_plugins.text import fold, one_of

_LONGEST_TITLE = 400  # what follows is a description
_MOST_CODES = 6
LONGEST_CODE = 24
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_ALPHANUMERIC = rf"[^\W_{_UNSPACED}]"
_ATOM = re.compile(rf"{_LETTER}+|\d+(?:[.,]\d{{1,2}}(?!\d))?")
_SLASH = re.compile(r"(?<=\w{3})/(?=\w{3})")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_LOOSE_PLUS = re.compile(r"(?<=\d pro) \+(?= \d|$)")  # "Note 14 Pro + 5G" is no bundle
_MEMORY_SPEED = re.compile(r"\b(ddr[2-5]l?)[ -](\d{4})(?: ?mhz| ?mt/s|\b)")
_DIMENSIONS = re.compile(r"[\d.,]+(?:x[\d.,]+)+(?:p|px|m|cm|mm|in)?")


class Kind(IntEnum):
    WORD = 0
    NUMBER = 1
    QUANTITY = 2
    PIECE = 3  # of a long code


class TitleToken(NamedTuple):
    text: str  # a quantity is its amount and measure: "1500 ml"
    kind: Kind


class TitleTokens(NamedTuple):
    tokens: tuple[TitleToken, ...]  # in order, each once
    atoms: tuple[str, ...]  # every run of letters or of digits, as written
    codes: tuple[str, ...]  # whatever holds a digit and may name a model, without its punctuation


class _TitlePart(NamedTuple):
    tokens: tuple[TitleToken, ...]
    atoms: tuple[str, ...]
    codes: tuple[str, ...] = ()


def read_title(title: str) -> TitleTokens:
    """
    >>> reading = read_title("Galaxy S21+ SM-G996B 1,5 TB")
    >>> [token.text for token in reading.tokens], reading.codes
    (['galaxy', 's', '21', 'plus', 'sm', 'g', '996', 'b', '1500 GB'], ('s21', 'smg996b'))
    """
    text = plain(title)
    parts = [
        _quantity(number, unit, times) if unit else _chunk(chunk)
        for times, number, unit, chunk in _scanner().findall(text)
    ]
    tokens: dict[str, TitleToken] = {}
    for part in parts:
        for token in part.tokens:
            if token.text not in tokens or token.kind is Kind.WORD:
                tokens[token.text] = token
    return TitleTokens(
        tuple(tokens.values()),
        tuple([atom for part in parts for atom in part.atoms]),
        tuple(dict.fromkeys([code for part in parts for code in part.codes]))[:_MOST_CODES],
    )


def plain(title: str) -> str:
    """Folded, with numbers in digits and each idiom as one word: "Super AMOLED" is no Super edition."""
    text = _LOOSE_PLUS.sub("+", fold(title[:_LONGEST_TITLE]))
    text = _number_words().sub(lambda word: _numbers()[word[0]], text)
    text = _MEMORY_SPEED.sub(r"\1 \2mhz", text) if "ddr" in text else text
    return pattern_of("idioms").sub(lambda idiom: squeeze(idiom[0]), text)


@cache
def pattern_of(*kinds: str) -> re.Pattern[str]:
    words = "|".join(re.escape(phrase) for kind in kinds for phrase in phrases(kind))
    return re.compile(rf"(?<![\w-])(?:{words})(?:(?<=/)|(?![\w-]))")


def squeeze(text: str) -> str:
    """
    >>> squeeze("SM-G996B/DS")
    'smg996bds'
    """
    return _NOT_ALPHANUMERIC.sub("", fold(text))


@cache
def _units() -> dict[str, tuple[str, float]]:
    measures = read_lexicon("matching")["units"]
    return {unit: (name, float(size)) for name, units in measures.items() for unit, size in units.items()}


@cache
def _spellings() -> dict[str, str]:
    return {other: word for word, others in read_lexicon("matching")["spellings"].items() for other in others}


@cache
def _numbers() -> dict[str, str]:
    return {word: str(number) for word, number in read_lexicon("matching")["numbers"].items()}


@cache
def _number_words() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){one_of(_numbers())}\b")


@cache
def _scanner() -> re.Pattern[str]:
    units = "|".join(map(re.escape, sorted(_units(), key=len, reverse=True)))
    number, end = r"\d{1,6}(?:[.,]\d{1,3})?", r"(?:(?<!\w)|(?!\w))"
    quantity = rf"(?:(\d{{1,3}})(?: x ?|x(?! \d+ ?[gt]b(?!\)|, \d)) ?))?({number})[ -]?({units}){end}"
    # A slash or a point before a quantity ends a chunk: "i5/8GB".
    inner_mark = rf"(?:[-#]|(?<=\d)[.,](?=\d{{1,2}}(?!\d))|[./](?!{number}(?:{units}){end}))"
    chunk = rf"{_ALPHANUMERIC}+(?:{inner_mark}{_ALPHANUMERIC}+)*(?:\+(?![\w+]))?|[{_UNSPACED}]+"
    return re.compile(rf"{quantity}|({chunk})")


@lru_cache(maxsize=20_000)
def _quantity(number: str, unit: str, times: str) -> _TitlePart:
    measure, size = _units()[unit]
    amount = readings(number)[0 if size <= 1 else -1]  # 1.250 g, but 1.250 kg
    count = (TitleToken(f"{times} pieces", Kind.QUANTITY),) if times and measure in ("ml", "g", "oz") else ()
    if measure == "GB":  # 2x512GB is 1TB
        count = (TitleToken(f"{times} modules", Kind.QUANTITY),) if times else ()
        amount *= int(times or 1)
        amount = amount / 1024 * 1000 if amount % 1024 == 0 else amount
    atoms = (*((times, "x") if times else ()), number.replace(",", "."), unit)
    is_code_too = len(unit) == 1 and unit.isalpha() and len(number) > 3 and number.isdigit()  # Ryzen 3400G
    codes = (number + unit,) if is_code_too else ()
    return _TitlePart((*count, TitleToken(f"{amount * size:g} {measure}", Kind.QUANTITY)), atoms, codes)


@lru_cache(maxsize=100_000)
def _chunk(chunk: str) -> _TitlePart:
    """What stands between spaces."""
    atoms = tuple([atom.replace(",", ".").removesuffix(".0") for atom in _ATOM.findall(chunk)])
    if not atoms:  # a script without spaces is compared by pairs of letters
        pairs = tuple([chunk[start : start + 2] for start in range(max(len(chunk) - 1, 1))])
        return _TitlePart(tuple([TitleToken(pair, Kind.WORD) for pair in pairs]), ())
    spelt = _spellings()
    if spelt.get(chunk, "").isdigit():  # a Roman numeral
        return _TitlePart((TitleToken(spelt[chunk], Kind.NUMBER),), (spelt[chunk],))
    if chunk in spelt:
        # "v2" is a word as a graphics card's edition, and still a code that "v4" may stand against.
        return _TitlePart(
            (TitleToken(spelt[chunk], Kind.WORD),), atoms, (chunk,) if spelt[chunk] == chunk else ()
        )
    codes = tuple([squeeze(part)[:LONGEST_CODE] for part in _SLASH.split(chunk) if _is_code(part)])
    is_long_code = len(atoms) > 2 and any(len(code) > 5 for code in codes)
    tokens = [
        TitleToken(atom, Kind.PIECE if is_long_code else Kind.NUMBER if atom[0].isdigit() else Kind.WORD)
        for atom in atoms
    ]
    if len(atoms) == 2 and atoms[0].isalpha() and len(atoms[1]) > 2:  # there is no XT edition in XT1640
        tokens[0] = TitleToken(atoms[0], Kind.PIECE)
    tokens += [
        TitleToken(spelt[part], Kind.WORD) for part in chunk.split("-") if spelt.get(part, "").isalpha()
    ]
    if chunk.endswith("+"):
        tokens.append(TitleToken("plus", Kind.WORD))
    return _TitlePart(tuple(tokens), atoms, codes)


@lru_cache(maxsize=100_000)
def is_standard(code: str) -> bool:
    """Whether a code names a standard, a size or a year, and so no model.

    >>> is_standard("gddr7"), is_standard("2024"), is_standard("xt1640")
    (True, True, False)
    """
    return bool(_standards().fullmatch(code))


@cache
def _standards() -> re.Pattern[str]:
    return re.compile("|".join(read_lexicon("matching")["standards"]))


@lru_cache(maxsize=50_000)
def words_of(text: str) -> frozenset[str]:
    return frozenset(token.text for token in read_title(text).tokens)


def _is_code(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    if any(map(str.isalpha, text)):
        return digits > 0 and not _DIMENSIONS.fullmatch(text)
    return digits > 2 and not re.fullmatch(r"\d+[.,]\d+", text)
