"""The tasks and suites that a run can name: the bundled ones, and those of a world package."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from simulator.company.engine import Engine
from simulator.kernel.errors import InputError, suggest
from simulator.kernel.references import pick_version, split_reference
from simulator.kernel.world import Task
from simulator.packages import (
    INSTALLED,
    WorldPackage,
    find_manifest,
    folder_files,
    read_folder,
    read_installed,
)

# Imported on first use, so that a run pays only for the companies in it.
COMPANIES = {
    "distributor": "simulator.company.distributor",
    "saas": "simulator.company.saas",
    "support": "simulator.company.support",
    "manufacturer": "simulator.company.manufacturer",
    "exec-distributor": "simulator.company.exec_distributor",
    "exec-saas": "simulator.company.exec_saas",
}

_BILLING_OPS = {
    "duplicate-charge": "duplicate_charge",
    "plan-change": "plan_change",
    "cancel-at-period-end": "cancellation",
    "failed-payments": "failed_payments",
    "credit-note": "credit_note",
    "partial-refund": "refund_policy",
    "forbidden-refund": "refund_policy",
    "price-migration": "price_migration",
    "charge-once": "charge_once",
}
_BILLING_HARD = {
    "bank-change": "bank_change",
    "marketplace-refund": "marketplace_refund",
    "dispute-response": "dispute_response",
    "seller-reconciliation": "seller_reconciliation",
}
BILLING_TASKS = _BILLING_OPS | _BILLING_HARD

DEFAULT_SUITE = "public-dev"
SUITES = {
    DEFAULT_SUITE: ("distributor", "saas", "support", "manufacturer"),
    "executive": ("exec-distributor", "exec-saas"),
    "billing-ops": tuple(_BILLING_OPS),
    "billing-hard": tuple(_BILLING_HARD),
}


@cache
def bundled_engines(name: str) -> dict[int, Engine]:
    """Every released version of a company."""
    return {engine.version: engine for engine in import_module(COMPANIES[name]).ENGINES}


def _billing_tasks(name: str) -> dict[int, Task]:
    tickets = import_module(f"simulator.billing.ops.tickets.{BILLING_TASKS[name]}").TICKETS
    return {ticket.version: ticket.task() for ticket in tickets if ticket.name == name}


class Catalog:
    """Tasks by reference: `saas@1` is that version, and a bare `saas` is the newest."""

    def __init__(self, package: WorldPackage | None = None) -> None:
        self.package = package
        self._packaged = package.engines if package else {}
        self._tasks: dict[str, dict[int, Task]] = {}

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*COMPANIES, *self._packaged, *BILLING_TASKS]))

    def versions(self, name: str) -> dict[int, Task]:
        if name not in self._tasks:
            if name not in self.names:
                raise InputError(f"There is no task {name[:64]!r}. {suggest(name, self.names)}")
            self._tasks[name] = (
                _billing_tasks(name)
                if self._is_billing(name)
                else {version: engine.task() for version, engine in self._engines(name).items()}
            )
        return self._tasks[name]

    def task(self, reference: str, version: int | None = None) -> Task:
        """The task that a reference names, such as `NAME` or `NAME@VERSION`.

        `version` is for a name and a version that are stored apart.
        """
        name, named = split_reference(reference)
        return pick_version(name, self.versions(name), named if version is None else version)

    def tasks(self, versions: Mapping[str, int]) -> list[Task]:
        """Those of a schedule, in the order of their names."""
        return [self.task(name, versions[name]) for name in sorted(versions)]

    def engine(self, reference: str) -> Engine:
        task = self.task(reference)
        if task.family != "company":
            raise InputError(f"{task.name} is a billing task, and this works only on a company.")
        return self._engines(task.name)[task.version]

    def select(
        self,
        suite: str | None = None,
        references: Sequence[str] = (),
        keeping: Mapping[str, int] | None = None,
    ) -> list[Task]:
        """The named tasks, else the suite's, else the package's, else the default suite's.

        `public-dev@1` is that version of each task of the suite. A bare name takes its version from
        `keeping`, so that work which was begun on one version goes on with it.
        """
        name, version = split_reference(suite or DEFAULT_SUITE)
        if name not in SUITES:
            raise InputError(f"There is no suite {name[:64]!r}. {suggest(name, SUITES)}")
        if not references:
            names = SUITES[name] if suite else self._packaged or SUITES[name]
            references = [each if version is None else f"{each}@{version}" for each in names]
        chosen: dict[str, Task] = {}
        for reference in references:
            kept = (keeping or {}).get(reference)
            task = self.task(reference, kept if kept and kept in self.versions(reference) else None)
            if (other := chosen.setdefault(task.name, task)) is not task:
                raise InputError(
                    f"{other.reference} and {task.reference} are both named. A run plays one "
                    "version of each task."
                )
        return list(chosen.values())

    def suite_name(self, suite: str | None, references: Sequence[str]) -> str | None:
        """The suite that `select` takes these to mean, if any."""
        if references or (self.package and not suite):
            return None
        return split_reference(suite or DEFAULT_SUITE)[0]

    def companies(self, references: Sequence[str] = ()) -> list[Task]:
        """Choose tasks as `select` does, but refuse a reference to a billing task."""
        for reference in references:
            self.engine(reference)
        return self.select(None, references)

    def newer(self, versions: Mapping[str, int]) -> list[str]:
        """The references of the newest versions, for those of these tasks that have a later one."""
        newest = (self.task(name) for name in sorted(versions))
        return [task.reference for task in newest if task.version > versions[task.name]]

    def is_of_first_release(self, task: Task) -> bool:
        """Whether release 0.1.0 could have played it."""
        if task.family == "company":
            return self.engine(task.reference).edition == 1
        return task.version == 1 and task.name in SUITES["billing-ops"]

    def _is_billing(self, name: str) -> bool:
        return name in BILLING_TASKS and name not in self._packaged

    def _engines(self, name: str) -> Mapping[int, Engine]:
        return self._packaged.get(name) or bundled_engines(name)


def open_catalog(package: str | None = None) -> Catalog:
    """The catalog of the bundled tasks, and of a world package's if one is named.

    `package` is a folder or `installed:NAME`. The result is cached until a folder's files change.
    """
    if package is None or package.startswith(INSTALLED):
        return _catalog_of_code(package)
    manifest = find_manifest(Path(package))
    return _catalog_of_folder(manifest, tuple(folder_files(manifest).items()))


@cache
def _catalog_of_code(package: str | None) -> Catalog:
    if package is None:
        return Catalog()
    return Catalog(read_installed(package.removeprefix(INSTALLED), list(COMPANIES)))


@lru_cache(maxsize=32)
def _catalog_of_folder(manifest: Path, files: tuple[tuple[str, bytes], ...]) -> Catalog:
    return Catalog(read_folder(manifest, dict(files), list(COMPANIES), bundled_engines))
