"""The codes that a page prints beside a label, as in "SKU: AB-12"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from fiex_pipeline.extractors.details.lines import ShownLine
from fiex_pipeline.pages.offer_words import any_word
from fiex_plugins.text import fold

KINDS = ("gtin", "mpn", "sku", "model", "code")

_LONGEST_LINE = 70
_CODE = re.compile(
    r"[ :：#№.]*(\d[\d ]{11,15}\d$|(?=[\w./-]*\d|[A-Z]+-[A-Z-]+$)[A-Za-z0-9][\w./-]{0,38}[A-Za-z0-9])"
    r"(?= ?[|•·,;)]| [A-Z]\w+ ?[:#]|\.?$)"
)


def labelled_codes(lines: Sequence[ShownLine]) -> Iterator[tuple[int, str, str]]:
    """The index of each line that has a code's label, the label's kind, and the code."""
    for index, line in enumerate(lines):
        if len(line.text) <= _LONGEST_LINE:
            for kind, rest in _labels(line.text):
                following = (one.text for one in lines[index + 1 : index + 3] if one.text.strip(" :#"))
                if code := _CODE.match(rest if rest.strip(" :：#№.)") else next(following, "")):
                    yield index, kind, code[1]


@lru_cache(maxsize=20_000)
def _labels(text: str) -> list[tuple[str, str]]:
    """
    >>> _labels("Item # 238 | Mfr # DC7"), _labels("Shop item number: 12")
    ([('sku', ' # 238 | Mfr # DC7'), ('mpn', ' # DC7')], [('sku', ': 12')])
    """
    folded = fold(text)
    return [
        (found.lastgroup or "", text[found.end() :])
        for found in _label().finditer(folded)
        # A label of one word opens its line or its clause. A longer one may follow the store's name.
        if " " in found[0] or folded[: found.start()].rstrip()[-1:] in "|•·,;("
    ]


@cache
def _label() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{kind}>{any_word(kind)})" for kind in KINDS))
