"""Providers that decide from columns alone."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from simulator.kernel.errors import suggest
from simulator.population.build import Build, at
from simulator.population.decisions import Answer, Batch, Choices
from simulator.population.forms import Choice, Options, Share, Text, Values
from simulator.population.limits import MAX_PARTS
from simulator.population.parts import Provider
from simulator.population.world import NEIGHBOR_MEAN

_NO_MEAN = "reads neighborMean, so its executor needs the option neighborMean: COLUMN"


class Rule(Options):
    action: Choice
    where: Values = Field(default_factory=dict)
    p: Share = 1
    args: dict[str, Annotated[Text, Field(coerce_numbers_to_str=True)]] = Field(
        default_factory=dict
    )


class RulesOptions(Options):
    rules: Annotated[list[Rule], Field(max_length=MAX_PARTS)] = Field(default_factory=list)


class Rules(Provider):
    """The first rule that matches, comes up with chance `p`, and whose action is possible.

    Without rules, everybody takes the first action that is possible.
    """

    options: RulesOptions

    def prepare(self, build: Build) -> None:
        self._wheres = []
        for place, rule in enumerate(self.options.rules):
            with at(f"{build.path}.rules[{place}].where"):
                self._wheres.append(build.where(rule.where, in_batch=True))
            build.expect_action(rule.action, f"rules[{place}].action")

    def fit(self, actions: Sequence[str], features: Mapping[str, str]) -> None:
        usable = [rule for rule in self.options.rules if rule.action in actions]
        if self.options.rules and not usable:
            raise ValueError(f"no rule of provider {self.name} chooses {' or '.join(actions)}")
        if NEIGHBOR_MEAN not in features and any(NEIGHBOR_MEAN in rule.where for rule in usable):
            raise ValueError(f"provider {self.name} {_NO_MEAN}")

    def decide(self, batch: Batch) -> Choices:
        choices = Choices.of(batch)
        for action in () if self.options.rules else batch.actions:
            choices.choose(choices.failed & batch.possible(action), action)
        for place, (rule, where) in enumerate(zip(self.options.rules, self._wheres, strict=True)):
            if rule.action not in batch.actions:
                continue
            taken = choices.failed & batch.possible(rule.action)
            taken &= where.mask_of(batch.column, len(batch))
            if rule.p < 1:
                taken &= batch.uniform(f"rule {place}") < rule.p
            choices.choose(taken, rule.action)
            if not batch.bulk:
                answer = Answer(rule.args, f"Rule {place + 1} of {self.name} applied.")
                choices.answers |= dict.fromkeys(np.flatnonzero(taken).tolist(), answer)
        return choices


class CohortRuleOptions(Options):
    feature: Annotated[int, Field(ge=0)] | str = 0
    threshold: float = 0
    threshold_column: str | None = None
    above: Choice = "post"
    below: Choice = "silent"


class CohortRule(Provider):
    """A provider that chooses `above` or `below` by comparing a feature with a threshold.

    `feature` is a column, or a position among the executor's features. A tie is `below`.
    """

    options: CohortRuleOptions

    def prepare(self, build: Build) -> None:
        self._feature, self._dtype = self.options.feature, build.dtype
        named, self._gaps = self.options.threshold_column, build.personas.gaps
        self._thresholds = named and build.column(named, numeric=True)
        if isinstance(self._feature, str) and self._feature != NEIGHBOR_MEAN:
            self._feature = build.column(self._feature, numeric=True)

    def fit(self, actions: Sequence[str], features: Mapping[str, str]) -> None:
        for action in (self.options.above, self.options.below):
            if action not in actions:
                hint = suggest(action, actions)
                raise ValueError(f"provider {self.name} chooses {action}, not on offer. {hint}")
        if self._feature == NEIGHBOR_MEAN and NEIGHBOR_MEAN not in features:
            raise ValueError(f"provider {self.name} {_NO_MEAN}")
        if isinstance(self._feature, int):
            found = list(features)[self._feature : self._feature + 1]
            if not found or self._dtype(found[0]).startswith("str"):
                raise ValueError(
                    f"provider {self.name} needs a number as features[{self._feature}]"
                )
            if row := self._gaps.get(found[0]):
                raise ValueError(
                    f"provider {self.name} needs everybody's {found[0]}, "
                    f"but row {row} of the persona table has none"
                )

    def decide(self, batch: Batch) -> Choices:
        feature, choices = self._feature, Choices.of(batch)
        values = batch[list(batch.features)[feature] if isinstance(feature, int) else feature]
        choices.choose(slice(None), self.options.below)
        threshold = batch[self._thresholds] if self._thresholds else self.options.threshold
        choices.choose(values > threshold, self.options.above)
        return choices
