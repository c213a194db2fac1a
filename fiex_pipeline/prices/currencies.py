"""Currencies and their signs: CLDR's, and the words that shops write besides."""

import json
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

from fiex_plugins.lexicon import LEXICON_FOLDER, read_lexicon

CLDR_FILE = LEXICON_FOLDER / "cldr.json"


@cache
def cldr() -> dict[str, Any]:
    content: dict[str, Any] = json.loads(CLDR_FILE.read_bytes())
    return content


@cache
def currencies_by_sign() -> dict[str, frozenset[str]]:
    """Every known sign, with the codes of the currencies that it may stand for."""
    shops = read_lexicon("currencies")
    found: dict[str, set[str]] = defaultdict(set, {sign: set() for sign in shops["without_code"]})
    for code, signs in (*cldr()["signs"].items(), *shops["signs"].items()):
        for sign in (code, *signs):
            found[sign].add(code)
    for code in cldr()["other_codes"]:
        found[code].add(code)
    found["＄"] = found["$"]
    recased = {
        form: found[sign]
        for sign in sorted(common_signs())
        for form in (sign.lower(), sign.upper(), sign.capitalize())
        if len(sign) > 1 and form not in ("ft", "FT")  # feet
    }
    return {sign: frozenset(codes) for sign, codes in (recased | found).items()}


@cache
def common_signs() -> frozenset[str]:
    shops = read_lexicon("currencies")
    return frozenset(sign for signs in (*shops["signs"].values(), shops["without_code"]) for sign in signs)


@lru_cache(maxsize=2_000)
def has_symbol(sign: str) -> bool:
    """Whether it holds a character that means money and nothing else."""
    return any(unicodedata.category(char) == "Sc" for char in sign)


def is_code(text: str) -> bool:
    return text in currencies_by_sign().get(text, ())


def usual_currency(sign: str | None) -> str | None:
    """The currency of a sign that has only one, or one far more often than any other."""
    codes = currencies_by_sign().get(sign or "", frozenset())
    if len(codes) == 1 and not _is_initial(sign):
        return min(codes)
    return _usual_by_sign().get(sign.lower()) if sign and codes else None


@cache
def _usual_by_sign() -> dict[str, str]:
    return {sign.lower(): code for sign, code in read_lexicon("currencies")["usually"].items()}


def may_stand_for(sign: str | None, code: str) -> bool:
    """An unknown sign may stand for any currency, and a shared one for a code that is not ISO's."""
    codes = currencies_by_sign().get(sign or "")
    if codes is None or code in codes or (_is_initial(sign) and not usual_currency(sign)):
        return True
    return len(codes) != 1 and not is_code(code)


def _is_initial(sign: str | None) -> bool:
    """CLDR's "P" is the pula, but shops also write it for the peso and the rouble."""
    return sign is not None and len(sign) == 1 and sign.isascii() and sign.isalpha()
