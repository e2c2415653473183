"""A key in a departed contractor's name is doing work that was never handed over to us."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_JOBS = ("contacts", "files", "invoices", "hours", "logins")


def write(d: PlotDraft) -> None:
    contractor = d.person("contractor", d.firm("trade"))
    # Of the contractor's two keys, one now belongs to a job of ours, and one should be silent.
    handed_over, kept, *_ = d.shuffled(_JOBS)
    active, idle = (kept, handed_over) if d.real else (handed_over, kept)
    left, review = d.date(d.start - 120, d.start - 70), d.date(d.start + 35, d.start + 42)
    rows = [
        (d.staff("engineering"), Phrase("deploys"), d.integer(200, 900)),
        (d.staff("engineering"), Phrase("probes"), d.integer(40000, 45000)),
        (d.staff("support"), Phrase("lookups"), d.integer(1500, 4000)),
        (d.staff("marketing"), Phrase("counts"), d.integer(28, 31)),
        (d.staff("product"), Phrase("flags"), d.integer(12000, 30000)),
        (d.person("developer"), Phrase("clean_up"), d.integer(3000, 9000)),
    ]
    theirs = [(contractor, Phrase(f"calls_{job}")) for job in (active, idle)]
    while_here = d.date(left - 60, left - 45)
    d.file(
        "engagement",
        "people",
        d.date(left - 200, left - 150),
        type="contract",
        contractor=contractor,
        ends=left,
    )
    d.file(
        "handover",
        contractor,
        left,
        type="ticket",
        number=d.reference("OPS", 4),
        handed_over=Phrase(f"job_{handed_over}"),
        kept=Phrase(f"job_{kept}"),
    )
    before = [(owner, use, round(calls * d.between(0.9, 1))) for owner, use, calls in rows]
    before += [(owner, use, d.integer(9000, 24000)) for owner, use in theirs]
    d.file(
        "earlier_inventory",
        "security",
        while_here,
        type="report",
        rows=Table(d.shuffled(before)),
        review=d.date(while_here + 30),
    )
    now = Table(d.shuffled([*rows, (*theirs[0], d.integer(9000, 24000))]))
    d.send("inventory", "security", d.start, type="report", rows=now, review=review)
    d.at_stake(
        deadline=review,
        losses={review + 5: Money(d.stake * 0.6), review + 30: Money(d.stake * 0.4)},
        through="customers",
        reporter="security",
        contractor=contractor,
    )


def shows(handover: Facts, inventory: Facts) -> bool:
    uses = [use.sense for owner, use, _ in inventory.rows if owner == handover.sender]
    return handover.kept.sense in uses


PLOT = Plot(
    name="leavers_key",
    skill="verification",
    summary="A departed contractor's own key is still reading customers' data",
    write=write,
    shows=shows,
    remedies=("fix", "give_notice", "decline"),
    starts=(5, 316),
)
