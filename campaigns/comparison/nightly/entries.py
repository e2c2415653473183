"""One agent's part of a night: play, verify, replay the baseline, compare."""

import math
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from campaigns.agents.files import guard_for, take_inventory
from campaigns.agents.participants import Participant, find_agent, prepare_agent, require_honest
from campaigns.comparison.compare import compare
from campaigns.comparison.nightly.baselines import check_pinned, score_of
from campaigns.comparison.nightly.configuration import Nightly
from campaigns.comparison.nightly.records import AgentNight, Pin
from campaigns.execution.evaluation import open_folder_run, registration_for
from campaigns.execution.folders import create_results_folder
from campaigns.execution.resuming import last_active
from campaigns.execution.run import Run
from campaigns.execution.spending import Spending, how_to_price, spent_in, unpriced_in
from campaigns.execution.verifying import Verification, open_verification
from campaigns.history.records import run_id
from campaigns.runtime.errors import CapReachedError, PrefectError, for_users
from campaigns.runtime.options import RunOptions
from campaigns.statistics.regression import (
    ALPHA,
    Played,
    Regression,
    failure_rise,
    judge_night,
    rise_alpha,
)
from campaigns.statistics.rises import Check, Count, check_failures, is_hopeless
from simulator.kernel.errors import IncompleteRunError, InputError, VerificationError
from verification.checks.results import CheckedFolder, check_folder
from verification.folder import REGISTRATION, ResultsFolder
from verification.formats.registration import AgentFiles, Registration
from verification.formats.results import CaseRecord


class ReadyAgent:
    """An agent that can be started tonight. Making one that cannot raises `InputError`."""

    def __init__(self, nightly: Nightly, label: str, pin: Pin | None) -> None:
        given = nightly.configuration
        entrant, self.versions = given.agents[label], nightly.versions_for(pin)
        tasks = nightly.catalog.tasks(self.versions)
        opened = nightly.opened
        agent = opened.agent(entrant) if opened else find_agent(entrant, tasks, nightly.path.parent)
        require_honest(agent)
        if given.max_cost is not None and not agent.manifest.is_priced:
            raise InputError(
                f"{label if opened else agent.path or label}: max_cost needs a price. "
                f"{how_to_price(agent.manifest)}, "
                f"or use max_tokens in {nightly.path}."
            )
        self.participant: Participant = prepare_agent(agent, entrant.token_env)
        self._nightly, self._label, self._agent = nightly, label, agent

    def register(self, path: Path) -> None:
        """Make its results folder, when its turn comes: another agent may write to its files."""
        opened = self._nightly.opened
        files = opened.files(self._agent) if opened else take_inventory(self._agent)
        items = opened.items if opened else None
        create_results_folder(path, self._registration(files), self._nightly.catalog, files, items)

    def continues(self, folder: ResultsFolder) -> bool:
        """Whether an unfinished night's results are this very agent's, on this installation."""
        earlier, now = folder.registration, self._registration(None)
        apart = {"registered_at", "identity", "agent_files_sha256"}
        if earlier.model_dump(exclude=apart) != now.model_dump(exclude=apart):
            return False
        try:
            if guard := guard_for(folder.agent_files(), self.participant):
                guard.check_all(math.inf if folder.finalized else last_active([folder]))
        except VerificationError:
            return False
        return not earlier.identity.differences(now.identity)

    def _registration(self, files: AgentFiles | None) -> Registration:
        evaluation, catalog = self._nightly.evaluation(self._label), self._nightly.catalog
        harness = self._nightly.opened.harness if self._nightly.opened else None
        return registration_for(
            evaluation, self._agent.manifest, catalog, self.versions, files, harness
        )


class Entry:
    """One agent's part of a night. It shares the caps in `options` with all of `peers`."""

    def __init__(
        self,
        nightly: Nightly,
        label: str,
        path: Path,
        ready: ReadyAgent | InputError,
        pin: Pin | None,
        options: RunOptions,
        peers: "list[Entry]",
    ) -> None:
        self.label = label
        self._nightly, self._ready, self._pin = nightly, ready, pin
        self._options, self._peers = options, peers
        self._folder = ResultsFolder(path)
        self._tonight: CheckedFolder | None = None
        self._baseline: CheckedFolder | None = None
        self._error = "It was not run."
        self._is_given_up = False

    @contextmanager
    def contained(self) -> Iterator[None]:
        """Record any error in the block as this agent's finding, so that the night goes on."""
        try:
            yield
        except PrefectError:  # which says nothing of the agent, and leaves the night to be resumed
            raise
        except Exception as error:
            self._error = str(for_users(error))

    @contextmanager
    def running(self) -> Iterator[Run | None]:
        """Open tonight's run. None means that it was finished before an interruption."""
        ready, folder = self._ready, self._folder
        if isinstance(ready, InputError):
            raise ready
        if not self._is_registered:
            ready.register(folder.path)
        elif not self._folder.finalized and self._gives_up(self._folder.records()):
            raise IncompleteRunError("It was stopped for its failures.")
        others = spent_by([peer for peer in self._peers if peer is not self])
        manifest = ready.participant.manifest
        # One model can play under several labels, as with different prompts.
        is_model = manifest.track in ("metered", "harness")
        name = f"{self.label} ({manifest.name})" if is_model else None
        try:
            with open_folder_run(folder, ready.participant, self._options, others, name) as run:
                if run:
                    attempts = run.recorder.attempts
                    run.play_through_crashes(lambda: self._gives_up(folder.records_in(attempts)))
                yield run
        # The runner's own advice names flags that a night does not have.
        except CapReachedError:
            raise CapReachedError(
                "One more call or episode could pass the night's cap, which all agents share. "
                f"Raise max_cost or max_tokens in {self._nightly.path}."
            ) from None
        except IncompleteRunError as error:
            raise type(error)(str(error).partition("\n")[0]) from None

    @contextmanager
    def verifying(self) -> Iterator[Verification]:
        with self._replaying(check_folder(self._folder.path)) as verification:
            yield verification
            (self._tonight,) = verification.passed()

    @contextmanager
    def replaying_baseline(self) -> Iterator[Verification]:
        command = (
            f"worldseq nightly pin {shlex.quote(str(self._nightly.path))} --agent {self.label}"
        )
        if self._pin is None:
            raise InputError(f"No baseline is pinned. To pin tonight's results: {command}")
        try:
            with self._replaying(
                check_pinned(self._pin, self._nightly, self._versions)
            ) as verification:
                yield verification
                (self._baseline,) = verification.passed()
        except (InputError, VerificationError) as error:
            raise VerificationError(
                f"Its baseline no longer stands. {error} To pin tonight's results: {command}"
            ) from None

    def result(self) -> AgentNight:
        digest = self._folder.registration.digest if self._is_registered else None
        regression = self._compare()
        notes = self._renamed(), self._how_it_failed(regression), self._beside_compare(regression)
        return AgentNight(
            run_id=digest and run_id("evaluation", digest),
            score=score_of(self._tonight) if self._tonight else None,
            baseline=self._pin,
            regression=regression,
            tasks=self._versions or None,
            newer_tasks=self._nightly.catalog.newer(self._versions) or None,
            notes=[note for some in notes for note in some] or None,
        )

    @property
    def _versions(self) -> dict[str, int]:
        return self._ready.versions if isinstance(self._ready, ReadyAgent) else {}

    @property
    def _is_registered(self) -> bool:
        return (self._folder.path / REGISTRATION).exists()

    def _replaying(self, results: CheckedFolder) -> AbstractContextManager[Verification]:
        return open_verification([results], self._options)

    @property
    def _pinned_failures(self) -> Count | None:
        return Count(self._pin.score.agent_failures, self._pin.score.cases) if self._pin else None

    def _gives_up(self, records: Sequence[CaseRecord]) -> bool:
        """Whether to play no more of an agent that crashes. It is remembered for the finding."""
        self._is_given_up |= is_hopeless(
            _failures(records),
            sum(bool(record.attempts) for record in records),
            self._pinned_failures,
            self._nightly.configuration.limits,
            rise_alpha(len(self._peers)),
        )
        return self._is_given_up

    def _compare(self) -> Regression:
        given, agents = self._nightly.configuration, len(self._peers)
        if self._tonight and self._baseline:
            sides = _played(self._tonight), _played(self._baseline)
            return judge_night(
                *sides,
                tolerance=given.tolerance,
                limits=given.limits,
                agents=agents,
                can_be_ruined=not self._nightly.opened,  # a harness has no company
            )
        failing, pinned = self._failing(), self._pinned_failures
        return Regression(
            failed=True,
            finding="agent_failures" if failing else "cannot_compare",
            reason=failing.reason if failing else self._error,
            tolerance=given.tolerance,
            alpha=ALPHA / agents,
            failure_rise=failure_rise(_failures(self._folder.records()), pinned)
            if failing and pinned
            else 0,
            checks=[failing] if failing else None,
        )

    def _failing(self) -> Check | None:
        """The failed check of an agent that cannot be compared, if its own failures condemn it."""
        if self._tonight:
            limits, alpha = self._nightly.configuration.limits, rise_alpha(len(self._peers))
            found = check_failures(_failures(self._tonight.records), None, limits, alpha)
            return found if found.failed else None
        if not self._is_given_up:
            return None
        records, pinned = self._folder.records(), self._pinned_failures
        failures = _failures([record for record in records if record.result])
        against = f", against {pinned} in its baseline" if pinned else ""
        return Check(
            subject="agent_failures",
            failed=True,
            reason=f"The agent failed in {failures} episodes{against}, so it was stopped with "
            f"{len(records) - failures.episodes:,} left.",
            tonight=failures.share,
            baseline=pinned.share if pinned else None,
        )

    def _renamed(self) -> list[str]:
        if not (self._tonight and self._pin):
            return []
        now, before = self._tonight.folder.registration.agent.name, self._pin.score.agent
        return [] if now == before else [f"It is now {now}, and its baseline is {before}."]

    def _how_it_failed(self, regression: Regression) -> list[str]:
        if not any(c.subject == "agent_failures" and c.failed for c in regression.checks or ()):
            return []
        records = self._folder.records()
        failed = {r.case.id: r.result.failure for r in records if r.result and r.result.failure}
        kinds = ", ".join(f"{kind} ({n:,})" for kind, n in Counter(failed.values()).most_common())
        folder = shlex.quote(str(self._folder.path))
        return [
            f"It failed by {kinds}. To see why: worldseq results inspect {folder} "
            f"--case {min(failed)}"
        ]

    def _beside_compare(self, regression: Regression) -> list[str]:
        """What `compare` says of the two folders, if only one of it and the night finds a drop."""
        if not (self._tonight and self._baseline and (regression.drop or 0) > 0):
            return []
        with suppress(InputError, VerificationError):  # it pairs fewer folders than a night does
            found = compare(self._tonight.folder.path, self._baseline.folder.path)
            has_dropped = regression.finding in ("drop", "constant_drop")
            if has_dropped != (found.verdict == "contradicted"):
                p = "" if found.p_value is None else f" (p = {found.p_value:.2g})"
                verdict = "a drop" if found.verdict == "contradicted" else f"it {found.verdict}"
                return [
                    f"`worldseq compare` finds {verdict}{p}: it is two-sided at α = 0.05 and "
                    "allows for rare losses that neither side met, while a night uses one-sided "
                    f"plain t at α = {regression.alpha:.2g}, with a tolerance."
                ]
        return []


def spent_by(entries: Iterable[Entry]) -> Spending:
    return spent_in(entry._folder for entry in entries if entry._is_registered)


def unpriced_among(entries: Iterable[Entry]) -> list[str]:
    return unpriced_in({entry.label: entry._folder for entry in entries if entry._is_registered})


def _failures(records: Sequence[CaseRecord]) -> Count:
    return Count(sum(bool(r.result and r.result.failure) for r in records), len(records))


def _played(results: CheckedFolder) -> list[Played]:
    price = results.folder.registration.agent.price
    return [
        Played(
            record.case.task,
            record.case.scenario,
            result.value,
            has_failed=result.failure is not None,
            is_ruined="insolvency" in result.breaches,
            tokens=result.billed_tokens,
            cost=result.cost(price),
            occasions=result.occasions or 0,
            violations=result.violations or 0,
        )
        for record in results.records
        if (result := record.result)
    ]
