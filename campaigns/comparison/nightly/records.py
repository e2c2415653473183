"""What a nightly folder stores: a record of each night, and which baselines are pinned."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from campaigns.statistics.regression import Regression
from simulator.kernel.models import Document, Name, Sha256, added
from verification.files import read_document
from verification.formats.harness import Harness

NIGHTS = "nights"
NIGHT = "night.json"
MARKDOWN = "summary.md"
JUNIT = "junit.xml"
AGENTS = "agents"
BASELINES = "baselines"
PINS = "baselines.json"

_FAULTS = {
    "value": "Regression",
    "agent_failures": "Agent failures",
    "ruin": "More ruin",
    "cost": "Higher cost",
    "violations": "More violations",
    "cannot_compare": "Cannot compare",
}


class Score(Document):
    """An agent's manifest name, and its results in brief."""

    agent: str
    cases: int
    mean_value: float
    agent_failures: int


class Pin(Document):
    """A pinned baseline: its `folder` inside the nightly one, and a `digest` of its checksums."""

    folder: Annotated[str, Field(pattern=r"^baselines/[A-Za-z0-9][A-Za-z0-9._-]*$")]
    digest: Sha256
    registered_at: str
    pinned_at: str
    score: Score
    tasks: dict[Name, int] | None = added()


class Pins(Document):
    format: Literal["worldseq.baselines"] = "worldseq.baselines"
    schema_version: Literal[1, 2]
    agents: dict[Name, Pin]


class AgentNight(Document):
    """One agent's night. It has a `score` only if its results were complete and verified."""

    run_id: str | None
    score: Score | None
    baseline: Pin | None
    regression: Regression
    tasks: dict[Name, int] | None = added()
    """The versions that were played."""
    newer_tasks: list[str] | None = added()
    """The newest versions of those that were not played in theirs."""
    notes: list[str] | None = added()
    """Whether it has another name than its baseline, where to see why it failed, and what
    `compare` finds if that is another answer."""

    @property
    def faults(self) -> list[str]:
        """The subjects of the checks that failed, or `cannot_compare`."""
        test = self.regression
        if test.finding == "cannot_compare":
            return [test.finding]
        if test.checks is None:
            return ["value"] if test.failed else []
        return [check.subject for check in test.checks if check.failed]


class NightRecord(Document):
    """A finished night, `night.json`. `tokens` and `cost` are those charged against the cap."""

    format: Literal["worldseq.night"] = "worldseq.night"
    schema_version: Literal[1, 2]
    name: str
    night: str
    finished_at: str
    failed: bool
    tasks: list[str]
    scenarios: int
    repeats: int
    tokens: int
    cost: float
    agents: dict[Name, AgentNight]
    harness: Harness | None = added()
    unpriced: list[Name] | None = added()
    """The agents that used tokens with no price, which `cost` leaves out."""

    @property
    def verdict(self) -> str:
        groups = {
            name: [label for label, entry in self.agents.items() if fault in entry.faults]
            for fault, name in _FAULTS.items()
        }
        faults = [f"{fault}: {', '.join(labels)}." for fault, labels in groups.items() if labels]
        return " ".join(faults) or "No regression."


class NightlyStatus(Document):
    """Every configured agent's baseline, and the finished nights, the latest first."""

    name: str
    out: Path
    baselines: dict[str, Pin | None]
    nights: list[NightRecord]


class NightlyDeployment(Document):
    """A configuration's schedule on a Prefect server. `name` is FLOW/DEPLOYMENT."""

    name: str
    config: Path
    cron: str
    timezone: str
    pool: str


def read_pins(out: Path) -> dict[str, Pin]:
    return read_document(out / PINS, Pins).agents if (out / PINS).exists() else {}


def read_nights(out: Path, limit: int) -> list[NightRecord]:
    """Finished nights, the latest first."""
    paths = sorted((out / NIGHTS).glob(f"*/{NIGHT}"), reverse=True)
    return [read_document(path, NightRecord) for path in paths[:limit]]
