"""Explaining stored results: one case, or every case on the workers and then what cost most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest

from campaigns.execution.explaining.episode import ExplainEpisode
from campaigns.execution.explaining.figures import CaseExplanation, Cost, RunExplanation
from campaigns.runtime.fan_out import each
from campaigns.runtime.meter import counting
from campaigns.runtime.options import RunOptions
from campaigns.runtime.workers import open_workers
from campaigns.statistics.estimate import average, estimate, side_of
from simulator.catalog import open_catalog
from simulator.company.year import METRICS
from simulator.kernel.errors import InputError
from verification.folder import Part, ResultsFolder
from verification.formats.results import CaseRecord
from verification.formats.schedule import BASE

_MOST_DECISIONS = 100
_BILLING = "a billing task is passed or failed as a whole, and has no year to play again"

Effects = Callable[[CaseExplanation], Iterable[tuple[str, float]]]


def explain_case(folder: ResultsFolder, record: CaseRecord) -> CaseExplanation:
    if reason := _why_not(folder, record):
        raise InputError(f"Case {record.case.id} cannot be explained: {reason}.")
    return _job(folder, record).run()


def explain_run(folders: Sequence[ResultsFolder], options: RunOptions) -> RunExplanation:
    cases, left_out = [], Counter[str]()
    for folder in folders:
        for record in folder.records():
            reason = _why_not(folder, record)
            if not reason and record.case.condition != BASE:
                reason = "a case of a sensitivity condition is explained only by itself"
            if reason:
                left_out[reason] += 1
            else:
                cases.append((folder, record))
    if not cases:
        raise InputError(f"No case can be explained: {'; '.join(left_out) or 'there is none'}.")
    count = counting("Explaining", len(cases))
    with open_workers(options) as workers:

        def explain(case: tuple[ResultsFolder, CaseRecord]) -> CaseExplanation:
            explained = workers.run(_job(*case))
            count(1)
            return explained

        return summarise(each(explain, cases, workers.width), left_out)


def summarise(episodes: Sequence[CaseExplanation], left_out: dict[str, int]) -> RunExplanation:
    decisions = (decision for episode in episodes for decision in episode.decisions)
    ruin = METRICS["value"].loss_size
    return RunExplanation(
        episodes=len(episodes),
        insolvent=sum(episode.insolvent_day is not None for episode in episodes),
        left_out=left_out,
        decisions=nsmallest(_MOST_DECISIONS, decisions, key=lambda decision: decision.effect),
        kinds=_costs(episodes, _kinds, ruin),
        months=_costs(episodes, _months, ruin),
        skills=_costs(episodes, lambda one: ((plot.skill, plot.effect) for plot in one.plots)),
        plots=_costs(episodes, lambda one: ((plot.plot, plot.effect) for plot in one.plots)),
    )


def _why_not(folder: ResultsFolder, record: CaseRecord) -> str | None:
    name = record.case.task
    task = open_catalog(folder.world_package).task(name, folder.registration.schedule.tasks[name])
    if task.family != "company":
        return _BILLING
    return None if record.result else "a case has no episode until it has been played to its end"


def _job(folder: ResultsFolder, record: CaseRecord) -> ExplainEpisode:
    episode = Part(folder.path, 0, [record]).episode(record)
    return ExplainEpisode(episode.setup, episode.trajectory, world_package=folder.world_package)


def _kinds(episode: CaseExplanation) -> Iterator[tuple[str, float]]:
    """Each decision's kind and effect.

    An executive's `act` is a dozen kinds of decision, told apart by its action.
    """
    for decision in episode.decisions:
        action = decision.arguments.get("action") if decision.tool == "act" else None
        yield f"act: {action}" if action else decision.tool, decision.effect


def _months(episode: CaseExplanation) -> Iterator[tuple[str, float]]:
    for takeover in episode.takeovers:
        if takeover.effect is not None:
            yield f"from day {takeover.day}", takeover.effect


def _costs(
    episodes: Sequence[CaseExplanation], effects: Effects, loss_size: float | None = None
) -> list[Cost]:
    """The effects under each name, summed up for each policy and task.

    Without a `loss_size`, the guard takes the largest loss that any name had in an episode.
    """
    groups = defaultdict[tuple[str, str], list[CaseExplanation]](list)
    for episode in episodes:
        groups[episode.policy, episode.task].append(episode)
    costs = []
    for (policy, task), group in groups.items():
        counts, totals = Counter[str](), [defaultdict[str, float](float) for _ in group]
        for episode, total in zip(group, totals, strict=True):
            for name, effect in effects(episode):
                counts[name] += 1
                total[name] += effect
        largest = max((abs(effect) for total in totals for effect in total.values()), default=0.0)
        for name, count in counts.items():
            rows = ((task, e.scenario, t[name]) for e, t in zip(group, totals, strict=True))
            scenarios = [average(repeats) for repeats in side_of(rows).values()]
            found = estimate({task: scenarios}, loss_size=loss_size or largest)
            costs.append(
                Cost(
                    policy=policy,
                    task=task,
                    name=name,
                    count=count,
                    scenarios=len(scenarios),
                    effect=found.difference or 0.0,
                    ci=found.ci,
                    plain_ci=found.plain_ci,
                )
            )
    return sorted(costs, key=lambda cost: cost.effect)
