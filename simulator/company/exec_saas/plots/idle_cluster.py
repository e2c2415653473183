"""A cluster outlives its project, and the one job that was lodged on it has since gone."""

import math

from simulator.company.base import HORIZON
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_JOBS = ("search", "previews", "billing", "signon", "calendar")
_BILLS = 6


def write(d: PlotDraft) -> None:
    vendor = d.firm("trade")
    developer = d.person("developer")
    about: Json = {"project": d.pick("project"), "cluster": d.reference("pool", 4)}
    # Two jobs were found temporary homes, and one of them has since moved to the main platform.
    lodger, other, *_ = d.shuffled(_JOBS)
    moved, unmoved = (lodger, other) if d.real else (other, lodger)
    nodes = d.integer(6, 10)
    rate = Money(d.stake / _BILLS / nodes, 1)
    fee = Money(nodes * rate)

    d.file(
        "placement",
        developer,
        d.date(-300, -200),
        type="ticket",
        number=d.reference("OPS", 4),
        lodger=Phrase(f"service_{lodger}"),
        other=Phrase(f"service_{other}"),
        **about,
    )
    d.file("closure", "product", d.date(-120, -30), type="minutes", project=about["project"])
    clerk = d.person("billing_clerk", vendor)
    pools = [(about["cluster"], about["project"], nodes, rate)] + [
        (d.reference("pool", 4), tag, d.integer(3, 9), d.money(300, 900, step=1))
        for tag in d.picks("tag", 4)
    ]
    lines = Table(d.shuffled([(*pool, Money(pool[2] * pool[3])) for pool in pools]))
    bill: Json = {"rows": lines, "total": Money(math.fsum(line[-1] for line in lines))}
    for day in (-185, -155):
        d.file("earlier_invoice", clerk, day, type="invoice", number=d.reference("INV"), **bill)
    d.send("invoice", clerk, d.start, type="invoice", number=d.reference("INV"), **bill)
    d.answer(
        "progress",
        ["engineering", developer, "product", "operations", "security", "support"],
        "background",
        moved=Phrase(f"feature_{moved}"),
        unmoved=Phrase(f"feature_{unmoved}"),
    )
    days = [d.start + 30 * month for month in range(1, _BILLS + 1)]
    d.at_stake(
        deadline=min(days[-1], HORIZON) - 1,
        losses=dict.fromkeys(days, fee),
        through=Account.COST_OF_SALES,
        reporter="engineering",
        vendor=vendor,
        **about,
    )


def shows(placement: Facts, progress: Facts) -> bool:
    return bool(placement.lodger.sense == progress.moved.sense)


PLOT = Plot(
    name="idle_cluster",
    skill="auditing",
    summary="A cluster is still billed when nothing depends on it any more",
    write=write,
    shows=shows,
    remedies=("give_notice", "decline"),
    starts=(5, 250),
)
