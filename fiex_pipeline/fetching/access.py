"""What a watch may ask for, and the headers, cookies and proxy with which it asks."""

from typing import Any

from scrapy import Request

from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources import secrets, urls
from fiex_plugins.errors import FiexError


class NotFetched(Exception):
    """A request that got no response. The message is the cause, for the user."""

    def __init__(self, ending: Ending, cause: str, may_pass: bool = False) -> None:
        super().__init__(cause)
        self.ending = ending
        self.may_pass = may_pass  # it is a fault of the moment, which says nothing of the page


def no_answer(error: Exception) -> str:
    detail = " ".join(str(error).split()) or type(error).__name__
    if "certificate verify failed" in detail or "VerificationError" in detail:
        return "the store's certificate cannot be verified"
    if "OpenSSL" in detail:
        return "no secure connection could be made. If the store has no https, begin its address with http://"
    if "twisted.python.failure" in detail:
        return "no answer from the store (the connection was closed)"
    return f"no answer from the store ({detail})"


def host_key(url: str) -> str:
    """What one pace applies to."""
    parts = urls.parse(url)
    return f"{parts.site}:{parts.port}"


class Access:
    """A watch's settings with their variables' values. Raises FiexError where one is not set."""

    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        fields = [*watch.headers.items(), *watch.cookies.items()]
        self.secrets = secrets.Secrets(watch.address, fields, watch.proxy)
        address = secrets.expand_address(watch.address)
        self.url = urls.normalise(address)
        self.proxy = secrets.expand(watch.proxy) if watch.proxy else None
        if self.proxy and not urls.parse(self.proxy).is_web:
            raise FiexError("proxy must be the address of an HTTP proxy, beginning with http")
        self.headers = {name: secrets.expand(value).strip() for name, value in watch.headers.items()}
        self.cookies = secrets.cookies_in(self.headers.pop("Cookie", ""))
        self.cookies |= {name: secrets.expand(value).strip() for name, value in watch.cookies.items()}
        parts = urls.parse(address)
        if parts.user or parts.password:
            self.headers["Authorization"] = f"Basic {secrets.basic_credentials(parts)}"
        # A store may answer a header, a proxy or a cookie with a cookie that chooses the branch.
        self.jar = (watch.folder, self.proxy, *self.headers.items(), *self.cookies.items())

    def is_own(self, url: str) -> bool:
        return urls.is_within_site(url, self.url)

    def is_render_host(self, url: str) -> bool:
        return urls.parse(url).is_web and urls.parse(url).host in self.watch.render_hosts

    def meta(self, url: str) -> dict[str, Any]:
        """Without a proxy of the watch's, Scrapy takes that of the environment."""
        proxy = {"proxy": self.proxy} if self.proxy else {}
        return {"access": self, "cookiejar": self.jar, "download_slot": host_key(url), **proxy}

    def may_send_settings_to(self, url: str) -> bool:
        is_downgrade = (urls.parse(self.url).scheme, urls.parse(url).scheme) == ("https", "http")
        return self.is_own(url) and not is_downgrade


class HeadersMiddleware:
    """Decides anew at each redirect which of the watch's headers, cookies and validators a request has."""

    def process_request(self, request: Request) -> None:
        access: Access = request.meta["access"]
        validated_url, validators = request.meta.get("validators", (None, {}))
        for name in (*access.headers, *validators):
            request.headers.pop(name, None)
        if urls.normalise(request.url) == validated_url:
            request.headers.update(validators)
        if request.meta.get("is_robots") or not access.may_send_settings_to(request.url):
            return
        request.headers.update(access.headers)
        if access.cookies:  # they overrule those of the same names that the store has set
            cookies = secrets.cookies_in((request.headers.get("Cookie") or b"").decode(errors="replace"))
            pairs = (cookies | access.cookies).items()
            request.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in pairs)
