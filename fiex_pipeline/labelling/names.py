"""Names that no pack can list in full, such as models and small brands, told by their place and shape."""

import re
from collections.abc import Iterator

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import Candidate
from fiex_pipeline.labelling.reinforcement import Reading

_WORD = re.compile(r"[^\W_]+(?:[-./][^\W_]+)*(?:\+(?!\w))?")
_CODE = re.compile(r"\D*\d[^.]*|[a-z]")  # "A54", "7490", the "S" of "Zenbook S"; not "15.6"
_LEAD_IN = re.compile(r"[\s*:-]*")
_GUESSED = 0.6  # as log-odds


def add_names(reading: Reading, index: Index) -> None:
    """Gives unknown words to the attributes that may be guessed, where they go on or start such a value."""
    labels = reading.labels
    for previous, name, most_words in index.guessed:
        if name not in labels:
            _start(reading, name, previous, at_the_start=most_words == 1)
        if most_words > 1 and name in labels:
            for at in reversed([at for at, label in enumerate(labels) if label == name]):
                _grow(reading, at, most_words)
            _grow_back(reading, labels.index(name), previous)


def _start(reading: Reading, name: str, previous: str, at_the_start: bool) -> None:
    """The unknown word after the attribute that the pack lists before this one, or that opens the title."""
    places = [0] * at_the_start + [at + 1 for at, label in enumerate(reading.labels) if label == previous][:1]
    for at in places:
        start, end = _gap_before(reading, at)
        lead_in = _LEAD_IN.match(reading.text, start, end)
        word = _WORD.match(reading.text, lead_in.end() if lead_in else start, end)
        if word and (not at_the_start or (word[0].isalpha() and len(word[0]) > 2)):
            reading.insert(at, Candidate(*word.span(), {}, False), name, _GUESSED)
            return


def _grow(reading: Reading, at: int, most_words: int) -> None:
    """Extends a part as far as the last code, or the next part of its attribute, that it reaches."""
    part = reading.parts[at]
    end = reached = part.end
    _, limit = _gap_before(reading, at + 1)
    room = most_words - 1 - reading.text.count(" ", part.start, part.end)
    for word, _ in zip(_run_of_words(reading.text, end, limit), range(room), strict=False):
        reached = word.end()
        if _CODE.fullmatch(word[0]) or word.start() == end:
            end = reached
    if reading.labels[at + 1 : at + 2] == [reading.labels[at]] and reading.text[reached:limit] == " ":
        end = reached
    if end > part.end:
        reading.parts[at] = part._replace(end=end)


def _grow_back(reading: Reading, at: int, previous: str) -> None:
    """Takes the few unknown words that lie between the previous attribute and the first part."""
    start, end = _gap_before(reading, at)
    if end - start > 1 and at and reading.labels[at - 1] == previous:
        words = list(_run_of_words(reading.text, start, end))
        if 0 < len(words) <= 2 and reading.text[words[-1].end() : end] in (" ", "-"):
            reading.parts[at] = reading.parts[at]._replace(start=words[0].start())


def _gap_before(reading: Reading, at: int) -> tuple[int, int]:
    parts = reading.parts
    return parts[at - 1].end if at else 0, parts[at].start if at < len(parts) else len(reading.text)


def _run_of_words(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The words from `start` on, up to the first punctuation."""
    for word in _WORD.finditer(text, start, end):
        if text[start : word.start()].strip(" \xa0") and text[start : word.start()] not in "-/":
            return
        yield word
        start = word.end()
