"""The settings of a run, as a Dagster resource: the keys of the launchpad."""

import os
from pathlib import Path
from typing import Literal

import dagster as dg
from pydantic import Field

from fiex_pipeline.model.run import DEFAULT_DB, Request, default_path

PATH_VARIABLE = "FIEX_PATH"
DB_VARIABLE = "FIEX_DB"


class Pipeline(dg.ConfigurableResource["Pipeline"]):
    """What to run, and where its results go."""

    path: str | None = Field(
        default=None, description="A folder of saved pages, or one file. Unset means the usual."
    )
    more_paths: list[str] = Field(default=[], description="Other folders or files to read in the same run.")
    db: str | None = Field(default=None, description="The DuckDB file. Unset means the usual.")
    collections: list[str] = Field(default=[], description="The collections to work on. Empty means all.")
    pack: str | None = Field(
        default=None,
        description="A pack's name or folder, or '' to let the text choose. Unset keeps the last choice.",
    )
    method: Literal["last", "auto", "text", "thesis"] = Field(
        default="last",
        description="'last' is the method that each collection was last run with, at first auto.",
    )
    variants: Literal["last", "settings", "shown", "all"] = Field(
        default="last",
        description="Which variants are offers. 'settings' follows fiex.yaml; 'last' keeps the last choice.",
    )
    workers: int | None = Field(
        default=None, description="How many processes to use. Unset means one a core."
    )
    scheduler: str | None = Field(
        default=None, description="A Dask scheduler's address, to do the work there."
    )
    gold: str | None = Field(default=None, description="A gold file to score the offers against.")
    strict: bool = Field(default=False, description="Fail the run on a bad page, a failed check or a fault.")
    reextract: bool = Field(
        default=False, description="Extract the pages of older snapshots again, from their files."
    )
    fetch: bool = Field(default=False, description="First fetch the `urls` of each fiex.yaml.")

    # A run's config replaces all the fields, so one that names only `collections` must still find the
    # path and the database that the definitions were built with: those of `usual`.
    def database(self, usual: "Pipeline") -> Path:
        return Path(self.db or usual.db or os.environ.get(DB_VARIABLE) or DEFAULT_DB)

    def request(self, usual: "Pipeline") -> Request:
        first = self.path or usual.path or os.environ.get(PATH_VARIABLE) or default_path()
        return Request(
            (Path(first), *map(Path, self.more_paths)),
            tuple(self.collections),
            None if self.method == "last" else self.method,
            self.pack,
            Path(self.gold) if self.gold else None,
            self.workers,
            self.scheduler,
            self.reextract,
            None if self.variants == "last" else "" if self.variants == "settings" else self.variants,
        )
