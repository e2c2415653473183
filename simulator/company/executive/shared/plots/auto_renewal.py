"""A contract for a system that is being retired renews unless notice is given in one set week."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_SYSTEMS = ("dashboards", "payroll", "hiring", "leads")


def write(d: PlotDraft) -> None:
    firm, systems = d.firm("trade"), d.shuffled(_SYSTEMS)[:2]
    manager, fee = d.person("account_manager", firm), Money(d.stake, 100)
    retired, supplied = d.pair(systems, same=d.real)
    (kept,) = (system for system in systems if system != retired)
    opens = d.date(d.start + 25, d.start + 45)
    closes, renews = opens + 7, d.date(opens + 38)
    about: Json = {"service": Phrase(f"contract_{supplied}"), "agreement": d.reference("SUB", 4)}
    signed = d.date(min(-10, int(renews) - 730))
    d.file(
        "contract",
        manager,
        signed,
        type="contract",
        fee=fee,
        opens=opens,
        closes=closes,
        renews=renews,
        **about,
    )
    for day in (d.date(d.start - 280, d.start - 200), d.date(d.start - 130, d.start - 60)):
        d.file(
            "service_report",
            manager,
            day,
            type="report",
            agreement=about["agreement"],
            queries=d.integer(2, 14),
        )
    plans: Json = {"retired": Phrase(f"minutes_{retired}"), "kept": Phrase(f"minutes_{kept}")}
    d.send("minutes", "assistant", d.start - 3, type="minutes", by=d.date(opens + 14), **plans)
    others = [(d.firm("small_trade"), d.money(400, 9000, step=100)) for _ in range(5)]
    renewals = Table(d.shuffled([*others, (firm, fee)]))
    d.send("renewals", "finance", d.start + 4, type="report", renewals=renewals)
    d.at_stake(
        opens=opens,
        deadline=closes,
        losses={renews: fee},
        through=Account.OVERHEAD,
        reporter="operations",
        firm=firm,
    )


def shows(contract: Facts, minutes: Facts) -> bool:
    return bool(
        contract.service.sense == minutes.retired.sense and contract.opens < contract.closes
    )


PLOT = Plot(
    name="auto_renewal",
    skill="contracts",
    summary="A contract that is no longer needed renews unless notice is given in one week",
    write=write,
    shows=shows,
    remedies=("give_notice", "decline"),
    starts=(10, 300),
)
