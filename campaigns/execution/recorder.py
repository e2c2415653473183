"""The recorder: a run's one writer, which logs each attempt before it starts and as it ends."""

import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from campaigns.agents.step_log import Entry
from campaigns.execution.attempt import Sealed
from campaigns.execution.harnesses.collecting import Ending, Held, collect
from campaigns.execution.log import AttemptLog
from campaigns.execution.progress import CaseProgress
from campaigns.execution.spending import NOTHING, Spending, charge_for, unpriced_in
from campaigns.execution.step_logs import StepLog, remove_leftover, remove_step_log
from campaigns.runtime.meter import announce
from simulator.kernel.errors import VerificationError
from verification.files import UNFINISHED, read_bounded, timestamp, write_files
from verification.folder import (
    BATCHES,
    Part,
    ResultsFolder,
    attachment_name,
    episode_name,
    step_log_name,
)
from verification.formats.attempts import (
    AgentChange,
    Attempt,
    CaseResult,
    Cause,
    Suspension,
    is_settled,
)
from verification.formats.compression import MAX_COMPRESSED_BYTES
from verification.formats.episode import Setup, unseal
from verification.formats.identity import Identity
from verification.formats.results import CaseRecord
from verification.formats.schedule import Case
from verification.identity import identity_like


class Recorder:
    """Writes a run's results folders, by policy. Use it with `progress` as a context manager.

    An episode is written first, then the log, then the control file, so any crash can be resumed.
    """

    def __init__(
        self,
        folders: Mapping[str, ResultsFolder],
        log: AttemptLog,
        *,
        name: str | None = None,
        dashboard: bool = False,
    ) -> None:
        self.folders = folders
        self.attempts = log.attempts
        self.progress = CaseProgress(folders, name, dashboard=dashboard)
        self.spent = NOTHING
        self.step_logs: dict[Case, StepLog] = {}
        """Those of the attempts that are running."""
        self._log = log
        self._lock = threading.RLock()
        self._schedule = next(iter(folders.values())).registration.schedule
        self._unrecorded = {policy: _other_identity(folder) for policy, folder in folders.items()}
        for folder in folders.values():
            for leftover in folder.path.rglob(f".*{UNFINISHED}"):
                leftover.unlink()
        for case in self._schedule.cases():
            for attempt in self.attempts.of(case.id):
                self._count(case, attempt)
        for folder in folders.values():
            for batch in sorted((folder.path / BATCHES).glob("[0-9]*")):
                self.end_batch(folder, batch)
        for case in self._schedule.cases():
            self._take_stock(case)
        self.anchor()
        if not any(folder.registration.sequential for folder in folders.values()):
            self._announce()

    def unpriced(self) -> list[str]:
        """The policies whose cost `spent` leaves out."""
        return unpriced_in(self.folders, lambda folder: folder.records_in(self.attempts))

    def is_settled(self, case: Case) -> bool:
        retries = self.folders[case.policy].registration.infrastructure_retries
        return is_settled(self.attempts.of(case.id), retries)

    def begin(self, case: Case, agent_changed: AgentChange | None = None) -> Attempt:
        """Log the start of a case's next attempt, or the resumption of a suspended one."""
        earlier, registration = self.attempts.of(case.id), self.folders[case.policy].registration
        if earlier and earlier[-1].status == "suspended":
            return self._resume(case, earlier[-1], agent_changed)
        steps = None
        if registration.agent.can_resume:
            path = self._step_log_of(case)
            steps = StepLog.start(path, registration.first_digest, case.id, len(earlier) + 1)
        attempt = Attempt(
            case_id=case.id,
            attempt=len(earlier) + 1,
            retry_of=len(earlier) or None,
            status="running",
            started_at=timestamp(),
            resumed_on=self._unrecorded[case.policy],
            agent_changed=agent_changed,
            steps=steps and steps.checkpoint(),
        )
        self._record(case, attempt)
        self._unrecorded[case.policy] = None
        if steps:
            self.step_logs[case] = steps
        return attempt

    def log_step(self, case: Case, line: bytes, entry: Entry) -> None:
        with self._charging(self.step_logs[case]) as steps:
            steps.append(line, entry)

    def suspend(self, case: Case, reason: str, cause: Cause) -> None:
        """Put the running attempt aside, to go on later from its step log."""
        attempt = self.attempts.of(case.id)[-1]
        latest = Suspension(step=self.step_logs[case].step, cause=cause, seconds=0)
        suspensions = [*(attempt.suspensions or ()), latest]
        self._end(case, status="suspended", reason=reason, suspensions=suspensions)

    def keep(self, case: Case, sealed: Sealed) -> None:
        """End the running attempt with its episode."""
        files = {attachment_name(case.id, name): data for name, data in sealed.attachments.items()}
        write_files(self.folders[case.policy].path, files | {episode_name(case.id): sealed.data})
        self._conclude(case, sealed.result, sealed.seconds)

    def fail(self, case: Case, reason: str, seconds: float, *, unreached: bool) -> Attempt:
        """End the running attempt as an infrastructure failure."""
        if unreached and case in self.step_logs:
            with self._charging(self.step_logs[case]) as steps:
                steps.cancel_reservation()
        facts = {"reason": reason, "seconds": round(seconds, 4), "unreached": unreached}
        return self._end(case, status="infrastructure_failed", **facts)

    def interrupt(self, case: Case, reason: str, *, unreached: bool = False) -> None:
        """End the running attempt as cut off, so that its case starts again."""
        self._end(case, status="interrupted", reason=reason, unreached=unreached)

    def excuse(self, case: Case, failure: Attempt) -> None:
        """Mark an infrastructure failure as part of an outage, so that it uses up no retry."""
        self._record(case, failure.model_copy(update={"excused": True}), replaces=failure)

    def recover(
        self,
        case: Case,
        reason: str = "The runner stopped during it.",
        cause: Cause = "kill",
        *,
        unreached: bool = False,
    ) -> None:
        """Close an attempt that was left running: adopt its episode, suspend it or interrupt it."""
        attempts = self.attempts.of(case.id)
        if not attempts or attempts[-1].status != "running":
            return
        folder, logged = self.folders[case.policy], attempts[-1].steps
        if logged and case not in self.step_logs:
            steps = self.step_logs[case] = StepLog(self._step_log_of(case), logged.head)
            with self._lock:
                self.spent += Spending.of(steps.charge) - Spending.of(logged.charge)
        path = folder.path / episode_name(case.id)
        if not path.exists():
            if logged:
                self.suspend(case, reason, cause)
            else:
                self.interrupt(case, reason, unreached=unreached)
            return
        sealed = read_bounded(path, MAX_COMPRESSED_BYTES)
        episode = unseal(sealed, str(path))
        if (episode.setup, episode.attempt) != (Setup.of(folder.registration, case), len(attempts)):
            raise VerificationError(f"{path} is not from the attempt that the log has open.")
        self._conclude(case, episode.result(sealed), episode.seconds)

    def end_batch(self, folder: ResultsFolder, batch: Path) -> dict[Case, Ending]:
        """End the attempts that a harness has logs of in `batch`, and remove that folder.

        Returns how each ended. Those that it has no log of are left running.
        """
        endings = collect(folder, batch, self.attempts)
        for case, ending in endings.items():
            if isinstance(ending, Held):
                facts = {"reason": ending.reason, "charge": ending.charge, "excused": True}
                self._end(case, status="infrastructure_failed", **facts)
            else:
                self.keep(case, ending)
        shutil.rmtree(batch)
        return endings

    def anchor(self) -> None:
        with self._lock:
            self._log.anchor()

    def _conclude(self, case: Case, result: CaseResult, seconds: float) -> None:
        facts = {"status": result.status, "reason": result.failure, "seconds": seconds}
        # A bill has the calls that were cut off. Without one, only `steps` has their charge.
        self._end(case, result=result, **facts, **({"steps": None} if result.bill else {}))
        self._announce()

    def _end(self, case: Case, **changes: object) -> Attempt:
        """Log how the running attempt ends or is put aside, and close its step log."""
        running, steps = self.attempts.of(case.id)[-1], self.step_logs.get(case)
        if steps:
            running = running.model_copy(update={"steps": steps.checkpoint()})  # as `spent` has it
        ended = running.model_copy(update=changes)
        self._record(case, ended, replaces=running)
        if self.step_logs.pop(case, None) and ended.status != "suspended":
            remove_step_log(self._step_log_of(case))
        return ended

    def _resume(self, case: Case, attempt: Attempt, agent_changed: AgentChange | None) -> Attempt:
        assert attempt.steps and attempt.suspensions
        steps = StepLog(self._step_log_of(case), attempt.steps.head)
        *before, latest = attempt.suspensions
        latest = latest.model_copy(update={"seconds": round(steps.idle_seconds, 3)})
        changes = {
            "status": "running",
            "reason": None,
            "steps": steps.checkpoint(),
            "suspensions": [*before, latest],
            "resumed_on": attempt.resumed_on or self._unrecorded[case.policy],
            "agent_changed": agent_changed or attempt.agent_changed,
        }
        self._record(case, resumed := attempt.model_copy(update=changes), replaces=attempt)
        if attempt.resumed_on is None:
            self._unrecorded[case.policy] = None
        self.step_logs[case] = steps
        return resumed

    @contextmanager
    def _charging(self, steps: StepLog) -> Iterator[StepLog]:
        """Add to `spent` what the block adds to a step log's charge, even if it then fails."""
        before = Spending.of(steps.charge)
        try:
            yield steps
        finally:
            with self._lock:
                self.spent += Spending.of(steps.charge) - before

    def _step_log_of(self, case: Case) -> Path:
        return self.folders[case.policy].path / step_log_name(case.id)

    def _record(self, case: Case, attempt: Attempt, replaces: Attempt | None = None) -> None:
        with self._lock:
            self._log.append(attempt)
            self._count(case, attempt, replaces)
            # A control plays the same way every time, so hiding its attempts gains nothing.
            if self.folders[case.policy].registration.control is None:
                self._log.anchor()

    def _count(self, case: Case, attempt: Attempt, replaces: Attempt | None = None) -> None:
        registration = self.folders[case.policy].registration
        refund = charge_for(replaces, registration) if replaces else NOTHING
        self.spent += charge_for(attempt, registration) - refund
        self.progress.count(case, attempt)

    def _take_stock(self, case: Case) -> None:
        """Check what is on disk against the log, before anything more is played."""
        self.recover(case)
        folder = self.folders[case.policy].path
        record = CaseRecord(case=case, attempts=self.attempts.of(case.id))
        path, last = folder / episode_name(case.id), next(reversed(record.attempts), None)
        if last and last.steps and last.status == "suspended":
            StepLog(self._step_log_of(case), last.steps.head)
        elif self.folders[case.policy].registration.agent.can_resume:
            remove_leftover(self._step_log_of(case), len(record.attempts))
        if record.result is None and path.exists():
            raise VerificationError(
                f"{path} is not in the attempt log, so the log was rolled back."
            )
        if record.result:
            try:
                Part(folder, 0, [record]).sealed(record)
            except VerificationError as error:
                raise VerificationError(
                    f"{error} The log shows that it was played, and no case is played twice. "
                    "Restore the results, or start a new run."
                ) from None

    def _announce(self) -> None:
        announce(
            f"Playing {self.progress.run.name}", self.progress.finished, self.progress.expected
        )


def _other_identity(folder: ResultsFolder) -> Identity | None:
    """This installation's identity, if it is not the registered one."""
    here = identity_like(registered := folder.registration.identity)
    return here if here.differences(registered) else None
