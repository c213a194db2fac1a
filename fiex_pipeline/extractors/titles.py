"""Chooses each card's title, deciding once from all the cards of a kind which field holds it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import HEADING, LINK
from fiex_pipeline.model.record import TitleChoice

# The share of some texts' characters that the knowledge base knows.
Familiarity = Callable[[Sequence[str]], float]

_Key = tuple[str, int]  # a slot, and which of a card's fields in that slot
_CLOSE_CALL = 0.7
_SAMPLE = 8


def choose_titles(cards: Sequence[Card], familiarity: Familiarity) -> list[TitleChoice | None]:
    """One result a card: None where nothing in it could be a name."""
    candidates = [_candidates(card) for card in cards]
    by_kind = defaultdict(list)
    for card, found in zip(cards, candidates, strict=True):
        by_kind[card.kind].append({key: card.lines[place] for key, place in found.items()})
    merits = {kind: _slot_merits(alike, familiarity) for kind, alike in by_kind.items()}
    return [
        _choose(card, found, merits[card.kind], len(by_kind[card.kind]))
        for card, found in zip(cards, candidates, strict=True)
    ]


def _candidates(card: Card) -> dict[_Key, int]:
    seen: dict[str, int] = defaultdict(int)
    found = {}
    for place, line in enumerate(card.lines):
        if line.score:
            found[line.slot, seen[line.slot]] = place
            seen[line.slot] += 1
    return found


def _slot_merits(cards: list[dict[_Key, Line]], familiarity: Familiarity) -> dict[_Key, float]:
    """A title's slot is in every card, reads like a name, and differs from card to card."""
    by_key = defaultdict(list)
    for card in cards:
        for key, line in card.items():
            by_key[key].append(line)
    merits = {}
    for key, lines in by_key.items():
        variety = len({line.name for line in lines}) / len(lines)
        merits[key] = (
            fmean(line.score for line in lines) * (0.4 + 0.6 * variety) * (len(lines) / len(cards)) ** 0.5
        )
    best = max(merits.values(), default=0)
    rivals = [key for key, merit in merits.items() if merit >= _CLOSE_CALL * best]
    if len(rivals) > 1:
        for order, key in enumerate(rivals):  # in the order of the card, where a name tends to come first
            merits[key] *= (
                1 + 0.4 * familiarity([line.name for line in by_key[key][:_SAMPLE]])
            ) * 0.95**order
    return merits


def _choose(card: Card, found: dict[_Key, int], merits: dict[_Key, float], peers: int) -> TitleChoice | None:
    if card.title_line is not None:
        return TitleChoice(card, card.title_line, card.lines[card.title_line].text, 1.0)
    ranked = sorted(
        ((merits[key] * card.lines[place].score ** 0.3, -place) for key, place in found.items()), reverse=True
    )
    if not ranked:
        return None
    merit, place = ranked[0][0], -ranked[0][1]
    line = card.lines[place]
    title = _fullest(card, line)
    rival = next((other for other, at in ranked[1:] if card.lines[-at].name[:20] != line.name[:20]), 0.0)
    certainty = (
        (1 - 0.35 * (rival / merit) ** 2)
        * (0.6 + 0.4 * min(1.0, name_score(line.name) / 0.7))
        * (1 - 0.3 / peers)
    )
    return TitleChoice(card, place, title, certainty)


def _fullest(card: Card, line: Line) -> str:
    if line.text != line.name:
        # "Gift card $50" keeps its amount, where the card's price stands elsewhere.
        elsewhere = any(card.lines[amount.first_text] is not line for amount in card.amounts)
        return line.text if elsewhere and line.flags & (HEADING | LINK) else line.name
    return uncut(line.text, card.lines)


def uncut(title: str, lines: Sequence[Line]) -> str:
    """A title that ends in an ellipsis as one of the lines has it in full."""
    if not title.endswith(("...", "…")):
        return title
    stem = title.rstrip(".… ")
    fuller = [line.name for line in lines if line.name.startswith(stem)]
    return max([title, *fuller], key=lambda text: len(text.rstrip(".… ")))
