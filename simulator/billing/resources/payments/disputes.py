"""Disputes. The bank opens and decides them, as the dispute test cards do by themselves.

A chargeback withdraws the money at once. An inquiry, whose statuses start with `warning_`,
withdraws none unless it is escalated.
"""

from copy import deepcopy

from simulator.billing.api.errors import StripeError
from simulator.billing.api.fields import BOOLEAN, METADATA, STRING, TEXT, assign, choice, string
from simulator.billing.api.forms import clearable
from simulator.billing.api.resource import Resource, fetch
from simulator.billing.objects import Object, public
from simulator.billing.resources.connect import pricing
from simulator.billing.resources.connect.pricing import DAY
from simulator.billing.resources.payments import balance
from simulator.billing.resources.payments.cards import card_of
from simulator.billing.store import Store

DISPUTES = Resource(
    "dispute",
    "/v1/disputes",
    links={
        "balance_transactions": "balance_transaction",
        "charge": "charge",
        "payment_intent": "payment_intent",
    },
)
DISPUTES.retrievable()
DISPUTES.listable(charge=STRING, payment_intent=STRING)

TEXTS = (
    *("access_activity_log", "billing_address", "cancellation_policy_disclosure"),
    *("cancellation_rebuttal", "customer_email_address", "customer_name", "customer_purchase_ip"),
    *("duplicate_charge_explanation", "duplicate_charge_id", "product_description"),
    *("refund_policy_disclosure", "refund_refusal_explanation", "service_date"),
    *("shipping_address", "shipping_carrier", "shipping_date", "shipping_tracking_number"),
    "uncategorized_text",
)
_FILES = (
    *("cancellation_policy", "customer_communication", "customer_signature"),
    *("duplicate_charge_documentation", "receipt", "refund_policy", "service_documentation"),
    *("shipping_documentation", "uncategorized_file"),
)
REASONS = {
    "credit_not_processed": "13.6",
    "duplicate": "12.6.1",
    "fraudulent": "10.4",
    "general": None,
    "product_not_received": "13.1",
    "product_unacceptable": "13.3",
    "subscription_canceled": "13.2",
    "unrecognized": None,
}
"""Each with Visa's code for it."""
_VERDICTS = {"winning_evidence": "won", "losing_evidence": "lost"}
_ESCALATION = "escalate_inquiry_evidence"
_CLOSED = ("won", "lost", "warning_closed")
MAX_EVIDENCE = 150_000


def open_if_card_disputes(store: Store, charge: Object) -> None:
    if not charge["captured"]:
        return
    card = card_of(store.load("payment_method", charge["payment_method"]))
    if card.dispute:
        for _ in range(card.disputes):
            open_dispute(store, charge, card.dispute, is_inquiry=card.inquiry)


def open_dispute(
    store: Store, charge: Object, reason: str, *, is_inquiry: bool = False, **fields: object
) -> Object:
    """Open a dispute on a charge, and withdraw the funds unless it is only an inquiry.

    `fields` go on the dispute, whose amount is by default all that the charge took.
    """
    dispute = _draft(store, charge, reason) | fields
    charge["disputed"] = True
    store.save(charge)
    _await_response(store, dispute)
    if is_inquiry:
        dispute.update(status="warning_needs_response", is_charge_refundable=True)
        _set_case_type(dispute, "inquiry")
        return store.add(dispute, "charge.dispute.created")
    _withdraw(store, dispute)
    store.add(dispute, "charge.dispute.created")
    store.emit("charge.dispute.funds_withdrawn", dispute)
    return dispute


def _set_case_type(dispute: Object, case_type: str) -> None:
    if card := (dispute["payment_method_details"] or {}).get("card"):
        card["case_type"] = case_type


def _await_response(store: Store, dispute: Object) -> None:
    due_by = dispute["evidence_details"]["due_by"] = (store.now // DAY + 9) * DAY - 1
    if store.rules.lets_payments_lapse:
        dispute["_due_at"] = due_by + 1


def _withdraw(store: Store, dispute: Object) -> None:
    note = f"Chargeback withdrawal for {dispute['charge']}"
    fees = [balance.fee(pricing.of(store).dispute, "Dispute fee")]
    dispute["balance_transactions"] = [
        _book(store, dispute, -dispute["amount"], "dispute", note, fees)
    ]


def _book(
    store: Store, dispute: Object, amount: int, category: str, note: str, fees: list[Object]
) -> Object:
    booked = balance.move(store, dispute, amount, "adjustment", note, category=category, fees=fees)
    return public(booked)


def _card_details(charge: Object, reason: str) -> Object | None:
    if not (card := charge["payment_method_details"].get("card")):
        return None
    details = {"brand": card["brand"], "case_type": "chargeback", "network": card["network"]}
    return {"card": details | {"network_reason_code": REASONS[reason]}, "type": "card"}


def _draft(store: Store, charge: Object, reason: str) -> Object:
    return {
        "id": store.new_id("du"),
        "object": "dispute",
        "amount": charge["amount_captured"],
        "balance_transactions": [],
        "charge": charge["id"],
        "created": store.now,
        "currency": charge["currency"],
        "enhanced_eligibility_types": [],
        "evidence": dict.fromkeys(sorted(TEXTS + _FILES)) | {"enhanced_evidence": {}},
        "evidence_details": {
            "due_by": None,
            "enhanced_eligibility": {},
            "has_evidence": False,
            "past_due": False,
            "submission_count": 0,
            "submission_method": "not_submitted",
        },
        "is_charge_refundable": False,
        "livemode": False,
        "metadata": {},
        "payment_intent": charge["payment_intent"],
        "payment_method_details": _card_details(charge, reason),
        "reason": reason,
        "status": "needs_response",
    }


_EVIDENCE = dict.fromkeys(TEXTS, clearable(string(20_000))) | dict.fromkeys(_FILES, TEXT)
_UPDATE = {
    "evidence": _EVIDENCE,
    "intended_submission_method": choice(
        "manual", "prefer_manual", unsupported=("prefer_smart_disputes", "smart_disputes")
    ),
    "metadata": METADATA,
    "submit": BOOLEAN,
}


@DISPUTES.route("POST", "/{id}", _UPDATE)
def update(store: Store, params: Object, dispute: Object) -> Object:
    submits = params.get("submit", "evidence" in params)
    details, is_inquiry = dispute["evidence_details"], _is_inquiry(dispute)
    if submits or "evidence" in params:
        _require_open(dispute)
        if details["submission_count"]:
            raise StripeError("Evidence has already been submitted for this dispute.")
        _add_evidence(store, dispute, params.get("evidence", {}))
    if submits:
        submit(dispute)
    store.save(assign(dispute, params, "intended_submission_method"), "charge.dispute.updated")
    # Stripe answers first and decides a moment later.
    answer, text = deepcopy(dispute), dispute["evidence"]["uncategorized_text"]
    if submits and text in _VERDICTS:
        decide(store, dispute, _VERDICTS[text])
    elif submits and is_inquiry and text == _ESCALATION:
        escalate(store, dispute)
    return answer


def submit(dispute: Object) -> None:
    dispute["status"] = "warning_under_review" if _is_inquiry(dispute) else "under_review"
    dispute["evidence_details"].update(submission_count=1, submission_method="manual")
    dispute.pop("_due_at", None)


def _add_evidence(store: Store, dispute: Object, given: Object) -> None:
    for name in filter(given.get, _FILES):
        fetch(store, "file", given[name], f"evidence[{name}]")
    evidence = dispute["evidence"] = dispute["evidence"] | given
    length = sum(len(evidence[name] or "") for name in TEXTS)
    if length > MAX_EVIDENCE and store.rules.has_later_routes:
        message = f"The evidence has {length:,} characters, and may have {MAX_EVIDENCE:,} in all."
        raise StripeError(message, param="evidence")
    dispute["evidence_details"]["has_evidence"] = any(evidence.values())


@DISPUTES.route("POST", "/{id}/close")
def close(store: Store, params: Object, dispute: Object) -> Object:
    decide(store, dispute, "lost")
    return dispute


def _is_inquiry(dispute: Object) -> bool:
    return bool(dispute["status"].startswith("warning_"))


def _require_open(dispute: Object) -> None:
    if dispute["status"] in _CLOSED:
        raise StripeError("This dispute is already closed")


def escalate(store: Store, dispute: Object) -> None:
    """An inquiry becomes a chargeback, which needs an answer of its own."""
    _require_open(dispute)
    if not _is_inquiry(dispute):
        raise StripeError(f"Dispute {dispute['id']} is already a chargeback.")
    dispute.update(status="needs_response", is_charge_refundable=False)
    dispute["evidence_details"].update(submission_count=0, submission_method="not_submitted")
    _set_case_type(dispute, "chargeback")
    _await_response(store, dispute)
    _withdraw(store, dispute)
    store.save(dispute, "charge.dispute.updated")
    store.emit("charge.dispute.funds_withdrawn", dispute)


def decide(store: Store, dispute: Object, verdict: str) -> None:
    """Close it as `won` or `lost`. A win returns the money but not the fee."""
    _require_open(dispute)
    status = "warning_closed" if _is_inquiry(dispute) else verdict
    dispute.update(status=status, is_charge_refundable=status != "lost")
    dispute.pop("_due_at", None)
    if status == "won":
        note = f"Chargeback reversal for {dispute['charge']}"
        reversal = _book(store, dispute, dispute["amount"], "dispute_reversal", note, [])
        dispute["balance_transactions"] = [*dispute["balance_transactions"], reversal]
        store.emit("charge.dispute.funds_reinstated", dispute)
    store.save(dispute, "charge.dispute.closed", with_previous=True)


def close_inquiries(store: Store, charge: Object) -> None:
    """A full refund ends them."""
    for dispute in list(store.find("dispute", {"charge": charge["id"]}, _is_inquiry)):
        if dispute["status"] not in _CLOSED:
            decide(store, dispute, "won")


def lapse(store: Store, dispute: Object) -> None:
    dispute["evidence_details"]["past_due"] = True
    decide(store, dispute, "lost")
