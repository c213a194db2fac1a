"""What shops call a catalogue's products: the best sign that an offer belongs to its pack."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from fiex_pipeline.authoring.columns import AttributeDraft
from fiex_pipeline.authoring.measures import known_unit
from fiex_pipeline.authoring.vocabulary import is_among, vocabulary
from fiex_plugins.pack import MORE_INFO
from fiex_plugins.registry import select_pack
from fiex_plugins.specs import value_key
from fiex_plugins.text import fold

PRODUCT_TYPE = "product_type"
_LONGEST_PHRASE = 3  # words
_MOST_TITLES = 2000  # more would add time, and no common phrase
_KIND_SHARE = 1 / 3  # of the titles, for a phrase to name the product
_WORDING_SHARE = 0.1  # for it to be the trade's usual wording
_SHORTEST_WORD = 3
_PIECE = re.compile(r"[\w'’]+|[^\w\s-]")

Phrase = tuple[str, ...]


def add_kinds(attributes: list[AttributeDraft], titles: list[str], pack_name: str) -> bool:
    """Adds the pack's name, and the phrases that titles share. Tells if the catalogue names its product."""
    own = re.sub("[_-]+", " ", pack_name).strip().title()
    titles = list(dict.fromkeys(titles))[:_MOST_TITLES]
    types = next((draft for draft in attributes if draft.name == PRODUCT_TYPE), None)
    if types is None:
        attributes.insert(0, types := AttributeDraft(PRODUCT_TYPE, "", []))
    names = _both_numbers(own)
    named = sum(any(fold(name) in fold(title) for name in names) for title in titles)
    must_guess = not types.values and 2 * named <= len(titles)
    common = _common_words()
    taken = [value for draft in attributes for value in draft.values] + names + common
    wording = []
    for phrase, count in shared_phrases(titles, taken):
        if must_guess and count >= _KIND_SHARE * len(titles):
            types.values.append(phrase)
        elif count >= _WORDING_SHARE * len(titles):
            wording.append(phrase)
    is_named = bool(types.values or named)
    # Under "Type", shops may leave out a word that says which one: "Single Malt" of "Islay Single Malt".
    wording += [phrase for phrase, _ in shared_phrases(types.values, names + common)]
    listed = set(map(value_key, types.values))
    types.values += [name for name in names if value_key(name) not in listed]
    if wording := [phrase for phrase in wording if value_key(phrase) not in listed]:
        attributes.append(AttributeDraft(MORE_INFO, "", wording))
    return is_named


def shared_phrases(titles: Iterable[str], taken: Iterable[str]) -> list[tuple[str, int]]:
    """The phrases in several titles, the commonest first. None holds a taken value or is part of another.

    >>> shared_phrases(["Acme Air Fryer 4L", "Bolt Air Fryer for Two", "Acme Fryer for One"], ["Acme"])
    [('Fryer', 3), ('Air Fryer', 2)]
    """
    keys = set(map(value_key, taken))
    counts: Counter[Phrase] = Counter()
    spellings: dict[Phrase, str] = {}
    for title in dict.fromkeys(titles):
        found = {tuple(map(fold, words)): " ".join(words) for words in _phrases(title, keys)}
        counts.update(found.keys())
        for key, spelling in found.items():
            spellings.setdefault(key, spelling)
    parts = {part for key, n in counts.items() for part in (key[1:], key[:-1]) if counts.get(part) == n}
    return [(spellings[key], n) for key, n in counts.most_common() if n > 1 and key not in parts]


def _phrases(title: str, taken: set[str]) -> Iterator[list[str]]:
    words = _PIECE.findall(title)
    is_free = [word.replace("'", "").replace("’", "").isalpha() for word in words]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE + 1, len(words)) + 1):
            if value_key("".join(words[start:end])) in taken:
                is_free[start:end] = [False] * (end - start)
        if words[start][-1].isdigit():
            length = _unit_length(words[start + 1 : start + 3])
            is_free[start + 1 : start + 1 + length] = [False] * length
    can_border = [
        len(word) >= _SHORTEST_WORD and not is_among(word, vocabulary().joining_words) for word in words
    ]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if all(is_free[start:end]) and can_border[start] and can_border[end - 1]:
                yield words[start:end]


def _unit_length(words: list[str]) -> int:
    """How many of the words after a number are its unit: two of "Year Old"."""
    unit = known_unit(" ".join(words))
    return 0 if unit is None else len(words) if is_among(" ".join(words), unit.written) else 1


def _both_numbers(name: str) -> list[str]:
    """A heading has the plural, and a title the singular.

    >>> _both_numbers("Whisky"), _both_numbers("Shoes"), _both_numbers("Dress")
    (['Whisky', 'Whiskies'], ['Shoes', 'Shoe'], ['Dress', 'Dresses'])
    """
    for singular, plural in vocabulary().plurals:
        if name.endswith(plural):
            return [name, name.removesuffix(plural) + singular]
        if name.endswith(singular):
            return [name, name.removesuffix(singular) + plural]
    return [name]


def _common_words() -> list[str]:
    """The colours and filler words that every pack inherits."""
    attributes = select_pack({}, "generic").attributes
    return [value for each in attributes if each.name in ("color", MORE_INFO) for value in each.values]
