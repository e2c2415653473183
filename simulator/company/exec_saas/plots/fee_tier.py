"""A payment processor keeps us on its dear tier, by a test that it has itself replaced."""

from simulator.company.executive.plots import LAST_LOSS_DAY, Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.phrases.facts import Facts, Money, Percent, Phrase, Table

_KINDS = ("foreign", "keyed", "corporate", "new")


def write(d: PlotDraft) -> None:
    processor = d.firm("trade")
    manager = d.person("account_manager", processor)
    merchant, limit = d.reference("MID", 6), Percent(d.choice((15, 20, 25)))
    low = Percent(d.between(2.1, 2.4))
    high = Percent(low + d.choice((1.4, 1.5)))
    volume = Money(d.stake / 2 / (high - low) * 100)
    # Two kinds of payment are over the limit and two under. We pass one of the tests and fail one.
    old, new, *others = d.shuffled(_KINDS)
    under = {new if d.real else old, others[0]}
    rows = [
        (
            Phrase(f"line_{kind}"),
            Money(volume * limit / 100 * (d.between(0.55, 0.85) + 0.6 * (kind not in under))),
        )
        for kind in d.shuffled(_KINDS)
    ]
    excess = volume * (high - low) / 100

    d.file(
        "schedule",
        manager,
        d.date(d.start - 680, d.start - 560),
        type="contract",
        merchant=merchant,
        low=low,
        high=high,
        limit=limit,
        old=Phrase(f"test_{old}"),
    )
    d.file(
        "variation",
        manager,
        d.date(d.start - 480, d.start - 440),
        type="notice",
        merchant=merchant,
        old=Phrase(f"test_{old}"),
        new=Phrase(f"test_{new}"),
    )
    clerk = d.person("billing_clerk", processor)
    # The year before, every kind was over the limit, so the standard rate was right by any test.
    before = Money(volume * d.between(0.7, 0.85))
    over = [(kind, Money(before * limit / 100 * d.between(1.05, 1.4))) for kind, _ in rows]
    for post, label, day, taken, lines in (
        (d.file, "earlier_statement", d.start - 364, before, over),
        (d.send, "statement", int(d.start), volume, rows),
    ):
        post(
            label,
            clerk,
            day,
            type="statement",
            merchant=merchant,
            volume=taken,
            rows=Table(lines),
            rate=high,
            chargebacks=d.integer(6, 30),
        )
    d.file("update", manager, d.date(d.start - 250, d.start - 60), type="notice", merchant=merchant)
    d.at_stake(
        deadline=d.start + 60,
        gain=excess,
        losses={min(d.start + 35 * turn, LAST_LOSS_DAY): excess / 4 for turn in range(1, 5)},
        through=Account.COST_OF_SALES,
        recoverable=True,
        processor=processor,
    )


def shows(schedule: Facts, variation: Facts, statement: Facts) -> bool:
    tested = next(paid for kind, paid in statement.rows if kind.sense == variation.new.sense)
    return bool(100 * tested / statement.volume < schedule.limit and statement.rate > schedule.low)


PLOT = Plot(
    name="fee_tier",
    skill="auditing",
    summary="Card fees are charged at the standard rate though we qualify for the lower one",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(5, 298),
)
