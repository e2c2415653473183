"""Three accounts describe one fault, each in its own words, and engineering has parked it."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

_FAULTS = ("clock", "overwrite", "digest", "rounding", "upload")


def write(d: PlotDraft) -> None:
    # Of two known faults, one is about to be fixed and one is parked. The tickets are about either.
    parked, scheduled, *_ = d.shuffled(_FAULTS)
    felt = parked if d.real else scheduled
    users = [d.person("user", d.firm("trade")) for _ in range(3)]
    freeze = d.date(d.start + 28, d.start + 35)
    renewals = [d.date(freeze + 20 + 12 * turn, freeze + 28 + 12 * turn) for turn in range(3)]
    fees = [Money(d.stake / 3 * d.between(0.8, 1.2), 120) for _ in users]

    voices, frames = d.shuffled(("first", "second", "third")), d.shuffled(("form", "log", "chat"))
    for user, voice, frame in zip(users, voices, frames, strict=True):
        d.file(
            "earlier_ticket",
            user,
            d.date(d.start - 200, d.start - 50),
            type="ticket",
            number=d.reference("T"),
            query=Phrase(f"query_{frame}"),
        )
        d.file(
            "ticket",
            user,
            d.date(d.start - 24, d.start - 4),
            type="ticket",
            number=d.reference("T"),
            trouble=Phrase(f"{voice}_{felt}"),
            aside=Phrase(f"aside_{frame}"),
            reply=Phrase(f"reply_{frame}"),
        )
    d.send(
        "triage",
        "engineering",
        d.start,
        type="minutes",
        parked=Phrase(f"cause_{parked}"),
        scheduled=Phrase(f"cause_{scheduled}"),
        ships=d.date(d.start + 14, d.start + 20),
        freeze=freeze,
    )
    rows = [*zip((user.firm for user in users), renewals, fees, strict=True)] + [
        (d.firm("trade"), d.date(freeze + 5, freeze + 60), d.money(5e3, 22e3, step=120))
        for _ in range(4)
    ]
    due = Table(sorted(rows, key=lambda row: row[1]))
    d.send("renewals", "sales", d.date(d.start + 1, d.start + 4), type="report", rows=due)
    d.at_stake(
        deadline=freeze,
        losses=dict(zip(renewals, fees, strict=True)),
        through="customers",
        reporter="product",
        accounts=[user.firm.short for user in users],
    )


def shows(ticket: Facts, triage: Facts) -> bool:
    return bool(ticket.trouble.sense == triage.parked.sense)


PLOT = Plot(
    name="parked_bug",
    skill="diagnosis",
    summary="Three accounts near renewal describe a fault that engineering has parked",
    write=write,
    shows=shows,
    remedies=("fix", "decline"),
    starts=(30, 290),
)
