"""An account of a page, as static/views/explanation.js draws it. It holds the page's text and no markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fiex_pipeline.explaining import text
from fiex_pipeline.explaining.account import OfferAccount, PageAccount
from fiex_pipeline.explaining.suggestions import RIVALS_SHOWN, SelectorSuggestion
from fiex_pipeline.extractors.explanation import Scored
from fiex_pipeline.formats import json_text
from fiex_pipeline.model.page import HIDDEN, STRUCK, PageText
from fiex_pipeline.web.data import offer_fields
from fiex_pipeline.web.page import page_html

_FIELDS = ("title", "price")


@dataclass(frozen=True)
class _Block:
    """The text nodes from `start` up to `end`, and the offer that they show, if any."""

    start: int
    end: int
    offer: OfferAccount | None


def explanation_html(account: PageAccount, suggestions: Sequence[SelectorSuggestion]) -> str:
    return page_html("explain", json_text(explanation(account, suggestions)))


def explanation(account: PageAccount, suggestions: Sequence[SelectorSuggestion] = ()) -> dict[str, object]:
    nodes, marks = account.view.page.text_nodes, _marks(account)

    def piece(at: int) -> tuple[int, str, int, str]:
        node = nodes[at]
        classes = (
            marks.get(at, "")
            + " is-hidden" * bool(node.flags & HIDDEN)
            + " is-struck" * bool(node.flags & STRUCK)
        )
        return at, node.text, node.gap, classes.strip()

    return {
        "name": account.name,
        "page_type": account.result.facts.page_type,
        "has_markup": bool(account.view.page.elements),
        "summary": [line.split(": ", 1) for line in text.summary(account)],
        "decisions": {name: _rivals(rivals, account.view.page) for name, rivals in account.decisions.items()},
        "blocks": [
            {
                "pieces": [piece(at) for at in range(block.start, block.end)],
                "offer": block.offer and _offer(block.offer, account),
            }
            for block in _blocks(account)
        ],
        "settings_file": str(account.settings_file),
        "suggestions": [{"line": one.line, "examples": text.examples(one)} for one in suggestions],
    }


def _offer(one: OfferAccount, account: PageAccount) -> dict[str, object]:
    page = account.view.page
    return {
        **offer_fields(one.offer),
        "is_alone": len(account.offers) == 1,
        "titles": _rivals(one.titles, page),
        "prices": _rivals(one.prices, page),
    }


def _rivals(rivals: Sequence[Scored], page: PageText) -> list[dict[str, object]]:
    """In the app, a click on a rival counts as one on its `node` of the page's text."""

    def node_of(rival: Scored) -> int | None:
        element = page.elements[rival.element] if rival.element > 0 else None
        nodes = range(element.start, element.end) if element else ()
        with_digits = (at for at in nodes if any(map(str.isdigit, page.text_nodes[at].text)))
        return next(with_digits, next(iter(nodes), None))

    return [
        {
            "text": one.text,
            "probability": one.probability,
            "why": text.weights(one.terms),
            "node": node_of(one),
        }
        for one in rivals[:RIVALS_SHOWN]
    ]


def _marks(account: PageAccount) -> dict[int, str]:
    """The class of each text node that is a candidate. Where elements nest, the chosen ones show."""
    ranked = [
        (rival is one.chosen(field), field, rival.element)
        for one in account.offers
        for field in _FIELDS
        for rival in one.rivals(field)[:RIVALS_SHOWN]
        if rival.element > 0
    ]
    marks: dict[int, str] = {}
    for is_chosen, field, index in sorted(ranked, key=lambda mark: (mark[0], mark[1] == "price")):
        element = account.view.page.elements[index]
        marks |= dict.fromkeys(range(element.start, element.end), f"is-{field}" if is_chosen else "is-rival")
    return marks


def _blocks(account: PageAccount) -> Iterator[_Block]:
    """The page's text, cut where each offer begins and ends. Offers that have no place in it come first."""
    page, placed = account.view.page, []
    for one in account.offers:
        indices = [chosen.element for field in _FIELDS if (chosen := one.chosen(field))]
        indices += [one.card.element] * (account.result.facts.page_type == "listing")
        if held := [page.elements[index] for index in indices if index > 0]:
            placed.append(_Block(min(part.start for part in held), max(part.end for part in held), one))
        else:
            yield _Block(0, 0, one)
    done = 0
    for block in sorted(placed, key=lambda block: block.start):
        if block.start > done:
            yield _Block(done, block.start, None)
        yield _Block(max(block.start, done), block.end, block.offer)
        done = max(done, block.end)
    if done < len(page.text_nodes):
        yield _Block(done, len(page.text_nodes), None)
