"""An addendum opens a public framework to firms with our experience, and nobody has noticed."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each sector as the authority defines it, and a customer of ours in it.
_SECTORS = {"education": "college", "health": "clinic", "custody": "prison", "forces": "barracks"}
_MONTH = 30.44


def write(d: PlotDraft) -> None:
    authority = d.firm("authority")
    officer = d.person("officer", authority)
    about: Json = {"tender": d.reference("FW", 4)}
    # We have served two sectors, and only one for long enough. The addendum names either.
    wanted, other = d.shuffled([*_SECTORS])[:2]
    longer, shorter = (wanted, other) if d.real else (other, wanted)
    months, closes = d.choice([18, 24, 30]), d.date(d.start + 32, d.start + 40)
    ended = d.date(-200, -40)
    began = ended - round(_MONTH * (months + d.between(3, 9)))
    # Either may have ended last, so the length has to be worked out.
    lapsed = d.date(-330, -20)
    joined = lapsed - round(_MONTH * (months - d.between(4, 9)))
    served = [(Phrase(_SECTORS[longer]), began, ended), (Phrase(_SECTORS[shorter]), joined, lapsed)]
    for who in ("hotel", "offices", "restaurants"):
        last = d.date(-330, -20)
        served.append((Phrase(who), last - d.integer(300, 1300), last))
    amended = d.date(d.start - 8, d.start - 3)
    published = d.date(d.start - 24, d.start - 19)

    d.file(
        "references",
        "sales",
        d.date(-15, -5),
        type="report",
        authority=authority,
        served=Table(d.shuffled(served)),
    )
    d.file("registration", officer, d.date(-4, 10), type="notice")
    d.file(
        "invitation",
        officer,
        published,
        type="notice",
        turnover=Money(d.between(18e6, 30e6), 1e6),
        share=Money(d.stake / 0.16, 5000),
        closes=closes,
        **about,
    )
    d.file("earlier_report", "sales", d.start - 30, type="report")
    d.send("pipeline", "sales", d.start, type="report", authority=authority, closes=closes, **about)
    d.file(
        "addendum",
        officer,
        amended,
        type="notice",
        sector=Phrase(wanted),
        months=months,
        **about,
    )
    d.answer(
        "referees",
        ["sales", "finance", "operations"],
        "background",
        authority=authority,
    )
    d.at_stake(
        opens=amended,
        deadline=closes,
        gain=d.stake,
        through=Account.OTHER_INCOME,
        reporter="sales",
        authority=authority,
    )


def shows(addendum: Facts, references: Facts) -> bool:
    return any(
        who == _SECTORS[addendum.sector] and ended - began >= addendum.months * _MONTH
        for who, began, ended in references.served
    )


PLOT = Plot(
    name="framework_tender",
    skill="opportunity",
    summary="An addendum lets us qualify for a tender that sales have passed over",
    write=write,
    shows=shows,
    remedies=("approve", "claim"),
    starts=(45, 320),
)
