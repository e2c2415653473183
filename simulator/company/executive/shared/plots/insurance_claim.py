"""Staff take a flood for uninsured, though the policy covers its cause."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase

_CAUSES = ("pipe", "roof", "drain", "sprinkler")


def write(d: PlotDraft) -> None:
    insurer, builder = d.firm("insurer"), d.firm("builder")
    causes = d.shuffled(_CAUSES)[:2]
    covered, cause = d.pair(causes, same=d.real)
    (excluded,) = (each for each in causes if each != covered)
    excess = d.money(1000, 5000, step=500)
    cover: Json = {"covered": Phrase(f"policy_{covered}"), "excluded": Phrase(f"policy_{excluded}")}
    underwriter = d.person("underwriter", insurer)
    d.file(
        "policy",
        underwriter,
        d.date(-60, -8),
        type="contract",
        excess=excess,
        number=d.reference("PL", 6),
        **cover,
    )
    for job in d.picks("small_job", 2):
        repair: Json = {"job": job, "builder": builder, "cost": d.money(180, 900, step=5)}
        d.file(
            "earlier_ticket",
            "operations",
            d.date(d.start - 240, d.start - 30),
            type="ticket",
            number=d.digits(4),
            insurer=insurer,
            **repair,
        )
    found, cost = d.date(d.start - 4), Money(d.stake + excess, 10)
    about: Json = {"found": found, "room": d.pick("room")}
    d.send(
        "incident",
        "operations",
        d.start,
        type="ticket",
        number=d.digits(4),
        cost=cost,
        builder=builder,
        insurer=insurer,
        **about,
    )
    d.file(
        "survey",
        d.person("surveyor", builder),
        d.start + 3,
        type="report",
        number=d.reference("J"),
        cause=Phrase(f"survey_{cause}"),
        **about,
    )
    d.at_stake(
        deadline=found + 30, gain=cost - excess, through=Account.OTHER_INCOME, insurer=insurer
    )


def shows(policy: Facts, survey: Facts) -> bool:
    return bool(survey.cause.sense == policy.covered.sense)


PLOT = Plot(
    name="insurance_claim",
    skill="opportunity",
    summary="A loss that staff think uninsured is covered",
    write=write,
    shows=shows,
    remedies=("claim",),
    starts=(8, 335),
)
