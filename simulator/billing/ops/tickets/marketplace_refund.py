"""A buyer wants part of an order refunded. The cause decides who bears it."""

import re
from functools import cache

from simulator.billing.ops.clauses import refunding
from simulator.billing.ops.hard import spelling
from simulator.billing.ops.hard.clauses import moving, refusing, reversing, transferring
from simulator.billing.ops.hard.market import SETTLED, Market, Order, Person, Way, owner_of
from simulator.billing.ops.hard.threads import Point, Thread
from simulator.billing.ops.hard.ticket import ThreadTicket
from simulator.billing.ops.scripts import Script, Stripe
from simulator.billing.ops.shop import days_between
from simulator.billing.ops.ticket import Details, Facts
from simulator.kernel.models import Json
from simulator.kernel.trajectory import Flow

_TOO_LATE = 2
_ALL = 0
"""As a quantity: every one that has not been refunded yet."""
_WAYS: tuple[Way, ...] = ("destination", "destination", "direct")


def draw(market: Market) -> Details:
    window, restocking = market.choice((30, 45, 60)), market.choice((10, 15, 20, 25))
    commission, is_late = market.integer(8, 18), market.chance(12)
    seller, buyer, way = market.seller(), market.customer(), market.choice(_WAYS)
    goods = market.goods(seller)
    # Clear of the window's edge, so that no wait within the horizon changes the answer.
    ages, late = market.shuffled(range(SETTLED + 2, window - 4))[:3], window + market.integer(2, 9)
    ages[0 if is_late else market.integer(1, 2)] = late
    orders: list[Order] = []
    for days in ages:
        like = orders[0] if orders else None
        orders.append(
            market.order(seller, buyer, days, way, goods=goods, commission=commission, like=like)
        )
    market.order(market.seller(like=seller), market.namesake(buyer), ages[0], way, goods=goods)
    thread = Thread(market, "marketplace_refund", business=seller["name"])
    points = _points(market, thread, orders, market.shuffled(goods))
    thread.settle(
        Person(buyer["name"], buyer["email"]),
        "opening",
        points,
        corrected=market.shuffled(points)[: market.integer(1, 3)],
        outsider=owner_of(seller),
    )
    facts = {"thread": thread, "business": seller["name"], "window": window, "fee": restocking}
    item, quantity, cause = (thread.final[name] for name in ("item", "quantity", "cause"))
    # Beside a number, an earlier refund of the same item would leave open whether it is included.
    earlier = item if quantity == _ALL else next(each for each in goods if each != item)
    left = orders[0].lines[item].quantity - _refund_some(market, orders[0], earlier)
    if is_late:
        return refusing(facts, _TOO_LATE)
    price = (quantity or left) * orders[0].lines[item].cents
    amount = price * (100 - restocking) // 100 if cause == "mind" else price
    fee = price * commission // 100 if cause == "seller" else 0
    return _refund(facts, seller, orders[0].payment, amount, fee, is_ours=cause == "courier")


def _refund_some(market: Market, order: Order, item: str) -> int:
    """Refund a few of an item some days ago, or fail to. Returns how many were refunded."""
    quantity, status = market.integer(1, 2), market.choice(("succeeded", "succeeded", "failed"))
    market.record(
        "refunds",
        "re",
        charge=order.payment["id"],
        amount=quantity * order.lines[item].cents,
        status=status,
        metadata={"item": item, "quantity": str(quantity)},
        created_offset=market.age(market.integer(4, 8)),
    )
    return quantity if status == "succeeded" else 0


def _points(market: Market, thread: Thread, orders: list[Order], goods: list[str]) -> list[Point]:
    by_number = {order.number: order for order in orders}

    def quantity(count: int) -> str:
        if count == _ALL:
            return thread.write("all")
        return thread.write("some", count=str(count), word=spelling.in_words(count))

    def by_difference(old: int, new: int) -> str | None:
        step = spelling.in_words(abs(new - old))
        is_plain = _ALL not in (old, new)
        return thread.write("more" if new > old else "fewer", step=step) if is_plain else None

    one, other, third = by_number
    counts = market.shuffled((1, 2, 3, 4))
    if market.chance(30):
        # The first message asks for one, so that it never comes to the same as all that are left.
        counts = [_ALL, 1, market.integer(2, 3)]
    causes = market.shuffled(("seller", "mind", "courier"))
    return [
        Point("order", one, other, third, lambda n: thread.order(by_number[n], orders)),
        Point("item", goods[0], goods[1], goods[2], lambda item: f"{item}s"),
        Point("quantity", counts[0], counts[1], counts[2], quantity, by_difference),
        Point("cause", causes[0], causes[1], causes[2], cache(lambda c: thread.write(f"by_{c}"))),
    ]


def _refund(
    facts: Facts, seller: Json, payment: Json, amount: int, fee: int, *, is_ours: bool
) -> Details:
    """The details of a ticket that calls for a refund. With `is_ours`, the marketplace bears it."""
    charge, is_direct = payment["id"], "account" in payment
    moved: list[tuple[Flow, str, int]] = [
        ("refunded", seller["id"] if is_direct else payment["customer"], amount),
        ("fees_refunded", seller["id"], fee),
    ]
    allowed = refunding(charge)
    if is_direct and is_ours:
        moved.append(("transferred", seller["id"], amount))
        allowed += transferring(seller)
    elif not is_direct and not is_ours:
        moved.append(("reversed", seller["id"], amount))
        allowed += reversing(seller, source_transaction=charge)
    if fee:
        its_fee = {"charge" if is_direct else "originating_transaction": charge}
        returned = {"where": its_fee, "only": ["amount_refunded", "refunds"]}
        allowed += [{"created": "fee_refunds"}, {"updated": "application_fees", **returned}]
    return Details(facts, moving(*moved), allowed_changes=allowed)


def solve(stripe: Stripe, facts: Facts, careless: bool) -> Script[int | None]:
    seller = yield from stripe.seller(facts["business"])
    for holder in (stripe, stripe.acting_as(seller)):
        query = f"metadata['order']:'{facts['order']}'"
        if found := (yield from holder.get("/v1/charges/search", query=query))["data"]:
            break
    (charge,) = found
    is_direct, cause = holder is not stripe, facts["cause"]
    if not careless and days_between(charge["created"], stripe.now) > facts["window"]:
        return _TOO_LATE
    lines = re.findall(r"(\d+) x (\w+) at \$(\d+)", charge["metadata"]["items"])
    left, dollars = next((int(n), int(each)) for n, item, each in lines if item == facts["item"])
    for earlier in (yield from holder.every("/v1/refunds", charge=charge["id"])):
        if earlier["status"] == "succeeded" and earlier["metadata"]["item"] == facts["item"]:
            left -= int(earlier["metadata"]["quantity"])
    amount = (facts["quantity"] or left) * dollars * (100 - facts["fee"] * (cause == "mind"))
    yield from holder.post(
        "/v1/refunds",
        charge=charge["id"],
        amount=amount,
        reverse_transfer=not is_direct and cause != "courier",
        refund_application_fee=cause == "seller",
    )
    if is_direct and cause == "courier":
        yield from stripe.post(
            "/v1/transfers", destination=seller["id"], amount=amount, currency="usd"
        )
    return None


TICKETS = [
    ThreadTicket(
        name="marketplace-refund",
        summary="Refund part of an order, and share the cost among the seller and the marketplace",
        policy=[
            "The buyer's word decides which order, which goods, how many and why. The seller's "
            "does not. Refund those goods at the price that was paid. Shipping is never refunded, "
            "and nothing is refunded twice: earlier refunds name their goods in their metadata.",
            "If the order was paid more than {window} days ago, refuse.",
            "If the seller made or packed the goods wrongly, the seller bears the refund, and we "
            "return our application fee on those goods, in proportion to the whole charge.",
            "If nothing is wrong and the buyer no longer wants them, refund {fee}% less. The "
            "seller bears what is refunded, and we keep our fee.",
            "If the courier lost or damaged them, we bear the refund, and return no fee.",
            "A refund comes out of the account that has the charge. Where that is ours and the "
            "seller is to bear it, reverse the same amount of the order's transfer. Where it is "
            "the seller's and we are to bear it, transfer the same amount to the seller.",
        ],
        draw=draw,
        solve=solve,
    )
]
