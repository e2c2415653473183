"""How the runs went: which count, what they cost, and what a reader should be warned of."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns.populations.audits.report import (
    AuditRegistration,
    Comparison,
    IndexedRun,
    IntegritySummary,
)
from simulator.population.records import Cost, Integrity, RunResult


def was_never_answered(run: RunResult) -> bool:
    """Release 0.1.0 let such a run succeed, if it was short."""
    return 0 < run.integrity.llm_calls == run.integrity.llm_failures


def exclusion(run: RunResult) -> str | None:
    if run.failure:
        return f"Failed at tick {run.failure.tick}: {run.failure.message}"
    if run.status != "succeeded" or not run.integrity.complete:
        return "The run is incomplete."
    if was_never_answered(run):
        return "Every call to the model failed."
    return None


def integrity(index: Sequence[IndexedRun], runs: Sequence[RunResult]) -> IntegritySummary:
    """Add up the integrity counts of an audit's runs, and count the runs that were excluded.

    `runs` has each run once, though `index` may list it under several conditions.
    """
    excluded = Counter(entry.condition_id for entry in index if entry.excluded)
    counted = IntegritySummary.model_fields.keys() & Integrity.model_fields.keys()
    return IntegritySummary(
        runs=len(runs),
        excluded=len({entry.dir for entry in index if entry.excluded}),
        excluded_by_condition={entry.condition_id: excluded[entry.condition_id] for entry in index},
        **{name: sum(getattr(run.integrity, name) for run in runs) for name in counted},
    )


def cost(runs: Sequence[RunResult]) -> Cost:
    return Cost(**{n: sum(getattr(run.cost, n) for run in runs) for n in Cost.model_fields})


def warnings(
    registration: AuditRegistration,
    summary: IntegritySummary,
    runs: Sequence[RunResult],
    unmeasured: Sequence[str],
) -> list[str]:
    found = list(_losses(summary, runs))
    if unmeasured:
        found.append(f"No usable run measured {', '.join(unmeasured)}.")
    if any(c.model for c in registration.conditions) and not summary.llm_calls:
        found.append("No run called a model, so nothing here shows that the models agree.")
    worded = [
        axis["id"] for axis in registration.plan["axes"] if axis["target"].startswith("prompt")
    ]
    if worded and not summary.llm_calls:
        found.append(f"No model read a prompt, so nothing was learned about {', '.join(worded)}.")
    changed = {axis for c in registration.conditions if not c.same_as_base for axis in c.levels}
    varied = dict.fromkeys(axis for c in registration.conditions for axis in c.levels)
    if idle := [axis for axis in varied if axis not in changed]:
        found.append(
            f"Every level of {', '.join(idle)} gives the base scenario: nothing was tried."
        )
    return found


def limits_of_inference(rows: Sequence[Comparison], *, has_table: bool) -> Iterator[str]:
    """Name the metrics whose changes could not be tested, or not beyond a table's personas."""
    shifted = [row for row in rows if row.mean_diff and row.pairs > 1]
    if untested := dict.fromkeys(row.metric for row in shifted if row.basis == "not estimable"):
        yield (
            f"Every replication gave the same {', '.join(untested)} under some conditions. "
            "Identical replications are one experiment, so those changes have no interval or test."
        )
    alone = dict.fromkeys(row.metric for row in shifted if row.basis == "replications")
    if has_table and alone:
        yield (
            f"The intervals of {', '.join(alone)} hold for the table's personas only. They allow "
            "for chance in the runs, but not for other people responding differently."
        )


def _losses(summary: IntegritySummary, runs: Sequence[RunResult]) -> Iterator[str]:
    if summary.excluded:
        yield (
            f"{summary.excluded:,} of {summary.runs:,} runs failed and are left out. If failing "
            "goes with the outcome, the remaining figures are biased."
        )
    if summary.failed:
        yield (
            f"{summary.failed:,} of {summary.activated:,} decisions failed and took the fallback "
            "action. A difference may come from those rather than from the agents."
        )
    if unanswered := sum(run.integrity.unanswered for run in runs):
        yield (
            f"{unanswered:,} of {sum(run.integrity.asked for run in runs):,} questions got no "
            "answer. A questionnaire's figures cover only those who answered."
        )
    if summary.dropped_effects:
        yield (
            f"{summary.dropped_effects:,} of the runs' effects did not fit and changed nothing. "
            "To see why, give a run's folder to worldseq population inspect."
        )
