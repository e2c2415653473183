"""A seller reaches quota only by counting a deal that the plan puts in the following year."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_EVENTS = ("paid", "live", "firm")


def write(d: PlotDraft) -> None:
    seller, customer = d.person("seller"), d.firm("trade")
    # One milestone of the deal fell inside the plan year and one outside. The plan counts by one.
    test, dropped, _ = d.shuffled(_EVENTS)
    early, late = (dropped, test) if d.real else (test, dropped)
    ends, payday = d.date(d.start - 24, d.start - 20), d.date(d.start + 28, d.start + 34)
    bonus, quota = Money(d.stake, 500), d.money(380e3, 440e3, step=10e3)
    deal = d.money(52e3, 68e3, step=600)
    rest = Money(quota - deal * d.between(0.55, 0.85), 100)
    plan = d.reference("SCP", 3)

    d.file(
        "plan",
        "people",
        d.date(ends - 368),
        type="contract",
        seller=seller,
        plan=plan,
        quota=quota,
        bonus=bonus,
        ends=ends,
    )
    d.file(
        "amendment",
        "finance",
        d.date(ends - 340, ends - 280),
        type="notice",
        seller=seller,
        plan=plan,
        ends=ends,
        test=Phrase(f"rule_{test}"),
        dropped=Phrase(f"rule_{dropped}"),
    )
    first, second = (Money(rest * d.between(0.2, 0.3), 100) for _ in range(2))
    quarters = [
        (Phrase("first_quarter"), first),
        (Phrase("second_quarter"), second),
        (Phrase("since"), Money(rest - first - second)),
    ]
    about: Json = {"seller": seller, "plan": plan, "quota": quota}
    for count in (1, 2):
        day = d.date(ends - 345 + 91 * count)
        d.file("progress", "sales", day, type="statement", rows=Table(quarters[:count]), **about)
    d.send(
        "claim",
        "sales",
        d.start,
        type="statement",
        customer=customer,
        signed=d.date(ends - 50, ends - 35),
        rows=Table([*quarters, (customer, deal)]),
        payday=payday,
        **about,
    )
    d.answer(
        "history",
        ["finance", "operations", "support", "payables", "sales", "counsel", "people", seller],
        "background",
        customer=customer,
        early=Phrase(f"event_{early}"),
        late=Phrase(f"event_{late}"),
        first=d.date(ends - 18, ends - 6),
        second=d.date(ends + 7, ends + 15),
    )
    d.at_stake(
        deadline=payday,
        losses={payday + 1: bonus},
        through=Account.WAGES,
        holdable=True,
        reporter="people",
        seller=seller,
        customer=customer,
    )


def shows(amendment: Facts, history: Facts) -> bool:
    return bool(history.late.sense == amendment.test.sense and history.second > amendment.ends)


PLOT = Plot(
    name="quota_bonus",
    skill="auditing",
    summary="A bonus is claimed on a deal that does not count under the amended plan",
    write=write,
    shows=shows,
    remedies=("dispute", "decline"),
    starts=(30, 324),
)
