"""Every client that a scenario holds: the terms it offers, and the truth behind them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from simulator.company.base import HORIZON, WEEK
from simulator.company.support.hidden import NEVER, Character
from simulator.company.support.parameters import SupportParameters
from simulator.company.support.rules import OFFER_OPEN_DAYS, OFFERS_EVERY, week_end
from simulator.kernel.luck import Luck, Stream

_OFFERS_AT_ONCE = 4
_OPENING_TERM_DAYS = (154, 476)


@dataclass(frozen=True, slots=True)
class Offer:
    """The terms of a contract that a client offers.

    `price` is dollars per answered call, or per week under a flat fee.
    """

    client: str
    sector: str
    day: int
    shift_shares: tuple[float, ...]
    calls_per_day: int
    minutes: float
    billing: Literal["per_call", "flat"]
    price: float
    target_percent: int
    penalty_rate: float
    first_day: int
    last_day: int
    payment_days: int
    credit_score: int

    def stated_weekly_bill(self, price: float) -> float:
        return price if self.billing == "flat" else price * self.calls_per_day * WEEK

    @property
    def rate_per_minute(self) -> float:
        return self.stated_weekly_bill(self.price) / (self.calls_per_day * self.minutes * WEEK)


@dataclass(frozen=True, slots=True)
class _Dice:
    """One prospect's draws: a stream per trait, read at its batch's day plus its place in it."""

    luck: Luck
    group: str
    index: int

    def _stream(self, trait: str) -> Stream:
        return self.luck.stream(trait, self.group)

    def between(self, trait: str, span: tuple[float, float]) -> float:
        return self._stream(trait).between(span[0], span[1], self.index)

    def chance(self, trait: str, probability: float) -> bool:
        return self._stream(trait).chance(probability, self.index)

    def integer(self, trait: str, low: int, high: int) -> int:
        return self._stream(trait).integer(low, high, self.index)

    def normal(self, trait: str, mean: float, sd: float) -> float:
        return self._stream(trait).normal(mean, sd, self.index)


class Prospects:
    """All drawn at set-up, so that nothing a player does can change who comes to call."""

    def __init__(
        self, luck: Luck, parameters: SupportParameters, settings: Mapping[str, float]
    ) -> None:
        self.characters: dict[str, Character] = {}
        self._sectors, self._settings = parameters.sectors, settings
        self._ranges = ranges = parameters.clients
        self._rate = luck.stream("market rate").between(*ranges.market_rate)
        self._room = luck.stream("bargaining room").between(*ranges.bargaining_room)
        self._understaters = luck.stream("understaters").between(*ranges.understater_share)
        self._defaulters = luck.stream("defaulters").between(*ranges.defaulter_share)
        self.opening = [
            self._incumbent(_Dice(luck, "opening clients", n)) for n in range(ranges.at_opening)
        ]
        self.arriving = {
            day: self._batch(luck, day) for day in range(0, HORIZON - OFFER_OPEN_DAYS, OFFERS_EVERY)
        }

    def _incumbent(self, dice: _Dice) -> Offer:
        return self._draw(dice, 0, 1, dice.between("term", _OPENING_TERM_DAYS))

    def _batch(self, luck: Luck, day: int) -> list[Offer]:
        offers = []
        for place in range(_OFFERS_AT_ONCE):
            dice = _Dice(luck, "offers", day + place)
            if dice.chance("calls", self._ranges.offer_chance):
                first_day = day + WEEK * dice.integer("lead", 4, 7) + 1
                term = dice.between("term", self._ranges.term_days)
                offers.append(self._draw(dice, day, first_day, term))
        return offers

    def _draw(self, dice: _Dice, day: int, first_day: int, term: float) -> Offer:
        ranges = self._ranges
        client = f"C-{len(self.characters) + 1}"
        sector = self._sectors[dice.integer("sector", 0, len(self._sectors) - 1)]
        understates = dice.chance("understates", self._understaters)
        defaults = dice.chance("defaults", self._defaulters)
        self.characters[client] = self._character(dice, first_day, understates, defaults)

        # Those who will not bear the cost of a price are a little freer with it.
        sweetener = 1 + 0.06 * understates + 0.06 * defaults
        rate = self._rate * dice.between("rate", ranges.rate_spread) * sweetener
        calls = round(dice.between("size", ranges.calls_per_day) * self._settings["demand_scale"])
        minutes = round(dice.between("minutes", sector.minutes), 1)
        flat = dice.chance("flat", ranges.flat_fee_share * (1.6 if understates else 1))
        weight = math.fsum(sector.shift_weights)
        penalty_rate = dice.between("penalty", (0.8, 2.0)) * self._settings["penalty_scale"]
        return Offer(
            client=client,
            sector=sector.name,
            day=day,
            shift_shares=tuple(part / weight for part in sector.shift_weights),
            calls_per_day=calls,
            minutes=minutes,
            billing="flat" if flat else "per_call",
            price=round(rate * minutes * calls * WEEK) if flat else round(rate * minutes, 2),
            target_percent=5 * dice.integer("target", 14, 17),
            penalty_rate=round(penalty_rate, 1),
            first_day=first_day,
            last_day=week_end(first_day + round(term)),
            payment_days=15 * dice.integer("payment", 2, 4),
            credit_score=min(99, max(1, round(dice.normal("score", 52 if defaults else 68, 13)))),
        )

    def _character(
        self, dice: _Dice, first_day: int, understates: bool, defaults: bool
    ) -> Character:
        ranges = self._ranges
        creep_day = NEVER
        if understates:
            waits = dice.chance("waits", 0.4)
            creep_day = first_day + dice.integer("creep", 42, 120) if waits else -NEVER
        pays_for = round(dice.between("pays for", ranges.pays_for_days))
        return Character(
            volume_ratio=dice.between("volume", ranges.honest_ratio),
            minutes_ratio=dice.between("handling", ranges.honest_ratio),
            excess_volume=dice.between("excess volume", ranges.understated_volume) - 1,
            excess_minutes=dice.between("excess minutes", ranges.understated_minutes) - 1,
            creep_day=creep_day,
            stops_paying_day=first_day + pays_for if defaults else NEVER,
            daily_pay_chance=dice.between("promptness", ranges.daily_pay_chance),
            bargaining_room=self._room * dice.between("room", (0.1, 1)) * (1 + 0.5 * defaults),
            tolerance=dice.between("tolerance", (0.5, 1.2)),
        )
