"""A page's bytes, in any encoding that a browser reads, to UTF-8."""

from codecs import BOM_UTF8

from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages.truncation import is_cut_short
from fiex_pipeline.sources.compression import gunzip

_HEAD_BYTES = 4096
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"PK\x03\x04": "a ZIP archive",
    b"bplist0": "a Safari web archive; save the page as HTML",
}
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b"))
_MAX_CONTROL_SHARE = 0.04  # random bytes have 0.10


def to_utf8(raw: RawPage) -> bytes:
    """The page as valid UTF-8, with no byte order mark and no NUL. Its <meta> may name another charset."""
    content = gunzip(raw.content)
    for magic, name in _OTHER_FORMATS.items():
        if content.startswith(magic):
            raise PageError(f"binary: it is {name}")
    # As a browser decodes it, but UTF-8 is tried first: many pages in UTF-8 are labelled Latin-1.
    data = content.removeprefix(BOM_UTF8) if _is_utf8(content) else _recoded(content, raw.charset, raw.url)
    _refuse_non_text(data)
    data = data.replace(b"\0", b"")
    if raw.kind == "html" and is_cut_short(data):
        raise PageError("truncated: the page stops in the middle of its markup")
    return data


def _recoded(content: bytes, charset: str | None, url: str | None) -> bytes:
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(f"text/html; charset={charset or ''}", content, url=url)[1].encode(
        errors="replace"
    )


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def _refuse_non_text(data: bytes) -> None:
    if not data or data.isspace():
        raise PageError("empty: it has no content")
    head = data[:_HEAD_BYTES]
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    if controls > max(2, _MAX_CONTROL_SHARE * len(head)) or controls == len(head):
        raise PageError("binary: it is not HTML or text")
