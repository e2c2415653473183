"""The only ways in which a world changes. Each is logged with its cause."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.kernel.models import Json
from simulator.population.columns import Array, Indices, agent_id
from simulator.population.log import as_text
from simulator.population.world import World


class DroppedError(Exception):
    """The effect does not fit the world as it now is. It is left out, and counted."""


@dataclass(frozen=True, slots=True)
class SetColumn:
    """An effect that writes values to a column.

    `agents` is one agent, a mask or positions, and None is everybody.

    `values` is one for all, or one for each of them.
    """

    column: str
    agents: Any
    values: Any

    def write(self, world: World) -> tuple[Indices, Array]:
        """Returns the agents in ascending order, and what was stored for each."""
        column, agents = world.columns[world.full_name(self.column)], self._positions(world.n)
        try:
            values = column.encode(self.values)
            if values.shape not in ((), (1,), agents.shape):
                raise ValueError(f"give one, or one for each of the {len(agents):,} chosen agents")
        except ValueError as error:
            named = "a private column" if column.private else self.column
            raise DroppedError(f"The values for {named} do not fit: {error}.") from None
        values = np.broadcast_to(values, agents.shape)
        if not (agents[1:] > agents[:-1]).all():
            agents, last = np.unique(agents[::-1], return_index=True)
            values = values[::-1][last]
        # A new array, so that what a part read earlier in the tick does not change under it.
        if len(agents) == world.n:
            column.data = values.copy()
        else:
            column.data = column.data.copy()
            column.data[agents] = values
        if column.missing is not None:
            column.missing = column.missing.copy()
            column.missing[agents] = False
        return agents, values

    def apply(self, world: World, cause: str) -> Json:
        agents, _ = self.write(world)
        column = world.columns[name := world.full_name(self.column)]
        if column.private:
            return {"op": "setColumn", "private": True}
        ids, values = [*map(agent_id, agents)], [*map(column.at, agents)]
        return {"op": "setColumn", "column": name, "agentIds": ids, "values": values}

    def _positions(self, n: int) -> Indices:
        if self.agents is None:
            return np.arange(n)
        given = np.atleast_1d(self.agents)
        if given.dtype == bool and len(given) == n:
            return np.flatnonzero(given)
        if len(given) and (given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= n):
            raise DroppedError("The agents should be a mask over all, or positions below n.")
        return given.astype(np.intp, copy=False)


@dataclass(frozen=True, slots=True)
class AddEdge:
    source: int
    target: int

    def apply(self, world: World, cause: str) -> Json:
        edge = _edge(world, self.source, self.target)
        if world.graph.follows(self.source, self.target):
            raise DroppedError(f"{edge['src']} already follows {edge['dst']}.")
        world.graph.link(self.source, self.target)
        return {"op": "addEdge", **edge}


@dataclass(frozen=True, slots=True)
class RemoveEdge:
    source: int
    target: int

    def apply(self, world: World, cause: str) -> Json:
        edge = _edge(world, self.source, self.target)
        if not world.graph.follows(self.source, self.target):
            raise DroppedError(f"{edge['src']} does not follow {edge['dst']}.")
        world.graph.unlink(self.source, self.target)
        return {"op": "removeEdge", **edge}


def _edge(world: World, source: int, target: int) -> Json:
    if source == target or not (0 <= source < world.n and 0 <= target < world.n):
        raise DroppedError("An edge joins two different agents.")
    return {"src": agent_id(source), "dst": agent_id(target), "kind": "follow"}


@dataclass(frozen=True, slots=True)
class AddRow:
    """The stored row also gets its `cause`, so that an observation of it can refer back."""

    table: str
    row: Json

    def apply(self, world: World, cause: str) -> Json:
        rows = world.tables.setdefault(self.table, [])
        rows.append(json.loads(as_text(self.row)) | {"cause": cause})
        return {"op": "addRow", "table": self.table, "index": len(rows) - 1, "row": self.row}


@dataclass(frozen=True, slots=True)
class Increment:
    table: str
    index: int
    field: str
    by: float = 1

    def apply(self, world: World, cause: str) -> Json:
        rows = world.tables.get(self.table, [])
        if not 0 <= self.index < len(rows):
            raise DroppedError(f"{self.table} has no row {self.index}.")
        rows[self.index][self.field] = (
            rows[self.index].get(self.field, 0) + np.array(self.by).item()
        )
        place = {"table": self.table, "index": int(self.index), "field": self.field}
        return {"op": "increment", **place, "by": self.by}


Effect = SetColumn | AddEdge | RemoveEdge | AddRow | Increment
