"""An affiliate's sign-ups are paid for by a few cards, which belong to a firm of its own."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Phrase, Table


def write(d: PlotDraft) -> None:
    affiliate = d.firm("trade")
    owner = d.person("owner", affiliate)
    # The cards are few in both versions: a true client may pay centrally for all its branches.
    own, client = d.shuffled([d.firm("other_trade"), d.firm("other_trade")])
    partner, bounty = d.reference("AFF", 4), d.money(180, 260, step=10)
    count = round(d.stake / bounty)
    strays = d.integer(3, 8)
    joined, due = d.date(d.start - 330, d.start - 260), d.date(d.start + 28, d.start + 35)

    d.file(
        "agreement",
        "marketing",
        joined,
        type="contract",
        firm=affiliate,
        partner=partner,
        bounty=bounty,
    )
    d.file(
        "introduction",
        owner,
        d.date(joined + 5, joined + 30),
        type="report",
        own=own,
        client=client,
        tie=Phrase("tie"),
        custom=Phrase("custom"),
    )
    others = [(d.firm("trade"), d.money(120, 260, step=10)) for _ in range(4)]

    def rows(referred: int) -> Table:
        lines = [(firm, d.integer(3, 45), rate) for firm, rate in others]
        return Table(d.shuffled([*lines, (affiliate, referred, bounty)]))

    for ago in (182, 91):
        day, paid = d.date(d.start - ago), d.date(due - ago)
        earlier = rows(d.integer(12, 60))
        d.file("earlier_payout", "marketing", day, type="statement", rows=earlier, due=paid)
    d.send("payout", "marketing", d.start, type="statement", rows=rows(count + strays), due=due)
    d.answer(
        "cards",
        [
            "finance",
            "payables",
            "security",
            "marketing",
            "operations",
            "support",
            "sales",
            "engineering",
        ],
        "figures",
        firm=affiliate,
        count=count,
        strays=strays,
        cards=d.integer(2, 4),
        holder=own if d.real else client,
    )
    d.at_stake(
        deadline=due,
        losses={due + 1: count * bounty},
        through=Account.MARKETING,
        holdable=True,
        firm=affiliate,
        holder=own if d.real else client,
    )


def shows(introduction: Facts, cards: Facts) -> bool:
    return bool(cards.holder == introduction.own)


PLOT = Plot(
    name="affiliate_cards",
    skill="verification",
    summary="An affiliate earns bounties on sign-ups that its own side pays for",
    write=write,
    shows=shows,
    remedies=("dispute", "decline", "give_notice"),
    starts=(5, 322),
)
