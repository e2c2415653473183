"""A grant is open to a finished project, if the right one of its dates qualifies."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_EVENTS = ("ordered", "running")
_SHARE = 0.4


def write(d: PlotDraft) -> None:
    agency, installer = d.firm("agency"), d.firm("installer")
    ordered = d.date(d.start - 210, d.start - 170)
    dates: Json = {"ordered": ordered, "running": d.date(ordered + 100, ordered + 125)}
    counted, inside = d.pair(_EVENTS, same=d.real)
    first, last = dates[inside] - d.integer(15, 60), dates[inside] + d.integer(15, 40)
    kit, cost = d.pick("kit"), Money(d.stake / _SHARE, 100)
    d.file(
        "project",
        "operations",
        dates["running"] + 5,
        type="report",
        kit=kit,
        cost=cost,
        installer=installer,
        **dates,
    )
    officer, issue = d.person("officer", agency), d.integer(20, 90)
    news = d.picks("news", 12)
    for back, items in (2, news[:3]), (1, news[3:6]):
        d.file(
            "earlier_circular",
            officer,
            d.start - 91 * back,
            type="notice",
            issue=issue - back,
            items=Table(zip(items)),
        )
    around: Json = {"before": Table(zip(news[6:9])), "after": Table(zip(news[9:]))}
    closes = d.date(d.start + 24, d.start + 35)
    terms: Json = {"counted": Phrase(f"when_{counted}"), "first": first, "last": last}
    d.send(
        "circular",
        officer,
        d.start,
        type="notice",
        kit=kit,
        closes=closes,
        issue=issue,
        **around,
        **terms,
    )
    d.at_stake(
        deadline=closes, gain=Money(_SHARE * cost), through=Account.OTHER_INCOME, agency=agency
    )


def shows(project: Facts, circular: Facts) -> bool:
    return bool(circular.first <= getattr(project, circular.counted.sense) <= circular.last)


PLOT = Plot(
    name="efficiency_grant",
    skill="opportunity",
    summary="A finished project qualifies for a grant",
    write=write,
    shows=shows,
    remedies=("claim",),
    starts=(5, 325),
)
