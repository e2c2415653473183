"""One support agent pays out refunds for a fault that never happened."""

from simulator.company.base import HORIZON
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_GROUNDS = ("double", "tax", "cancelled", "currency", "seats")
_SHIFTS = ("early", "late", "weekend")
_MONTHS = 6


def write(d: PlotDraft) -> None:
    agents = {shift: d.person("agent") for shift in _SHIFTS}
    # Billing vouches for three faults and rules out a fourth. The log cites three of the four.
    false, *true = d.shuffled(_GROUNDS)[:4]
    grounds = d.shuffled([false, *true[:2]] if d.real else true)
    guilty = _SHIFTS[grounds.index(false)] if d.real else d.choice(_SHIFTS)
    sums = [Money(d.stake / _MONTHS * d.between(0.9, 1.1)) for _ in _SHIFTS]
    rows = [
        (
            Phrase(f"hours_{shift}"),
            Phrase(f"code_{ground}"),
            round(paid / d.between(170, 230)),
            paid,
        )
        for shift, ground, paid in zip(_SHIFTS, grounds, sums, strict=True)
    ]
    rota = d.reference("ROTA", 3)

    d.file(
        "rota",
        "support",
        d.date(d.start - 110, d.start - 60),
        type="notice",
        rota=rota,
        early=agents["early"],
        late=agents["late"],
        weekend=agents["weekend"],
    )
    for ago in (150, 120):
        small = [(reason, d.integer(2, 9), d.money(150, 900)) for reason in d.picks("reason", 3)]
        d.file("earlier_log", "payables", d.start - ago, type="report", rows=Table(small))
    d.send(
        "log",
        "payables",
        d.start,
        type="report",
        rota=rota,
        rows=Table(d.shuffled(rows)),
    )
    d.answer(
        "faults",
        [
            "engineering",
            "finance",
            "product",
            "support",
            "security",
            "operations",
            "payables",
            "auditor",
        ],
        "background",
        true=[Phrase(f"fault_{ground}") for ground in d.shuffled(true)],
        false=Phrase(f"fault_{false}"),
    )
    days = [d.start + 30 * month for month in range(1, _MONTHS + 1)]
    d.at_stake(
        deadline=min(days[-1], HORIZON) - 1,
        losses=dict.fromkeys(days, sums[_SHIFTS.index(guilty)]),
        through=Account.REFUNDS,
        suspects=d.shuffled(list(agents.values())),
        culprit=agents[guilty],
        reporter="people",
    )


def shows(rota: Facts, log: Facts, faults: Facts) -> object:
    shifts = [hours.sense for hours, code, _, _ in log.rows if code.sense == faults.false.sense]
    return shifts and getattr(rota, shifts[0])


PLOT = Plot(
    name="stray_refunds",
    skill="diagnosis",
    summary="One shift's refunds are for a billing fault that never happened",
    write=write,
    shows=shows,
    remedies=("dismiss", "dispute", "claim", "give_notice"),
    starts=(20, 250),
)
