"""An evaluation: one agent on public scenarios."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pydantic import Field

from campaigns.agents.entrants import Entrant
from campaigns.agents.files import take_inventory
from campaigns.agents.participants import (
    Agent,
    Participant,
    find_agent,
    prepare_agent,
    require_honest,
)
from campaigns.execution.extending import require_extensible, resize
from campaigns.execution.folders import claim_results_folder, reference_to
from campaigns.execution.log import open_log
from campaigns.execution.progress import report_again
from campaigns.execution.run import Run, open_run, require_portable
from campaigns.execution.spending import NOTHING, Spending, require_prices
from campaigns.runtime.options import RunOptions
from simulator.catalog import Catalog, open_catalog
from simulator.kernel import documents
from simulator.kernel.errors import InputError
from simulator.kernel.models import Document
from simulator.kernel.protocol import Budget
from simulator.kernel.seeds import public_seed
from simulator.kernel.world import Task, budget_for
from verification.checks.results import check_registration
from verification.files import require_unused, timestamp
from verification.folder import REGISTRATION, ResultsFolder
from verification.formats.agent import Manifest
from verification.formats.harness import Harness
from verification.formats.registration import AgentFiles, Registration
from verification.formats.schedule import Schedule
from verification.identity import current_identity

STANDARD_RETRIES = 2


class Evaluation(Document):
    """What to evaluate."""

    agent: Entrant
    suite: str | None = None
    tasks: list[str] = Field(default_factory=list)
    seeds: int = Field(ge=1)
    first_seed: int = Field(default=0, ge=0, le=10**9)
    repeats: int = Field(default=1, ge=1)
    world_package: str | None = None
    budget: Budget | None = None
    """The whole budget, if it is not the standard one of the tasks."""

    def select(self, keeping: Mapping[str, int] | None = None) -> list[Task]:
        return open_catalog(self.world_package).select(self.suite, self.tasks, keeping)


def registration_for(
    evaluation: Evaluation,
    agent: Manifest,
    catalog: Catalog,
    keeping: Mapping[str, int] | None = None,
    files: AgentFiles | None = None,
    harness: Harness | None = None,
) -> Registration:
    """An evaluation's registration. `keeping` has the versions that bare task names stand for."""
    tasks = catalog.select(evaluation.suite, evaluation.tasks, keeping)
    policy = re.sub(r"[^A-Za-z0-9._-]+", "-", agent.name).strip("._-")[:64] or "agent"
    layout = {
        "policies": [policy],
        "tasks": {task.name: task.version for task in tasks},
        "first_scenario": evaluation.first_seed,
        "scenarios": evaluation.seeds,
        "repeats": evaluation.repeats,
    }
    schedule = documents.validate(layout, Schedule, "eval")
    package = reference_to(catalog)
    identity = current_identity([agent], package.digest if package else None)
    return Registration(
        schema_version=2,
        registered_at=timestamp(),
        policy=policy,
        agent=agent,
        agent_files_sha256=files.digest if files else None,
        suite=catalog.suite_name(evaluation.suite, evaluation.tasks),
        world_package=package,
        harness=harness,
        schedule=schedule,
        budget=evaluation.budget or budget_for(tasks),
        infrastructure_retries=STANDARD_RETRIES,
        identity=identity,
        source_hash=identity.simulator,
        campaign=None,
        seeds={t.name: [public_seed(t.name, n) for n in schedule.scenario_numbers] for t in tasks},
    )


def register_evaluation(
    evaluation: Evaluation,
    out: Path,
    options: RunOptions,
    *,
    resume: bool = False,
    agent: Agent | None = None,
) -> None:
    """Make the results folder or, to resume, check that it holds this very evaluation.

    Resuming with more seeds extends it. `agent` is for one that no name or path can stand for.
    """
    folder, catalog = ResultsFolder(out), open_catalog(evaluation.world_package)
    is_begun = resume and (out / REGISTRATION).exists()
    keeping = folder.registration.schedule.tasks if is_begun else None
    registered = folder.registration.agent if is_begun else None
    tasks = evaluation.select(keeping)
    agent = agent or find_agent(evaluation.agent, tasks, registered=registered)
    files = None if is_begun else take_inventory(agent)
    registration = registration_for(evaluation, agent.manifest, catalog, keeping, files)
    participant = prepare_agent(agent)
    require_prices({registration.policy: agent.manifest}, options)
    require_portable({registration.policy: agent.manifest}, options)
    if is_begun:
        if is_resized := evaluation.seeds != folder.registration.schedule.scenarios:
            require_extensible(folder, evaluation.seeds)
        check_registration(folder, replay_here=options.replay_here)
        _require_same(folder, registration)
        if is_resized:
            resize(out, registration, participant, options)
        return
    require_honest(agent)
    require_unused(out, "Choose another --out, or add --resume to continue a run there.")
    claim_results_folder(out, registration, catalog, files)


def open_evaluation(
    evaluation: Evaluation, out: Path, options: RunOptions
) -> AbstractContextManager[Run | None]:
    """Open the run of an evaluation that is registered in `out`, as `open_folder_run` does."""
    folder = ResultsFolder(out)
    tasks = evaluation.select(folder.registration.schedule.tasks)
    agent = find_agent(evaluation.agent, tasks, registered=folder.registration.agent)
    # Opened afresh, to be read under its lock: another command may extend it until then.
    return open_folder_run(ResultsFolder(out), prepare_agent(agent), options)


@contextmanager
def open_folder_run(
    folder: ResultsFolder,
    participant: Participant,
    options: RunOptions,
    spent_elsewhere: Spending = NOTHING,
    name: str | None = None,
) -> Iterator[Run | None]:
    """Open the run of one results folder. None means that it is finished already."""
    with open_log(folder) as log:
        policy = folder.registration.policy
        if log:
            with open_run(
                {policy: folder},
                log,
                {policy: participant},
                options,
                name=name,
                spent_elsewhere=spent_elsewhere,
            ) as run:
                yield run
        else:
            if options.dashboard:
                report_again(folder)
            yield None


def _require_same(folder: ResultsFolder, wanted: Registration) -> None:
    """Refuse anything but the same evaluation, whatever its number of scenarios."""
    begun = folder.registration
    at_its_size = wanted.schedule.model_copy(update={"scenarios": begun.schedule.scenarios})
    wanted = wanted.model_copy(update={"schedule": at_its_size})
    for field, flags in {
        "campaign": "command (a campaign resumes with `campaign run`)",
        "agent": f"agent, model, prompt or setting (its manifest is in {REGISTRATION})",
        "world_package": "--world-package",
        "budget": "budget",
        "schedule": "--suite, --task, --first-seed or --repeats",
    }.items():
        if getattr(begun, field) != getattr(wanted, field):
            raise InputError(f"{folder.path} was started with another {flags}. Use the same.")
