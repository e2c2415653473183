"""A model that the user names in place of the scenario's."""

from typing import NamedTuple

from campaigns.agents.models.providers import PROVIDERS, provider_in, usual_key_variable
from campaigns.populations.runs.inputs import uses_a_model
from simulator.population.scenario import Scenario
from simulator.population.variation import ProviderOverride


class ModelChoice(NamedTuple):
    """A model that the user chose in place of the scenario's, and how to reach it.

    `name` is PROVIDER:NAME, or a bare name at the given base URL or else the scenario's.
    """

    name: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None

    def __bool__(self) -> bool:
        return any(self)

    def provider_for(self, scenario: Scenario) -> ProviderOverride | None:
        """The provider to put in place of the scenario's own, if any.

        In a scenario that calls no model, the chosen one replaces every provider.
        """
        return "llm" if self and not uses_a_model(scenario) else None

    def applied_to(self, scenario: Scenario) -> Scenario:
        llm: dict[str, str | None] = {"model": self.name} if self.name else {}
        if self.base_url:
            llm |= {"baseUrl": self.base_url, "apiKeyEnv": None}  # its key is for another host
        elif provider := provider_in(self.name or ""):
            llm |= {"baseUrl": PROVIDERS[provider].url, "apiKeyEnv": usual_key_variable(provider)}
        if self.api_key_env:
            llm["apiKeyEnv"] = self.api_key_env
        content = scenario.as_json()
        return Scenario.of(content | {"llm": content["llm"] | llm})
