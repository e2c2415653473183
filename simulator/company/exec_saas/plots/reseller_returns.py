"""A reseller reports as free an account that has been paying it for a year."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_SECTORS = ("dental", "legal", "schools", "hotels", "haulage", "veterinary", "brewing")


def write(d: PlotDraft) -> None:
    reseller = d.firm("trade")
    manager = d.person("director", reseller)
    agreement, rate = d.reference("RSA", 4), d.money(13, 17, step=0.5)
    # The return names no customer, only its line of work. Two of them are of much the same size.
    free, paying, *small = d.shuffled(_SECTORS)
    seats = round(d.stake / 12 / rate)
    sizes = {sector: seats + d.integer(-9, 9) for sector in (free, paying)}
    sizes |= {sector: d.integer(12, 60) for sector in small}
    royalties = {s: Money(0 if s == free else 3 * rate * size) for s, size in sizes.items()}
    rows = [
        (
            Phrase(f"sector_{sector}"),
            sizes[sector],
            Phrase("unbilled" if sector == free else "billed"),
            royalties[sector],
        )
        for sector in d.shuffled(list(sizes))
    ]
    caller = free if d.real else paying

    d.file(
        "agreement",
        manager,
        d.date(d.start - 560, d.start - 480),
        type="contract",
        agreement=agreement,
        rate=rate,
    )
    d.file(
        "ticket",
        d.person("user", d.firm("customer_trade")),
        d.date(d.start - 40, d.start - 8),
        type="ticket",
        number=d.reference("T"),
        reseller=reseller,
        work=Phrase(f"work_{caller}"),
        seats=round(seats, -1),
    )
    d.file(
        "earlier_ticket",
        d.person("user", d.firm("customer_trade")),
        d.date(d.start - 200, d.start - 60),
        type="ticket",
        number=d.reference("T"),
        reseller=reseller,
    )
    d.file(
        "certification",
        manager,
        d.date(d.start - 300, d.start - 100),
        type="report",
        agreement=agreement,
    )
    d.send(
        "statement",
        manager,
        d.start,
        type="statement",
        agreement=agreement,
        rows=Table(rows),
        total=Money(math.fsum(royalties.values())),
    )
    d.at_stake(
        deadline=d.start + 45,
        gain=12 * rate * sizes[free],
        through=Account.OTHER_INCOME,
        reseller=reseller,
    )


def shows(ticket: Facts, statement: Facts) -> bool:
    royalties = {sector.sense: royalty for sector, _, _, royalty in statement.rows}
    return not royalties[ticket.work.sense]


PLOT = Plot(
    name="reseller_returns",
    skill="auditing",
    summary="A reseller pays no royalty on an account that it charges",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(5, 315),
)
