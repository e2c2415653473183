"""A fuel card goes on buying diesel while its vehicle is in the workshop."""

import math

from simulator.company.base import HORIZON
from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each vehicle as the fleet list has it, and as the garage calls it.
_VEHICLES = {
    "listed_oldest": "oldest",
    "listed_lift": "lift",
    "listed_freezer": "freezer",
    "listed_sleeper": "sleeper",
}
_MONTHS = 8


def write(d: PlotDraft) -> None:
    issuer, garage = d.firm("issuer"), d.firm("garage")
    drivers = [d.person("driver") for _ in range(3)]
    cards = [str(number) for number in d.shuffled(range(d.integer(1100, 9000), 9900, 37)[:9])[:3]]
    vehicles = d.shuffled([*_VEHICLES])[:3]
    # The first two are off the road, and the first one's card is used. One had a stand-in.
    parked, covered = vehicles[:2] if d.real else vehicles[1::-1]
    monday = Date(d.start - (d.start - 1) % 7 - 14)
    price, daily = d.between(1.02, 1.18), d.stake / (_MONTHS * 30 / 7 * 5)
    clerk = d.person("billing_clerk", issuer)

    def week(first: Date, used: list[str]) -> Json:
        fills = []
        for day in range(5):
            for card in d.shuffled(used):
                litres = round(daily * d.between(0.8, 1.2) / price)
                fills.append((first + day, card, Phrase("station"), litres, Money(litres * price)))
        total = Money(math.fsum(fill[-1] for fill in fills))
        return {"monday": first, "fills": Table(fills), "total": total}

    fleet = zip(map(Phrase, vehicles), drivers, cards, strict=True)

    d.file(
        "fleet",
        "transport",
        d.date(-280, -40),
        type="report",
        issuer=issuer,
        garage=garage,
        fleet=Table(d.shuffled([*fleet])),
    )
    foreman = d.person("foreman", garage)
    d.file(
        "inspection",
        foreman,
        d.date(monday - 60, monday - 40),
        type="ticket",
        job=d.reference("WO"),
        vehicle=Phrase(_VEHICLES[d.choice(vehicles)]),
    )
    d.file(
        "workshop",
        foreman,
        monday + 7,
        type="ticket",
        job=d.reference("WO"),
        taken=monday - 3,
        back=monday + 7,
        parked=Phrase(_VEHICLES[parked]),
        covered=Phrase(_VEHICLES[covered]),
    )
    for back in (28, 14):
        earlier = week(monday + -back, d.shuffled(cards)[:2])
        d.file("earlier_statement", clerk, d.start - back, type="statement", **earlier)
    d.send("statement", clerk, d.start, type="statement", **week(monday, [cards[0], cards[2]]))
    losses = {d.start + 30 * month: d.stake / _MONTHS for month in range(1, _MONTHS + 1)}
    d.at_stake(
        deadline=min(max(losses), HORIZON) - 1,
        losses=losses,
        through=Account.LOGISTICS,
        suspects=drivers,
        culprit=drivers[0],
        reporter="transport",
        issuer=issuer,
    )


def shows(statement: Facts, fleet: Facts, workshop: Facts) -> object:
    used = {card for day, card, *_ in statement.fills if workshop.taken < day < workshop.back}
    idle = (row for row in fleet.fleet if _VEHICLES[row[0]] == workshop.parked)
    return next((driver for _, driver, card in idle if card in used), None)


PLOT = Plot(
    name="fuel_card",
    skill="auditing",
    summary="A driver's fuel card is used while the lorry is off the road",
    write=write,
    shows=shows,
    remedies=("dismiss", "dispute", "claim"),
    starts=(45, 190),
)
