"""The HTTP client under every provider's library. It alone holds the key, and reads each answer."""

import asyncio
import json
import re
import ssl
from collections.abc import Mapping
from contextlib import aclosing
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx2
import orjson

from campaigns.agents.models.answers import Answer, read_answer
from campaigns.agents.models.providers import Address, Api
from simulator.kernel.models import Json
from verification.formats.agent import is_loopback

MAX_RESPONSE_BYTES = 64 << 20

# The libraries add headers from variables such as OPENAI_ORG_ID, which were not meant for any host.
_KEPT_HEADERS = {"anthropic": ("anthropic-version", "anthropic-beta")}
_HEADERS = {"content-type": "application/json", "user-agent": "worldseq"}
_SECONDS_TO_CONNECT = 10.0
_SECONDS_TO_CLOSE = 2.0
_LAST_EVENT = re.compile(rb'(\ndata: ?\[DONE\]|"type": ?"message_stop"\s*\})\s*$')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class Exchange:
    """One request and what came of it. `fields` are merged into the body that the library wrote."""

    api: Api
    stream: bool
    timeout: float
    fields: Json = field(default_factory=dict)
    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    answer: Answer = field(default_factory=Answer)
    failure: Exception | None = None
    """What kept the response from coming, or from coming to its end."""


exchange: ContextVar[Exchange] = ContextVar("exchange")


class NoReplyError(Exception):
    """A request got no reply that the provider's library can read. The `Exchange` says why."""


class Transport(httpx2.AsyncClient):
    """The HTTP client for one provider.

    It sends `key` and no other credential, follows no redirect, and buys one reply a call.
    """

    def __init__(self, address: Address, api: Api, key: str) -> None:
        super().__init__(
            timeout=httpx2.Timeout(None, connect=_SECONDS_TO_CONNECT),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
            verify=_tls(),
            trust_env=not is_loopback(address.host),
        )
        self._query = address.query
        self._own_headers = _HEADERS | (_credentials(address, api, key) if key else {})

    async def send(self, request: httpx2.Request, **_: Any) -> httpx2.Response:
        seen = exchange.get()
        # Anthropic's library repairs a request that was refused for a stale signature.
        if seen.status not in (None, 400):
            raise NoReplyError
        text = await self._fetch(self._outgoing(request, seen), seen)
        seen.answer = answer = read_answer(seen.api, text)
        if seen.status == 400:
            return httpx2.Response(400, headers=_HEADERS, content=text.encode(), request=request)
        if not (answer.body and answer.is_whole and (seen.status or 300) < 300):
            raise NoReplyError
        body = json.dumps(answer.body | {"model": answer.model or ""}, ensure_ascii=False)
        content = whole_characters(body).encode()
        return httpx2.Response(200, headers=_HEADERS, content=content, request=request)

    def _outgoing(self, request: httpx2.Request, seen: Exchange) -> httpx2.Request:
        url, content = request.url.copy_merge_params(self._query), request.content
        if seen.stream and seen.api == "google":
            path = url.path.replace(":generateContent", ":streamGenerateContent")
            url = url.copy_with(path=path).copy_set_param("alt", "sse")
        if seen.fields:
            content = orjson.dumps(merged(orjson.loads(content), seen.fields))
        kept = (name for name in _KEPT_HEADERS.get(seen.api, ()) if name in request.headers)
        headers = self._own_headers | {name: request.headers[name] for name in kept}
        headers["accept"] = "application/json" + ", text/event-stream" * seen.stream
        extensions = {"timeout": self.timeout.as_dict()}
        return httpx2.Request("POST", url, headers=headers, content=content, extensions=extensions)

    async def _fetch(self, request: httpx2.Request, seen: Exchange) -> str:
        """The body as far as it comes. It may hold a whole reply though the connection fails."""
        body, seen.status, clock = bytearray(), None, asyncio.get_running_loop().time
        due = clock() + seen.timeout
        try:
            async with (
                asyncio.timeout_at(due) as deadline,
                aclosing(await super().send(request, stream=True)) as response,
            ):
                seen.status, seen.headers = response.status_code, response.headers
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_RESPONSE_BYTES:
                        body.clear()
                        raise OverflowError(f"it is larger than {MAX_RESPONSE_BYTES >> 20} MiB")
                    if _LAST_EVENT.search(body[-64:]):
                        deadline.reschedule(due := min(due, clock() + _SECONDS_TO_CLOSE))
        except (httpx2.HTTPError, OSError, OverflowError) as error:
            seen.failure = error
        return body.decode("utf-8-sig", "replace")


def merged(body: Json, fields: Json) -> Json:
    """A copy of `body` with `fields` merged into it, and into its nested objects too."""
    both = (name for name in fields if isinstance(body.get(name), dict))
    inner = {n: merged(body[n], fields[n]) for n in both if isinstance(fields[n], dict)}
    return body | fields | inner


def whole_characters(text: str) -> str:
    """The text with lone surrogates replaced.

    A model can write them, and no provider takes them.
    """
    if not _HALF_CHARACTER.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _credentials(address: Address, api: Api, key: str) -> dict[str, str]:
    if api in ("anthropic", "google"):
        return {"x-api-key" if api == "anthropic" else "x-goog-api-key": key}
    is_azure = "api-version" in address.query or address.url.endswith("/openai/v1")
    return {"authorization": f"Bearer {key}"} | ({"api-key": key} if is_azure else {})


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
