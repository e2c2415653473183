"""The progress of a run of cases: one results folder for an evaluation, more for a campaign."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import product
from pathlib import Path

from campaigns.history.progress import ProgressWriter, write_progress
from campaigns.history.records import (
    CHARGE,
    Kind,
    PublicCase,
    RunRecord,
    TaskCount,
    run_id,
    tracks_of,
)
from verification.folder import ResultsFolder
from verification.formats.attempts import Attempt
from verification.formats.results import Activity, summarise
from verification.formats.schedule import Case

# The runner's own reason can name a private agent's address.
_CAMPAIGN_STOPPED = "Run the same command again to resume. Its progress.json files give the reason."


class CaseProgress(ProgressWriter):
    """Counts attempts. Each policy's folder gets its own counts, and the history gets their sum.

    This is the only way from a run into the history, so a campaign's outcomes are held back here.
    """

    def __init__(
        self, folders: Mapping[str, ResultsFolder], name: str | None = None, *, dashboard: bool
    ) -> None:
        super().__init__(_describe(list(folders.values()), name), dashboard=dashboard)
        self._folders = folders
        self._open = {policy for policy, folder in folders.items() if not folder.finalized}
        self._schedule = schedule = next(iter(folders.values())).registration.schedule
        each = schedule.cases_per_policy // len(schedule.tasks)
        self._expected = Counter(dict.fromkeys(product(folders, schedule.tasks), each))
        self._finished: Counter[tuple[str, str]] = Counter()
        self._failed: Counter[tuple[str, str]] = Counter()
        self._unreported: dict[Case, Attempt] = {}
        self._running: dict[Case, Attempt] = {}

    @property
    def finished(self) -> int:
        return self._finished.total()

    @property
    def expected(self) -> int:
        return self._expected.total()

    def expect(self, cases: Iterable[Case]) -> None:
        """Count towards these cases alone, in a run that learns as it goes how many it needs."""
        with self._lock:
            self._expected = Counter((case.policy, case.task) for case in cases)

    def count(self, case: Case, attempt: Attempt) -> None:
        """Take in the latest state of an attempt."""
        with self._lock:
            self._running.pop(case, None)
            if attempt.status == "running":
                self._running[case] = attempt
            self._finished[case.policy, case.task] += attempt.result is not None
            self._failed[case.policy, case.task] += attempt.status == "agent_failed"
            if self._reporter and self.run.kind != "campaign":
                self._unreported[case] = attempt

    def close_file(self, policy: str) -> None:
        """Write a folder's `progress.json` for the last time, since its checksums will cover it."""
        with self._lock:
            self._open.discard(policy)
            completed = self._record([policy]).model_copy(update={"status": "completed"})
            write_progress(self._folders[policy].path, completed)

    def complete(self, cost: float | None = None) -> None:
        """Tell the history that the run is over. Every folder's checksums must be saved.

        `cost` is what a campaign was charged, over all of its policies, if that is known.
        """
        folder, summary = next(iter(self._folders.values())), None
        if self._reporter and self.run.kind != "campaign":
            summary = summarise(folder.registration, folder.records()).as_json()
        elif cost:
            summary = {"format": CHARGE, "schema_version": 1, "cost": cost}
        self.update(status="completed", summary=summary)

    def _files(self) -> dict[Path, RunRecord]:
        return {self._folders[policy].path: self._record([policy]) for policy in self._open}

    def _for_history(self) -> tuple[RunRecord, Sequence[PublicCase]]:
        run = self._record(self._folders)
        if run.kind == "campaign":
            tasks = {t: TaskCount(total=n.total, finished=n.finished) for t, n in run.tasks.items()}
            message = _CAMPAIGN_STOPPED if run.status == "stopped" else None
            run = run.model_copy(update={"tasks": tasks, "message": message})
        unreported, self._unreported = self._unreported, {}
        price = next(iter(self._folders.values())).registration.agent.price
        return run, [PublicCase.of(case, latest, price) for case, latest in unreported.items()]

    def _record(self, policies: Collection[str]) -> RunRecord:
        tasks = {
            task: TaskCount(
                total=sum(self._expected[policy, task] for policy in policies),
                finished=sum(self._finished[policy, task] for policy in policies),
                agent_failed=sum(self._failed[policy, task] for policy in policies),
            )
            for task in self._schedule.tasks
        }
        active = [
            Activity(case_id=case.id, task=case.task, attempt=a.attempt, started_at=a.started_at)
            for case, a in self._running.items()
            if case.policy in policies and self.run.status == "running"
        ]
        total = sum(count.total for count in tasks.values())
        finished = sum(count.finished for count in tasks.values())
        counts = {"total": total, "finished": finished, "tasks": tasks, "active": active}
        return self.run.model_copy(update=counts)


def _describe(folders: Sequence[ResultsFolder], name: str | None) -> RunRecord:
    registration, path = folders[0].registration, folders[0].path.absolute()
    kind: Kind = "play" if registration.agent.track == "human" else "evaluation"
    if registration.campaign:
        kind, path = "campaign", path.parents[1]
    return RunRecord(
        id=run_id(kind, registration.campaign or registration.first_digest),
        kind=kind,
        name=name or registration.agent.name,
        started_at=datetime.fromisoformat(registration.registered_at),
        track=tracks_of(folder.registration.agent for folder in folders),
        path=str(path.resolve()),
        assurance="recorded" if registration.harness else "self-reported",
    )


def report_again(folder: ResultsFolder) -> None:
    """Report a finished evaluation, whose end the history may have missed in an outage."""
    with CaseProgress({folder.registration.policy: folder}, dashboard=True) as progress:
        for record in folder.records():
            for attempt in record.attempts:
                progress.count(record.case, attempt)
        progress.complete()
