"""What the stages of one run share."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from fiex_pipeline.api.batch import PAGES_WORTH_A_POOL
from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.parallel import Executor
from fiex_pipeline.parallel.executors import InlineExecutor
from fiex_pipeline.quality.gold import read_gold
from fiex_pipeline.runner.known_packs import KnownPacks
from fiex_pipeline.runner.plan import Plan
from fiex_pipeline.runner.stage import Byproduct, Stage
from fiex_pipeline.runner.survey import Survey
from fiex_pipeline.store import page_errors
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.results import PageKey
from fiex_plugins.errors import FiexError
from fiex_plugins.faults import FaultLog


class RunContext:
    """One run's draft, plan and workers, and what its stages have done so far."""

    def __init__(self, draft: Draft, request: Request, executor: Executor, listener: Listener) -> None:
        self.draft = draft
        self.request = request
        self.listener = listener
        self.gold = read_gold(request.gold) if request.gold else None
        self.survey: Survey | None = None  # None until, and unless, the paths are scanned
        self.redone: dict[str, int] = {}  # by stage
        self.relabelled: set[str] = set()  # collections
        # By stage, what the run fails for once it has published.
        self.failures: dict[str, list[str]] = defaultdict(list)
        self.after_publishing: list[Callable[[], None]] = []
        self.errors_before = set(page_errors.stored(draft.reader))
        self.faults = FaultLog(listener.warn)
        self.doubtful: dict[Stage, set[PageKey]] = defaultdict(set)  # the pages of parts that met a fault
        self._executor = executor

    @cached_property
    def plan(self) -> Plan:
        """Made once the pages are in."""
        return Plan(
            self.draft.reader, self.request, KnownPacks(self.draft.reader, self.listener), self.listener
        )

    def update(self, stage: Stage) -> int:
        """Bring a stage up to date, once a run."""
        if stage.name not in self.redone:
            try:
                self.redone[stage.name] = stage.update(self)
            except FiexError as error:
                if not stage.fails_alone:
                    raise
                self.redone[stage.name] = 0
                self.failures[stage.name].append(str(error))
            if self.redone[stage.name] and not isinstance(stage, Byproduct):
                self.draft.release_memory()
        return self.redone[stage.name]

    def executor_for(self, pages: int) -> Executor:
        is_free_to_choose = self.request.workers is None and self._executor.shares_disk
        return InlineExecutor() if is_free_to_choose and pages < PAGES_WORTH_A_POOL else self._executor
