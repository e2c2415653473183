"""Events as they are written, and the digest that covers them.

An event about many agents holds them as a bitmap, and a value for each as one array. In its
payload, `{"$agents": count}` and `{"$each": type, "labels"?}` mark where those belong.
"""

import hashlib
import json
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

import numpy as np

from simulator.kernel.canonical import sha256
from simulator.kernel.models import Json
from simulator.population.columns import Array, Indices
from simulator.population.records import EventKind

EMPTY_DIGEST = "0" * 64


def _plain(value: Any) -> Any:
    if not isinstance(value, np.generic | np.ndarray):
        raise TypeError(f"An event cannot hold a {type(value).__name__}.")
    return value.tolist()


as_text = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), allow_nan=False, default=_plain
).encode


class Substep(IntEnum):
    BETWEEN_TICKS = 0
    ACTIVATE = 1
    OBSERVE = 2
    DECIDE = 3
    APPLY = 4
    STEP = 5
    MEASURE = 6


class Row(NamedTuple):
    """One row of the event log, as it is stored.

    `circumstances` is the part of the payload that may differ between runs of one seed.
    """

    seq: int
    tick: int
    substep: int
    kind: EventKind
    agent: int | None
    parent: int | None
    provenance: str | None
    payload: str
    circumstances: str | None
    agents: bytes | None
    each: bytes | None


class Sink(Protocol):
    def append(self, row: Row) -> None: ...

    def store(self, sha: str, text: str) -> None: ...


def chained(digest: str, row: Row) -> str:
    sizes = [None if part is None else len(part) for part in (row.agents, row.each)]
    state = hashlib.sha256(f"{digest}{as_text([*row[:7], *sizes])}{row.payload}".encode())
    state.update(row.agents or b"")
    state.update(row.each or b"")
    return state.hexdigest()


def id_prefix(seed: str) -> str:
    return sha256(f"events\0{seed}".encode())[:8]


def event_seq(event_id: str) -> int:
    return int(event_id.partition("-")[2])


def listed(agents: Indices) -> Json:
    return {"$agents": len(agents)}


def each(values: Array, labels: list[Any] | None = None) -> Json:
    return {"$each": values.dtype.str} | ({} if labels is None else {"labels": labels})


class Log:
    def __init__(self, sink: Sink, n: int, seed: str) -> None:
        self.count, self.digest = 0, EMPTY_DIGEST
        self.tick, self.substep = 0, Substep.BETWEEN_TICKS
        self._sink, self._n, self._prefix = sink, n, id_prefix(seed)
        self._everybody = np.packbits(np.ones(n, bool)).tobytes()

    def emit(
        self,
        kind: EventKind,
        payload: Json,
        *,
        agent: int | None = None,
        parent: str | None = None,
        provenance: str | None = None,
        circumstances: Json | None = None,
        agents: Indices | None = None,
        values: Array | None = None,
    ) -> str:
        """Returns the event's id. `agents` are in ascending order, with one of `values` each."""
        row = Row(
            self.count,
            self.tick,
            int(self.substep),
            kind,
            agent,
            None if parent is None else event_seq(parent),
            provenance,
            as_text(payload),
            None if circumstances is None else as_text(circumstances),
            None if agents is None else self._bitmap(agents),
            None if values is None else values.tobytes(),
        )
        self._sink.append(row)
        self.count, self.digest = self.count + 1, chained(self.digest, row)
        return f"{self._prefix}-{row.seq}"

    def store(self, text: str) -> str:
        sha = sha256(text.encode())
        self._sink.store(sha, text)
        return sha

    def _bitmap(self, agents: Indices) -> bytes:
        if len(agents) == self._n:
            return self._everybody
        mask = np.zeros(self._n, bool)
        mask[agents] = True
        return np.packbits(mask).tobytes()
