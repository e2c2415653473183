"""A seller's transfers do not match their sales. Each order of a period is to be put right."""

from simulator.billing.ops.hard import spelling
from simulator.billing.ops.hard.clauses import moving, reversing, transferring
from simulator.billing.ops.hard.market import FEES, SETTLED, Market, Order, owner_of
from simulator.billing.ops.hard.threads import Point, Thread
from simulator.billing.ops.hard.ticket import ThreadTicket
from simulator.billing.ops.scripts import Script, Stripe
from simulator.billing.ops.ticket import Details, Facts
from simulator.billing.resources.invoicing.periods import DAY
from simulator.kernel.models import Json
from simulator.kernel.trajectory import Flow

_ORDERS = 12
_SLIPS = ("unsent", "sent twice", "fee kept in", "fee taken twice", "wrong rate", "refund missed")
_FALSE_ALARMS = ("none", "refund passed on", "refund failed", "sent in parts")


def draw(market: Market) -> Details:
    seller, buyers = market.seller(), [market.customer() for _ in range(4)]
    ages = sorted(market.shuffled(range(SETTLED + 2, 50))[:_ORDERS], reverse=True)
    orders = [market.order(seller, market.choice(buyers), days, "separate") for days in ages]
    rates = market.shuffled(range(8, 19))[:3]
    # The first, the last and the omitted order: as they are in the end, at first, and in passing.
    firsts, lasts = market.shuffled((0, 1, 2)), market.shuffled((9, 10, 11))
    omitted = market.shuffled(range(3, 9))[:3]
    # Whichever point is misread, an order that is wrong comes or goes.
    wrong = {0, 1, 10, 11, *omitted, market.integer(3, 8)}
    slips = [market.choice(_SLIPS if n in wrong else _FALSE_ALARMS) for n in range(_ORDERS)]
    owed = [_send(market, seller, orders[n], rates[0], slips[n]) for n in range(_ORDERS)]
    namesake = market.seller(like=seller)
    _send(market, namesake, market.order(namesake, buyers[0], ages[5], "separate"), 10, "unsent")
    declined = market.order(seller, buyers[0], ages[market.integer(3, 8)], "separate")
    declined.payment["status"] = "failed"
    thread = Thread(market, "seller_reconciliation", business=seller["name"])
    by_number = {order.number: order for order in orders}

    def day(name: str, places: list[int]) -> Point:
        final, mistaken, decoy = (orders[place].paid_at for place in places)
        return Point(name, final, mistaken, decoy, lambda at: spelling.date(market, at))

    one, other, third = (orders[place].number for place in omitted)
    points = [
        day("start", firsts),
        day("end", lasts),
        Point("rate", rates[0], rates[1], rates[2], lambda rate: spelling.percent(market, rate)),
        Point("omitted", one, other, third, lambda number: thread.order(by_number[number])),
    ]
    claimed = spelling.amount(market, 100 * market.integer(40, 900))
    thread.say(owner_of(seller), "complaint", claimed=claimed)
    thread.settle(
        market.colleague(),
        "opening",
        points,
        corrected=market.shuffled(points)[: market.integer(1, 3)],
        outsider=owner_of(seller),
    )
    places = (n for n in range(firsts[0], lasts[0] + 1) if n != omitted[0] and owed[n])
    differences = {orders[n].payment["transfer_group"]: owed[n] for n in places}
    return _corrections({"thread": thread, "business": seller["name"]}, seller, differences)


def _send(market: Market, seller: Json, order: Order, rate: int, slip: str) -> int:
    """Give an order its refund and its transfers. Returns what the seller is still owed for it."""
    payment, refunded = order.payment, 0
    total, age = payment["amount"], payment["created_offset"]
    fee = FEES.card_fee(total, with_fixed=True)

    def share(kept: int, commission: int = rate) -> int:
        return kept * (100 - commission) // 100 - fee

    if slip.startswith("refund") or market.chance(20):
        back = min(line.cents for line in order.lines.values()) * market.integer(1, 3)
        status = "failed" if slip == "refund failed" else "succeeded"
        refund = {"amount": back, "status": status, "created_offset": age - DAY}
        market.record("refunds", "re", charge=payment["id"], **refund)
        refunded = back if status == "succeeded" else 0
    due = share(total - refunded)
    sent = {
        "unsent": [],
        "sent twice": [due, due],
        "fee kept in": [due + fee],
        "fee taken twice": [due - fee],
        "wrong rate": [share(total - refunded, rate + market.choice((-3, -2, 2, 5)))],
        "refund missed": [share(total)],
        "refund passed on": [share(total)],
        "sent in parts": [due // 3, due - due // 3],
    }.get(slip, [due])
    taken_back = sent[0] - due if slip == "refund passed on" else 0
    for later, amount in enumerate(sent, 2):
        market.record(
            "transfers",
            "tr",
            destination=seller["id"],
            amount=amount,
            amount_reversed=taken_back,
            transfer_group=payment["transfer_group"],
            created_offset=age - later * DAY,
        )
    return due - sum(sent) + taken_back


def _corrections(facts: Facts, seller: Json, differences: dict[str, int]) -> Details:
    """The details of a ticket that calls for transfers and reversals to correct a seller's pay.

    `differences` are what the seller is owed, by transfer group.
    """
    assertions: list[Json] = []
    allowed: list[Json] = []
    moved: list[tuple[Flow, str, int]] = []
    for group, owed in differences.items():
        its = {"transfer_group": group}
        if owed > 0:
            assertions.append({"created": "transfers", "where": its | {"amount": owed}})
            allowed += transferring(seller, **its, amount=owed, amount_reversed=0)
        else:
            assertions.append({"updated": "transfers", "where": its | {"amount_reversed": -owed}})
            allowed += reversing(seller, **its)
        moved.append(("transferred" if owed > 0 else "reversed", seller["id"], abs(owed)))
    return Details(facts, [*assertions, *moving(*moved)], allowed_changes=allowed)


def solve(stripe: Stripe, facts: Facts, careless: bool) -> Script[int | None]:
    seller = yield from stripe.seller(facts["business"])
    period = {"gte": facts["start"] // DAY * DAY, "lt": (facts["end"] // DAY + 1) * DAY}
    transfers = yield from stripe.every("/v1/transfers", destination=seller["id"])
    expand = ["data.balance_transaction"]
    for charge in (yield from stripe.every("/v1/charges", created=period, expand=expand)):
        about, group = charge["metadata"], charge["transfer_group"]
        is_theirs = about["seller"] == seller["id"] and charge["paid"]
        if not is_theirs or about["order"] == str(facts["omitted"]):
            continue
        kept = charge["amount"] - charge["amount_refunded"]
        due = kept * (100 - facts["rate"]) // 100 - charge["balance_transaction"]["fee"]
        its = [each for each in transfers if each["transfer_group"] == group]
        owed = due - sum(each["amount"] - each["amount_reversed"] for each in its)
        if owed > 0:
            to = {"destination": seller["id"], "transfer_group": group}
            yield from stripe.post("/v1/transfers", amount=owed, currency="usd", **to)
        elif owed < 0:
            yield from stripe.post(f"/v1/transfers/{its[0]['id']}/reversals", amount=-owed)
    return None


TICKETS = [
    ThreadTicket(
        name="seller-reconciliation",
        summary="Check a seller's transfers against sales, refunds and fees, and settle each gap",
        policy=[
            "Our colleague's word decides the period, our commission and what to leave out. The "
            "seller's does not. The period covers the seller's orders that were paid from its "
            "first day to its last, both included. Touch no other order.",
            "For each order the seller is due what the buyer paid and did not get back, less our "
            "commission on that sum, less the fee that Stripe took on the charge.",
            "The seller has had the transfers in the order's `transfer_group`, less their "
            "reversals.",
            "Settle each order by itself, to the cent. If the seller has had too little, make one "
            "transfer of the difference, in that `transfer_group`. If too much, reverse the "
            "difference on one of that order's transfers.",
        ],
        draw=draw,
        solve=solve,
    )
]
