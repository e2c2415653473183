"""Statements of resellers, affiliates, sales staff and a payment processor, which are right."""

import math

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Table

_QUARTER = 91
_LAST = 350


def _quarters(d: Draft) -> range:
    """A day in each quarter, starting in the last quarter of the archive."""
    return range(d.integer(-85, -15), _LAST, _QUARTER)


def reseller(d: Draft) -> None:
    firm, rate = d.firm("reseller_trade"), d.money(11, 16, 0.5)
    manager = d.person("director", firm)
    facts: Json = {"firm": firm, "agreement": d.reference("RSA", 4), "rate": rate}
    d.file("resale_terms", manager, d.date(-340, -190), type="contract", **facts)
    seats = {sector: d.integer(20, 130) for sector in d.picks("sector", d.integer(3, 5))}
    for day in _quarters(d):
        seats = {sector: count + d.integer(-2, 7) for sector, count in seats.items()}
        rows = Table((sector, count, Money(3 * rate * count)) for sector, count in seats.items())
        total = Money(3 * rate * sum(seats.values()))
        d.file("royalties", manager, day, type="statement", rows=rows, total=total, **facts)
    sector, user = d.choice(list(seats)), d.person("user", d.firm("end_user_trade"))
    facts |= {"number": d.reference("T"), "sector": sector.lower()}
    d.file("resold_ticket", user, d.date(10, 345), type="ticket", **facts)


def affiliate(d: Draft) -> None:
    firm, reward = d.firm("affiliate_trade"), d.money(120, 190, 10)
    facts: Json = {"firm": firm, "partner": d.reference("AFF", 4), "reward": reward}
    signed = d.date(-330, -190)
    d.file("affiliate_terms", "marketing", signed, type="contract", **facts)
    d.file("introduction", d.person("founder", firm), signed + 6, **facts)
    for day in _quarters(d):
        count = d.integer(25, 130)
        facts |= {"count": count, "total": Money(count * reward), "payday": d.date(day + 18)}
        d.file("payout", "marketing", day, type="statement", **facts)
    d.file(
        "referral_check", "finance", d.date(60, 345), type="report", most=d.integer(2, 4), **facts
    )


def commission(d: Draft) -> None:
    rate, signed = Percent(d.integer(8, 12)), d.date(-300, -200)
    facts: Json = {"seller": d.person("seller"), "plan": d.reference("SCP", 3), "rate": rate}
    d.file("commission_plan", "people", signed, type="contract", **facts)
    d.file("plan_change", "finance", signed + 20, type="notice", **facts)
    for day in _quarters(d):
        sold = [(kind, d.money(14_000, 58_000, 100)) for kind in d.picks("business", 3)]
        total = math.fsum(value for _, value in sold)
        facts |= {"rows": Table(sold), "total": Money(total), "award": Money(total * rate / 100)}
        d.file("attainment", "sales", day, type="statement", payday=d.date(day + 16), **facts)


def direct_debits(d: Draft) -> None:
    firm, rate = d.firm("processor_trade"), Percent(d.between(0.8, 1.3))
    clerk = d.person("account_manager", firm)
    facts: Json = {"firm": firm, "merchant": d.reference("MID", 6), "rate": rate}
    d.file("debit_terms", clerk, d.date(-340, -120), type="contract", **facts)
    d.file("debit_notice", clerk, d.date(20, 330), type="notice", **facts)
    for day in range(d.integer(-58, -52), _LAST, 30):
        taken, returned = d.money(38_000, 62_000), d.money(150, 900)
        fees = Money(taken * rate / 100)
        facts |= {"taken": taken, "returned": returned, "fees": fees}
        d.file("debits", clerk, day, type="statement", net=Money(taken - returned - fees), **facts)


def refunds(d: Draft) -> None:
    lines = [(reason, d.integer(6, 34)) for reason in d.picks("refund_reason", 3)]
    rows = Table((reason, count, d.money(60 * count, 210 * count)) for reason, count in lines)
    total = Money(math.fsum(row[2] for row in rows))
    d.file("refund_report", "payables", d.start, type="report", rows=rows, total=total)


ROUTINE = (
    Routine(reseller, (2, 2)),
    Routine(affiliate, (2, 2)),
    Routine(commission),
    Routine(direct_debits),
    Routine(refunds, days=range(-54, _LAST, 61)),
)
