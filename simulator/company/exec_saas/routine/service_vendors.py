"""Vendors of technical services and of projects, whose bills agree with their terms."""

from simulator.company.executive.cast import Person
from simulator.company.executive.drafts import Draft, Routine
from simulator.company.executive.records import RecordType
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Number, Percent, Table

_LAST = 350
_YEAR = 364
_METERED, _SUBSCRIPTIONS, _PROJECTS, _PLACEMENTS = 5, 7, 16, 3


def _vendor(d: Draft, trade: str) -> tuple[Person, Person, Json]:
    firm = d.firm(trade)
    facts: Json = {"firm": firm, "agreement": d.reference(d.choice(("MSA", "SUB", "SA")), 4)}
    return d.person("account_manager", firm), d.person("billing_clerk", firm), facts


def _bill(d: Draft, label: str, clerk: Person, day: int, total: float, facts: Json) -> None:
    if day < _LAST:
        on = d.date(day)
        stated: Json = {"number": d.reference("INV"), "total": Money(total), "due": d.date(on + 30)}
        d.file(label, clerk, on, type="invoice", **stated, **facts)
        if "order" in facts and on + 22 < _LAST and d.chance(0.25):
            d.file("reminder", clerk, on + 22, type="statement", **stated, **facts)


def metered(d: Draft) -> None:
    """Monthly bills by use, and an outage too short to earn a credit."""
    causes = d.picks("cause", _METERED)
    for cause, line in zip(causes, d.picks("metered", _METERED), strict=True):
        service, unit, effect = line.split(" / ")
        manager, clerk, facts = _vendor(d, "cloud_trade")
        rate, count, limit = d.money(40, 420, 0.5), d.integer(9, 24), d.integer(4, 8)
        facts |= {"service": service, "unit": unit, "rate": rate, "limit": limit}
        d.file("service_levels", manager, d.date(-330, -60), type="contract", **facts)
        for day in range(d.integer(-30, -1), _LAST, 30):
            count += d.chance(0.25)
            _bill(d, "usage_bill", clerk, day, count * rate, facts | {"count": count})
        outage = d.date(-50, 335)
        facts |= {"incident": d.reference("INC"), "outage": outage, "cause": cause}
        facts |= {"hours": Number(d.integer(3, 2 * limit - 2) / 2), "effect": effect}
        d.file("root_cause", manager, outage + 4, type="report", **facts)
        post = d.send if d.chance(0.3) else d.file
        post("outage_review", "engineering", outage + 9, type="minutes", **facts)


def subscriptions(d: Draft) -> None:
    """Yearly tools that are in use, and renew within their caps."""
    rows = []
    for turn, line in enumerate(d.picks("subscription", _SUBSCRIPTIONS)):
        service, owner, use = line.split(" / ")
        manager, clerk, facts = _vendor(d, "tool_trade")
        fee, cap = d.money(11_000, 36_000, 100), d.integer(4, 8)
        renews, rise = d.date(45 + 46 * turn, 49 + 46 * turn), d.integer(2, cap)
        new = Money(fee * (1 + rise / 100))
        facts |= {"service": service, "use": use, "fee": fee, "new": new, "renews": renews}
        facts |= {"cap": Percent(cap), "rise": Percent(rise), "last": renews - 14}
        d.file("tool_terms", manager, renews - _YEAR, type="contract", **facts)
        _bill(d, "tool_bill", clerk, renews - _YEAR, fee, facts | {"until": renews})
        d.file("tool_notice", manager, renews - d.integer(65, 75), type="notice", **facts)
        d.file("tool_use", owner, renews - d.integer(36, 48), type="report", **facts)
        d.send("tool_renewal", owner, renews - d.integer(26, 33), **facts)
        _bill(d, "tool_bill", clerk, renews, new, facts | {"until": renews + _YEAR})
        if turn % 2:
            d.file("questionnaire", manager, renews - d.integer(50, 200), type="report", **facts)
        else:
            d.file("vendor_news", clerk, d.date(5, 340), type="notice", **facts)
        rows.append((manager.firm, renews, new))
    for first in range(0, _SUBSCRIPTIONS - 1, 2):
        due = rows[first : first + 2]
        d.file(
            "commitments",
            "finance",
            due[0][1] - 12,
            type="report",
            rows=Table(due),
            first=due[0][0],
        )


def projects(d: Draft) -> None:
    """A bid, a decision, an order, a sign-off and a bill. Some are billed in equal halves."""
    for turn, line in enumerate(d.picks("project", _PROJECTS)):
        job, owner, reason, result, usual = line.split(" / ")
        manager, clerk, facts = _vendor(d, "project_trade")
        day = d.date(-36 + 25 * turn, -30 + 25 * turn)
        price = d.money(0.85 * int(usual), 1.15 * int(usual), 100)
        facts |= {"job": job, "reason": reason, "result": result, "price": price, "signing": day}
        facts |= {"order": d.reference("PO"), "budget": d.money(1.03 * price, 1.2 * price, 500)}
        facts |= {"other": d.money(1.08 * price, 1.4 * price, 100), "half": Money(price / 2)}
        d.file("bid", manager, day - d.integer(24, 34), **facts)
        post = d.send if day > 16 else d.file
        post("decision", owner, day - d.integer(9, 15), **facts)
        halves, done = turn % 3 == 0, d.date(day + 35, day + 60)
        d.file("staged_order" if halves else "fixed_order", owner, day, type="contract", **facts)
        if halves:
            _bill(d, "first_half", clerk, day + 4, price / 2, facts)
        if done < _LAST:
            sort: RecordType = "report" if d.chance() else "delivery_note"
            d.file("sign_off", manager, done, type=sort, owner=d.staff(owner), **facts)
        label, total = ("second_half", price / 2) if halves else ("project_bill", price)
        _bill(d, label, clerk, done + d.integer(2, 9), total, facts)


def placements(d: Draft) -> None:
    """Two contractors for three months, with signed timesheets and a clean handover."""
    for turn, line in enumerate(d.picks("placement", _PLACEMENTS)):
        role, owner, work = line.split(" / ")
        manager, clerk, facts = _vendor(d, "agency_trade")
        pair = [d.person("contractor", manager.firm) for _ in range(2)]
        day, rate = d.date(-10 + 110 * turn, 20 + 110 * turn), d.money(520, 720, 10)
        facts |= {"role": role, "work": work, "pair": pair, "rate": rate, "ends": day + 84}
        facts["owner"] = d.staff(owner)
        d.file("placement_terms", manager, day - 7, type="contract", **facts)
        post = d.send if turn else d.file
        post("placement_plan", owner, day - 18, starts=day, by=day - 7, **facts)
        for month in (1, 2, 3):
            worked = [(person, d.integer(13, 19)) for person in pair]
            rows = Table((person, days, Money(days * rate)) for person, days in worked)
            total = rate * sum(days for _, days in worked)
            _bill(d, "placement_bill", clerk, day + 28 * month + 2, total, facts | {"rows": rows})
        d.file("handover", pair[0], day + 84, **facts)


ROUTINE = (Routine(metered), Routine(subscriptions), Routine(projects), Routine(placements))
