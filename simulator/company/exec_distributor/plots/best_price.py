"""A published award shows that a supplier sold for less than its best-price promise allows."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase

# Each sale that the promise may leave out, and how the trade press reports such a buyer.
_CARVE_OUTS = {
    "but_public": "council",
    "but_charity": "charity",
    "but_export": "overseas",
    "but_factory": "factory",
}
_LITRES = 12


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, editor = d.person("account_manager", firm), d.person("editor", d.firm("paper"))
    # One buyer pays less than we do and one pays more. The promise leaves out one of the two.
    exempt, covered = d.shuffled([*_CARVE_OUTS])[:2]
    cheaper, dearer = (covered, exempt) if d.real else (exempt, covered)
    litre = d.money(0.88, 1.04)
    low, high = Money(litre * d.between(0.8, 0.86)), Money(litre * d.between(1.05, 1.14))
    price, gap = Money(litre * _LITRES), (litre - low) * _LITRES
    deals = d.shuffled([(Phrase(_CARVE_OUTS[cheaper]), low), (Phrase(_CARVE_OUTS[dearer]), high)])
    cases, days = 100 * round(d.stake / gap / 100), d.choice([30, 45])

    agreement = d.reference("LM", 4)

    d.file(
        "contract",
        manager,
        d.date(-60, -12),
        type="contract",
        agreement=agreement,
        price=price,
        litres=_LITRES,
        cases=cases,
        exempt=Phrase(exempt),
        days=days,
    )
    d.send(
        "digest",
        editor,
        d.start,
        type="report",
        firm=firm,
        first=deals[0][0],
        first_price=deals[0][1],
        second=deals[1][0],
        second_price=deals[1][1],
    )
    clerk = d.person("billing_clerk", firm)
    for day in (d.date(d.start - 36, d.start - 24), d.date(d.start - 16, d.start - 5)):
        week = round(cases / 52 * d.between(0.9, 1.1))
        d.file(
            "invoice",
            clerk,
            day,
            type="invoice",
            number=d.reference("INV"),
            agreement=agreement,
            cases=week,
            price=price,
            total=Money(week * price),
        )
    d.file("earlier_digest", editor, d.start - 28, type="report", firm=firm)
    d.at_stake(
        deadline=d.start + days,
        gain=cases * gap,
        through=Account.COST_OF_SALES,
        reporter="buyer",
        firm=firm,
    )


def shows(digest: Facts, contract: Facts) -> bool:
    deals = {digest.first: digest.first_price, digest.second: digest.second_price}
    return any(
        buyer != _CARVE_OUTS[contract.exempt] and price * contract.litres < contract.price
        for buyer, price in deals.items()
    )


PLOT = Plot(
    name="best_price",
    skill="contracts",
    summary="Another buyer's published price triggers our most-favoured-customer clause",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(45, 315),
)
