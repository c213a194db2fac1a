"""An account of a page, drawn on the page's text. None of the page's markup is used, so none of it runs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from fiex_pipeline.explaining import text
from fiex_pipeline.explaining.account import OfferAccount, PageAccount
from fiex_pipeline.explaining.suggestions import RIVALS_SHOWN, Suggestion
from fiex_pipeline.model.page import BREAK, GLUED, HIDDEN, STRUCK


class Piece(NamedTuple):
    text: str
    gap: int
    classes: str
    note: str


class Stretch(NamedTuple):
    pieces: list[Piece]
    offer: OfferAccount | None


def draw(account: PageAccount, suggestions: Sequence[Suggestion]) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    stretches = list(_stretches(account))
    drawn = {id(stretch.offer) for stretch in stretches}
    unplaced = [Stretch([], one) for one in account.offers if id(one) not in drawn]
    return templates.get_template("explanation.html").render(
        account=account,
        suggestions=suggestions,
        stretches=unplaced + stretches,
        text=text,
        BREAK=BREAK,
        GLUED=GLUED,
    )


def _stretches(account: PageAccount) -> Iterator[Stretch]:
    """The page's text, cut where each offer begins and ends."""
    elements, nodes = account.view.page.elements, account.view.page.text_nodes
    marks: dict[int, tuple[str, str]] = {}
    spans = []
    for one in account.offers:
        held = []
        for field, rivals in (("title", one.titles), ("price", one.prices)):
            for rank, rival in reversed(list(enumerate(rivals[:RIVALS_SHOWN]))):
                if rival.element > 0:
                    element = elements[rival.element]
                    mark = (
                        "rival" if rank else field,
                        f"{field} {rival.probability:.0%}: {text.weights(rival.terms)}",
                    )
                    marks |= dict.fromkeys(range(element.start, element.end), mark)
                    held += [element] * (not rank)
        if one.card.element > 0 and account.result.facts.page_type == "listing":
            held.append(elements[one.card.element])
        if held:
            spans.append((min(part.start for part in held), max(part.end for part in held), one))

    def pieces(start: int, end: int) -> list[Piece]:
        found = []
        for place, node in enumerate(nodes[start:end], start):
            kind, note = marks.get(place, ("", ""))
            classes = kind + " unseen" * bool(node.flags & HIDDEN) + " struck" * bool(node.flags & STRUCK)
            found.append(Piece(node.text, node.gap if place > start else GLUED, classes.strip(), note))
        return found

    done = 0
    for start, end, one in sorted(spans, key=lambda span: span[0]):
        if start > done:
            yield Stretch(pieces(done, start), None)
        yield Stretch(pieces(max(start, done), end), one)
        done = max(done, end)
    if done < len(nodes):
        yield Stretch(pieces(done, len(nodes)), None)
