"""`fiex regions`: a page's regular regions, menus and product grids alike."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.parallel.tuning import tune_process
from fiex_pipeline.regions import THRESHOLD

_FIELDS = ("page", "xpath", "coefficient", "items")


def regions(
    pages: Annotated[list[Path], typer.Argument(metavar="PAGE", help="Saved pages, archives or folders.")],
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The highest coefficient that counts as regular.")
    ] = THRESHOLD,
) -> None:
    """Print the regular regions of pages, such as menus and grids."""
    tune_process()
    from fiex_pipeline.api.batch import find_regions, good_pages
    from fiex_pipeline.formats import json_text
    from fiex_pipeline.sources.notices import scan_for_pages

    refs = scan_for_pages(pages, console.warn).pages
    outcomes = console.tracked(find_regions(refs, threshold), "Finding regions", len(refs))
    for page in good_pages(outcomes, console.warn):
        for region in page:
            print(json_text({name: getattr(region, name) for name in _FIELDS}))
