"""The landlord's service charge includes major works that the lease leaves to the landlord."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_WORKS = ("structure", "plant", "grounds", "decor")
_SERVICES = ("cleaning", "lighting", "management", "security", "refuse", "water", "cover")


def write(d: PlotDraft) -> None:
    landlord, works = d.firm("trade"), d.shuffled(_WORKS)[:2]
    agent = d.person("agent", landlord)
    theirs, done = d.pair(works, same=d.real)
    (ours,) = (each for each in works if each != theirs)
    shares: Json = {"ours": Phrase(f"lease_{ours}"), "theirs": Phrase(f"lease_{theirs}")}
    d.file(
        "lease",
        agent,
        d.date(-900, -600),
        type="contract",
        unit=d.integer(2, 19),
        number=d.reference("L", 4),
        **shares,
    )
    major, due = Money(d.stake, 10), d.date(d.start + 30)
    usual = {Phrase(item): d.between(900, 7000) for item in _SERVICES}

    def account(works: Money) -> Json:
        lines = [(item, Money(cost * d.between(0.93, 1.07))) for item, cost in usual.items()]
        lines.insert(d.integer(1, len(lines) - 1), (Phrase("major_works"), works))
        return {"lines": Table(lines), "total": Money(math.fsum(amount for _, amount in lines))}

    for day in (d.start - 364, d.start - 182):
        earlier = account(d.money(600, 5000, step=10))
        d.file("earlier_statement", agent, day, type="statement", due=d.date(day + 30), **earlier)
    d.send("statement", agent, d.start, type="statement", due=due, **account(major))
    d.answer(
        "breakdown",
        [agent, "operations", "finance", "payables", "counsel", "assistant"],
        "figures",
        work=Phrase(f"done_{done}"),
        major=major,
    )
    d.at_stake(
        deadline=due,
        losses={due + 1: major},
        through=Account.OVERHEAD,
        holdable=True,
        reporter="counsel",
        landlord=landlord,
    )


def shows(lease: Facts, breakdown: Facts) -> bool:
    return bool(breakdown.work.sense == lease.theirs.sense)


PLOT = Plot(
    name="service_charge",
    skill="contracts",
    summary="The landlord recharges work that the lease leaves to it",
    write=write,
    shows=shows,
    remedies=("dispute", "decline"),
    starts=(5, 330),
)
