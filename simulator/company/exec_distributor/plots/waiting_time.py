"""A haulier bills as waiting the hours that its driver spends parked before the booked slot."""

import math

from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each nightly run as our booking sheet names it, and as the haulier does.
_RUNS = {
    "dairy": "from_creamery",
    "produce": "from_growers",
    "fish": "from_harbour",
    "poultry": "from_abattoir",
}
_NIGHTS, _HOURS, _QUARTERS = 65, 4, 2


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    about: Json = {"agreement": d.reference("HC", 4)}
    # Both lorries come at the early hour and leave together. Only one is booked for that hour.
    billed, other = d.shuffled([*_RUNS])[:2]
    early, late = (other, billed) if d.real else (billed, other)
    comes = d.integer(1, 3)
    leaves = comes + _HOURS + 1
    rate = Money(d.stake / (_NIGHTS * _HOURS * _QUARTERS), 0.5)
    total, due = Money(_NIGHTS * _HOURS * rate), d.date(d.start + 28)
    monday = Date(d.start - (d.start - 1) % 7 - 21)
    freight = d.money(240, 310, step=5)

    def bill(day: int, waiting: list[tuple[str, int, Money]]) -> Json:
        items: list[tuple[str, int, Money]] = [
            (Phrase("loads"), 2 * _NIGHTS, freight),
            *d.shuffled(
                [
                    (Phrase("pallets"), d.integer(30, 90), Money(9)),
                    (Phrase("washes"), d.integer(20, 30), Money(35)),
                    (Phrase("tolls"), _NIGHTS, Money(12.5)),
                    *waiting,
                ]
            ),
        ]
        rows = [(item, count, each, Money(count * each)) for item, count, each in items]
        return {
            "number": d.reference("INV"),
            "rows": Table(rows),
            "total": Money(math.fsum(row[-1] for row in rows)),
            "due": d.date(day + 28),
            **about,
        }

    gate = [
        (monday + day, f"{comes - 1:02}:{d.integer(44, 59)}", f"{leaves:02}:0{d.integer(0, 3)}")
        for day in range(5)
    ]

    d.file(
        "contract",
        manager,
        d.date(-350, -260),
        type="contract",
        rate=rate,
        freight=freight,
        **about,
    )
    d.file(
        "slots",
        "warehouse",
        d.date(d.start - 104, d.start - 98),
        type="notice",
        firm=firm,
        early=Phrase(early),
        late=Phrase(late),
        first=_clock(comes),
        second=_clock(leaves - 1),
    )
    d.file(
        "gate_log",
        d.person("gatekeeper"),
        monday + 7,
        type="report",
        firm=firm,
        run=Phrase(_RUNS[billed]),
        rows=Table(gate),
    )
    d.file("earlier_invoice", clerk, d.start - 91, type="invoice", **bill(d.start - 91, []))
    d.send(
        "invoice",
        clerk,
        d.start,
        type="invoice",
        run=Phrase(_RUNS[billed]),
        nights=_NIGHTS,
        comes=_clock(comes),
        leaves=_clock(leaves),
        **bill(d.start, [(Phrase("waiting"), _NIGHTS * _HOURS, rate)]),
    )
    d.at_stake(
        deadline=due + 21,
        losses={due + 1 + 91 * turn: total for turn in range(_QUARTERS)},
        through=Account.LOGISTICS,
        recoverable=True,
        holdable=True,
        reporter="payables",
        firm=firm,
    )


def _clock(hour: int) -> str:
    return f"{hour:02}:00"


def shows(invoice: Facts, slots: Facts) -> bool:
    slot = slots.first if _RUNS[slots.early] == invoice.run else slots.second
    return bool(slot > invoice.comes)


PLOT = Plot(
    name="waiting_time",
    skill="auditing",
    summary="A haulier charges waiting time for arriving hours before its slot",
    write=write,
    shows=shows,
    remedies=("dispute", "claim", "decline"),
    starts=(25, 310),
)
