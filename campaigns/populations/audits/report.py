"""What an audit publishes. Every difference is b − a."""

from typing import Literal

from simulator.kernel.models import Json, added
from simulator.population.records import Cost, Record, RunResult
from simulator.population.scenario import ClaimType, Hypothesis

ALPHA = 0.05

Grade = Literal["weak", "moderate", "strong"]
Basis = Literal["replications", "personas", "not estimable"]


class Finding(Record):
    def as_json(self) -> Json:
        """The report as JSON, in which a figure that cannot be computed is null, not left out."""
        return self.model_dump(mode="json")


class AuditOptions(Finding):
    """What the audit ran with, once overrides and defaults were applied."""

    replications: int
    provider: Literal["mock", "llm"] | None
    claim_type: ClaimType


class Condition(Finding):
    """A condition: each varied axis's index in `levels`, and its value in `axisValues`."""

    condition_id: str
    model: str | None
    levels: dict[str, int]
    axis_values: Json
    scenario_hash: str
    same_as_base: bool


class AuditRegistration(Finding):
    """What is to be run. It is written before the first run, and holds nothing private."""

    schema_version: Literal[1, 2] = 1
    plan_hash: str
    scenario_id: str
    plan: Json
    hypothesis: Hypothesis | None
    options: AuditOptions
    conditions: list[Condition]

    @property
    def total(self) -> int:
        """The runs to make. A condition that equals its base shares the base's."""
        made = [each for each in self.conditions if not (each.levels and each.same_as_base)]
        return len(made) * self.options.replications


class IndexedRun(Finding):
    """A run's folder, from the audit's own. `excluded` says why no figure uses the run."""

    condition_id: str
    replication_id: int
    dir: str
    excluded: str | None


class Spread(Finding):
    """One metric over one condition's replications."""

    metric: str
    condition: str
    n: int
    mean: float
    sd: float | None


class Comparison(Finding):
    """A metric under two conditions. `nA` and `nB` count usable runs; the rest uses `pairs`.

    `basis` says what the interval and the test are over. A report of version 1 has none.
    """

    metric: str
    a: str
    b: str
    n_a: int
    n_b: int
    pairs: int
    mean_a: float
    mean_b: float
    mean_diff: float
    ci95: tuple[float, float] | None
    cohen_d: float | None
    mwu_p: float
    paired_p: float | None
    holm_p: float | None = None
    direction_flip: bool = False
    basis: Basis | None = added()

    @property
    def significant(self) -> bool:
        return self.holm_p is not None and self.holm_p < ALPHA


class Sensitivity(Finding):
    """An axis's largest effect. `score` is its size in standard deviations of all runs."""

    axis: str
    score: float
    sensitive: bool
    metric: str | None = None
    a: str | None = None
    b: str | None = None
    mean_diff: float | None = None
    holm_p: float | None = None
    basis: Basis | None = added()


class DistributionTest(Finding):
    metric: str
    a: str
    b: str
    w1: float
    cliff_delta: float


class IntegritySummary(Finding):
    """Counts of decisions and failures over every run, the excluded ones too."""

    runs: int
    excluded: int
    excluded_by_condition: dict[str, int]
    activated: int
    ok: int
    failed: int
    parse_failures: int
    llm_calls: int
    llm_failures: int
    dropped_effects: int
    rejected_actions: int


class AuditReport(AuditRegistration):
    """An audit's `report.json`. `runs` is in the order of `runIndex`.

    Version 1 took identical replications for independent ones, and knew nothing of personas.
    """

    run_index: list[IndexedRun]
    runs: list[RunResult]
    metrics: list[str]
    means: list[Spread]
    pairwise: list[Comparison]
    effects: list[Comparison]
    direction_consistency: dict[str, float] | None
    sensitivity_rank: list[Sensitivity]
    distribution_tests: list[DistributionTest]
    cross_model: list[Comparison]
    integrity_summary: IntegritySummary
    cost_summary: Cost
    evidence_grade: Grade
    grade_reasons: list[str]
    warnings: list[str]

    @property
    def failure(self) -> str | None:
        """Why the audit failed, which it does only if no run is usable."""
        if all(entry.excluded for entry in self.run_index):
            return f"No run is usable. {self.run_index[0].excluded}"
        return None


class AuditProgress(Record):
    completed: int
    total: int
    status: Literal["running", "succeeded", "failed"]


class AuditSummary(Record):
    audit_id: str
    progress: AuditProgress
    plan: Json | None = None
    report: AuditReport | None = None
    error: str | None = None

    def as_json(self) -> Json:
        """The summary as JSON. Nulls are left out, except in the report."""
        own = self.model_dump(mode="json", exclude_none=True, exclude={"report"})
        return own | ({"report": self.report.as_json()} if self.report else {})
