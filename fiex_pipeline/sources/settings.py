"""`fiex.yaml`: what a folder says about all the pages below it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args, get_type_hints

from fiex_pipeline.model.source import Selectors, Settings
from fiex_pipeline.sources import comparison_settings, urls, watches
from fiex_pipeline.sources.currency_setting import currency_setting
from fiex_plugins.errors import FiexError
from fiex_plugins.files import parse_yaml, read_text

FILE_NAMES = ("fiex.yaml", "fiex.yml")
_OWN_KEYS = (*watches.KEYS, *comparison_settings.KEYS, "alerts")
_ADDRESS = re.compile(r"(://)(?!shop\.example/)[^\s']+")  # but for the one that messages give as an example


def settings_of(folder: Path) -> Settings:
    """What the files in `folder` and in all the folders above it say. The nearest has the last word."""
    settings = Settings()
    for ancestor in (*reversed(folder.parents), folder):
        for path in own_files(ancestor):
            settings = apply_file(settings, path)
    return settings


def apply_file(inherited: Settings, path: Path) -> Settings:
    return apply_text(inherited, read_text(path), path)


def apply_text(inherited: Settings, text: str, path: Path) -> Settings:
    values = _values(text, path)
    with naming(path):
        watches.read_watches(values, path.parent)  # so that a mistake is told before the day of the fetch
        comparison_settings.read_comparison(values, path.parent)
        return apply_values(
            inherited, {key: values[key] for key in values if key not in _OWN_KEYS}, path.parent
        )


def own_settings(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The folder's own fiex.yaml, if it has one, and its values by key.

    What to fetch and whom to alert are read from here when needed. They are no part of `Settings`, which
    the database stores, since an address can hold a secret.
    """
    for path in own_files(folder):
        yield path, _values(read_text(path), path)


def own_files(folder: Path) -> list[Path]:
    return [folder / name for name in FILE_NAMES if _exists(folder / name)]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except FiexError as error:
        raise FiexError(f"{path}: {_without_addresses(str(error))}") from None


def _without_addresses(message: str) -> str:
    """An alert's address can hold a secret, and a slip in the file can put it under any key.

    >>> _without_addresses("delay must be a number, not '2 notify:tgram://token/chat', as https://shop.example/")
    "delay must be a number, not '2 notify:tgram://…', as https://shop.example/"
    """
    return _ADDRESS.sub(r"\1…", message)


def _values(text: str, path: Path) -> dict[str, Any]:
    document = parse_yaml(text, path) or {}
    with naming(path):
        if not isinstance(document, dict):
            raise FiexError("expected lines such as 'currency: BRL'")
        return {
            _known_key(str(key), [*_READERS, "select", *_OWN_KEYS]): value for key, value in document.items()
        }


def apply_values(inherited: Settings, values: dict[str, Any], folder: Path) -> Settings:
    """An empty value takes back what was inherited."""
    changes: dict[str, Any] = {}
    for key, value in values.items():
        if value is None or value == "":
            changes[key] = getattr(Settings(), key)
        elif key == "select":
            changes[key] = _selectors(inherited.select or Selectors(), value)
        elif isinstance(value, str):
            changes[key] = _READERS[key](value.strip())
        else:
            raise FiexError(f"{key} must be one piece of text, with nothing indented below it")
    if changes.get("pack") and (folder / changes["pack"] / "pack.yaml").is_file():
        changes["pack"] = str((folder / changes["pack"]).resolve())
    return replace(inherited, **changes)


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except PermissionError:
        return False


def _known_key(written: str, known: list[str]) -> str:
    key = re.sub(r"[- ]", "_", written.strip().lower())
    if key in known:
        return key
    hint = "".join(f" Did you mean '{close}'?" for close in get_close_matches(key, known, 1))
    raise FiexError(f"unknown setting '{written}'.{hint} The settings are: {', '.join(known)}")


def _base_url(text: str) -> str:
    if urls.parse(text).is_web:
        return text
    raise FiexError(f"base_url must be a whole address such as https://shop.example/, not '{text}'")


def _selectors(inherited: Selectors, values: object) -> Selectors | None:
    if not isinstance(values, dict):
        raise FiexError("select must name fields, such as 'select: {price: .price}'")
    names = [field.name for field in fields(Selectors)]
    changes = {_known_key(str(written), names): value for written, value in values.items()}
    selectors = replace(inherited, **{name: _selector(name, css) for name, css in changes.items()})
    return None if selectors == Selectors() else selectors


def _selector(name: str, css: object) -> str | None:
    from cssselect import HTMLTranslator, SelectorError

    if not css:  # as where YAML has taken "#price" for a comment
        raise FiexError(
            f"select: {name} is empty. Put a selector that begins with # in quotes, or write: none"
        )
    if not isinstance(css, str):
        raise FiexError(f"select: {name} must be one CSS selector. Put it in quotes if it has brackets")
    try:
        return css.strip() if css != "none" and HTMLTranslator().css_to_xpath(css) else None
    except SelectorError as error:
        raise FiexError(
            f"select: {name}: '{css}' is not a CSS selector that FIEX can use ({error})"
        ) from None


def check_choice(key: str, value: str) -> str:
    """For a setting whose type in `Settings` lists its values."""
    choices = get_args(get_type_hints(Settings)[key])
    if value not in choices:
        raise FiexError(f"{key} must be {' or '.join(map(repr, choices))}, not '{value}'")
    return value


def _choice(key: str) -> Callable[[str], str]:
    return lambda text: check_choice(key, text.lower())


_READERS: dict[str, Callable[[str], str]] = {
    "store": str,
    "currency": currency_setting,
    "base_url": _base_url,
    "pack": str,
    **{key: _choice(key) for key in ("price", "keep", "variants")},
}
