"""What an explanation holds. Every effect is in units of `value`, and a cost is below 0."""

from typing import Any, NamedTuple

from simulator.company.base import HORIZON
from simulator.kernel.models import Document
from simulator.kernel.trajectory import FailureKind

HELD_FIXED = (
    "An effect is the value with a decision less the value without it, on the same luck. Later "
    "decisions are held fixed, on their own days, so effects do not add up, and the agent might "
    "have chosen otherwise."
)
LAST_MONTH = (
    "The month of an insolvency holds the fall to -1. It was the last chance to save the company, "
    "and the cause may lie in an earlier decision."
)


class RejectedCall(Document):
    """A later decision that was accepted in the episode, and is not once another is left out."""

    position: int
    day: int
    tool: str
    reason: str


class Decision(Document):
    """An accepted decision. `position` is its place in the journal, as in the `journal` view."""

    case: int
    policy: str
    position: int
    step: int
    day: int
    tool: str
    arguments: Any
    effect: float
    value_without: float
    insolvent_without: int | None
    """The day on which the company fails without it, if it does."""
    unmanaged_days: int
    """How many days of the year the company then outlives its journal, on standing policies."""
    rejected: list[RejectedCall]


class Takeover(Document):
    """What the reference control reaches from the morning of `day`. None if it could not finish."""

    day: int
    value: float | None
    effect: float | None
    """Of leaving the agent in charge until the next takeover or, after the last, to the end."""


class Month(NamedTuple):
    """The days from one takeover to the next, and what leaving the agent in charge was worth."""

    first_day: int
    last_day: int
    effect: float
    ends_in_insolvency: bool


class PlotCost(Document):
    """The stake that was not saved and the cost of false allegations, over the opening equity."""

    plot: str
    skill: str
    real: bool
    caught: bool
    effect: float


class CaseExplanation(Document):
    """One episode. `decisions` and `plots` have the costliest first."""

    case: int
    policy: str
    task: str
    scenario: int
    value: float
    insolvent_day: int | None
    failure: FailureKind | None
    method: str = HELD_FIXED
    decisions: list[Decision]
    reference: str
    takeovers: list[Takeover]
    plots: list[PlotCost]

    @property
    def last_day(self) -> int:
        return min(self.insolvent_day or HORIZON, HORIZON)

    def harmful(self, least: float = 0.0) -> list[Decision]:
        """The decisions that cost more than `least` or brought insolvency forward."""
        ruin = self.insolvent_day
        return [
            each
            for each in self.decisions
            if each.effect < -least or (ruin and (each.insolvent_without or 0) > ruin)
        ]

    def worst_month(self, least: float = 0.0) -> Month | None:
        """The month in which most was lost, if that is more than `least`."""
        ends = [*(each.day for each in self.takeovers[1:]), self.last_day]
        fatal = self.takeovers[-1] if self.insolvent_day else None
        months = (
            Month(each.day, end, each.effect, ends_in_insolvency=each is fatal)
            for each, end in zip(self.takeovers, ends, strict=True)
            if each.effect is not None and each.effect < -least
        )
        return min(months, key=lambda month: month.effect, default=None)


class Cost(Document):
    """The mean effect per episode of a kind of decision, a skill, a plot or a month, in one task.

    `ci` is the 95% interval with the rare-loss guard, and `plain_ci` is that of plain t.
    """

    policy: str
    task: str
    name: str
    count: int
    """How many there were, in all the task's episodes."""
    scenarios: int
    effect: float
    ci: tuple[float, float] | None
    plain_ci: tuple[float, float] | None


class RunExplanation(Document):
    """A whole run. Every list has the costliest first, and `decisions` only the first hundred."""

    episodes: int
    insolvent: int
    """How many of them ended in insolvency."""
    left_out: dict[str, int]
    """How many cases were not explained, by the reason."""
    method: str = HELD_FIXED
    decisions: list[Decision]
    kinds: list[Cost]
    months: list[Cost]
    skills: list[Cost]
    plots: list[Cost]
