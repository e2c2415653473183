"""An equipment pool took back goods on which we had paid a deposit, and did not credit it."""

import math

from simulator.company.executive.plots import Plot, PlotDraft
from simulator.company.ledger import Account
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Facts, Money, Phrase, Table

# Each kind as the tariff names it: how the yard does, and about what one is worth.
_KINDS = {
    "crate": ("yard_crate", 8),
    "pallet": ("yard_pallet", 24),
    "dolly": ("yard_dolly", 38),
    "box": ("yard_box", 30),
}


def write(d: PlotDraft) -> None:
    firm = d.firm("trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    depot = d.person("depot", firm)
    about: Json = {"account": d.reference("EP", 5)}
    # Two kinds went back and one was credited. The other was either on deposit or on loan.
    credited, uncredited, third = kinds = d.shuffled([*_KINDS])[:3]
    lent, pledged = (third, uncredited) if d.real else (uncredited, third)
    worth = {kind: d.money(0.9 * _KINDS[kind][1], 1.1 * _KINDS[kind][1], 0.25) for kind in kinds}
    counts = {kind: round(d.stake * d.between(0.85, 1.15) / worth[kind]) for kind in kinds[:2]}
    # Two rows in the same words would show which kind is on deposit, to a reader of no language.
    terms = {credited: "also_deposit", pledged: "on_deposit", lent: "on_loan"}
    tariff = [(Phrase(kind), worth[kind], Phrase(terms[kind])) for kind in d.shuffled([*terms])]
    returned = [(Phrase(_KINDS[kind][0]), count) for kind, count in d.shuffled([*counts.items()])]
    refund, final = Money(counts[credited] * worth[credited]), d.date(d.start + 30, d.start + 42)

    d.file("tariff", manager, d.date(-350, -260), type="contract", tariff=Table(tariff), **about)
    d.file(
        "collection",
        depot,
        d.date(d.start - 35, d.start - 18),
        type="delivery_note",
        returned=Table(returned),
        **about,
    )
    d.send(
        "statement",
        clerk,
        d.start,
        type="statement",
        count=counts[credited],
        each=worth[credited],
        refund=refund,
        final=final,
        **about,
    )
    before = round(counts[credited] * d.between(0.7, 1.1))
    d.file(
        "earlier_collection",
        depot,
        d.date(d.start - 215, d.start - 200),
        type="delivery_note",
        returned=Table([(Phrase(_KINDS[credited][0]), before)]),
        **about,
    )
    d.file(
        "earlier_statement",
        clerk,
        d.start - 182,
        type="statement",
        count=before,
        each=worth[credited],
        refund=Money(before * worth[credited]),
        final=final - 182,
        **about,
    )
    d.at_stake(
        deadline=final,
        gain=counts[uncredited] * worth[uncredited],
        through=Account.LOGISTICS,
        firm=firm,
    )


def shows(statement: Facts, collection: Facts, tariff: Facts) -> bool:
    returned = dict(collection.returned)
    due = math.fsum(
        each * returned.get(_KINDS[kind][0], 0)
        for kind, each, basis in tariff.tariff
        if basis.sense == "deposit"
    )
    return bool(due > statement.refund + 1)


PLOT = Plot(
    name="crate_deposits",
    skill="auditing",
    summary="Deposits on returned crates or pallets are never credited",
    write=write,
    shows=shows,
    remedies=("claim", "dispute"),
    starts=(40, 318),
)
