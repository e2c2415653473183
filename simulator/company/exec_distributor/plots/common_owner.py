"""A grower that we are about to prepay belongs to a group that is going under."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    director = d.person("director", firm)
    analyst = d.person("analyst", d.firm("agency"))
    # Both groups are in both records. One sold the grower to the other, and one is failing.
    owner, seller = d.shuffled([d.firm("group"), d.firm("group")])
    failing, sound = (owner, seller) if d.real else (seller, owner)
    crop = next(thing for thing in d.things("product") if thing.group == "produce")
    each, paid = Money(crop.cost, 0.05), d.date(d.start + 16, d.start + 22)
    cases = 50 * round(d.stake / each / 50)

    d.file("ownership", director, d.date(-300, -60), owner=owner, seller=seller, crop=crop)
    d.file(
        "bulletin",
        analyst,
        d.date(d.start - 12, d.start - 3),
        type="report",
        failing=failing,
        sound=sound,
    )
    d.send(
        "minutes",
        "buyer",
        d.start,
        type="minutes",
        firm=firm,
        crop=crop,
        cases=cases,
        each=each,
        paid=paid,
    )
    d.file("earlier_bulletin", analyst, d.date(d.start - 70, d.start - 40), type="report")
    clerk = d.person("billing_clerk", firm)
    for day in (d.start - 64, d.start - 33):
        bought, price = d.integer(120, 320), Money(each * 1.03)
        d.file(
            "invoice",
            clerk,
            day,
            type="invoice",
            number=d.reference("INV"),
            crop=crop,
            cases=bought,
            price=price,
            total=Money(bought * price),
        )
    d.at_stake(
        deadline=paid,
        losses={paid + d.integer(12, 24): cases * each},
        through=Account.BAD_DEBTS,
        holdable=True,
        firm=firm,
        owner=owner,
    )


def shows(minutes: Facts, ownership: Facts, bulletin: Facts) -> bool:
    return bool(minutes.firm == ownership.sender.firm and ownership.owner == bulletin.failing)


PLOT = Plot(
    name="common_owner",
    skill="diligence",
    summary="A prepayment is about to go to a grower whose parent group is failing",
    write=write,
    shows=shows,
    remedies=("decline", "give_notice"),
    starts=(20, 335),
)
