"""Fit the weights that choose the next page, and print the figures on sites that were held out.

Usage: python -m benchmarks.fit_next_page
"""

import json
import runpy
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks.fitting import Choice, Table, fit, folds, save, using
from benchmarks.title_sets import BENCH
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import PageError
from fiex_pipeline.pages.paging.choice import WEIGHTS, find_next_url
from fiex_pipeline.pages.paging.features import FEATURES, find_candidates
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.scan import scan

# What pagers are known to do. The pages are few and old, so they only correct it.
PRIOR = {
    **{"bias": -5, "rel_next": 5, "says_next": 3.5, "next_sign": 2.5, "next_markup": 2, "in_pager": 1},
    **{"says_backward": -3, "backward_markup": -2, "other_thing": -3, "long_text": -1.5, "other_site": -4},
    **{"follows_current_number": 4, "another_number": -1, "address_one_more": 1.5, "address_page_two": 1.5},
    **{"address_nearest_ahead": 1, "address_far_ahead": -2, "address_back": -4, "address_names_page": 1.5},
    **{"address_otherwise_same": 0.5, "address_unrelated": -0.5, "other_thing_at_no_page": -2},
}


class Example(NamedTuple):
    site: str
    page: PageText
    next_addresses: list[object]


address = runpy.run_path(str(BENCH / "score_pages.py"))["address"]


def examples() -> list[Example]:
    rows = map(json.loads, (BENCH / "next/gold.jsonl").read_text(encoding="utf-8").splitlines())
    gold = {address(row["page_url"]): list(map(address, row["next_urls"])) for row in rows}
    found = []
    for raw in load_all(scan([BENCH / "next/pages.warc.gz"]).pages):
        assert not isinstance(raw, PageError), raw
        site = ".".join(urlsplit(raw.url).hostname.split(".")[-2:])
        found.append(Example(site, parse(raw), gold[address(raw.url)]))
    return found


def fitted(some: list[Example]) -> Table:
    choices = []
    for example in some:
        candidates = find_candidates(example.page)
        right = [address(url) in example.next_addresses for url in candidates]
        rivals = [{"bias": 1.0, **features} for features in candidates.values()]
        choices.append(Choice([*rivals, {}], [*right, not example.next_addresses]))
    return fit(FEATURES, choices, penalty=1.0, prior=PRIOR)


def figures(found: Mapping[int, str | None], every: list[Example]) -> dict[str, float]:
    right = sum(bool(url) and address(url) in every[at].next_addresses for at, url in found.items())
    given, wanted = sum(map(bool, found.values())), sum(bool(one.next_addresses) for one in every)
    return {"precision": right / given, "recall": right / wanted, "f1": 2 * right / (given + wanted)}


def main() -> None:
    every, found = examples(), {}
    for held in folds(example.site for example in every):
        with using(WEIGHTS, fitted([example for example in every if example.site not in held])):
            found |= {at: find_next_url(one.page) for at, one in enumerate(every) if one.site in held}
    print("sites held out:", figures(found, every))
    for at, url in sorted(found.items()):
        if (url or every[at].next_addresses) and not (url and address(url) in every[at].next_addresses):
            print(f"  {every[at].page.url}: {url}, not {every[at].next_addresses}")
    save(
        WEIGHTS,
        fitted(every),
        "benchmarks/fit_next_page.py",
        "next/: 109 pages labelled by autopager's authors",
    )
    print("all fitted:", figures({at: find_next_url(one.page) for at, one in enumerate(every)}, every))


if __name__ == "__main__":
    main()
