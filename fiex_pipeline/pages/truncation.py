"""Tell a page whose download or saving was cut from one that only leaves out optional end tags."""

import re
from collections import Counter

_EDGE_BYTES = 4096
_DOCUMENT_START = re.compile(rb"<(?:!doctype html|html)", re.IGNORECASE)
_DOCUMENT_END = re.compile(rb"</(?:body|html)", re.IGNORECASE)
_UNFINISHED_TAG = re.compile(rb"<[a-zA-Z/!][^>]*+\Z")
_MUST_CLOSE = re.compile(rb"<(/?)(a|b|div|h[1-6]|ol|script|span|strong|style|table|title|ul)[\s>]")


def is_cut_short(html: bytes) -> bool:
    """A cut page would give half a price, and its missing offers would seem to be gone.

    >>> is_cut_short(b"<html><b>TV</b> <span>R$ 1.2"), is_cut_short(b"<html><b>TV</b> <p>R$ 1.299")
    (True, False)
    """
    if html[-_EDGE_BYTES:].rstrip().endswith(b">"):
        return False
    if not _DOCUMENT_START.search(html, 0, _EDGE_BYTES) or _DOCUMENT_END.search(html):
        return False
    if _UNFINISHED_TAG.match(html, html.rfind(b"<")):
        return True
    left_open: Counter[bytes] = Counter()
    for tag in _MUST_CLOSE.finditer(html.lower()):
        left_open[tag[2]] += -1 if tag[1] else 1
    return any(count > 0 for count in left_open.values())
