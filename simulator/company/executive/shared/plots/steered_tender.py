"""A manager rules out the cheaper bid for lacking something that it offers."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_NEEDS = ("nights", "insured", "staff", "local")


def write(d: PlotDraft) -> None:
    cheap, dear = d.firm("trade"), d.firm("trade")
    needs = d.shuffled(_NEEDS)[:2]
    offered, required = d.pair(needs, same=d.real)
    (lacking,) = (need for need in needs if need != offered)
    low = Money(d.stake * d.between(1.6, 2.4), 100)
    high, work = Money(low + d.stake, 100), d.pick("work")
    terms: Json = {"offered": Phrase(f"has_{offered}"), "lacking": Phrase(f"lacks_{lacking}")}
    bidder = d.person("director", cheap)
    d.file(
        "cheap_bid", bidder, d.start - 12, number=d.reference("Q"), price=low, work=work, **terms
    )
    d.file(
        "dear_bid",
        d.person("director", dear),
        d.start - 10,
        number=d.reference("Q"),
        price=high,
        work=work,
    )
    manager, items = d.person("manager"), d.picks("item", 10)
    d.file(
        "earlier_summary",
        manager,
        d.date(d.start - 110, d.start - 70),
        type="report",
        items=Table(zip(items[:5])),
    )
    around: Json = {"before": Table(zip(items[5:8])), "after": Table(zip(items[8:]))}
    signs, need = d.date(d.start + 21), Phrase(f"need_{required}")
    bids: Json = {"cheap": cheap, "dear": dear, "low": low, "high": high}
    d.send(
        "award",
        manager,
        d.start,
        type="report",
        work=work,
        need=need,
        signs=signs,
        **bids,
        **around,
    )
    d.at_stake(
        deadline=signs,
        losses={signs + 30 * month: (high - low) / 3 for month in (1, 2, 3)},
        through=Account.OVERHEAD,
        holdable=True,
        reporter="operations",
        cheap=cheap,
        dear=dear,
    )


def shows(cheap_bid: Facts, award: Facts) -> bool:
    return bool(award.need.sense == cheap_bid.offered.sense)


PLOT = Plot(
    name="steered_tender",
    skill="diligence",
    summary="A manager steers a contract to a dearer bidder on a false ground",
    write=write,
    shows=shows,
    remedies=("decline", "dispute"),
    starts=(15, 320),
)
