"""Hauliers, equipment pools and the vans, whose bills agree with our own records."""

import math

from simulator.company.executive.dates import Date
from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Phrase, Table

_VANS = 6


def _clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def hauliers(d: Draft) -> None:
    for turn, run in enumerate(d.picks("run", 2)):
        firm = d.firm("haulier")
        manager, clerk = d.person("account_manager", firm), d.person("billing_clerk", firm)
        trip, rate, free = d.money(520, 840, 5), d.money(48, 76, 2), d.integer(1, 2)
        cap, booked = Percent(d.integer(6, 8)), 60 * d.integer(8, 12)
        terms: Json = {"firm": firm, "run": run, "trip": trip, "rate": rate, "cap": cap}
        terms |= {"agreement": d.reference("HC", 4), "free": 60 * free, "booked": _clock(booked)}
        d.file("contract", manager, d.date(-330, -200), type="contract", **terms)
        d.file("slots", "warehouse", d.date(-190, -150), type="notice", **terms)
        serial = d.integer(12_000, 80_000)
        for start in range(-139 + 28 * turn, 292, 56):
            monday = Date(start - (start - 1) % 7)
            waits = [(monday + 14 * n + d.integer(0, 4), d.integer(1, 3)) for n in range(4)]
            waits = waits[: d.integer(2, 4)]
            rows = Table(
                (on, _clock(booked - 5 * d.integer(0, 4)), _clock(booked + 60 * (free + over)))
                for on, over in waits
            )
            trips, hours = d.integer(33, 39), sum(over for _, over in waits)
            fuel, ends = Percent(d.between(2, cap - 0.5)), monday + 53
            lines = Money(trips * trip), Money(trips * trip * fuel / 100), Money(hours * rate)
            period: Json = terms | {"begins": monday, "ends": ends, "trips": trips}
            d.file("gate_log", "warehouse", ends + 3, type="report", rows=rows, **period)
            day = d.date(ends + 4, ends + 7)
            d.file(
                "invoice",
                clerk,
                day,
                type="invoice",
                number=f"INV-{serial + 9 * day}",
                hours=hours,
                fuel=fuel,
                haulage=lines[0],
                surcharge=lines[1],
                waiting=lines[2],
                total=Money(math.fsum(lines)),
                due=d.date(day + 28),
                **period,
            )


def pools(d: Draft) -> None:
    items = d.picks("equipment", 6)
    for turn in range(2):
        firm, (lent, *pledged) = d.firm("pool"), items[3 * turn : 3 * turn + 3]
        clerk, depot = d.person("billing_clerk", firm), d.person("depot", firm)
        worth = {item: d.money(9, 40, 0.25) for item in (lent, *pledged)}
        about: Json = {"firm": firm, "account": d.reference("EP"), "lent": lent}
        tariff = Table(
            (item, worth[item], Phrase("on_loan" if item == lent else "on_deposit"))
            for item in d.shuffled([*worth])
        )
        d.file("tariff", clerk, d.date(-350, -220), type="contract", rows=tariff, **about)
        for start in range(-130 + 50 * turn, 325, 100):
            day = d.date(start, start + 9)
            counts = {item: d.integer(250, 900) for item in d.shuffled([*worth])[: d.integer(2, 3)]}
            d.file("returns", depot, day, type="delivery_note", rows=Table(counts.items()), **about)
            rows = Table(
                (item, count, worth[item], Money(count * worth[item]))
                for item, count in counts.items()
                if item != lent
            )
            d.file(
                "refund",
                clerk,
                day + 16,
                type="statement",
                rows=rows,
                collected=day,
                total=Money(math.fsum(row[-1] for row in rows)),
                final=d.date(day + 48),
                **about,
            )


def vans(d: Draft) -> None:
    """Garage work is done in an evening, so no van is off the road on a day when it fills up."""
    issuer, garage, first = d.firm("issuer"), d.firm("garage"), d.integer(1100, 9000)
    clerk, foreman = d.person("billing_clerk", issuer), d.person("foreman", garage)
    fleet = [(f"Van {n + 1}", d.pick("body"), str(first + 41 * n)) for n in range(_VANS)]
    d.file("vans", "transport", -200, type="report", rows=Table(fleet), issuer=issuer, shop=garage)
    stations = d.picks("station", 4)
    for monday in map(Date, range(-48, 345, 28)):
        price, rows = d.between(1.04, 1.16), list[tuple[object, ...]]()
        amounts, offset = list[Money](), d.integer(0, _VANS)
        for day in range(5):
            litres = d.integer(42, 74)
            amounts.append(Money(litres * price))
            card = fleet[(offset + day) % _VANS][2]
            rows.append((monday + day, card, d.choice(stations), litres, amounts[-1]))
        week: Json = {"monday": monday, "rows": Table(rows), "total": Money(math.fsum(amounts))}
        d.file("fuel", clerk, monday + 8, type="statement", **week)
    jobs, defects = d.picks("job", 10), d.picks("defect", 10)
    for start, job, defect in zip(range(-60, 330, 43), jobs, defects, strict=True):
        work: Json = {"van": d.choice(fleet)[0], "work": job, "number": d.reference("WO")}
        d.file("workshop", foreman, d.date(start, start + 20), type="ticket", **work)
        fault: Json = {"van": d.choice(fleet)[0], "found": defect}
        d.file("defect_report", "transport", d.date(start, start + 20), type="ticket", **fault)


ROUTINE = (Routine(hauliers), Routine(pools), Routine(vans))
