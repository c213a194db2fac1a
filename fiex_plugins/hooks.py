"""The hooks that a plugin may implement. All are optional."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterable, Mapping
from pathlib import Path

import pluggy

from fiex_plugins.pack import Matcher, Normaliser, RecordStartRule

PROJECT = "fiex"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class Hooks:
    """Not a Protocol: once Twisted is imported, those have an attribute that pluggy 1.5 fails on."""

    @hookspec
    def register_packs(self) -> Iterable[Path]:
        """The folders of the plugin's packs."""

    @hookspec
    def register_record_start_rules(self) -> Mapping[str, RecordStartRule]:
        """Rules, by the name that a pack gives under `record_start`."""

    @hookspec
    def register_matchers(self) -> Mapping[str, Matcher]:
        """Functions that find values, by the name that an attribute gives under `matchers`."""

    @hookspec
    def register_normalisers(self) -> Mapping[str, Normaliser]:
        """Functions that type values, by the name that an attribute gives as its `normaliser`."""
