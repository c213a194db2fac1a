"""Finding plugins, and gathering what their hooks register."""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from fiex_plugins import builtin
from fiex_plugins.guards import Guard, GuardedMatcher, GuardedNormaliser, GuardedRule
from fiex_plugins.hooks import PROJECT, Hooks

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = "built-in"

Warn = Callable[[str], None]


class Function(NamedTuple):
    function: Callable[..., Any]
    origin: str
    version: str  # of its plugin and its source file, for fingerprints


Functions = dict[str, Function]


class Source(NamedTuple):
    """Where a pack is from."""

    folder: Path
    origin: str
    version: str = ""


@dataclass
class Extensions:
    """All that plugins have registered."""

    packs: list[Source] = field(default_factory=list)
    rules: Functions = field(default_factory=dict)
    matchers: Functions = field(default_factory=dict)
    normalisers: Functions = field(default_factory=dict)


def load_extensions(warn: Warn) -> Extensions:
    """A plugin that fails in any hook is left out whole. Of two functions with one name, the first stays."""
    extensions = _call_hooks(builtin, BUILT_IN, "")
    for entry_point in _entry_points():
        origin, version = _describe(entry_point)
        try:
            found = _call_hooks(entry_point.load(), origin, version)
        except (Exception, SystemExit) as error:  # a stranger's code may raise anything
            warn(f"skipped the {origin}: {type(error).__name__}: {error}")
            continue
        extensions.packs += found.packs
        _add("record-start rule", GuardedRule, found.rules, extensions.rules, warn)
        _add("matcher", GuardedMatcher, found.matchers, extensions.matchers, warn)
        _add("normaliser", GuardedNormaliser, found.normalisers, extensions.normalisers, warn)
    return extensions


def _entry_points() -> list["EntryPoint"]:
    if not any(map(_may_hold_plugin, sys.path)):
        return []
    from importlib.metadata import entry_points

    return sorted(entry_points(group=PROJECT), key=lambda entry_point: entry_point.name)


def _may_hold_plugin(place: str) -> bool:
    """A glance that spares most commands importlib.metadata, which costs as much as reading every pack."""
    try:
        packages = [name for name in os.listdir(place or ".") if name.lower().endswith("-info")]  # noqa: PTH208
    except OSError as error:
        return isinstance(error, NotADirectoryError)  # a zip file
    for package in packages:
        with suppress(OSError):
            if f"[{PROJECT}]".encode() in Path(place, package, "entry_points.txt").read_bytes():
                return True
    return False


def _describe(entry_point: "EntryPoint") -> tuple[str, str]:
    package = entry_point.dist
    version = f"{package.name} {package.version}" if package else entry_point.value
    return f"plugin {entry_point.name} ({version})", version


def _call_hooks(plugin: object, origin: str, version: str) -> Extensions:
    """Each plugin has a manager of its own, so that every result and every failure has a known owner."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise ValueError("it has no function marked with @fiex_plugins.hookimpl")
    hook = manager.hook
    return Extensions(
        packs=[
            Source(Path(folder), origin, version)
            for found in hook.register_packs()
            for folder in _many(found)
        ],
        rules=_functions(hook.register_record_start_rules(), origin, version),
        matchers=_functions(hook.register_matchers(), origin, version),
        normalisers=_functions(hook.register_normalisers(), origin, version),
    )


def _many(folders: Iterable[Path] | Path | str) -> Iterable[Path | str]:
    return [folders] if isinstance(folders, str | Path) else folders


def _functions(results: list[Mapping[str, Callable[..., Any]]], origin: str, version: str) -> Functions:
    functions = {}
    for result in results:
        if not isinstance(result, Mapping) or not all(map(callable, result.values())):
            raise TypeError("a hook must return a dict of names and functions")
        for name, function in result.items():
            try:
                pickle.dumps(function)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise TypeError(f"'{name}' must be a module-level function, for workers to import") from error
            functions[name] = Function(function, origin, f"{version} {_source_digest(function)}")
    return functions


def _source_digest(function: Callable[..., Any]) -> str:
    """So that editing a plugin under development redoes the work, with no new version number."""
    file = getattr(sys.modules.get(getattr(function, "__module__", "")), "__file__", None)
    return hashlib.sha256(Path(file).read_bytes()).hexdigest() if file and Path(file).is_file() else ""


def _add(kind: str, guard: type[Guard], found: Functions, known: Functions, warn: Warn) -> None:
    for name, (function, origin, version) in found.items():
        description = f"{kind} '{name}' of the {origin}"
        if name in known:
            warn(f"name clash: the {description} is ignored; {known[name].origin} has one")
        else:
            known[name] = Function(guard(function, description), origin, version)
