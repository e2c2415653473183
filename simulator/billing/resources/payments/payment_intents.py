"""Payment intents: one payment, over however many attempts it takes."""

from simulator.billing.api.errors import CardError, StripeError, only_one_of
from simulator.billing.api.fields import (
    BOOLEAN,
    CURRENCY,
    STRING,
    TEXT,
    assign,
    choice,
    integer,
)
from simulator.billing.api.forms import Fields, clearable, required
from simulator.billing.api.resource import Resource
from simulator.billing.objects import Object, public
from simulator.billing.resources.connect import splits
from simulator.billing.resources.payments import (
    card_options,
    cards,
    charges,
    confirmation_tokens,
    intents,
    mandates,
    payment_methods,
    sources,
)
from simulator.billing.resources.payments.cards import Decline, card_of
from simulator.billing.resources.payments.charges import AMOUNT, DESCRIPTORS, NOTES
from simulator.billing.resources.payments.intents import CONFIRM_FIELDS, METHOD_FIELDS, OPEN
from simulator.billing.resources.payments.method_types import TYPES, MethodType, type_of
from simulator.billing.store import Store

_LINKS = ("application", "customer", "payment_method", "payment_record", "review")
PAYMENT_INTENTS = Resource(
    "payment_intent",
    "/v1/payment_intents",
    links={
        **{name: name for name in (*_LINKS, "source")},
        "last_payment_error.payment_method": "payment_method",
        "latest_charge": "charge",
        **dict.fromkeys(("on_behalf_of", "transfer_data.destination"), "account"),
    },
    inert=("invoice",),
)
PAYMENT_INTENTS.listable(customer=STRING)
PAYMENT_INTENTS.searchable(numeric=["amount", "created"], token=["currency", "customer", "status"])
_route = PAYMENT_INTENTS.route

_TERMS = {
    "capture_method": choice("automatic", "automatic_async", "manual"),
    "setup_future_usage": clearable(choice("off_session", "on_session")),
}
_REFERENCES = dict.fromkeys(("customer_reference", "order_reference"), TEXT)
_PARTS = {
    "discount_amount": clearable(integer(0)),
    "shipping": {"amount": clearable(integer(0)), "from_postal_code": TEXT, "to_postal_code": TEXT},
    "tax": {"total_tax_amount": required(integer(0))},
}
DETAILS = {"amount_details": _PARTS, "payment_details": _REFERENCES}


def _options(name: str, type: MethodType) -> Fields:
    """The `payment_method_options` of a type other than a card."""
    saved = ("off_session", *["on_session"] * type.is_debit) if type.is_reusable else ()
    usage = choice("none", *saved, unsupported={"off_session", "on_session"} - set(saved))
    return {**intents.METHOD_OPTIONS.get(name, {}), "setup_future_usage": clearable(usage)}


_OPTIONS = {name: _options(name, type) for name, type in TYPES.items()}
_METHOD = {
    **METHOD_FIELDS,
    **DETAILS,
    "payment_method_options": {**_OPTIONS, "card": card_options.FIELDS},
    "source": STRING,
}
_CONFIRM = {
    **CONFIRM_FIELDS,
    "mandate": STRING,
    "radar_options": payment_methods.RADAR,
    "error_on_requires_action": BOOLEAN,
    "off_session": choice("true", "false", "True", "False", "one_off", "recurring"),
}
_COPIED = ("amount", "currency", *_TERMS, *NOTES, *DESCRIPTORS)
_UPDATE = {
    "amount": AMOUNT,
    "currency": CURRENCY,
    "customer": TEXT,
    **(_TERMS | NOTES | DESCRIPTORS | _METHOD | splits.AT_UPDATE),
}
_CREATE = {
    **(_UPDATE | _CONFIRM | splits.AT_CREATION),
    "amount": required(AMOUNT),
    "currency": required(CURRENCY),
    "automatic_payment_methods": intents.AUTOMATIC_METHODS,
    "confirm": BOOLEAN,
    "confirmation_method": choice("automatic", "manual"),
}


_AUTHENTICATED = {
    "authentication_flow": "challenge",
    "electronic_commerce_indicator": "05",
    "exemption_indicator": None,
    "result": "authenticated",
    "result_reason": None,
    "transaction_id": None,
    "version": "2.2.0",
}


def open_intent(store: Store, amount: int, invoice: Object, **fields: object) -> Object:
    """A stored intent that awaits a payment method for the invoice.

    `fields` go on the intent, and may be `splits.TERMS`.
    """
    intent = _draft(store) | {
        "amount": amount,
        "capture_method": "automatic",
        "_invoice": invoice["id"],
    }
    intent |= {name: invoice[name] for name in ("currency", "customer", "statement_descriptor")}
    intents.apply_options(intent, invoice["payment_settings"])
    if types := invoice["payment_settings"]["payment_method_types"]:
        intent["payment_method_types"] = list(dict.fromkeys(types))
    return store.add(intent | fields, "payment_intent.created")


def attempt(
    store: Store,
    intent: Object,
    method: Object,
    *,
    off_session: bool = False,
    return_url: str | None = None,
) -> CardError | None:
    """Try the card, and return the error if it declines. On session, it may ask for action."""
    intent.update(payment_method=method["id"], last_payment_error=None, next_action=None)
    if method.get("_unverified"):
        mandates.await_deposits(store, intent)
        return None
    if type_of(method).is_debit:
        intent["status"] = "processing"
        store.save(intent, "payment_intent.processing")
    if not intents.needs_authentication(intent, method):
        return settle(store, intent, method, card_of(method).decline)
    if intent.get("_moto") or intent.get("_authenticated") == method["id"]:
        return settle(store, intent, method, card_of(method).after_authentication)
    if off_session:
        return settle(store, intent, method, cards.off_session_decline(method))
    intents.await_authentication(store, intent, return_url)
    return None


def authenticate(store: Store, intent: Object, *, succeeds: bool) -> None:
    """The customer completes 3D Secure, or fails or abandons it."""
    intents.require_challenge(intent)
    method = store.load("payment_method", intent["payment_method"])
    if not succeeds:
        intent["last_payment_error"] = intents.fail_authentication(store, intent, method)
        store.save(intent, "payment_intent.payment_failed")
        return
    intent.update(_authenticated=method["id"], status="requires_confirmation", next_action=None)
    if intent["confirmation_method"] == "manual":
        store.save(intent)
    else:
        attempt(store, intent, intents.method_to_confirm(store, intent))


def settle(
    store: Store, intent: Object, method: Object, decline: Decline | None, **charge_fields: object
) -> CardError | None:
    """Make a charge with a result that is already decided, and move the intent on."""
    is_set_up = (
        bool(card_options.future_usage(intent, method["type"])) and type_of(method).is_reusable
    )
    keep = not decline and is_set_up and intent["customer"]
    is_authenticated = intent.pop("_authenticated", None) == method["id"]
    if is_set_up and is_authenticated and not decline:
        method["_set_up"] = True
    if keep:
        payment_methods.attach(store, method, store.load("customer", intent["customer"]))
    payment_methods.use_up(store, method, failed=bool(decline), is_set_up=is_set_up)
    fields = {
        name: intent[name] for name in ("amount", "currency", "customer", *NOTES, *DESCRIPTORS)
    }
    fields |= splits.handed_on(store, intent) | {"radar_options": intent.get("_radar", {})}
    fields |= {"payment_intent": intent["id"], **charge_fields}
    manual = card_options.is_manual(intent)
    details = card_options.granted(intent) if manual and not decline else {}
    if is_authenticated:
        details["three_d_secure"] = _AUTHENTICATED
    if method["type"] != "card":
        details = mandates.use(store, intent.pop("_mandate", None), method)
    charge = charges.record(
        store, fields, method, decline, capture=not manual, card_details=details
    )
    intent.update(latest_charge=charge["id"], payment_method=method["id"], last_payment_error=None)
    if decline:
        intent["last_payment_error"] = intents.fail(intent, method, decline, charge=charge["id"])
        store.save(intent, "payment_intent.payment_failed")
        details = {"payment_intent": public(intent), "payment_method": public(method)}
        return decline.error(charge=charge["id"], **details)
    if manual:
        intent.update(status="requires_capture", amount_capturable=intent["amount"])
        store.save(intent, "payment_intent.amount_capturable_updated")
    else:
        succeed(store, intent, charge)
    return None


def cancel_intent(store: Store, intent: Object, reason: str | None) -> Object:
    intent.update(status="canceled", canceled_at=store.now, cancellation_reason=reason)
    intent.update(amount_capturable=0, next_action=None, last_payment_error=None)
    return store.save(intent, "payment_intent.canceled")


def succeed(store: Store, intent: Object, charge: Object) -> None:
    intent.update(
        status="succeeded", amount_capturable=0, amount_received=charge["amount_captured"]
    )
    intent["amount"] = charge["amount"]
    if charge.get("transfer"):
        intent["transfer_group"] = charge["transfer_group"]
    store.save(intent, "payment_intent.succeeded")


def _draft(store: Store) -> Object:
    id = store.new_id("pi")
    card = dict.fromkeys(("installments", "mandate_options", "network"))
    return {
        "id": id,
        "object": "payment_intent",
        "allowed_payment_method_types": None,
        "amount": 0,
        "amount_capturable": 0,
        "amount_details": {"tip": {}},
        "amount_received": 0,
        "application": None,
        "application_fee_amount": None,
        "automatic_payment_methods": None,
        "canceled_at": None,
        "cancellation_reason": None,
        "capture_method": "automatic_async",
        "client_secret": intents.client_secret(store, id),
        "confirmation_method": "automatic",
        "created": store.now,
        "currency": None,
        "customer": None,
        "customer_account": None,
        "description": None,
        "excluded_payment_method_types": None,
        "last_payment_error": None,
        "latest_charge": None,
        "livemode": False,
        "managed_payments": {"enabled": False},
        "metadata": {},
        "next_action": None,
        "on_behalf_of": None,
        "payment_method": None,
        "payment_method_configuration_details": None,
        "payment_method_options": {"card": card | {"request_three_d_secure": "automatic"}},
        "payment_method_types": ["card"],
        "payment_record": None,
        "processing": None,
        "receipt_email": None,
        "review": None,
        "setup_future_usage": None,
        "shipping": None,
        "source": None,
        "statement_descriptor": None,
        "statement_descriptor_suffix": None,
        "status": "requires_payment_method",
        "transfer_data": None,
        "transfer_group": None,
    } | splits.application(store)


@_route("POST", "", _CREATE)
def create(store: Store, params: Object) -> Object:
    given = params
    if store.rules.checks_intents_as_stripe:
        given = params | {"off_session": _is_off_session(params)}
    intents.require_confirm(
        given,
        "error_on_requires_action",
        "off_session",
        "return_url",
        "confirmation_token",
        "mandate",
        "mandate_data",
    )
    splits.require_charges(store)
    intent = assign(_draft(store), params, "confirmation_method")
    intent["automatic_payment_methods"] = intents.automatic_methods(params)
    is_automatic = params.get("automatic_payment_methods", {}).get("enabled")
    if is_automatic and store.rules.checks_intents_as_stripe:
        only_one_of(params, "automatic_payment_methods", "confirmation_method")
    params = confirmation_tokens.unpack(store, intent, params)
    _apply(store, intent, params)
    store.add(intent, "payment_intent.created")
    return _confirm(store, intent, params) if params.get("confirm") else intent


@_route("GET", "/{id}", {"client_secret": STRING})
def retrieve(store: Store, params: Object, intent: Object) -> Object:
    if params.get("client_secret", intent["client_secret"]) != intent["client_secret"]:
        message = "The client_secret provided does not match that of this PaymentIntent."
        raise StripeError(message, code="payment_intent_invalid_parameter", param="client_secret")
    return intent


@_route("POST", "/{id}", _UPDATE)
def update(store: Store, params: Object, intent: Object) -> Object:
    free = {*NOTES, *DETAILS}
    if store.rules.checks_intents_as_stripe and intent["customer"] in (
        None,
        params.get("customer"),
    ):
        free.add("customer")
    if intent["status"] not in OPEN and (name := min(params.keys() - free, default=None)):
        raise intents.unexpected_state(
            intent,
            f"This PaymentIntent's {name} could not be updated because it has a status of "
            f"{intent['status']}. You may only update the {name} of a PaymentIntent with one of "
            f"the following statuses: {', '.join(OPEN)}.",
            param=name,
        )
    _apply(store, intent, params)
    if intent["status"] == "requires_action" and params.keys() & {"amount", "currency"}:
        intent.update(status="requires_confirmation", next_action=None)
    return store.save(intent)


_AT_CONFIRMATION = {
    "amount_to_confirm": AMOUNT,
    **{name: NOTES[name] for name in ("receipt_email", "shipping")},
}


@_route("POST", "/{id}/confirm", _CONFIRM | _TERMS | _METHOD | _AT_CONFIRMATION)
def confirm(store: Store, params: Object, intent: Object) -> Object:
    intents.require_status(intent, "confirm", OPEN)
    if params.get("amount_to_confirm", intent["amount"]) != intent["amount"]:
        message = f"The PaymentIntent's amount is {intent['amount']}, not `amount_to_confirm`."
        raise StripeError(message, param="amount_to_confirm")
    splits.require_charges(store)
    params = confirmation_tokens.unpack(store, intent, params)
    _apply(store, intent, params)
    return _confirm(store, intent, params)


_CANCELABLE = (OPEN[0], "requires_capture", *OPEN[1:], "processing")
_REASONS = choice("abandoned", "duplicate", "fraudulent", "requested_by_customer")


@_route("POST", "/{id}/cancel", {"cancellation_reason": _REASONS})
def cancel(store: Store, params: Object, intent: Object) -> Object:
    intents.require_status(intent, "cancel", _CANCELABLE)
    if intent["amount_received"]:
        message = "Part of this PaymentIntent is captured. Capture 0 to release the rest."
        raise intents.unexpected_state(intent, message)
    if intent.get("_invoice"):
        raise StripeError(
            "You cannot cancel a PaymentIntent that an invoice created. Void the invoice instead."
        )
    return cancel_intent(store, intent, params.get("cancellation_reason"))


def _apply(store: Store, intent: Object, params: Object) -> None:
    for name in ("amount", "currency", "customer", "capture_method"):
        if intent.get("_invoice") and params.get(name, intent[name]) != intent[name]:
            message = f"You cannot change the `{name}` of a PaymentIntent that an invoice created."
            raise StripeError(message, param=name)
    assign(intent, params, *_COPIED)
    if params.keys() & {"amount", "currency"}:
        charges.check_amount(intent["amount"], intent["currency"])
    splits.apply(store, intent, params)
    describe(intent, params)
    if "radar_options" in params:
        intent["_radar"] = params["radar_options"]
    if params.keys() & {"amount", "currency"}:
        intent.pop("_authenticated", None)
    intents.choose(store, intent, _with_source(store, params))
    card_options.tidy(store, intent)


def describe(intent: Object, params: Object) -> None:
    for name in params.keys() & DETAILS.keys():
        intent[name] = (intent.get(name) or {}) | params[name]


def _with_source(store: Store, params: Object) -> Object:
    """The parameters, with `payment_method` set from `source` if that is given.

    `source` is the older way to name a saved card, or to give a token.
    """
    if not (id := params.get("source")):
        return params
    only_one_of(params, "payment_method", "source")
    method = sources.from_token(store, id)["id"] if id.startswith("tok_") else id
    return params | {"payment_method": method}


def _is_off_session(params: Object) -> bool:
    return bool(params.get("off_session", "false").lower() != "false")


def _confirm(store: Store, intent: Object, params: Object) -> Object:
    if intent["customer"] and not intent["payment_method"]:
        intent["payment_method"] = store.load("customer", intent["customer"])["default_source"]
    method = intents.method_to_confirm(store, intent)
    off_session = _is_off_session(params)
    is_set_up = card_options.future_usage(intent, method["type"]) and not intent.get("_invoice")
    if off_session and is_set_up and store.rules.checks_intents_as_stripe:
        raise StripeError(
            "You cannot confirm with `off_session=true` when `setup_future_usage` is also set on "
            "the PaymentIntent. The customer needs to be on-session to set up the PaymentMethod."
        )
    if card_options.of(intent).get("require_cvc_recollection") and not intent.get(
        "_cvc_recollected"
    ):
        message = "This PaymentIntent requires the card's security code. Provide a `cvc_token`."
        raise StripeError(message, param="payment_method_options[card][cvc_token]")
    unattended = off_session or params.get("error_on_requires_action", False)
    return_url = params.get("return_url")
    if type_of(method).is_debit and card_options.is_manual(intent):
        message = f"`capture_method=manual` is not supported by the type {method['type']}."
        raise StripeError(message, code="payment_intent_invalid_parameter", param="capture_method")
    if mandate := intents.agree(store, intent, method, params):
        intent["_mandate"] = mandate
    return _answer(
        intent,
        method,
        attempt(store, intent, method, off_session=unattended, return_url=return_url),
    )


def _answer(intent: Object, method: Object, error: CardError | None) -> Object:
    """The intent to answer a confirmation with, unless the payment's error is raised.

    As in Stripe's test mode, a debit answers that it is processing, and ends a moment later.
    """
    if type_of(method).is_debit and intent["status"] != "requires_action":
        shown = {"status": "processing", "payment_method": method["id"], "amount_received": 0}
        return intent | shown | {"last_payment_error": None}
    if error:
        raise error
    return intent


@_route("POST", "/{id}/verify_microdeposits", mandates.VERIFICATION)
def verify_microdeposits(store: Store, params: Object, intent: Object) -> Object:
    method = mandates.verify(store, intent, params)
    return _answer(intent, method, attempt(store, intent, method))
