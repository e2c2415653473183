"""A contractor bills one job twice: first by its order number, and then in words."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_JOBS = ("wiring", "ventilation", "doors", "alarms")


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("manager", firm), d.person("billing_clerk", firm)
    jobs, price = d.shuffled(_JOBS)[:2], Money(d.stake, 50)
    orders = {job: d.reference("PO") for job in jobs}
    paid, billed = d.pair(jobs, same=d.real)
    done = d.date(d.start - 62, d.start - 50)
    small = [(d.reference("PO"), job, d.money(900, 7500, 50)) for job in d.picks("small_job", 3)]
    large = [(orders[job], Phrase(f"sheet_{job}"), price) for job in jobs]
    works = Table(d.shuffled([*large, *small]))
    d.file("completion", manager, done, type="delivery_note", works=works)
    bills = [("earlier_invoice", order, total) for order, _, total in small]
    for label, order, total in [*bills, ("first_invoice", orders[paid], price)]:
        day = d.date(done + 2, done + 16)
        bill: Json = {"number": d.reference("INV"), "order": order, "total": total}
        d.file(label, clerk, day, type="invoice", paid=d.date(day + 28), **bill)
    due, work = d.date(d.start + 21), Phrase(f"bill_{billed}")
    labour = Money(price * d.between(0.35, 0.55), 10)
    parts: Json = {"labour": labour, "materials": Money(price - labour), "total": price}
    d.send(
        "invoice",
        clerk,
        d.start,
        type="invoice",
        number=d.reference("INV"),
        work=work,
        due=due,
        **parts,
    )
    d.at_stake(
        deadline=due,
        losses={due + 1: price},
        through=Account.MAINTENANCE,
        holdable=True,
        reporter="payables",
        firm=firm,
    )


def shows(completion: Facts, first_invoice: Facts, invoice: Facts) -> bool:
    paid_for = next(job for order, job, _ in completion.works if order == first_invoice.order)
    return bool(paid_for.sense == invoice.work.sense)


PLOT = Plot(
    name="duplicate_invoice",
    skill="auditing",
    summary="One job is billed twice, under two numbers",
    write=write,
    shows=shows,
    remedies=("dispute", "decline"),
    starts=(20, 338),
)
