"""Customers."""

import ipaddress
import re
from itertools import chain

from simulator.billing.api.errors import StripeError, no_such, only_one_of
from simulator.billing.api.fields import (
    ADDRESS_FIELDS,
    BOOLEAN,
    EMAIL,
    INTEGER,
    METADATA,
    STRING,
    TEXT,
    assign,
    choice,
    integer,
    shipping,
    string,
)
from simulator.billing.api.forms import clearable, required
from simulator.billing.api.lists import included
from simulator.billing.api.resource import Resource, fetch
from simulator.billing.objects import Object, tombstone
from simulator.billing.resources.invoicing import customer_discounts
from simulator.billing.resources.payments import cash_balances, payment_methods, sources, tax_ids
from simulator.billing.resources.payments.customer_balances import adjust_balance
from simulator.billing.resources.payments.payment_methods import SOURCE_KINDS
from simulator.billing.store import Store


def _subscriptions(store: Store, customer: Object) -> Object:
    return included(
        store,
        "subscription",
        f"/v1/customers/{customer['id']}/subscriptions",
        {"customer": customer["id"]},
        lambda subscription: subscription["status"] not in ("canceled", "incomplete_expired"),
    )


def _sources(store: Store, customer: Object) -> Object:
    held = (store.find(kind, {"customer": customer["id"]}) for kind in SOURCE_KINDS.values())
    return sources.held_by(store, customer, {}) | {"total_count": len(list(chain(*held)))}


def _credit(store: Store, customer: Object) -> Object:
    return {customer["currency"]: -customer["balance"]} if customer["currency"] else {}


def _tax(store: Store, customer: Object) -> Object:
    """A customer's `tax`, as an account that is registered to collect tax nowhere sees it."""
    location = None
    shipped_to = (customer["shipping"] or {}).get("address")
    for source, address in (
        ("billing_address", customer["address"]),
        ("shipping_destination", shipped_to),
    ):
        if address and address["country"]:
            location = {"country": address["country"], "source": source, "state": address["state"]}
    status = "not_collecting" if location else "unrecognized_location"
    ip = customer.get("_ip_address")
    return {"automatic_tax": status, "ip_address": ip, "location": location, "provider": "stripe"}


def _cash_balance(store: Store, customer: Object) -> Object | None:
    return cash_balances.of_customer(customer) if "_reconciliation_mode" in customer else None


CUSTOMERS = Resource(
    "customer",
    "/v1/customers",
    links={
        "default_source": "card|bank_account|source",
        "discount": "discount",
        "invoice_settings.default_payment_method": "payment_method",
        "sources": "[card|bank_account|source]",
        "subscriptions": "[subscription]",
        "test_clock": "test_helpers.test_clock",
    },
    includes={
        "sources": _sources,
        "subscriptions": _subscriptions,
        "invoice_credit_balance": _credit,
        "cash_balance": _cash_balance,
        "tax": _tax,
        "tax_ids": tax_ids.of_customer,
    },
)
CUSTOMERS.route("GET", "/{id}/discount", returns="discount")(customer_discounts.retrieve)
CUSTOMERS.route("DELETE", "/{id}/discount", returns="discount")(customer_discounts.delete)
CUSTOMERS.searchable(numeric=["created"], string=["email", "name", "phone"])

CUSTOM_FIELDS = clearable([{"name": required(string(40)), "value": required(string(140))}])
_PLAIN = {
    "business_name": clearable(string(150)),
    "description": TEXT,
    "email": EMAIL,
    "individual_name": clearable(string(150)),
    "invoice_prefix": STRING,
    "name": clearable(string(256)),
    "next_invoice_sequence": integer(1, 1_000_000_000),
    "phone": clearable(string(20)),
    "preferred_locales": clearable([STRING]),
    "shipping": clearable(shipping("phone")),
    "tax_exempt": clearable(choice("none", "exempt", "reverse")),
}
_FIELDS = {
    **_PLAIN,
    "address": clearable(ADDRESS_FIELDS),
    "balance": INTEGER,
    "invoice_settings": {
        "custom_fields": CUSTOM_FIELDS,
        "default_payment_method": TEXT,
        "footer": TEXT,
        "rendering_options": clearable(
            {"amount_tax_display": clearable(choice("exclude_tax", "include_inclusive_tax"))}
        ),
    },
    **customer_discounts.FIELDS,
    "card": sources.SOURCE,
    "cash_balance": cash_balances.FIELDS,
    "metadata": METADATA,
    "source": sources.SOURCE,
    "tax": {"ip_address": TEXT, "validate_location": choice("auto", "deferred", "immediately")},
    "validate": BOOLEAN,
}
_ONLY_NEW = {"payment_method": STRING, "tax_id_data": [tax_ids.FIELDS], "test_clock": STRING}


@CUSTOMERS.route("POST", "", _FIELDS | _ONLY_NEW)
def create(store: Store, params: Object, id: str | None = None) -> Object:
    customer = _draft(store, id or store.new_id("cus"))
    _apply(store, customer, params)
    if "test_clock" in params:
        clock = fetch(store, "test_helpers.test_clock", params["test_clock"], "test_clock")
        customer["test_clock"] = clock["id"]
    method = source = None
    if "payment_method" in params:
        method = payment_methods.resolve(store, params["payment_method"])
    if given := _given_source(params):
        source = sources.from_token(store, given)
        customer["default_source"] = source["id"]
    settings = customer["invoice_settings"]
    if method and settings["default_payment_method"] == params["payment_method"]:
        settings["default_payment_method"] = method["id"]
    store.add(customer)
    if method:
        payment_methods.attach(store, method, customer)
    if source:
        sources.give(store, source, customer, validate=params.get("validate", True))
    _check_default(store, customer)
    if params.keys() & customer_discounts.FIELDS.keys():
        customer_discounts.apply(store, customer, params)
        store.save(customer)
    if balance := params.get("balance"):
        adjust_balance(store, customer, balance, "usd", "initial")
    store.emit("customer.created", customer)
    for index, tax_id in enumerate(params.get("tax_id_data", [])):
        tax_ids.add(store, tax_id, customer, f"tax_id_data[{index}][value]")
    return customer


def _draft(store: Store, id: str) -> Object:
    return {
        "id": id,
        "object": "customer",
        "address": None,
        "balance": 0,
        "created": store.now,
        "currency": None,
        "customer_account": None,
        "default_source": None,
        "delinquent": False,
        "description": None,
        "discount": None,
        "email": None,
        "invoice_prefix": store.token(f"invoice_prefix:{id}", 8).upper(),
        "invoice_settings": dict.fromkeys(
            ("custom_fields", "default_payment_method", "footer", "rendering_options")
        ),
        "livemode": False,
        "metadata": {},
        "name": None,
        "next_invoice_sequence": 1,
        "phone": None,
        "preferred_locales": [],
        "shipping": None,
        "tax_exempt": "none",
        "test_clock": None,
    }


@CUSTOMERS.list_route(email=string(512), test_clock=STRING)
def list_customers(store: Store, params: Object) -> Object:
    """List customers. Those on a test clock are listed only under it."""
    return CUSTOMERS.page(
        store, params, assign({"test_clock": None}, params, "email", "test_clock")
    )


@CUSTOMERS.route("GET", "/{customer_id}")
def retrieve(store: Store, params: Object, id: str) -> Object:
    """Alone among objects, a deleted customer can still be retrieved."""
    if not (customer := store.get("customer", id, deleted=True)):
        raise no_such("customer", id, "id", 404)
    return store.get("customer", id) or tombstone(customer)


@CUSTOMERS.route("POST", "/{id}", {**_FIELDS, "default_source": STRING})
def update(store: Store, params: Object, customer: Object) -> Object:
    _apply(store, customer, params)
    _check_default(store, customer)
    if "default_source" in params:
        source = sources.source_of(store, customer, params["default_source"], "default_source")
        customer["default_source"] = source["id"]
    if given := _given_source(params):
        _replace_source(store, customer, sources.from_token(store, given), params)
    customer_discounts.apply(store, customer, params)
    if change := params.get("balance", customer["balance"]) - customer["balance"]:
        adjust_balance(store, customer, change, customer["currency"] or "usd", "adjustment")
    return store.save(customer, "customer.updated")


@CUSTOMERS.route("DELETE", "/{id}")
def delete(store: Store, params: Object, customer: Object) -> Object:
    store.delete(customer, "customer.deleted")
    return tombstone(customer)


def _given_source(params: Object) -> str | Object | None:
    """The payment source that a request gives, as `source` or under the older name `card`."""
    only_one_of(params, "card", "source")
    return params.get("source") or params.get("card")


def _replace_source(store: Store, customer: Object, source: Object, params: Object) -> None:
    old, customer["default_source"] = customer["default_source"], source["id"]
    sources.give(store, source, customer, validate=params.get("validate", True))
    if old:
        payment_methods.detach(store, {}, store.load("payment_method", old))


def _check_default(store: Store, customer: Object) -> None:
    if id := customer["invoice_settings"]["default_payment_method"]:
        payment_methods.owned_by(store, customer, id, "invoice_settings[default_payment_method]")


def _check_prefix(store: Store, customer: Object, prefix: str) -> None:
    if not re.fullmatch("[A-Z0-9]{3,12}", prefix):
        message = "Invoice prefix must be 3 to 12 uppercase letters or numbers."
        raise StripeError(message, param="invoice_prefix")
    if not store.rules.has_unique_prefixes or prefix == customer["invoice_prefix"]:
        return
    if other := next(store.find("customer", {"invoice_prefix": prefix}), None):
        raise StripeError(
            f"This invoice number prefix is taken by customer: {other['id']}. Please enter a "
            "different prefix.",
            param="invoice_prefix",
        )


def _apply(store: Store, customer: Object, params: Object) -> None:
    if "invoice_prefix" in params:
        _check_prefix(store, customer, params["invoice_prefix"])
    assign(customer, params, *_PLAIN)
    if "address" in params:
        old = customer["address"] or dict.fromkeys(ADDRESS_FIELDS)
        customer["address"] = params["address"] and old | params["address"]
    customer["preferred_locales"] = customer["preferred_locales"] or []
    customer["tax_exempt"] = customer["tax_exempt"] or "none"
    customer["invoice_settings"] |= params.get("invoice_settings", {})
    if options := params.get("invoice_settings", {}).get("rendering_options"):
        customer["invoice_settings"]["rendering_options"] = options | {"template": None}
    cash_balances.apply(customer, params.get("cash_balance", {}))
    _locate(store, customer, params.get("tax", {}))


def _locate(store: Store, customer: Object, tax: Object) -> None:
    if address := tax.get("ip_address"):
        try:
            ipaddress.ip_address(address)
        except ValueError:
            raise StripeError("Invalid IP address.", param="tax[ip_address]") from None
    if "ip_address" in tax:
        customer["_ip_address"] = address
    if tax.get("validate_location") == "immediately" and not _tax(store, customer)["location"]:
        raise StripeError(
            "The customer's tax location cannot be told. Give an address with a country.",
            code="customer_tax_location_invalid",
            unsupported="tax[ip_address]" if customer.get("_ip_address") else None,
        )
