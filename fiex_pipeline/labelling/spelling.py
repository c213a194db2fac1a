"""Finds the known word that is one slip away from an unknown one."""

from collections.abc import Set

_SHORTEST = 6  # shorter words are too often one letter away from another real word
_LONGEST = 24
_REMEMBERED = 200_000


class Speller(dict[str, str]):
    """Maps a term to the known word that was meant, or to itself.

    >>> speller = Speller(words={"samsung", "lenovo"}, worth_mending={"samsung", "lenovo"})
    >>> speller["samsumg"], speller["lenvoo"], speller["laptop"]
    ('samsung', 'lenovo', 'laptop')
    """

    def __init__(self, words: Set[str], worth_mending: Set[str]) -> None:
        self._words = words
        self._alike: dict[tuple[str, int], list[str]] = {}
        for word in sorted(worth_mending):
            if len(word) >= _SHORTEST and word.isalpha():
                self._alike.setdefault((word[:2], len(word)), []).append(word)

    def __missing__(self, term: str) -> str:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[term] = meant = self._correct(term)
        return meant

    def _correct(self, term: str) -> str:
        if _SHORTEST <= len(term) <= _LONGEST and term not in self._words:
            for length in (len(term), len(term) + 1, len(term) - 1):
                for word in self._alike.get((term[:2], length), ()):
                    if _one_slip_apart(term, word):
                        return word
        return term


def _one_slip_apart(one: str, other: str) -> bool:
    """Whether one letter is changed, added or dropped, or two are swapped."""
    at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
    one, other = one[at:], other[at:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return swapped or one[1:] == other[1:] or one[1:] == other or one == other[1:]
