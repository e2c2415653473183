"""A company under examination: recorded episodes, and worlds to experiment on."""

import json
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import orjson

from simulator.company.base import HORIZON
from simulator.company.ledger import Account
from simulator.company.year import Year
from simulator.kernel.clock import Clock
from simulator.kernel.luck import Luck, Stream
from simulator.kernel.models import Json
from simulator.kernel.play import play
from simulator.kernel.seeds import public_seed
from simulator.kernel.session import Session
from simulator.kernel.tools import Rejection
from simulator.kernel.trajectory import JournalEntry, Trajectory
from simulator.kernel.world import Seat, Task

MAIN_CONTROLS = ("adaptive", "random")  # played on every scenario
IN_DEPTH_EVERY = 8  # on these scenarios every control plays, and every draw is noted
MAX_SNAPSHOT_BYTES = 6000

# The same dice in every scenario, so that what `random` is shown can be lined up.
_DICE = "checker"

T = TypeVar("T")
Draw = tuple[str, str, int]  # mechanism, entity, index


class Finding(Exception):
    """A check failed. The message says where, and what to fix."""


def describe(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"Crashed at {place} with {type(error).__name__}: {str(error)[:300]}"


@contextmanager
def during(what: str) -> Iterator[None]:
    """Turn a crash into a finding, and say of any finding what was being done."""
    try:
        yield
    except Finding as finding:
        raise Finding(f"{what}: {finding}") from None
    except Exception as error:
        raise Finding(f"{what}: {describe(error)}") from None


@dataclass(frozen=True, slots=True)
class Recording:
    control: str
    scenario: int
    steps: list[Json]
    trajectory: Trajectory
    closing_report: Json | None
    hidden: Any
    draws: Mapping[Draw, int]  # bit N is set if the draw was read on day N
    step_flaws: list[str]
    ledger_flaws: list[str]

    def __str__(self) -> str:
        return f"{self.control} on scenario {self.scenario}"


class Trial:
    def __init__(self, task: Task, scenarios: int) -> None:
        self.task = task
        self.scenarios = scenarios
        self.not_checked: list[str] = []
        self._kept: dict[object, Any] = {}

    def keep(self, key: object, make: Callable[[], T]) -> T:
        """Make something on first use and keep it, so that the checks share their work."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])

    def recording(self, control: str, scenario: int = 0) -> Recording:
        return self.keep((control, scenario), lambda: self.record(control, scenario))

    def recordings(self) -> Iterator[Recording]:
        for scenario in range(self.scenarios):
            others = self.task.controls if scenario % IN_DEPTH_EVERY == 0 else ()
            for control in dict.fromkeys((*MAIN_CONTROLS, *others)):
                yield self.recording(control, scenario)

    def record(
        self, control: str, scenario: int, settings: Mapping[str, float] | None = None
    ) -> Recording:
        with self._playing(control, scenario):
            return self._record(control, scenario, settings)

    def play(
        self, control: str, scenario: int, settings: Mapping[str, float] | None = None
    ) -> Trajectory:
        """Play a control on a scenario and return only the trajectory.

        It costs half as much as `record`.
        """
        with self._playing(control, scenario):
            seed = public_seed(self.task.name, scenario)
            return play(self.task, control, seed, settings, noise=_DICE)

    def open(self, scenario: int, settings: Mapping[str, float] | None = None) -> Year:
        return self._open(Luck(public_seed(self.task.name, scenario)), settings)

    def resume(
        self, recording: Recording, entries: list[JournalEntry], day: int | None = None
    ) -> Year:
        """A fresh world after the moves among these entries, without a snapshot or a read."""
        world = self.open(recording.scenario)
        for entry in filter(is_move, entries):
            wait_until(world, entry.day)
            if not accepts(world, entry.tool or "", entry.arguments):
                raise Finding(f"{entry.tool} was accepted on day {entry.day}, but not in replay.")
        wait_until(world, day or 0)
        return world

    def _playing(self, control: str, scenario: int) -> AbstractContextManager[None]:
        if control not in self.task.controls:
            raise Finding(f"The checker needs the control {control}. Add it to the policies.")
        return during(f"{control} on scenario {scenario}")

    def _open(self, luck: Luck, settings: Mapping[str, float] | None = None) -> Year:
        world = self.task.open(luck, settings)
        if not isinstance(world, Year):
            raise Finding("The task is not built by Engine.task().")
        return world

    def _record(self, name: str, scenario: int, settings: Mapping[str, float] | None) -> Recording:
        seed = public_seed(self.task.name, scenario)
        luck = _WatchedLuck(seed)
        world = self._open(luck if scenario % IN_DEPTH_EVERY == 0 else Luck(seed), settings)
        luck.clock = world.office.clock
        control = self.task.controls[name]
        policy = control.policy(Seat(Luck(_DICE), world.hidden if control.privileged else None))
        session = Session(world, self.task.budget)
        steps, in_steps, in_ledger = [], [], []
        while not session.over:
            step = session.observe()
            steps.append(copied(step))
            in_steps += step_flaws(step["snapshot"], step)
            session.act(policy(step))
            in_ledger += sub_ledger_flaws(world)
        trajectory = session.close()
        in_ledger += sub_ledger_flaws(world)
        if (report := session.last_message().get("closing")) is not None:
            in_steps += step_flaws({"day": world.day}, report)
        played = steps, trajectory, copied(report), world.hidden, luck.draws
        return Recording(name, scenario, *played, in_steps, in_ledger)


def is_move(entry: JournalEntry) -> bool:
    return entry.error is None and entry.kind in ("decision", "assessment")


def attempt(world: Year, name: str, arguments: Any) -> Any:
    """Call a tool outside any budget. Returns its result, or its `Rejection`."""
    tool = world.tools[name]
    try:
        if world.finished:
            raise Rejection("The episode is over.")
        return tool.run(tool.parse(arguments))
    except Rejection as rejection:
        return rejection


def accepts(world: Year, name: str, arguments: Any) -> bool:
    return not isinstance(attempt(world, name, arguments), Rejection)


def wait_until(world: Year, day: int) -> None:
    while world.day < day and not world.finished:
        attempt(world, "wait", {"days": min(HORIZON, day - world.day)})


def copied(shown: Any) -> Any:
    """What a player was shown, safe from later changes to the objects behind it."""
    return orjson.loads(orjson.dumps(shown, default=repr, option=orjson.OPT_NON_STR_KEYS))


def step_flaws(snapshot: Json, *shown: Any) -> list[str]:
    day = snapshot["day"]
    try:
        # One refuses NaN and dataclasses; the other, keys that are not text and huge integers.
        json.dumps([snapshot, shown], allow_nan=False)
        orjson.dumps(shown)
        size = len(orjson.dumps(snapshot))
    except (TypeError, ValueError) as error:
        return [f"What the player is shown on day {day} is not plain JSON ({error})."]
    if size >= MAX_SNAPSHOT_BYTES:
        return [f"The snapshot of day {day} takes {size:,} bytes. Keep it under 6 kB."]
    return []


def sub_ledger_flaws(world: Year) -> list[str]:
    office = world.office
    totals = {
        Account.RECEIVABLES: office.receivables.owed.total(),
        Account.PAYABLES: -office.treasury.bills_due(10**9),
    }
    return [
        f"On day {world.day} {account} differs from its invoices by {gap:,} cents. "
        "Post to it through office.receivables or office.treasury."
        for account, total in totals.items()
        if (gap := office.ledger.balance[account] - total)
    ]


class _WatchedLuck(Luck):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.clock = Clock()
        self.draws: defaultdict[Draw, int] = defaultdict(int)

    def stream(self, mechanism: str, entity: str | int = "") -> Stream:
        return _WatchedStream(super().stream(mechanism, entity), self, (mechanism, str(entity)))


class _WatchedStream(Stream):
    def __init__(self, stream: Stream, luck: _WatchedLuck, name: tuple[str, str]) -> None:
        self._stream, self._luck, self._name = stream, luck, name

    def uniform(self, day: int = 0) -> float:
        self._luck.draws[*self._name, day] |= 1 << self._luck.clock.now
        return self._stream.uniform(day)
