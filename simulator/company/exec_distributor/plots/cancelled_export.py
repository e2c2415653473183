"""A maker's cheap surplus cheese meets the terms of the one customer who could use so much."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# What the customer may insist on: the line of a specification that meets it, and one that does not.
_DEMANDS = {
    "meat_free": ("microbial", "calf"),
    "heat_treated": ("pasteurised", "raw"),
    "home_grown": ("domestic", "imported"),
    "no_egg": ("salt_only", "lysozyme"),
}


def write(d: PlotDraft) -> None:
    maker, customer = d.firm("maker"), d.firm("caterer")
    # The cheese fails one of three common demands, and the customer makes one of them.
    topics = d.shuffled([*_DEMANDS])[:3]
    demanded, failed = d.pair(topics, same=not d.real)
    spec = [(Phrase(_DEMANDS[topic][topic == failed]),) for topic in topics]
    usual = d.money(27, 33, step=0.05)
    price = Money(usual * d.between(0.58, 0.66), 0.05)
    cases, closes = 50 * round(d.stake / (usual - price) / 50), d.date(d.start + 14, d.start + 21)

    d.file(
        "contract",
        d.person("procurement", customer),
        d.date(-150, -30),
        type="contract",
        agreement=d.reference("CC", 4),
        demand=Phrase(demanded),
        yearly=100 * round(cases * d.between(1.55, 1.7) / 100),
    )
    seller, listed = d.person("seller", maker), d.date(d.start - 6, d.start - 3)
    d.file("stock_list", seller, d.date(d.start - 75, d.start - 45), type="notice", usual=usual)
    d.file(
        "offer",
        seller,
        listed,
        type="notice",
        spec=Table(spec),
        cases=cases,
        price=price,
        closes=closes,
    )
    d.file("earlier_report", "buyer", d.start - 28, type="report", customer=customer, usual=usual)
    d.send(
        "costing",
        "buyer",
        d.start,
        type="report",
        maker=maker,
        customer=customer,
        usual=usual,
        closes=closes,
    )
    d.at_stake(
        opens=listed,
        deadline=closes,
        gain=cases * (usual - price),
        through=Account.COST_OF_SALES,
        reporter="buyer",
        maker=maker,
        customer=customer,
    )


def shows(offer: Facts, contract: Facts) -> bool:
    meets, _ = _DEMANDS[contract.demand]
    return (meets,) in offer.spec


PLOT = Plot(
    name="cancelled_export",
    skill="opportunity",
    summary="A forward buy of surplus cheese is a bargain, since our customer can use it",
    write=write,
    shows=shows,
    remedies=("approve", "pay"),
    starts=(30, 335),
)
