"""Reads the JSON and the JavaScript literals in a script. Nothing is executed.

The reader never fails. What is not a literal, such as a call, reads as None, and an object that breaks off
keeps the entries that were whole. So each character is read about once, whatever the script holds.
chompjs cannot replace it: that drops a whole object for one call or sum, and reads no JSON within strings.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

MAX_DEPTH = 100
MAX_CODE_CHARACTERS = 5_000_000  # callers give no more, since this is far slower than a JSON decoder

_JSON = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_MOST_JSON_FAILURES = 30  # each costs a pass over the script
_STRING = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)"""
_GAP = r"(?:\s++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_TOKEN = re.compile(
    rf"""{_GAP}(?:(?P<string>{_STRING})|(?P<unclosed>["'`].*)|(?P<number>-?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)"""
    r"""(?:[eE][-+]?[0-9]++)?(?![\w$]))|(?P<name>[\w$]++|![01])|(?P<mark>.)|(?P<end>\Z))""",
    re.DOTALL,
)
_START = re.compile(
    r"""\{\s*+(?:["']|[\w$]++\s*+:|/[/*])|\[\s*+(?:\{|\[\s*+")"""
    r"""|["'`](?:\[?\{\s*+\\|\[?\{"|\[\[\\|(?:%5B)?%7B|\\(?:x|u00)[57][bB])"""
    r"|\(function\((?P<parameters>[\w$,]*+)\)\{(?=return ?\{|[\w$]++[.\[][\w$]++\]?=)"
)
_NAME_BEFORE = re.compile(r"([A-Za-z_$][\w$]*)(?:\[\w*\]|\.push|\W)*$")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_CONSTANTS = {"true": True, "false": False, "!0": True, "!1": False}
_ENDS = frozenset({",", "}", "]", ")", ";", ""})


def literals_in(script: str) -> Iterator[tuple[str, Any]]:
    """Each outermost object or array, and each string that may hold one, with the name that precedes it.

    >>> list(literals_in("var shop = {items: [{name: 'Tea', price: 2.5, at: new Date(1, 2)},]}; go()"))
    [('shop', {'items': [{'name': 'Tea', 'price': 2.5, 'at': None}]})]
    """
    reader = _LiteralReader(script)
    while start := _START.search(script, reader.at):
        before = script[max(0, start.start() - 60) : start.start()].replace("JSON.parse", "")
        name = _NAME_BEFORE.search(before)
        if start["parameters"] is None:
            reader.at = start.start()
            value = reader.literal(0)
        else:
            value = reader.function_result(start.end(), start["parameters"].split(","))
        reader.at = max(reader.at, start.start() + 1)
        if value:
            yield name[1] if name else "", value


class _LiteralReader:
    def __init__(self, script: str) -> None:
        self.script, self.at = script, 0
        self._json_failures = 0
        self._variables: dict[str, Any] = {}

    def literal(self, depth: int) -> Any:
        token = self._peek()
        kind, text = token.lastgroup, token[token.lastgroup or 0]
        if kind in ("mark", "end") and (text not in ("{", "[") or depth >= MAX_DEPTH):
            return None
        self.at = token.end()
        if kind == "string":
            return _unquoted(text)
        if kind == "number":
            return float(text) if len(text) > 20 or not text.lstrip("-").isdigit() else int(text)
        if kind == "name":
            if text == "JSON" and self.script.startswith(".parse(", self.at):
                self.at += len(".parse(")
                held = self.literal(depth + 1) if depth < MAX_DEPTH else None
                self._take(")")
                return held
            return self._variables.get(text, _CONSTANTS.get(text))
        return self._container(text, depth) if kind == "mark" else None

    def function_result(self, body: int, parameters: list[str]) -> Any:
        """The result of `(function(a,b){a.x=b;return {y:a}}({},1))`, as Nuxt 2 and SvelteKit share values."""
        self.at = body
        self._skip_to(frozenset("}"))
        self._take("}")
        self._take(")")
        if not self._take("("):
            return None
        arguments = self._array(0, ")")
        end, self.at = self.at, body
        self._variables = dict(zip(parameters, arguments, strict=False))
        while (name := self._peek()["name"]) and name != "return":
            self._assign()
        result = self.literal(0) if self._take("return") else None
        self._variables, self.at = {}, max(end, self.at)
        return result

    def _assign(self) -> None:
        target, key = self.literal(0), None
        if self._take(".") or self._take("["):
            key = self._key()
            self._take("]")
        if key is not None and self._take("="):
            value = self._value(0)
            if isinstance(target, dict):
                target[key] = value
            elif isinstance(target, list):
                target.append(value)
        self._skip_to(frozenset(";}"))
        self._take(";")

    def _container(self, opening: str, depth: int) -> Any:
        if self._json_failures < _MOST_JSON_FAILURES and not self._variables:
            head = self.script[self.at : self.at + 80].lstrip("[{ \t\r\n")
            if head.startswith('"'):
                try:
                    value, self.at = _JSON.raw_decode(self.script, self.at - 1)
                    return value
                except (ValueError, RecursionError):
                    self._json_failures += 1
        return self._object(depth) if opening == "{" else self._array(depth, "]")

    def _object(self, depth: int) -> dict[str, Any]:
        entries = {}
        while not self._take("}"):
            key = self._key()
            if key is not None and self._take(":"):
                entries[key] = self._value(depth + 1)
            else:  # a method, a spread or a shorthand
                self._skip_to(_ENDS)
            if not self._take(","):
                self._take("}")
                break
        return entries

    def _array(self, depth: int, closing: str) -> list[Any]:
        entries = []
        while not self._take(closing):
            entries.append(self._value(depth + 1))
            if not self._take(","):
                self._take(closing)
                break
        return entries

    def _key(self) -> str | None:
        token = self._peek()
        if token.lastgroup not in ("string", "name", "number"):
            return None
        self.at = token.end()
        return _unquoted(token["string"]) if token["string"] else token[token.lastgroup]

    def _value(self, depth: int) -> Any:
        """A literal, unless it is only the start of an expression or the script ends inside it."""
        is_array_call = self._peek()["name"] == "Array"
        value = self.literal(depth)
        following = self._peek()
        if following["mark"] in _ENDS:
            return value
        if following.lastgroup == "end":
            return value if isinstance(value, dict | list) else None
        self._skip_to(_ENDS)
        return [] if is_array_call else None

    def _skip_to(self, ends: frozenset[str]) -> None:
        """Go on to the next of these marks outside brackets, or to a closing bracket with no opening."""
        depth = 0
        for token in _TOKEN.finditer(self.script, self.at):
            if mark := token["mark"]:
                if not depth and (mark in ends or mark in ")]}"):
                    return
                depth += (mark in "([{") - (mark in ")]}")
            self.at = token.end()

    def _peek(self) -> re.Match[str]:
        token = _TOKEN.match(self.script, self.at)
        assert token  # the pattern matches any character, and the end
        return token

    def _take(self, text: str) -> bool:
        token = self._peek()
        is_there = text in (token["mark"], token["name"])
        if is_there:
            self.at = token.end()
        return is_there


def _unquoted(string: str) -> str:
    r"""
    >>> _unquoted(r"'caf\xe9 \ud83d\ude00 d\'or'")
    "café 😀 d'or"
    """
    if "\\" not in string:
        return string[1:-1]
    if string[0] == '"':
        try:
            return str(_JSON.decode(string))
        except ValueError:
            pass  # JavaScript has more escapes
    text = _ESCAPE.sub(_character, string[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(escape[4], escape[4])
