"""What may begin in a run: nothing once it has stopped, past a cap, or too fast for its model."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from campaigns.agents.models.pacing import Pacer
from campaigns.agents.step_log import SuspendedError
from campaigns.execution.spending import Spending
from campaigns.runtime.options import RunOptions
from verification.formats.attempts import Cause


class Limits:
    """Shared by a run's threads. `spent` includes what is reserved for the work in flight."""

    def __init__(self, options: RunOptions, spent: Callable[[], Spending]) -> None:
        self.turn = threading.Condition()
        self.stopped: SuspendedError | None = None
        """Why nothing more begins, if that is so."""
        self.pacers = defaultdict[Hashable, Pacer](lambda: Pacer(options.max_wait))
        self.warned = defaultdict[str, set[int]](set)
        """By policy, the cases whose empty replies stopped the last run, and have not mended since.

        While a policy has one, its empty replies stop nothing more: its owner has been told.
        """
        self._options, self._spent = options, spent
        self._reservations = 0
        self._failing: Pacer | None = None

    def stop(self, reason: str, cause: Cause = "stop", failing: Pacer | None = None) -> None:
        """Stop the run, so that nothing more begins. Only the first reason is kept.

        `failing` is the pacer of the model whose provider is the cause.
        """
        with self.turn:
            if not self.stopped:
                self.stopped, self._failing = SuspendedError(reason, cause), failing
            self.turn.notify_all()

    def passed_cap(self, more: Spending) -> str | None:
        """The cap that spending this much more would pass, in words, if any."""
        return (self._spent() + more).passed_cap(self._options)

    def pause(self, seconds: float) -> None:
        with self.turn:
            self.turn.wait_for(lambda: self.stopped, seconds)

    @contextmanager
    def reserving(
        self, most: Spending, what: str, pacer: Pacer | None = None, not_before: float = 0.0
    ) -> Iterator[float]:
        """Wait until there is room, and hold the turn while the block adds `most` to what is spent.

        Gives the seconds that the `pacer` made it wait. Raises `SuspendedError` once the run has
        stopped. If the block succeeds, call `release` when the work has ended.
        """
        waited = 0.0
        with self.turn:
            while True:
                if self.stopped:
                    raise self._suspension(self.stopped, pacer)
                now = time.monotonic()
                early = max(not_before, pacer.not_before if pacer else 0.0) - now
                if early > 0 or (pacer and not pacer.has_room):
                    self.turn.wait(early if early > 0 else None)
                    waited += time.monotonic() - now
                elif not (cap := most.tokens and self.passed_cap(most)):
                    break
                elif self._reservations:  # most of what they hold will come free
                    self.turn.wait()
                else:
                    reason = f"One more {what} could pass {cap}, if it cost the most that it can."
                    self.stop(f"{reason} Raise the cap to go on.", "cap")
            yield round(waited, 3)
            self._reservations += most.tokens > 0
            if pacer:
                pacer.begin()

    def release(self, most: Spending) -> None:
        with self.turn:
            self._reservations -= most.tokens > 0
            self.turn.notify_all()

    def _suspension(self, stop: SuspendedError, pacer: Pacer | None) -> SuspendedError:
        """The error that suspends one episode when the run stops.

        A provider's fault is counted only for the episodes that call its model.
        """
        is_anothers = stop.cause == "provider" and not (pacer and pacer is self._failing)
        return SuspendedError(stop.reason, "stop" if is_anothers else stop.cause)
