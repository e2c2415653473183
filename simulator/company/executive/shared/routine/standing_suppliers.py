"""Honest suppliers under contract, and the courtesies of every firm that the company knows."""

from simulator.company.base import HORIZON
from simulator.company.executive.cast import Person
from simulator.company.executive.drafts import Draft, Routine
from simulator.company.executive.shared.routine.notes import THIS_YEAR
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Table

_QUARTER = 91
_FEES = {
    "phones": (900, 2400),
    "storage": (300, 700),
    "training": (1200, 3000),
    "refreshments": (400, 1100),
    "small_service": (2500, 7000),
    "large_service": (20_000, 32_000),
}
"""The range of a quarter's fee, by service."""
_EVENTS = ("rise", "rise", "discount", "renewal", "renewal", "statement")
_COURTESIES = {
    **dict.fromkeys(
        (
            *(
                "receptionist",
                "feedback",
                "away",
                "open_day",
                "anniversary",
                "website",
                "phones_down",
            ),
            *("training_day", "award", "fundraiser", "visit", "contact_list", "apprentice", "logo"),
            *("car_park", "trade_show", "paperless", "umbrella", "volunteering", "mailing_list"),
        ),
        THIS_YEAR,
    ),
    "happy_new_year": (2, 8),
    "spring_holiday": (130, 142),
    "summer_hours": (150, 175),
    "autumn_holiday": (310, 320),
    "winter_closing": (338, 350),
}
"""The days on which each can come."""
_COURTESIES_A_YEAR = 21


def _supplier(d: Draft, service: str, layout: int, event: str) -> Person:
    """A contract of last year, a bill each quarter, and one event. Returns our contact."""
    firm, signed = d.firm(f"{service}_trade"), d.date(-270, -70)
    manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
    fee, cap, renews = d.money(*_FEES[service], 10), Percent(d.integer(4, 6)), signed + 4 * _QUARTER
    facts: Json = {"service": d.pick(service), "firm": firm, "renews": renews}
    facts["agreement"] = d.reference(d.choice(("SA", "AGR", "CT", "MSA")), 4)
    d.file("contract", manager, signed, type="contract", fee=fee, cap=cap, **facts)

    new_fee = fee
    if event == "rise":
        rise = Percent(d.between(1.5, cap - 0.5))
        new_fee = Money(fee * (1 + rise / 100))
        d.send(
            "rise", manager, renews - d.integer(45, 60), rise=rise, old=fee, new=new_fee, **facts
        )
    elif event == "discount":
        new_fee = Money(fee * d.between(0.92, 0.97), 10)
        d.file("discount", manager, renews - d.integer(20, 60), old=fee, new=new_fee, **facts)
    elif event == "renewal":
        letter = d.send("renewal", manager, renews - d.integer(50, 62), fee=fee, **facts)
        day = d.date(letter.day + 2)
        d.send(
            "renewing", "operations", day, reply_to=letter, on=d.date(day + 10), fee=fee, **facts
        )

    days = [day for day in range(signed, HORIZON - 10, _QUARTER) if day > -_QUARTER]
    shown, number, rows = d.choice(days[1:]), d.integer(10_000, 80_000), list[tuple[object, ...]]()
    for day in map(d.date, days):
        number += d.integer(90, 700)
        total = new_fee if day >= renews else fee
        bill: Json = {"number": str(number), "total": total, "due": day + 30}
        post = d.send if day == shown else d.file
        post(f"invoice_{layout}", clerk, day, type="invoice", until=day + 90, **bill, **facts)
        rows.append((day, f"Invoice {number}", total))
        if event == "statement" and day == days[2]:
            d.send(
                "statement", clerk, day + 14, type="statement", rows=Table(rows), **bill, **facts
            )
        rows.append((day + 28, "Payment, thank you", Money(-total)))
    return manager


def suppliers(d: Draft) -> None:
    """Courtesies come from these firms as from those of plots, so that one marks out neither."""
    deal = zip(d.shuffled(list(_FEES)), d.shuffled(_EVENTS), strict=True)
    managers = [_supplier(d, service, n, event) for n, (service, event) in enumerate(deal, 1)]
    for label in d.shuffled(list(_COURTESIES))[:_COURTESIES_A_YEAR]:
        d.start = day = d.date(*_COURTESIES[label])
        known = d.acquaintance()
        sender = known if known and d.chance(0.8) else d.choice(managers)
        d.send(label, sender, day, soon=d.date(day + 8, day + 20), few=d.integer(3, 8))


ROUTINE = (Routine(suppliers),)
