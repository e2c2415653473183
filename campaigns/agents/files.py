"""A process agent's or a harness's folder: its files are registered, and checked at each start.

A program file must never change. Any other file may be the agent's own notes or log, so it may
change while the agent's run is going, and at no other time.
"""

import hashlib
import math
import os
import re
import stat
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from campaigns.agents.participants import Agent, Participant
from campaigns.runtime.home import home_path
from simulator.kernel.canonical import sha256
from simulator.kernel.clutter import is_clutter
from simulator.kernel.errors import VerificationError
from verification.formats.agent import Harnessed, Process
from verification.formats.attempts import AgentChange
from verification.formats.registration import AgentFiles

_InFolder = Process | Harnessed

IGNORE_FILE = ".worldseqignore"
MOST_FILES = 5000
LARGEST_HASHED = 64 << 20
"""A larger file, such as a model's weights, is known by its size and its two ends."""

_PROGRAM_ENDINGS = frozenset(
    """.py .pyz .js .mjs .cjs .ts .mts .sh .bash .rb .pl .php .lua .r .jl .go .rs .java .jar .class
    .kt .scala .cs .dll .so .dylib .wasm .c .cpp .h .j2 .jinja .prompt""".split()  # noqa: SIM905
)
_PROMPT = re.compile(r"(prompt|instruction).*\.(txt|md|ya?ml|toml)$", re.IGNORECASE)
_INTERPRETER = re.compile(r"(python|pypy|node|bun|deno|ruby|java|(ba|z)?sh|env|uv)[\d.]*$")
_LEFT_OUT = (".*", "__pycache__", "node_modules", "*.pyc", "*.log", "*.out", "*.pem", "*~", "#*#")
# A folder that holds one of these is an environment, or worldseq's own output.
_FOREIGN = (
    "pyvenv.cfg",
    "conda-meta",
    "registration.json",
    "public/registration.json",
    "pilot/public/registration.json",
    "submission.json",
    "nights",
)
_OUR_DOCUMENT = b'{\n  "format": "worldseq.'


def take_inventory(agent: Agent, leave_out: Sequence[Path] = ()) -> AgentFiles | None:
    """Hash the files of a process agent or a harness, but for those in `leave_out`."""
    execution, folder = agent.manifest.execution, agent.folder
    if not (isinstance(execution, _InFolder) and agent.path and folder):
        return None
    ignored = _read_patterns(folder / IGNORE_FILE)
    found, depth = _find(folder, execution, ignored, None)
    others = {path.resolve() for path in (agent.path, *leave_out)}
    home = home_path().resolve()
    is_kept_in_home = folder.resolve().is_relative_to(home)

    def is_ours(path: Path) -> bool:
        """Whether it is worldseq's, as the history is in a home within the agent's folder."""
        real = path.resolve()
        is_state = real.is_relative_to(home) and not is_kept_in_home
        return real in others or is_state or _is_output(path)

    files = {
        name: _hash(path)
        for name, path in sorted(found.items())
        if _is_program(name, path) or not is_ours(path)
    }
    return AgentFiles(schema_version=1, files=files, depth=depth, ignored=ignored)


class FileGuard:
    """Holds one agent's folder to its registration.

    A check raises `VerificationError` on a change that is not the agent's own, unless the owner
    `accepts` such changes. Each is then put on record.
    """

    def __init__(
        self, registered: AgentFiles, folder: Path, execution: _InFolder, *, accepts: bool = False
    ) -> None:
        self._registered, self._folder, self._execution = registered, folder, execution
        self._accepts = accepts
        self._change: AgentChange | None = None
        self._watched: dict[str, tuple[Path, bool]] = {}  # and whether it is a program
        self._checked: dict[str, tuple[int, int, int]] = {}

    def check_all(self, last_active: float = 0) -> None:
        """Check the whole folder as a run starts. Writes up to `last_active` are the agent's."""
        registered = self._registered
        found, _ = _find(self._folder, self._execution, registered.ignored, registered)
        for name in sorted(registered.files.keys() | found.keys()):
            path = found.get(name)
            if path is None:
                self._note(name, "is gone", is_own=last_active > 0 and not _is_named_program(name))
            elif name in registered.files:
                self._watched[name] = path, _is_program(name, path)
                self._check(name, last_active)
            elif _is_program(name, path) and path.stat().st_mtime > last_active:
                self._note(name, "is new", is_own=False)

    def check_again(self) -> AgentChange | None:
        """Check the files touched since the last check, before an episode. `check_all` is first."""
        for name in list(self._watched):
            self._check(name, math.inf)
        return self._change

    def _check(self, name: str, last_active: float) -> None:
        path, is_program = self._watched[name]
        try:
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size
            if self._checked.get(name) == stamp or _hash(path) == self._registered.files[name]:
                self._checked[name] = stamp
                return
            change, is_own = "has changed", status.st_mtime <= last_active
        except OSError:
            change, is_own = "is gone", True
        self._note(name, change, is_own=is_own and not is_program)
        del self._watched[name]

    def _note(self, name: str, change: str, *, is_own: bool) -> None:
        if not (is_own or self._accepts):
            what = "harness" if isinstance(self._execution, Harnessed) else "agent"
            raise VerificationError(
                f"{self._folder}: the {what} is not the one that was registered: {name} {change}. "
                "Put it back, or go on with --accept-changed-agent, which the results will show. "
                f"A new run skips what {IGNORE_FILE} lists."
            )
        self._change = (self._change or "in_run") if is_own else "accepted"


def _find(
    folder: Path, execution: _InFolder, ignored: Sequence[str], registered: AgentFiles | None
) -> tuple[dict[str, Path], int | None]:
    """The agent's files, level by level, so that of a vast folder the nearest are covered."""
    found, level, depth = dict(_named_outside(folder, execution)), [folder], 0
    visited = {folder.resolve()}
    while level and not (registered and registered.depth == depth):
        inside = {
            name: path
            for path in (path for each in level for path in _children(each))
            if not _is_ignored(name := path.relative_to(folder).as_posix(), ignored)
        }
        files = {name: path for name, path in inside.items() if os.access(path, os.R_OK)}
        files = {name: path for name, path in files.items() if path.is_file()}
        if depth and not registered and len(found) + len(inside) > MOST_FILES:
            return found, depth
        found |= files
        level = [p for p in inside.values() if _is_own_folder(p) and p.resolve() not in visited]
        visited.update(path.resolve() for path in level)
        depth += 1
    return found, None


def _children(folder: Path) -> Iterator[Path]:
    for path in folder.glob("*"):
        if path.name.isprintable() and not is_clutter(path.name):
            yield path


def _named_outside(folder: Path, execution: _InFolder) -> Iterator[tuple[str, Path]]:
    """The files that its command names, which may lie anywhere. An interpreter is not one."""
    for place, argument in enumerate(execution.command):
        if not place and ("/" not in argument or _INTERPRETER.match(Path(argument).name)):
            continue
        path = folder / argument
        # Unlike Path's, this one takes an argument that is too long to be a path.
        is_file = os.path.isfile(path) and not _is_ignored(path.name, ())  # noqa: PTH113
        if is_file and not path.resolve().is_relative_to(folder.resolve()):
            yield f"argument {place}: {path.name}", path


def _is_ignored(name: str, patterns: Sequence[str]) -> bool:
    last = name.rpartition("/")[2]
    return any(fnmatch(last, each) or fnmatch(name, each) for each in (*_LEFT_OUT, *patterns))


def _is_own_folder(path: Path) -> bool:
    return path.is_dir() and not any(os.path.lexists(path / mark) for mark in _FOREIGN)


def _is_program(name: str, path: Path) -> bool:
    """Whether a file is part of the program: by its name or, without an ending, its mode."""
    return _is_named_program(name) or (not path.suffix and bool(path.stat().st_mode & stat.S_IXUSR))


def _is_named_program(name: str) -> bool:
    """Whether a name is that of source code or of a prompt."""
    return Path(name).suffix.lower() in _PROGRAM_ENDINGS or bool(_PROMPT.search(name))


def _is_output(path: Path) -> bool:
    """Whether it is a control file, or an empty one such as where the command's output goes."""
    with path.open("rb") as file:
        return file.read(len(_OUR_DOCUMENT)) in (b"", _OUR_DOCUMENT)


def _read_patterns(path: Path) -> list[str]:
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.is_file() else []
    patterns = (line.strip().replace("\\", "/").removeprefix("./").strip("/") for line in lines)
    return [pattern for pattern in patterns if pattern and not pattern.startswith("#")]


def _hash(path: Path) -> str:
    size = path.stat().st_size
    with path.open("rb") as file:
        if size <= LARGEST_HASHED:
            return hashlib.file_digest(file, "sha256").hexdigest()
        start = file.read(1 << 20)
        file.seek(-(1 << 20), os.SEEK_END)
        return sha256(str(size).encode() + start + file.read())


def guard_for(
    registered: AgentFiles | None, agent: Participant, *, accepts: bool = False
) -> FileGuard | None:
    """The guard of the registered files of a process agent or a harness."""
    execution = agent.manifest.execution
    if registered and agent.folder and isinstance(execution, _InFolder):
        return FileGuard(registered, agent.folder, execution, accepts=accepts)
    return None


def require_same_program(registered: AgentFiles | None, agent: Agent) -> None:
    """Check only the program files of an agent that has played, and so may have written notes."""
    located = Participant(agent.manifest, agent.folder)
    if guard := guard_for(registered, located):
        guard.check_all(last_active=math.inf)
