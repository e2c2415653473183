"""When a card can be used again: after a decline, 3D Secure, or sharing with another account."""

import pytest

from simulator.billing.api.errors import StripeError
from simulator.billing.resources.payments.setup_intents import (
    abandon_authentication,
    finish_authentication,
)

MONEY = {"amount": 500, "currency": "usd"}


def stored(api, token):
    return api.post("payment_methods", type="card", card={"token": token})["id"]


def act(api, action, intent):
    with api.store.transaction():
        action(api.store, api.store.load("setup_intent", intent["id"]))
    return api.get(f"setup_intents/{intent['id']}", expand=["latest_attempt"])


@pytest.mark.parametrize(("path", "terms"), [("payment_intents", MONEY), ("setup_intents", {})])
def test_a_declined_card_that_no_one_holds_cannot_be_tried_again(api, path, terms):
    terms = terms | {"confirm": True, "payment_method": stored(api, "tok_chargeDeclined")}
    api.refused("POST", path, 402, **terms)
    assert "not be used again" in api.refused("POST", path, **terms)["message"]


def test_a_payment_uses_a_card_up_unless_it_sets_it_up(api):
    customer = api.post("customers")["id"]
    once, kept = api.pay(), api.pay(setup_future_usage="off_session")
    api.refused("POST", f"payment_methods/{once['payment_method']}/attach", customer=customer)
    api.post(f"payment_methods/{kept['payment_method']}/attach", customer=customer)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("authenticationRequiredOnSetup", None),
        ("authenticationRequired", "authentication_required"),
        ("authenticationRequiredChargeDeclinedInsufficientFunds", "card_declined"),
    ],
)
def test_what_finishing_3d_secure_on_a_setup_allows_later(api, name, code):
    customer = api.post("customers")["id"]
    waiting = api.post(
        "setup_intents", customer=customer, payment_method=f"pm_card_{name}", confirm=True
    )
    intent = act(api, finish_authentication, waiting)
    assert (intent["status"], intent["latest_attempt"]["status"]) == ("succeeded", "succeeded")
    terms = {"customer": customer, "payment_method": intent["payment_method"], "off_session": True}
    answer = api.send("POST", "payment_intents", **MONEY, **terms, confirm=True).body
    assert answer.get("error", {}).get("code") == code
    with pytest.raises(StripeError, match="awaits no authentication"):
        act(api, finish_authentication, intent)


def test_abandoning_3d_secure_sends_a_setup_back_for_another_card(api):
    waiting = api.post(
        "setup_intents", payment_method="pm_card_threeDSecure2Required", confirm=True
    )
    intent = act(api, abandon_authentication, waiting)
    assert intent["last_setup_error"]["code"] == "setup_intent_authentication_failure"
    assert api.event_types()[-1] == "setup_intent.setup_failed"
    api.post(f"setup_intents/{intent['id']}/confirm", payment_method="pm_card_visa")
    attempts = api.get("setup_attempts", setup_intent=intent["id"])["data"]
    assert [attempt["status"] for attempt in attempts] == ["succeeded", "failed"]


def test_a_platform_shares_its_customers_card_with_a_connected_account(api):
    seller = api.of(api.post("accounts", type="standard")["id"])
    customer = api.post("customers", source="tok_amex")
    shared = {"customer": customer["id"], "payment_method": customer["default_source"]}
    api.refused("POST", "payment_methods", **shared)
    seller.refused("POST", "payment_methods", payment_method=shared["payment_method"])
    copy = seller.post("payment_methods", **shared)
    assert (copy["card"]["brand"], copy["customer"]) == ("amex", None)
    api.refused("GET", f"payment_methods/{copy['id']}", 404)
    token = seller.post("tokens", customer=customer["id"])["id"]
    assert (
        seller.post("customers", source=token, expand=["default_source"])["default_source"]["last4"]
        == "0005"
    )


def test_a_risky_card_is_marked_or_blocked(api):
    charge = api.pay(card="pm_card_riskLevelElevated", expand=["latest_charge"])["latest_charge"]
    assert charge["outcome"]["risk_level"] == "elevated"
    error = api.refused("POST", "charges", 402, **MONEY, source="tok_riskLevelHighest")
    assert error["decline_code"] == "fraudulent"


@pytest.mark.parametrize(("path", "terms"), [("payment_intents", MONEY), ("setup_intents", {})])
def test_a_confirmation_token_confirms_one_intent(api, path, terms):
    collected = {"payment_method": "pm_card_amex", "setup_future_usage": "off_session"}
    token = api.post("test_helpers/confirmation_tokens", **collected)["id"]
    customer = api.post("customers")["id"]
    terms = terms | {"customer": customer, "confirmation_token": token, "confirm": True}
    intent = api.post(path, **terms, expand=["payment_method"])
    assert (intent["status"], intent["payment_method"]["customer"]) == ("succeeded", customer)
    assert api.get(f"confirmation_tokens/{token}")[intent["object"]] == intent["id"]
    assert api.refused("POST", path, **terms)["param"] == "confirmation_token"


def test_a_fraud_warning_is_actionable_until_its_charge_is_refunded(api):
    api.pay()
    intent = api.pay(card="pm_card_createIssuerFraudRecord")
    (warning,) = api.get("radar/early_fraud_warnings")["data"]
    assert (warning["charge"], warning["actionable"]) == (intent["latest_charge"], True)
    api.post("refunds", payment_intent=intent["id"])
    assert not api.get(f"radar/early_fraud_warnings/{warning['id']}")["actionable"]


def test_a_test_token_can_be_read(api):
    assert api.get("tokens/tok_gb")["card"]["country"] == "GB"


def test_a_confirmation_tokens_preview_leaves_out_what_only_a_payment_method_has(api):
    card = {"type": "card", "card": {"token": "tok_visa"}, "radar_options": {"session": "rse_1"}}
    method = api.post("payment_methods", **card)
    token = api.post("test_helpers/confirmation_tokens", payment_method=method["id"])
    assert "radar_options" in method and "radar_options" not in token["payment_method_preview"]
