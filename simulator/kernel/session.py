"""One player at one world: the budget, the failure rules and the journal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from simulator.kernel.models import Json, problems
from simulator.kernel.observations import Observations
from simulator.kernel.protocol import (
    PROTOCOL,
    Budget,
    BudgetLeft,
    Call,
    CallResult,
    End,
    Kind,
    Reply,
    Step,
    Usage,
)
from simulator.kernel.tools import Rejection, look_up
from simulator.kernel.trajectory import Failure, FailureKind, JournalEntry, Spent, Trajectory
from simulator.kernel.world import CountsReplies, World

REJECTIONS_IN_A_ROW = 3

_READS_PER_STEP = 2  # the snapshot and the evidence; step 0 also reads the capabilities
_KEPT_CHARACTERS = 2000  # of what a player got wrong: enough to debug, too little to flood
_MOST_TOKENS = 10**13  # past every budget, so that a declared count cannot overflow a column
_REPLY_SHAPE = 'Reply with one JSON object: {"calls": [{"tool": NAME, "arguments": {...}}]}.'


class InvalidReply(NamedTuple):
    """What is wrong with a reply. The tokens that it declares still count."""

    problem: str
    usage: Usage | None


def read_reply(raw: bytes) -> Reply | InvalidReply:
    try:
        reply = Reply.model_validate_json(raw)
    except ValidationError as error:
        usage = None
        with suppress(ValueError, LookupError, TypeError):
            usage = Usage.model_validate(orjson.loads(raw)["usage"])
        return InvalidReply(f"Invalid reply: {_fault_in(raw, error)} {_REPLY_SHAPE}", usage)
    if reply.calls and reply.retry_after is not None:
        return InvalidReply("A reply has either calls or retry_after, never both.", reply.usage)
    return reply


class Session:
    """Alternate `observe` with `answer` (or `act`) until `over`, then `close`.

    The session has no clock. Whoever runs it keeps the deadline, and calls `fail` when it passes.
    A `forgiving` session, for people, never ends over rejections.
    """

    def __init__(
        self, world: World, budget: Budget, episode: str = "", *, forgiving: bool = False
    ) -> None:
        self.world = world
        self.budget = budget
        self.episode = episode
        self.journal: list[JournalEntry] = []
        self.failure: Failure | None = None
        self.steps = self.decisions = self.tool_calls = 0
        self.input_tokens = self.output_tokens = 0
        self._forgiving = forgiving
        self.rejections = 0
        self._counting = world if isinstance(world, CountsReplies) else None
        self._replies = 0
        self._snapshot: Json | None = None  # reads and rejections leave it as it is
        self._observations = Observations()
        self._trajectory: Trajectory | None = None
        self._closing_report: Json | None = None
        self.results: list[CallResult] = []
        """The answers to this step's calls so far."""

    @property
    def over(self) -> bool:
        return self.failure is not None or self.world.finished

    def observe(self, seconds_left: float | None = None) -> Step:
        """Begin a step, and charge its automatic reads."""
        results, self.results = self.results, []
        self.tool_calls += _READS_PER_STEP + (self.steps == 0)
        self.steps += 1
        if self._snapshot is None:
            self._snapshot = self.world.snapshot()
            self._observations.add("snapshot", self._snapshot)
        step: Step = {
            "protocol": PROTOCOL,
            "type": "step",
            "episode": self.episode,
            "step": self.steps - 1,
            "snapshot": self._snapshot,
            "evidence": self.world.take_evidence(),
            "results": results,
            "budget": self.budget_left(seconds_left),
        }
        self._observations.add("evidence", step["evidence"])
        if self.steps == 1:
            self._introduce(step)
        return step

    def budget_left(self, seconds: float | None) -> BudgetLeft:
        return {
            "decisions": self.budget.decisions - self.decisions,
            "tool_calls": self.budget.tool_calls - self.tool_calls,
            "tokens": self.budget.tokens - self.input_tokens - self.output_tokens,
            "seconds": None if seconds is None else max(0, round(seconds)),
        }

    def answer(self, raw: bytes) -> float | None:
        """Take a reply as it came off the wire.

        Returns the seconds to wait if the agent asked to be offered the same step again.
        """
        reply = read_reply(raw)
        if reply.usage:
            self.count(reply.usage)
        return self.take(reply)

    def take(self, reply: Reply | InvalidReply) -> float | None:
        """Act on a reply that has been read and whose tokens have been counted.

        Returns the seconds to wait if the agent asked to be offered the same step again.
        """
        if isinstance(reply, InvalidReply):
            self.refuse(reply.problem)
        elif reply.retry_after is not None:
            return None if self.over else reply.retry_after
        elif reply.reason and not reply.calls:
            self.refuse(reply.reason)
        else:
            self.act(reply.calls)
        return None

    def count(self, usage: Usage) -> None:
        self.input_tokens = min(self.input_tokens + usage.input_tokens, _MOST_TOKENS)
        self.output_tokens = min(self.output_tokens + usage.output_tokens, _MOST_TOKENS)
        if self.input_tokens + self.output_tokens > self.budget.tokens:
            self.fail("tokens", f"The agent declared more than {self.budget.tokens:,} tokens.")

    def act(self, calls: Sequence[Call]) -> None:
        """Make the calls in order. Those after a rejection are skipped, and cost nothing."""
        if not calls:
            self.refuse(f"The reply holds no call. {_REPLY_SHAPE}")
        going = True
        for call in calls:
            if self.over:
                return
            if going:
                going = self._make(call)
            else:
                self.results.append({"tool": call.tool[:64], "ok": False, "error": "skipped"})
        self.end_step()

    def refuse(self, reason: str) -> None:
        """Count a whole reply as one rejection."""
        if not self.over:
            self.reject(None, None, reason)
            self.end_step()

    def reject(self, tool: str | None, arguments: Any, reason: str) -> None:
        if not self._charge_call():
            return
        reason = reason[:_KEPT_CHARACTERS]
        tool = None if tool is None else tool[:64]
        known = self.world.tools.get(tool or "")
        kind = known.kind if known else None
        self._record(self.world.day, tool, kind, _worth_keeping(arguments), reason)
        self._tell({"tool": tool, "ok": False, "error": reason})
        self.rejections += 1
        if self.rejections >= REJECTIONS_IN_A_ROW and not self._forgiving:
            self.fail("rejections", f"Three rejections in a row. The last: {reason}")

    def end_reply(self) -> None:
        """Mark the end of a reply.

        The player is given its results so far. On some tracks a step has several replies.
        """
        if self._counting and self.journal and self.journal[-1].reply == self._replies:
            self._replies += 1
            self._counting.end_reply()

    def end_step(self) -> None:
        self.end_reply()
        if self.budget.tool_calls - self.tool_calls <= _READS_PER_STEP:
            self._fail_on_tool_calls()

    def fail(self, kind: FailureKind, detail: str) -> None:
        """Close the attempt as an agent failure, unless it is over already."""
        if not self.over:
            self.failure = Failure(kind=kind, detail=detail[:_KEPT_CHARACTERS])

    def close(self) -> Trajectory:
        """Let the world run to its end. Closing again gives the same trajectory."""
        self._trajectory = self._trajectory or self._conclude()
        return self._trajectory

    def last_message(self) -> End:
        """The `end` message for the agent.

        It closes a session that is over, since the message can hold the closing books.
        """
        end: End = {"protocol": PROTOCOL, "type": "end", "episode": self.episode}
        if self.over:
            self.close()
        if self._closing_report is not None:
            end["results"], end["closing"] = self.results, self._closing_report
        return end

    def perform(self, call: Call) -> None:
        """Make one call, or raise `Rejection` having changed and charged nothing."""
        if self.over:
            raise Rejection("The episode is over.")
        if self.tool_calls >= self.budget.tool_calls:
            raise Rejection("No tool call is left.")
        tool = look_up(self.world.tools, call.tool, "tool")
        arguments = tool.parse(call.arguments)
        kind = "read" if arguments.only_reads() else tool.kind
        if kind == "decision" and self.decisions >= self.budget.decisions:
            raise Rejection(f"All {self.budget.decisions} decisions are used. You can still wait.")
        day = self.world.day
        result = tool.run(arguments)
        if kind != "read":
            self._snapshot = None
        self.tool_calls += 1
        self.decisions += kind == "decision"
        self.rejections = 0
        self._record(day, tool.name, kind, arguments.model_dump(mode="json", exclude_unset=True))
        self._tell({"tool": tool.name, "ok": True, "result": result})

    def _introduce(self, step: Step) -> None:
        step["briefing"] = self.world.briefing(self.budget)
        step["capabilities"] = [tool.capability() for tool in self.world.tools.values()]
        self._observations.add("briefing", step["briefing"])
        self._observations.add_tools(step["capabilities"])
        if (legend := self.world.legend()) is not None:
            step["legend"] = legend
            self._observations.add("legend", legend)

    def _tell(self, result: CallResult) -> None:
        self.results.append(result)
        self._observations.add("result", result)

    def _conclude(self) -> Trajectory:
        spent = Spent(
            steps=self.steps,
            decisions=self.decisions,
            tool_calls=self.tool_calls,
            input_tokens=self.input_tokens,
            output_tokens=self.output_tokens,
        )
        closing = self.world.close()
        self._closing_report = self.world.closing_report(closing)
        if self._closing_report is not None:
            self._observations.add("closing", self._closing_report)
        return Trajectory(
            journal=self.journal,
            spent=spent,
            failure=self.failure,
            closing=closing,
            observations_sha256=self._observations.sha256,
        )

    def _make(self, call: Call) -> bool:
        try:
            self.perform(call)
        except Rejection as rejection:
            self.reject(call.tool, call.arguments, str(rejection))
            return False
        return True

    def _charge_call(self) -> bool:
        if self.tool_calls >= self.budget.tool_calls:
            self._fail_on_tool_calls()
            return False
        self.tool_calls += 1
        return True

    def _fail_on_tool_calls(self) -> None:
        self.fail("tool_calls", f"The {self.budget.tool_calls:,} tool calls ran out.")

    def _record(
        self, day: int, tool: str | None, kind: Kind | None, given: Any, error: str | None = None
    ) -> None:
        step, reply = self.steps - 1, self._replies if self._counting else None
        self.journal.append(
            JournalEntry(
                step=step, day=day, tool=tool, kind=kind, arguments=given, error=error, reply=reply
            )
        )


def _fault_in(reply: bytes, error: ValidationError) -> str:
    """What is not JSON is quoted, since it is often a stray log line."""
    found = " ".join(problems(error, Reply)[:3])
    if error.errors()[0]["type"] == "json_invalid":
        return f"{found} It began {reply[:60].decode(errors='replace')!a}."
    return found


def _worth_keeping(arguments: Any) -> Any:
    """Rejected arguments as plain, shallow JSON, or None if they are too large or too strange."""
    with suppress(orjson.JSONEncodeError):
        text = orjson.dumps(arguments)
        if len(text) <= _KEPT_CHARACTERS and text.count(b"[") + text.count(b"{") <= 64:
            return orjson.loads(text)
    return None
