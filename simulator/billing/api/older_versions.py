"""Requests in the words of older API versions, rewritten into today's before they are parsed.

A request gets a rewrite unless its `Stripe-Version` is one that had dropped the older wording. With
no such header it gets them all, because Stripe would then use a version of the account's choosing.
Answers are `older_answers`' job.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simulator.billing.api.errors import StripeError, no_such
from simulator.billing.api.fields import integer
from simulator.billing.api.messages import Request
from simulator.billing.api.resource import Route
from simulator.billing.api.versions import BASIL, CLOVER, ENDIVE
from simulator.billing.resources.invoicing.drafts import pending_items
from simulator.billing.resources.invoicing.standing import ENDED, items_of, period_end
from simulator.billing.store import Store

Form = dict[str, Any]

_NEVER = "9999"
_PREVIEW = "/v1/invoices/create_preview"


@dataclass(frozen=True, slots=True)
class Move:
    """A parameter that a later API version moved.

    Until the version `dropped`, `old` meant `new`. Dots nest, and * is any index.
    """

    dropped: str
    old: str
    new: str
    """Its path from the hash that holds `old`."""
    values: Mapping[str, str] | None = None
    """The values that move, and what each becomes. None moves any, as it is."""


def _discounts(within: str = "") -> tuple[Move, ...]:
    names = ("coupon", "promotion_code")
    return tuple(Move(BASIL, within + name, f"discounts.0.{name}") for name in names)


def _anchor(within: str = "") -> Move:
    same = {word: word for word in ("now", "unchanged")}
    return Move(ENDIVE, f"{within}billing_cycle_anchor", "billing_cycle_anchor.type", same)


def _prorate(within: str = "") -> Move:
    behaviors = {"true": "create_prorations", "false": "none"}
    behaviors |= {word.title(): behavior for word, behavior in behaviors.items()}
    return Move("2020-08-27", f"{within}prorate", "proration_behavior", behaviors)


_PRICE = Move(BASIL, "price", "pricing.price")
_ITEM = (_PRICE, Move(BASIL, "unit_amount", "unit_amount_decimal"))
_LINES = (Move(BASIL, "lines.*.price", "pricing.price"),)
_BILLING = Move("2019-10-17", "billing", "collection_method")
_BALANCE = Move("2019-10-17", "account_balance", "balance")
_BANK = (Move(_NEVER, "bank_account", "external_account"),)
_SUBSCRIPTION = (
    _BILLING,
    *_discounts(),
    _prorate(),
    Move(_NEVER, "plan", "items.0.plan"),
    Move(_NEVER, "quantity", "items.0.quantity"),
)
_PHASES = (*_discounts("phases.*."), Move("2020-08-27", "phases.*.plans", "items"), _prorate())
_FLATTENED = (
    *("billing_cycle_anchor", "cancel_at", "cancel_at_period_end", "cancel_now", "items"),
    *("default_tax_rates", "prorate", "proration_behavior", "proration_date", "start_date"),
    "trial_end",
)
_UI_MODES = {"custom": "elements", "embedded": "embedded_page", "hosted": "hosted_page"}
_INLINE_PRICE = {"amount": "unit_amount", "currency": "currency"}
_INLINE_PRICE |= {name: f"product_data.{name}" for name in ("description", "images", "name")}
_CHECKOUT = (
    Move("2026-03-25", "ui_mode", "ui_mode", _UI_MODES),
    *(Move("2022-08-01", f"line_items.*.{a}", f"price_data.{b}") for a, b in _INLINE_PRICE.items()),
)
_MOVES: dict[str, tuple[Move, ...]] = {
    "/v1/account": _BANK,
    "/v1/accounts": _BANK,
    "/v1/accounts/{account_id}": _BANK,
    "/v1/accounts/{account_id}/external_accounts": _BANK,
    "/v1/customers": (_BALANCE,),
    "/v1/customers/{customer}": (_BALANCE, Move(_NEVER, "default_card", "default_source")),
    "/v1/invoices": (_BILLING,),
    "/v1/checkout/sessions": _CHECKOUT,
    "/v1/subscriptions": _SUBSCRIPTION,
    "/v1/subscriptions/{subscription}": (*_SUBSCRIPTION, _anchor()),
    "/v1/subscriptions/{subscription}/resume": (_anchor(),),
    "/v1/subscription_items": (_prorate(),),
    "/v1/subscription_items/{item}": (_prorate(),),
    "/v1/subscription_schedules": _PHASES,
    "/v1/subscription_schedules/{subscription_schedule}": _PHASES,
    "/v1/invoiceitems": _ITEM,
    "/v1/invoiceitems/{invoiceitem}": _ITEM,
    "/v1/invoices/{invoice}/add_lines": _LINES,
    "/v1/invoices/{invoice}/update_lines": _LINES,
    "/v1/invoices/{invoice}/lines/{line}": (_PRICE,),
    "/v1/promotion_codes": (Move(CLOVER, "coupon", "promotion.coupon"),),
    _PREVIEW: (
        *_discounts(),
        *(Move(BASIL, f"subscription_{n}", f"subscription_details.{n}") for n in _FLATTENED),
        _anchor("subscription_details."),
        _prorate("subscription_details."),
    ),
}


_ACCOUNT_PARTS = {"bank_accounts": "external_accounts", "people": "persons"}
_UNDER_ACCOUNT = re.compile(f"(/v1/accounts/[^/]+/)({'|'.join(_ACCOUNT_PARTS)})(/[^/]+)?")
_UNDER_CUSTOMER = re.compile("/v1/customers/([^/]+)/subscriptions(?:/([^/]+))?")


def route_for(store: Store, request: Request) -> tuple[str, str]:
    """The method and the path that serve a request today."""
    is_upcoming = (request.method, request.path) == ("GET", "/v1/invoices/upcoming")
    if is_upcoming and _predates(store, request, BASIL):
        return "POST", _PREVIEW
    if not store.rules.reads_older_versions:
        return request.method, request.path
    if match := _UNDER_ACCOUNT.fullmatch(request.path):
        return request.method, match[1] + _ACCOUNT_PARTS[match[2]] + (match[3] or "")
    if match := _UNDER_CUSTOMER.fullmatch(request.path):
        customer, id = match.groups()
        if id:
            if (store.get("subscription", id) or {}).get("customer") != customer:
                raise no_such("subscription", id, "id", 404)
            return request.method, f"/v1/subscriptions/{id}"
        if request.method == "POST":
            return "POST", "/v1/subscriptions"
    return request.method, request.path


def bring_up_to_date(store: Store, request: Request, route: Route, form: Form) -> None:
    if route.method != "POST" or not store.rules.reads_older_versions:
        return
    names_no_item = "items" not in form
    if route.path == "/v1/subscriptions" and (match := _UNDER_CUSTOMER.fullmatch(request.path)):
        form["customer"] = match[1]
    if route.path in ("/v1/plans", "/v1/prices"):
        _check_metering(form.get("recurring", form), _predates(store, request, BASIL))
    if "schedules" in route.path and _predates(store, request, CLOVER):
        for phase in _holders(form, ["phases", "*"]):
            _count_iterations(store, phase)
    if route.path == "/v1/promotion_codes" and "coupon" in form:
        _default(form, "promotion.type", "coupon")
    for move in _MOVES.get(route.path, ()):
        is_ambiguous = move.new.startswith("items.") and not names_no_item
        if _predates(store, request, move.dropped) and not is_ambiguous:
            _apply(move, form)
    if route.path == "/v1/subscriptions/{subscription}" and names_no_item and "items" in form:
        _name_only_item(store, request.path.rstrip("/").rpartition("/")[2], form)
    for path, changed, adapt in _DEFAULTS:
        is_named = request.stripe_version or request.method == "GET"
        if path == route.path and is_named and _predates(store, request, changed):
            adapt(store, form)


def _predates(store: Store, request: Request, version: str) -> bool:
    return store.rules.reads_older_versions and (request.stripe_version or "") < version


def _holders(node: Any, keys: list[str]) -> Iterator[Form]:
    if isinstance(node, dict) and not keys:
        yield node
    elif isinstance(node, dict):
        for inner in node.values() if keys[0] == "*" else [node.get(keys[0])]:
            yield from _holders(inner, keys[1:])


def _apply(move: Move, form: Form) -> None:
    *within, name = move.old.split(".")
    for holder in _holders(form, within):
        value = holder.get(name)
        if move.values is not None:
            value = move.values.get(value) if isinstance(value, str) else None
        if value is None:
            continue
        given = holder.pop(name)
        # An empty coupon removed the discount.
        new = "discounts" if value == "" and move.new.startswith("discounts.") else move.new
        if not _default(holder, new, value) and value != "":
            holder[name] = given  # it is said both ways, and the parser refuses the older


def _default(form: Form, path: str, value: Any) -> bool:
    """Set a parameter that is not given. Returns whether it was set."""
    *within, name = path.split(".")
    for key in within:
        if form.get(key, "") == "":
            form[key] = {}
        if not isinstance(form := form[key], dict):
            return False
    if name in form:
        return False
    form[name] = value
    return True


def _name_only_item(store: Store, id: str, form: Form) -> None:
    """A subscription's own `plan` and `quantity` are those of its one item."""
    if subscription := store.get("subscription", id):
        first, *others = items_of(subscription)
        if others:
            message = "Cannot update using plan or quantity when multiple plans exist on the "
            raise StripeError(f"{message}subscription. Updates must be made to individual items.")
        _default(form, "items.0.id", first["id"])


def _check_metering(recurring: Any, has_usage_records: bool) -> None:
    if not isinstance(recurring, dict) or recurring.get("usage_type") != "metered":
        return
    if has_usage_records and recurring.get("aggregate_usage") == "sum":
        del recurring["aggregate_usage"]  # usage records are always added up
    if not has_usage_records and "meter" not in recurring:
        message = "Starting with Stripe version `2025-03-31.basil`, metered prices must be backed"
        raise StripeError(f"{message} by meters.", param="recurring[meter]")


def _count_iterations(store: Store, phase: Form) -> None:
    """A phase's `iterations` was its duration, in intervals of its price."""
    if "iterations" not in phase or "duration" in phase:
        return
    count = integer(1, 1000)(phase.pop("iterations"), "iterations")
    item = next(_holders(phase, ["items", "*"]), None) or next(_holders(phase, ["plans", "*"]), {})
    price = store.get("price", str(item.get("price") or item.get("plan"))) or {}
    every = price.get("recurring") or next(_holders(item, ["price_data", "recurring"]), None)
    if every:  # or else the item is refused
        count *= integer(1)(str(every.get("interval_count", 1)), "interval_count")
        phase["duration"] = {"interval": every.get("interval", ""), "interval_count": str(count)}


def _bill_as_classic(store: Store, form: Form) -> None:
    if "from_subscription" not in form:
        _default(form, "billing_mode.type", "classic")


def _subscribe_as_classic(store: Store, form: Form) -> None:
    if form.get("mode") == "subscription":
        _default(form, "subscription_data.billing_mode.type", "classic")


def _infer_checkout_mode(store: Store, form: Form) -> None:
    _default(form, "mode", "payment")


def _include_pending_items(store: Store, form: Form) -> None:
    """An invoice took the customer's pending items, and could not be made without any."""
    name, customer = "pending_invoice_items_behavior", str(form.get("customer"))
    if form.get(name, "include_and_require") != "include_and_require":
        return
    form[name] = "include"
    is_plain = not form.keys() & {"from_invoice", "subscription"}
    if is_plain and store.get("customer", customer) and not any(pending_items(store, customer)):
        raise StripeError("Nothing to invoice for customer", code="invoice_no_customer_line_items")


def _imply_transfers(store: Store, form: Form) -> None:
    """Request the `transfers` capability where an older request implies it.

    It was called `platform_payments`, and came with `card_payments`.
    """
    asked = form.get("requested_capabilities")
    if isinstance(asked, dict) and any(
        name in asked.values() for name in ("card_payments", "platform_payments")
    ):
        form["requested_capabilities"] = {
            index: name for index, name in asked.items() if name != "platform_payments"
        }
        _default(form, "capabilities.transfers.requested", "true")


def _request_legacy_payments(store: Store, form: Form) -> None:
    if form.get("type") == "custom" and "capabilities" not in form:
        _default(form, "requested_capabilities", {"0": "legacy_payments"})


def _preview_next_invoice(store: Store, form: Form) -> None:
    """Make an older request for a preview name the subscription that it meant.

    With only a customer, the preview was of whatever it would be billed for next.
    """
    details = form.get("subscription_details", {})
    is_chosen = form.keys() & {"subscription", "schedule"} or "items" in details
    if is_chosen or not isinstance(customer := form.get("customer"), str):
        return
    subscriptions = store.find("subscription", {"customer": customer})
    if running := [one for one in subscriptions if one["status"] not in ENDED]:
        form["subscription"] = min(running, key=period_end)["id"]
    elif any(store.find("invoiceitem", {"pending_for": customer})):
        _default(form, "invoice_items", {})
    elif "invoice_items" not in form and store.get("customer", customer):
        message = f"No upcoming invoices for customer: {customer}"
        raise StripeError(message, code="invoice_upcoming_none", status=404)


# What leaving a parameter out meant before a version. Only a request that names an older version,
# or an older route, gets these: any other would be surprised.
_DEFAULTS: tuple[tuple[str, str, Callable[[Store, Form], None]], ...] = (
    ("/v1/accounts", "2019-08-14", _imply_transfers),
    ("/v1/accounts", "2019-09-09", _request_legacy_payments),
    ("/v1/subscriptions", CLOVER, _bill_as_classic),
    ("/v1/subscription_schedules", CLOVER, _bill_as_classic),
    ("/v1/checkout/sessions", CLOVER, _subscribe_as_classic),
    ("/v1/checkout/sessions", "2022-08-01", _infer_checkout_mode),
    ("/v1/invoices", "2022-08-01", _include_pending_items),
    (_PREVIEW, BASIL, _preview_next_invoice),
)
