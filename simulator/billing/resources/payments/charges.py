"""Charges: each is one attempt to take money from a card."""

import re

from simulator.billing.api.errors import CardError, StripeError, only_one_of
from simulator.billing.api.fields import (
    BOOLEAN,
    CURRENCY,
    EMAIL,
    METADATA,
    STRING,
    TEXT,
    assign,
    choice,
    integer,
    shipping,
    string,
)
from simulator.billing.api.forms import Raw, clearable, id_or, required
from simulator.billing.api.lists import included
from simulator.billing.api.resource import Resource, fetch
from simulator.billing.money import MAX_CHARGE, format_amount, minimum_charge
from simulator.billing.objects import Object
from simulator.billing.resources.connect import access, splits, transfers
from simulator.billing.resources.payments import (
    balance,
    card_options,
    disputes,
    drafts,
    payment_methods,
    sources,
)
from simulator.billing.resources.payments.cards import BLOCKED, Decline, card_of
from simulator.billing.store import Store


def _refunds(store: Store, charge: Object) -> Object:
    url = f"/v1/charges/{charge['id']}/refunds"
    return included(store, "refund", url, {"charge": charge["id"]})


CHARGES = Resource(
    "charge",
    "/v1/charges",
    links={
        **{name: name for name in ("balance_transaction", "customer", "payment_intent")},
        **{name: name for name in ("application", "application_fee", "review", "transfer")},
        **dict.fromkeys(("on_behalf_of", "transfer_data.destination"), "account"),
        "failure_balance_transaction": "balance_transaction",
        "source_transfer": "transfer",
        "refunds": "[refund]",
    },
    includes={"refunds": _refunds},
    inert=("invoice", "outcome", "payment_method_details", "source"),
)
CHARGES.retrievable()
CHARGES.listable(customer=STRING, payment_intent=STRING, transfer_group=STRING)
_CARD_FIELDS = ("brand", "exp_month", "exp_year", "fingerprint", "last4")
CHARGES.searchable(
    numeric=["amount", "created"],
    token=[
        *("currency", "customer", "disputed", "refunded", "status"),
        "billing_details.address.postal_code",
        *(f"payment_method_details.card.{name}" for name in _CARD_FIELDS),
    ],
)


def _descriptor(raw: Raw, name: str) -> str:
    text: str = string(22)(raw, name)
    if re.search(r"""[<>\\'"*]""", text):
        message = """The statement descriptor cannot contain any of < > \\ ' " *."""
        raise StripeError(message, param=name)
    return text


AMOUNT = integer(1)
DESCRIPTORS = dict.fromkeys(
    ("statement_descriptor", "statement_descriptor_suffix"), clearable(_descriptor)
)
NOTES = {
    "description": clearable(string(1000)),
    "metadata": METADATA,
    "receipt_email": EMAIL,
    "shipping": clearable(shipping("carrier", "phone", "tracking_number")),
    "transfer_group": TEXT,
}
"""What a payment carries along, and a payment intent hands on to its charges."""


def check_amount(amount: int, currency: str, param: str | None = None) -> None:
    if amount < (least := minimum_charge(currency)):
        shown = format_amount(least, currency).split()[0]
        message = f"Amount must be at least {shown} {currency.upper()}"
        raise StripeError(message, code="amount_too_small", param=param)
    if amount > MAX_CHARGE:
        message = f"Amount must be no more than {format_amount(MAX_CHARGE, currency)}"
        raise StripeError(message, code="amount_too_large", param="amount")


def record(
    store: Store,
    fields: Object,
    method: Object,
    decline: Decline | None,
    *,
    capture: bool = True,
    card_details: Object | None = None,
) -> Object:
    """Store an attempt and its result. `fields` go on the charge: at least amount and currency."""
    payment_methods.run_checks(method)
    store.save(method)
    charge = drafts.charge(store, fields.get("id") or store.new_id("ch"), method) | fields
    charge["outcome"] = _outcome(decline)
    if not decline and card_of(method).risk == "elevated":
        charge["outcome"].update(reason="elevated_risk_level", risk_level="elevated", risk_score=70)
    charge["payment_method_details"] = _method_details(store, charge["amount"], method, decline)
    charge["payment_method_details"][method["type"]] |= card_details or {}
    _describe(store, charge)
    if decline:
        charge.update(status="failed", failure_code=decline.code, failure_message=decline.message)
        return store.add(charge, "charge.failed")
    charge.update(paid=True, receipt_url=f"https://pay.stripe.invalid/receipts/{charge['id']}")
    if capture:
        _take(store, charge, charge["amount"])
    else:
        if card := charge["payment_method_details"].get("card"):
            card["capture_before"] = card_options.hold_ends(charge)
        if store.rules.lets_payments_lapse:
            charge["_due_at"] = card_options.hold_ends(charge) + 1
    store.add(charge, "charge.succeeded")
    disputes.open_if_card_disputes(store, charge)
    return charge


def capture(store: Store, charge: Object, amount: int, *, is_final: bool = True) -> None:
    """Take some or all of an authorized charge. After the final capture, the rest is released."""
    require_unexpired(store, charge)
    _describe(store, charge)
    if is_final:
        charge.pop("_due_at", None)
    if amount:
        _take(store, charge, amount)
    charge["amount"] = max(charge["amount"], charge["amount_captured"])
    charge["refunded"] = charge["amount_refunded"] == charge["amount_captured"]
    store.save(charge, "charge.captured", with_previous=True)
    if is_final:
        disputes.open_if_card_disputes(store, charge)


def require_unexpired(store: Store, charge: Object) -> None:
    if store.now > card_options.hold_ends(charge):
        message = f"Charge {charge['id']} has expired and can no longer be captured."
        raise StripeError(message, code="charge_expired_for_capture")


def _take(store: Store, charge: Object, amount: int) -> None:
    card = card_of(store.load("payment_method", charge["payment_method"]))
    splits.take(store, charge, amount, is_instant=card.bypasses_pending)


def _describe(store: Store, charge: Object) -> None:
    """The customer's statement names the merchant: the platform, or a connected account."""
    name = prefix = "TWIN"
    if merchant := charge["on_behalf_of"] or store.account:
        settings = store.load("account", merchant)["settings"]
        name = settings["payments"]["statement_descriptor"] or name
        prefix = settings["card_payments"]["statement_descriptor_prefix"] or name[:10]
    suffix = charge["statement_descriptor_suffix"]
    descriptor = charge["statement_descriptor"] or (f"{prefix}* {suffix}" if suffix else name)
    charge["calculated_statement_descriptor"] = descriptor.upper()[:22]


def _outcome(decline: Decline | None) -> Object:
    outcome = {
        "advice_code": decline and decline.advice,
        "network_advice_code": decline and decline.network_advice,
        "network_decline_code": decline and decline.network_code,
        "network_status": "approved_by_network",
        "reason": decline and decline.reason,
        "risk_level": "normal",
        "risk_score": 20,
        "seller_message": "Payment complete.",
        "type": "authorized",
    }
    if decline is BLOCKED:
        outcome.update(type="blocked", network_status="not_sent_to_network", risk_score=95)
        outcome.update(reason="highest_risk_level", risk_level="highest")
        outcome["seller_message"] = "Stripe blocked this payment as too risky."
    elif decline:
        outcome.update(type="issuer_declined", network_status="declined_by_network")
        outcome["seller_message"] = (
            "The bank did not return any further details with this decline."
            if decline.reason == "generic_decline"
            else f"The bank returned the decline code `{decline.reason}`."
        )
    return outcome


def _method_details(store: Store, amount: int, method: Object, decline: Decline | None) -> Object:
    if (type := method["type"]) != "card":
        hidden = ("financial_connections_account", "generated_from", "networks", "status_details")
        return {type: {k: v for k, v in method[type].items() if k not in hidden}, "type": type}
    card = method["card"]
    copied = ("brand", "country", "exp_month", "exp_year", "fingerprint", "funding", "last4")
    details = {
        **{key: card[key] for key in (*copied, "regulated_status", "wallet")},
        "amount_authorized": None if decline else amount,
        "authorization_code": None if decline else f"{store.seq * 7919 % 10**6:06}",
        "checks": dict(card["checks"]),
        "electronic_commerce_indicator": "07",
        "extended_authorization": {"status": "disabled"},
        "incremental_authorization": {"status": "unavailable"},
        "installments": None,
        "mandate": None,
        "multicapture": {"status": "unavailable"},
        "network": card["brand"],
        "network_token": {"used": False},
        "network_transaction_id": f"{store.seq:015}",
        "overcapture": {"maximum_amount_capturable": amount, "status": "unavailable"},
        "three_d_secure": None,
        "transaction_link_id": None,
    }
    return {"card": dict(sorted(details.items())), "type": "card"}


# Gateway libraries describe the shopper's browser with these. Stripe never shows them again.
_CLIENT = dict.fromkeys(("ip", "payment_user_agent", "referrer", "user_agent"), TEXT)
_CREATE = {
    **_CLIENT,
    **NOTES,
    **DESCRIPTORS,
    **splits.AT_CREATION,
    "application_fee": integer(0),
    "destination": id_or({"account": required(STRING), "amount": integer(0)}),
    "radar_options": payment_methods.RADAR,
    "transfer_data": {"amount": integer(0), "description": TEXT, "destination": required(STRING)},
    "amount": required(AMOUNT),
    "currency": required(CURRENCY),
    "capture": BOOLEAN,
    "customer": STRING,
    **dict.fromkeys(("card", "source"), sources.SOURCE),
}


@CHARGES.route("POST", "", _CREATE)
def create(store: Store, params: Object) -> Object:
    check_amount(params["amount"], params["currency"], "amount")
    only_one_of(params, "card", "source")
    if "card" in params:  # the parameter's older name
        params["source"] = params.pop("card")
    if str(params.get("source")).startswith("acct_") and store.rules.has_later_routes:
        return _debit(store, params)
    splits.require_charges(store)
    terms = {"amount": params["amount"]}
    splits.apply(store, terms, _in_newer_words(params))
    method = _source(store, params)
    if method.get("_unverified"):
        message = "The customer's bank account must be verified in order to create an ACH payment."
        raise StripeError(message, code="bank_account_unverified")
    payment_methods.run_checks(method)
    fields = assign({}, params, "amount", "currency", "customer", *NOTES, *DESCRIPTORS)
    fields |= assign(splits.handed_on(store, terms), params, "radar_options")
    if client := assign({}, params, *_CLIENT):
        fields["_client"] = client
    fields["source"] = sources.as_source(method)
    method["_spent"] = not method["customer"]
    decline = card_of(method).decline
    charge = record(store, fields, method, decline, capture=params.get("capture", True))
    if decline:
        raise decline.error(charge=charge["id"])
    return charge


def _in_newer_words(params: Object) -> Object:
    """Translate the older parameters `application_fee` and `destination` into today's.

    `destination` also implies `on_behalf_of`.
    """
    newer = (
        {"application_fee_amount": params["application_fee"]} if "application_fee" in params else {}
    )
    if given := params.get("destination"):
        given = {"account": given} if isinstance(given, str) else given
        newer["transfer_data"] = assign({"destination": given["account"]}, given, "amount")
        newer["on_behalf_of"] = given["account"]
    return newer | params


def _debit(store: Store, params: Object) -> Object:
    """A charge whose source is a connected account is that account's transfer to the platform."""
    account = fetch(store, "account", params["source"], "source")
    if account["controller"]["losses"]["payments"] != "application":
        message = "You can debit only accounts whose losses your platform is liable for."
        raise StripeError(message, param="source")
    if name := min(params.keys() - {"amount", "currency", "source", *NOTES}, default=None):
        raise StripeError(f"A charge to a connected account cannot have `{name}`.", param=name)
    fields = assign({"destination": access.platform_id(store)}, params, "amount", "currency")
    with store.acting_as(account["id"]):
        balance.require(store, params["amount"], params["currency"], "transfer")
        transfer = transfers.send(store, fields, payment_fields=assign({}, params, *NOTES))
    return store.load("charge", transfer["destination_payment"])


def _source(store: Store, params: Object) -> Object:
    if "customer" not in params:
        if "source" not in params:
            raise StripeError("Must provide source or customer.", code="parameter_missing")
        return sources.from_token(store, params["source"])
    customer = fetch(store, "customer", params["customer"])
    if isinstance(given := params.get("source"), dict):
        message = "To charge a customer, `source` must be the id of one of its sources."
        raise StripeError(message, param="source")
    if given:
        return sources.source_of(store, customer, given, "source")
    if not customer["default_source"]:
        message = (
            f"The customer {customer['id']} has no card source to charge. To charge an attached "
            "payment method, create a PaymentIntent."
        )
        raise CardError(message, code="missing", param="card").undone()
    return store.load("payment_method", customer["default_source"])


_FRAUD = {"user_report": clearable(choice("fraudulent", "safe"))}


@CHARGES.route("POST", "/{id}", {**NOTES, "customer": STRING, "fraud_details": _FRAUD})
def update(store: Store, params: Object, charge: Object) -> Object:
    if "customer" in params:
        customer = fetch(store, "customer", params["customer"])
        if charge["customer"] not in (None, customer["id"]):
            message = "A charge's customer can be set only if it has none."
            raise StripeError(message, param="customer")
    if "fraud_details" in params:
        charge["fraud_details"] = {k: v for k, v in params["fraud_details"].items() if v}
    return store.save(assign(charge, params, "customer", *NOTES), "charge.updated")


_AT_CAPTURE = {"receipt_email": EMAIL, "transfer_group": TEXT, **DESCRIPTORS}
_CAPTURE = {**_AT_CAPTURE, **splits.AT_CAPTURE, "amount": AMOUNT, "application_fee": integer(0)}


@CHARGES.route("POST", "/{id}/capture", _CAPTURE)
def capture_charge(store: Store, params: Object, charge: Object) -> Object:
    name, amount = f"Charge {charge['id']}", params.get("amount") or charge["amount"]
    if charge["captured"]:
        raise StripeError(f"{name} has already been captured.", code="charge_already_captured")
    if charge.get("_expired"):
        require_unexpired(store, charge)
    if charge["refunded"]:
        raise StripeError(f"{name} has already been refunded.", code="charge_already_refunded")
    if not charge["paid"]:
        raise StripeError(f"{name} has failed, so it cannot be captured.")
    if intent := charge["payment_intent"]:
        raise StripeError(
            f"This uncaptured Charge was created by a PaymentIntent ({intent}). You must capture "
            "the PaymentIntent instead of capturing the Charge directly."
        )
    check_capture(amount, charge, "amount")
    splits.apply(store, charge, _in_newer_words(params))
    capture(store, assign(charge, params, *_AT_CAPTURE), amount)
    return charge


def check_capture(amount: int, charge: Object, param: str) -> None:
    most = charge["amount"]
    if card_options.allows(charge, "overcapture"):
        overcapture = charge["payment_method_details"]["card"]["overcapture"]
        most = max(most, overcapture["maximum_amount_capturable"])
    if amount + charge["amount_captured"] > most:
        raise StripeError(
            "The payment could not be captured because the requested capture amount is greater "
            "than the amount you can capture for this charge.",
            code="amount_too_large",
            param=param,
        )
