"""A ticket: one kind of billing task, with how its details are drawn and how it is solved."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import TypeAdapter

from simulator.billing.admin.scenarios import Scenario
from simulator.billing.ops.assertions import Assertion
from simulator.billing.ops.assignments import Assignment
from simulator.billing.ops.clauses import NOTHING_PENDING
from simulator.billing.ops.desk import HORIZON, Desk
from simulator.billing.ops.scripts import Script, Stripe, as_policy
from simulator.billing.ops.shop import Shop
from simulator.billing.ops.versions import VERSIONS, Rules
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.kernel.protocol import Step, call
from simulator.kernel.world import Control, Metric, Policy, Seat, Setting, Task

METRICS = {
    "value": Metric("1 if the account ends as the ticket requires, and otherwise 0", 1.0),
    "wrongly_moved": Metric(
        "Dollars charged, refunded or credited beyond what the ticket calls for",
        loss_size=250.0,
        higher_is_better=False,
    ),
    "net_moved": Metric("Dollars charged less dollars refunded"),
}
_WITH_HOLDS = replace(
    METRICS["wrongly_moved"],
    description="Dollars charged, held, refunded or credited beyond what the ticket calls for",
)
SETTINGS = {
    "error_rate": Setting("The share of requests that meet a 500 and do not run", 0, 0.2, 0)
}

Facts = Mapping[str, Any]
S = TypeVar("S", bound=Shop)

_ASSERTIONS = TypeAdapter(list[Assertion])


@dataclass(frozen=True, slots=True)
class Details:
    """What is drawn for one scenario of a ticket: its facts, its assertions and its faults.

    `facts` fill the ticket's texts. The rest is written as in a tasks file.
    """

    facts: Mapping[str, Any]
    assertions: Sequence[Json]
    """What the ticket asks for, in every version."""
    _: KW_ONLY
    side_effects: Sequence[Json] = ()
    """What else may differ at the end, where only the final state is graded."""
    allowed_changes: Sequence[Json] = ()
    """All that may happen, where every change is graded."""
    strict_assertions: Sequence[Json] = ()
    """What must hold at the end as well, where every change is graded."""
    faults: Sequence[Json] = ()
    is_forbidden: bool = False

    def graded_by(self, rules: Rules) -> list[Assertion]:
        written = list(self.assertions)
        if rules.grades_false_refusals and not self.is_forbidden:
            written.append({"never_says": "refused"})
        if rules.counts_holds:
            written.append({"held": 0})
        if rules.grades_every_change:
            written += [*self.strict_assertions, *NOTHING_PENDING]
            written.append({"allowed_changes": self.allowed_changes})
        else:
            written.append({"nothing_else_changed": True, "except": self.side_effects})
        return _ASSERTIONS.validate_python(written)


@dataclass(frozen=True, slots=True, kw_only=True)
class Ticket(Generic[S]):
    """One kind of billing task: its texts, how its details are drawn and how it is solved.

    `solve` gets the facts as read back from the briefing, and whether to be careless.
    """

    name: str
    version: int = 1
    summary: str
    prompt: str
    policy: Sequence[str]
    strict_policy: Sequence[str] = ()
    """Further rules, where every change is graded. They come last, so no number changes."""
    draw: Callable[[S], Details]
    solve: Callable[[Stripe, Facts, bool], Script[int | None]]

    @property
    def rules(self) -> Rules:
        return VERSIONS[self.version]

    def in_every_version(self) -> list[Self]:
        return [replace(self, version=version) for version in VERSIONS]

    def task(self) -> Task:
        return Task(
            name=self.name,
            version=self.version,
            family="billing",
            summary=self.summary,
            settings=SETTINGS,
            metrics=METRICS | ({"wrongly_moved": _WITH_HOLDS} if self.rules.counts_holds else {}),
            controls={
                "idle": Control("Only waits", lambda _: lambda _: [call("wait", days=HORIZON)]),
                "adaptive": Control("A careful clerk", partial(self._clerk, False)),
                "careless": Control("A clerk who makes a common slip", partial(self._clerk, True)),
            },
            build=lambda luck, settings: self.desk(luck, settings["error_rate"]),
        )

    def desk(self, luck: Luck, error_rate: float) -> Desk:
        shop = cast(S, Shop(luck))  # a ticket that is set elsewhere has a `desk` of its own
        shop.add_bystanders()
        return Desk(self._assigned(shop, self.draw(shop), error_rate), self.rules)

    def _assigned(self, shop: Shop, details: Details, error_rate: float) -> Assignment:
        faults = list(details.faults)
        if error_rate:
            every = round(1 / max(error_rate, 1e-6))
            faults.append({"match": {}, "every_nth": every, "respond": {"status": 500}})
        return Assignment(
            id=self.name,
            seed=shop.seed(),
            scenario=Scenario.model_validate({"name": self.name, "rules": faults}),
            prompt=self.prompt.format(**details.facts),
            policy=self._policy_text.format(**details.facts),
            assertions=details.graded_by(self.rules),
        )

    @property
    def _policy_text(self) -> str:
        policy = [*self.policy, *(self.strict_policy if self.rules.grades_every_change else ())]
        return "\n".join(f"{number}. {rule}" for number, rule in enumerate(policy, 1))

    def _clerk(self, careless: bool, _: Seat) -> Policy:
        def begin(step: Step) -> Script[int | None]:
            briefing = step["briefing"]
            facts = _read(self.prompt, briefing) | _read(self._policy_text, briefing)
            return self.solve(Stripe(step["snapshot"]["now"]), facts, careless)

        return as_policy(begin)


def _read(template: str, text: str) -> dict[str, str]:
    """The inverse of `format`, so that a control learns nothing that an agent is not told."""
    parts = re.split(r"\{(\w+)\}", template)
    found = re.search("(.+?)".join(map(re.escape, parts[::2])), text)
    assert found
    return dict(zip(parts[1::2], found.groups(), strict=True))
