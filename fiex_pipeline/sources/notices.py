"""What to tell the user about the input: the pages that were skipped, and why."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from fiex_pipeline.model.source import BadPage, PageRef, Scan
from fiex_pipeline.sources.kinds import KNOWN_ENDINGS, printable
from fiex_pipeline.sources.scan import scan
from fiex_plugins.errors import FiexError


def where(page: PageRef | BadPage) -> str:
    return as_typed(page.path, page.name)


def as_typed(path: Path, page: str = "") -> str:
    """A path as the user would type it, and the page's address if it is inside an archive."""
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    inside = page.removeprefix(printable(path.name))
    return printable(shown) + (inside if inside.startswith("#") else "")


def describe_skipped(found: Scan) -> str:
    """What the scan left out by design, over all collections."""
    total: Counter[str] = Counter()
    for counts in found.skipped.values():
        total.update(counts)
    return "; ".join(f"{reason}: {count:,}" for reason, count in sorted(total.items()))


def scan_for_pages(paths: Sequence[Path], warn: Callable[[str], None]) -> Scan:
    """Scan, name the files that cannot be read, and raise FiexError if no page is left."""
    found = scan(paths)
    for page in found.bad:
        warn(f"skipped {where(page)}: {page.cause}")
    if not found.pages:
        hint = f"Left out {describe_skipped(found)}" if found.skipped else f"FIEX reads {KNOWN_ENDINGS}"
        raise FiexError(f"no pages to read in {', '.join(map(printable, paths))}. {hint}")
    return found
