"""The app's routes, and the server that answers them."""

import inspect
import logging
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.web.app.guard import HOST, SameOriginOnly
from fiex_pipeline.web.app.jobs import Jobs
from fiex_pipeline.web.app.reviewing import Reviewing
from fiex_pipeline.web.app.workspace import Workspace
from fiex_pipeline.web.health import judge
from fiex_pipeline.web.page import page_html
from fiex_plugins.errors import FiexError

if TYPE_CHECKING:
    from fiex_pipeline.web.app.correcting import Correcting
    from fiex_pipeline.web.app.watching import Watching

FindWork = Callable[[], Callable[..., object]]

DEFAULT_PORT = 8420

_MOST_REQUEST_BYTES = 1_000_000
_JSON = msgspec.json.Encoder(decimal_format="number")


def app(
    path: str | PathLike[str] | None = None,
    *,
    db: str | PathLike[str] = DEFAULT_DB,
    port: int = DEFAULT_PORT,
    browser: bool = True,
) -> None:
    """Serve the app on 127.0.0.1 until it is interrupted, as `fiex app` does."""
    tell = logging.getLogger("fiex").info
    serve(None if path is None else Path(path), Path(db), port, browser, lambda line: tell("%r", line))


def serve(path: Path | None, db: Path, port: int, opens_browser: bool, tell: Callable[[str], None]) -> None:
    """Port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise FiexError(f"port {port}: {error.strerror}. Choose another with --port") from None
    with listener, suppress(KeyboardInterrupt):
        workspace = Workspace(path, db)
        port = listener.getsockname()[1]
        server, address = make_server(workspace, port, tell), f"http://{HOST}:{port}/"
        tell(f"The app is at {address} (pages in {workspace.root}, results in {db}). Ctrl-C stops.")
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])


def make_server(workspace: Workspace, port: int, tell: Callable[[str], None]) -> uvicorn.Server:
    jobs = Jobs(workspace, tell)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        jobs.start()
        yield
        jobs.stop()
        workspace.close()

    guard = Middleware(SameOriginOnly, port=port)
    starlette = Starlette(routes=_routes(workspace, jobs), middleware=[guard], lifespan=lifespan)
    config = uvicorn.Config(
        starlette,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def _routes(workspace: Workspace, jobs: Jobs) -> list[Route]:
    reviewing = Reviewing(workspace, jobs)

    # These two import the extractors, which would delay the app's opening by half a second.
    @cache
    def watching() -> "Watching":
        from fiex_pipeline.web.app.watching import Watching

        return Watching(workspace, jobs)

    @cache
    def correcting() -> "Correcting":
        from fiex_pipeline.web.app.correcting import Correcting

        return Correcting(workspace, jobs)

    def status() -> dict[str, object]:
        is_waiting, progress = jobs.is_waiting, replace(jobs.progress)  # first, so that no job ends unseen
        return {
            "version": workspace.published.version,
            "watches": workspace.watches,
            "health": judge(workspace.published.health, workspace.watches),
            "to_review": reviewing.count(),
            "problems": list(workspace.problems.values()),
            "job": progress,
            "is_waiting": is_waiting,
        }

    questions: dict[str, FindWork] = {
        "status": lambda: status,
        "alerts": lambda: watching().alerts,
        "pairs": lambda: reviewing.pairs,
        "page": lambda: correcting().explain,
    }
    actions: dict[str, FindWork] = {
        "check": lambda: watching().check_all,
        "watch/preview": lambda: watching().preview,
        "watch/add": lambda: watching().add,
        "watch/act": lambda: watching().act,
        "pairs/answer": lambda: reviewing.answer,
        "page/pick": lambda: correcting().pick,
        "page/effect": lambda: correcting().effect,
        "page/save": lambda: correcting().save,
    }
    return [
        Route("/", lambda _request: HTMLResponse(page_html("app"))),
        Route("/api/data", lambda _request: Response(workspace.published.data, media_type="text/plain")),
        *(Route(f"/api/{name}", _endpoint(find)) for name, find in questions.items()),
        *(Route(f"/api/{name}", _endpoint(find), methods=["POST"]) for name, find in actions.items()),
    ]


def _endpoint(find: FindWork) -> Callable[[Request], Awaitable[Response]]:
    """Does the work in a thread. The request is checked against the type of its parameter, if it has one."""

    def answer(given: object) -> object:
        work = find()
        types: list[Any] = [parameter.annotation for parameter in inspect.signature(work).parameters.values()]
        return work(*(msgspec.convert(given, each) for each in types))

    async def endpoint(request: Request) -> Response:
        try:
            given = (
                msgspec.json.decode(await _body(request))
                if request.method == "POST"
                else dict(request.query_params)
            )
            result, status = await run_in_threadpool(answer, given), 200
        except (FiexError, msgspec.MsgspecError, OSError) as error:
            result, status = {"error": str(error)}, 400
        return Response(_JSON.encode(result), status, media_type="application/json")

    return endpoint


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _MOST_REQUEST_BYTES:
            raise FiexError(f"a request may have at most {_MOST_REQUEST_BYTES:,} bytes")
    return body
