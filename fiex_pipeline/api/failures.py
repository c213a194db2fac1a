"""Let an exception cost no more than the page that meets it.

A PageError is the page's own fault. Any other exception is a fault to report.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from fiex_pipeline.model.source import PageError
from fiex_plugins.faults import report_fault

T = TypeVar("T")
R = TypeVar("R")


def skip_failing_pages(
    work: Callable[[Sequence[T]], list[R]], pages: list[T], collection: str
) -> Sequence[R | PageError]:
    """Do the pages together. If that fails, find those that fail alone and pool the rest."""
    try:
        return work(pages) if pages else []
    except Exception as error:
        if len(pages) == 1:
            return [as_page_error(error, f"a page of '{collection}'")]
        if not isinstance(error, PageError):
            report_fault(f"FIEX failed on pages of '{collection}', and tries them one by one", error)
    alone = [result for page in pages for result in skip_failing_pages(work, [page], collection)]
    sound = [page for page, result in zip(pages, alone, strict=True) if not isinstance(result, PageError)]
    try:
        pooled = iter(work(sound) if sound else [])
    except Exception as error:
        consequence = f"FIEX failed on pages of '{collection}' taken together, so their offers may be worse"
        report_fault(consequence, error, origin=f"pooling: {type(error).__name__}")
        return alone
    return [result if isinstance(result, PageError) else next(pooled) for result in alone]


def as_page_error(error: Exception, page: str) -> PageError:
    """A fresh error, since a traceback would keep the page in memory."""
    if isinstance(error, PageError):
        return PageError(str(error))
    report_fault(f"FIEX failed on {page}", error)
    return PageError(f"FIEX failed on it ({type(error).__name__}: {error})")
