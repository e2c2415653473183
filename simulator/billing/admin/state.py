"""Reading a world from outside, with no trace in it: objects, events and the dump."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson

from simulator.billing.admin.tables import direction
from simulator.billing.objects import API_VERSION, Object, labelled, public, unpacked
from simulator.billing.resources.catalog import RESOURCES
from simulator.billing.store import Store
from simulator.billing.terms import unscoped
from simulator.kernel.errors import NotFoundError, suggest
from simulator.kernel.models import Json

DUMP_VERSION = 1


def resource_name(kind: str) -> str:
    """The resource name for a kind of object: `customers` where `object` is `customer`."""
    return f"{kind}s"


# These are worked out on request, so there is no object of them.
_UNSTORED = ("balance", "cash_balance", "country_spec", "customer_session")
KINDS = {resource_name(kind): kind for kind in sorted(RESOURCES) if kind not in _UNSTORED}


def objects(
    store: Store, resource: str, filters: Mapping[str, Any], *, newest_first: bool = False
) -> Iterator[Object]:
    """The live objects that match. A filter may be the text of a number, a boolean or null."""
    kind = _kind(resource)
    wanted = [(field, _as_text(value)) for field, value in filters.items()]
    for obj in map(labelled, store.everywhere(kind, newest_first=newest_first)):
        if all(field in obj and _as_text(obj[field]) == value for field, value in wanted):
            yield obj


def events(
    store: Store, type: str | None = None, after_seq: int = 0, *, newest_first: bool = False
) -> Iterator[Object]:
    query = "SELECT seq, body FROM objects WHERE seq > ? AND +kind = 'event' ORDER BY seq "
    for seq, body in store.db.execute(query + direction(newest_first), (after_seq,)):
        event = unpacked(body)
        if type in (None, event["type"]):
            yield public(event) | {"seq": seq}


def dump(store: Store, seed: Json) -> bytes:
    """All that /v1 can show, as compact JSON with sorted keys and lists in creation order."""
    live: dict[str, list[orjson.Fragment]] = {}
    deleted: dict[str, list[str]] = {}
    for kind, id, gone, body in store.db.execute(
        "SELECT kind, id, deleted, body FROM objects ORDER BY seq"
    ):
        if gone:
            deleted.setdefault(resource_name(unscoped(kind)), []).append(id)
        else:
            # One at a time, so that a large dump neither hoards memory nor holds the interpreter.
            text = _canonical(labelled(unpacked(body)))
            live.setdefault(resource_name(unscoped(kind)), []).append(orjson.Fragment(text))
    head = {"dump_version": DUMP_VERSION, "api_version": API_VERSION, "clock": store.now, **seed}
    log = live.pop("events", [])
    return _canonical(head | {"objects": live, "deleted": deleted, "events": log})


def _canonical(content: Json) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_SORT_KEYS)


def _kind(resource: str) -> str:
    spelled = resource.replace("invoice_item", "invoiceitem")
    if kind := KINDS.get(spelled) or KINDS.get(resource_name(spelled)):
        return kind
    raise NotFoundError(f"There is no resource {resource[:64]!r}. {suggest(resource, KINDS)}")


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
