"""One tick, as the parts of a scenario see it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from simulator.kernel.models import Json
from simulator.population.calls import Model, Reply
from simulator.population.columns import Floats, Indices, Mask
from simulator.population.effects import DroppedError, Effect, SetColumn
from simulator.population.log import Log, each, listed
from simulator.population.world import World

T = TypeVar("T")


@dataclass(slots=True)
class Tick:
    """One step of a run, while it is being made.

    `tally` counts the fields of `Integrity` and `Cost`, over the whole run.
    """

    number: int
    world: World
    log: Log
    tally: Counter[str]
    model: Model | None
    outage: Reply | None = None
    """A failed call that stands for so many that the run should wait for its model."""
    _chosen: dict[str, Mask] = field(default_factory=dict)
    _shared: dict[str, Any] = field(default_factory=dict)

    def uniform(self, mechanism: str, count: int | None = None) -> Floats:
        """Uniform random numbers, like those of `World.uniform` but new in every tick."""
        return self.world.uniform(f"{mechanism}\0{self.number}", count)

    def chose(self, action: str) -> Mask:
        return self._chosen[action] if action in self._chosen else np.zeros(self.world.n, bool)

    @property
    def active(self) -> Mask:
        """The agents who took any action."""
        active = np.zeros(self.world.n, bool)
        for chosen in self._chosen.values():
            active |= chosen
        return active

    def note(self, action: str, agents: Indices) -> None:
        self._chosen.setdefault(action, np.zeros(self.world.n, bool))[agents] = True

    def once(self, name: str, work: Callable[[], T]) -> T:
        """The result of `work`, computed once in the tick however many agents need it."""
        if name not in self._shared:
            self._shared[name] = work()
        result: T = self._shared[name]
        return result

    def apply(self, effects: Iterable[Effect], cause: str, agent: int | None = None) -> None:
        """One agent's effects share an event. A column set in bulk has an event of its own."""
        applied: list[Json] = []
        dropped: list[Json] = []
        for effect in effects:
            try:
                if agent is None and isinstance(effect, SetColumn):
                    self._set_in_bulk(effect, cause)
                else:
                    applied.append(effect.apply(self.world, cause) | {"cause": cause})
            except DroppedError as error:
                dropped.append({"reason": str(error), "cause": cause})
        self.tally["dropped_effects"] += len(dropped)
        if applied or dropped:
            payload = {"effects": applied, "rejected": dropped}
            self.log.emit("effect", payload, agent=agent, parent=cause)

    def _set_in_bulk(self, effect: SetColumn, cause: str) -> None:
        agents, values = effect.write(self.world)
        column = self.world.columns[name := self.world.full_name(effect.column)]
        if not len(agents):
            return
        entry: Json = {"op": "setColumn", "cause": cause}
        payload = {"effects": [entry], "rejected": []}
        if column.private:
            entry["private"] = True
            self.log.emit("effect", payload, parent=cause)
            return
        marker = each(values, None if column.numeric else column.labels)
        entry |= {"column": name, "agentIds": listed(agents), "values": marker}
        self.log.emit("effect", payload, parent=cause, agents=agents, values=values)
