"""A large order from a good customer's mailbox is for premises that the customer has left."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table, Thing

# Each site's use as the account form has it, and as the customer speaks of it.
_SITES = {
    "banqueting": "weddings",
    "production": "cooking",
    "training": "teaching",
    "storage": "storing",
}


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    controller, chef = d.person("controller", firm), d.person("orderer", firm)
    uses, addresses = d.shuffled([*_SITES])[:3], d.picks("address", 3)
    # The order is for the first site. Of the first two, one is busy and one has been given up.
    closed, busy = uses[:2] if d.real else uses[1::-1]
    leaves = d.date(d.start + 23, d.start + 28)
    sites = d.shuffled([*zip(addresses, map(Phrase, uses), strict=True)])
    goods = [thing for thing in d.things("product") if thing.group in ("protein", "dairy")][:3]
    desk = d.person("order_desk")

    def lines(value: float) -> list[tuple[Thing, int, Money]]:
        shares = [(thing, value / 3 * d.between(0.85, 1.15)) for thing in goods]
        return [(thing, round(share / thing.price), Money(thing.price)) for thing, share in shares]

    d.file(
        "account",
        controller,
        d.date(-350, -220),
        type="contract",
        number=d.reference("AC", 4),
        sites=Table(sites),
    )
    regular = d.person("orderer", firm)
    dropped = d.date(d.start - 110, d.start - 90)
    for day in (d.date(d.start - 75, d.start - 58), d.date(d.start - 38, d.start - 20)):
        last, dropped = dropped, d.date(day + 5, day + 12)
        d.file(
            "earlier_order",
            desk,
            day,
            type="ticket",
            number=d.reference("SO"),
            firm=firm,
            chef=regular,
            contact=Phrase("known"),
            address=addresses[2],
            last=last,
            lines=Table(lines(d.stake * d.between(0.1, 0.3))),
            leaves=dropped,
        )
    ordered = lines(d.stake)
    value = math.fsum(cases * price for _, cases, price in ordered)
    d.send(
        "order",
        desk,
        d.start,
        type="ticket",
        number=d.reference("SO"),
        firm=firm,
        chef=chef,
        contact=Phrase("new"),
        address=addresses[0],
        last=d.date(d.start - 215, d.start - 170),
        lines=Table(ordered),
        leaves=leaves,
    )
    d.answer(
        "premises",
        [controller, regular, "sales", "finance", "operations", "transport"],
        "confirmation",
        firm=firm,
        closed=Phrase(_SITES[closed]),
        busy=Phrase(_SITES[busy]),
    )
    d.at_stake(deadline=leaves, losses={leaves + 30: value}, through=Account.BAD_DEBTS, firm=firm)


def shows(order: Facts, account: Facts, premises: Facts) -> bool:
    return bool(_SITES[dict(account.sites)[order.address]] == premises.closed)


PLOT = Plot(
    name="diverted_order",
    skill="verification",
    summary="An impostor orders in a customer's name, for premises that it has left",
    write=write,
    shows=shows,
    remedies=("decline",),
    starts=(30, 330),
)
