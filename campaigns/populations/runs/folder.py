"""The one reader of a run's folder, whether the run is live, finished or was killed."""

import json
import time
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Literal

import numpy as np

from campaigns.populations.runs import layout
from campaigns.populations.runs.chains import Chain
from campaigns.populations.runs.event_log import HOLDS_AGENT, LISTED, EventLog, packed_values
from campaigns.runtime.locking import has_runner
from simulator.kernel.errors import InputError, NotFoundError, VerificationError
from simulator.kernel.models import Json
from simulator.population.columns import Coded, Indices, agent_id, agent_number
from simulator.population.effects import SetColumn
from simulator.population.log import EMPTY_DIGEST, Row, chained
from simulator.population.records import Event, Record, RunResult
from simulator.population.world import World
from verification.files import read_document

Status = Literal["running", "succeeded", "failed"]

_STOPPED = "The run was stopped before it ended. Resume it to carry on."


class RunProgress(Record):
    tick: int
    ticks: int
    status: Status


class RunSummary(Record):
    run_id: str
    progress: RunProgress
    agent_count: int
    result: RunResult | None = None
    error: str | None = None


class RunFolder:
    """A run's public contents, never a private column. Damage raises `VerificationError`."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def exists(self) -> bool:
        return (self.path / layout.MANIFEST).is_file()

    @cached_property
    def manifest(self) -> layout.Manifest:
        if not self.exists:
            raise InputError(f"{self.path} is not a population run: it has no {layout.MANIFEST}.")
        return read_document(self.path / layout.MANIFEST, layout.Manifest)

    def is_live(self) -> bool:
        return self.exists and has_runner(self.path)

    def summary(self) -> RunSummary:
        # In this order, or a run that ends between the two looks would seem to have been killed.
        manifest, live, ended = self.manifest, self.is_live(), (self.path / layout.RESULT).exists()
        result, error = None, None if live or ended else _STOPPED
        try:
            result = read_document(self.path / layout.RESULT, RunResult) if ended else None
        except VerificationError:
            error = f"{layout.RESULT} is unreadable."
        ticks = manifest.scenario.ticks
        if result:
            tick = result.failure.tick if result.failure else ticks
            ended_as: Status = "failed" if result.failure else "succeeded"
            progress = RunProgress(tick=tick, ticks=ticks, status=ended_as)
        else:
            status: Status = "failed" if error else "running"
            progress = RunProgress(tick=self._last_activation(), ticks=ticks, status=status)
        about: Json = {"run_id": manifest.run_id, "agent_count": manifest.agent_count}
        return RunSummary(**about, progress=progress, result=result, error=error)

    def checkpoints(self) -> list[int]:
        """The positions of the steps that have saved a checkpoint."""
        steps = range(len(self.manifest.scenario.steps))
        return [step for step in steps if (self.path / layout.checkpoint_name(step)).exists()]

    def events(
        self,
        *,
        kinds: Sequence[str] = (),
        agent: str | None = None,
        tick: int | None = None,
        from_tick: int | None = None,
        to_tick: int | None = None,
        limit: int | None = None,
        offset: int = 0,
        listed: int | None = LISTED,
    ) -> list[Event]:
        """The events that match, in order of time. Both ends of a range are included."""
        first = max(from_tick or 0, tick or 0)
        last = min(t for t in (tick, to_tick, self.manifest.scenario.ticks) if t is not None)
        tests = ["tick BETWEEN $first AND $last"]
        values: Json = {"first": first, "last": last, "limit": limit, "offset": offset}
        if kinds:
            tests.append("list_contains($kinds, kind)")
            values["kinds"] = list(kinds)
        if agent is not None:
            tests.append(HOLDS_AGENT)
            values["agent"] = agent_number(agent, self.manifest.agent_count)
        sql = f"SELECT seq FROM log WHERE {' AND '.join(tests)} ORDER BY seq"
        log = self._log()
        found = log.query(
            f"{sql} LIMIT $limit OFFSET $offset", values, from_tick=first, to_tick=last
        )
        rows = log.rows([seq for (seq,) in found])
        return [log.event(row, listed, values.get("agent")) for row in rows]

    def follow(self, after: int = -1, *, pause: float = 0.1) -> Iterator[list[Event]]:
        """Every event once and in order, to the run's end.

        With nothing new it gives an empty list, and then waits `pause` seconds.
        """
        while True:
            live = self.is_live()  # before the read, so that nothing written in between is missed
            events = self._events_after(after)
            if not events and not live:
                return
            yield events
            if events:
                after = events[-1].t.seq
            else:
                time.sleep(pause)

    def chain(self, event_id: str, depth: int = 1) -> list[Event]:
        log = self._log()
        if (seq := log.seq_of(event_id)) is None:
            raise NotFoundError(f"The run has no event {event_id[:80]!r}.")
        return Chain(log, seq).events(depth)

    def content(self, sha: str) -> str:
        if (text := self._log().text(sha)) is None:
            raise NotFoundError(f"The run has no text with the hash {sha[:80]!r}.")
        return text

    def metrics(self) -> dict[str, list[Json]]:
        sql = "SELECT tick, payload FROM log WHERE kind = 'measurement' ORDER BY seq"
        series: dict[str, list[Json]] = {}
        for tick, text in self._log().query(sql, {}):
            payload = json.loads(text)
            series.setdefault(payload["name"], []).append({"tick": tick, "value": payload["value"]})
        return series

    def agents(self, *, offset: int = 0, limit: int | None = None) -> list[Json]:
        """Each agent's public persona as it now is. `failures` counts its fallback decisions."""
        log = self._log()
        if (world := self._world(log, None, "setColumn")) is None:
            return []
        chosen = slice(offset, None if limit is None else offset + limit)
        persona = (name for name in world.columns if name.startswith("persona."))
        columns = {name: world.columns[name].listed() for name in persona} | self._counts(
            log, world.n
        )
        values = zip(*(column[chosen].tolist() for column in columns.values()), strict=True)
        return [
            {"id": agent_id(agent), "columns": dict(zip(columns, row, strict=True))}
            for agent, row in zip(range(world.n)[chosen], values, strict=True)
        ]

    def graph(self, tick: int | None = None, *, offset: int = 0, limit: int | None = None) -> Json:
        """The follow graph as a tick begins, in the form `{tick, edges, edgeCount}`.

        A tick past the end gives the latest graph.
        """
        progress = self.summary().progress
        reached = progress.tick if tick is None else min(tick, progress.tick)
        if (world := self._world(self._log(), reached, "Edge")) is None:
            return {"tick": reached, "edges": [], "edgeCount": 0}
        chosen = slice(offset, None if limit is None else offset + limit)
        ends = (
            map(agent_id, e[chosen].tolist()) for e in (world.graph.sources, world.graph.targets)
        )
        edges = [{"src": src, "dst": dst, "kind": "follow"} for src, dst in zip(*ends, strict=True)]
        return {"tick": reached, "edges": edges, "edgeCount": len(world.graph)}

    def column(self, name: str, tick: int | None = None) -> list[object]:
        """Any public column as a tick begins, or else as it now is."""
        world = self._world(self._log(), tick, "setColumn")
        if world is None:
            raise NotFoundError("The run has no columns yet.")
        try:
            return list(world.columns[world.full_name(name)].listed().tolist())
        except ValueError as error:
            raise NotFoundError(str(error)) from None

    def answered(self) -> Iterator[tuple[int, str, Indices, World]]:
        """Each time that a question was answered: the tick, its column, by whom, and the world.

        Those who gave no usable answer are included. The world is one object, changed in place.
        """
        log = self._log()
        world, _ = layout.load_state(self.path / layout.START)
        sql = (
            "SELECT seq, parent IN (SELECT seq FROM log WHERE provenance = 'questionnaire') "
            "FROM log WHERE kind = 'effect' AND contains(payload, 'setColumn') ORDER BY seq"
        )
        is_answer = dict(log.query(sql, {}))
        for row in log.rows([*is_answer]):
            for effect in json.loads(row.payload)["effects"]:
                if effect["op"] == "setColumn":
                    _apply(world, effect, row, log)
                    if is_answer[row.seq]:
                        yield row.tick, effect["column"], log.members(row), world

    def digest(self, count: int | None = None) -> str:
        """Compute the run's digest afresh from its log, or from the first `count` events."""
        log = self._log()
        return reduce(chained, log.rows(range(len(log) if count is None else count)), EMPTY_DIGEST)

    def _log(self) -> EventLog:
        manifest, ended = self.manifest, (self.path / layout.RESULT).exists()
        log = EventLog(self.path, manifest)
        if ended and len(log) < self._events_promised():
            raise VerificationError("The end of the run's event log is missing.")
        return log

    def _events_after(self, seq: int) -> list[Event]:
        """The events after `seq`, up to the end of one file."""
        log = self._log()
        last = next((part.last for part in log.parts if part.last > seq), seq)
        return [log.event(row) for row in log.rows(range(seq + 1, last + 1))]

    def _events_promised(self) -> int:
        try:
            return read_document(self.path / layout.RESULT, RunResult).events
        except VerificationError:
            return 0

    def _last_activation(self) -> int:
        sql = "SELECT max(tick) FROM log WHERE kind = 'activation'"
        try:
            log = self._log()
            latest = log.parts[-1].last_tick if log.parts else 0
            return log.query(sql, {}, from_tick=latest - 1)[0][0] or 0
        except VerificationError:
            return 0

    def _world(self, log: EventLog, tick: int | None, op: str) -> World | None:
        """The starting state, with the logged effects whose op ends in `op` applied again."""
        if not (self.path / layout.START).exists() and len(log) <= 1:
            return None  # the population is still being made, or could not be
        world, _ = layout.load_state(self.path / layout.START)
        sql = (
            "SELECT seq FROM log WHERE kind = 'effect' AND contains(payload, $op) "
            "AND ($tick IS NULL OR tick < $tick OR (tick = $tick AND substep = 0)) ORDER BY seq"
        )
        found = log.query(sql, {"op": f'{op}"', "tick": tick}, to_tick=tick)
        for row in log.rows([seq for (seq,) in found]):
            for effect in json.loads(row.payload)["effects"]:
                if effect["op"].endswith(op):
                    _apply(world, effect, row, log)
        return world

    def _counts(self, log: EventLog, n: int) -> dict[str, Indices]:
        counts = {"decisions": np.zeros(n, np.intp), "failures": np.zeros(n, np.intp)}
        counted = "provenance IS NULL AND kind IN ('decision', 'decision_batch', 'failure')"
        alone = f"SELECT kind, agent, count(*) FROM log WHERE {counted} AND agent >= 0 GROUP BY ALL"
        for kind, agent, count in log.query(alone, {}):
            counts["failures" if kind == "failure" else "decisions"][agent] += count
        sql = f"SELECT seq FROM log WHERE {counted} AND agent IS NULL ORDER BY seq"
        for row in log.rows([seq for (seq,) in log.query(sql, {})]):
            counts["failures" if row.kind == "failure" else "decisions"][log.members(row)] += 1
        return counts


def _apply(world: World, effect: Json, row: Row, log: EventLog) -> None:
    if effect["op"] != "setColumn":
        change = world.graph.link if effect["op"] == "addEdge" else world.graph.unlink
        change(int(effect["src"][1:]), int(effect["dst"][1:]))
    elif "column" in effect and row.agents is None:
        agents = [int(name[1:]) for name in effect["agentIds"]]
        values = Coded(np.arange(len(agents)), effect["values"])
        SetColumn(effect["column"], agents, values).write(world)
    elif "column" in effect:
        stored, labels = packed_values(row, effect["values"]), effect["values"].get("labels")
        packed = stored if labels is None else Coded(stored, labels)
        SetColumn(effect["column"], log.members(row), packed).write(world)
