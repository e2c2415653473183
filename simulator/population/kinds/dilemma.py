"""The repeated prisoner's dilemma: the game, its classic strategies and its measures."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import Field, model_validator

from simulator.kernel.errors import suggest
from simulator.population.build import Build
from simulator.population.columns import Array, Coded, Indices, Mask
from simulator.population.decisions import Batch, Choices, Failure
from simulator.population.effects import SetColumn
from simulator.population.forms import Options, Share
from simulator.population.kinds.instruments import Filtered
from simulator.population.kinds.policies import agents_named
from simulator.population.means import Mean
from simulator.population.parts import Component, Module, Provider, Stepped
from simulator.population.prompts import Action, Line, Section, Viewer, worded
from simulator.population.tick import Tick
from simulator.population.world import World

Strategy = Literal[
    "alwaysCooperate", "alwaysDefect", "titForTat", "generous", "grudger", "pavlov", "random"
]
Points = Annotated[float, Field(ge=-1e12, le=1e12)]

_MOVES = ["cooperate", "defect"]
_ACTIONS = {"cooperate": Action("Work with your partner."), "defect": Action("Let them down.")}
_FORGIVENESS = 1 / 3  # the most that the usual payoffs allow without inviting defection


class Payoffs(Options):
    temptation: Points = 5
    reward: Points = 3
    punishment: Points = 1
    sucker: Points = 0

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, given: Any) -> Any:
        listed = isinstance(given, list) and len(given) == 4
        return dict(zip(cls.model_fields, given, strict=True)) if listed else given


class PdOptions(Options):
    pairs: Literal["fixed", "random"] | list[tuple[int | str, int | str]] = "fixed"
    payoffs: Payoffs = Field(default_factory=Payoffs)


class Pd(Module):
    """A pair plays in a tick when both have chosen a move."""

    options: PdOptions
    actions = _ACTIONS
    component = "pdObservation"
    always_shown = True  # a player who cannot see the last round is not in a repeated game

    def prepare(self, build: Build) -> None:
        self.payoff = build.declare(f"{self.name}.payoff", "f64", 0)
        self.rounds = build.declare(f"{self.name}.rounds", "i32", 0)
        self.own = build.declare(f"{self.name}.lastMove", "str", "")
        self.partner = build.declare(f"{self.name}.partnerMove", "str", "")
        self.betrayed = build.declare(f"{self.name}.betrayed", "bool", False)
        if isinstance(self.options.pairs, list):
            named = [name for pair in self.options.pairs for name in pair]
            self._listed = np.array(agents_named(named, build.n), np.intp)
            if len(set(self._listed)) < len(named):
                raise ValueError("an agent can be in one pair only")

    def step(self, tick: Tick) -> Stepped:
        world, defects = tick.world, tick.chose("defect")
        pairs = self._pairs(tick)
        pairs = pairs[(defects | tick.chose("cooperate"))[pairs].all(axis=1)]
        players = pairs.ravel()
        own, other = defects[players].astype(int), defects[pairs[:, ::-1].ravel()].astype(int)
        pay = self.options.payoffs
        points = np.array([[pay.reward, pay.sucker], [pay.temptation, pay.punishment]])[own, other]
        effects = [
            SetColumn(self.payoff, players, world[self.payoff][players] + points),
            SetColumn(self.rounds, players, world[self.rounds][players] + 1),
            SetColumn(self.own, players, Coded(own, _MOVES)),
            SetColumn(self.partner, players, Coded(other, _MOVES)),
            SetColumn(self.betrayed, players[(other == 1) & ~world[self.betrayed][players]], True),
        ]
        return Stepped({"games": len(pairs), "defections": int(own.sum())}, effects)

    def _pairs(self, tick: Tick) -> Indices:
        if isinstance(self.options.pairs, list):
            order = self._listed
        elif self.options.pairs == "random":
            order = np.argsort(tick.uniform(f"{self.name}\0pairs"), kind="stable")
        else:
            order = np.arange(tick.world.n)
        return order[: len(order) // 2 * 2].reshape(-1, 2)


class PdObservation(Component):
    def prepare(self, build: Build) -> None:
        self._game = build.module(Pd)

    def observe(self, tick: Tick, viewer: Viewer) -> Section:
        game, pay = self._game, self._game.options.payoffs
        own, partner, payoff = (
            tick.world.columns[name].at(viewer.agent)
            for name in (game.own, game.partner, game.payoff)
        )
        rules = (
            f"If both cooperate, each gets {pay.reward:g} points. If both defect, each gets "
            f"{pay.punishment:g}. One who defects alone gets {pay.temptation:g}, and the other "
            f"{pay.sucker:g}."
        )
        last = f"Last round you chose to {own}, and your partner to {partner}."
        state = f"{last} You have {worded(payoff)} points." if own else "This is the first round."
        return Section("The game", [Line(rules), Line(state)])


class PdRuleOptions(Options):
    strategy: Strategy = "titForTat"
    strategy_column: str | None = None
    noise: Share = 0


class PdRule(Provider):
    """A provider that plays a classic strategy of the prisoner's dilemma.

    `noise` is the chance that a move comes out as its opposite.
    """

    options: PdRuleOptions

    def prepare(self, build: Build) -> None:
        self._game = build.module(Pd)
        named = self.options.strategy_column
        self._column = named and build.stored(named)

    def fit(self, actions: Sequence[str], features: Mapping[str, str]) -> None:
        if not set(_MOVES) <= set(actions):
            raise ValueError(f"provider {self.name} needs the actions cooperate and defect")

    def decide(self, batch: Batch) -> Choices:
        choices, slips = Choices.of(batch), batch.uniform("noise") < self.options.noise
        played = batch[self._column] if self._column else np.full(len(batch), self.options.strategy)
        known = suggest("", get_args(Strategy))
        choices.fail(
            slice(None), Failure("decide", "UnknownStrategy", f"No such strategy. {known}")
        )
        for strategy, defects in self._defections(batch).items():
            for move, chosen in zip(_MOVES, (defects == slips, defects != slips), strict=True):
                choices.choose((played == strategy) & chosen, move)
        return choices

    def _defections(self, batch: Batch) -> dict[Strategy, Mask]:
        own, partner = (batch[name] == "defect" for name in (self._game.own, self._game.partner))
        draws = batch.uniform("strategy")
        return {
            "alwaysCooperate": np.zeros(len(batch), bool),
            "alwaysDefect": np.ones(len(batch), bool),
            "titForTat": partner,
            "generous": partner & (draws > _FORGIVENESS),
            "grudger": batch[self._game.betrayed],
            "pavlov": own != partner,
            "random": draws < 0.5,
        }


class CooperationRate(Filtered):
    """The share of this tick's moves that are `cooperate`."""

    def prepare(self, build: Build) -> None:
        super().prepare(build)
        build.expect_action("cooperate")

    def measure(self, tick: Tick) -> float | None:
        moved = (tick.chose("cooperate") | tick.chose("defect")) & self.where.mask(tick.world)
        return Mean.of(moved, tick.chose("cooperate")[moved])


class AveragePayoff(Filtered):
    """Per round so far, over those who have played."""

    def prepare(self, build: Build) -> None:
        super().prepare(build)
        self._game = build.module(Pd)

    def measure(self, tick: Tick) -> float | None:
        return Mean.of(self.counted(tick.world), self.distribution(tick.world))

    def distribution(self, world: World) -> Array:
        played = self.counted(world)
        averages: Array = world[self._game.payoff][played] / world[self._game.rounds][played]
        return averages

    def counted(self, world: World) -> Mask:
        return (world[self._game.rounds] > 0) & self.where.mask(world)
