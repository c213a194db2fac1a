"""Words that the pack does not know, given by their place and shape to attributes with `guess_words`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from fiex_pipeline.labelling.assembly import Piece
from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.terms import terms_of
from fiex_plugins.pack import MORE_INFO, Attribute

_WORD = r"[^\W_]{1,30}+(?:[-./][^\W_]{1,30}+){0,5}(?![^\W_])(?:\+(?!\w))?"
_NEXT_WORD = re.compile(rf"(?:[ \xa0]*|-)({_WORD})")
_FIRST_WORD = re.compile(rf"[\s*:-]*({_WORD})")
_PLAIN_WORD = re.compile(r"[\s*:-]*([^\W\d_]{3,})(?![\w-])")
_CODE = re.compile(r"[^\d.]*\d[^.]*|[a-df-nq-xz]|[a-z].*\d.*")  # "A54", "7490", "S"; not "15.6", nor "e"
_LATIN_WORD = re.compile(r"[a-z]+")  # models keep their Latin names in titles of other scripts
_DIGIT = re.compile(r"\d")
_WORDS_AFTER = re.compile(r"((?: [a-z]{3,}){1,2})(?: $|\s*$|\s*[,;|()]| [-/+])")
_WORDS_BEFORE = re.compile(r"(?:^\s*|[,;|()]\s*|[-/+] )((?:[a-z]{3,} ){1,2})$")
_GUESSED = 0.6  # as log-odds
_LONGEST_GAP = 60


class NameGuesser:
    def __init__(self, index: Index) -> None:
        guessed = {name: each for name, each in index.attributes.items() if each.guess_words}
        self._names = [(name, before, guessed[name].guess_words) for name, before in index.names.items()]
        others = {name: each for name, each in guessed.items() if name not in index.names}
        self._qualified = {name: _heads(each) for name, each in others.items()}

    def __call__(self, text: str, pieces: list[Piece]) -> list[Piece]:
        """The pieces of a folded title, with what can be guessed."""
        for name, before, most_words in self._names:
            if most_words == 1:
                _guess_word(text, pieces, name, before)
            else:
                _guess_start(text, pieces, name, before)
                pieces = _grow(text, pieces, name, most_words)
        for at, piece in enumerate(pieces):
            if piece.label in self._qualified:
                _qualify(text, pieces, at, self._qualified[piece.label])
        return pieces


@lru_cache(maxsize=64)
def name_guesser_of(index: Index) -> NameGuesser:
    return NameGuesser(index)


def _guess_word(text: str, pieces: list[Piece], name: str, before: str) -> None:
    """A brand that the title lacks: the unknown word after the product's type, or the title's first."""
    labels = [piece.label for piece in pieces]
    if name not in labels and any(label != MORE_INFO for label in labels):
        places = [0, labels.index(before) + 1] if before in labels[:2] else [0]
        for at in places:
            start, end = _gap_before(text, pieces, at)
            if (word := _PLAIN_WORD.match(text, start, end)) and len(text[start:end].split()) <= 2 + (at > 0):
                pieces.insert(at, Piece(name, *word.span(1), _GUESSED))
                return


def _guess_start(text: str, pieces: list[Piece], name: str, before: str) -> None:
    """A model starts at the unknown word after the brand: a code, a word alone, or all that there is."""
    labels = [piece.label for piece in pieces]
    at = labels.index(before) + 1 if before in labels else 0
    start, end = _gap_before(text, pieces, at)
    if not at or end - start < 2 or name in labels[:at] or not (word := _FIRST_WORD.match(text, start, end)):
        return
    following = list(_words_from(text, word.end(), end, 2))
    if _CODE.fullmatch(word[1]):
        pieces.insert(at, Piece(name, *word.span(1), _GUESSED))
    elif _LATIN_WORD.fullmatch(word[1]) and (
        not following or name not in labels or labels[at : at + 1] == [name]
    ):
        last = following[0] if len(following) == 1 and following[0][1].isalpha() else word
        pieces.insert(at, Piece(name, word.start(1), last.end(), _GUESSED))


def _grow(text: str, pieces: list[Piece], name: str, most_words: int) -> list[Piece]:
    """Extends each value over unknown words, and joins those that then meet."""
    grown: list[Piece] = []
    is_first, runs_on = True, False
    for after, piece in enumerate(pieces, 1):
        if runs_on:
            grown[-1].end, grown[-1].score = piece.end, max(piece.score, grown[-1].score)
        else:
            grown.append(piece)
        if piece.label == name:
            following = pieces[after] if after < len(pieces) else None
            reaches = _take_codes(text, grown[-1], following.start if following else len(text), most_words)
            runs_on = reaches and following is not None and following.label == name
            if not runs_on:
                if not is_first and not _DIGIT.search(text, grown[-1].start, piece.end):
                    grown[-1].label = MORE_INFO  # the "Pro" of "108MP Pro camera"
                is_first = False
    return grown


def _take_codes(text: str, piece: Piece, limit: int, most_words: int) -> bool:
    """Moves the end to the last code among the words that follow. Tells whether they run up to `limit`."""
    if text[piece.end : piece.end + 2] in ("+ ", "+") and piece.end < limit:
        piece.end += 1
    reached = piece.end
    if limit - reached > 1:
        room = most_words - 1 - text.count(" ", max(piece.start, reached - _LONGEST_GAP), reached)
        for word in _words_from(text, reached, limit, room):
            if word.start(1) == piece.end or _CODE.fullmatch(word[1]):
                piece.end = word.end()
            reached = word.end()
    return text[reached:limit] in (" ", "-", "")


def _qualify(text: str, pieces: list[Piece], at: int, heads: Counter[str]) -> None:
    """Takes the word or two that stand alone beside a value, on the side that the pack's examples show."""
    piece = pieces[at]
    side = heads[text[piece.start : piece.end]]
    start, end = _gap_before(text, pieces, at if side < 0 else at + 1)
    if side < 0 and (words := _WORDS_BEFORE.search(text[max(start, end - _LONGEST_GAP) : end])):
        piece.start -= len(words[1])
    elif side > 0 and (words := _WORDS_AFTER.match(text, start, end)):
        piece.end = words.end(1)


def _heads(attribute: Attribute) -> Counter[str]:
    """For each word, how much more often it opens a value ("Azul Claro") than ends one ("Sky Blue")."""
    sides: Counter[str] = Counter()
    for terms in map(terms_of, attribute.values):
        if len(terms) > 1:
            sides[terms[0]] += 1
            sides[terms[-1]] -= 1
    return sides


def _gap_before(text: str, pieces: list[Piece], at: int) -> tuple[int, int]:
    return pieces[at - 1].end if at else 0, pieces[at].start if at < len(pieces) else len(text)


def _words_from(text: str, start: int, end: int, most: int) -> Iterator[re.Match[str]]:
    """The words from `start` on, up to the first punctuation."""
    for _ in range(most):
        if not (word := _NEXT_WORD.match(text, start, end)):
            return
        yield word
        start = word.end()
