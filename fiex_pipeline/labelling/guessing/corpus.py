"""Many texts as flat arrays with a row a term, so that numpy can work on all of them at once."""

import math
import re
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from fiex_pipeline.labelling.guessing.measures import Measures
from fiex_pipeline.labelling.guessing.senses import BRAND, COLOR, FILLER, UNIT, senses_of_terms
from fiex_pipeline.labelling.terms import Terms, is_break, to_number

T = TypeVar("T")
Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Keys = NDArray[np.uint64]

_DIGIT = re.compile(r"\d")
_MARKS = {
    "comma": ",",
    "dot": ".",
    "hyphen": "-",
    "slash": "/",
    "opening": "([",
    "closing": ")]",
    "bar": "|;:",
    "plus": "&+",
    "apostrophe": "'",
}
_GAP_TRAITS = ("glued", "space", "break", *_MARKS)
_TERM_TRAITS = (
    "is_number",
    "lower_case",
    "upper_case",
    "is_edge",
    "length",
    "is_brand",
    "is_color",
    "is_filler",
    "is_unit",
)


class Views(NamedTuple):
    """Ways to see a term, from the exact to the vague. Two values that differ may be alike in some view."""

    word: str  # 12 ounce
    without_numbers: str  # # ounce
    stem: str  # 1# ounc
    initial: str  # # o
    shape: str  # 99 aaaa
    kind: str  # 9 a
    sense: str  # 9 <unit of mass>


WORD, WITHOUT_NUMBERS, STEM, INITIAL, SHAPE, KIND, SENSE = range(len(Views._fields))


class TermCorpus:
    """The terms of some texts. An empty term stands before each text, and after the last."""

    def __init__(
        self, texts: Sequence[str], speller: Mapping[str, str] | None = None, seams: Sequence[Set[int]] = ()
    ) -> None:
        """`seams` are, for each text, the offsets at which to read a space that was left out."""
        terms, written, gaps, starts, ends, sizes = [""], [""], [""], [0], [0], []
        senses = [""]
        for text, its_seams in zip(map(Terms, texts), seams or [set[int]()] * len(texts), strict=True):
            if its_seams:
                text.gaps[:-1] = [
                    " " if at in its_seams else gap for at, gap in zip(text.starts, text.gaps, strict=False)
                ]
            terms += [*(map(speller.__getitem__, text.terms) if speller is not None else text.terms), ""]
            written += [*(text.text[s:e] for s, e in zip(text.starts, text.ends, strict=True)), ""]
            senses += [*senses_of_terms(text), ""]
            gaps += [" ", *text.gaps[1:]]
            starts += [*text.starts, 0]
            ends += [*text.ends, 0]
            sizes.append(len(text.terms) + 1)
        self.size, self.text_count = len(terms), len(texts)
        self.starts, self.ends = np.array(starts), np.array(ends)
        self.edges: Ints = np.cumsum([0, *sizes])  # the empty terms
        self.text: Ints = np.repeat(np.arange(len(texts)), sizes)
        self.text = np.insert(self.text, 0, 0)
        self.is_term = np.ones(self.size, bool)
        self.is_term[self.edges] = False

        kinds, self.term_id = _distinct(list(zip(terms, written, senses, strict=True)))
        self.terms = [term for term, _, _ in kinds]
        self.keys: Keys = np.array([_term_keys(t, sense) for t, _, sense in kinds], np.uint64)[self.term_id].T
        traits = np.array([_term_traits(w, sense) for _, w, sense in kinds], np.float32)[self.term_id]
        self.traits = Measures(_TERM_TRAITS, traits)
        self.log_number: Floats = np.array([_log_number(t) for t in self.terms], np.float32)[self.term_id]

        distinct_gaps, gap_id = _distinct(gaps)
        gap_traits = np.array([_gap_traits(gap) for gap in distinct_gaps], np.float32)[gap_id]
        self.gap_traits = Measures(_GAP_TRAITS, gap_traits)
        self.gap_keys: Keys = np.array([_gap_key(gap) for gap in distinct_gaps], np.uint64)[gap_id]
        self.glued = (gap_traits[:, 0] > 0) & self.is_term
        self.after_space: Floats = gap_traits[:, 1]
        self.after_break: Floats = gap_traits[:, 2]
        self.is_number: Floats = traits[:, 0]

        # A link is a term with the one before it. Shapes take in the punctuation between the two.
        punctuation = np.where(
            np.isin(np.arange(len(self.keys)), (SHAPE, KIND))[:, None], self.gap_keys, np.uint64(0)
        )
        self.links: Keys = mix(mix(np.roll(self.keys, 1, axis=1), self.keys), punctuation)
        self._link_sums = np.cumsum(self.links, axis=1)

    def span_keys(self, first: Ints, last: Ints) -> Keys:
        """In each view, one key for each span of terms."""
        return self.keys[:, first] + self._link_sums[:, last] - self._link_sums[:, first]


def mix(one: Keys, other: Keys) -> Keys:
    """One key from two."""
    key = (one * np.uint64(0x9E3779B97F4A7C15) + other) * np.uint64(0xBF58476D1CE4E5B9)
    return key ^ (key >> np.uint64(29))


def running_sum(values: NDArray[np.generic]) -> NDArray[np.float64]:
    """Sums along the first axis, with a zero in front: rows i to j add up to `s[j + 1] - s[i]`."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, dtype=np.float64, out=sums[1:])
    return sums


def _distinct(items: Sequence[T]) -> tuple[list[T], Ints]:
    ids = {item: number for number, item in enumerate(dict.fromkeys(items))}
    return list(ids), np.fromiter(map(ids.__getitem__, items), np.intp, len(items))


def _views(term: str, sense: str) -> Views:
    if term[:1].isdecimal():
        shape = _DIGIT.sub("9", term).replace(",", ".")
        kind = "9.9" if "." in shape else "9"
        return Views(term.replace(",", "."), "#", term[0] + shape, "#", shape, kind, "9")
    if not term[:1].isalpha():
        return Views(*['"' if term else ""] * len(Views._fields))._replace(sense=sense or term)
    word = term.removesuffix("s") if len(term) > 3 else term
    return Views(word, word, word[:4], word[0], "a" * min(len(term), 4), "a", sense or "a")


@lru_cache(maxsize=100_000)
def _term_keys(term: str, sense: str) -> tuple[int, ...]:
    return tuple(crc32(view.encode(errors="replace")) * 0x9E3779B1 for view in _views(term, sense))


def _term_traits(written: str, sense: str) -> tuple[float, ...]:
    is_number = written[:1].isdecimal()
    length = math.log1p(min(len(written), 12)) / 2
    senses = map(sense.startswith, (BRAND, COLOR, FILLER, UNIT))
    return is_number, written.islower(), written.isupper(), not written, length, *senses


def _log_number(term: str) -> float:
    return math.log1p(min(to_number(term) or 0, 1e12)) if term else 0.0


def _gap_traits(gap: str) -> tuple[float, ...]:
    marks = (any(mark in gap for mark in group) for group in _MARKS.values())
    return not gap, any(map(str.isspace, gap)), is_break(gap), *marks


def _gap_key(gap: str) -> int:
    return crc32((gap.strip()[:2] + " " * (gap != gap.strip())).encode(errors="replace"))
