"""World packages: tasks from outside worldseq, as a folder of data or as installed engines."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, create_model

from simulator.company.engine import Engine
from simulator.company.parameters import Parameters
from simulator.company.tuning import ConstantPolicy
from simulator.kernel.canonical import digest, sha256
from simulator.kernel.clutter import is_clutter
from simulator.kernel.documents import load, read_bytes
from simulator.kernel.errors import InputError, suggest
from simulator.kernel.models import Document, Json, Name, problems
from simulator.kernel.references import pick_version, split_reference
from simulator.package_phrases import folder_named, layer_in, read_phrases

INSTALLED = "installed:"
ENTRY_POINT_GROUP = "worldseq.worlds"
MANIFESTS = ("worlds.yaml", "worlds.yml", "worlds.json")


@dataclass(frozen=True)
class WorldPackage:
    """A set of tasks from outside worldseq, with the files that define them.

    `engines` holds each task's engines by version, with that task's name and parameters.
    """

    name: str
    installed: bool
    engines: Mapping[str, Mapping[int, Engine]] = field(repr=False)
    _files: Mapping[str, bytes] = field(repr=False)

    @cached_property
    def digest(self) -> str:
        """The same wherever the package lies, and whichever line endings it was saved with."""
        files = self._files.items()
        return digest({path: sha256(data.replace(b"\r\n", b"\n")) for path, data in files})

    def files(self) -> dict[str, bytes]:
        """What the digest covers, by relative path. Written to a folder, it is a copy."""
        return dict(self._files)


class PackagedTask(Document):
    engine: Annotated[str, Field(max_length=80)]
    version: Annotated[int, Field(ge=1, le=10**6)]
    summary: Annotated[str, Field(min_length=1, max_length=200)]
    parameters: Json = Field(default_factory=dict)
    tuned: dict[str, float] = Field(default_factory=dict)
    phrases: Annotated[str, Field(max_length=200)] | None = None


class PackageManifest(Document):
    schema_version: Literal[1, 2]
    """In 1, a bare engine name means its first version. From 2, the version must be given."""
    name: Name
    tasks: Annotated[dict[Name, PackagedTask], Field(min_length=1, max_length=100)]


def find_manifest(location: Path) -> Path:
    """The manifest of a folder package, given the folder or the manifest itself."""
    if location.name in MANIFESTS and location.is_file():
        return location
    if not location.is_dir():
        raise InputError(f"{location}: is not a folder. Give a folder, or {INSTALLED}NAME.")
    found = [location / name for name in MANIFESTS if (location / name).is_file()]
    if not found:
        raise InputError(f"{location}: has no {MANIFESTS[0]}, so it is not a world package.")
    if len(found) > 1:
        raise InputError(f"{location}: has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0]


def folder_files(path: Path) -> dict[str, bytes]:
    """A folder package's manifest and phrases. No other file is ever hashed, copied or shown."""
    files = {path.name: read_bytes(path)}
    for name, task in _manifest(path, files[path.name]).tasks.items():
        if task.phrases is not None:
            with _errors_at(f"{path}: tasks.{name}.phrases: "):
                read_phrases(path.parent, folder_named(task.phrases), files)
    return files


@lru_cache(maxsize=32)
def _manifest(path: Path, _content: bytes) -> PackageManifest:
    return load(path, PackageManifest)


@contextmanager
def _errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def read_folder(
    path: Path,
    files: Mapping[str, bytes],
    bundled: Sequence[str],
    engines_of: Callable[[str], Mapping[int, Engine]],
) -> WorldPackage:
    """The package of a manifest, whose `folder_files` have been read."""
    manifest = _manifest(path, files[path.name])
    _check_names(list(manifest.tasks), bundled, f"{path}: tasks")
    engines = {}
    for name, task in manifest.tasks.items():
        place = f"{path}: tasks.{name}"
        with _errors_at(f"{place}.engine: "):
            engine = _pinned_engine(task.engine, manifest.schema_version, bundled, engines_of)
        parameters = _overridden(engine.parameters, task.parameters, place)
        constant = _retuned(engine.constant, task.tuned, place)
        if task.phrases is not None:
            with _errors_at(f"{place}.phrases: "):
                engine = _reworded(engine, folder_named(task.phrases), files)
        with _errors_at(f"{place}."):
            engine = replace(
                engine,
                name=name,
                version=task.version,
                summary=task.summary,
                parameters=parameters,
                constant=constant,
            )
        engines[name] = {task.version: engine}
    return WorldPackage(manifest.name, False, engines, files)


def _reworded(engine: Engine, folder: PurePosixPath, files: Mapping[str, bytes]) -> Engine:
    # Here, so that a run pays only for the companies in it.
    from simulator.company.executive.engine import ExecutiveEngine

    if not isinstance(engine, ExecutiveEngine):
        raise InputError(f"{engine.name} has no phrases. Remove them, or use an executive engine.")
    bank = engine.bank_with(layer_in(folder, files), f"{folder}/")
    return replace(engine, repertoire=replace(engine.repertoire, bank=bank))


def _pinned_engine(
    reference: str,
    schema_version: int,
    bundled: Sequence[str],
    engines_of: Callable[[str], Mapping[int, Engine]],
) -> Engine:
    """A bare name never means the newest here, or a release would change the package's tasks."""
    name, version = split_reference(reference)
    if name not in bundled:
        raise InputError(f"there is no engine {name}. {suggest(name, bundled)}")
    versions = engines_of(name)
    if version is None and schema_version > 1:
        raise InputError(f"give the engine's version too. The newest is {name}@{max(versions)}.")
    return pick_version(name, versions, 1 if version is None else version)


def read_installed(name: str, bundled: Sequence[str]) -> WorldPackage:
    place = f"{INSTALLED}{name}"
    points = entry_points(group=ENTRY_POINT_GROUP)
    if name not in points.names:
        advice = suggest(name, sorted(points.names))
        raise InputError(f"{place}: no such world package is installed. {advice}")
    point = points[name]
    try:
        loaded = point.load()
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except Exception as error:
        raise InputError(f"{place}: {point.value} failed to load ({error!r}).") from error
    engines = list(loaded) if isinstance(loaded, list | tuple) else [loaded]
    if not engines or not all(isinstance(engine, Engine) for engine in engines):
        raise InputError(f"{place}: {point.value} should be an Engine or a list of them.")
    by_name: dict[str, dict[int, Engine]] = {}
    for engine in engines:
        versions = by_name.setdefault(engine.name, {})
        if engine.version in versions:
            raise InputError(f"{place}: there is already a task called {engine.name}. Rename it.")
        versions[engine.version] = engine
    _check_names(list(by_name), bundled, place)
    return WorldPackage(name, True, by_name, _sources(point))


def _check_names(names: Sequence[str], bundled: Sequence[str], place: str) -> None:
    # Without regard to case, because a task's name becomes a file name.
    taken = set(bundled)
    for name in names:
        try:
            TypeAdapter(Name).validate_python(name)
        except ValidationError as error:
            raise InputError(f"{place}: {name!r}: {problems(error, Document)[0]}") from None
        if name.lower() in taken:
            raise InputError(f"{place}: there is already a task called {name}. Rename it.")
        taken.add(name.lower())


def _overridden(defaults: Parameters, overrides: Json, place: str) -> Parameters:
    holder = create_model("Overridden", __base__=Document, parameters=(type(defaults), ...))
    try:
        checked = holder.model_validate({"parameters": _merged(defaults, overrides)})
    except ValidationError as error:
        raise InputError("\n".join(f"{place}.{text}" for text in problems(error, holder))) from None
    parameters: Parameters = dict(checked)["parameters"]
    return parameters


def _merged(defaults: BaseModel, overrides: Json) -> Json:
    """Groups of fields merge field by field. Anything else, lists included, is replaced whole."""
    merged = dict(defaults)
    for name, value in overrides.items():
        default = merged.get(name)
        is_group = isinstance(default, BaseModel) and isinstance(value, dict)
        merged[name] = _merged(merged[name], value) if is_group else value
    return merged


def _retuned(
    family: ConstantPolicy | None, dials: Mapping[str, float], place: str
) -> ConstantPolicy | None:
    if family is None:
        if dials:
            raise InputError(f"{place}.tuned: this engine has no constant policy. Remove it.")
        return None
    for name, value in dials.items():
        if name not in family.dials:
            raise InputError(f"{place}.tuned.{name} is not a dial. {suggest(name, family.dials)}")
        low, high = family.dials[name]
        if not low <= value <= high:
            raise InputError(f"{place}.tuned.{name} must be between {low:g} and {high:g}.")
    return replace(family, tuned={**family.tuned, **dials})


def _sources(point: EntryPoint) -> dict[str, bytes]:
    """The import package that holds the entry point, or its lone module.

    Found through the import system, since an editable install's file list names no source.
    """
    parts = point.module.split(".")
    modules = (sys.modules[".".join(parts[: depth + 1])] for depth in range(len(parts)))
    origin = Path(next(filter(None, (getattr(module, "__file__", None) for module in modules))))
    if origin.stem != "__init__":
        return {origin.name: origin.read_bytes()}
    root = origin.parent.parent
    paths = sorted(path.relative_to(root) for path in origin.parent.rglob("*") if path.is_file())
    return {
        path.as_posix(): (root / path).read_bytes()
        for path in paths
        if not any(p == "__pycache__" or p.startswith(".") or is_clutter(p) for p in path.parts)
    }
