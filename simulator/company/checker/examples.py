"""A sound call of each tool, the moment at which it is sound, and the probes made from it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simulator.company.checker import schemas
from simulator.company.checker.trial import Recording, Trial, accepts, during
from simulator.company.year import Year
from simulator.kernel.models import Json
from simulator.kernel.tools import Rejection, Tool

# (day, whether `adaptive` managed until then): a tool may need orders, a history, or neglect.
_MOMENTS_TO_GUESS_AT = ((35, True), (35, False), (203, True))


@dataclass(frozen=True, slots=True)
class Example:
    """A valid call of a tool, and the moment of a recorded episode at which it is valid.

    `arguments` are accepted on `day`, after the first `entries` of the recording's journal.
    """

    tool: Tool
    arguments: Json
    recording: Recording
    entries: int
    day: int

    def world(self, trial: Trial) -> Year:
        journal = self.recording.trajectory.journal
        return trial.resume(self.recording, journal[: self.entries], self.day)

    def call(self, arguments: Any) -> str:
        text = repr(arguments)
        text = text if len(text) <= 200 else f"{text[:80]} ... {text[-120:]}"
        return f"{self.tool.name} {text}"

    def describe(self, arguments: Any, day: int | None = None) -> str:
        return f"{self.call(arguments)} on day {day or self.day} of {self.recording}"

    def extremes(self) -> list[Any]:
        """The arguments with every number at its highest, and with every number at its lowest."""
        return [schemas.extreme(self.arguments, schema_of(self.tool), side) for side in (1, 0)]

    def probes(self) -> list[Any]:
        """The variations that get past the argument model: all-high first, all-low last."""
        schema = schema_of(self.tool)
        high, low = self.extremes()
        distinct: dict[str, Any] = {}
        for arguments in (high, *schemas.mutants(self.arguments, schema), low):
            with during(self.describe(arguments)):
                try:
                    distinct.setdefault(repr(self.tool.parse(arguments)), arguments)
                except Rejection:
                    continue
        return sorted(distinct.values(), key=lambda probe: probe == low != high)


def schema_of(tool: Tool) -> Json:
    return schemas.inlined(tool.schema)


def examples(trial: Trial) -> list[Example]:
    """An example call of each tool: a control's first accepted one, or one made from the schema."""

    def find() -> list[Example]:
        tools = trial.open(0).tools.values()
        return [_earliest(trial, tool) or _guessed(trial, tool) for tool in tools]

    return trial.keep("examples", find)


def with_live_ids(arguments: Any, live: list[str]) -> Any:
    """The arguments with each stale id, such as PO-3, replaced by a live one of its kind."""
    if isinstance(arguments, dict):
        return {key: with_live_ids(value, live) for key, value in arguments.items()}
    if isinstance(arguments, list):
        return [with_live_ids(value, live) for value in arguments]
    if isinstance(arguments, str) and arguments not in live:
        kind = re.sub(r"\d+", "0", arguments)
        return next((text for text in live if re.sub(r"\d+", "0", text) == kind), arguments)
    return arguments


def names_in(shown: Any) -> list[str]:
    """Everything that a player might take for an id, values before keys."""
    found = sorted(_texts(shown), key=lambda pair: pair[0])
    return list(dict.fromkeys(text for _, text in found if len(text) <= 64))


def _texts(shown: Any) -> Iterator[tuple[bool, str]]:
    if isinstance(shown, str):
        yield False, shown
    elif isinstance(shown, dict):
        yield from ((True, str(key)) for key in shown)
        yield from _texts(list(shown.values()))
    elif isinstance(shown, list | tuple):
        for item in shown:
            yield from _texts(item)


def _earliest(trial: Trial, tool: Tool) -> Example | None:
    calls = (
        (entry.day, place, recording, entry.arguments)
        for recording in trial.recordings()
        for place, entry in enumerate(recording.trajectory.journal)
        if entry.tool == tool.name and entry.error is None
    )
    if first := min(calls, key=lambda call: call[0], default=None):
        day, place, recording, arguments = first
        return Example(tool, arguments, recording, place, day)
    return None


def _guessed(trial: Trial, tool: Tool) -> Example:
    recording, schema = trial.recording("adaptive"), schema_of(tool)
    for day, managed in _MOMENTS_TO_GUESS_AT:
        entries = managed * sum(entry.day <= day for entry in recording.trajectory.journal)
        blind = Example(tool, schemas.plausible(schema), recording, entries, day)
        world = blind.world(trial)
        for name in names_in(world.snapshot()):
            arguments = schemas.plausible(schema, name)
            with during(blind.describe(arguments)):
                if accepts(world, tool.name, arguments):
                    return Example(tool, arguments, recording, entries, day)
    trial.not_checked.append(f"{tool.name} past its rejections: no call of it was accepted.")
    return blind
