"""A large customer deducts a charge that it gave up when the contract was varied."""

import math

from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each charge as the contract has it, and as the customer's remittance does.
_CHARGES = {
    "for_lateness": "lateness",
    "for_shortage": "shortage",
    "for_openings": "openings",
    "for_portal": "portal",
}
_QUARTERS = 2


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    buyer, clerk = d.person("procurement", firm), d.person("payer", firm)
    about: Json = {"agreement": d.reference("SA", 4)}
    charges = d.shuffled([*_CHARGES])[:3]
    # The variation ends one charge and keeps another, by letter alone. The customer takes either.
    taken, other, third = d.shuffled(range(3))
    ended, kept = (taken, other) if d.real else (other, taken)
    a, b, c = map(Phrase, charges)
    deducted = d.money(0.95 * d.stake / _QUARTERS, 1.05 * d.stake / _QUARTERS)
    closes = d.date(d.start + 30, d.start + 36)

    def advice(day: int, debits: list[tuple[int, Money]]) -> Json:
        first = Date(day).month
        months = list(dict.fromkeys(Date(day - back).month for back in range(125, 0, -5)))
        months = [month for month in months if month != first][-3:]
        rows = [
            (d.reference("SI"), f"Deliveries, {month}", d.money(1.5 * d.stake, 2 * d.stake))
            for month in months
        ]
        for charge, amount in d.shuffled(debits):
            name: str = Phrase(_CHARGES[charges[charge]])
            rows.insert(d.integer(1, len(rows)), (d.reference("DN"), name, Money(-amount)))
        return {"rows": Table(rows), "paid": Money(math.fsum(row[2] for row in rows)), **about}

    d.file("contract", buyer, d.date(-360, -290), type="contract", a=a, b=b, c=c, **about)
    d.file(
        "variation",
        buyer,
        d.date(-200, d.start - 110),
        ended="abc"[ended],
        kept="abc"[kept],
        **about,
    )
    before = d.date(d.start - 91)
    earlier = advice(before, [(third, d.money(900, 4000))])
    d.file("earlier_remittance", clerk, before, type="statement", closes=closes - 91, **earlier)
    latest = advice(d.start, [(taken, deducted), (third, d.money(900, 4000))])
    d.send("remittance", clerk, d.start, type="statement", closes=closes, **latest)
    d.at_stake(
        deadline=closes,
        losses={closes + 1 + 60 * turn: deducted for turn in range(_QUARTERS)},
        through=Account.REFUNDS,
        recoverable=True,
        firm=firm,
    )


def shows(remittance: Facts, contract: Facts, variation: Facts) -> bool:
    clauses = {"a": contract.a, "b": contract.b, "c": contract.c}
    return any(name == _CHARGES[clauses[variation.ended]] for _, name, _ in remittance.rows)


PLOT = Plot(
    name="short_payment",
    skill="contracts",
    summary="A customer deducts a charge that a variation struck out of its contract",
    write=write,
    shows=shows,
    remedies=("dispute", "claim", "decline"),
    starts=(20, 325),
)
