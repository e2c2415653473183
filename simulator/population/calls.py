"""What a simulation asks of a language model. The model itself is handed in from outside."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from simulator.kernel.models import Json
from simulator.population.records import Record


class Request(NamedTuple):
    """One request to a language model.

    `key` is the same for this question to this agent in every run of the seed.
    """

    key: str
    messages: list[Json]
    parameters: Json
    schema: Json
    attempt: int = 0


class Usage(Record):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0


class Reply(Record):
    """A model's reply to one request.

    Without `text` it is a failure. Only a request that was `sent` counts against the budget.

    With `text`, a `message` says why that may not be an answer, as when it was cut off.
    """

    text: str | None = None
    usage: Usage = Usage()
    exc_type: str = ""
    message: str = ""
    retryable: bool = False
    sent: bool = True
    fault: Literal["provider", "cap"] | None = None
    """Why it failed, if that has nothing to do with this request."""
    latency_ms: int = 0
    recorded: bool = False


class Model(Protocol):
    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        """One reply to each, in order, from at most one call each."""
