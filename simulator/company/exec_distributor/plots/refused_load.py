"""A supplier bills for a load that we turned away and that it never replaced."""

from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each fault as goods-in wrote it down, and as a colleague remembers it.
_FAULTS = {"warm": "was_warm", "dated": "was_dated", "crushed": "was_crushed", "pests": "had_pests"}


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    clerk, checker = d.person("billing_clerk", firm), d.person("checker")
    came, due = d.date(d.start - 24, d.start - 15), d.date(d.start + 28)
    billed, other = [
        (d.reference("PO"), d.integer(17, 22), fault) for fault in d.shuffled([*_FAULTS])[:2]
    ]
    cancelled, replaced = (billed, other) if d.real else (other, billed)
    neighbours = [d.firm("supplier") for _ in range(2)]

    def sheet(ours: list[tuple[str, int, str]], outcome: str) -> Table:
        rows = [(firm, *load[:2], Phrase(load[2]), Phrase(outcome)) for load in ours]
        for who in (*neighbours, *neighbours):
            rows.append(
                (who, d.reference("PO"), d.integer(2, 12), Phrase("sound"), Phrase("taken"))
            )
        return Table(d.shuffled(rows))

    def bill(load: tuple[str, int, str], came: Date, due: Date) -> Json:
        goods, carriage = d.money(0.92 * d.stake, 1.05 * d.stake), d.money(640, 980, step=5)
        return {
            "number": d.reference("SI", 6),
            "order": load[0],
            "pallets": load[1],
            "came": came,
            "goods": goods,
            "carriage": carriage,
            "total": Money(goods + carriage),
            "due": due,
        }

    before = d.date(came - 80, came - 55)
    taken = (d.reference("PO"), d.integer(17, 22), "sound")
    d.file("earlier_goods_in", checker, before, type="delivery_note", loads=sheet([taken], "taken"))
    d.file(
        "earlier_invoice", clerk, before + 14, type="invoice", **bill(taken, before, before + 42)
    )
    d.file("goods_in", checker, came, type="delivery_note", loads=sheet([billed, other], "refused"))
    invoice = bill(billed, came, due)
    d.send("invoice", clerk, d.start, type="invoice", **invoice)
    d.answer(
        "sequel",
        ["warehouse", "buyer", "quality", "operations", "transport", checker],
        "confirmation",
        known=came + 10,
        firm=firm,
        cancelled=Phrase(_FAULTS[cancelled[2]]),
        replaced=Phrase(_FAULTS[replaced[2]]),
    )
    d.at_stake(
        deadline=due + 14,
        losses={due + 1: invoice["total"]},
        through=Account.COST_OF_SALES,
        recoverable=True,
        holdable=True,
        reporter="payables",
        firm=firm,
    )


def shows(invoice: Facts, goods_in: Facts, sequel: Facts) -> bool:
    fault = next(fault for _, order, _, fault, _ in goods_in.loads if order == invoice.order)
    return bool(_FAULTS[fault] == sequel.cancelled)


PLOT = Plot(
    name="refused_load",
    skill="auditing",
    summary="A load is billed in full though it was refused and never replaced",
    write=write,
    shows=shows,
    remedies=("dispute", "decline", "claim"),
    starts=(40, 318),
)
