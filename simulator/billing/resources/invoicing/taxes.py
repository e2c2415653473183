"""The tax on lines: worked out for each line and rate, after discounts, and then added up."""

from fractions import Fraction

from simulator.billing.api.errors import StripeError
from simulator.billing.api.fields import BOOLEAN, choice
from simulator.billing.api.forms import Revised, required
from simulator.billing.objects import Object
from simulator.billing.resources.invoicing.discounts import net_amount
from simulator.billing.resources.invoicing.lines import origin
from simulator.billing.resources.invoicing.pricing import nearest
from simulator.billing.resources.invoicing.standing import items_of
from simulator.billing.store import Store

_EXEMPTIONS = {"exempt": "customer_exempt", "reverse": "reverse_charge"}


AUTOMATIC = {
    "enabled": required(Revised(BOOLEAN, choice("false", "False", unsupported=["true", "True"]))),
    "liability": {"type": required(choice("self", unsupported=["account"]))},
}


def set_automatic(billed: Object, params: Object) -> None:
    """Stripe Tax levies nothing for an account that is registered nowhere, as the twin's are."""
    if "automatic_tax" in params:
        is_on = params["automatic_tax"].get("enabled") is True
        billed["automatic_tax"].update(enabled=is_on, liability={"type": "self"} if is_on else None)
    if billed["automatic_tax"]["enabled"] and billed["default_tax_rates"]:
        message = "Tax rates cannot be set by hand while `automatic_tax[enabled]` is true."
        raise StripeError(message, param="default_tax_rates")


def is_located(customer: Object) -> bool:
    addresses = (customer["address"], (customer["shipping"] or {}).get("address"))
    return any(address and address["country"] for address in addresses)


def require_location(store: Store, id: str, billed: Object) -> None:
    """Refuse automatic tax for a customer whose location is not known.

    `billed` is an invoice, or a request's parameters, which may turn automatic tax on.
    """
    customer = billed.get("automatic_tax", {}).get("enabled") is True and store.get("customer", id)
    if customer and not is_located(customer):
        raise StripeError(
            "The customer's location isn't recognized. Set a valid customer address in order to "
            "automatically calculate tax.",
            code="customer_tax_location_invalid",
        )


def levied(amount: int, rates: list[Object], exempt: str = "none") -> list[Object]:
    """Each rate's tax. All apply to what is left of the amount without its inclusive taxes.

    `exempt` is a customer's `tax_exempt`.
    """
    shares = [Fraction(str(rate["percentage"])) / 100 for rate in rates]
    pairs = list(zip(rates, shares, strict=True))
    inside = [share for rate, share in pairs if rate["inclusive"]]
    exact = Fraction(amount) / (1 + sum(inside))
    taxable = amount - sum(nearest(exact * share) for share in inside)
    return [
        {
            "amount": 0
            if exempt in _EXEMPTIONS
            else nearest(share * (exact if rate["inclusive"] else taxable)),
            "tax_behavior": "inclusive" if rate["inclusive"] else "exclusive",
            "tax_rate_details": {"tax_rate": rate["id"]},
            "taxability_reason": _EXEMPTIONS.get(exempt, "not_available"),
            "taxable_amount": taxable,
            "type": "tax_rate_details",
        }
        for rate, share in pairs
    ]


def with_tax(line: Object) -> int:
    """What the customer pays for a line. One who is exempt is spared its inclusive taxes too."""
    if line["taxes"] and line["taxes"][0]["taxability_reason"] in _EXEMPTIONS.values():
        return int(line["taxes"][0]["taxable_amount"])
    return net_amount(line) + total(line["taxes"], "exclusive")


def total(taxes: list[Object], behavior: str | None = None) -> int:
    return sum(tax["amount"] for tax in taxes if behavior in (None, tax["tax_behavior"]))


def totals(lines: list[Object]) -> list[Object]:
    """What each rate levied on all the lines together."""
    sums: dict[str, Object] = {}
    for tax in (tax for line in lines for tax in line["taxes"]):
        blank = tax | {"amount": 0, "taxable_amount": 0}
        summed = sums.setdefault(tax["tax_rate_details"]["tax_rate"], blank)
        summed["amount"] += tax["amount"]
        summed["taxable_amount"] += tax["taxable_amount"]
    return list(sums.values())


def rates_of(store: Store, taxes: list[Object]) -> list[Object]:
    return [store.load("tax_rate", tax["tax_rate_details"]["tax_rate"]) for tax in taxes]


def follow_items(invoice: Object, subscription: Object) -> None:
    """Have a new invoice remember the rates of the subscription's items, as they are now."""
    rates = {item["id"]: item["tax_rates"] for item in items_of(subscription) if item["tax_rates"]}
    if rates:
        invoice["_item_rates"] = rates


def apply(store: Store, invoice: Object, lines: list[Object], exempt: str) -> int:
    """Fill in each line's taxes, by its own rates or else the invoice's.

    Returns the inclusive tax within the subtotal, from which shared discounts are not yet taken.
    """
    included = 0
    for line in lines:
        if id := origin(line)["invoice_item"]:
            own = store.load("invoiceitem", id)["tax_rates"]
        else:
            own = invoice.get("_item_rates", {}).get(origin(line)["subscription_item"])
        line["taxes"] = []
        if rates := own or invoice["default_tax_rates"]:
            line["taxes"] = levied(net_amount(line), rates, exempt)
            own_discounts = line["discount_amounts"][: len(line["discounts"])]
            amount = net_amount(line | {"discount_amounts": own_discounts})
            included += total(levied(amount, rates), "inclusive")
    return included
