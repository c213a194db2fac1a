"""Says why two offers were or were not matched."""

from collections.abc import Sequence

import numpy as np

from fiex_pipeline.matching.arrays import Pairs
from fiex_pipeline.matching.catalogue import CatalogueMatching
from fiex_pipeline.matching.comparison import Comparison
from fiex_pipeline.matching.differences import clash, differences, settlement
from fiex_pipeline.matching.items import Given, Level, MatchItem
from fiex_pipeline.matching.links import CHANCE_DESPITE, FINAL, FIRST
from fiex_pipeline.matching.matcher import NOTHING_GIVEN, POSSIBLE, SAME, Matching, level_of
from fiex_pipeline.scoring import Term

_TERMS_SHOWN = 12
_VERDICTS = {"same": "One product.", "possible": "Possibly one product.", None: "Not one product."}


def explain_pair(items: Sequence[MatchItem], first: int, second: int, given: Given = NOTHING_GIVEN) -> str:
    """All the items are matched, since a pair's score depends on its rivals."""
    matching = Matching(items, given)
    grouping = matching.grouping()
    level: Level | None = None
    if grouping.possible[first] == grouping.possible[second]:
        level = "same" if grouping.same[first] == grouping.same[second] else "possible"
    answer = None
    if any(first in places and second in places for places in given.together):
        answer = True
    elif any({first, second} & {*ours} and {first, second} & {*theirs} for ours, theirs in given.apart):
        answer = False
    return _explanation(matching, items, (first, second), level, answer)


def explain_row(matching: CatalogueMatching, row: int, offer: int) -> str:
    key = matching.offers[offer].collection, matching.offers[offer].offer_key
    levels = (one.level for one in matching.matches_of(row).offers if (one.collection, one.offer_key) == key)
    places = row, len(matching.rows) + offer
    return _explanation(
        matching, matching.items, places, next(levels, None), matching.answers[row].get(offer)
    )


def _explanation(
    matching: Matching,
    items: Sequence[MatchItem],
    places: tuple[int, int],
    level: Level | None,
    answer: bool | None,
) -> str:
    lines = [*_described("A", items[places[0]]), *_described("B", items[places[1]]), "", _VERDICTS[level]]
    a, b = (matching.entry_of[place] for place in places)
    if answer is not None:
        lines.append(f"Your corrections say that they are {'the same' if answer else 'different'}.")
    elif a == b:
        lines.append("Their titles say the same, and their prices are close.")
    else:
        lines += _reasons(matching, a, b, level)
    return "\n".join(lines)


def _described(label: str, item: MatchItem) -> list[str]:
    price = f"{float(item.price):.2f} {item.currency or ''}".strip() if item.price else None
    specs = [f"{name}={value}" for name, value in item.specs.items()]
    known = [
        item.store,
        price,
        item.condition,
        item.gtin and f"GTIN {item.gtin}",
        item.mpn,
        f"pack {item.pack}",
        *specs,
    ]
    return [f"{label}: {item.full_title}", f"   {', '.join(filter(None, known))}"]


def _reasons(matching: Matching, a: int, b: int, level: Level | None) -> list[str]:
    ours, theirs = matching.corpus.entries[a], matching.corpus.entries[b]
    if reason := clash(ours, theirs):
        return [f"Forbidden, whatever their titles score: {reason}."]
    if reason := settlement(ours, theirs):
        return [f"Settled, whatever their titles score: {reason}.", *_outvoted("same", level)]
    lines = [f"A difference: {found.reason}." for found in differences(ours, theirs)]
    for label, one, other in (("A", ours, theirs), ("B", theirs, ours)):
        if own := [token.text for token in one.reading.tokens if token not in other.reading.tokens]:
            lines.append(f"Only {label} has: {', '.join(own)}")
    found = matching.shortlist
    at = np.flatnonzero((found.pairs.a == min(a, b)) & (found.pairs.b == max(a, b)))
    if not len(at):
        terms = FIRST.terms(0, Comparison(matching.corpus, Pairs(np.array([a]), np.array([b]))))
        heading = "They are not among one another's likeliest partners. Their first score is the sum of:"
        return [*_outvoted(None, level), *lines, "", heading, *_sum(terms)]
    chance = float(matching.probabilities[at[0]])
    heading = f"Probability {chance:.3f} (`same` needs {SAME}, `possible` {POSSIBLE}), from the sum of:"
    topics = {each.topic for each in differences(ours, theirs)}
    factors = [f"x {factor}  {topic.value}" for topic, factor in CHANCE_DESPITE.items() if topic in topics]
    return [
        *_outvoted(level_of(chance), level),
        *lines,
        "",
        heading,
        *_sum(FINAL.terms(0, found.batch(at))),
        *factors,
    ]


def _outvoted(earned: Level | None, level: Level | None) -> list[str]:
    if earned == level:
        return []
    return [
        f"By themselves they are {f'`{earned}`' if earned else 'no match'}, but a product's "
        "other offers count too, and none of them may clash."
    ]


def _sum(terms: Sequence[Term]) -> list[str]:
    lines = [f"  {term.points:+6.2f}  {term.feature}: {term.meaning}" for term in terms[:_TERMS_SHOWN]]
    if rest := terms[_TERMS_SHOWN:]:
        lines.append(f"  {sum(term.points for term in rest):+6.2f}  {len(rest)} smaller terms")
    return [*lines, f"= {sum(term.points for term in terms):+6.2f}"]
