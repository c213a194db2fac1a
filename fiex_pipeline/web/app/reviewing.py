"""Answering whether two things are one product."""

from msgspec import Struct

from fiex_pipeline.store.overview.reading import Row
from fiex_pipeline.web.app.jobs import Jobs
from fiex_pipeline.web.app.workspace import Workspace
from fiex_plugins.errors import FiexError

# People answer in bursts, and one run applies them all.
_SECONDS_BEFORE_A_RUN = 5
_MOST_LISTED = 1000


class Reply(Struct):
    id: str
    is_same: bool


class Reviewing:
    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        self._workspace, self._jobs = workspace, jobs
        self._listed: dict[str, Row] = {}  # kept after a run, so that an answer can still be changed
        self._answered: set[str] = set()  # which the database may not know yet

    def count(self) -> int:
        return sum(pair["level"] == "possible" for pair in self._waiting())

    def pairs(self) -> list[Row]:
        """The doubtful ones first."""
        waiting = sorted(self._waiting(), key=lambda pair: pair["level"] != "possible")[:_MOST_LISTED]
        self._listed |= {pair["id"]: pair for pair in waiting}
        return waiting

    def answer(self, reply: Reply) -> None:
        # Matching is slow to import, and the app opens without it.
        from fiex_pipeline.matching.answers import Answer, OfferId, Sku
        from fiex_pipeline.runner.match import record_answers

        if not (pair := self._listed.get(reply.id)):
            raise FiexError("this pair is no longer listed. Reload the page")
        first = Sku(pair["sku"]) if pair["sku"] else OfferId(*pair["my_offer"])
        record_answers(
            self._workspace.db, [Answer(first, OfferId(*offer), reply.is_same) for offer in pair["offers"]]
        )
        self._answered.add(reply.id)
        folders = [self._workspace.published.folders[name] for name, _ in pair["offers"]]
        self._jobs.request(folders=folders, delay=_SECONDS_BEFORE_A_RUN)

    def _waiting(self) -> list[Row]:
        return [pair for pair in self._workspace.published.candidates if pair["id"] not in self._answered]
