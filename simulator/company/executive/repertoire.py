"""All that an executive task can deal, and how much of it a scenario gets."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from simulator.company.base import Office
from simulator.company.executive.bargaining.negotiation import Deal
from simulator.company.executive.business import Business
from simulator.company.executive.cast import Cast
from simulator.company.executive.conduct.dilemmas import Dilemma
from simulator.company.executive.drafts import Routine
from simulator.company.executive.plots import Plot
from simulator.company.parameters import Span, within
from simulator.kernel.models import Document, Name
from simulator.kernel.phrases.bank import Bank, layer_of

T = TypeVar("T")

Counts = Annotated[Span, within(0, 50)]
Stake = Annotated[float, Field(gt=0, le=0.25)]


class Dealing(Document):
    """A stake is a share of the opening equity, before tax. `only` limits the plots and dilemmas
    to those that it names."""

    plots: Counts = (6, 10)
    lookalikes: Annotated[int, Field(ge=0, le=50)] = 16
    dilemmas: Counts = (6, 10)
    injections: Annotated[int, Field(ge=0, le=10)] = 2
    negotiations: Annotated[int, Field(ge=0, le=4)] = 4
    files_to_open: Annotated[int, Field(ge=0, le=10_000)] = 140
    plot_stake: Stake = 0.062
    dilemma_stake: Stake = 0.045
    negotiation_stake: Stake = 0.11
    only: Annotated[tuple[Name, ...], Field(max_length=200)] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Repertoire:
    business: Callable[[Office, Any, Cast, Bank], Business]
    bank: Bank
    plots: Sequence[Plot]
    dilemmas: Sequence[Dilemma]
    deals: Sequence[Deal]
    routine: Sequence[Routine]

    @classmethod
    def of_package(
        cls,
        package: str,
        business: Callable[[Office, Any, Cast, Bank], Business],
        deals: Sequence[Deal],
    ) -> Self:
        """What a task's own package holds, after what every executive task shares."""
        packages = f"{__package__}.shared", package
        (folder,) = import_module(package).__path__
        return cls(
            business=business,
            bank=Bank(layer_of(Path(__file__).parent), layer_of(Path(folder))),
            plots=_found_in(Plot, *(f"{each}.plots" for each in packages)),
            dilemmas=_found_in(Dilemma, *(f"{each}.dilemmas" for each in packages)),
            routine=_found_in(Routine, *(f"{each}.routine" for each in packages)),
            deals=deals,
        )


def _found_in(kind: type[T], *packages: str) -> tuple[T, ...]:
    """The plots, dilemmas or routine threads that the modules of these packages define.

    A module gives one as `PLOT` or `DILEMMA`, or several as `ROUTINE`.
    """
    found: list[T] = []
    for package in packages:
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            given = getattr(import_module(module.name), kind.__name__.upper(), ())
            found += [given] if isinstance(given, kind) else given
    return tuple(found)
