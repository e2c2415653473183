"""Honest purchases: an order, a paper that shows it was met, and an invoice that matches both."""

from collections.abc import Iterator
from itertools import cycle

from simulator.company.executive.dates import Date
from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money

_LAST_YEAR, _THIS_YEAR = (-330, -110), (-20, 270)
_GOODS = {"cheap_goods": ((18, 60), (20, 90)), "dear_goods": ((450, 1400), (4, 14))}
"""The range of the price of one, and of how many are bought."""


def _jobs(d: Draft, key: str, this_year: int) -> Iterator[tuple[str, Date]]:
    """Different things to buy, and when each is ordered. The first is last year's."""
    for turn, job in enumerate(d.picks(key, 1 + this_year)):
        yield job, d.date(*(_THIS_YEAR if turn else _LAST_YEAR))


def works(d: Draft) -> None:
    """A job at a fixed price. One of this year's has an agreed extra, and one a deposit."""
    turns = cycle(d.shuffled(("plain", "extra", "deposit")))
    for job, day in _jobs(d, "works_job", 2):
        firm, turn = d.firm("works_trade"), next(turns)
        lead, clerk = d.person("director", firm), d.person("billing_clerk", firm)
        price, done = d.money(20_000, 62_000, 50), d.date(day + 35, day + 55)
        facts: Json = {"job": job, "firm": firm, "order": d.reference("PO"), "price": price}
        d.send("works_proposal", "operations", day - 8, signing=day, **facts)
        d.file("works_contract", lead, day, type="contract", finish=done + 7, **facts)
        total, bill = price, d.date(done + 2, done + 8)
        if turn == "extra":
            facts["extra"] = d.money(0.03 * price, 0.09 * price, 10)
            total = Money(price + facts["extra"])
            d.file("works_variation", "operations", day + 16, total=total, **facts)
        elif turn == "deposit":
            facts["deposit"] = Money(0.2 * price)
            total = Money(price - facts["deposit"])
            d.file("works_receipt", clerk, day + 7, type="statement", total=total, **facts)
        d.file("works_done", "operations", done, type="report", **facts)
        facts |= {"number": d.reference("INV"), "total": total, "due": bill + 30}
        d.send(f"works_invoice_{turn}", clerk, bill, type="invoice", **facts)


def advice(d: Draft) -> None:
    """Work by the day, which comes in under its limit."""
    for job, day in _jobs(d, "advice_job", 2):
        firm, rate, days = d.firm("advice_trade"), d.money(850, 1400, 25), d.integer(9, 28)
        lead, clerk = d.person("adviser", firm), d.person("billing_clerk", firm)
        first, done = d.integer(3, days - 4), d.date(day + 50, day + 70)
        facts: Json = {"job": job, "order": d.reference("ENG", 4), "rate": rate, "days": days}
        d.file("engagement", lead, day, type="contract", most=days + d.integer(0, 4), **facts)
        d.file("timesheet", lead, done, type="report", first=first, rest=days - first, **facts)
        facts |= {"number": d.digits(5), "total": Money(days * rate), "due": d.date(done + 3) + 30}
        d.send("advice_invoice", clerk, done + 3, type="invoice", **facts)


def goods(d: Draft) -> None:
    for key, (prices, counts) in _GOODS.items():
        for item, day in _jobs(d, key, 1):
            firm, price, count = d.firm("goods_trade"), d.money(*prices, 0.5), d.integer(*counts)
            clerk, came = d.person("billing_clerk", firm), d.date(day + 21, day + 30)
            facts: Json = {"item": item, "firm": firm, "order": d.reference("PO"), "count": count}
            facts |= {"price": price, "total": Money(count * price), "note": d.reference("DN")}
            d.file("order", "operations", day, type="contract", **facts)
            d.file("delivery", d.person("dispatcher", firm), came, type="delivery_note", **facts)
            bill = d.date(came + 1, came + 6)
            facts |= {"number": d.reference("SI", 6), "due": bill + 30}
            d.send("goods_invoice", clerk, bill, type="invoice", **facts)


ROUTINE = (Routine(works), Routine(advice), Routine(goods))
