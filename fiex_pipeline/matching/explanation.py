"""Says why two offers were or were not matched."""

from collections.abc import Sequence

import numpy as np

from fiex_pipeline.matching.differences import clash
from fiex_pipeline.matching.items import Given, Item
from fiex_pipeline.matching.links import FINAL, Shortlist
from fiex_pipeline.matching.matcher import NOTHING_GIVEN, POSSIBLE, SAME, grouped, shortlisted, torn_pairs
from fiex_pipeline.matching.rules import doubt, settlement, support
from fiex_pipeline.scoring import sigmoid

_TERMS_SHOWN = 14


def explain_pair(items: Sequence[Item], first: int, second: int, given: Given = NOTHING_GIVEN) -> str:
    """All the items are matched, since a pair's score depends on its rivals."""
    grouping = grouped(shortlisted(items, given), len(items), given)
    level = next(
        (
            name
            for name in ("same", "possible")
            if len({getattr(grouping, name)[at] for at in (first, second)}) == 1
        ),
        None,
    )
    found = shortlisted(items, given, asked=(first, second))
    a, b = (
        next(at for at, entry in enumerate(found.corpus.entries) if place in entry.items)
        for place in (first, second)
    )
    lines = [*_described("A", items[first]), *_described("B", items[second]), ""]
    lines.append(
        {"same": "One product.", "possible": "Possibly one product.", None: "Not one product."}[level]
    )
    if any(first in places and second in places for places in given.together):
        return "\n".join([*lines, "Your corrections say that they are the same."])
    if any({first, second} & {*ours} and {first, second} & {*theirs} for ours, theirs in given.apart):
        return "\n".join([*lines, "Your corrections say that they are different."])
    if a == b:
        return "\n".join([*lines, "Their titles say the same, and their prices are close."])
    return "\n".join(lines + _reasons(found, a, b, level))


def _described(label: str, item: Item) -> list[str]:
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
    return [f"{label}: {item.title}", f"   {', '.join(filter(None, known))}"]


def _reasons(found: Shortlist, a: int, b: int, level: str | None) -> list[str]:
    ours, theirs = found.corpus.entries[a], found.corpus.entries[b]
    if reason := clash(ours, theirs):
        return [f"Forbidden, whatever their titles score: {reason}."]
    (at,) = np.flatnonzero((found.pairs.a == min(a, b)) & (found.pairs.b == max(a, b)))
    features = {name: float(values[0]) for name, values in found.features(slice(at, at + 1)).items()}
    score = FINAL.score(features)
    chance = sigmoid(score)
    earned = "same" if chance >= SAME else "possible" if chance >= POSSIBLE else None
    lines = []
    if reason := settlement(ours, theirs):
        lines.append(f"Settled, whatever their titles score: {reason}.")
        earned = "same"
    elif earned and (reason := doubt(ours, theirs, found.corpus.boilerplate)):
        lines.append(f"Not sure enough for `same`: {reason}.")
        earned = "possible"
    elif earned and (min(a, b), max(a, b)) in torn_pairs(found, found.probabilities()):
        lines.append("Not sure enough for `same`: one of them fits another product about as well.")
        earned = "possible"
    elif earned == "possible" and (reason := support(ours, theirs)):
        lines.append(f"Raised to `same`: {reason}.")
        earned = "same"
    elif not earned and ours.model and ours.model == theirs.model:
        lines.append("Raised to `possible`: the same brand, model, edition and size of memory.")
        earned = "possible"
    if earned != level:
        lines.append(
            f"By themselves they are {f'`{earned}`' if earned else 'no match'}, but an offer joins a "
            "product by its average link to all its offers, and must clash with none of them."
        )
    for label, one, other in (("A", ours, theirs), ("B", theirs, ours)):
        if own := [token.text for token in one.reading.tokens if token not in other.reading.tokens]:
            lines.append(f"Only {label} has: {', '.join(own)}")
    terms = FINAL.terms(features)
    lines += ["", f"Probability {chance:.3f} (`same` needs {SAME}, `possible` {POSSIBLE}), from the sum of:"]
    lines += [
        f"  {t.value * t.weight:+6.2f}  {t.feature} ({t.value:.2f} x {t.weight:+.2f})"
        for t in terms[:_TERMS_SHOWN]
    ]
    if rest := terms[_TERMS_SHOWN:]:
        lines.append(f"  {sum(term.value * term.weight for term in rest):+6.2f}  {len(rest)} smaller terms")
    return [*lines, f"= {score:+6.2f}"]
