"""Whether a text says that a thing is new, used, refurbished, an open box or for parts."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, get_args

from fiex_pipeline.labelling.drafts import TitleDraft
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.labelling.terms import terms_of
from fiex_pipeline.labelling.wordlists import WORD_END, WORD_START, any_of, whole_words
from fiex_pipeline.model.offer import Condition, Source
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import MORE_INFO
from fiex_plugins.text import fold

CONDITION = "condition"

_MARK = r"[-–|,:;·•/(\[)\]]"
_BEFORE_SET_OFF = re.compile(rf"(?:^|{_MARK})\W*$")
_AFTER_SET_OFF = re.compile(rf"\W*$|\s*{_MARK}")
_OPENS_A_NOTE = re.compile(r" [-–|·•] $")
_ASCII_WORD = re.compile("[a-z]+")
_CLAUSE_END = re.compile(rf"\s{_MARK}|[,;·•|(]|$")
_MOST_MORE_WORDS = 2  # beside the condition in a line: "Certified Refurbished", "Used Very Good"


class Said(NamedTuple):
    condition: Condition
    start: int
    end: int
    is_sure: bool = True  # a lone "New" may only mark a novelty


class _ConditionWords:
    def __init__(self) -> None:
        words = read_lexicon("condition_words")
        self.rank = list(words["conditions"])
        self.meanings: dict[tuple[str, ...], tuple[Condition, str]] = {
            tuple(terms_of(phrase)): (condition, section)
            for section in ("conditions", "set_off", "alone")
            for condition in get_args(Condition)
            for phrase in words[section].get(condition, ())
        }
        sections = (words[section] for section in ("conditions", "set_off", "alone"))
        phrases = [phrase for each in sections for its in each.values() for phrase in its]
        self.phrase = whole_words(phrases)
        self.longest_words = {max(_ASCII_WORD.findall(fold(one)), key=len, default="") for one in phrases}
        self.negation = re.compile(rf"{WORD_START}{any_of(words['negations'])}[ -]$")
        self.label = re.compile(rf"{any_of(words['labels'])}{WORD_END} ?:? ?")
        self.new_too = whole_words(words["new_too"])


_words = cache(_ConditionWords)


def add_conditions(drafts: Sequence[TitleDraft]) -> None:
    """Gives each offer the condition that its title, else its card, its page's data or its heading says."""
    in_lines = [
        [(said, line) for line in draft.around.lines if (said := condition_in_line(line.text))]
        for draft in drafts
    ]
    is_told = any(said.is_sure for its in in_lines for said, _ in its)
    for draft, its in zip(drafts, in_lines, strict=True):
        lines = {said.condition: (said, line.text) for said, line in its if is_told}
        if said := condition_in_title(draft.title):
            _add(draft, said, "title", draft.title)
        elif len(lines) == 1:  # several are to choose from, each at its own price
            [(said, text)] = lines.values()
            _add(draft, said, "details", text)
        elif stated := draft.around.stated_condition:
            _add(draft, Said(stated, 0, len(stated)), "data", stated)
    # Where some offers say that they are used, the others are not, whatever was searched for.
    if not any(draft.condition for draft in drafts):
        for draft in drafts:
            if said := condition_in_heading(draft.around.heading):
                _add(draft, said, "heading", draft.around.heading)


def _add(draft: TitleDraft, said: Said, source: Source, text: str) -> None:
    draft.condition = said.condition
    # A pack's own attribute of this name keeps its values, and a bare KB gets only those that it has.
    attributes = index_of(draft.pack).attributes
    is_wanted = CONDITION not in attributes and MORE_INFO in attributes
    if is_wanted and (source != "title" or draft.is_free(said.start, said.end)):
        draft.add(CONDITION, source, text, (said.start, said.end))


def condition_in_title(title: str) -> Said | None:
    """
    >>> condition_in_title("iPhone 12 (Renewed)").condition, condition_in_title("New Balance 574")
    ('refurbished', None)
    """
    sure = [said for said in _mentions(fold(title)) if said.is_sure]
    return min(sure, key=lambda said: _words().rank.index(said.condition), default=None)


@lru_cache(maxsize=20_000)
def condition_in_line(line: str) -> Said | None:
    """The condition, if the line's first clause says that and little else: "Pre-Owned · 8 GB"."""
    folded = fold(line)
    if not _words().phrase.search(folded):
        return None
    label = _words().label.match(folded)
    start = label.end() if label else 0
    clause_end = _CLAUSE_END.search(folded, start + 1)
    end = clause_end.start() if clause_end else len(folded)
    for said in _mentions(folded):
        if start <= said.start < end:
            others = terms_of(f"{folded[start : said.start]} {folded[said.end : end]}")
            most = _MOST_MORE_WORDS if said.is_sure else 0
            is_offer = any(map(str.isdigit, others)) or _words().new_too.search(" ".join(others))
            if len(others) <= most and not is_offer:  # "3 used & new offers"
                return said._replace(is_sure=said.is_sure or bool(label))
    return None


@lru_cache(maxsize=256)
def condition_in_heading(heading: str) -> Said | None:
    """What a page calls all of its goods, unless it sells new ones too: "Refurbished iPhones | Shop"."""
    folded = fold(heading)
    found = [said for said in _mentions(folded) if said.is_sure]
    if len({said.condition for said in found}) != 1 or _words().new_too.search(folded):
        return None
    subject_end = re.search(r"\s[-|]\s|[,،]|$", folded)
    is_subject = subject_end is not None and found[0].start < subject_end.start()
    return found[0] if is_subject and found[0].condition in ("used", "refurbished") else None


def _mentions(folded: str) -> list[Said]:
    words, mentions = _words(), list[Said]()
    if folded.isascii() and words.longest_words.isdisjoint(_ASCII_WORD.findall(folded)):
        return []  # as for most titles, and many times quicker than the search
    for match in words.phrase.finditer(folded):
        start, end = match.span()
        if words.negation.search(folded, max(0, start - 8), start):
            continue
        condition, section = words.meanings[tuple(terms_of(match[0]))]
        if section == "set_off":
            is_sure = bool(_BEFORE_SET_OFF.search(folded[:start]) or _AFTER_SET_OFF.match(folded, end))
        else:
            in_brackets = folded[start - 1 : start] + folded[end : end + 1] in ("()", "[]")
            is_last_note = end == len(folded) and _OPENS_A_NOTE.search(folded, 0, start) is not None
            is_sure = section == "conditions" or in_brackets or (is_last_note and condition != "new")
        mentions.append(Said(condition, start, end, is_sure))
    return mentions
