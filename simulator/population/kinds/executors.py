"""What every executor does: offer actions, ask a provider, and fall back when it fails."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from simulator.kernel.errors import suggest
from simulator.kernel.models import Name
from simulator.population.build import Build, at
from simulator.population.columns import Array, Indices, typed
from simulator.population.decisions import PARSE, Answer, Batch, Choices, Decision, Failure
from simulator.population.effects import SetColumn
from simulator.population.forms import Options, Spec, Values
from simulator.population.limits import MAX_FOCAL_AGENTS, MAX_PARTS
from simulator.population.memory import told
from simulator.population.parts import Part, Provider, Transition
from simulator.population.prompts import Action, Line, Prompt, Section, Viewer, compose
from simulator.population.templates import PromptLayout, Template
from simulator.population.tick import Tick
from simulator.population.world import NEIGHBOR_MEAN

QUESTIONNAIRE = "questionnaire"

_SILENT = "silent"

Names = Annotated[list[Name], Field(max_length=MAX_PARTS)]


@dataclass(frozen=True, slots=True)
class Matter:
    """What is to be decided. A question has no fallback: whoever fails has not answered."""

    topic: str
    actions: Mapping[str, Action]
    provider: Provider
    fallback: str | None
    question: Template | None = None
    order: Callable[[int], list[str]] | None = None
    """The order in which an agent is shown the actions, if it has one of its own."""

    @property
    def provenance(self) -> str | None:
        return None if self.question is None else QUESTIONNAIRE


@dataclass(slots=True)
class Outcome:
    """What a batch of agents chose, and the actions that they are to take.

    `codes` has the fallback in place of each failure, if there is a fallback.
    """

    choices: Choices
    codes: Array
    cause: str | None = None
    decisions: list[Decision] = field(default_factory=list)


class ExecutorOptions(Options):
    provider: Name | None = None
    where: Values = Field(default_factory=dict)
    actions: Names | None = None
    virtual_actions: Names = Field(default_factory=list)
    sets: Annotated[dict[Name, Values], Field(max_length=MAX_PARTS)] = Field(default_factory=dict)
    """Actions that set columns of the agent who takes them, each with the columns' values."""
    fallback_action: Name | None = None
    features: Annotated[list[str], Field(max_length=MAX_PARTS)] = Field(default_factory=list)
    neighbor_mean: str | None = None
    transition: Spec | None = None


class Executor(Part):
    slot = "executor"
    options: ExecutorOptions
    bulk: bool

    def prepare(self, build: Build) -> None:
        options, self._style = self.options, build.scenario.prompt
        with at(f"{build.path}.where"):
            self.where = build.where(options.where)
        with at(f"{build.path}.features"):
            self.features = {c: c for c in (build.column(n, gaps=True) for n in options.features)}
        if options.neighbor_mean:
            with at(f"{build.path}.neighborMean"):
                column = build.column(f"{NEIGHBOR_MEAN}.{options.neighbor_mean}")
            self.features[NEIGHBOR_MEAN] = column
        with at(f"{build.path}.actions"):
            actions = self._actions(build)
        with at(f"{build.path}.provider"):
            provider = build.provider(options.provider)
            if actions:
                provider.fit(list(actions), self.features)
        self._sets = {name: _settings(build, name, given) for name, given in options.sets.items()}
        self._layout = PromptLayout(build) if self._style.template else None
        fallback = self._fallback(actions) if actions else None
        self.matter = Matter(self.name, actions, provider, fallback)
        spec, path = options.transition, f"{build.path}.transition"
        self.transition = None if spec is None else build.part(Transition, spec, path)

    def _actions(self, build: Build) -> dict[str, Action]:
        offered = {name: a for module in build.modules for name, a in module.actions.items()}
        usable = {name: a for name, a in offered.items() if not (self.bulk and a.args)}
        virtual, names = self.options.virtual_actions, self.options.actions
        setting = [name for name in self.options.sets if name not in (*virtual, *offered)]
        virtual = [*setting, *virtual]
        self._owners = {n: m for m in build.modules for n in m.actions if n not in virtual}
        usable = {_SILENT: Action("Do nothing.")} | usable | {name: Action() for name in virtual}
        if names is None:
            names = [] if virtual else [name for name in offered if name in usable]
        for name in names:
            if name not in usable:
                why = "takes arguments" if name in offered else "is no module's action"
                raise ValueError(f"{name} {why}. Put it in virtualActions? {suggest(name, usable)}")
        actions = {name: usable[name] for name in (*names, *virtual)}
        if unused := [name for name in self.options.sets if name not in actions]:
            raise ValueError(f"should list {unused[0]}, which sets has")
        if (
            not actions
            and build.questions
            and (names == self.options.actions or not build.scenario.ticks)
        ):
            return actions  # its agents only answer questions
        if not actions:
            raise ValueError("there is nothing to choose. List virtualActions, or add a module")
        if all(action.args or name in self.options.sets for name, action in actions.items()):
            actions[_SILENT] = usable[_SILENT]
        return actions

    def _fallback(self, actions: Mapping[str, Action]) -> str:
        plain = [name for name, action in actions.items() if not action.args]
        idle = [name for name in plain if name not in self.options.sets] or plain
        name = self.options.fallback_action or (_SILENT if _SILENT in plain else idle[-1])
        if name not in plain:
            raise ValueError(f"fallbackAction should take no arguments. {suggest(name, plain)}")
        return name

    @abstractmethod
    def observe(self, tick: Tick, agents: Indices, matter: Matter, parent: str | None) -> Batch: ...

    @abstractmethod
    def decide(self, batch: Batch, matter: Matter) -> Outcome: ...

    def act(self, tick: Tick, outcome: Outcome) -> None:
        """Give each decision its own effects, if it has any."""

    def set_columns(self, tick: Tick, agents: Indices, outcome: Outcome) -> None:
        """Apply the option `sets`: in one event for a batch, or else with each decision."""
        for decision in outcome.decisions if self._sets else ():
            settings = self._sets.get(decision.action, {}).items()
            effects = [SetColumn(c, decision.agent, value) for c, value in settings]
            tick.apply(effects, decision.event_id, decision.agent)
        for action, values in self._sets.items():
            if outcome.cause:
                takers = agents[outcome.codes == outcome.choices.actions.index(action)]
                tick.apply([SetColumn(c, takers, v) for c, v in values.items()], outcome.cause)

    def _prompt(self, tick: Tick, viewer: Viewer, sections: list[Section], of: Matter) -> Prompt:
        world, agent = tick.world, viewer.agent
        question = of.question.filled(world, agent) if of.question else ""
        asked = Section("", [Line(question)] if question else [], role="question")
        actions = {name: of.actions[name] for name in of.order(agent)} if of.order else of.actions
        if self._layout and "observations" not in self._layout.slots:
            sections = [section for section in sections if section.role != "observation"]
        layout = self._layout.of(world, agent) if self._layout else None
        return compose([*sections, told(world, agent), asked], actions, self._style, layout)

    def _choose(self, batch: Batch, matter: Matter) -> Outcome:
        try:
            if len(batch) > MAX_FOCAL_AGENTS and matter.provider.prompts_everybody:
                raise ValueError(f"More than {MAX_FOCAL_AGENTS:,} agents would need a prompt.")
            choices = matter.provider.decide(batch)
            whole = isinstance(choices, Choices) and len(choices.codes) == len(batch)
            matter.provider.require(whole, "decide", "the Choices of the whole batch")
        except OSError:
            raise  # the log or a recording cannot be written, which no fallback can fix
        except Exception as error:
            choices = Choices.of(batch)
            choices.fail(slice(None), Failure.of("decide", error))
        _require_forms(choices, matter.actions)
        if matter.fallback is None:
            return Outcome(choices, choices.codes)
        fallback = choices.actions.index(matter.fallback)
        return Outcome(choices, np.where(choices.failed, fallback, choices.codes))


def _settings(build: Build, action: str, given: Values) -> dict[str, Any]:
    """The value that an action gives each column, by the column's full name."""
    values = {}
    for name, value in given.items():
        with at(f"{build.path}.sets.{action}.{name}"):
            column = build.stored(name, gaps=True)
            values[column] = typed(value, build.dtype(column))
    build.drifting.update(values)
    return dict(sorted(values.items()))


def _require_forms(choices: Choices, actions: Mapping[str, Action]) -> None:
    for code, (name, action) in enumerate(actions.items()):
        for place in np.flatnonzero(choices.codes == code).tolist() if action.form else ():
            if not action.fits(choices.answers.get(place, Answer()).args):
                problem = f"The answer to {name} is not of the type {action.form}."
                choices.fail(place, Failure(PARSE, "ParseFailure", problem))


def parse_failures(choices: Choices) -> int:
    codes = [~place for place, failure in enumerate(choices.failures) if failure.stage == PARSE]
    return int(np.isin(choices.codes, codes).sum()) if codes else 0
