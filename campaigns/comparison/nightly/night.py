"""A night in progress: its folder, its agents and its place in the run history."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from campaigns.comparison.nightly import bulletin
from campaigns.comparison.nightly.configuration import Nightly
from campaigns.comparison.nightly.entries import Entry, ReadyAgent, spent_by, unpriced_among
from campaigns.comparison.nightly.records import (
    AGENTS,
    JUNIT,
    MARKDOWN,
    NIGHT,
    NIGHTS,
    NightRecord,
    read_pins,
)
from campaigns.comparison.plans.checking import errors_at, require_one_host_per_token
from campaigns.history.progress import ProgressWriter
from campaigns.history.records import RunRecord, now, run_id
from campaigns.runtime.locking import sole_runner
from campaigns.runtime.options import RunOptions
from simulator.kernel.canonical import digest
from simulator.kernel.errors import InputError
from verification.files import read_document, timestamp, write_document, write_files
from verification.folder import REGISTRATION, STEP_LOGS, ResultsFolder

# Long enough to resume after a crash, and too short for the next night to take up this one's work.
RESUMABLE_FOR = timedelta(hours=12)

_STAMP = "%Y-%m-%dT%H-%M-%SZ"

ReadyAgents = Mapping[str, ReadyAgent | InputError]


class Night:
    def __init__(
        self,
        nightly: Nightly,
        path: Path,
        agents: ReadyAgents,
        options: RunOptions,
        progress: ProgressWriter,
    ) -> None:
        self._nightly, self._path, self._progress = nightly, path, progress
        self.name, self.agents = nightly.configuration.name, list(agents)
        pins, capped = read_pins(nightly.out), _with_caps(options, nightly)
        self._entries: list[Entry] = []
        for label, ready in agents.items():
            own = path / AGENTS / label
            self._entries.append(
                Entry(nightly, label, own, ready, pins.get(label), capped, self._entries)
            )

    def entries(self) -> Iterator[Entry]:
        for done, entry in enumerate(self._entries):
            self._progress.update(finished=done, message=f"Working on {entry.label}.")
            yield entry

    def conclude(self) -> NightRecord:
        """Compare, store the record, and only then tell the history."""
        agents = {entry.label: entry.result() for entry in self._entries}
        spent, schedule = spent_by(self._entries), self._nightly.schedule
        record = NightRecord(
            schema_version=2,
            name=self.name,
            night=self._path.name,
            finished_at=timestamp(),
            failed=any(agent.regression.failed for agent in agents.values()),
            tasks=list(schedule.tasks),
            scenarios=schedule.scenarios,
            repeats=schedule.repeats,
            tokens=spent.tokens,
            cost=spent.cost,
            unpriced=unpriced_among(self._entries) or None,
            agents=agents,
            harness=self._nightly.opened.harness if self._nightly.opened else None,
        )
        summaries = {MARKDOWN: bulletin.markdown(record), JUNIT: bulletin.junit(record)}
        write_files(self._path, {name: text.encode() for name, text in summaries.items()})
        write_document(self._path / NIGHT, record)
        verified = "replay-verified" if all(a.score for a in agents.values()) else "self-reported"
        self._progress.update(
            status="failed" if record.failed else "completed",
            message=record.verdict,
            finished=len(agents),
            assurance="recorded" if record.harness else verified,
            summary=record.as_json(),
        )
        return record


@contextmanager
def open_night(config: Path, options: RunOptions, *, newest: bool = False) -> Iterator[Night]:
    """Open a new night, or resume the last one if it was cut short a little while ago."""
    nightly = Nightly(config)
    agents = prepare_agents(nightly, newest=newest)
    (nightly.out / NIGHTS).mkdir(parents=True, exist_ok=True)
    with sole_runner(nightly.out):
        path = _interrupted(nightly, agents) or _begin(nightly)
        for name in (NIGHT, MARKDOWN, JUNIT):
            (path / name).unlink(missing_ok=True)
        tracks = {
            c.participant.manifest.track for c in agents.values() if isinstance(c, ReadyAgent)
        }
        run = RunRecord(
            id=run_id("nightly", digest(path.as_uri())),
            kind="nightly",
            name=nightly.configuration.name,
            started_at=_began(path) or now(),
            total=len(agents),
            track=", ".join(sorted(tracks)) or None,
            path=str(path),
        )
        with ProgressWriter(run, path, dashboard=options.dashboard) as progress:
            yield Night(nightly, path, agents, options, progress)


def require_an_agent(nightly: Nightly, *, newest: bool) -> None:
    """Refuse a night on which no agent can be started, before a server is started for it."""
    agents = prepare_agents(nightly, newest=newest)
    if not any(isinstance(ready, ReadyAgent) for ready in agents.values()):
        raise InputError("\n".join(f"{nightly.path}: agents.{a}: {e}" for a, e in agents.items()))


def prepare_agents(nightly: Nightly, *, newest: bool = False) -> ReadyAgents:
    """Prepare each agent, or keep the reason why it cannot start, so that the others still play.

    With `newest`, they play the newest versions of the tasks in place of their baselines'.
    """
    _ = nightly.schedule  # a harness that does not open is no one agent's fault
    pins = {} if newest else read_pins(nightly.out)
    agents: dict[str, ReadyAgent | InputError] = {}
    for label in nightly.configuration.agents:
        try:
            agents[label] = ReadyAgent(nightly, label, pins.get(label))
        except InputError as error:
            agents[label] = error
    ready = {n: a.participant.manifest for n, a in agents.items() if isinstance(a, ReadyAgent)}
    with errors_at(nightly.path):
        require_one_host_per_token(ready, nightly.configuration.agents, "agents")
    return agents


def _interrupted(nightly: Nightly, agents: ReadyAgents) -> Path | None:
    begun = {when: path for path in (nightly.out / NIGHTS).iterdir() if (when := _began(path))}
    if not begun or now() - max(begun) > RESUMABLE_FOR:
        return None
    path = begun[max(begun)]
    if (path / NIGHT).exists() and not _has_suspended_episodes(path):
        return None
    for registered in (path / AGENTS).glob(f"*/{REGISTRATION}"):
        ready = agents.get(registered.parent.name)
        earlier = ResultsFolder(registered.parent)
        if not (isinstance(ready, ReadyAgent) and ready.continues(earlier)):
            return None
    return path


def _has_suspended_episodes(path: Path) -> bool:
    """Whether a cap or an outage left episodes that were paid for, and can still decide a night.

    Those of an agent that was stopped for its crashes cannot.
    """
    night = read_document(path / NIGHT, NightRecord)
    undecided = [
        ResultsFolder(path / AGENTS / label)
        for label, entry in night.agents.items()
        if entry.regression.finding == "cannot_compare"
    ]
    if night.harness:
        return any(folder.path.exists() and not folder.finalized for folder in undecided)
    return any(any(folder.path.glob(f"{STEP_LOGS}/*.jsonl")) for folder in undecided)


def _begin(nightly: Nightly) -> Path:
    moment = now()
    while (path := nightly.out / NIGHTS / moment.strftime(_STAMP)).exists():
        moment += timedelta(seconds=1)
    path.mkdir()
    return path


def _began(path: Path) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(path.name, _STAMP).replace(tzinfo=UTC)
    return None


def _with_caps(options: RunOptions, nightly: Nightly) -> RunOptions:
    """The options with the configuration's caps. Where both set a cap, the lower holds."""
    lowest = {}
    for name in ("max_cost", "max_tokens"):
        caps = (getattr(options, name), getattr(nightly.configuration, name))
        lowest[name] = min((cap for cap in caps if cap is not None), default=None)
    return options.model_copy(update=lowest)
