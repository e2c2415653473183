"""A release's migration drops a kind of data on which one large account depends."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.phrases.facts import Facts, Money, Phrase

_FEATURES = ("repeats", "links", "owners", "nesting", "history")


def write(d: PlotDraft) -> None:
    customer = d.firm("trade")
    developer = d.person("developer")
    major, minor = d.integer(4, 9), d.integer(11, 38)
    release = f"{major}.{minor}.0"
    change, fee = d.reference("CHG", 4), Money(d.stake, 600)
    # The migration keeps one old feature and flattens another. The account relies on one of them.
    lost, kept, *_ = d.shuffled(_FEATURES)
    needed, unused = (lost, kept) if d.real else (kept, lost)
    purge = d.date(d.start + 21, d.start + 28)

    d.file(
        "visit",
        "sales",
        d.date(d.start - 150, d.start - 50),
        type="minutes",
        customer=customer,
        host=d.person("user", customer),
        fee=fee,
        needed=Phrase(f"habit_{needed}"),
        unused=Phrase(f"habit_{unused}"),
    )
    d.file(
        "change",
        developer,
        d.date(d.start - 20, d.start - 8),
        type="ticket",
        change=change,
        lost=Phrase(f"schema_{lost}"),
        kept=Phrase(f"schema_{kept}"),
    )
    for back, ago in ((2, 75), (1, 38)):
        earlier = f"{major}.{minor - back}.0"
        d.file("earlier_rollout", "product", d.start - ago, type="report", release=earlier)
    d.send(
        "rollout",
        "product",
        d.start,
        type="report",
        release=release,
        change=change,
        customer=customer,
        purge=purge,
    )
    d.at_stake(
        deadline=purge,
        losses={purge + 20: fee},
        through="customers",
        reporter="engineering",
        customer=customer,
        release=release,
    )


def shows(visit: Facts, change: Facts) -> bool:
    return bool(visit.needed.sense == change.lost.sense)


PLOT = Plot(
    name="lossy_migration",
    skill="diagnosis",
    summary="A release must be rolled back before its migration costs an account its data",
    write=write,
    shows=shows,
    remedies=("recall", "fix", "decline"),
    starts=(5, 330),
)
