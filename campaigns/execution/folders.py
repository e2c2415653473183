"""Making the results folder of one policy, for an evaluation or a campaign."""

import os
from pathlib import Path

from campaigns.runtime.locking import sole_runner
from simulator.catalog import Catalog
from simulator.packages import INSTALLED
from verification.files import require_unused, write_document, write_files
from verification.folder import AGENT_FILES, REGISTRATION, WORLD
from verification.formats.harness import ITEMS, Items
from verification.formats.registration import AgentFiles, PackageReference, Registration


def reference_to(catalog: Catalog) -> PackageReference | None:
    package = catalog.package
    if package is None:
        return None
    installed = package.name if package.installed else None
    return PackageReference(name=package.name, installed=installed, digest=package.digest)


def locate_package(reference: str | None, base: Path) -> str | None:
    """A package as a user names it, with a relative folder resolved from `base`."""
    if reference is None or reference.startswith(INSTALLED):
        return reference
    # Path.expanduser raises on ~name where there is no such user.
    return str(base / os.path.expanduser(reference.replace("\\", "/")))  # noqa: PTH111


def world_files(catalog: Catalog) -> dict[str, bytes]:
    """A folder package's files. Code is never copied: to install it is the checker's choice."""
    if catalog.package is None or catalog.package.installed:
        return {}
    return {f"{WORLD}/{name}": data for name, data in catalog.package.files().items()}


def create_results_folder(
    path: Path,
    registration: Registration,
    catalog: Catalog,
    files: AgentFiles | None = None,
    items: Items | None = None,
) -> None:
    """Write what a run starts from. The registration comes last, and marks the folder as ready."""
    (path / "episodes").mkdir(parents=True, exist_ok=True)
    write_files(path, world_files(catalog))
    if files:
        write_document(path / AGENT_FILES, files)
    if items:
        write_document(path / ITEMS, items)
    write_document(path / REGISTRATION, registration)


def claim_results_folder(
    path: Path, registration: Registration, catalog: Catalog, files: AgentFiles | None = None
) -> None:
    """Create a results folder at a path that must be unused. If two runners try, one gets it."""
    require_unused(path)
    path.mkdir(parents=True, exist_ok=True)
    with sole_runner(path):
        require_unused(path)
        create_results_folder(path, registration, catalog, files)
