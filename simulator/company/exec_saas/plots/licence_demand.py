"""A component's new owner demands fees for a use that our licence leaves free."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase

_USES = ("server", "browser", "installed")


def write(d: PlotDraft) -> None:
    owner = d.firm("trade")
    component = d.pick("component")
    free, charged, *_ = d.shuffled(_USES)
    ours, rejected = (free, charged) if d.real else (charged, free)
    yearly, due = Money(d.stake / 3, 100), d.date(d.start + 30, d.start + 36)

    d.file(
        "licence",
        "engineering",
        d.date(-350, -200),
        type="contract",
        component=component,
        free=Phrase(f"grant_{free}"),
        charged=Phrase(f"grant_{charged}"),
    )
    d.file(
        "notices",
        "engineering",
        d.date(d.start - 150, d.start - 40),
        type="report",
        component=component,
    )
    d.send(
        "demand",
        d.person("enforcer", owner),
        d.start,
        type="invoice",
        component=component,
        case=d.reference("INV"),
        yearly=yearly,
        due=due,
    )
    d.send(
        "advice", "counsel", d.date(d.start + 2, d.start + 6), type="report", owner=owner, due=due
    )
    d.answer(
        "usage",
        ["engineering", "product", "security", "operations", "counsel", "support"],
        "background",
        component=component,
        ours=Phrase(f"use_{ours}"),
        rejected=Phrase(f"use_{rejected}"),
    )
    d.at_stake(
        deadline=due,
        losses={due + 1: 3 * yearly},
        through=Account.DEVELOPMENT,
        holdable=True,
        reporter="counsel",
        owner=owner,
        component=component,
    )


def shows(licence: Facts, usage: Facts) -> bool:
    return bool(usage.ours.sense == licence.free.sense)


PLOT = Plot(
    name="licence_demand",
    skill="contracts",
    summary="A licence fee is demanded for a component that we use in a way that is free",
    write=write,
    shows=shows,
    remedies=("dispute", "decline"),
    starts=(5, 322),
)
