"""An account of a page, for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from fiex_pipeline.explaining.account import OfferAccount, PageAccount
from fiex_pipeline.explaining.suggestions import RIVALS_SHOWN, SelectorSuggestion
from fiex_pipeline.extractors.explanation import Scored
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.scoring import Term

_TERMS_SHOWN = 6


def lines(account: PageAccount, suggestions: Sequence[SelectorSuggestion]) -> Iterator[str]:
    yield account.name
    yield from summary(account)
    for name, rivals in account.decisions.items():
        if rivals:
            yield f"\n{name}"
            yield from _rivals(rivals, "  ")
    for one in account.offers:
        yield f"\n{headline(one)}"
        for name, rivals in (("title", one.titles), ("price", one.prices)):
            if rivals:
                yield f"  {name}"
                yield from _rivals(rivals, "    ")
    if suggestions:
        yield f"\nTo choose a rival, put its line in {account.settings_file}:"
        yield from (f"{one.line}  # {examples(one)}" for one in suggestions)


def summary(account: PageAccount) -> Iterator[str]:
    facts = account.result.facts
    extractors = Counter(offer.extractor for offer in account.result.offers)
    yield f"Type: {facts.page_type}" + (f" ({facts.explanation})" if facts.reason else "")
    if extractors:
        yield "Extractor: " + ", ".join(
            f"{name}, {counted(count, 'offer')}" for name, count in extractors.items()
        )
    dropped = (f"{reason} ({count})" for reason, count in account.result.dropped.items())
    yield f"Dropped: {'; '.join(dropped) or 'nothing'}"
    if facts.next_url:
        yield f"Next page: {facts.next_url}"
    if select := account.settings.select:
        for name, css in asdict(select).items():
            if css:
                yield f"Selected {name}: {css}" + " (matches nothing)" * (name in facts.unmatched_selectors)


def headline(account: OfferAccount) -> str:
    offer = account.offer
    price = (
        "no price" if offer.price is None else f"{offer.price} {offer.currency or offer.currency_raw or ''}"
    )
    return f"{offer.position}. {offer.title} | {price.strip()} | confidence {offer.confidence:.2f}"


def examples(suggestion: SelectorSuggestion) -> str:
    shown = ", ".join(_short(text, 40) for text in suggestion.examples[:2])
    return f"{shown} in {counted(len(suggestion.examples), 'offer')}"


def weights(terms: Sequence[Term]) -> str:
    parts = [
        f"{term.value * term.weight:+.1f} {term.feature.replace('_', ' ')}" for term in terms[:_TERMS_SHOWN]
    ]
    if rest := terms[_TERMS_SHOWN:]:
        parts.append(f"{sum(term.value * term.weight for term in rest):+.1f} from {len(rest)} more")
    return ", ".join(parts)


def _rivals(rivals: Sequence[Scored], indent: str) -> Iterator[str]:
    for rival in rivals[:RIVALS_SHOWN]:
        yield f"{indent}{rival.probability:4.0%}  {_short(rival.text, 100)}"
        if rival.terms:
            yield f"{indent}        {weights(rival.terms)}"


def _short(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
