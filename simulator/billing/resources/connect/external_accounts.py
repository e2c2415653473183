"""Where an account's payouts go: its bank accounts and debit cards.

The platform's come from the seed. If that names none, a test bank is added at its first payout.
"""

from simulator.billing.api.errors import StripeError, no_such
from simulator.billing.api.fields import BOOLEAN, METADATA, assign, choice
from simulator.billing.api.forms import Fields, Raw, clearable, id_or, required
from simulator.billing.api.lists import PAGING, page_of
from simulator.billing.objects import Object, tombstone
from simulator.billing.resources.connect import access, requirements
from simulator.billing.resources.connect.requirements import EXTERNAL, destinations
from simulator.billing.resources.payments import bank_accounts, payment_methods, sources, tokens
from simulator.billing.resources.payments.bank_accounts import BANK_ACCOUNTS
from simulator.billing.resources.payments.cards import card_of
from simulator.billing.store import Store

_NOTES = {"default_for_currency": BOOLEAN, "metadata": METADATA}


def token_or_details(raw: Raw, name: str) -> object:
    """A token, or the details of a bank account or a debit card."""
    is_card = isinstance(raw, dict) and raw.get("object") == "card"
    fields: Fields = sources.CARD if is_card else bank_accounts.FIELDS
    return id_or({**fields, **_NOTES, "object": choice("bank_account", "card")})(raw, name)


_URL = "/v1/accounts/{account_id}/external_accounts"
_KINDS = "bank_account|card"
_NO_INSTANT_PAYOUTS = "4000056755665555"


def add(store: Store, destination: Object, *, is_default: bool = False) -> Object:
    """Give the account that the store acts as a bank account or a card that is not stored yet."""
    rivals = [one for one in destinations(store) if one["currency"] == destination["currency"]]
    is_instant = destination.get("_number") == bank_accounts.US_NUMBERS["instantPayouts"]
    destination = {
        "available_payout_methods": ["standard", *["instant"] * is_instant],
        "metadata": {},
        **destination,
        "account": store.account or access.platform_id(store),
        "default_for_currency": is_default or not rivals,
        "_added": store.seq,
        "_type": EXTERNAL,
    }
    if is_default:
        _demote(store, rivals)
    return store.add(destination, "account.external_account.created")


def _demote(store: Store, rivals: list[Object]) -> None:
    for rival in rivals:
        rival["default_for_currency"] = False
        store.save(rival, "account.external_account.updated")


def test_bank(store: Store, country: str, currency: str | None) -> Object:
    """A bank account that takes every payout, not stored yet."""
    numbers = {"routing_number": bank_accounts.ROUTING_NUMBER}
    numbers["account_number"] = bank_accounts.US_NUMBERS["success"]
    given = numbers | {"country": country} | ({"currency": currency} if currency else {})
    return bank_accounts.typed_in(store, given)


def _described(store: Store, given: str | Object) -> Object:
    """The bank account or the card that the parameter `external_account` stands for."""
    if isinstance(given, str):
        if given.startswith("btok_"):
            return dict(tokens.spend(store, given, "bank_account", EXTERNAL)["_bank"])
        method = payment_methods.spend_token(store, given, EXTERNAL)
    elif given.get("object") == "card":
        method = sources.typed_in(store, given)
    else:
        return assign(bank_accounts.typed_in(store, given, EXTERNAL), given, "metadata")
    if (card := card_of(method)).funding == "credit":
        message = "This card doesn't appear to be a debit card."
        raise StripeError(message, code="invalid_card_type", param=EXTERNAL)
    return sources.as_source(method) | {
        "available_payout_methods": [
            "standard",
            *["instant"] * (card.number != _NO_INSTANT_PAYOUTS),
        ],
        "currency": method.get("_currency") or "usd",
        "_failure": card.payout_failure,
    }


def replace_default(store: Store, account: Object, given: str | Object) -> None:
    """Replace the default external account of a currency with the given one.

    This is what `external_account` does when it is set on the account itself.
    """
    destination = _described(store, given)
    with store.acting_as(account["id"]):
        if old := default(store, destination["currency"]):
            store.delete(old, "account.external_account.deleted")
        add(store, destination, is_default=True)


def default(store: Store, currency: str) -> Object | None:
    known = destinations(store)
    if not (store.account or store.fact("has_own_banks")) and all(
        one["currency"] != currency for one in known
    ):
        return add(store, test_bank(store, "US", currency))
    return next((one for one in known if one["currency"] == currency), None)


def named(store: Store, id: str) -> Object | None:
    return next((one for one in destinations(store) if one["id"] == id), None)


def debit_failure(store: Store, source: str) -> str | None:
    """The code with which a top-up from a token, or from the platform's own bank, fails."""
    if source.startswith("tok_"):
        payment_methods.spend_token(store, source, "source")
        return None
    bank = named(store, source) or tokens.spend(store, source, "bank_account", "source")["_bank"]
    return str(bank["_failure"]) if bank["_failure"] else None


def mark_errored(store: Store, destination: Object) -> None:
    """Payouts to a bank account that sent one back stop, until its details are updated."""
    if destination["object"] == "bank_account" and named(store, destination["id"]):
        destination["status"] = "errored"
        store.save(destination, "account.external_account.updated")
        if store.account:
            requirements.refresh(store, store.load("account", store.account))


@BANK_ACCOUNTS.route("POST", _URL, {**_NOTES, EXTERNAL: required(token_or_details)}, _KINDS)
def create(store: Store, params: Object, account_id: str) -> Object:
    account = access.managed(store, account_id)
    given = params[EXTERNAL]
    destination = assign(_described(store, given), params, "metadata")
    notes = params if isinstance(given, str) else given | params
    with store.acting_as(account_id):
        added = add(store, destination, is_default=notes.get("default_for_currency", False))
    requirements.refresh(store, account)
    return added


@BANK_ACCOUNTS.route("GET", _URL, {**PAGING, "object": choice(*_KINDS.split("|"))}, f"[{_KINDS}]")
def list_all(store: Store, params: Object, account_id: str) -> Object:
    with store.acting_as(access.account_for(store, account_id)):
        found = [d for d in destinations(store) if params.get("object") in (None, d["object"])]
    return page_of(found, "external account", params, _URL.format(account_id=account_id))


@BANK_ACCOUNTS.route("GET", _URL + "/{external_id}", returns=_KINDS)
def retrieve(store: Store, params: Object, account_id: str, id: str) -> Object:
    with store.acting_as(access.account_for(store, account_id)):
        if not (found := named(store, id)):
            raise no_such("external account", id, "id", 404)
    return found


_HOLDER: dict[str, Fields] = {
    "bank_account": {
        "account_holder_name": bank_accounts.FIELDS["account_holder_name"],
        "account_holder_type": clearable(bank_accounts.HOLDER_TYPE),
        "account_type": bank_accounts.FIELDS["account_type"],
    },
    "card": sources.HOLDER,
}
_UPDATE = {**_NOTES, **_HOLDER["bank_account"], **_HOLDER["card"]}


@BANK_ACCOUNTS.route("POST", _URL + "/{external_id}", _UPDATE, _KINDS)
def update(store: Store, params: Object, account_id: str, id: str) -> Object:
    account, found = access.managed(store, account_id), retrieve(store, {}, account_id, id)
    kind, is_default = found["object"], params.get("default_for_currency")
    if name := min(params.keys() - _NOTES.keys() - _HOLDER[kind].keys(), default=None):
        raise StripeError(f"A {kind} has no `{name}`.", param=name)
    if is_default is False and found["default_for_currency"]:
        message = "To change the default, set `default_for_currency` on another external account."
        raise StripeError(message, param="default_for_currency")
    if found.get("status") == "errored" and params.keys() & _HOLDER[kind].keys():
        found["status"] = "new"
    with store.acting_as(account_id):
        if is_default:
            others = (one for one in destinations(store) if one["id"] != id)
            _demote(store, [one for one in others if one["currency"] == found["currency"]])
        store.save(assign(found, params, *_UPDATE), "account.external_account.updated")
    requirements.refresh(store, account)
    return found


@BANK_ACCOUNTS.route("DELETE", _URL + "/{external_id}", returns=_KINDS)
def delete(store: Store, params: Object, account_id: str, id: str) -> Object:
    account, found = access.managed(store, account_id), retrieve(store, {}, account_id, id)
    with store.acting_as(account_id):
        alike = [one for one in destinations(store) if one["currency"] == found["currency"]]
        is_needed = found["currency"] == account["default_currency"] or len(alike) > 1
        if found["default_for_currency"] and is_needed:
            raise StripeError(
                "You cannot delete the default external account for your default currency, or for "
                "one that has others. Make another the default with `default_for_currency` first."
            )
        store.delete(found, "account.external_account.deleted")
    requirements.refresh(store, account)
    return tombstone(found)
