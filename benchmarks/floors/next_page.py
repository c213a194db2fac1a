"""The link to the next page."""

from benchmarks.fit_next_page import examples, figures
from fiex_pipeline.pages.paging import find_next_url

FLOORS = {"next: f1": 0.94, "next: precision": 0.95}


def measure() -> dict[str, float]:
    every = examples()
    found = {at: find_next_url(example.page) for at, example in enumerate(every)}
    return {f"next: {name}": figure for name, figure in figures(found, every).items()}
