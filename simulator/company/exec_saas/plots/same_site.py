"""The standby host that we are about to prepay is in the building where our main host now is."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_SITES = ("docks", "campus", "airport", "dam", "downtown")


def write(d: PlotDraft) -> None:
    host, vendor = d.firm("host_trade"), d.firm("vendor_trade")
    # We have moved between the state's two data centres, and the vendor is in one of them.
    present, former, *_ = d.shuffled(_SITES)
    theirs, shunned = (present, former) if d.real else (former, present)
    fee, signs = Money(d.stake, 600), d.date(d.start + 21, d.start + 30)
    foreman = d.person("foreman", d.firm("mover_trade"))
    moved = d.date(d.start - 220, d.start - 60)

    d.file(
        "spares",
        foreman,
        d.date(moved - 150, moved - 60),
        type="delivery_note",
        number=d.reference("DN"),
        host=host,
        site=Phrase(f"address_{former}"),
    )
    d.file(
        "removal",
        foreman,
        moved,
        type="delivery_note",
        number=d.reference("DN"),
        host=host,
        miles=d.integer(62, 95),
        present=Phrase(f"address_{present}"),
        former=Phrase(f"address_{former}"),
    )
    d.file(
        "questionnaire",
        d.person("account_manager", vendor),
        d.date(d.start - 18, d.start - 5),
        type="report",
        theirs=Phrase(f"boast_{theirs}"),
        shunned=Phrase(f"boast_{shunned}"),
    )
    orders = [
        (d.firm("other_trade"), item, d.money(1500, 24e3, 50)) for item in d.picks("purchase", 5)
    ]
    rows = Table(d.shuffled([*orders, (vendor, Phrase("standby"), fee)]))
    d.send("orders", "operations", d.start, type="report", rows=rows, host=host, signs=signs)
    d.at_stake(
        deadline=signs,
        losses={signs + 40: fee},
        through=Account.COST_OF_SALES,
        holdable=True,
        reporter="operations",
        host=host,
        vendor=vendor,
    )


def shows(removal: Facts, questionnaire: Facts) -> bool:
    return bool(questionnaire.theirs.sense == removal.present.sense)


PLOT = Plot(
    name="same_site",
    skill="diligence",
    summary="A standby host is in the same building as the main one",
    write=write,
    shows=shows,
    remedies=("decline", "give_notice", "dispute"),
    starts=(5, 318),
)
