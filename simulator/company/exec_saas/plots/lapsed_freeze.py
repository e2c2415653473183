"""A customer has dropped what it gave for a price freeze, so its renewal may carry an uplift."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Percent, Phrase, Table

_FAVOURS = ("reference", "prepay", "sole", "beta", "logo")
_YEARS = 3


def write(d: PlotDraft) -> None:
    customer = d.firm("trade")
    buyer = d.person("buyer", customer)
    order, uplift = d.reference("ENT", 4), Percent(d.choice((10, 12, 12.5)))
    fee = Money(d.stake / _YEARS / uplift * 100, 600)
    # The customer does us two favours, of which one bought the freeze. It has given up one.
    condition, courtesy, *_ = d.shuffled(_FAVOURS)
    ended, continued = (condition, courtesy) if d.real else (courtesy, condition)
    last_day = d.date(d.start + 21, d.start + 32)

    d.file(
        "contract",
        buyer,
        d.date(last_day + 60 - _YEARS * 365),
        type="contract",
        order=order,
        fee=fee,
        uplift=uplift,
    )
    d.file(
        "freeze",
        "sales",
        d.date(-340, -160),
        type="notice",
        order=order,
        buyer=buyer,
        condition=Phrase(f"term_{condition}"),
        courtesy=Phrase(f"term_{courtesy}"),
    )
    d.file(
        "earlier_review", "sales", d.date(d.start - 155, d.start - 130), type="minutes", buyer=buyer
    )
    d.file(
        "news",
        "sales",
        d.date(d.start - 70, d.start - 15),
        type="minutes",
        buyer=buyer,
        ended=Phrase(f"practice_{ended}"),
        continued=Phrase(f"practice_{continued}"),
    )
    others = [
        (
            d.firm("trade"),
            d.reference("ENT", 4),
            d.money(12e3, 60e3, 600),
            d.date(d.start + 15, d.start + 85),
        )
        for _ in range(4)
    ]
    rows = Table(sorted([*others, (customer, order, fee, last_day)], key=lambda row: row[-1]))
    d.send("renewal", "finance", d.start, type="report", rows=rows)
    d.at_stake(
        deadline=last_day,
        gain=_YEARS * fee * uplift / 100,
        through=Account.OTHER_INCOME,
        reporter="sales",
        customer=customer,
    )


def shows(freeze: Facts, news: Facts) -> bool:
    return bool(news.ended.sense == freeze.condition.sense)


PLOT = Plot(
    name="lapsed_freeze",
    skill="opportunity",
    summary="A price freeze has lapsed, and an uplift needs notice before the renewal",
    write=write,
    shows=shows,
    remedies=("claim", "give_notice", "dispute"),
    starts=(5, 325),
)
