"""What a title's own words say for and against each pack."""

from collections import Counter, defaultdict

from fiex_pipeline.labelling.clues import (
    ACCESSORY,
    MEANT_FOR,
    OWN_NAME,
    TYPE,
    VALUE_KINDS,
    Clue,
    Clues,
)
from fiex_pipeline.labelling.contents import is_holder, read_content

Evidence = dict[str, dict[str, float]]  # each pack's features
Phrase = tuple[tuple[Clue, ...], bool]  # its clues, and whether it follows another or opens the title

TYPES = frozenset({"type_first", "type_after_unknown_words", "type_beside_another"})
NAMING = TYPES | {OWN_NAME}
SPECS = frozenset(VALUE_KINDS) - {"colors"}
STRONG = frozenset({OWN_NAME, "telling_values", "own_values"})
_MANY_SPECS = 4


def read_evidence(title: str, clues: Clues) -> Evidence:
    reader = _ClueReader()
    for found, follows_known in _without_parts_of_a_device(list(clues.read(title)), clues.of_parts):
        reader.read(found, follows_known)
    evidence = reader.finish()
    for pack in evidence.keys() & clues.with_many_amounts:
        # A drive or a processor has one of a laptop's specs, and a laptop has several.
        if reader.amounts[pack] < 2 and NAMING.isdisjoint(evidence[pack]):
            evidence[pack]["unnamed_and_few_amounts"] = 1
    if evidence and clues.opens_with_a_part(title):
        for features in evidence.values():
            features["opens_with_a_part"] = 1
    if evidence and not any(map(_has_many_specs, evidence.values())) and _is_sized(title):
        for pack in evidence.keys() - clues.with_sizes:
            evidence[pack]["has_net_content"] = 1
    return evidence


def _without_parts_of_a_device(phrases: list[Phrase], parts: set[str]) -> list[Phrase]:
    """The "256GB SSD" in a laptop's title is no clue to a drive, unless the title opens with the drive."""
    if phrases and phrases[0][1] and any(clue.role is TYPE and clue.pack in parts for clue in phrases[0][0]):
        return phrases
    for found, _ in phrases:
        if any(clue.role is MEANT_FOR for clue in found):
            break
        if any(clue.role is TYPE or clue.kind in STRONG for clue in found) and parts.isdisjoint(
            clue.pack for clue in found
        ):
            kept = ((tuple(clue for clue in its if clue.pack not in parts), known) for its, known in phrases)
            return [phrase for phrase in kept if phrase[0]]
    return phrases


def _has_many_specs(features: dict[str, float]) -> bool:
    """Such a title is no grocery, which spares most electronics the search for a size."""
    return sum(features.get(kind, 0) for kind in SPECS) >= _MANY_SPECS


def _is_sized(title: str) -> bool:
    return read_content(title).size is not None and not is_holder(title)


class _ClueReader:
    """Takes a title's clues from the left. Only the first kind of product that it names is its own."""

    def __init__(self) -> None:
        self._evidence: Evidence = defaultdict(dict)
        self._kinds: dict[tuple[str, str], str] = {}  # the strongest clue to each pack's attribute
        self._has_kind = self._is_for = self._follows_type = self._follows_for = False
        self._first_types: set[str] = set()
        self.amounts: Counter[str] = Counter()

    def read(self, found: tuple[Clue, ...], follows_known: bool) -> None:
        had_kind, follows_type = self._has_kind, self._follows_type and follows_known
        self._follows_for &= follows_known
        self._follows_type = False
        for pack, role, kind, is_amount in found:
            self.amounts[pack] += is_amount
            if role is MEANT_FOR:
                self._is_for = self._follows_for = True
            elif role is TYPE or role is ACCESSORY:
                if not had_kind:
                    self._read_kind(pack, role, follows_known)
                elif role is TYPE and self._follows_for and TYPES.isdisjoint(self._evidence[pack]):
                    self._evidence[pack]["meant_for"] = 1  # "Monitor for laptop"
                elif role is TYPE and follows_type and pack not in self._first_types:
                    self._evidence[pack]["type_beside_another"] = 1
            else:
                is_aside = (
                    self._is_for if had_kind and not self._first_types else self._follows_for and not had_kind
                )
                if kind == OWN_NAME and is_aside and not self._has_a_model(pack):
                    self._evidence[pack]["meant_for"] = 1
                strongest = self._kinds.setdefault((pack, role), kind)
                self._kinds[pack, role] = min(strongest, kind, key=VALUE_KINDS.index)

    def _read_kind(self, pack: str, role: str, follows_known: bool) -> None:
        self._has_kind = True
        if role is ACCESSORY or self._is_for:
            # After a model's name, it may be something that comes with the product.
            feature = "accessory_after_a_model" if self._has_a_model(pack) else "accessory_first"
        elif follows_known:
            feature, self._follows_type = "type_first", True
            self._first_types.add(pack)
        else:
            feature, self._follows_type = "type_after_unknown_words", True  # "Mesa portátil"
        self._evidence[pack][feature] = 1

    def _has_a_model(self, pack: str) -> bool:
        kinds = [kind for (its, _), kind in self._kinds.items() if its == pack]
        return not STRONG.isdisjoint(kinds) or len(kinds) > 2

    def finish(self) -> Evidence:
        for (pack, role), kind in self._kinds.items():
            features = self._evidence[pack]
            features[kind] = features.get(kind, 0) + 1
            if role == "model" and (pack, "brand") in self._kinds:
                features["brand_and_model"] = 1
        for pack in self._evidence.keys() - self._first_types if self._first_types else ():
            if "type_beside_another" not in self._evidence[pack]:
                self._evidence[pack]["another_type_first"] = 1
        return dict(self._evidence)
