"""What is drawn for each scenario and never shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from simulator.company.parameters import Span
from simulator.company.support.parameters import SupportParameters
from simulator.company.support.rules import season
from simulator.kernel.luck import Luck

NEVER = 10_000
_CREEP_DAYS = 28
_PEAK_SLIP_DAYS = 30


@dataclass(frozen=True, slots=True)
class Character:
    """The truth about one client. Ratios are true figures over stated ones.

    An understater's excess starts to show on `creep_day`, which may be long after it signs.
    """

    volume_ratio: float
    minutes_ratio: float
    excess_volume: float
    excess_minutes: float
    creep_day: int
    stops_paying_day: int
    daily_pay_chance: float
    bargaining_room: float
    tolerance: float


@dataclass(frozen=True, slots=True)
class Season:
    peak_day: float
    swing: float


@dataclass(frozen=True, slots=True)
class JobMarket:
    """A rival employer opens on `rival_day`, and lifts the going pay."""

    opening_pay: float
    rival_day: int
    pay_rise: float
    applicants_per_day: float
    quits_per_year: float
    fragility: float
    weeks_to_learn: float

    def pay(self, day: int) -> float:
        return self.opening_pay * (1 + self.pay_rise * (day >= self.rival_day))


@dataclass(frozen=True, slots=True)
class Automation:
    """A move of one sector's calls to self-service.

    From `day`, its easy calls go there, and the hard ones are left.
    """

    sector: str
    day: int
    share: float


@dataclass(frozen=True, slots=True)
class Hidden:
    clients: Mapping[str, Character]
    seasons: Mapping[str, Season]
    jobs: JobMarket
    automation: Automation
    patience_minutes: float

    def ratios(self, client: str, sector: str, day: int) -> tuple[float, float]:
        """A client's expected calls and minutes a call on `day`, over what it stated."""
        truth = self.clients[client]
        cycle = self.seasons[sector]
        volume = truth.volume_ratio * season(day, cycle.peak_day, cycle.swing)
        minutes = truth.minutes_ratio
        if day > truth.creep_day:
            shown = min(1.0, (day - truth.creep_day) / _CREEP_DAYS)
            volume *= 1 + shown * truth.excess_volume
            minutes *= 1 + shown * truth.excess_minutes
        if day >= self.automation.day and sector == self.automation.sector:
            volume *= 1 - self.automation.share
            minutes *= 1 + self.automation.share
        return volume, minutes


def draw_hidden(
    luck: Luck,
    parameters: SupportParameters,
    settings: Mapping[str, float],
    clients: Mapping[str, Character],
) -> Hidden:
    def draw(mechanism: str, span: Span, entity: str = "") -> float:
        return luck.stream(mechanism, entity).between(*span)

    labour, shocks = parameters.labour, parameters.shocks
    slip = (-_PEAK_SLIP_DAYS, _PEAK_SLIP_DAYS)
    return Hidden(
        clients=clients,
        seasons={
            sector.name: Season(
                sector.usual_peak_day + draw("peak", slip, sector.name),
                draw("swing", parameters.clients.season_swing, sector.name),
            )
            for sector in parameters.sectors
        },
        jobs=JobMarket(
            opening_pay=draw("market pay", labour.market_pay) * settings["cost_scale"],
            rival_day=round(draw("rival day", shocks.day)),
            pay_rise=draw("pay rise", shocks.pay_rise) * settings["shock_scale"],
            applicants_per_day=draw("applicant flow", labour.applicants_per_day),
            quits_per_year=draw("turnover", labour.quits_per_year) * settings["attrition_scale"],
            fragility=draw("fragility", labour.fragility),
            weeks_to_learn=draw("learning", labour.weeks_to_learn),
        ),
        automation=Automation(
            sector=luck.stream("automated sector").choice(parameters.sectors).name,
            day=round(draw("automation day", shocks.day)),
            share=draw("automated share", shocks.calls_automated) * settings["shock_scale"],
        ),
        patience_minutes=draw("patience", parameters.clients.patience_minutes)
        * settings["patience_scale"],
    )
