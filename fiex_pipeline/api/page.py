"""One page at a time, for a crawler of the user's own."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from fiex_pipeline.api import batch
from fiex_pipeline.api.functions import StrPath, log_warning
from fiex_pipeline.model.offer import Offer, PageType
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import PageError, RawPage, Settings, Variants
from fiex_pipeline.sources import urls
from fiex_pipeline.sources.archives.base import kind_of_response
from fiex_pipeline.sources.settings import apply_values
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs


@dataclass(frozen=True)
class ExtractedPage:
    page_type: PageType
    reason: Reason | None  # why there are no offers
    next_url: str | None
    offers: tuple[Offer, ...]


def extract_page(
    content: str | bytes,
    *,
    url: str | None = None,
    status: int | None = None,
    pack: StrPath | None = None,
    currency: str | None = None,
    price: Literal["cash", "card"] = "cash",
    variants: Variants = "shown",
) -> ExtractedPage:
    """A page's type, offers and next address. It may be HTML, JSON or a feed. Raises FiexError if unreadable.

    The packs are read at the first call and kept, so a spider can call this for every response.
    """
    body, charset = (
        (content.encode(errors="replace"), "utf-8") if isinstance(content, str) else (content, None)
    )
    page = RawPage(url or "1", body, kind_of_response("", body) or "html", charset, url, status)
    settings = apply_values(Settings(), {"currency": currency, "price": price, "variants": variants}, Path())
    packs = _packs(pack if pack is None or isinstance(pack, str) else Path(pack))
    [read] = batch.extract_part([page], packs, "auto", urls.parse(url).host or "html", settings)
    if isinstance(read, PageError):
        raise FiexError(f"{url or 'the page'}: {read}")
    return ExtractedPage(read.facts.page_type, read.facts.reason, read.facts.next_url, read.offers)


@lru_cache(maxsize=8)
def _packs(pack: str | Path | None) -> batch.PackChoice:
    return batch.with_pack(load_packs(log_warning), pack)
