"""Turning a template into an answer."""

import json
from email import message_from_bytes
from functools import cache, partial
from typing import Annotated, TypeVar
from urllib.parse import parse_qsl, urlencode

from fastapi import Depends, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from jinja2 import Environment
from pydantic import BaseModel, ValidationError

from campaigns.comparison.nightly.bulletin import rise_cells
from campaigns.comparison.nightly.records import AgentNight
from campaigns.execution.explaining.figures import LAST_MONTH
from campaigns.pages.rendering import environment
from simulator.billing.money import format_amount
from simulator.kernel.errors import InputError
from worldseq.dashboard import displays, wording
from worldseq.dashboard.history import history_of
from worldseq.dashboard.passages import passages
from worldseq.server.incoming import read_body

PAGE_SIZE = 50
_LARGEST_FORM = 256 << 10

M = TypeVar("M", bound=BaseModel)
PageNumber = Annotated[int, Query(alias="page", ge=1, le=10**6)]


async def _form(request: Request) -> dict[str, str]:
    body = await read_body(request, _LARGEST_FORM)
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


Sent = Annotated[dict[str, str], Depends(_form)]
"""A posted form's fields."""


async def _parts(request: Request) -> dict[str, bytes]:
    head = f"Content-Type: {request.headers.get('content-type')}\r\n\r\n".encode()
    form = message_from_bytes(head + await read_body(request, _LARGEST_FORM))
    return {
        str(part.get_param("name", header="content-disposition")): content
        for part in form.walk()
        if isinstance(content := part.get_payload(decode=True), bytes)
    }


Uploaded = Annotated[dict[str, bytes], Depends(_parts)]
"""The fields of a form that sends a file. They are held in memory, and never spooled to disk."""


def from_query(request: Request, model: type[M]) -> M:
    """The query parameters that are fields of `model`. A form sends a blank for one left open."""
    query = request.query_params
    given = {
        name: query[name].strip() for name in model.model_fields if query.get(name, "").strip()
    }
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def whole_number(sent: dict[str, str], name: str) -> int:
    try:
        return int(sent.get(name, ""))
    except ValueError:
        raise InputError(f"{wording.label(name)} should be a whole number.") from None


def page(request: Request, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    def link(**changes: object) -> str:
        """This page's address with other query parameters. None leaves one out."""
        query = {**request.query_params, **changes}
        return "?" + urlencode({name: v for name, v in query.items() if v not in (None, "")})

    sidebar = history_of(request).status(retry=template == "status.html")
    around = {"path": request.scope["path"], "link": link, "sidebar": sidebar}
    around["needs_token"] = request.app.state.settings.auth_required
    text = _templates().get_template(template).render(around | values)
    # A user's text can hold half a character.
    return HTMLResponse(text.encode(errors="replace"), status)


def stored_page(content: bytes) -> HTMLResponse:
    """A report from a folder. Whoever wrote it, it can run nothing and fetch nothing."""
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return HTMLResponse(content, headers={"Content-Security-Policy": policy})


@cache
def _templates() -> Environment:
    features = "comparison.reports.page", "comparison.studies", "populations.audits"
    made = environment(__package__, *(f"campaigns.{name}" for name in features))
    for name in ("money", "growth", "label", "prose", "ago", "segment", "reason", "typed"):
        made.filters[name] = getattr(wording, name)
    made.filters |= {"date": wording.date, "day": wording.day}
    made.filters |= {"inline": displays.inline, "block": displays.block, "passages": passages}
    made.filters["rises"] = lambda entry: rise_cells(AgentNight.model_validate(entry))
    made.filters["minor_units"] = format_amount
    made.filters["json"] = partial(json.dumps, indent=2, ensure_ascii=False)
    made.globals |= {"standing": wording.standing, "KINDS": wording.KINDS, "zip": zip}
    made.globals["LAST_MONTH"] = LAST_MONTH
    return made
