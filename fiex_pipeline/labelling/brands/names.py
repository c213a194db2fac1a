"""Sets of brands' names, and where they stand in a title."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain

from fiex_pipeline.labelling.terms import Terms, is_break, terms_of
from fiex_plugins.lexicon import read_lexicon

_LONGEST = 40  # characters
_MOST_WORDS = 5
_MOST_DIGITS = 3


@lru_cache(maxsize=50_000)
def name_key(text: str) -> str:
    """
    >>> name_key("Kit Kat") == name_key("KITKAT®")
    True
    """
    return "".join(terms_of(text))


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.spellings: dict[str, str] = {}  # by key
        self._beginnings: set[str] = set()
        for name in names:
            terms = terms_of(name)
            self.spellings.setdefault("".join(terms), name)
            self._beginnings.update(accumulate(terms))

    def find(self, title: Terms) -> Iterator[tuple[int, int]]:
        """The extent of the longest name that starts at each word."""
        terms, gaps = title.terms, title.gaps
        for first, key in enumerate(terms):
            if key not in self._beginnings or (first and not gaps[first]):
                continue
            end, after = 0, first + 1
            while key in self._beginnings:
                if key in self.spellings and (after == len(terms) or gaps[after]):
                    end = title.ends[after - 1]
                if after == len(terms) or is_break(gaps[after]):
                    break
                key, after = key + terms[after], after + 1
            if end:
                yield title.starts[first], end


@cache
def well_known() -> Names:
    lexicon = read_lexicon("brand_names")
    return Names(chain(*lexicon["names"].values(), lexicon["everyday"]))


@cache
def everyday_names() -> frozenset[str]:
    return frozenset(map(name_key, read_lexicon("brand_names")["everyday"]))


@cache
def brand_words(kind: str) -> frozenset[str]:
    """The keys of one list in kb_packs/lexicon/brand_words.yaml."""
    return frozenset(map(name_key, read_lexicon("brand_words")[kind]))


@lru_cache(maxsize=50_000)
def may_be_a_name(text: str) -> bool:
    if len(text) > _LONGEST or text.count(" ") >= _MOST_WORDS or text.endswith(":") or "%" in text:
        return False
    key = name_key(text)
    letters = sum(map(str.isalpha, key))
    is_wordy = len(key) > 1 and len(key) - letters <= min(letters, _MOST_DIGITS)
    return is_wordy and key not in brand_words("nobody") and key not in brand_words("labels")
