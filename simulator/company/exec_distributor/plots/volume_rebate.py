"""A dairy's rebate lapses unless claimed. What counts towards its threshold decides it."""

import math

from simulator.company.executive.dates import Date
from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Percent, Phrase, Table

# What the agreement leaves out, and how the dairy's accounts office describes the same sales.
_LEFT_OUT = {"no_collected": "collected", "no_promoted": "promoted", "no_own_label": "own_label"}
_DAYS_TO_CLAIM = 35


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    ends = Date(d.start - 6)
    about: Json = {"agreement": d.reference("TT", 4), "begins": ends - 364, "ends": ends}
    rate = Percent(d.choice([5, 5.5, 6, 6.5]))
    enough = d.stake / rate * 100
    # The account passes the lowered threshold without the small line, but not without the large.
    excluded, other, _ = d.shuffled([*_LEFT_OUT])
    minor, major = (excluded, other) if d.real else (other, excluded)
    small, large = d.money(0.06 * enough, 0.09 * enough), d.money(0.22 * enough, 0.28 * enough)
    ordinary = d.money(0.99 * enough - large, 1.01 * enough - large)
    lines = d.shuffled([(Phrase(_LEFT_OUT[minor]), small), (Phrase(_LEFT_OUT[major]), large)])

    d.file(
        "terms",
        manager,
        d.date(ends - 392, ends - 372),
        type="contract",
        rate=rate,
        threshold=Money(1.04 * enough, 10_000),
        excluded=Phrase(excluded),
        days=_DAYS_TO_CLAIM,
        **about,
    )
    d.file(
        "concession",
        manager,
        d.date(ends - 240, ends - 90),
        threshold=Money(0.93 * enough, 10_000),
        **about,
    )
    d.send(
        "statement",
        clerk,
        d.start,
        type="statement",
        lines=Table([(Phrase("ordinary"), ordinary), *lines]),
        total=Money(ordinary + small + large),
        balance=d.money(38_000, 84_000),
        **about,
    )
    for back in (d.integer(85, 100), d.integer(35, 65)):
        opening, bought = d.money(enough / 14, enough / 10), d.money(enough / 13, enough / 10)
        d.file(
            "monthly",
            clerk,
            d.start - back,
            type="statement",
            agreement=about["agreement"],
            opening=opening,
            bought=bought,
        )
    d.at_stake(
        deadline=d.start + _DAYS_TO_CLAIM,
        gain=(ordinary + large) * rate / 100,
        through=Account.COST_OF_SALES,
        reporter="buyer",
        firm=firm,
    )


def shows(terms: Facts, concession: Facts, statement: Facts) -> bool:
    counted = math.fsum(
        spent for kind, spent in statement.lines if kind != _LEFT_OUT[terms.excluded]
    )
    return bool(counted >= concession.threshold)


PLOT = Plot(
    name="volume_rebate",
    skill="opportunity",
    summary="A year's purchases earn a rebate that lapses unless it is claimed",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(5, 325),
)
