"""Evidence on its way to the manager."""

from collections import defaultdict
from typing import Any, Literal

from simulator.kernel.clock import Clock
from simulator.kernel.models import Json

Emergency = Literal[
    "default",
    "walkout",
    "supplier_failure",
    "breakdown",
    "resignations",
    "covenant",
    "arrears",
    "payroll",
]
"""What can cut a wait short. Every company takes all the names, though only some happen there."""


class Inbox:
    def __init__(self, clock: Clock, *, marks_emergencies: bool = False) -> None:
        self._clock = clock
        self._marks_emergencies = marks_emergencies
        self._arriving: defaultdict[int, list[Json]] = defaultdict(list)
        self._read_until = 0

    def send(self, kind: str, /, *, delay: int = 0, **content: Any) -> None:
        """Deliver a report or memo `delay` days from now. Its `day` is the day it arrives."""
        day = self._clock.now + delay
        self._arriving[day].append({"day": day, "kind": kind, **content})

    def alert(self, emergency: Emergency, kind: str, /, *, delay: int = 0, **content: Any) -> None:
        """Send news of an emergency, which stops a wait whose `wake_on` names that emergency."""
        mark = {"emergency": emergency} if self._marks_emergencies else {}
        self.send(kind, delay=delay, **content, **mark)

    def emergencies_today(self) -> list[Emergency]:
        today = self._arriving.get(self._clock.now, ())
        return list(dict.fromkeys(item["emergency"] for item in today if "emergency" in item))

    def take(self) -> list[Json]:
        days = range(self._read_until, self._clock.now + 1)
        self._read_until = self._clock.now
        return [item for day in days for item in self._arriving.pop(day, ())]
