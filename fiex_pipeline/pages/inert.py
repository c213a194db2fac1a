"""Prepares a page's bytes, so that lxml ends its elements where a browser does."""

import re
from typing import NamedTuple

# An unclosed tag inside <noscript> or <template> swallows the rest of the page in lxml. Renamed to
# elements whose content is raw text, they end where a browser ends them; that text is parsed apart.
INERT_TAGS = {"noframes": "noscript", "noembed": "template"}

_NOTABLE_TAG = re.compile(
    rb"<(?:(!--)|(/?(?:noscript|template|NOSCRIPT|TEMPLATE|NoScript|Noscript|Template)"
    rb"|s(?:cript|tyle|trike)?|S(?:CRIPT|TYLE|TRIKE)?)[\s>])"
)
_ENDS = {name: re.compile(b"</" + name, re.IGNORECASE) for name in (b"script", b"style")}
_SHADOW_ROOT = re.compile(rb"[^<>]{0,200}shadow(?:root|mode)")  # a template that a browser does show
_BEFORE_A_PARAGRAPH = re.compile(rb"([^<>]*+>)[^<]*+<[pP][\s>]")
_MEDIA = re.compile(rb"""\bmedia\s*=\s*["']?([^"'>]*)""")


class Prepared(NamedTuple):
    html: bytes
    style_sheets: list[bytes]


def prepare(html: bytes) -> Prepared:
    pieces: list[bytes] = []
    sheets: list[bytes] = []
    templates: list[bytes] = []  # what each open one was renamed to
    in_noscript, copied, position = False, 0, 0
    depth = 0  # of templates, where the open <noscript> began
    while tag := _NOTABLE_TAG.search(html, position):
        position, name = tag.end() - 1, (tag[1] or tag[2]).lower()
        is_inert = in_noscript or b"noembed" in templates[:50]
        renamed = None
        if name == b"!--":
            position = max(html.find(b"->", position), position)
        elif name in _ENDS:
            end = _ENDS[name].search(html, position)
            if name == b"style" and end and not is_inert:
                sheets.append(_sheet(html[position : end.start()]))
            position = end.start() if end else len(html)
        elif name == b"template":
            is_shown = _SHADOW_ROOT.match(html, position)
            renamed = b"span" if is_inert else b"shadow-root" if is_shown else b"noembed"
            templates.append(renamed)
        elif name == b"/template":
            renamed = b"/" + templates.pop() if templates else None
        elif name == b"noscript":
            renamed, in_noscript = (b"span", in_noscript) if is_inert else (b"noframes", True)
            depth = len(templates) if not is_inert else depth
        elif name == b"/noscript":
            renamed = b"/noframes" if in_noscript else b"/span" if is_inert else None
            if in_noscript:
                del templates[depth:]
            in_noscript = False
        elif opening := _BEFORE_A_PARAGRAPH.match(html, position):
            # lxml ends <s> where a paragraph begins, unless another element stands between them.
            pieces += [html[copied : opening.end(1)], b"<span>"]
            copied = opening.end(1)
        if renamed:
            pieces += [html[copied : tag.start()], b"<", renamed]
            copied = position
    return Prepared(b"".join([*pieces, html[copied:]]) if pieces else html, sheets)


def _sheet(rest_of_element: bytes) -> bytes:
    attributes, _, css = rest_of_element.partition(b">")
    media = _MEDIA.search(attributes)
    return b"@media %s{%s}" % (media[1], css) if media else css
