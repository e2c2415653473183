"""The cheap half of verifying a results folder: its files, metadata, identity and schedule."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from simulator.catalog import Catalog
from simulator.kernel.errors import InputError, VerificationError
from simulator.kernel.protocol import Budget
from simulator.kernel.seeds import public_seed
from verification.checks.attempts import fault_in
from verification.checks.cases import PartCheck, part_checks
from verification.checks.checksums import inventory, require_files, verify_checksums
from verification.checks.episodes import Player
from verification.checks.releases import check_version
from verification.files import read_document
from verification.folder import (
    AGENT_FILES,
    CHECKSUMS,
    MANIFEST,
    PROGRESS,
    REGISTRATION,
    SUMMARY,
    WORLD,
    ResultsFolder,
    attachment_name,
    episode_name,
)
from verification.formats.agent import HAS_FILES
from verification.formats.attempts import Attempts, is_settled, resumptions
from verification.formats.harness import ITEMS
from verification.formats.identity import Identity
from verification.formats.registration import Registration
from verification.formats.results import (
    CaseRecord,
    Progress,
    ResultsManifest,
    Summary,
    results_version,
    summarise,
)
from verification.harness_catalog import catalog_of
from verification.identity import current_identity, require_identity
from verification.store.layout import table_name, tables


@dataclass(frozen=True, slots=True)
class CheckedFolder:
    """A folder whose metadata holds. It is verified once every one of `checks` has passed."""

    folder: ResultsFolder
    records: list[CaseRecord]
    summary: Summary
    checksums: dict[str, str]
    replayed_on: Identity
    checks: list[PartCheck]

    @property
    def resumed_on(self) -> list[Identity]:
        return resumptions(attempt for record in self.records for attempt in record.attempts)

    def require_unchanged(self) -> None:
        # An open folder has no checksums. Each of its episodes is checked whenever it is read.
        if self.checksums and verify_checksums(self.folder.path) != self.checksums:
            raise VerificationError(f"{self.folder.path} was changed after it was verified.")


def check_folder(
    path: Path, *, replay_here: bool = False, allow_unplayed: bool = False
) -> CheckedFolder:
    """Check all but the episodes. `allow_unplayed` accepts cases that used up their attempts."""
    folder = ResultsFolder(path)
    checksums = _finalized_files(path)
    here = check_registration(folder, replay_here=replay_here)
    found = _check_contents(folder, checksums, here, not folder.bundled, allow_unplayed)
    for identity in found.resumed_on:
        require_identity(identity, here, path / MANIFEST, replay_here=replay_here)
    return found


def check_policies(folders: Iterable[ResultsFolder], replay_here: bool) -> list[CheckedFolder]:
    """Check the folders of a campaign, in which a case may have used up its attempts."""
    return [check_folder(f.path, replay_here=replay_here, allow_unplayed=True) for f in folders]


def check_so_far(folder: ResultsFolder, attempts: Attempts, replay_here: bool) -> CheckedFolder:
    """Check a folder that is still open, against the attempt log that its owner has checked."""
    here = check_registration(folder, replay_here=replay_here)
    records = folder.records_in(attempts)
    checks = part_checks(folder, records, has_store=False)
    return CheckedFolder(folder, records, summarise(folder.registration, records), {}, here, checks)


def check_baseline(path: Path, world_package: str | None) -> CheckedFolder:
    """Check a baseline's results folder, all but its episodes.

    Unlike with `check_folder`, the results stand as long as they replay on today's tasks. A
    control's journal is replayed too, not played afresh: its code may be what has changed.
    """
    folder = ResultsFolder(path)
    checksums = _finalized_files(path)
    _check_design(folder, catalog_of(world_package, folder.registration.harness))
    found = _check_contents(folder, checksums, current_identity(), (path / "store").is_dir(), False)
    player = Player.of(folder.registration)._replace(control=None)
    checks = [replace(c, world_package=world_package, player=player) for c in found.checks]
    return replace(found, checks=checks)


def check_registration(folder: ResultsFolder, *, replay_here: bool = False) -> Identity:
    """Rebuild what the registration must say from this installation, and return its identity."""
    registration, path = folder.registration, folder.path / REGISTRATION
    try:
        catalog = folder.catalog
    except InputError as error:
        raise VerificationError(f"{path}: {error}") from None
    here = current_identity(
        [registration.agent], catalog.package.digest if catalog.package else None
    )
    require_identity(registration.identity, here, path, replay_here=replay_here)
    _check_design(folder, catalog)
    return here


def _check_design(folder: ResultsFolder, catalog: Catalog) -> None:
    registration, path = folder.registration, folder.path / REGISTRATION
    schedule = registration.schedule
    try:
        tasks = catalog.tasks(schedule.tasks)
        for task in tasks:
            for settings in schedule.conditions.values():
                task.check_settings(settings)
            if registration.control:
                task.control(registration.control)
        check_version(registration.schema_version, registration.identity, tasks, catalog)
        suite = catalog.select(registration.suite) if registration.suite else tasks
    except InputError as error:
        raise VerificationError(f"{path}: {error}") from None
    if fault := _fault_in(registration, [task.name for task in suite]):
        raise VerificationError(f"{path}: {fault}.")


def _fault_in(registration: Registration, suite: list[str]) -> str | None:
    schedule, agent, seeds = registration.schedule, registration.agent, registration.seeds
    is_public, is_new = registration.campaign is None, registration.schema_version > 1
    if registration.source_hash != registration.identity.simulator:
        return "source_hash is not that of its simulator"
    if set(suite) != set(schedule.tasks):
        return "the suite's tasks are not the catalog's"
    if is_public and schedule.sensitivity:
        return "an evaluation has the standard settings"
    if is_public and not is_new and registration.budget != Budget():
        return "an evaluation of schema_version 1 has the standard budget"
    if is_public and registration.sequential:
        return "only a campaign stops sequentially"
    if earlier := registration.extended_from:
        if not (is_public and is_new):
            return "only an evaluation can be extended, from schema_version 2"
        if (sizes := [*earlier, schedule.scenarios]) != sorted(set(sizes)):
            return "each extension must add scenarios"
    if registration.policy not in schedule.policies:
        return "the policy has no case in the schedule"
    if {task: len(each) for task, each in seeds.items()} != dict.fromkeys(
        suite, schedule.scenarios
    ):
        return "there is not one seed for each scenario"
    if is_public and seeds != {
        t: [public_seed(t, n) for n in schedule.scenario_numbers] for t in suite
    }:
        return "the seeds are not those of the public scenarios"
    if is_new and registration.control and agent.model:
        return "its agent is a control, and yet declares a model"
    if (registration.harness is not None) != (agent.track == "harness"):
        return "its agent's track does not fit its harness"
    if registration.harness and (schedule.first_scenario or registration.world_package):
        return "a harness has no first scenario, and no world package"
    if (registration.agent_files_sha256 is not None) != (is_new and agent.track in HAS_FILES):
        return "agent_files_sha256 belongs to a process agent, from schema_version 2"
    return None


def _finalized_files(path: Path) -> dict[str, str]:
    for name in {MANIFEST, CHECKSUMS} - inventory(path):
        raise VerificationError(
            f"{path} is a partial run: it was never finalized, or its {name} is missing."
        )
    return verify_checksums(path)


def _check_contents(
    folder: ResultsFolder,
    checksums: dict[str, str],
    here: Identity,
    has_store: bool,
    allow_unplayed: bool,
) -> CheckedFolder:
    path, registration = folder.path, folder.registration
    manifest = read_document(path / MANIFEST, ResultsManifest)
    if manifest.registration != registration.digest:
        raise VerificationError(f"{path / REGISTRATION} was edited after the run was finalized.")
    records = manifest.cases
    _check_cases(path / MANIFEST, registration, records)
    for record in records:
        _check_attempts(path / MANIFEST, record, registration, allow_unplayed)
    if manifest.schema_version != results_version(registration, records):
        raise VerificationError(f"{path / MANIFEST}: its schema_version is not that of its run.")
    _check_files(folder, records, checksums, has_store)
    summary = summarise(registration, records)
    if read_document(path / SUMMARY, Summary) != summary:
        raise VerificationError(f"{path / SUMMARY} is not the summary that the cases give.")
    progress = read_document(path / PROGRESS, Progress)
    if (progress.status, progress.total) != ("completed", len(records)):
        raise VerificationError(f"{path / PROGRESS} describes a partial run, or another one.")
    checks = part_checks(folder, records, has_store=has_store)
    return CheckedFolder(folder, records, summary, checksums, here, checks)


def _check_cases(path: Path, registration: Registration, records: list[CaseRecord]) -> None:
    listed = [record.case for record in records]
    registered = registration.cases_reaching(set(listed).__contains__)
    if listed == registered:
        return
    counts = Counter(case.id for case in listed)
    ids = {case.id for case in registered}
    for fault, numbers in (
        ("is duplicated", {number for number, count in counts.items() if count > 1}),
        ("is missing", ids - set(counts)),
        ("is extra: it was never registered", set(counts) - ids),
        (
            "is swapped or altered",
            {a.id for a, b in zip(registered, listed, strict=False) if a != b},
        ),
    ):
        if numbers:
            raise VerificationError(f"{path}: case {min(numbers)} {fault}.")


def _check_attempts(
    path: Path, record: CaseRecord, registration: Registration, allow_unplayed: bool
) -> None:
    place, attempts = f"{path}: case {record.case.id}", record.attempts
    retries = registration.infrastructure_retries
    for number, attempt in enumerate(attempts, 1):
        links = attempt.case_id, attempt.attempt, attempt.retry_of
        if links != (record.case.id, number, number - 1 or None):
            raise VerificationError(f"{place} has a missing or misplaced attempt.")
    if fault := fault_in(attempts, retries):
        raise VerificationError(f"{place} {fault}.")
    if record.result is None and not (allow_unplayed and is_settled(attempts, retries)):
        raise VerificationError(f"{place} has no outcome, so this is a partial run.")


def _check_files(
    folder: ResultsFolder, records: list[CaseRecord], checksums: dict[str, str], has_store: bool
) -> None:
    attached = {
        attachment_name(record.case.id, name): sha256
        for record in records
        for name, sha256 in ((record.result and record.result.attachments) or {}).items()
    }
    names = {REGISTRATION, MANIFEST, SUMMARY, PROGRESS, *attached}
    names |= {episode_name(record.case.id) for record in records if record.result}
    names |= {ITEMS} if folder.items else set()
    if has_store:
        names |= {AGENT_FILES} if folder.agent_files() else set()
        parts = folder.parts(records)
        names |= {table_name(t, part.number) for part in parts for t in tables(part.store_version)}
    package = folder.registration.world_package
    has_world = package is not None and package.installed is None
    present = {n for n in checksums if not (has_world and n.startswith(f"{WORLD}/"))}
    require_files(folder.path, present, names, "the run registered")
    for name, sha256 in attached.items():
        if checksums[name] != sha256:
            raise VerificationError(f"{folder.path / name} is not the one that its episode sealed.")
