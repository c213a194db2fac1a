"""Each offer's brand, as a scored choice among what its title and its page suggest."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.labelling.brands.lines import DATA, brand_lines
from fiex_pipeline.labelling.brands.names import Names, brand_words, everyday_names, name_key, well_known
from fiex_pipeline.labelling.brands.places import Extent, Places
from fiex_pipeline.labelling.drafts import TitleDraft
from fiex_pipeline.labelling.hand_set import hand_set
from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.labelling.surroundings import OtherLine
from fiex_pipeline.labelling.terms import UNSPACED, Terms, terms_of
from fiex_pipeline.labelling.wordlists import WORD_START, any_of
from fiex_pipeline.model.offer import values_by_attribute
from fiex_pipeline.scoring import sigmoid
from fiex_plugins.derived import implied_value
from fiex_plugins.pack import GENERIC, VOLUME, WEIGHT
from fiex_plugins.specs import is_listed, typed_specs
from fiex_plugins.text import fold

BRAND = "brand"
IS_BRAND = hand_set(
    Path(__file__).with_name("brand.weights.json"),
    {
        "listed_by_pack": (2.6, "The pack lists the name."),
        "guessed_by_labeller": (0.5, "The labeller guessed that it is a brand."),
        "well_known": (2.4, "It is a well-known brand."),
        "named_by_page": (1.0, "The page's filters or brand lines have it."),
        "guessed_by_place": (1.0, "It stands where the other titles have their brands."),
        "latin_word_opens_unspaced_title": (0.1, "It is a Latin word that opens a title in another script."),
        "on_brand_line": (4.6, "It is the card's brand line."),
        "same_as_brand_line": (7.0, "It is in the title and on the brand line."),
        "opens_title": (0.6, "It opens the title."),
        "at_usual_place": (0.4, "It is a known name, at the usual place of a brand."),
        "after_another_brand": (-1.5, "Another known brand comes before it."),
        "everyday_word": (-3.2, "It is an everyday word too."),
        "other_phrase_of_pack": (-2.0, "The pack knows it as something else."),
        "word_in_long_filter": (-1.2, "It is one word from a very long list of brands."),
        "is_the_food": (-6.0, "It is a food, in a title with a net content."),
        "meant_for": (-6.0, "It follows a word such as “for”."),
    },
)
_KNOWN = {"listed_by_pack", "well_known", "named_by_page"}
_LOOK_BACK = 24
_MANY = 200  # among so many brands, some are named after any word
_ENOUGH_TEACHERS = 500  # offers whose brand is settled, to show the others where theirs stands
_ROUND_A_NAME = "[]【】- "
_LATIN_OPENING = re.compile(rf"[A-Za-z][A-Za-z&.-]+(?=(?:20\d\d)?[ /]?[{UNSPACED}])")


class _Choice(NamedTuple):
    score: float
    extent: Extent | None  # in the title; None for the brand line
    is_known: bool


class _Offer:
    """One offer's candidates, each an extent of its title with its features."""

    def __init__(self, draft: TitleDraft, index: Index) -> None:
        self.draft, self.index = draft, index
        self.line: OtherLine | None = None
        self.candidates: dict[Extent, dict[str, float]] = {}
        self.labelled = [v for v in draft.values if v.attribute == BRAND and v.source == "title"]
        for value in self.labelled:
            opening = value.text.partition(" ")[0]  # of two in a row: "AEG Electrolux"
            if is_listed(draft.pack, BRAND, value.text):
                self.candidates[value.start, value.end] = {"listed_by_pack": 1}
            elif draft.pack.name == GENERIC and is_listed(draft.pack, BRAND, opening):
                self.candidates[value.start, value.start + len(opening)] = {"listed_by_pack": 1}
            elif draft.pack.name != GENERIC:  # among all words, a near miss is chance: "Salmon"
                self.candidates[value.start, value.end] = {"guessed_by_labeller": 1}
        # A category's own list needs no second opinion, and that spares most electronics the work.
        is_sure = any("listed_by_pack" in features for features in self.candidates.values())
        self.is_settled = is_sure and draft.pack.name != GENERIC
        self._terms = Terms("" if self.is_settled else draft.title)

    def look_for(self, names: Names, feature: str) -> None:
        for start, end in names.find(self._terms):
            if (start, end) not in self.candidates and not self._is_taken(start, end):
                words = self._terms.folded[start:end]
                before = self._terms.folded[max(0, start - _LOOK_BACK) : start]
                self.candidates[start, end] = {
                    "meant_for": _meant_for(self.index).search(before) is not None,
                    "everyday_word": self._key((start, end)) in everyday_names(),
                    "other_phrase_of_pack": self._is_other_phrase(words),
                    "word_in_long_filter": feature == "named_by_page"
                    and len(names.spellings) > _MANY
                    and " " not in words,
                }
            self.candidates.get((start, end), {})[feature] = 1

    def look_at_place(self, places: Places, row: int) -> None:
        for (start, _), features in self.candidates.items():
            features["at_usual_place"] = places.is_usual(row, start)
        guess = places.guess(row, self._is_other_word)
        is_new = guess and all(end <= guess[0] or start >= guess[1] for start, end in self.candidates)
        if guess and is_new and not self._is_taken(*guess):
            self.candidates[guess] = {"guessed_by_place": 1}
        word = _LATIN_OPENING.match(self.draft.title)
        if word and not guess and not self._is_other_word(word[0]) and not self._is_taken(*word.span()):
            self.candidates.setdefault(word.span(), {"latin_word_opens_unspaced_title": 1})

    def best(self) -> _Choice | None:
        choices = [_Choice(_score(("on_brand_line",)), None, True)] if self.line else []
        is_sized = any(v.attribute in (WEIGHT.attribute, VOLUME.attribute) for v in self.draft.values)
        after_another = False
        for extent in sorted(self.candidates, key=lambda extent: (extent[0], -extent[1])):
            features = self.candidates[extent] | {
                "opens_title": extent[0] == 0,
                "after_another_brand": after_another,
                "is_the_food": is_sized and self._key(extent) in brand_words("foods"),
                "same_as_brand_line": self.line is not None and name_key(self.line.text) == self._key(extent),
            }
            if (score := _score(tuple(filter(features.get, features)))) > 0:
                choices.append(_Choice(score, extent, not _KNOWN.isdisjoint(features)))
                after_another |= choices[-1].is_known
        return max(choices, key=lambda choice: choice.score, default=None)

    def known_extent(self) -> Extent | None:
        """Where a brand stands that is no guess. It is empty if only the brand line has it."""
        choice = self.best()
        return (choice.extent or (0, 0)) if choice and choice.is_known else None

    def known_key(self) -> str:
        return self._key(self.known_extent() or (0, 0))

    def settle(self) -> None:
        draft, choice = self.draft, self.best()
        # A guess gives way to what a product line implies: "Cheap iPhone 12".
        if choice and not choice.is_known and self._is_otherwise_implied():
            choice = None
        if choice and choice.extent in [(value.start, value.end) for value in self.labelled[:1]]:
            self._spell(self.labelled[0].text)
            return
        draft.values = [value for value in draft.values if value not in self.labelled]
        if choice is None:
            return
        start, end = choice.extent or (0, 0)
        draft.values = [
            v
            for v in draft.values
            if v.attribute != BRAND and (v.source != "title" or v.end <= start or v.start >= end)
        ]
        confidence = round(sigmoid(choice.score), 3)
        if choice.extent:
            draft.add(BRAND, "title", draft.title, choice.extent, confidence)
        elif line := self.line:
            start = len(line.text) - len(line.text.lstrip(_ROUND_A_NAME))
            extent = start, len(line.text.rstrip(_ROUND_A_NAME))
            draft.add(BRAND, "data" if line.slot == DATA else "details", line.text, extent, confidence)
        self._spell(draft.values[-1].text)

    def _is_otherwise_implied(self) -> bool:
        pack, values = self.draft.pack, values_by_attribute(tuple(self.draft.values))
        spelt = typed_specs(pack, {BRAND: values.get(BRAND, [])}).values()
        return implied_value(pack, BRAND, values) not in (None, *spelt)

    def _spell(self, name: str) -> None:
        draft, column = self.draft, self.index.attributes[BRAND].column
        if column and not is_listed(draft.pack, BRAND, name) and name_key(name) in well_known().spellings:
            draft.specs[column] = well_known().spellings[name_key(name)]

    def _key(self, extent: Extent) -> str:
        return name_key(self.draft.title[slice(*extent)])

    def _is_taken(self, start: int, end: int) -> bool:
        """By another attribute. A colour may be a part of a brand: "Grey Goose"."""
        return any(
            v.start <= start and end <= v.end if v.attribute == "color" else v.start < end and start < v.end
            for v in self.draft.values
            if v.attribute != BRAND and v.source == "title"
        )

    def _is_other_phrase(self, text: str) -> bool:
        phrase = self.index.phrases.find(terms_of(text))
        return phrase is not None and BRAND not in phrase.values

    def _is_other_word(self, word: str) -> bool:
        subject = re.split(r"\s[-|]\s", fold(self.draft.around.heading))[0]
        return self._is_other_phrase(word) or fold(word) in subject


def add_brands(drafts: Sequence[TitleDraft]) -> None:
    """Gives each offer whose pack has a column of brands the likeliest one."""
    indexed = ((draft, index_of(draft.pack)) for draft in drafts)
    offers = [
        _Offer(draft, index)
        for draft, index in indexed
        if BRAND in index.attributes and index.attributes[BRAND].column
    ]
    unsettled = [offer for offer in offers if not offer.is_settled]
    if not unsettled:
        return
    step = max(1, (len(offers) - len(unsettled)) // max(_ENOUGH_TEACHERS, len(unsettled)))
    offers = [offer for row, offer in enumerate(offers) if not offer.is_settled or row % step == 0]
    for offer in unsettled:
        if not offer.index.attributes[BRAND].guess_words:  # a TV "with Amazon Alexa" is not Amazon's
            offer.look_for(well_known(), "well_known")
    filters = {name for names in {offer.draft.around.filter_brands for offer in offers} for name in names}
    listed = filters.union(*(index.attributes[BRAND].values for index in {offer.index for offer in offers}))
    keys = [offer.known_key() for offer in offers]
    lines = brand_lines([offer.draft for offer in offers], keys, set(map(name_key, listed)))
    of_page = Names(sorted(filters | {line.text for line in lines if line}))
    for offer, line in zip(offers, lines, strict=True):
        offer.line = line
        offer.look_for(of_page, "named_by_page")
    places = Places([offer.draft.title for offer in offers], [offer.known_extent() for offer in offers])
    for row, offer in enumerate(offers):
        if not offer.is_settled:
            offer.look_at_place(places, row)
            offer.settle()


@lru_cache(maxsize=4096)
def _score(marks: tuple[str, ...]) -> float:
    """Each of a brand's features holds or does not, so few combinations occur."""
    return float(IS_BRAND.scores([dict.fromkeys(marks, 1.0)])[0])


@lru_cache(maxsize=64)
def _meant_for(index: Index) -> re.Pattern[str]:
    return re.compile(rf"{WORD_START}{any_of(index.attributes[BRAND].not_after)} +(?:\w+ )?$")
