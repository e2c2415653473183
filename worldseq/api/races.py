"""Races: which of several entrants to ship."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from campaigns.comparison.races import default_key, draft_race, policies_of, prepare_race
from campaigns.comparison.reports.report import Report
from campaigns.execution.folders import locate_package
from flows import hosted
from simulator.kernel.errors import InputError
from simulator.kernel.models import Json
from verification.signing import load_private_key
from worldseq.api.arguments import StrPath, package_reference, run_options, takes_options
from worldseq.options import PlayOptions

Entrant = StrPath | Mapping[str, Any]

_PLANS = (".yaml", ".yml", ".json")


@takes_options
def race(
    entrants: Sequence[Entrant] | Mapping[str, Entrant] | StrPath,
    *,
    out: StrPath,
    suite: str | None = None,
    tasks: Sequence[str] = (),
    world_package: StrPath | None = None,
    harness: Mapping[str, Any] | None = None,
    goal: str | None = None,
    by: str | None = None,
    margin: float | None = None,
    max_scenarios: int | None = None,
    prompts: Sequence[StrPath] = (),
    model_options: Mapping[str, Any] | None = None,
    control: StrPath | None = None,
    key: StrPath | None = None,
    **options: Unpack[PlayOptions],
) -> Report:
    """Race entrants on private scenarios, and sign the answer. Call it again to go on.

    `entrants` is a list of them, a mapping from labels to them, or a plan's path. Each model takes
    the `model_options`, and enters once with each of `prompts`. The defaults are the goal "best",
    by "wins", on up to 100 scenarios, with the control file and the key under WORLDSEQ_HOME.
    A `harness`, written as in a plan, plays in place of tasks, by default on up to all its items.

    At a cap it signs a report on the rounds so far, and raises `IncompleteRunError`.
    """
    given = {
        "suite": suite,
        "tasks": [tasks] if isinstance(tasks, str) else list(tasks) or None,
        "world_package": _absolute(package_reference(world_package)),
        "harness": harness and _from_here(harness),
        "goal": goal,
        "by": by,
        "margin": margin,
        "scenarios": max_scenarios,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    folder, how = Path(out), run_options(**options)
    plan = _plan_of(entrants, model_options or {}, [os.fspath(prompt) for prompt in prompts])
    draft = draft_race(plan, changes, folder)
    signing_key = Path(key) if key else default_key()
    load_private_key(signing_key)
    registered = prepare_race(draft, folder, Path(control) if control else None, how)
    return hosted.race(folder, registered.control.path, signing_key, how)


def _plan_of(
    entrants: Sequence[Entrant] | Mapping[str, Entrant] | StrPath,
    shared: Mapping[str, Any],
    prompts: Sequence[str],
) -> Path | Json:
    if isinstance(entrants, Mapping):
        labelled = [(str(label), _written(each)) for label, each in entrants.items()]
        return {"policies": policies_of(labelled, shared, prompts)}
    listed = [entrants] if isinstance(entrants, str | os.PathLike) else entrants
    written = [_written(each) for each in listed]
    if len(written) == 1 and isinstance(path := written[0], str) and path.lower().endswith(_PLANS):
        if shared or prompts:
            raise InputError(f"Give each model's options in {path}, and not beside it.")
        return Path(path)
    return {"policies": policies_of([(None, each) for each in written], shared, prompts)}


def _written(entrant: Entrant) -> str | Mapping[str, Any]:
    return entrant if isinstance(entrant, Mapping) else os.fspath(entrant)


def _absolute(package: str | None) -> str | None:
    """A plan's paths start from its own folder, and an argument's from this one."""
    return locate_package(package, Path.cwd())


def _from_here(harness: Mapping[str, Any]) -> Json:
    """A harness's settings, with its paths made absolute from the working directory.

    An installed Inspect task has a name and no path, so it is left as it is.
    """
    given = {n: os.fspath(v) if isinstance(v, os.PathLike) else v for n, v in harness.items()}
    paths = {name: given.get(name) for name in ("inspect", "harbor", "items")}
    return given | {
        name: os.path.abspath(path)  # noqa: PTH100
        for name, path in paths.items()
        if isinstance(path, str) and Path(path.rpartition("@")[0] or path).exists()
    }
