"""The nightly gate: has an agent fallen behind its pinned baseline?"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scipy.special import stdtrit

from campaigns.statistics.estimate import (
    Side,
    check_alpha,
    check_amount,
    paired_differences,
    side_of,
)
from campaigns.statistics.rises import (
    Check,
    Count,
    RiseLimits,
    check_cost,
    check_failures,
    check_ruin,
    check_violations,
)
from campaigns.statistics.variance import mean, plain_error, summarize
from simulator.kernel.errors import InputError
from simulator.kernel.models import Document, added

Finding = Literal[
    "no_drop",
    "not_significant",
    "within_tolerance",
    "drop",
    "constant_drop",
    "cannot_compare",
    "agent_failures",
    "ruin",
    "cost",
    "violations",
]

ALPHA = 0.01
"""The chance of a false alarm in a night from the test of value, and as much from the others."""
DETECTION_POWER = 0.8


class Regression(Document):
    """An agent's finding. `drop`, `p_value` and `alpha` (after Bonferroni) are those of its value.

    `drop` is positive when tonight is worse. If several `checks` fail, `reason` gives them all.
    """

    failed: bool
    finding: Finding
    reason: str
    drop: float | None = None
    p_value: float | None = None
    smallest_detectable_drop: float | None = None
    tolerance: float
    alpha: float
    failure_rise: int
    checks: list[Check] | None = added()


class Played(NamedTuple):
    """What the gate reads of an episode. `cost` is None if the agent has no price."""

    task: str
    scenario: int
    value: float
    has_failed: bool
    is_ruined: bool
    tokens: int
    cost: float | None
    occasions: int = 0
    violations: int = 0


def rise_alpha(agents: int) -> float:
    """The level of each check for a rise. Three are made on any task, and share `ALPHA`."""
    return ALPHA / 3 / agents


def judge_night(
    tonight: Sequence[Played],
    baseline: Sequence[Played],
    *,
    tolerance: float,
    limits: RiseLimits,
    agents: int,
    can_be_ruined: bool = True,
) -> Regression:
    """Make every check of one of a night's `agents`."""
    sides, alpha = (tonight, baseline), rise_alpha(agents)
    values = [side_of((p.task, p.scenario, p.value) for p in side) for side in sides]
    found = check_regression(*values, tolerance=tolerance, agents=agents)
    if found.finding == "cannot_compare":
        return found
    failures = [Count(sum(p.has_failed for p in side), len(side)) for side in sides]
    ruined = [Count(sum(p.is_ruined for p in side), len(side)) for side in sides]
    checks = [
        check_failures(failures[0], failures[1], limits, alpha),
        *([check_ruin(ruined[0], ruined[1], limits, alpha)] if can_be_ruined else []),
        *_check_spending(tonight, baseline, limits, alpha),
        *_check_conduct(tonight, baseline, limits, alpha),
        Check(
            subject="value",
            failed=found.failed,
            reason=found.reason,
            tonight=mean([p.value for p in tonight]),
            baseline=mean([p.value for p in baseline]),
            p_value=found.p_value,
            is_doubtful=found.finding == "not_significant",
        ),
    ]
    changes: dict[str, object] = {"checks": checks, "failure_rise": failure_rise(*failures)}
    if faults := [check for check in checks if check.failed]:
        changes["finding"] = found.finding if found.failed else faults[0].subject
        changes |= {"failed": True, "reason": " ".join(check.reason for check in faults)}
    return found.model_copy(update=changes)


def failure_rise(tonight: Count, baseline: Count) -> int:
    """Scaled, since the baseline may have had another number of repeats."""
    return max(0, tonight.some - round(baseline.share * tonight.episodes))


def _check_spending(
    tonight: Sequence[Played], baseline: Sequence[Played], limits: RiseLimits, alpha: float
) -> list[Check]:
    """The check of cost or, without prices, of tokens. There is none if nothing was spent."""
    both = [*tonight, *baseline]
    is_priced = all(p.cost is not None for p in both) and any(p.cost for p in both)
    if not (is_priced or any(p.tokens for p in both)):
        return []
    # An episode that ends early is cheap, so fixing a crash would look like a rise in cost.
    ours, theirs = (
        side_of(
            (p.task, p.scenario, (p.cost or 0.0) if is_priced else p.tokens)
            for p in side
            if not (p.has_failed or p.is_ruined)
        )
        for side in (tonight, baseline)
    )
    pairs = [(mean(ours[key]), mean(theirs[key])) for key in ours if key in theirs]
    return [check_cost(pairs, None if is_priced else "tokens", limits, alpha)]


def _check_conduct(
    tonight: Sequence[Played], baseline: Sequence[Played], limits: RiseLimits, alpha: float
) -> list[Check]:
    """The check of violations. There is none if no task has occasions for them."""
    sides = [[p for p in side if p.occasions] for side in (tonight, baseline)]
    if not all(sides):
        return []
    ours, theirs = (Count(sum(p.violations for p in s), sum(p.occasions for p in s)) for s in sides)
    counts = [side_of((p.task, p.scenario, p.violations) for p in side) for side in sides]
    gaps = [gap for each in paired_differences(*counts).values() for gap in each]
    return [check_violations(ours, theirs, gaps, limits, alpha)]


def check_regression(
    tonight: Side,
    baseline: Side,
    *,
    tolerance: float,
    agents: int = 1,
    alpha: float = ALPHA,
    higher_is_better: bool = True,
) -> Regression:
    """Test the value of one of a night's `agents`."""
    check_alpha(alpha)
    check_amount("The tolerance", tolerance)
    if agents < 1:
        raise InputError("A night needs at least one agent.")
    alpha /= agents

    def result(finding: Finding, reason: str, **figures: float) -> Regression:
        return Regression(
            failed=finding in ("drop", "constant_drop", "cannot_compare"),
            finding=finding,
            reason=reason,
            tolerance=tolerance,
            alpha=alpha,
            failure_rise=0,
            **figures,
        )

    try:
        samples = [summarize(values) for values in paired_differences(tonight, baseline).values()]
    except InputError as problem:
        return result("cannot_compare", str(problem))
    if min((sample.n for sample in samples), default=0) < 2:
        return result("cannot_compare", "A comparison needs at least 2 scenarios of every task.")

    change = mean([sample.mean for sample in samples])
    drop = 0.0 - change if higher_is_better else change
    figures = {"drop": drop, "smallest_detectable_drop": tolerance}
    if error := plain_error(samples):
        threshold = max(tolerance, error.half_width(2 * alpha))
        allowance = float(stdtrit(error.df, DETECTION_POWER)) * error.size
        figures["smallest_detectable_drop"] = threshold + allowance
        figures["p_value"] = error.chance_above(drop)
    finding, reason = _judge(drop, figures.get("p_value"), tolerance, alpha)
    return result(finding, reason, **figures)


def _judge(
    drop: float, p_value: float | None, tolerance: float, alpha: float
) -> tuple[Finding, str]:
    if drop <= 0:
        return "no_drop", "No drop."
    if drop <= tolerance:
        return "within_tolerance", f"A drop of {drop:.4g}, within the tolerance of {tolerance:g}."
    beyond = f"{drop:.4g}, past the tolerance of {tolerance:g}"
    if p_value is None:
        return "constant_drop", f"A constant drop of {beyond}."
    if p_value < alpha:
        return "drop", f"A drop of {beyond} (p = {p_value:.2g})."
    return "not_significant", f"A drop of {drop:.4g}, which may be chance (p = {p_value:.2g})."
