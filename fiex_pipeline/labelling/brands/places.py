"""Where a collection's titles put their brands, and so the brands that nobody lists.

As ONDUX learns order (Cortez et al., 2010): the titles whose brand is known teach the others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from fiex_pipeline.labelling.brands.names import brand_words, name_key
from fiex_pipeline.labelling.terms import UNSPACED, is_break

Extent = tuple[int, int]

_LETTERS = rf"[^\W_{UNSPACED}]+"
_WORD = re.compile(rf"{_LETTERS}(?:['’&.+-]{_LETTERS})*|[{UNSPACED}]+|&")
_PLAIN_NAME = re.compile(rf"[^\W\d_{UNSPACED}]\D+")
_START = ""  # the place before a title's first word; any other is named by the word before it
_USUAL = 0.7
_LEAST_BRANDS = 3
_LEAST_SHARE_KNOWN = 0.08
_MOST_WORDS = 3


class Places:
    def __init__(self, titles: Sequence[str], known: Sequence[Extent | None]) -> None:
        """`known` is each title's brand, if that is known. It is empty if the title leaves it out."""
        self._titles = titles
        brands = {
            name_key(title[slice(*extent)]) for title, extent in zip(titles, known, strict=True) if extent
        }
        is_teachable = len(brands - {""}) >= _LEAST_BRANDS
        self._words = [list(_WORD.finditer(title)) if is_teachable else [] for title in titles]
        self._keys = [[_START, *(name_key(word[0]) or "&" for word in words)] for words in self._words]
        self._usual = self._usual_places(known)
        self._rows_with: dict[str, set[int]] = defaultdict(set)
        for row, keys in enumerate(self._keys if self._usual else ()):
            for key in keys:
                self._rows_with[key].add(row)

    def _usual_places(self, known: Sequence[Extent | None]) -> set[str]:
        chances: Counter[str] = Counter()
        brands: dict[str, list[str]] = defaultdict(list)
        for row, extent in enumerate(known):
            if extent is not None:
                chances.update(set(self._keys[row]))
                if extent[0] < extent[1]:
                    brands[self._place(row, extent[0])].append(name_key(self._titles[row][slice(*extent)]))
        return {
            place
            for place, found in brands.items()
            if len(set(found)) >= _LEAST_BRANDS
            and len(found) >= max(_USUAL * chances[place], _LEAST_SHARE_KNOWN * len(known))
        }

    def _place(self, row: int, start: int) -> str:
        before = sum(word.end() <= start for word in self._words[row])
        return _START if self._keys[row][: before + 1] == [_START, "the"] else self._keys[row][before]

    def is_usual(self, row: int, start: int) -> bool:
        return bool(self._usual) and self._place(row, start) in self._usual

    def guess(self, row: int, is_other: Callable[[str], bool]) -> Extent | None:
        """The name at the usual place. `is_other` knows the words that are something else."""
        keys, words = self._keys[row], self._words[row]
        at = next((at for at, key in enumerate(keys[:-1]) if key in self._usual), None)
        if at is None:
            return None
        at += keys[at + 1] == "the" and at + 1 < len(words)
        first, place = keys[at + 1], keys[at]
        if (
            not _PLAIN_NAME.fullmatch(words[at][0])
            or first in brand_words("openers")
            or is_other(words[at][0])
        ):
            return None
        alike = {
            other: start for other in self._rows_with[first] if (start := self._after(other, place, first))
        }
        if 2 * len(alike) <= len(self._rows_with[first]) and first not in brand_words("leads"):
            return None  # a word that stands anywhere is no brand
        size = self._size(row, at + 1, alike)
        return (words[at].start(), words[at + size - 1].end()) if size else None

    def _after(self, row: int, place: str, key: str) -> int:
        """Where the key follows the place in a title, or 0."""
        keys = self._keys[row]
        places = (place, "the", _START) if place in (_START, "the") else (place,)
        return next((at for at in range(1, len(keys)) if keys[at] == key and keys[at - 1] in places), 0)

    def _size(self, row: int, at: int, alike: dict[int, int]) -> int:
        """How many words the name has: up to where its titles part ways, or to a word that others use.

        0 if neither shows, as half of a name is worse than none.
        """
        keys, words = self._keys[row], self._words[row]
        for size in range(1, _MOST_WORDS + 1):
            if at + size == len(keys):
                return 0
            last, following = words[at + size - 2], words[at + size - 1]
            if keys[at + size - 1] in brand_words("leads") or "&" in (last[0], following[0]):
                continue
            if keys[at + size] in brand_words("tails") or last[0].endswith(("'s", "’s")):
                return size + (keys[at + size] in brand_words("tails"))
            if is_break(self._titles[row][last.end() : following.start()]):
                return size if size == 1 or len(alike) > 1 else 0
            next_keys = {tuple(self._keys[other][start + size :][:1]) for other, start in alike.items()}
            is_common = bool(self._rows_with[keys[at + size]] - alike.keys())
            if len(next_keys) > 1 or is_common or not _PLAIN_NAME.fullmatch(following[0]):
                return size
            if len({self._titles[other] for other in alike}) == 1:
                return size if size > 1 else 0
        return 0
