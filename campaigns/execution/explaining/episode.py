"""Explaining one episode: a rerun for each decision, and one for each month."""

from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from campaigns.execution.explaining.figures import CaseExplanation, Decision, PlotCost, Takeover
from campaigns.execution.explaining.omission import Omission
from campaigns.execution.explaining.takeover import TAKEOVER_DAYS, Succession, reference_control
from campaigns.runtime.jobs import Job
from simulator.catalog import open_catalog
from simulator.company.base import HORIZON
from simulator.company.year import Year
from simulator.kernel.errors import VerificationError
from simulator.kernel.trajectory import Closing, Trajectory
from simulator.kernel.world import Task
from verification.formats.episode import Setup


@dataclass(frozen=True)
class ExplainEpisode(Job[CaseExplanation]):
    setup: Setup
    trajectory: Trajectory

    def run(self) -> CaseExplanation:
        task = open_catalog(self.world_package).task(self.setup.case.task, self.setup.task_version)
        return explain_episode(task, self.setup, self.trajectory)


def explain_episode(task: Task, setup: Setup, played: Trajectory) -> CaseExplanation:
    original = Omission(task, setup, played.journal)
    if original.rejected or original.closing.outcomes["value"] != played.value:
        raise VerificationError(
            f"Case {setup.case.id} does not replay to its recorded value here, so it cannot be "
            "explained. `worldseq results verify` says what differs."
        )
    return CaseExplanation(
        case=setup.case.id,
        policy=setup.case.policy,
        task=task.reference,
        scenario=setup.case.scenario,
        value=played.value,
        insolvent_day=_insolvent_day(played.closing),
        failure=played.failure.kind if played.failure else None,
        decisions=_decisions(task, setup, played, original),
        reference=reference_control(task),
        takeovers=_takeovers(task, setup, played),
        plots=_plots(played.closing, cast(Year, original.world).opening_equity),
    )


def _decisions(task: Task, setup: Setup, played: Trajectory, original: Omission) -> list[Decision]:
    decisions = []
    for position, entry in enumerate(played.journal):
        if entry.kind != "decision" or entry.error is not None:
            continue
        without = Omission(task, setup, played.journal, position, original.ids)
        value = without.closing.outcomes["value"]
        outlived = min(HORIZON, without.closing.last_day) - played.closing.last_day
        decisions.append(
            Decision(
                case=setup.case.id,
                policy=setup.case.policy,
                position=position,
                step=entry.step,
                day=entry.day,
                tool=entry.tool or "",
                arguments=entry.arguments,
                effect=played.value - value,
                value_without=value,
                insolvent_without=_insolvent_day(without.closing),
                unmanaged_days=max(0, outlived),
                rejected=without.rejected,
            )
        )
    # Insolvency is worth -1 whenever it comes, so what brought it forward most breaks a tie.
    return sorted(decisions, key=lambda each: (each.effect, -(each.insolvent_without or 0)))


def _takeovers(task: Task, setup: Setup, played: Trajectory) -> list[Takeover]:
    days = [day for day in TAKEOVER_DAYS if day < played.closing.last_day]
    values = [Succession(task, setup).value_from(played.journal, day) for day in days]
    return [
        Takeover(day=day, value=now, effect=None if now is None or later is None else later - now)
        for day, (now, later) in zip(days, pairwise([*values, played.value]), strict=True)
    ]


def _plots(closing: Closing, opening_equity: int) -> list[PlotCost]:
    costs = [
        PlotCost(
            plot=plot.plot,
            skill=plot.skill,
            real=plot.real,
            caught=plot.caught,
            effect=(plot.saved_cents - plot.stake_cents - plot.cost_cents) / opening_equity,
        )
        for plot in (closing.dossier.plots if closing.dossier else ())
        if plot.real or plot.cost_cents
    ]
    return sorted(costs, key=lambda each: each.effect)


def _insolvent_day(closing: Closing) -> int | None:
    return closing.last_day if closing.insolvent else None
