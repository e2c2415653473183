"""A scenario with the files that it names, read once and checked."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from campaigns.agents.models.providers import read_key
from campaigns.populations.runs.allowance import Allowance
from campaigns.populations.runs.model_calls import open_client
from campaigns.populations.runs.networks import graph_files, starting_graph
from campaigns.populations.runs.personas.table import PersonaTable, read_personas
from campaigns.tables.columns import MAX_BYTES
from simulator.kernel.canonical import sha256
from simulator.kernel.errors import InputError
from simulator.population.assembly import Assembly, check
from simulator.population.decisions import PLUGIN_MODULE, plugin_line
from simulator.population.forms import refusal
from simulator.population.graph import Graph
from simulator.population.kinds import built_in
from simulator.population.parts import Registry
from simulator.population.personas import Table
from simulator.population.prompt_counts import require_few_prompts
from simulator.population.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Prepared:
    """A scenario that is ready to run."""

    assembly: Assembly
    table: Table
    files: dict[str, bytes]
    """The plugins, the persona table and an imported graph, by their paths as written."""
    record_dir: Path | None
    recordings: Path | None
    """Where this machine has `record_dir`. On a cluster's worker, that is a copy."""
    key: str = field(repr=False)
    allowance: Allowance | None = None
    graph: Graph | None = None
    """The starting graph, if it is imported or comes from NetworkX."""

    @property
    def scenario(self) -> Scenario:
        return self.assembly.scenario

    @property
    def agents(self) -> int:
        return self.assembly.build.n


def prepare(scenario: Scenario, base: Path, *, confined: bool = False) -> Prepared:
    """Read a scenario's files and check it, or raise `ScenarioError`.

    Paths start at `base`, and if `confined` they cannot leave it.
    """
    files = read_files(scenario, base, confined=confined)
    return from_files(scenario, files, find_record_dir(scenario, base, confined=confined))


def read_files(scenario: Scenario, base: Path, *, confined: bool = False) -> dict[str, bytes]:
    return {
        written: _read(resolve(written, base, place, confined=confined), written, place)
        for place, written in _named_files(scenario).items()
    }


def find_record_dir(scenario: Scenario, base: Path, *, confined: bool = False) -> Path | None:
    llm, found = scenario.llm, None
    if llm.record_dir is not None:
        found = resolve(llm.record_dir, base, "llm.recordDir", confined=confined)
        if found.exists() and not found.is_dir():
            raise refusal("llm.recordDir", "should be a folder.")
    if uses_a_model(scenario) and llm.mode == "replay" and not (found and found.is_dir()):
        raise refusal("llm.recordDir", "should name the folder of recordings to replay.")
    return found


def from_files(
    scenario: Scenario,
    files: dict[str, bytes],
    record_dir: Path | None,
    key: str = "",
    *,
    graph: Graph | None = None,
    literal: bool = False,
) -> Prepared:
    """Check and prepare a scenario as `prepare` does, from files that are already read.

    Without `key`, the environment gives the key. `graph` is one that an earlier run kept. With
    `literal`, the persona table and the questions are read as 0.1.0 read them.
    """
    registry = built_in()
    for place, written in enumerate(scenario.plugins or ()):
        _register(registry, written, files[written], f"plugins[{place}]")
    table, gaps = PersonaTable({}, {})
    if (source := scenario.population.source.path) is not None:
        try:
            table, gaps = read_personas(files[source], scenario.population, literal=literal)
        except ValueError as error:
            raise refusal("population.source.path", f"{source}: {error}") from None
    assembly = check(scenario, registry, table, gaps, literal=literal)
    require_few_prompts(assembly, table)
    graph = starting_graph(assembly, table, files) if graph is None else graph
    if calls_a_model(scenario):
        try:
            key = key or read_key(scenario.llm.api_key_env)
            open_client(scenario.llm, key).close()
        except InputError as error:
            raise refusal("llm", str(error)) from None
    return Prepared(assembly, table, files, record_dir, record_dir, key, graph=graph)


def calls_a_model(scenario: Scenario) -> bool:
    """Whether a run sends requests to a model, which may cost money. A replay sends none."""
    return uses_a_model(scenario) and scenario.llm.mode != "replay"


def uses_a_model(scenario: Scenario) -> bool:
    return any(spec.kind == "llm" for spec in scenario.providers.values())


def resolve(written: str, base: Path, place: str, *, confined: bool) -> Path:
    """A written path made absolute. Links are followed, so none can leave a confined folder."""
    try:
        path = (base / written).resolve()
        if confined and not path.is_relative_to(base.resolve()):
            raise refusal(place, "should be a path inside the working folder.")
        path.exists()  # fails on a name that is too long
    except (OSError, ValueError, RuntimeError):
        raise refusal(place, "is not a usable path.") from None
    return path


def _named_files(scenario: Scenario) -> dict[str, str]:
    named = {f"plugins[{place}]": path for place, path in enumerate(scenario.plugins or ())}
    for place, path in named.items():
        if not path.endswith(".py"):
            raise refusal(place, "should be a Python file, ending in .py.")
    if (source := scenario.population.source.path) is not None:
        named["population.source.path"] = source
    return named | graph_files(scenario)


def _read(path: Path, written: str, place: str) -> bytes:
    if not path.is_file():
        raise refusal(place, f"there is no file {written}. Paths start at the scenario's folder.")
    if path.stat().st_size > MAX_BYTES:
        raise refusal(place, f"{written} is larger than the limit of {MAX_BYTES >> 20} MiB.")
    try:
        return path.read_bytes()
    except OSError as error:
        raise refusal(place, f"{written} cannot be read ({error.strerror}).") from None


def _register(registry: Registry, written: str, source: bytes, place: str) -> None:
    try:
        _load_plugin(written, source)(registry)
    except (Exception, SystemExit) as error:
        where = plugin_line(error) or f"{written}: "
        raise refusal(place, f"{where}{type(error).__name__}: {error}") from error


@lru_cache(maxsize=64)
def _load_plugin(written: str, source: bytes) -> Callable[[Registry], None]:
    """Load a plugin from the bytes that the run's folder keeps, so a replay runs the same code."""
    module = ModuleType(f"{PLUGIN_MODULE}{sha256(source)[:16]}")
    sys.modules[module.__name__] = module  # where annotations are looked up
    exec(compile(source, written, "exec"), vars(module))
    if not hasattr(module, "register"):
        raise ValueError("a plugin should define register(registry).")
    register: Callable[[Registry], None] = module.register
    return register
