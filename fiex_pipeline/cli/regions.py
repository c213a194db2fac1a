"""`fiex regions`: a page's regular regions, menus and product grids alike."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.parallel.tuning import tune_process


def regions(
    pages: Annotated[list[Path], typer.Argument(metavar="PAGE...", help="Saved pages, archives or folders.")],
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The highest coefficient that counts as regular.")
    ] = 0.25,
) -> None:
    """Print the regular regions of saved pages: menus, product grids and other lists."""
    tune_process()
    from fiex_pipeline.extraction import find_regions
    from fiex_pipeline.formats import json_text
    from fiex_pipeline.pages.notices import scan_for_pages

    found = scan_for_pages(pages, console.warn)
    with console.progress("Finding regions", len(found.pages)) as advance:
        for page_regions in find_regions(found.pages, threshold, console.warn):
            for region in page_regions:
                fields = ("page", "xpath", "coefficient", "items")
                print(json_text({name: getattr(region, name) for name in fields}))
            advance(1)
