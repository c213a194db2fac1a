"""A page's bytes, in any encoding that a browser reads, to UTF-8."""

import codecs
import re
from itertools import islice

from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages.truncation import is_cut_short
from fiex_pipeline.sources.compression import gunzip

_HEAD_BYTES = 4096
_BOMS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
_META_CHARSET = re.compile(rb"""<meta\s[^<>]{0,200}?charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
_SHIFT_TO_JAPANESE = re.compile(rb"\x1b\$[@B]")
_BEYOND_ASCII = re.compile(rb'(?<![^<>"\n])[^<>"\n\x80-\xff]*+[\x80-\xff][^<>"\n]{0,200}')
_SAMPLE_PIECES = 2000
# Western text has its accented letters in ones and twos; other scripts, misread, give long runs of them.
_WESTERN_RUN = re.compile(
    r"(?<![^\0-\x7f])(?:[áàâãäçéèêíîïñóôõöúûüß]|[\xa0£€¢©®™°ºª²´·«»¡‘’“”„•–—…×½]){1,3}(?![^\0-\x7f])",
    re.IGNORECASE,
)
_MIN_WESTERN_SHARE = 0.9


def to_utf8(raw: RawPage) -> bytes:
    """The page as valid UTF-8, with no byte order mark and no NUL. Its <meta> may name another charset.

    The bytes count for more than the labels, which are often wrong: a byte order mark comes first,
    then UTF-8 if it fits, then the header's charset, the page's own, and last a guess.
    """
    data = gunzip(raw.content)
    if wide := _wide_encoding(data, raw.charset):
        data = data.decode(wide, "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    _refuse_non_text(data)
    data = data.replace(b"\0", b"")
    if raw.kind == "html" and is_cut_short(data):
        raise PageError("truncated: the page stops in the middle of its markup")
    if b"\x1b" in data and data.isascii() and _SHIFT_TO_JAPANESE.search(data):
        return data.decode("iso2022_jp_ext", "replace").encode()  # seven bits, so it passes for UTF-8
    try:
        data.decode()
    except UnicodeDecodeError:
        return data.decode(_encoding_of(data, raw.charset), "replace").encode()
    return data


def _wide_encoding(data: bytes, charset: str | None) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the NUL in every other byte of its markup."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    head = data[:_HEAD_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    is_declared = "utf-16" in (charset or "").lower()
    if max(even, odd) > max(10 * min(even, odd), 0 if is_declared else len(head) // 8):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _refuse_non_text(data: bytes) -> None:
    if not data or data.isspace():
        raise PageError("empty: it has no content")
    for magic, name in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise PageError(f"binary: it is {name}")
    head = data[:_HEAD_BYTES]
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    if controls > max(2, _MAX_CONTROL_SHARE * len(head)) or controls == len(head):
        raise PageError("binary: it is not HTML or text")


def _encoding_of(data: bytes, header_charset: str | None) -> str:
    """The encoding of bytes that are not strictly UTF-8."""
    from w3lib.encoding import html_body_declared_encoding, resolve_encoding

    sound, broken = _count_utf8(data)
    if sound > 2 * broken:  # legacy text forms some UTF-8 sequences by chance, but far fewer
        return "utf-8"
    declared = [resolve_encoding(header_charset or ""), html_body_declared_encoding(data)]
    if late_meta := _META_CHARSET.search(data):  # browsers also obey one that comes after the first lines
        declared.append(resolve_encoding(late_meta[1].decode()))
    for encoding in filter(None, declared):
        if not encoding.startswith("utf"):
            return encoding
        if sound >= broken:
            return "utf-8"
    return _guess_legacy_encoding(data)


def _count_utf8(data: bytes) -> tuple[int, int]:
    """How many characters beyond ASCII are sound UTF-8, and how many are broken."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) - broken, broken


def _guess_legacy_encoding(data: bytes) -> str:
    """Markup is ASCII and would drown the evidence, so only the text beyond ASCII is judged."""
    sample = b" ".join(match[0] for match in islice(_BEYOND_ASCII.finditer(data), _SAMPLE_PIECES))
    # Detectors take a few Western accents for Central European ones, and browsers default to Western.
    western = sum(len(text_node) for text_node in _WESTERN_RUN.findall(sample.decode("cp1252", "replace")))
    if western >= _MIN_WESTERN_SHARE * sum(byte > 127 for byte in sample):
        return "cp1252"
    import chardet
    from w3lib.encoding import resolve_encoding

    guess = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    return resolve_encoding(guess or "") or guess or "cp1252"
