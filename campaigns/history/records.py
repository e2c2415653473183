"""What the history holds. Runners import this, so it must not import SQLAlchemy."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Literal, Self

from pydantic import AwareDatetime, Field, computed_field

from simulator.kernel.errors import WorldseqError
from simulator.kernel.models import Document, Json
from verification.formats.agent import Manifest
from verification.formats.attempts import Attempt
from verification.formats.attempts import Status as AttemptStatus
from verification.formats.prices import Price
from verification.formats.results import Activity
from verification.formats.schedule import BASE, Case

HEARTBEAT_SECONDS = 5.0
STALE_AFTER = timedelta(seconds=30)
CHARGE = "worldseq.charge"
"""The format of a campaign's summary, which holds its whole cost and nothing else."""

Kind = Literal["evaluation", "campaign", "nightly", "import", "play", "population", "audit"]
Status = Literal["running", "stopped", "completed", "failed"]


class HistoryError(WorldseqError):
    """The database cannot be used."""


def now() -> datetime:
    return datetime.now(UTC)


def run_id(kind: Kind, digest: str) -> str:
    """A run's id, from what was registered, so that resuming or moving the run keeps it."""
    return f"{kind}-{digest[:20]}"


def tracks_of(agents: Iterable[Manifest]) -> str:
    """A run's tracks, as its label. An agent that uses the gateway is metered too."""
    tracks = {t for agent in agents for t in (agent.track, agent.models and "metered") if t}
    return ", ".join(sorted(tracks))


class TaskCount(Document):
    total: int
    finished: int
    agent_failed: int | None = None
    """Left out for a campaign, whose outcomes are private."""


class RunRecord(Document):
    """A run in the history. `stopped` can be resumed. `failed` ended with, say, a regression."""

    id: str
    kind: Kind
    name: str
    status: Status = "running"
    message: str | None = None
    started_at: AwareDatetime = Field(default_factory=now)
    heartbeat_at: AwareDatetime = Field(default_factory=now)
    total: int = 0
    finished: int = 0
    tasks: dict[str, TaskCount] = Field(default_factory=dict)
    active: list[Activity] = Field(default_factory=list)
    track: str | None = None
    assurance: Literal["self-reported", "replay-verified", "recorded"] = "self-reported"
    path: str
    summary: Json | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def stale(self) -> bool:
        """Whether it has fallen silent without reporting an end: "No recent activity"."""
        return self.status == "running" and self.heartbeat_at < now() - STALE_AFTER

    @property
    def value(self) -> float | None:
        """The mean value of a finished evaluation, with its tasks weighted equally."""
        tasks = self._results.get("tasks", ())
        means = [task["mean_value"] for task in tasks if task["condition"] == BASE]
        return fmean(means) if means and None not in means else None

    @property
    def cost(self) -> float | None:
        """What a finished evaluation, campaign or night cost, if its agents have prices."""
        summary = self.summary or {}
        if summary.get("format") in (CHARGE, "worldseq.night"):
            return None if summary.get("unpriced") else summary["cost"] or None
        return self._results.get("cost")

    @property
    def _results(self) -> Json:
        summary = self.summary or {}
        return summary if summary.get("format") == "worldseq.summary" else {}


class PublicCase(Document):
    """A public case as of its latest attempt. It has no seed and no trajectory."""

    case_id: int
    task: str
    scenario: int
    repeat: int
    condition: str
    status: AttemptStatus
    attempts: int
    reason: str | None
    seconds: float | None
    eligible: bool | None
    value: float | None
    assessment_score: float | None
    decisions: int | None
    tool_calls: int | None
    tokens: int | None
    trajectory_sha256: str | None
    cost: float | None = None
    violations: int | None = None
    """Of the handbook, in an executive task."""

    @classmethod
    def of(cls, case: Case, latest: Attempt, price: Price | None) -> Self:
        result = latest.result
        return cls(
            case_id=case.id,
            task=case.task,
            scenario=case.scenario,
            repeat=case.repeat,
            condition=case.condition,
            status=latest.status,
            attempts=latest.attempt,
            reason=latest.reason,
            seconds=latest.seconds,
            eligible=result.eligible if result else None,
            value=result.value if result else None,
            assessment_score=result.assessment_score if result else None,
            decisions=result.spent.decisions if result else None,
            tool_calls=result.spent.tool_calls if result else None,
            tokens=result.billed_tokens if result else None,
            trajectory_sha256=result.trajectory_sha256 if result else None,
            cost=result.cost(price) if result else None,
            violations=result.violations if result else None,
        )


class Counterpart(Document):
    """Another run's episode on the same scenario."""

    run_id: str
    name: str
    case_id: int
    value: float


class RunPage(Document):
    runs: list[RunRecord]
    more: bool


class CasePage(Document):
    cases: list[PublicCase]
    more: bool
