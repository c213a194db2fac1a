"""Cuts stretches of text into records."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median

from fiex_pipeline.extractors.text.candidates import EVEN_ODDS, FARTHEST, Candidates
from fiex_pipeline.extractors.text.choice import choose_lines
from fiex_pipeline.extractors.text.learning import learn_titles
from fiex_pipeline.extractors.text.runon import split_run_on
from fiex_pipeline.extractors.titles import uncut
from fiex_pipeline.extractors.wording import boilerplate_kind, name_score, service_hits, shape
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.record import TitleChoice
from fiex_plugins.pack import Pack
from fiex_plugins.text import mask_numbers

_SAMPLED_AMOUNTS = 400
_MOSTLY_DISTINCT = 0.7


def likely_titles(stretch: Card) -> list[str]:
    """A sample of the stretch from which to choose its pack."""
    lines, found = stretch.lines, []
    for amount in stretch.amounts[:_SAMPLED_AMOUNTS]:
        if amount.start > 30:
            found.append(lines[amount.first_text].text[max(0, amount.start - 100) : amount.start])
        else:
            found.append(
                max(
                    lines[max(0, amount.first_text - 8) : amount.first_text + 1], key=lambda line: line.score
                ).name
            )
    return [text for text in dict.fromkeys(found) if name_score(text) > EVEN_ODDS]


def cut_into_records(stretches: Sequence[Card], pack: Pack) -> list[list[TitleChoice]]:
    return [_without_shared_note(_shown_once(_records(page))) for page in learned_pages(stretches, pack)]


def learned_pages(stretches: Sequence[Card], pack: Pack) -> list[Candidates]:
    """Each stretch's possible titles, with what the collection's own text says of them."""
    stretches = [split_run_on(stretch, pack) for stretch in stretches]
    repeats = Counter(shape(line.text) for stretch in stretches for line in stretch.lines)
    template = _template(stretches)
    pages = [Candidates(stretch, pack, repeats, template) for stretch in stretches]
    learn_titles(pages)
    return pages


def _shown_once(records: list[TitleChoice]) -> list[TitleChoice]:
    """A page may hold its listing twice, as a grid and as a list. A few repeats are different offers."""
    distinct: dict[tuple[str, ...], TitleChoice] = {}
    for record in records:
        distinct.setdefault((record.title, *(amount.number for amount in record.card.amounts[:1])), record)
    return list(distinct.values()) if 1 < len(distinct) < _MOSTLY_DISTINCT * len(records) else records


def _without_shared_note(records: list[TitleChoice]) -> list[TitleChoice]:
    """Where each offer is one line, words that end every name may be the shop's: "4.5 out of 5 stars"."""
    names = [record.title.split() for record in records]
    endings = zip(*(map(shape, reversed(name)) for name in names), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, endings)))
    if (
        len(names) < 2
        or not 0 < shared < min(map(len, names))
        or not service_hits(" ".join(names[0][-shared:]))
    ):
        return records
    return [
        record._replace(title=" ".join(name[:-shared])) for record, name in zip(records, names, strict=True)
    ]


def _template(stretches: Sequence[Card]) -> set[str]:
    """Lines on nearly every page, unless the pages overlap so much that these are the offers too."""
    pages_with = Counter(
        text for stretch in stretches for text in {shape(line.text) for line in stretch.lines}
    )
    template = {text for text, count in pages_with.items() if count > max(1, 0.75 * len(stretches))}
    sample = likely_titles(stretches[0])
    return template if sum(shape(text) in template for text in sample) < len(sample) / 2 else set()


def _extents(page: Candidates, titles: list[int]) -> Iterator[tuple[int, int, int]]:
    """Each record's first line, its title's line, and the line after its last."""
    lines = page.stretch.lines
    reach = round(2 * median([b - a for a, b in pairwise(titles)] or [FARTHEST])) + 2

    def opens_next(at: int) -> bool:
        return boilerplate_kind(lines[at].text) == "sponsored"

    def closes_last(at: int) -> bool:
        return at < len(lines) and boilerplate_kind(lines[at].text) in ("sold_out", "in_stock")

    for before, at, after in zip([-1, *titles], titles, [*titles[1:], len(lines)], strict=False):
        if page.price_first:
            start = before + 1 + (before >= 0 and closes_last(before + 1))
            yield min(at, max(start, at - reach)), at, at + 1 + closes_last(at + 1)
        else:
            end = min(after, at + max(reach, min(page.to_price(at), FARTHEST) + 4))
            end -= end == after < len(lines) and end - 1 > at and opens_next(end - 1)
            yield at - (at > before + 1 and opens_next(at - 1)), at, end


def _records(page: Candidates) -> list[TitleChoice]:
    lines, amounts = page.stretch.lines, page.stretch.amounts
    amount_lines = [amount.first_text for amount in amounts]
    records, chances = [], choose_lines(page)
    for start, at, end in _extents(page, list(chances)):
        own = [
            amount.shifted(-start)._replace(
                slot=amount.slot or mask_numbers(lines[amount.first_text].text[amount.start : amount.end]),
            )
            for amount in amounts[bisect_left(amount_lines, start) : bisect_left(amount_lines, end)]
        ]
        is_priced_elsewhere = 0 < page.to_price(at) < end - start
        title = lines[at].text if is_priced_elsewhere else lines[at].name
        title = uncut(title, [line.name for line in lines[max(0, at - 1) : end]])
        records.append(TitleChoice(Card("text", lines[start:end], own), at - start, title, chances[at]))
    return records
