"""Two runs scenario by scenario, with the verdict that `worldseq compare` gives."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from campaigns.comparison.compare import Comparison, compare
from campaigns.comparison.pairs import pair_of_runs
from campaigns.comparison.plans.metrics import SPENDING, metrics_of
from campaigns.history.filters import CaseFilter
from campaigns.history.records import PublicCase
from campaigns.statistics.estimate import Side, average, side_of
from simulator.kernel.errors import InputError, WorldseqError
from verification.folder import CHECKSUMS
from verification.formats.registration import Registration
from verification.formats.schedule import BASE
from worldseq.dashboard.runs import OpenRun


class Scenario(NamedTuple):
    """One scenario that both runs played. The figures are means over its repeats."""

    task: str
    scenario: int
    ours: float
    theirs: float
    difference: float
    our_case: int
    their_case: int


class Paired(NamedTuple):
    """Two runs paired scenario by scenario, with their comparison.

    If there is no `comparison`, `problem` says why. `scenarios` has our largest loss first.
    """

    scenarios: list[Scenario]
    comparison: Comparison | None
    problem: str | None = None


def pair_runs(ours: OpenRun, theirs: OpenRun, metric: str) -> Paired:
    our_cases, their_cases = _played(ours), _played(theirs)
    first, second = ours.folder.registration, theirs.folder.registration
    problem = comparison = None
    try:
        sequential = bool(first.sequential) or _lengths(first) != _lengths(second)
        comparison, sides = _compared(_stamped(ours), _stamped(theirs), metric, sequential)
    except InputError as error:
        if metric != "value":
            return Paired([], None, str(error))
        problem = str(error)
        sides = _values(our_cases, first, second), _values(their_cases, second, first)
    our_ids, their_ids = (
        {(case.task, case.scenario): case.case_id for case in reversed(cases)}
        for cases in (our_cases, their_cases)
    )
    scenarios = []
    for key in our_ids.keys() & their_ids.keys():
        if key in sides[0] and key in sides[1]:
            a, b = average(sides[0][key]), average(sides[1][key])
            scenarios.append(Scenario(*key, a, b, a - b, our_ids[key], their_ids[key]))
    sign = -1 if comparison and not comparison.higher_is_better else 1
    scenarios.sort(key=lambda each: (sign * each.difference, each.our_case))
    return Paired(scenarios, comparison, problem)


def shared_metrics(source: OpenRun) -> Mapping[str, str]:
    """What every task of a run measures, with the descriptions."""
    with suppress(WorldseqError):
        folder = source.folder
        first, *others = folder.catalog.tasks(folder.registration.schedule.tasks)
        return {
            name: metrics_of(first)[name].description
            for name in (*first.metrics, *SPENDING)
            if all(name in metrics_of(task) for task in others)
        }
    return {"value": "Value"}


def _played(source: OpenRun) -> list[PublicCase]:
    cases = [case for case in source.cases(CaseFilter(condition=BASE)) if case.trajectory_sha256]
    if cases:
        source.episode(cases[0])  # which shows that the folder still holds this run
    return cases


def _lengths(registration: Registration) -> list[int]:
    return [len(seeds) for seeds in registration.seeds.values()]


def _values(cases: list[PublicCase], own: Registration, other: Registration) -> Side:
    """The values on the scenarios that are the same in the other run: by version and by seed."""
    shared = {
        (task, number)
        for task, version in own.schedule.tasks.items()
        if (version, own.world_package) == (other.schedule.tasks.get(task), other.world_package)
        for number, _ in _seeds(own, task) & _seeds(other, task)
    }
    rows = ((case.task, case.scenario, case.value or 0.0) for case in cases)
    return side_of(row for row in rows if row[:2] in shared)


def _seeds(registration: Registration, task: str) -> set[tuple[int, str]]:
    return set(enumerate(registration.seeds[task], registration.schedule.first_scenario))


def _stamped(source: OpenRun) -> tuple[Path, int | None]:
    """A run's path, and when it was last finalized."""
    checksums = source.folder.path / CHECKSUMS
    return Path(source.record.path), checksums.stat().st_mtime_ns if checksums.exists() else None


@lru_cache(maxsize=16)
def _compared(
    ours: tuple[Path, object], theirs: tuple[Path, object], metric: str, sequential: bool
) -> tuple[Comparison, tuple[Side, Side]]:
    sides = pair_of_runs(ours[0], theirs[0], metric, sequential=sequential).sides
    return compare(ours[0], theirs[0], metric=metric, sequential=sequential), sides
