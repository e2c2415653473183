"""An episode's decisions with the player's reasons, alone or beside those of another player."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.execution.explaining.figures import CaseExplanation, Decision
from campaigns.execution.reasoning import Reasoning, reasoning_behind
from campaigns.execution.turns import Turn
from simulator.kernel.trajectory import JournalEntry, Trajectory
from verification.checks.reconciliation import balances
from worldseq.dashboard.charts import Chart, Mark, Series

LEAST_EFFECT = 0.0005
"""A smaller one is shown as 0.000."""


class Reasons:
    """What a player thought as it made each accepted call of a journal."""

    def __init__(self, journal: Sequence[JournalEntry], turns: Sequence[Turn]) -> None:
        self._entries = defaultdict[int, list[JournalEntry]](list)
        self._turns = defaultdict[int, list[Turn]](list)
        for entry in journal:
            self._entries[entry.step].append(entry)
        for turn in turns:
            self._turns[turn.step].append(turn)

    def behind(self, entry: JournalEntry) -> Reasoning | None:
        return reasoning_behind(entry, self._entries[entry.step], self._turns[entry.step])

    def behind_all(self, entries: Sequence[JournalEntry]) -> list[Reasoning]:
        """Each reason once, though one reply can make many calls."""
        reasons = (self.behind(entry) for entry in entries if entry.error is None)
        return [*dict.fromkeys(filter(None, reasons))]


class Costly(NamedTuple):
    """A decision's effect, with its entry in the journal and the reason that was given for it."""

    decision: Decision
    entry: JournalEntry
    reason: Reasoning | None


def helpful(explanation: CaseExplanation) -> list[Decision]:
    return [each for each in reversed(explanation.decisions) if each.effect >= LEAST_EFFECT]


def with_reasons(decisions: Sequence[Decision], play: Trajectory, reasons: Reasons) -> list[Costly]:
    entries = ((each, play.journal[each.position]) for each in decisions)
    return [Costly(each, entry, reasons.behind(entry)) for each, entry in entries]


def takeover_chart(explanation: CaseExplanation) -> Chart:
    """The curve ends at the player's own value, on the day when nothing is left to take over."""
    points = [(each.day, each.value) for each in explanation.takeovers if each.value is not None]
    worst = explanation.worst_month(LEAST_EFFECT)
    marks = [
        Mark(series=0, x=each.day, text=f"The next month's effect: {each.effect:+z.3f}")
        for each in explanation.takeovers
        if each.effect is not None
    ]
    for mark in marks:
        mark["alert"] = worst is not None and mark["x"] == worst.first_day
    return Chart(
        title=f"The year's value if {explanation.reference} takes over on that day",
        across="Day",
        unit="",
        series=[Series(name="Value", points=[*points, (explanation.last_day, explanation.value)])],
        marks=marks,
    )


class Side(NamedTuple):
    """One player's day. `equity` is in dollars at its close, and None once the books are closed."""

    entries: list[JournalEntry]
    reasons: list[Reasoning]
    equity: float | None
    is_last: bool
    """Whether the company became insolvent on this day."""


class Day(NamedTuple):
    day: int
    ours: Side
    theirs: Side

    @property
    def is_alike(self) -> bool:
        ours, theirs = (
            ([(e.tool, e.arguments) for e in side.entries if e.error is None], side.is_last)
            for side in (self.ours, self.theirs)
        )
        return ours == theirs

    @property
    def lead(self) -> float | None:
        ours, theirs = self.ours.equity, self.theirs.equity
        return None if ours is None or theirs is None else ours - theirs


def side_by_side(ours: tuple[Trajectory, Reasons], theirs: tuple[Trajectory, Reasons]) -> list[Day]:
    """Each day on which either player decided something, or either company failed."""
    players = _Player(*ours), _Player(*theirs)
    days = sorted({day for player in players for day in player.days})
    return [Day(day, players[0].on(day), players[1].on(day)) for day in days]


class _Player:
    def __init__(self, play: Trajectory, reasons: Reasons) -> None:
        self._reasons, self._ends = reasons, balances(play.closing)
        self._failed_on = play.closing.last_day if play.closing.insolvent else None
        self._decisions = defaultdict[int, list[JournalEntry]](list)
        for entry in play.journal:
            if entry.kind == "decision":
                self._decisions[entry.day].append(entry)
        self.days = [*self._decisions, *filter(None, [self._failed_on])]

    def on(self, day: int) -> Side:
        entries = self._decisions[day]
        equity = self._ends[day].equity / 100 if day < len(self._ends) else None
        return Side(entries, self._reasons.behind_all(entries), equity, day == self._failed_on)
