"""The resource that all the assets of a run share: its settings, its workers and its draft."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

import dagster as dg
from pydantic import Field, PrivateAttr

from fiex_pipeline.build.build import Build
from fiex_pipeline.model.run import DEFAULT_DB, Listener, Request, default_path
from fiex_pipeline.parallel import open_executor
from fiex_pipeline.store.draft import Draft
from fiex_plugins.errors import FiexError

PATH_VARIABLE = "FIEX_PATH"
DB_VARIABLE = "FIEX_DB"


class Pipeline(dg.ConfigurableResource["Pipeline"]):
    """What to run, and where its results go."""

    path: str | None = Field(None, description="A folder of saved pages, or one file. Unset means the UI's.")
    db: str | None = Field(None, description="The DuckDB file. Unset means the UI's.")
    collections: list[str] = Field([], description="The collections to work on. Empty means all.")
    pack: str | None = Field(
        None,
        description="A pack's name or folder, or '' to let the text choose. Unset keeps the last choice.",
    )
    method: Literal["last", "auto", "text", "thesis"] = Field(
        "last", description="'last' is the method that each collection was last run with, at first auto."
    )
    workers: int | None = Field(None, description="How many processes to use. Unset means one a core.")
    scheduler: str | None = Field(None, description="A Dask scheduler's address, to do the work there.")
    gold: str | None = Field(None, description="A gold file to score the offers against.")
    strict: bool = Field(False, description="Fail the run on a bad page or a failed check.")
    listener: dg.ResourceDependency[Listener]

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _build: Build | None = PrivateAttr(None)
    _finished_steps: set[str] = PrivateAttr(default_factory=set)

    # A run's config replaces all the fields, so one that names only `collections` must still find these two.
    def pages_path(self) -> Path:
        return Path(self.path or os.environ.get(PATH_VARIABLE) or default_path())

    def db_path(self) -> Path:
        return Path(self.db or os.environ.get(DB_VARIABLE) or DEFAULT_DB)

    def teardown_after_execution(self, context: dg.InitResourceContext) -> None:
        self._held.close()

    @contextmanager
    def step(self, context: dg.AssetExecutionContext) -> Iterator[Build]:
        """The run's work. The last step publishes it, and only if every other has succeeded.

        Teardown cannot publish: it is not told of a failed step, and its errors leave the run green.
        """
        try:
            build = self._open()
            with build.draft.explained_errors():
                yield build
                self._finished_steps.add(context.op_def.name)
                if self._finished_steps >= _selected_steps(context):
                    _publish(context, build)
        except FiexError as error:
            raise dg.Failure(str(error), allow_retries=False) from error

    def _open(self) -> Build:
        if self._build is None:
            listener = Listener(self._warn, self.listener.progress)
            method = None if self.method == "last" else self.method
            gold = Path(self.gold) if self.gold else None
            request = Request(
                self.pages_path(), tuple(self.collections), method, self.pack, gold, self.workers
            )
            with ExitStack() as opened:
                executor = opened.enter_context(open_executor(self.workers, self.scheduler))
                draft = opened.enter_context(Draft(self.db_path(), listener.warn))
                self._build = Build(draft, request, executor, listener)
                self._held = opened.pop_all()
        return self._build

    def _warn(self, text: str) -> None:
        dg.get_dagster_logger().warning(text)
        self.listener.warn(text)


def _publish(context: dg.AssetExecutionContext, build: Build) -> None:
    stale = build.mark_stale()
    context.log.info(f"Published {build.draft.path}" if build.draft.publish() else "Nothing had changed")
    for stage, snapshots in stale.items():
        context.log.warning(f"{stage} is out of date. The table stale_stages says where")
        context.log_event(dg.AssetObservation(stage, "Out of date", metadata={"stale_snapshots": snapshots}))


def _selected_steps(context: dg.AssetExecutionContext) -> set[str]:
    return set(context.run.step_keys_to_execute or (node.name for node in context.job_def.graph.nodes))
