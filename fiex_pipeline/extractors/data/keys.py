"""What the keys on the way to a value say of it."""

import re
from functools import cache, lru_cache

from fiex_pipeline.sources.key_hints import conventions, hints

__all__ = ["EACH", "Path", "conventions", "hints", "last_key", "may_hold_prices", "path_hints", "written"]

Path = tuple[str, ...]
EACH = "[]"  # the step into an array, or into a map by id

# After a price's key, however its quotes are escaped: a value, or the place of one in an index array.
_BEFORE_A_VALUE = r"""(?:[\w\\"']|&q(?:uot)?;|%22){0,40}+(?:\s*+:|%3A|(?<=\\"),|(?<="), ?[0-9])"""


def may_hold_prices(text: str) -> bool:
    """
    >>> may_hold_prices('{"salePrice": 5}'), may_hold_prices("showPrice(item)")
    (True, False)
    """
    return any(pattern.search(text) for pattern in _price_keys())


@cache
def _price_keys() -> list[re.Pattern[str]]:
    # A pattern for each, since a search for one literal is many times quicker than one for several.
    return [re.compile(re.escape(stem) + _BEFORE_A_VALUE) for stem in conventions("price_stems")]


@lru_cache(maxsize=50_000)
def path_hints(path: Path) -> frozenset[str]:
    return frozenset().union(*map(hints, path))


@lru_cache(maxsize=50_000)
def last_key(path: Path) -> str:
    return next((key for key in reversed(path) if key != EACH), "")


def written(path: Path) -> str:
    """
    >>> written(("state", "products", EACH, "name"))
    'state.products[].name'
    """
    return ".".join(filter(None, path)).replace(".[", "[")
