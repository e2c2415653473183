"""Sizing several claims at once, against candidate sizes and limits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.comparison.studies import wording
from campaigns.comparison.studies.costs import Costs
from campaigns.comparison.studies.size import Candidate, ClaimSize, SampleSize, in_common_units
from campaigns.statistics.estimate import FEWEST_SCENARIOS, Kind
from campaigns.statistics.pilot import Spread
from campaigns.statistics.sizing import (
    MOST_SCENARIOS,
    Goal,
    outlook,
    scenarios_or_repeats,
    smallest_n,
)
from simulator.kernel.errors import InputError
from verification.formats.schedule import BASE, MAX_CASES

_CURVES, _POINTS = 6, 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Aim:
    """What the study as a whole must achieve. `alpha` is shared among its claims."""

    effect: float | None = None
    half_width: float | None = None
    per_metric: Mapping[str, float] = field(default_factory=dict)
    """The effect or half-width of the claims on these metrics."""
    power: float = 0.8
    alpha: float = 0.05

    def amended(self, changes: Mapping[str, Any]) -> "Aim":
        """A copy with changes. An effect replaces a half-width, and the other way round."""
        targets = {"effect", "half_width"} & set(changes)
        if len(targets) == 2:
            raise InputError("Give --effect or --half-width, not both.")
        base = replace(self, effect=None, half_width=None) if targets else self
        return replace(base, **changes)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A claim, and the spread of its differences."""

    spread: Spread
    candidate: str = "candidate"
    baseline: str = "baseline"
    metric: str = "value"
    condition: str = BASE
    baseline_condition: str | None = None
    kind: Kind = "superiority"
    margin: float = 0.0
    loss_size: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Basis:
    """What a size follows from, besides the aim. Without `candidates`, any size may be chosen."""

    name: str
    questions: Sequence[Question]
    costs: Costs
    caveats: Sequence[str]
    pilot: str | None = None
    candidates: Sequence[int] = ()
    limits: Mapping[str, float] = field(default_factory=dict)


def size_study(basis: Basis, aim: Aim, *, exploratory: bool) -> SampleSize:
    goals = [_goal(question, aim, len(basis.questions)) for question in basis.questions]
    needs = [_need(q, goal) for q, goal in zip(basis.questions, goals, strict=True)]
    needed = max(filter(None, needs)) if all(needs) else None
    sizes = sorted(set(basis.candidates)) or _sizes_around(needed)
    alike = in_common_units({question.metric for question in basis.questions}, aim.per_metric)
    candidates = [_candidate(basis, goals, n, alike) for n in sizes]
    chosen = next((c for c in candidates if c.sufficient and c.fits), None)
    at = chosen.scenarios if chosen else needed or sizes[-1]
    hardest = sorted(range(len(needs)), key=lambda n: -(needs[n] or math.inf))[:_CURVES]
    grid = _grid(sizes, needed)
    claims = [
        _claim_size(question, goals[n], needs[n], at, grid if n in hardest else [])
        for n, question in enumerate(basis.questions)
    ]
    return SampleSize(
        schema_version=1,
        scenarios=chosen.scenarios if chosen else None,
        needed=needed,
        sentence=wording.answer(chosen, candidates, needed),
        exploratory=exploratory,
        name=basis.name,
        pilot=basis.pilot,
        tasks=len(basis.questions[0].spread.planned),
        effect=aim.effect,
        half_width=aim.half_width,
        per_metric=dict(aim.per_metric) or None,
        power=aim.power,
        alpha=aim.alpha,
        limits=dict(basis.limits),
        claims=claims,
        candidates=candidates,
        repeats_advice=wording.repeats_advice(claims[hardest[0]], at),
        caveats=[*basis.caveats, wording.FIXED_TASKS],
    )


def _goal(question: Question, aim: Aim, claims: int) -> Goal:
    if not 0 < aim.alpha < 1:  # before Bonferroni brings it into range
        raise InputError("alpha must lie between 0 and 1, such as 0.05.")
    return Goal(
        effect=aim.effect and aim.per_metric.get(question.metric, aim.effect),
        half_width=aim.half_width and aim.per_metric.get(question.metric, aim.half_width),
        power=aim.power,
        alpha=aim.alpha / claims,
        loss_size=question.loss_size,
        kind=question.kind,
        margin=question.margin,
    )


def _need(question: Question, goal: Goal) -> int | None:
    try:
        return smallest_n(question.spread, goal)
    except InputError as error:
        raise InputError(f"{question.candidate} against {question.baseline}: {error}") from None


def _sizes_around(needed: int | None) -> list[int]:
    if needed is None:
        return [MOST_SCENARIOS]
    sizes = {round(needed * share) for share in (0.5, 0.75, 1, 1.5, 2)}
    return sorted(n for n in sizes if FEWEST_SCENARIOS <= n <= MOST_SCENARIOS)


def _grid(sizes: Sequence[int], needed: int | None) -> list[int]:
    """Sizes to draw a curve through: evenly spaced on a log scale, and every candidate."""
    ratio = max(*sizes, needed or 0, 2 * FEWEST_SCENARIOS) / FEWEST_SCENARIOS
    spaced = {round(FEWEST_SCENARIOS * ratio ** (step / _POINTS)) for step in range(_POINTS + 1)}
    return sorted(spaced.union(sizes))


def _candidate(basis: Basis, goals: Sequence[Goal], n: int, alike: set[str]) -> Candidate:
    """One candidate size, of `n` scenarios: its power, its cost and the limits that it exceeds.

    `alike` are the metrics whose half-widths are shown.
    """
    outlooks = [outlook(q.spread, g, n) for q, g in zip(basis.questions, goals, strict=True)]
    costs = basis.costs.times(n)
    exceeds = costs.exceeds(basis.limits)
    if basis.candidates and costs.episodes > MAX_CASES:
        exceeds.append(f"a run's {MAX_CASES:,} episodes")
    return Candidate(
        scenarios=n,
        power=min((each.power for each in outlooks if each.power is not None), default=None),
        half_width=max(
            each.half_width
            for q, each in zip(basis.questions, outlooks, strict=True)
            if q.metric in alike
        ),
        sufficient=all(each.sufficient for each in outlooks),
        episodes=round(costs.episodes),
        tokens=None if costs.tokens is None else round(costs.tokens),
        cost=costs.cost,
        hours=costs.hours,
        exceeds=exceeds,
        fits=not exceeds,
    )


def _claim_size(
    question: Question, goal: Goal, needed: int | None, at: int, grid: Sequence[int]
) -> ClaimSize:
    return ClaimSize(
        candidate=question.candidate,
        baseline=question.baseline,
        metric=question.metric,
        condition=question.condition,
        baseline_condition=question.baseline_condition,
        kind=question.kind,
        margin=question.margin,
        loss_size=question.loss_size,
        observed_sd=question.spread.observed_sd,
        planned_sd=question.spread.planned_sd,
        needed=needed,
        doubling=scenarios_or_repeats(question.spread, goal, at),
        curve=[outlook(question.spread, goal, n) for n in grid],
    )
