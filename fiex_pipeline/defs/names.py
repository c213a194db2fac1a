"""What one set of definitions is called in Dagster. Two prefixes share no name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import dagster as dg

from fiex_plugins.errors import FiexError


@dataclass(frozen=True)
class DefinitionNames:
    prefix: tuple[str, ...] = ()
    job: str = "fiex_assets"
    fetching_job: str = "fiex_fetch_and_run"
    schedule: str = "fiex_daily"

    @classmethod
    def under(cls, key_prefix: str | Sequence[str] | None) -> "DefinitionNames":
        parts = [key_prefix] if isinstance(key_prefix, str) else key_prefix or ()
        prefix = tuple(each for part in parts for each in part.split("/") if each)
        if not all(re.fullmatch(r"[\w-]+", part, re.ASCII) for part in prefix):
            raise FiexError(f"key_prefix may hold only letters, digits, '_' and '-', not {key_prefix!r}")
        return cls(prefix)

    def key(self, stage: str) -> dg.AssetKey:
        return dg.AssetKey([*self.prefix, stage])

    def of(self, name: str) -> str:
        """The name of a job, resource, group or the like.

        >>> DefinitionNames.under("eu/price-watch").of("pipeline")
        'eu_price_watch_pipeline'
        """
        return "_".join([*self.prefix, name]).replace("-", "_")
