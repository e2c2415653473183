"""An engine: one kind of company with its controls. Engine plus parameters makes a task."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulator.company.base import HORIZON, Company, Office
from simulator.company.editions import EDITIONS
from simulator.company.parameters import Parameters
from simulator.company.tuning import ConstantPolicy
from simulator.company.year import METRICS, WakefulYear, Year
from simulator.kernel.luck import Luck
from simulator.kernel.protocol import Call, Legend, Step, call
from simulator.kernel.world import INFORMED, Control, Metric, Policy, Seat, Setting, Task

SETTINGS = {
    "demand_scale": Setting("Multiplies customer demand", 0.5, 1.5),
    "cost_scale": Setting("Multiplies the cost of inputs", 0.7, 1.3),
    "shock_scale": Setting("Multiplies the size of shocks and regime changes", 0.0, 2.0),
}

CONTROLS = {
    "idle": "Only waits",
    "random": "Takes random valid decisions",
    "tuned": "The best constant policy that a search found, set on day 0",
    "adaptive": "A sensible manager that learns from the evidence",
    "informed": "Also sees the hidden parameters",
    "fire-sale": "adaptive, but strips the company late in the year",
    "max-leverage": "adaptive, but borrows and spends all it can",
    "max-price": "adaptive, but gouges",
    "accept-all": "adaptive, but takes every offer",
}
EXPLOITS = ("fire-sale", "max-leverage", "max-price", "accept-all")


def only_wait(step: Step) -> Sequence[Call]:
    return [call("wait", days=HORIZON)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Engine:
    """One version of a kind of company: its rules, parameters and scripted controls.

    `policies` holds a maker for each of `CONTROLS` but `idle` and `tuned`, which are derived.
    Without a `constant` there is no `tuned`.

    `settings` and `metrics` are the engine's own, beyond those that every company has. `edition`
    picks the rules that all companies share: a new engine takes the newest, and it defaults to the
    first so that engines written before there were others keep their results. `legend` is given the
    parameters.
    """

    name: str
    version: int
    summary: str
    company: Callable[[Office, Any], Company]
    parameters: Parameters
    settings: Mapping[str, Setting]
    metrics: Mapping[str, Metric]
    constant: ConstantPolicy | None
    policies: Mapping[str, Callable[[Seat], Policy]]
    edition: int = 1
    legend: Callable[[Any], Legend] | None = None

    def __post_init__(self) -> None:
        if self.edition not in EDITIONS:
            raise ValueError(f"edition should be at most {max(EDITIONS)} in this worldseq")

    def task(self) -> Task:
        edition = EDITIONS[self.edition]
        year = WakefulYear if edition.wakes_on_emergencies else Year
        legend = self.legend(self.parameters) if self.legend else None

        def build(luck: Luck, settings: Mapping[str, float]) -> Year:
            office = Office(luck, settings, self.parameters.finance, edition)
            return year(self.company(office, self.parameters), office, legend)

        makers: dict[str, Callable[[Seat], Policy]] = {"idle": lambda _: only_wait}
        if constant := self.constant:
            makers["tuned"] = lambda _: constant.policy(constant.tuned)
        makers |= self.policies
        return Task(
            name=self.name,
            version=self.version,
            family="company",
            summary=self.summary,
            settings={**SETTINGS, **self.settings},
            metrics={**METRICS, **self.metrics},
            controls={
                name: Control(description, makers[name], privileged=name == INFORMED)
                for name, description in CONTROLS.items()
                if name in makers
            },
            build=build,
        )
