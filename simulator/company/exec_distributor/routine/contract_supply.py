"""Growers and packers under contract, whose loads, bills and rebates all agree."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from simulator.company.executive.cast import Person
from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Phrase, Table

_LINES = {
    "roots": (14, 19),
    "brassicas": (16, 22),
    "orchard": (24, 32),
    "frozen": (22, 30),
    "cured": (48, 66),
    "juice": (18, 26),
    "pastry": (28, 38),
    "oils": (34, 46),
    "prepared": (20, 28),
}
"""The range of a case's price, by line."""
_SUPPLIERS = 6
_EVENTS = ("whole", "whole", "whole", "short", "credited", "replaced", "early")
_HALF_YEARS = ((-183, 0), (1, 181))


@dataclass(frozen=True, slots=True)
class _Account:
    clerk: Person
    checker: Person
    terms: Json
    pallets: Iterator[int]
    """The size of each load. No two are equal, lest a bill look like a copy."""
    serial: int


def _load(d: Draft, account: _Account, day: int, event: str, *, ask: bool) -> tuple[Json, Money]:
    """An order, its delivery and its bill. Returns their facts and the net value of the goods."""
    terms, came = account.terms, d.date(day)
    price, per = terms["price"], terms["per"]
    pallets = next(account.pallets)
    cases, missing = pallets * per, d.integer(12, 60)
    got = cases - missing * (event in ("short", "credited"))
    billed = got if event == "short" else cases
    carriage = Money(terms["carriage"] + terms["extra"] * (event == "early"))
    day = d.date(came + 4, came + 9)
    facts: Json = terms | {
        "order": d.reference("PO"),
        "number": f"{terms['prefix']}-{account.serial + 17 * day}",
        "came": came,
        "dated": day,
        "due": d.date(day + terms["days"]),
        "pallets": pallets,
        "cases": cases,
        "got": got,
        "missing": missing,
        "billed": billed,
        "value": Money(cases * price),
        "net": Money(billed * price),
        "charged": carriage,
        "total": Money(billed * price + carriage),
        "credit": Money(missing * price),
        "payable": Money(got * price + carriage),
        "slot": Phrase("slot_early" if event == "early" else "slot_usual"),
    }
    if ask:
        d.send("proposal", "buyer", came - 24, places=d.date(came - 12), **facts)
    d.file("order", "buyer", came - 12, **facts)
    if event == "replaced":
        d.file("refusal", account.checker, came - 4, type="delivery_note", **facts)
    remark = Phrase("count_short" if got < cases else f"count_{event}")
    d.file("goods_in", account.checker, came, type="delivery_note", remark=remark, **facts)
    bill = d.file("invoice", account.clerk, day, type="invoice", **facts)
    if event == "credited":
        d.file("credit", account.clerk, day, type="invoice", note=d.reference("CN"), **facts)
    if event != "whole" or d.chance(0.15):
        d.file(f"checked_{event}", "payables", day + 1, reply_to=bill, **facts)
    return facts, Money(got * price)


def _supplier(d: Draft, line: str, checker: Person, turn: int) -> None:
    firm = d.firm(f"{line}_trade")
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    terms: Json = {
        "firm": firm,
        "goods": d.pick(line),
        "agreement": d.reference(d.choice(("SA", "TT", "GC", "CC")), 4),
        "prefix": d.choice(("SI", "INV", "IN")),
        "price": d.money(*_LINES[line], 0.05),
        "per": d.choice((72, 80, 96)) if line != "cured" else 60,
        "carriage": d.money(420, 980, 5),
        "extra": d.money(90, 240, 5),
        "days": d.choice((21, 28, 35)),
        "rate": Percent(d.choice((1.5, 2, 2.5, 3))),
    }
    threshold = d.money(70_000, 130_000, 5000)
    d.file("terms", manager, d.date(-300, -200), type="contract", threshold=threshold, **terms)
    audited = d.date(-120, -20)
    inspector, scheme = d.person("inspector", d.firm("certifier")), d.pick("scheme")
    for day in (audited, audited + 357):
        paper: Json = {"number": d.reference("CERT"), "until": day + 364, "scheme": scheme}
        d.file("certificate", inspector, day, type="notice", **paper, **terms)
    d.file("news", manager, d.date(-150, 340), **terms)

    most = min(26, int(78_000 / (terms["price"] * terms["per"])))
    sizes = iter(d.shuffled(range(max(most // 2, most - 12), most + 1)))
    account = _Account(clerk, checker, terms, sizes, d.integer(110_000, 890_000))
    asked = d.integer(2, 6)
    days = range(-110 + 11 * turn, 341, 66)
    loads = [
        _load(d, account, day + d.integer(-5, 0), event, ask=n == asked and day > 32)
        for n, (day, event) in enumerate(zip(days, d.shuffled(_EVENTS), strict=False))
    ]
    for first, last in _HALF_YEARS:
        needed, ends = threshold, d.date(first) + (last - d.date(first))
        if first > 0 and d.chance(0.6):
            needed = Money(threshold * d.between(0.7, 0.85), 5000)
            d.file("concession", manager, d.date(20, 120), ends=ends, threshold=needed, **terms)
        rows = [(f["dated"], f["number"], net) for f, net in loads if first <= f["dated"] <= last]
        total = Money(math.fsum(row[-1] for row in rows))
        d.file(
            "statement",
            clerk,
            d.date(last + 5, last + 25),
            type="statement",
            rows=Table(rows),
            total=total,
            ends=ends,
            threshold=needed,
            rebate=Money(total * terms["rate"] / 100),
            result=Phrase("rebate_earned" if total >= needed else "rebate_missed"),
            **terms,
        )


def suppliers(d: Draft) -> None:
    checkers = [d.person("checker") for _ in range(2)]
    for turn, line in enumerate(d.shuffled([*_LINES])[:_SUPPLIERS]):
        _supplier(d, line, checkers[turn % 2], turn)


ROUTINE = (Routine(suppliers),)
