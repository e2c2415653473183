"""The order of an MCP client's calls, which were sent together, and which a rejection skips."""

from collections.abc import Callable

import anyio
import anyio.lowlevel

from campaigns.execution.interactive.session import Answer

SKIPPED = (
    "Skipped, at no cost: a call that you sent with this one was rejected. Read that error, then "
    "send this call again if you still want it."
)

_QUIET_SECONDS = 0.1
_LONGEST_HOLD_SECONDS = 2.0


class CallQueue:
    """Makes calls one at a time, in the order of their arrival.

    A call that arrives before a rejection's answer has left cannot have known of it. It is
    skipped, like the rest of a reply in the step protocol, so calls sent together are at most one
    rejection. In the same way, one that arrives before a result has left cannot have read it.
    """

    def __init__(self) -> None:
        self._turn = anyio.Lock()  # fair, where the session's own lock would let threads overtake
        self._arrived = self._skipped_up_to = self._together_up_to = 0
        self._has_informed = False

    async def answer(self, move: Callable[[bool], Answer], *, informs: bool = False) -> Answer:
        """Run a call's `move` when its turn comes, unless an earlier rejection skips it.

        `move` is told whether the call came together with the one before it. If it `informs`, the
        world judges the player by whether it had seen the result. A call that arrives once such a
        result has left is never together with it.
        """
        self._arrived += 1
        place = self._arrived
        async with self._turn:
            if place <= self._skipped_up_to:
                return {"ok": False, "error": SKIPPED}
            together = place <= self._together_up_to
            self._has_informed &= together
            answer = await anyio.to_thread.run_sync(move, together)
            if not answer["ok"] and "observation" in answer:
                self._skipped_up_to = self._arrived  # even if the client cancels this call
                await self._let_the_burst_arrive()
                self._skipped_up_to = self._arrived
            elif not self._has_informed:
                if informs:
                    await self._let_the_burst_arrive()
                self._together_up_to, self._has_informed = self._arrived, informs
            await anyio.lowlevel.checkpoint_if_cancelled()
            return answer

    async def _let_the_burst_arrive(self) -> None:
        """Hold the answer until calls stop arriving: those sent together do not arrive together."""
        with anyio.move_on_after(_LONGEST_HOLD_SECONDS):
            seen = 0
            while seen != self._arrived:
                seen = self._arrived
                await anyio.sleep(_QUIET_SECONDS)
