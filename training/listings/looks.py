"""Examples for the first look at a text, which finds the cards before anything is known of their template."""

from collections.abc import Iterator

from fiex_pipeline.extractors.first_look import LOOKS
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import name_score
from training.core import Example, Table
from training.listings.pages import copied, saved

_TITLES_A_PAGE = 12
_REACH = 8  # fields on each side of a title that are its rivals


def examples() -> Iterator[Example]:
    for listing in (*saved(), *(one for one in copied() if one.name.endswith("(short names)"))):
        pages, golds = listing.load()
        view, its_golds = PageView(pages[0]), golds[pages[0].name]
        wanted = {gold["title"] for gold in its_golds.rows}
        places = [at for at, field in enumerate(view.fields) if field.name in wanted]
        for place in places[:: 1 + len(places) // _TITLES_A_PAGE]:
            near = range(max(0, place - _REACH), min(len(view.fields), place + _REACH + 1))
            # The other titles, and the other showings of this one, are no rivals.
            names = {at: name for at in near if name_score(name := view.fields[at].name)}
            rivals = [at for at, name in names.items() if at == place or not its_golds.titled(name)]
            note = f"{listing.name}: {view.fields[place].name[:60]}"
            looks = [view.scores.first_look(at) for at in rivals]
            yield Example(
                listing.store,
                looks,
                [at == place for at in rivals],
                note,
                listing.importance,
                listing.made_up,
            )


TABLES = [
    Table(
        "looks",
        LOOKS,
        examples,
        "The titles of pages/, web/, shops/ and cases/, and shortened ones, against the texts near them.",
        models=("linear",),  # so that a text's score and its markup's can be kept apart
        penalty=0.3,
    )
]
