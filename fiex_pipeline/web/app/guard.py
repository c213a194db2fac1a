"""Keeps other web sites from reading the app or acting through it.

A page on any site can make the user's browser call 127.0.0.1, or point its own host name at that address.
"""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_RESPONSE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class SameOriginOnly:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        ports = [f":{port}", *[""] * (port == 80)]
        self._hosts = {name + each for name in (HOST, "localhost") for each in ports}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        answer = PlainTextResponse(refusal, 403) if refusal else self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"This app answers only at {HOST} and localhost."
        # A link on another site may open the app's page, which holds no data and does nothing by itself.
        is_link = (scope["method"], scope["path"], headers.get("sec-fetch-dest")) == ("GET", "/", "document")
        is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        if not (is_own or is_link) or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This app refuses requests from other sites."
        # No form can send JSON, so this holds in a browser that sends none of the headers above.
        is_json = headers.get("content-type", "").partition(";")[0].strip() == "application/json"
        return None if scope["method"] in ("GET", "HEAD") or is_json else "An action must be sent as JSON."
