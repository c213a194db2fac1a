"""Tell a page whose download or saving was cut from one that only leaves out optional end tags."""

import re
from collections import Counter

_EDGE_BYTES = 4096
_DOCUMENT_START = re.compile(rb"<(?:!doctype html|html)", re.IGNORECASE)
_DOCUMENT_END = re.compile(rb"</(?:body|html)", re.IGNORECASE)
_UNFINISHED_TAG = re.compile(rb"<[a-zA-Z/!][^>]*+\Z")
_CONTAINERS = (b"div", b"ol", b"table", b"ul")
_SCRIPT = re.compile(rb"<script.*?</script>", re.DOTALL)
_MUST_CLOSE = re.compile(rb"<(/?)(a|b|div|h[1-6]|ol|script|span|strong|style|table|title|ul)[\s>]")


def is_cut_short(html: bytes) -> bool:
    """A cut page would give half a price, and its missing offers would seem to be gone.

    >>> is_cut_short(b"<html><b>TV</b> <span>R$ 1.2"), is_cut_short(b"<html><b>TV</b> <p>R$ 1.299")
    (True, False)
    >>> is_cut_short(b"<html><ul><li>A 1</li><li>B 2</li>"), is_cut_short(b"<html><ul><li>A <b>1</ul>")
    (True, False)
    """
    if _DOCUMENT_END.search(html[-_EDGE_BYTES:]):
        return False
    if not _DOCUMENT_START.search(html, 0, _EDGE_BYTES) or _DOCUMENT_END.search(html):
        return False
    if _UNFINISHED_TAG.match(html, html.rfind(b"<")):
        return True
    markup = _SCRIPT.sub(b"<script></script>", html.lower()).rstrip()
    left_open: Counter[bytes] = Counter()
    for tag in _MUST_CLOSE.finditer(markup):
        left_open[tag[2]] += -1 if tag[1] else 1
    if not markup.endswith(b">"):
        return any(count > 0 for count in left_open.values())
    # It was cut between two tags if it ends in the middle of a row of like items, in a container still open.
    last_tag = markup[markup.rfind(b"<") :]
    is_in_a_row = last_tag != b"</script>" and (markup.count(last_tag) > 1 or last_tag[1:2] != b"/")
    return is_in_a_row and any(left_open[tag] > 0 for tag in _CONTAINERS)
