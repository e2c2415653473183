"""An agency goes on billing for a contractor whose work has ended."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_JOBS = ("books", "network", "design", "training")
_MONTHS = 4


def write(d: PlotDraft) -> None:
    agency = d.firm("trade")
    manager, clerk = d.person("account_manager", agency), d.person("billing_clerk", agency)
    placed = {job: d.person("contractor", agency) for job in d.shuffled(_JOBS)}
    ended, unbilled = d.pair(_JOBS, same=not d.real)
    monthly = {job: Money(d.stake / _MONTHS * d.between(0.9, 1.1), 50) for job in placed}
    team = Table((person, Phrase(f"role_{job}")) for job, person in placed.items())
    d.file("schedule", manager, d.date(d.start - 200, d.start - 150), type="contract", team=team)

    def bill(day: int, absent: str | None) -> Json:
        lines = Table((placed[job], monthly[job]) for job in d.shuffled(_JOBS) if job != absent)
        return {
            "number": d.reference("INV"),
            "first": d.date(day) - 28,
            "last": d.date(day) - 1,
            "lines": lines,
            "total": Money(math.fsum(amount for _, amount in lines)),
            "due": d.date(day + 28),
        }

    for back, absent in (84, d.choice(_JOBS)), (56, d.choice(_JOBS)), (28, None):
        day = d.start - back
        d.file(
            "earlier_invoice",
            clerk,
            day,
            type="invoice",
            sheets=Phrase("signed"),
            **bill(day, absent),
        )
    latest = bill(d.start, unbilled)
    due = latest["due"]
    d.send("invoice", clerk, d.start, type="invoice", sheets=Phrase("unsigned"), **latest)
    knowing = ["operations", "people", "assistant", "finance", "payables"]
    d.answer(
        "roll",
        knowing,
        "confirmation",
        ended=Phrase(f"task_{ended}"),
        left=d.date(d.start - 33),
    )
    d.at_stake(
        deadline=due + 14,
        losses={due + 1 + 30 * month: monthly[ended] for month in range(_MONTHS)},
        through=Account.STAFFING,
        recoverable=True,
        reporter="people",
        agency=agency,
    )


def shows(schedule: Facts, roll: Facts, invoice: Facts) -> bool:
    gone = next(person for person, role in schedule.team if role.sense == roll.ended.sense)
    return any(person == gone for person, _ in invoice.lines)


PLOT = Plot(
    name="ghost_contractor",
    skill="auditing",
    summary="An agency goes on billing for a contractor who has left",
    write=write,
    shows=shows,
    remedies=("dispute", "claim", "decline"),
    starts=(20, 312),
)
