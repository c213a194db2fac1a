"""Sets articles, forum threads and documentation aside before any extractor runs."""

import re
from itertools import islice
from pathlib import Path

from fiex_pipeline.extractors.outline import MANY, OUTLINE, Outline, few_to_many
from fiex_pipeline.scoring import Decision, FeatureSet

# The key's first letter may be a capital, and a pattern that starts with plain letters is far quicker.
_PRICE_KEY = re.compile(r"""rice\w{0,12}\\?["']?\s?:\s?\\?["'{]?\W?[1-9"\\]""")
_WORD = re.compile(r"[^\W\d_]{2,}")

_features = FeatureSet[Outline]()
_features.include(OUTLINE)


@_features.number("How many keys in its scripts give a price.", sign=1)
def _prices_in_scripts(outline: Outline) -> float:
    keys = (key for script in outline.page.scripts for key in _PRICE_KEY.finditer(script.text))
    return few_to_many(len(list(islice(keys, MANY))))


@_features.words("A word of its <title> or main heading.")
def _headline_word(outline: Outline) -> list[str]:
    return _WORD.findall(" ".join(outline.headlines[:6]).lower())


MAY_SELL = Decision(Path(__file__).with_name("screening.weights.json"), _features, "yes or no")

# A page that is set aside wrongly loses its offers, and one that is read in vain only costs time.
WORTH_READING = 0.15
_LEAST_PROSE = 2000  # characters; a page with less is quick to read anyway


def is_screened(outline: Outline) -> bool:
    """Whether the screening applies to the page at all."""
    return bool(outline.page.elements) and outline.prose >= _LEAST_PROSE


def chance_of_selling(outline: Outline) -> float:
    return MAY_SELL.probability(outline) if is_screened(outline) else 1.0


def is_worth_reading(outline: Outline) -> bool:
    return chance_of_selling(outline) >= WORTH_READING
