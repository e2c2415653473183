"""Invoice lines, each made from an invoice item or from a subscription's item."""

from simulator.billing.api.errors import no_such
from simulator.billing.api.resource import Resource
from simulator.billing.objects import Object
from simulator.billing.resources.invoicing.periods import Period
from simulator.billing.resources.invoicing.pricing import cost, describe, in_currency, product_name
from simulator.billing.store import Store

LINES = Resource(
    "line_item",
    links={
        "discounts": "discount",
        "discount_amounts.discount": "discount",
        "pretax_credit_amounts.discount": "discount",
        "pricing.price_details.price": "price",
        "subscription": "subscription",
    },
)


def pricing(price: Object, unit_amount: str | None) -> Object:
    details = {"price": price["id"], "product": price["product"]}
    return {"price_details": details, "type": "price_details", "unit_amount_decimal": unit_amount}


def own_pricing(store: Store, item: Object, unit_amount: str) -> Object:
    """The pricing of an item that names no price.

    Stripe makes a price up, and uses it again for equal items.
    """
    taxation = "".join(map(ascii, sorted(item.get("_taxation", {}).items())))
    product = f"prod_{store.token(ascii(item['description']) + taxation, 14)}"
    label = f"{product}:{item['currency']}:{unit_amount}"
    return pricing({"id": f"price_{store.token(label, 24)}", "product": product}, unit_amount)


def period_of(item: Object) -> Period:
    return Period(item["current_period_start"], item["current_period_end"])


def subscription_line(store: Store, subscription: Object, item: Object) -> Object:
    """The line for an item's current period, which is free during a trial."""
    price = in_currency(store, item["price"], subscription["currency"])
    quantity = item["quantity"] or 0
    if subscription["status"] == "trialing":
        amount, unit_amount, name = 0, "0", product_name(store, price)
        flexible = subscription["billing_mode"]["type"] == "flexible"
        text = f"Free trial for {quantity} × {name}" if flexible else f"Trial period for {name}"
    else:
        amount, unit_amount = cost(store, price, quantity), price["unit_amount_decimal"]
        text = describe(store, price, quantity)
    source = {
        "amount": amount,
        "currency": price["currency"],
        "description": text,
        "discountable": True,
        "discounts": item["discounts"],
        "metadata": subscription["metadata"],
        "period": period_of(item).as_json(),
        "pricing": pricing(price, unit_amount),
        "quantity": quantity,
    }
    return line_from(source, subscription=subscription["id"], subscription_item=item["id"])


def item_line(item: Object) -> Object:
    """The line for an invoice item. A proration counts as its subscription item's line."""
    owners = (item["parent"] or {}).get("subscription_details", {})
    credited = (item.get("proration_details") or {}).get("credited_items") or {}
    return line_from(
        item,
        invoice_item=item["id"],
        proration=item["proration"],
        proration_details={"credited_items": credited.get("invoice_line_item_details")},
        **owners,
    )


def origin(line: Object) -> Object:
    """The line's `invoice_item`, `proration` and the like, whichever kind of parent it has."""
    details: Object = line["parent"][line["parent"]["type"]]
    return details


def line_from(source: Object, **given: object) -> Object:
    """Make an invoice line from `source`, which has an invoice item's fields.

    `given` says what the line's parent is.
    """
    details = {
        "invoice_item": None,
        "proration": False,
        "proration_details": {"credited_items": None},
        "subscription": None,
    } | given
    type = "subscription_item_details" if "subscription_item" in given else "invoice_item_details"
    return {
        "id": None,
        "object": "line_item",
        "amount": source["amount"],
        "currency": source["currency"],
        "description": source["description"],
        "discount_amounts": [],
        "discountable": source["discountable"],
        "discounts": source["discounts"],
        "invoice": None,
        "livemode": False,
        "metadata": source["metadata"],
        "parent": {
            "invoice_item_details": None,
            "subscription_item_details": None,
            type: details,
            "type": type,
        },
        "period": source["period"],
        "pretax_credit_amounts": [],
        "pricing": source["pricing"],
        "quantity": source["quantity"],
        "quantity_decimal": str(source["quantity"]),
        "subtotal": source["amount"],
        "taxes": [],
    }


def lines_of(document: Object) -> list[Object]:
    """All the lines of an invoice or a credit note."""
    return [*document["lines"]["data"], *document["_more_lines"]]


def find_line(invoice: Object, id: str, param: str, status: int = 400) -> Object:
    for line in lines_of(invoice):
        if line["id"] == id:
            return line
    raise no_such("line item", id, param, status)


def show_lines(document: Object, lines: list[Object], url: str, shown: int = 10) -> None:
    document["lines"] = {
        "object": "list",
        "data": lines[:shown],
        "has_more": len(lines) > shown,
        "total_count": len(lines),
        "url": url,
    }
    document["_more_lines"] = lines[shown:]
