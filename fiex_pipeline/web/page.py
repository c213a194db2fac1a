"""Puts the front end into one HTML page: its style sheet, its JavaScript modules and its data."""

import re
import secrets
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import Literal

from fiex_pipeline.formats import json_text

Form = Literal["report", "explain", "app"]

_STATIC = Path(__file__).with_name("static")
_ENTRIES = {"report": "report", "explain": "explain", "app": "app/main"}
_IMPORT = re.compile(r'\bfrom "([\w/]+)";$', re.MULTILINE)


def page_html(form: Form, data: str = "") -> str:
    """`data` is JSON, or lines of it. With its "<" escaped, no title can end the element that holds it."""
    sheets = ["style.css", *(["app/style.css"] if form == "app" else [])]
    return Template(_read("page.html")).substitute(
        form=form,
        nonce=secrets.token_hex(16),
        connect="'self'" if form == "app" else "'none'",
        style="\n".join(map(_read, sheets)),
        modules=json_text({"imports": _modules(_ENTRIES[form], {})}),
        entry=_ENTRIES[form],
        data=data.replace("<", "\\u003c"),
    )


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """An import map of a module and all that it imports. As data URLs, they need no bundler."""
    if name not in found:
        source = _read(f"{name}.js") + f"\n//# sourceURL={name}.js"
        found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
    return found


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
