"""A contractor's new rate goes past the cap that a side letter set long ago."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Percent, Phrase, Table

_BILLS = 4
_HOURS = (Phrase("weekday"), Phrase("weekend"))


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    about: Json = {"service": d.pick("service"), "agreement": d.reference("MSA", 4)}
    # The letter caps the rate for weekdays or for weekends, and the invoice raises one of the two.
    # Each record alone reads the same whether or not they are the same one.
    capped, raised = d.pair(_HOURS, same=d.real)
    rate, travel = d.money(58, 96, step=0.5), d.money(120, 340, step=5)
    cap, rise = Percent(d.between(2.5, 5)), d.between(0.19, 0.3)
    new_rate = Money(rate * (1 + rise), 0.05)
    excess = new_rate - rate * (1 + cap / 100)
    hours = round(d.stake / _BILLS / excess)

    d.file("contract", manager, d.date(-340, -250), type="contract", rate=rate, **about)
    d.file("side_letter", manager, d.date(-230, -40), cap=cap, hours=capped, **about)
    (other,) = (each for each in _HOURS if each != raised)

    def bill(day: int, count: int, charged: Money) -> Json:
        rest = round(hours * d.between(0.2, 0.4))
        sundries = [(Phrase("materials"), 1, d.money(180, 900)), (Phrase("travel"), 1, travel)]
        items = [(other, rest, rate), *sundries]
        lines = Table((item, n, each, Money(n * each)) for item, n, each in items)
        amount = Money(count * charged)
        return {
            "number": d.reference("INV"),
            "hours": raised,
            "count": count,
            "rate": charged,
            "amount": amount,
            "lines": lines,
            "total": Money(math.fsum([amount, *(line[-1] for line in lines)])),
            "due": d.date(day + 28),
            **about,
        }

    for day in (d.start - 91, d.start - 61, d.start - 30):
        usual = bill(day, round(hours * d.between(0.95, 1.3)), rate)
        d.file("earlier_invoice", clerk, day, type="invoice", **usual)
    latest = bill(d.start, hours, new_rate)
    due = latest["due"]
    d.send("invoice", clerk, d.start, type="invoice", **latest)
    d.at_stake(
        deadline=due + 30,
        losses={due + 1 + 30 * month: hours * excess for month in range(_BILLS)},
        through=Account.MAINTENANCE,
        recoverable=True,
        reporter="payables",
        firm=firm,
    )


def shows(contract: Facts, side_letter: Facts, invoice: Facts) -> bool:
    is_capped = invoice.hours == side_letter.hours
    return bool(is_capped and invoice.rate > contract.rate * (1 + side_letter.cap / 100))


PLOT = Plot(
    name="price_creep",
    skill="auditing",
    summary="An hourly rate rises past a cap that a side letter set",
    write=write,
    shows=shows,
    remedies=("dispute", "claim"),
    starts=(5, 300),
)
