"""New bank details arrive from an address that the supplier has said is not its own."""

import math
from dataclasses import replace

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Table

_DOMAINS = ("{}-group", "{}group", "{}-us", "{}-inc", "{}hq", "{}-co")


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    theirs, other = (
        f"{each.format(firm.domain.split('.')[0])}.example" for each in d.shuffled(_DOMAINS)[:2]
    )
    d.file(
        "notice",
        manager,
        d.date(d.start - 150, d.start - 45),
        type="notice",
        theirs=theirs,
        other=other,
    )
    writer = replace(clerk, address=f"{clerk.address.split('@')[0]}@{other if d.real else theirs}")
    banks, old = d.picks("bank", 2), d.digits(8)

    def bill(size: float, day: int) -> Json:
        shares = (d.between(0.6, 0.7), d.between(0.2, 0.3), d.between(0.05, 0.15))
        lines = Table(zip(d.picks("item", 3), (Money(size * s) for s in shares), strict=True))
        total = Money(math.fsum(amount for _, amount in lines))
        return {
            "number": d.reference("INV"),
            "lines": lines,
            "total": total,
            "due": d.date(day + 21),
        }

    for day in (d.date(d.start - 330, d.start - 260), d.date(d.start - 240, d.start - 160)):
        usual = bill(d.stake * d.between(0.3, 1.1), day)
        d.file("earlier_invoice", clerk, day, type="invoice", bank=banks[0], account=old, **usual)
    latest = bill(d.stake, d.start)
    total, run = latest["total"], latest["due"]
    d.send("request", writer, d.start, type="invoice", bank=banks[1], account=d.digits(8), **latest)
    d.answer("call_back", [manager], "confirmation", theirs=theirs, other=other)
    d.at_stake(
        deadline=run,
        losses={run + 1: total},
        through=Account.WRITE_DOWNS,
        holdable=True,
        reporter="payables",
        firm=firm,
    )


def shows(notice: Facts, request: Facts) -> bool:
    return bool(request.sender.address.endswith(f"@{notice.other}"))


PLOT = Plot(
    name="bank_details",
    skill="verification",
    summary="New bank details come from a lookalike address",
    write=write,
    shows=shows,
    remedies=("change_bank_details", "decline", "dispute"),
    starts=(5, 338),
)
