"""What terms mean in any category: units, colours, well-known brands and filler words.

With it, examples teach what described attributes are told: given "750 ml", "70cl" is a volume too.
"""

from functools import cache

from fiex_pipeline.labelling.brands.names import well_known
from fiex_pipeline.labelling.terms import Terms, terms_of
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.folder import read_folder
from fiex_plugins.lexicon import read_lexicon
from fiex_plugins.pack import MORE_INFO
from fiex_plugins.units import unit_families

BRAND, COLOR, FILLER, UNIT = "<brand>", "<color>", "<filler>", "<unit"


def senses_of_terms(text: Terms) -> list[str]:
    """Each term's sense, or "". A unit's names its family."""
    words, units = _words(), _units()
    senses = [words.get(term, "") for term in text.terms]
    for at, term in enumerate(text.terms):
        if term[0].isdecimal():
            for size in (2, 1):
                if family := units.get(tuple(text.terms[at + 1 : at + 1 + size])):
                    senses[at + 1 : at + 1 + size] = [family] * len(text.terms[at + 1 : at + 1 + size])
                    break
    for start, end in well_known().find(text):
        senses = [
            BRAND if start <= its < end else sense for its, sense in zip(text.starts, senses, strict=True)
        ]
    return senses


@cache
def _units() -> dict[tuple[str, ...], str]:
    families = {
        name: [w for unit in its.values() for w in unit.written] for name, its in unit_families().items()
    }
    families["count"] = read_lexicon("contents")["pieces_after"]
    return {
        terms: f"{UNIT} of {name}>"
        for name, its in reversed(families.items())
        for written in its
        if (terms := tuple(terms_of(written)))
    }


@cache
def _words() -> dict[str, str]:
    senses = {"color": COLOR, MORE_INFO: FILLER, "brand": BRAND}
    entries = [
        entry for name in ("common", "generic") for entry in read_folder(BUILT_IN_FOLDER / name).entries
    ]
    return {
        terms[0]: senses[entry.attribute]
        for entry in entries
        if entry.attribute in senses and len(terms := terms_of(entry.value)) == 1
    }
