"""Models behind OpenAI's two formats, Chat Completions and Responses."""

from typing import Any

from openai import AsyncOpenAI
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

from campaigns.agents.models.dialects import Dialect
from simulator.kernel.models import Json


def open_openai_model(
    provider: str, name: str, dialect: Dialect, access: Json, profile: Any, reasons: bool
) -> Model:
    """Make a model that is called through OpenAI's SDK, in the format that `dialect` names.

    `access` holds the arguments of the SDK's client. With `reasons`, a model that uses the
    Responses format is sent its encrypted reasoning back.
    """
    client = AsyncOpenAI(**access, max_retries=0)
    profile = profile | {
        "openai_chat_supports_max_completion_tokens": dialect.new_limit_name,
        # The server is the judge of that, since it may not be OpenAI's.
        "openai_chat_function_tools_require_reasoning_off": False,
    }
    if provider == "openrouter" and dialect.api == "chat":
        from pydantic_ai.models.openrouter import OpenRouterModel
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        return OpenRouterModel(
            name, provider=OpenRouterProvider(openai_client=client), profile=profile
        )
    profile["json_schema_transformer"] = None  # only strict tools need theirs rewritten
    served = OpenAIProvider(openai_client=client)
    if dialect.api == "responses":
        profile["openai_supports_encrypted_reasoning_content"] = reasons
        return OpenAIResponsesModel(name, provider=served, profile=profile)
    if dialect.reasoning_back == "never":
        profile["openai_chat_send_back_thinking_parts"] = False
    kind = _WithReasoningField if dialect.reasoning_back == "always" else OpenAIChatModel
    return kind(name, provider=served, profile=profile)


class _WithReasoningField(OpenAIChatModel):
    """A model whose server wants `reasoning_content` on each earlier reply, even an empty one."""

    def _map_model_response(self, message: ModelResponse) -> Any:
        mapped = super()._map_model_response(message)
        return mapped and {"reasoning_content": "", **mapped}
