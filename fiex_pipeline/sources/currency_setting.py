"""Checks a currency's code in a fiex.yaml."""

import json
from functools import cache

from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import LEXICON_FOLDER


def currency_setting(text: str, key: str = "currency") -> str:
    if (code := text.strip().upper()) not in _codes():
        raise FiexError(f"{key} must be an ISO 4217 code such as USD or BRL, not '{text}'")
    return code


@cache
def _codes() -> frozenset[str]:
    cldr = json.loads((LEXICON_FOLDER / "cldr.json").read_bytes())
    return frozenset([*cldr["signs"], *cldr["other_codes"]])
