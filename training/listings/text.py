"""Examples for the table that finds the titles in text with no markup."""

from collections import Counter
from collections.abc import Iterator

from fiex_pipeline.extractors.text.candidates import Candidates
from fiex_pipeline.extractors.text.choice import TEXT_TITLE, TextLine, text_lines
from fiex_pipeline.extractors.text.stretches import learned_pages, likely_titles
from fiex_pipeline.labelling import choose_packs
from fiex_plugins.pack import GENERIC
from training.core import Example, Table
from training.listings import written
from training.listings.pages import PageGold, contents, packs, saved

_MOST_LINES = 400  # of a page


def examples() -> Iterator[Example]:
    for listing in (*saved(), *written.text_listings()):
        found, golds = contents(listing, "text")
        stretches = {page.name: page.stretch for page in found if page.stretch}
        if not stretches:
            continue
        titles = [title for stretch in stretches.values() for title in likely_titles(stretch)[:20]]
        pack = packs()[max(votes := Counter(choose_packs(titles, packs())), key=votes.get, default=GENERIC)]
        for name, page in zip(stretches, learned_pages(list(stretches.values()), pack), strict=True):
            labelled = list(_labelled(page, golds[name]))
            for line, is_title in labelled[:: 1 + len(labelled) // _MOST_LINES]:
                note = f"{listing.name}: {'a' if is_title else 'no'} title: {line.name[:70]}"
                yield Example(listing.store, [line], [is_title], note, listing.importance, listing.made_up)


def _labelled(page: Candidates, golds: PageGold) -> Iterator[tuple[TextLine, bool]]:
    """Each gold offer has one line. Optional offers are left out, as are repeats with a price."""
    claimed: set[int] = set()
    for line in sorted(text_lines(page), key=lambda line: (line.at not in line.usual.guessed, -line.odds)):
        own = golds.titled(line.name) or golds.titled(page.stretch.lines[line.at].text)
        if free := [gold for gold in own if id(gold) not in claimed]:
            gold = min(free, key=lambda gold: gold["optional"])
            claimed.add(id(gold))
            if not gold["optional"]:
                yield line, True
        elif not own or not (line.at in line.usual.guessed or any(gold["optional"] for gold in own)):
            yield line, False


TABLES = [
    Table(
        "text",
        TEXT_TITLE,
        examples,
        "The text of pages/, web/, shops/ and cases/, without its markup. Made-up listings.",
        models=("linear", "trees"),
        store_weight=60,
    )
]
