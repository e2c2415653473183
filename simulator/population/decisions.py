"""What a provider is asked, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from traceback import walk_tb
from typing import Any, NamedTuple

import numpy as np

from simulator.kernel.models import Json
from simulator.population.columns import Array, Column, Floats, Indices, Mask
from simulator.population.prompts import Action, Prompt
from simulator.population.tick import Tick
from simulator.population.world import NEIGHBOR_MEAN

PARSE = "parse"
PLUGIN_MODULE = "worldseq_plugin_"


def plugin_line(error: BaseException) -> str:
    """Where in a plugin an error arose, to put before its message."""
    places = [
        f"{frame.f_code.co_filename}, line {line}: "
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(PLUGIN_MODULE)
    ]
    return places[-1] if places else ""


class Failure(NamedTuple):
    stage: str
    exc_type: str
    message: str
    retryable: bool = False

    @classmethod
    def of(cls, stage: str, error: Exception) -> "Failure":
        cryptic = isinstance(error, KeyError) or not str(error)
        said = repr(error) if cryptic else str(error)
        return cls(stage, type(error).__name__, f"{plugin_line(error)}{said:.1000}")

    def as_json(self) -> Json:
        return dict(zip(("stage", "excType", "message", "retryable"), self, strict=True))


class Answer(NamedTuple):
    """What came with a choice. `call` is the id of the model call that made it."""

    args: Mapping[str, str] = {}
    rationale: str = ""
    call: str | None = None


@dataclass(frozen=True, slots=True)
class Batch:
    """Agents who face one choice. `prompt` and `cause` take an agent, not a place in the batch.

    In `bulk`, nobody has a prompt until a provider asks for it.
    """

    tick: Tick
    topic: str
    agents: Indices
    actions: Mapping[str, Action]
    features: Mapping[str, str]
    prompt: Callable[[int], Prompt]
    cause: Callable[[int], str]
    bulk: bool
    provenance: str | None = None

    def __len__(self) -> int:
        return len(self.agents)

    def __getitem__(self, name: str) -> Array:
        return self.column(name).values()

    def column(self, name: str) -> Column:
        name = self.features[name] if name == NEIGHBOR_MEAN else name
        return self.tick.world.column(name).subset(self.agents)

    def uniform(self, mechanism: str) -> Floats:
        """An agent's draw does not depend on who else is in the batch."""
        return self.tick.uniform(f"{self.topic}\0{mechanism}")[self.agents]

    def possible(self, action: str) -> Mask:
        """False for those who were shown nothing that the action could be aimed at."""
        if action not in self.actions or not self.actions[action].picks:
            return np.full(len(self), action in self.actions)
        return np.array([action in self.prompt(agent).offers for agent in self.agents.tolist()])

    def subset(self, places: Indices) -> "Batch":
        return replace(self, agents=self.agents[places])


@dataclass(slots=True)
class Choices:
    """What the agents of a batch chose.

    For each place in a batch, the position of its action, or `~position` of its failure.
    """

    actions: list[str]
    codes: Array
    answers: dict[int, Answer] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)

    @classmethod
    def of(cls, batch: Batch) -> "Choices":
        """The choices of a batch in which nobody has decided yet."""
        undecided = Failure("decide", "NoDecision", "The provider chose no action for this agent.")
        return cls(list(batch.actions), np.full(len(batch), ~0, "<i4"), {}, [undecided])

    @property
    def failed(self) -> Mask:
        return self.codes < 0

    def choose(self, places: Any, action: str) -> None:
        """Give an action to the agents at `places`: one, several, or a mask over the batch."""
        if action in self.actions:
            self.codes[places] = self.actions.index(action)
        else:
            self.fail(places, Failure("decide", "UnknownAction", f"{action} is not on offer."))

    def fail(self, places: Any, failure: Failure) -> None:
        if failure not in self.failures:
            self.failures.append(failure)
        self.codes[places] = ~self.failures.index(failure)


@dataclass(frozen=True, slots=True)
class Decision:
    """One agent's decision, as a module resolves it.

    An argument that picks something holds the world's name for it.
    """

    agent: int
    action: str
    args: Mapping[str, str]
    event_id: str


class RejectedError(Exception):
    """A module refuses an action. It has no effect, and is counted."""
