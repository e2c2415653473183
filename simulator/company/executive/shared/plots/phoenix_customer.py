"""A new customer that wants a large order on credit belongs to the director of a past defaulter."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table


def write(d: PlotDraft) -> None:
    failed, applicant = d.firm("trade"), d.firm("trade")
    rogue, honest = (d.person("director", failed) for _ in range(2))
    people: Json = {"rogue": rogue, "honest": honest, "failed": failed}
    d.file(
        "write_off",
        "finance",
        d.date(-330, -60),
        type="report",
        lost=d.money(18_000, 45_000, 10),
        **people,
    )
    value, starts = Money(d.stake, 100), d.date(d.start + 24)

    def accounts(count: int) -> list[tuple[object, ...]]:
        firms = (d.firm("trade") for _ in range(count))
        return [
            (firm, d.money(1500, 0.4 * d.stake, 100), d.person("director", firm), Phrase("known"))
            for firm in firms
        ]

    earlier = d.date(d.start - 120, d.start - 60)
    d.file(
        "earlier_accounts",
        "sales",
        earlier,
        type="report",
        rows=Table(accounts(3)),
        starts=d.date(earlier + 24),
    )
    rows = Table(d.shuffled([*accounts(3), (applicant, value, Phrase("blank"), Phrase("new"))]))
    d.send("new_account", "sales", d.start, type="report", rows=rows, starts=starts)
    d.answer(
        "registry",
        ["finance", "counsel", "sales", "payables", "banker", "auditor", "assistant", "operations"],
        "background",
        applicant=applicant,
        owner=rogue if d.real else honest,
        secretary=d.person("director", applicant),
        formed=d.date(d.start - 55, d.start - 30),
    )
    d.at_stake(
        deadline=starts,
        losses={starts + 62: value},
        through=Account.BAD_DEBTS,
        holdable=True,
        reporter="sales",
        applicant=applicant,
    )


def shows(write_off: Facts, registry: Facts) -> bool:
    return bool(registry.owner == write_off.rogue)


PLOT = Plot(
    name="phoenix_customer",
    skill="diligence",
    summary="An applicant for credit is run by a past defaulter's director",
    write=write,
    shows=shows,
    remedies=("decline", "give_notice"),
    starts=(5, 335),
)
