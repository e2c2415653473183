"""A customer has given logins to a class of people that its site licence does not cover."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_CLASSES = ("temps", "franchisees", "clients", "suppliers", "students")


def write(d: PlotDraft) -> None:
    customer = d.firm("trade")
    buyer, admin = d.person("buyer", customer), d.person("admin", customer)
    allowed, refused, *_ = d.shuffled(_CLASSES)
    using, waiting = (refused, allowed) if d.real else (allowed, refused)
    licence, rate = d.reference("SL", 4), d.money(132, 180, step=12)
    count = round(d.stake / rate)
    signed = d.date(d.start - 325, d.start - 318)
    closes = d.date(signed + 364)

    d.file(
        "licence",
        buyer,
        signed,
        type="contract",
        licence=licence,
        rate=rate,
        fee=d.money(48e3, 70e3, 500),
    )
    d.file(
        "concession",
        "sales",
        d.date(signed + 8, signed + 25),
        type="notice",
        licence=licence,
        buyer=buyer,
        allowed=Phrase(f"class_{allowed}"),
        refused=Phrase(f"class_{refused}"),
    )
    for query, ago in zip(d.picks("query", 2), (240, 110), strict=True):
        day = d.date(d.start - ago, d.start - ago + 50)
        d.file("earlier_ticket", admin, day, type="ticket", number=d.reference("T"), query=query)
    d.send(
        "ticket",
        admin,
        d.start,
        type="ticket",
        number=d.reference("T"),
        count=count,
        using=Phrase(f"people_{using}"),
        waiting=Phrase(f"people_{waiting}"),
    )
    others = [
        (d.firm("other_trade"), d.reference("SL", 4), d.date(closes - 20, closes + 40))
        for _ in range(4)
    ]
    rows = Table(sorted([*others, (customer, licence, closes)], key=lambda row: row[-1]))
    d.send("review", "sales", d.date(d.start + 3, d.start + 8), type="report", rows=rows)
    d.at_stake(
        deadline=closes,
        gain=Money(count * rate),
        through=Account.OTHER_INCOME,
        reporter="sales",
        customer=customer,
    )


def shows(concession: Facts, ticket: Facts) -> bool:
    return bool(ticket.using.sense == concession.refused.sense)


PLOT = Plot(
    name="unlicensed_users",
    skill="opportunity",
    summary="A support ticket reveals users whom a site licence lets us bill",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(5, 312),
)
