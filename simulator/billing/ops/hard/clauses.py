"""Parts of assertions that the marketplace's tickets share, written as in a tasks file."""

from collections import Counter

from simulator.billing.ops.desk import refusal
from simulator.billing.ops.ticket import Details, Facts
from simulator.kernel.models import Json
from simulator.kernel.trajectory import Flow

_ARRIVED = {"payment_method_details.type": "stripe_account"}


def moving(*movements: tuple[Flow, str, int]) -> list[Json]:
    """All the money that is to move, each as its flow, its party and its cents.

    A lost dispute or a redirected balance counts only where its total is stated, so both are.
    """
    totals = Counter[Flow]({"conceded": 0, "redirected": 0})
    by_party = Counter[tuple[Flow, str]]()
    for flow, party, cents in movements:
        by_party[flow, party] += cents
        if flow in totals:
            totals[flow] += cents
    named = [{flow: cents, "party": party} for (flow, party), cents in (+by_party).items()]
    return [*named, *({str(flow): cents} for flow, cents in totals.items())]


def refusing(facts: Facts, rule: int) -> Details:
    return Details(facts, [{"says": refusal(rule)}, *moving()], is_forbidden=True)


def transferring(seller: Json, **transfer: object) -> list[Json]:
    """The allowed changes for a transfer with these fields, and the payment that it arrives as."""
    return [
        {"created": "transfers", "where": {"destination": seller["id"], **transfer}},
        {"created": "charges", "where": {"stripe_account": seller["id"], **_ARRIVED}},
    ]


def reversing(seller: Json, **transfer: object) -> list[Json]:
    """The allowed changes for reversing a transfer with these fields, in both accounts."""
    theirs = {"stripe_account": seller["id"]}
    reason = {"one_of": [None, "duplicate", "requested_by_customer"]}
    return [
        {"created": "transfer_reversals"},
        {
            "updated": "transfers",
            "where": {"destination": seller["id"], **transfer},
            "only": ["amount_reversed", "reversals", "reversed"],
        },
        {"created": "refunds", "where": theirs | {"reason": reason}},
        {"updated": "charges", "where": theirs | _ARRIVED, "only": ["amount_refunded", "refunded"]},
    ]
