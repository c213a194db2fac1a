"""Any XML as nested objects. No entity is expanded, and no DTD or other file is loaded."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from sys import intern
from typing import Any
from xml.parsers import expat

from fiex_pipeline.model.source import PageError

MAX_DEPTH = 100
MAX_ELEMENTS = 20_000_000
TEXT = "value"  # the key of an element's text, where it has attributes too

# Escaping these keeps every entity from the parser, and mends the bare ampersands that many feeds have.
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&#?\w{1,30};")
_LONGEST_REFERENCE = len("&quot;")


def xml_objects(chunks: Iterable[str], keep: Callable[[str], str]) -> dict[str, Any]:
    """An element is its text, or an object of its attributes and children. `keep` may shorten a text.

    A tag that is repeated anywhere is a list everywhere, so that like values have one path.

    >>> xml_objects(['<a><b id="1"><g:c>x</g:c><g:c>y</g:c></b><b><g:c>R&D</g:c></b></a>'], str)
    {'a': {'b': [{'id': '1', 'c': ['x', 'y']}, {'c': ['R&D']}]}}
    """
    builder = _Builder(keep)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    try:
        for chunk in _mended(chunks):
            parser.Parse(chunk)
    except expat.ExpatError as error:
        raise PageError(f"not valid XML: {expat.ErrorString(error.code)} at line {error.lineno}") from None
    if not builder.is_complete:
        raise PageError("truncated: its XML breaks off before the end")
    return builder.result()


def _mended(chunks: Iterable[str]) -> Iterator[str]:
    rest, has_begun = "", False
    for chunk in chunks:
        text = rest + chunk if has_begun else chunk.lstrip("\ufeff \t\r\n")
        has_begun = has_begun or bool(text)
        cut = text.rfind("&", -_LONGEST_REFERENCE)  # a reference may go on in the next chunk
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield _FORBIDDEN.sub("", _OTHER_AMPERSAND.sub("&amp;", text))
    yield rest.replace("&", "&amp;")


class _Open:
    """An element whose end has not been read."""

    __slots__ = ("entries", "has_text", "pieces", "tag")

    def __init__(self, tag: str, entries: dict[str, Any]) -> None:
        self.tag, self.entries = tag, entries
        self.pieces: list[str] = []
        self.has_text = False


class _Builder:
    def __init__(self, keep: Callable[[str], str]) -> None:
        self._keep, self._count = keep, 0
        self._open = [_Open("", {})]
        self._repeated: dict[str, set[str]] = {}  # by the parent's tag

    @property
    def is_complete(self) -> bool:
        return len(self._open) == 1 and self._count > 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if len(self._open) > MAX_DEPTH or self._count > MAX_ELEMENTS:
            raise PageError(f"its XML has more than {MAX_DEPTH} levels or {MAX_ELEMENTS:,} elements")
        entries = {
            _local(name): self._value(value)
            for name, value in attributes.items()
            if value and not name.startswith("xmlns")
        }
        self._open.append(_Open(_local(tag), entries))

    def text(self, text: str) -> None:
        element = self._open[-1]
        element.has_text = element.has_text or not text.isspace()
        if element.has_text:
            element.pieces.append(text)

    def end(self, _tag: str) -> None:
        element = self._open.pop()
        parent, tag, entries = self._open[-1], element.tag, element.entries
        value: Any = entries
        if text := "".join(element.pieces):
            if parent.has_text:  # markup within a sentence
                parent.pieces.append(text)
                return
            value = self._value(text)
            if "name" in entries and len(entries) < 3:  # <param name="Colour">Red</param>
                named = parent.entries.setdefault(tag, {})
                if type(named) is dict:
                    named.setdefault(intern(entries["name"]), value)
                    return
            value = entries | {TEXT: value} if entries else value
        if value:
            self._add(parent, tag, value)

    def result(self) -> dict[str, Any]:
        pending = [("", self._open[0].entries)]
        while pending:
            tag, entries = pending.pop()
            repeated = self._repeated.get(tag, ())
            for key, value in entries.items():
                if type(value) is list:
                    pending += [(key, one) for one in value if type(one) is dict]
                    continue
                if key in repeated:
                    entries[key] = [value]
                if type(value) is dict:
                    pending.append((key, value))
        return self._open[0].entries

    def _add(self, parent: _Open, tag: str, value: Any) -> None:
        known = parent.entries.setdefault(tag, value)
        if type(known) is list:
            known.append(value)
        elif known is not value and (type(value) is dict or known != value):
            parent.entries[tag] = [known, value]
            self._repeated.setdefault(parent.tag, set()).add(tag)

    def _value(self, text: str) -> str:
        if "&" in text:  # an ampersand within CDATA was escaped too
            text = _REFERENCE.sub(lambda found: html.unescape(found[0]), text.replace("&amp;", "&"))
        return self._keep(text.strip())


def _local(name: str) -> str:
    return intern(name.rpartition(":")[2])
