"""Confirmation tokens: what a payment form collected, for the server to confirm an intent with.

Stripe.js makes them in a browser, so here only the test helper does.
"""

from simulator.billing.api.errors import StripeError, missing_param, only_one_of
from simulator.billing.api.fields import STRING, choice, shipping
from simulator.billing.api.resource import Resource, fetch
from simulator.billing.objects import Object, public
from simulator.billing.resources.payments import payment_methods
from simulator.billing.store import Store

KIND = "confirmation_token"
CONFIRMATION_TOKENS = Resource(KIND, "/v1/confirmation_tokens")
CONFIRMATION_TOKENS.retrievable()

LIFETIME = 12 * 3600
_TERMS = {
    "return_url": STRING,
    "setup_future_usage": choice("off_session", "on_session"),
    "shipping": shipping("phone"),
}
_NEW = {**_TERMS, "payment_method": STRING, "payment_method_data": payment_methods.NEW_METHOD}


@CONFIRMATION_TOKENS.route("POST", "/v1/test_helpers/confirmation_tokens", _NEW)
def create(store: Store, params: Object) -> Object:
    only_one_of(params, "payment_method", "payment_method_data")
    if "payment_method_data" in params:
        method = payment_methods.create(store, params["payment_method_data"])
    elif "payment_method" in params:
        method = payment_methods.resolve(store, params["payment_method"])
    else:
        raise missing_param("payment_method")
    hidden = ("id", "object", "created", "custom", "livemode", "metadata", "radar_options")
    token = {
        "id": store.new_id("ctoken"),
        "object": KIND,
        "created": store.now,
        "expires_at": store.now + LIFETIME,
        "livemode": False,
        "payment_intent": None,
        "payment_method_preview": {k: v for k, v in public(method).items() if k not in hidden},
        **{name: params.get(name) for name in _TERMS},
        "setup_intent": None,
        "use_stripe_sdk": True,
        "_method": method["id"],
    }
    return store.add(token)


def unpack(store: Store, intent: Object, params: Object) -> Object:
    """The parameters, with those that their confirmation token stands for. It is used up."""
    if KIND not in params:
        return params
    only_one_of(params, KIND, "payment_method", "payment_method_data")
    token = fetch(store, KIND, params[KIND])
    if token["payment_intent"] or token["setup_intent"] or token["expires_at"] <= store.now:
        raise StripeError("The ConfirmationToken has expired or was used before.", param=KIND)
    token.update({intent["object"]: intent["id"], "expires_at": None})
    store.save(token)
    terms = {name: token[name] for name in _TERMS if token[name]}
    if "shipping" in terms:
        terms["shipping"] = dict.fromkeys(("carrier", "tracking_number")) | terms["shipping"]
    return terms | params | {"payment_method": token["_method"]}
