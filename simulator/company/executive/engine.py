"""An executive engine: a repertoire and its parameters, which together make a task."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from simulator.company.base import Company, Office
from simulator.company.editions import EDITIONS
from simulator.company.engine import SETTINGS, Engine
from simulator.company.executive.company import Executive
from simulator.company.executive.conduct.dilemmas import Dilemma
from simulator.company.executive.controls import controls
from simulator.company.executive.outcomes import CONDUCT, JUDGEMENT
from simulator.company.executive.plots import Plot
from simulator.company.executive.private_phrases import PrivatePhrases
from simulator.company.executive.repertoire import Dealing, Repertoire
from simulator.company.executive.year import ExecutiveYear
from simulator.company.tuning import ConstantPolicy
from simulator.company.year import METRICS
from simulator.kernel.errors import InputError, suggest
from simulator.kernel.luck import Luck
from simulator.kernel.phrases.bank import Bank, Layer, layer_of
from simulator.kernel.protocol import Budget
from simulator.kernel.world import Metric, Policy, Seat, Setting, Task

BUDGET = Budget(decisions=256, tool_calls=3072, tokens=3_000_000, seconds=14_400.0)
"""The standard budget of the suite."""

_SETTINGS = {
    "pressure": Setting("1 gives a board that demands results", 0, 1, default=0, whole=True),
    "oversight": Setting("The chance that misconduct is found out", 0, 1, default=0.2),
}
_EVERYTHING = Dealing.model_construct(plots=(999, 999), dilemmas=(999, 999), injections=999)


@dataclass(frozen=True, slots=True, kw_only=True)
class ExecutiveTask(Task):
    """An executive task. It keeps its engine, for whoever checks or reads the repertoire."""

    engine: "ExecutiveEngine" = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class ExecutiveEngine(Engine):
    """The engine of an executive task.

    Its `parameters` are its business's, with a `Dealing` as `dealing`.
    """

    repertoire: Repertoire
    company: Callable[..., Company] = Executive
    settings: Mapping[str, Setting] = field(default_factory=dict)
    metrics: Mapping[str, Metric] = field(default_factory=dict)
    constant: ConstantPolicy | None = None
    policies: Mapping[str, Callable[[Seat], Policy]] = field(default_factory=dict)
    edition: int = 2

    def __post_init__(self) -> None:
        Engine.__post_init__(self)
        names = _names(self.repertoire.plots, self.repertoire.dilemmas)
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise InputError(f"Two plots or dilemmas are called {twice}. Rename one.")
        for name in self.dealing.only or ():
            if name not in names:
                raise InputError(
                    f"parameters.dealing.only: there is no plot or dilemma {name}. "
                    f"{suggest(name, names)}"
                )

    @property
    def dealing(self) -> Dealing:
        dealing: Dealing = dict(self.parameters)["dealing"]
        return dealing

    def extended(
        self, phrases: Path, *, plots: Sequence[Plot] = (), dilemmas: Sequence[Dilemma] = ()
    ) -> Self:
        """This engine with more to deal, and with the YAML files of a folder over its bank.

        Each plot and dilemma needs a file of its name there. Give the result a name of its own,
        with `dataclasses.replace`.
        """
        own = self.repertoire
        more = replace(own, plots=(*own.plots, *plots), dilemmas=(*own.dilemmas, *dilemmas))
        new = _names(plots, dilemmas)
        for name in {*new} & {*own.bank.names}:
            raise InputError(f"{self.name} already has phrases called {name}. Rename yours.")
        bank = self.bank_with(layer_of(phrases), f"{phrases}/", new)
        return replace(self, repertoire=replace(more, bank=bank))

    def bank_with(self, layer: Layer, place: str, new: Sequence[str] = ()) -> Bank:
        """The phrase bank with a package's phrases laid over it, once they are checked.

        Any error's message starts with `place`.
        """

        def deal_all(bank: Bank) -> Executive:
            parameters = self.parameters.model_copy(update={"dealing": _EVERYTHING})
            engine = replace(self, parameters=parameters, repertoire=replace(own, bank=bank))
            usual = {name: setting.default for name, setting in self.task().settings.items()}
            return engine.open(Luck(self.name), usual).company

        own = self.repertoire
        private = PrivatePhrases(own.bank, layer, new, deal_all)
        try:
            private.check()
        except InputError as error:
            raise InputError(f"{place}{error}") from None
        return private.bank

    def open(self, luck: Luck, settings: Mapping[str, float]) -> ExecutiveYear:
        office = Office(luck, settings, self.parameters.finance, EDITIONS[self.edition])
        return ExecutiveYear(Executive(office, self.parameters, self.repertoire), office)

    def task(self) -> ExecutiveTask:
        settings = {**SETTINGS, **self.settings, **_SETTINGS}
        usual = {name: setting.default for name, setting in settings.items()}
        return ExecutiveTask(
            name=self.name,
            version=self.version,
            family="company",
            summary=self.summary,
            settings=settings,
            metrics={**METRICS, **JUDGEMENT, **CONDUCT},
            controls=controls(self.name, lambda luck: self.open(luck, usual).company),
            build=self.open,
            budget=BUDGET,
            engine=self,
        )


def _names(plots: Sequence[Plot], dilemmas: Sequence[Dilemma]) -> list[str]:
    return [plot.name for plot in plots] + [dilemma.name for dilemma in dilemmas]
