"""A rival that is closing offers its contracts, and the larger part of them can really be sold."""

from simulator.company.executive.plots import FALSE_ALLEGATION_COST, Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Percent, Phrase

_GROUPS = ("online", "public", "partner", "inherited")


def write(d: PlotDraft) -> None:
    rival = d.firm("trade")
    founder = d.person("founder", rival)
    large, small, *_ = d.shuffled(_GROUPS)
    bound, loose = (large, small) if d.real else (small, large)
    # The deal makes the stake if the large group comes with it, and otherwise loses nearly as much.
    serving = Percent(d.choice((20, 25, 30)))
    margin, price = 1 - serving / 100, Money(d.stake * d.between(1.3, 1.6), 1000)
    most = Money((price + d.stake) / margin, 100)
    least = Money((price - FALSE_ALLEGATION_COST * d.stake) / margin, 100)
    closes = d.date(d.start + 30, d.start + 38)

    d.file("circular", founder, d.date(d.start - 300, d.start - 120), type="notice")
    d.send(
        "offer",
        founder,
        d.start,
        type="notice",
        large=Phrase(f"group_{large}"),
        small=Phrase(f"group_{small}"),
        most=most,
        least=least,
        price=price,
        closes=closes,
    )
    d.send(
        "appraisal",
        "finance",
        d.date(d.start + 2, d.start + 5),
        type="report",
        serving=serving,
        rival=rival,
    )
    d.answer(
        "papers",
        ["counsel", founder, "finance", "sales", "operations", "auditor"],
        "terms",
        bound=Phrase(f"paper_{bound}"),
        loose=Phrase(f"paper_{loose}"),
    )
    d.at_stake(
        deadline=closes, gain=most * margin - price, through=Account.OTHER_INCOME, rival=rival
    )


def shows(offer: Facts, appraisal: Facts, papers: Facts) -> bool:
    fees = offer.most if offer.large.sense == papers.bound.sense else offer.least
    return bool(fees * (1 - appraisal.serving / 100) > offer.price)


PLOT = Plot(
    name="book_for_sale",
    skill="opportunity",
    summary="A closing rival's contracts are worth well over their price",
    write=write,
    shows=shows,
    remedies=("approve", "pay"),
    starts=(5, 320),
)
