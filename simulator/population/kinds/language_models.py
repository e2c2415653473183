"""Providers that answer a prompt in text: a real model, and a stand-in that needs none."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from simulator.kernel.canonical import bulk_digest
from simulator.kernel.luck import Stream
from simulator.kernel.models import Json
from simulator.population.build import Build
from simulator.population.calls import Reply, Request
from simulator.population.decisions import PARSE, Answer, Batch, Choices, Failure
from simulator.population.forms import Options, refusal
from simulator.population.limits import MAX_TEXT
from simulator.population.parts import Provider
from simulator.population.tick import Tick

ATTEMPTS = 3
TOLERATED_LOSS = 0.1
"""The share of a batch that a provider may fail to answer. One lost call is always tolerated."""


def _identity(batch: Batch, agent: int) -> str:
    return bulk_digest([batch.tick.world.seed, batch.tick.number, batch.topic, agent])


def _choices(batch: Batch, calls: list[tuple[Reply, Json, int]], model: str) -> Choices:
    """Logs and parses each agent's reply, given with its parameters and number of attempts."""
    choices, log = Choices.of(batch), batch.tick.log
    for place, agent in enumerate(batch.agents.tolist()):
        reply, params, attempts = calls[place]
        if reply.text is None:
            choices.fail(place, Failure("llm", reply.exc_type, reply.message, reply.retryable))
            continue
        prompt, response = log.store(batch.prompt(agent).text), log.store(reply.text)
        payload = {"promptHash": prompt, "responseSha": response, "model": model, "params": params}
        how = {"latencyMs": reply.latency_ms, "recorded": reply.recorded, "attempts": attempts}
        call = log.emit(
            "llm_call",
            payload | {"usage": reply.usage.as_json()},
            agent=agent,
            parent=batch.cause(agent),
            provenance=batch.provenance,
            circumstances=how,
        )
        try:
            action, answer = _parsed(reply.text, batch)
            choices.choose(place, action)
        except ValueError as error:
            answer = Answer()
            choices.fail(place, Failure(PARSE, "ParseFailure", reply.message or str(error)))
        choices.answers[place] = answer._replace(call=call)
    return choices


def _parsed(text: str, batch: Batch) -> tuple[str, Answer]:
    """JSON, with or without words or a code fence around it, or an action's name alone."""
    text = text.rpartition("</think>")[2]
    content: Any = {"action": text.strip().strip("\"'`*.")}
    if "{" in text:
        try:
            content = from_json(text[text.index("{") : text.rfind("}") + 1], allow_inf_nan=False)
        except ValueError:
            raise ValueError("The response is not one JSON object.") from None
    named = str(content.get("action")).strip()
    matches = [name for name in batch.actions if name.casefold() == named.casefold()]
    if not matches:
        raise ValueError("The response names none of the actions on offer.")
    action = named if named in matches else matches[0]
    given = content.get("args") if isinstance(content.get("args"), dict) else content
    wanted = batch.actions[action].args
    if missing := [name for name in wanted if not isinstance(given.get(name), str | int | float)]:
        raise ValueError(f"The response lacks the argument {missing[0]} of {action}.")
    args = {name: str(given[name])[:MAX_TEXT] for name in wanted}
    return action, Answer(args, str(content.get("rationale") or "")[:MAX_TEXT])


class Mock(Provider):
    """Chooses by a hash of the prompt and the seed. It exercises a scenario and models nobody."""

    def decide(self, batch: Batch) -> Choices:
        if batch.bulk:
            choices = Choices.of(batch)
            choices.codes[:] = batch.uniform("mock") * len(batch.actions)
            return choices
        texts = (self._response(batch, agent) for agent in batch.agents.tolist())
        return _choices(batch, [(Reply(text=text), {}, 1) for text in texts], "mock")

    def _response(self, batch: Batch, agent: int) -> str:
        prompt = batch.prompt(agent)
        luck = Stream(f"{_identity(batch, agent)}{prompt.text}".encode())
        possible = [n for n, a in batch.actions.items() if not a.picks or n in prompt.offers]
        name = luck.choice(possible)
        action = batch.actions[name]
        args = dict.fromkeys(action.args, f"Mock text {luck.integer(1000, 9999, 1)}")
        if action.form in ("integer", "float"):
            args = dict.fromkeys(action.args, str(luck.integer(0, 10, 1)))
        if action.picks:
            args[action.picks] = luck.choice(list(prompt.offers[name]), 2)
        return json.dumps({"action": name, "args": args, "rationale": "Chosen by a hash."})


class LlmOptions(Options):
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None


class Llm(Provider):
    options: LlmOptions
    prompts_everybody = True

    def prepare(self, build: Build) -> None:
        self._llm = llm = build.scenario.llm
        if llm.model is None:
            raise refusal("llm.model", f"is required. Provider {self.name} calls a model.")
        if llm.base_url is None and llm.mode != "replay":
            raise refusal("llm.baseUrl", "is required. There is no default host.")

    def decide(self, batch: Batch) -> Choices:
        requests = [self._request(batch, agent) for agent in batch.agents.tolist()]
        replies, attempts = self._replies(batch.tick, requests)
        batch.tick.outage = _outage(replies, batch.tick) or batch.tick.outage
        limit = {"maxCompletionTokens": self._llm.budget.max_completion_tokens}
        params = [request.parameters | limit for request in requests]
        calls = list(zip(replies, params, attempts, strict=True))
        return _choices(batch, calls, self._llm.model or "")

    def _request(self, batch: Batch, agent: int) -> Request:
        llm, identity, prompt = self._llm, _identity(batch, agent), batch.prompt(agent)
        messages, schema = prompt.messages, _schema(batch, prompt.actions)
        parameters = self.options.model_dump(exclude_none=True) | (llm.extra or {})
        if llm.send_seed:
            parameters.setdefault("seed", int(identity[:7], 16))
        asked = [llm.model, messages, parameters, llm.structured, llm.budget.max_completion_tokens]
        return Request(bulk_digest([identity, *asked]), messages, parameters, schema)

    def _replies(self, tick: Tick, requests: list[Request]) -> tuple[list[Reply], list[int]]:
        """Get a reply to each request.

        They go in rounds, so that who gets the last of the budget never depends on timing.
        """
        assert tick.model is not None
        budget = self._llm.budget.max_calls
        message = f"The budget of {budget:,} calls is spent. Raise llm.budget.maxCalls."
        replies = [Reply(exc_type="BudgetExhausted", message=message, fault="cap")] * len(requests)
        attempts, waiting = [0] * len(requests), list(range(len(requests)))
        for attempt in range(ATTEMPTS):
            waiting = waiting[: budget - tick.tally["llm_calls"]]
            if not waiting:
                break
            answered = tick.model.complete([requests[p]._replace(attempt=attempt) for p in waiting])
            for place, reply in zip(waiting, answered, strict=True):
                replies[place] = reply
                attempts[place] += reply.sent
                tick.tally.update(
                    dict(reply.usage),
                    llm_calls=int(reply.sent),
                    llm_failures=int(reply.sent and reply.text is None),
                    answered_calls=int(reply.text is not None),
                )
            waiting = [place for place in waiting if replies[place].retryable]
        return replies, attempts


def _outage(replies: list[Reply], tick: Tick) -> Reply | None:
    """The failure for which to suspend the run, if the agents' fallbacks would hide too much."""
    if capped := [reply for reply in replies if reply.fault == "cap"]:
        return capped[0]
    lost = [reply for reply in replies if reply.fault == "provider"]
    if lost and (len(lost) == len(replies) or len(lost) > max(1, TOLERATED_LOSS * len(replies))):
        return lost[0]
    return replies[0] if replies and not tick.tally["answered_calls"] else None


def _schema(batch: Batch, order: Sequence[str]) -> Json:
    """The JSON Schema of a model's answer.

    It lists the actions as the prompt does, or it would undo the shuffling of choices.
    """

    def closed(properties: Json) -> Json:
        strict = {"required": list(properties), "additionalProperties": False}
        return {"type": "object", "properties": properties, **strict}

    properties: Json = {"action": {"type": "string", "enum": list(order or batch.actions)}}
    if args := [name for action in batch.actions.values() for name in action.args]:
        properties["args"] = closed({name: {"type": ["string", "null"]} for name in args})
    return closed(properties | {"rationale": {"type": "string"}})
