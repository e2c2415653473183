"""A host owes credits for an outage, since its cause is not among those that the terms exclude."""

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase

_CAUSES = ("power", "carrier", "attack", "firmware", "cooling")
_MONTHS = 3


def write(d: PlotDraft) -> None:
    host = d.firm("trade")
    manager, engineer = d.person("account_manager", host), d.person("engineer", host)
    # The report names both causes: one that it was, and one that it was first taken for.
    covered, excluded, *_ = d.shuffled(_CAUSES)
    cause, suspected = (covered, excluded) if d.real else (excluded, covered)
    fee = Money(d.stake / _MONTHS, 50)
    outage = d.date(d.start - 9, d.start - 6)
    about: Json = {"outage": outage, "hours": d.integer(7, 11), "incident": d.reference("INC")}

    d.file(
        "terms",
        manager,
        d.date(-330, -120),
        type="contract",
        fee=fee,
        covered=Phrase(f"clause_{covered}"),
        excluded=Phrase(f"clause_{excluded}"),
    )
    d.file(
        "findings",
        engineer,
        d.date(d.start - 3),
        type="report",
        cause=Phrase(f"found_{cause}"),
        suspected=Phrase(f"guessed_{suspected}"),
        **about,
    )
    clerk = d.person("billing_clerk", host)
    for ago in (62, 31):
        d.file(
            "earlier_statement",
            clerk,
            d.start - ago,
            type="statement",
            fee=fee,
            minutes=d.integer(2, 19),
        )
    d.send("statement", clerk, d.start, type="statement", fee=fee, **about)
    d.at_stake(deadline=outage + 45, gain=_MONTHS * fee, through=Account.COST_OF_SALES, host=host)


def shows(terms: Facts, findings: Facts) -> bool:
    return bool(findings.cause.sense == terms.covered.sense)


PLOT = Plot(
    name="outage_credit",
    skill="contracts",
    summary="An outage earns service credits, which lapse unless they are claimed",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(14, 322),
)
