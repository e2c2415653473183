"""What keeps web pages, and other machines, from driving the server."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from urllib.parse import urlsplit

from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from simulator.kernel.models import Json
from worldseq.server.incoming import headers_of
from worldseq.server.settings import ServerSettings, is_loopback

ErrorShape = Callable[[int, str], Json]
"""An API's error body for a status and a message."""

_SERVED_WHEN_EXPOSED = ("/admin", "/v1")


def section_of(path: str) -> str:
    """The first segment of a URL's path: `/admin` for `/admin/worlds`."""
    return "/" + path[1:].partition("/")[0]


def refusal(shapes: Mapping[str, ErrorShape], path: str, status: int, message: str) -> Response:
    """An error in the shape of the API that the path belongs to, or else in plain text."""
    if shape := shapes.get(section_of(path)):
        return JSONResponse(shape(status, message), status)
    return PlainTextResponse(message, status, {"X-Content-Type-Options": "nosniff"})


class Guards:
    """Middleware that refuses a foreign Host or Origin, and answers 503 when the server stops."""

    def __init__(
        self,
        app: ASGIApp,
        settings: ServerSettings,
        shapes: Mapping[str, ErrorShape],
        own_apps: Mapping[str, ASGIApp],
    ) -> None:
        self._app, self._settings, self._shapes, self._own_apps = app, settings, shapes, own_apps
        self._exposed = settings.exposed
        self._public = urlsplit((settings.public_url or "").lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path, begun = scope["path"], False

        def watched(message: Message) -> Awaitable[None]:
            nonlocal begun
            begun = True
            return send(message)

        answer = self._own_apps.get(section_of(path), self._app)
        if objection := self._objection(scope):
            answer = refusal(self._shapes, path, *objection)
        try:
            await answer(scope, receive, watched)
        except asyncio.CancelledError:  # only a server that is stopping cancels a request
            if begun:
                await send({"type": "http.response.body"})
            else:
                await refusal(self._shapes, path, 503, "The server stopped.")(scope, receive, send)

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = headers_of(scope)
        host = headers.get("host", "").lower()
        # A foreign Host is how a page reaches a local port under its own name (DNS rebinding).
        if section_of(scope["path"]) in _SERVED_WHEN_EXPOSED:
            if not (self._settings.auth_required or self._is_ours(_name(host), scope)):
                return 403, (
                    "This Host is refused while auth is off. Use localhost, set an admin token, "
                    "or name the host in WORLDS_PUBLIC_URL."
                )
        elif self._exposed:
            return 404, "Not found. Only /admin and /v1 are served beyond loopback."
        elif not all(is_loopback(_name(h)) for h in (host, headers.get("x-forwarded-host", host))):
            return 403, "This Host is refused. Use localhost or 127.0.0.1."
        origin = headers.get("origin")
        if origin is not None and not self._is_own_origin(origin.lower(), host):
            return 403, "Requests from other sites are refused: this Origin is not the server's."
        return None

    def _is_ours(self, name: str, scope: Scope) -> bool:
        reached_at = (scope.get("server") or (None,))[0]
        return name in (reached_at, self._settings.host, self._public.hostname) or is_loopback(name)

    def _is_own_origin(self, origin: str, host: str) -> bool:
        public = f"{self._public.scheme}://{self._public.netloc}" if self._public.netloc else None
        return origin in (f"http://{host}", f"https://{host}", public)


def _name(host: str) -> str:
    """A Host header without its port."""
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdigit() else host).removeprefix("[").removesuffix("]")
