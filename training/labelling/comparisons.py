"""How well titles are labelled: the product beside its baselines, what each part adds, and two experiments.

python -m training.labelling.comparisons
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from fiex_pipeline.extraction.titles import title_labeller
from fiex_pipeline.labelling import block_titles, known_values
from fiex_pipeline.labelling.guessing.guesser import Guesser
from fiex_pipeline.labelling.guessing.network import fitted_networks
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.labelling.terms import Terms, terms_of
from fiex_pipeline.model.offer import Method, Value
from fiex_pipeline.thesis import labelling as thesis
from fiex_plugins.pack import PRICE, Pack
from training.core.markdown import markdown_table
from training.labelling.title_sets import BARE_SETS, BUILT_IN, MEASURES, Labeller, score_labeller

_TITLES_A_PAGE = 20
_LONGEST_VALUE = 40  # terms


def report() -> str:
    by_thesis = partial(product, method="thesis")
    tables = {
        "Beside the baselines": _table(
            {"longest-match dictionary": dictionary, "`thesis`": by_thesis, "`auto`": product}, list(MEASURES)
        ),
        "What each part adds, from a bare KB": _table(
            {
                "known values alone": dictionary,
                "+ matching of unseen spans, decoded jointly": partial(guesser, rounds=0),
                "+ one round of reinforcement": partial(guesser, rounds=1),
                "+ a second round": partial(guesser, rounds=2),
            },
            BARE_SETS,
        ),
        "What each part adds, with the built-in packs": _table(
            {
                "known values alone": dictionary,
                "+ units, glued and misspelt values, joint decoding": partial(described, patterns=()),
                "+ patterns": described,
                "+ guessed names, and order": product,
            },
            [BUILT_IN],
        ),
        "N-gram against ONDUX blocking, in `thesis`": _table(
            {"n-grams": by_thesis, "ONDUX": thesis_with_ondux_blocks}, list(MEASURES)
        ),
        "Order learned a page against a collection": _table(
            {
                f"`thesis`, {_TITLES_A_PAGE} titles at a time": _in_pages(by_thesis, _TITLES_A_PAGE),
                "`thesis`, all titles": by_thesis,
                "`auto`, a title at a time": _in_pages(product, 1),
                f"`auto`, {_TITLES_A_PAGE} titles at a time": _in_pages(product, _TITLES_A_PAGE),
                "`auto`, all titles": product,
            },
            list(MEASURES),
        ),
    }
    return "\n\n".join(f"### {heading}\n\n{table}" for heading, table in tables.items())


def product(titles: Sequence[str], pack: Pack, method: Method = "auto") -> Sequence[Sequence[Value]]:
    return title_labeller(method)(titles, pack)


def dictionary(titles: Sequence[str], pack: Pack) -> list[list[Value]]:
    """From the left, the longest run of terms that is a value of the KB."""
    attributes = [each for each in reversed(pack.attributes) if each.name != PRICE]
    owners = {tuple(terms_of(value)): each.name for each in attributes for value in each.values}
    return [_longest_matches(Terms(title), owners) for title in titles]


def _longest_matches(text: Terms, owners: Mapping[tuple[str, ...], str]) -> list[Value]:
    values: list[Value] = []
    for first, start in enumerate(text.starts):
        if not values or start >= values[-1].end:
            for after in range(min(first + _LONGEST_VALUE, len(text.terms)), first, -1):
                if attribute := owners.get(tuple(text.terms[first:after])):
                    end = text.ends[after - 1]
                    values.append(Value(attribute, text.text[start:end], start, end, 1.0))
                    break
    return values


def guesser(titles: Sequence[str], pack: Pack, rounds: int) -> list[list[Value]]:
    matching, *reinforcing = fitted_networks()
    working = Guesser(titles, block_titles(titles, pack), index_of(pack))
    working.match(matching)
    for network in reinforcing[:rounds]:
        working.reinforce(network)
    return working.values()


def described(titles: Sequence[str], pack: Pack, **changes: tuple[str, ...]) -> list[list[Value]]:
    attributes = tuple(replace(attribute, **changes) for attribute in pack.attributes)
    changed = replace(pack, attributes=attributes, fingerprint=f"{pack.fingerprint}{changes}")
    return [known_values(title, changed) for title in titles]


def thesis_with_ondux_blocks(titles: Sequence[str], pack: Pack) -> Sequence[Sequence[Value]]:
    return thesis.label_records(titles, [thesis.ondux_blocks(title, pack) for title in titles], pack)


def _in_pages(labeller: Labeller, size: int) -> Labeller:
    def by_page(titles: Sequence[str], pack: Pack) -> list[Sequence[Value]]:
        pages = (titles[start : start + size] for start in range(0, len(titles), size))
        return [values for page in pages for values in labeller(page, pack)]

    return by_page


def _table(labellers: Mapping[str, Labeller], sets: Sequence[str]) -> str:
    rows = [["", *sets]]
    for name, labeller in labellers.items():
        rows.append([name, *(f"{score_labeller(each, labeller):.3f}" for each in sets)])
    return markdown_table(rows)


if __name__ == "__main__":
    print(report())
