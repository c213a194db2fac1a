"""Finds the page that the user names, and the pages that it pools its evidence with."""

from collections.abc import Sequence
from pathlib import Path

from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.model.source import PageRef
from fiex_pipeline.sources import kinds
from fiex_pipeline.sources.notices import scan_for_pages, where
from fiex_pipeline.sources.scan import scan
from fiex_plugins.errors import FiexError

_SINGLE_PAGES = ("html", "text", "json", "feed", "mhtml")
_CHOICES_SHOWN = 10


def locate(written: str) -> tuple[PageRef, Sequence[PageRef]]:
    """`written` is a file or a folder, or an archive and an address as in `crawl.warc#/tv?page=2`."""
    file, mark, address = (written, "", "") if Path(written).exists() else written.partition("#")
    path, problems = Path(file), list[str]()
    try:
        pages = scan_for_pages([path], problems.append).pages
    except FiexError as error:
        raise FiexError(problems[0] if problems else str(error)) from None
    named = [page for page in pages if not mark or page.name.partition("#")[2] == address]
    if len(named) != 1:
        choices = "".join(f"\n  {where(page)}" for page in pages[-_CHOICES_SHOWN:])
        raise FiexError(f"{written} is not one page. Name one, such as:{choices}")
    [page] = named
    if kinds.kind_of(path.name) in _SINGLE_PAGES:
        pages = scan(_with_neighbours(page.path)).pages
        page = next(one for one in pages if one.path == page.path)
    alike = [one for one in pages if (one.collection, one.snapshot) == (page.collection, page.snapshot)]
    return page, next(part for part in group_into_parts(alike, lambda one: one.name) if page in part)


def _with_neighbours(file: Path) -> list[Path]:
    ending = kinds.kind_of(file.name)
    return [path for path in file.parent.iterdir() if kinds.kind_of(path.name) == ending and path.is_file()]
