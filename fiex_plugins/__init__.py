"""What a FIEX plugin needs: the `hookimpl` marker, and the types that its functions take and give."""

from typing import TYPE_CHECKING

from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Attribute, Matcher, Normaliser, Pack, RecordStartRule, Token

if TYPE_CHECKING:
    from fiex_plugins.hooks import hookimpl

__all__ = ["Attribute", "FiexError", "Matcher", "Normaliser", "Pack", "RecordStartRule", "Token", "hookimpl"]


def __getattr__(name: str) -> object:
    # pluggy is imported on first use, to keep `fiex --help` quick.
    if name == "hookimpl":
        from fiex_plugins.hooks import hookimpl

        return hookimpl
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
