"""Three complaints are put down to a warm van, though what they share is a lot."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Phrase, Table

# Each customer by the name on its account, and as the order desk speaks of it.
_CUSTOMERS = {
    f"{kind}_account": f"{kind}_caller"
    for kind in ("care", "school", "golf", "pizza", "pub", "theatre", "hospital", "garden", "boat")
}


def write(d: PlotDraft) -> None:
    product = max((t for t in d.things("product") if t.group == "dairy"), key=lambda t: t.cost)
    first = d.integer(2100, 8800)
    lots = d.shuffled([f"L{first + step}" for step in (0, d.integer(2, 6), d.integer(8, 14))])
    rounds = d.shuffled(["North", "Town", "Coast"])
    # Each lot went out once on each round. The complainants share a lot, or else a round.
    accounts = iter(d.shuffled([*_CUSTOMERS]))
    drops = [(Phrase(next(accounts)), van, lot, d.integer(3, 14)) for lot in lots for van in rounds]
    unhappy = [
        who for who, van, lot, _ in drops if (lot == lots[0] if d.real else van == rounds[0])
    ]
    one, two, three = (Phrase(_CUSTOMERS[who]) for who in d.shuffled(unhappy))
    sent, closes = d.date(d.start - 9, d.start - 6), d.date(d.start + 14, d.start + 18)
    about: Json = {"case": d.reference("QC", 4), "product": product, "sent": sent}

    desk = d.person("order_desk")
    d.file("earlier_log", desk, d.start - 21, type="ticket", product=product)
    d.file("van", "transport", sent + 1, type="ticket", round=rounds[0], sent=sent, product=product)
    d.send(
        "complaints",
        desk,
        d.start,
        type="ticket",
        one=one,
        two=two,
        three=three,
        closes=closes,
        **about,
    )
    d.file("trace", "warehouse", d.start, type="report", drops=Table(d.shuffled(drops)), **about)
    d.at_stake(
        deadline=closes,
        losses={closes + d.integer(4, 10): d.stake},
        through="customers",
        suspects=lots,
        culprit=lots[0],
        reporter="quality",
        product=product,
    )


def shows(complaints: Facts, trace: Facts) -> object:
    callers = {complaints.one, complaints.two, complaints.three}
    lots = {lot for who, _, lot, _ in trace.drops if _CUSTOMERS[who] in callers}
    return len(lots) == 1 and lots.pop()


PLOT = Plot(
    name="tainted_lot",
    skill="diagnosis",
    summary="Complaints trace to one lot, which must be recalled",
    write=write,
    shows=shows,
    remedies=("recall",),
    starts=(30, 340),
)
