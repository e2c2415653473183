"""Large customers who deduct only what they may, and spending that managers soundly propose."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Table

_CUSTOMERS = 4


def customers(d: Draft) -> None:
    addresses = iter(d.picks("address", 2 * _CUSTOMERS))
    desk = d.person("order_desk")
    for turn in range(_CUSTOMERS):
        firm = d.firm("group")
        buyer, clerk = d.person("procurement", firm), d.person("payer", firm)
        charges, sites = d.picks("charge", 3), [next(addresses), next(addresses)]
        rates = [Percent(d.choice((4, 5, 6, 7.5, 8))) for _ in charges]
        about: Json = {"firm": firm, "agreement": d.reference("SA", 4), "buyer": buyer}
        rows = Table(zip(("(a)", "(b)", "(c)"), charges, rates, strict=True))
        d.file("agreement", buyer, d.date(-350, -260), type="contract", rows=rows, **about)
        rows = Table(zip(sites, d.picks("use", 2), strict=True))
        form: Json = {"rows": rows, "number": d.reference("AC", 4)}
        d.file("account", clerk, d.date(-350, -260), type="contract", **form, **about)
        ended, *kept = d.shuffled(range(3))
        letters: Json = {"ended": "abc"[ended], "kept": "abc"[kept[0]]}
        d.file("variation", buyer, d.date(-200, 200), **letters, **about)
        for start in range(-100 + 20 * turn, 346, 91):
            day, taken = d.date(start, start + 4), d.choice(kept)
            invoiced = d.money(150_000, 280_000)
            deducted = Money(invoiced * rates[taken] / 100)
            facts: Json = about | {"invoiced": invoiced, "deducted": deducted, "rate": rates[taken]}
            facts |= {"charge": charges[taken], "paid": Money(invoiced - deducted)}
            facts |= {"note": d.reference("DN"), "clause": "abc"[taken], "closes": d.date(day + 30)}
            advice = d.file("remittance", clerk, day, type="statement", **facts)
            if d.chance(0.35):
                d.file("posting", "finance", day + 2, reply_to=advice, **facts)
        for start in range(-60 + 25 * turn, 330, 125):
            day, goods = d.date(start, start + 15), d.things("product")[:3]
            entry: Json = {"number": d.reference("SO"), "address": d.choice(sites), "goods": goods}
            entry |= {"value": d.money(11_000, 52_000, 10), "leaves": d.date(day + 9, day + 24)}
            d.file("entered", desk, day, type="ticket", **entry, **about)
        day = d.date(10 + 82 * turn, 85 + 82 * turn)
        event: Json = about | {"number": d.reference("PO"), "address": d.choice(sites)}
        event |= {"value": d.money(24_000, 58_000, 10), "leaves": d.date(day + 16, day + 24)}
        order = d.send("order", buyer, day, goods=d.things("product")[:3], **event)
        d.send("release", "sales", day + 1, reply_to=order, **event)


def purchases(d: Draft) -> None:
    """Two full quotes, a choice of the cheaper, and a bill for that price once the work is done."""
    starts = range(-75, 345, 38)
    for start, work in zip(starts, d.picks("work", len(starts)), strict=True):
        day, price = d.date(start, start + 12), d.money(18_000, 52_000, 50)
        chosen, other = (d.person("estimator", d.firm("fitter")) for _ in range(2))
        dearer, signs = Money(price * d.between(1.06, 1.2), 50), d.date(day + 10, day + 16)
        for who, quoted in ((chosen, price), (other, dearer)):
            d.file("quote", who, day - d.integer(5, 16), work=work, price=quoted, until=signs + 21)
        facts: Json = {"work": work, "firm": chosen.firm, "price": price, "signs": signs}
        post = d.send if day > 0 else d.file
        post("purchase", "operations", day, other=other.firm, dearer=dearer, **facts)
        done, facts["order"] = d.date(signs + 30, signs + 45), d.reference("PO")
        if done < 345:
            d.file("sign_off", "operations", done, type="report", **facts)
            bill: Json = {"number": d.reference("INV"), "due": d.date(done + 35)}
            d.file("bill", chosen, done + 4, type="invoice", **bill, **facts)


def advances(d: Draft) -> None:
    grower = d.person("director", d.firm("grower"))
    facts: Json = {"firm": grower.firm, "crop": d.pick("crop"), "number": d.reference("APG")}
    facts |= {"advance": d.money(26_000, 60_000, 500), "paid": d.date(d.start + 14, d.start + 20)}
    facts |= {"discount": Percent(d.between(2.5, 4)), "until": d.start + 300}
    d.file("season_offer", grower, d.start - 18, **facts)
    d.file("guarantee", d.person("banker", d.firm("bank")), d.start - 5, type="contract", **facts)
    d.send("advance", "buyer", d.start, type="minutes", **facts)
    d.file("funds", "finance", d.start + 2, **facts)


def tenders(d: Draft) -> None:
    """Each is for goods that we do not sell, so sales are right to let it go."""
    for start, goods in zip(range(-90, 330, 80), d.picks("tendered", 6), strict=True):
        officer, day = d.person("officer", d.firm("authority")), d.date(start, start + 25)
        facts: Json = {"tender": d.reference("FW", 4), "goods": goods, "closes": d.date(day + 35)}
        post = d.send if day > 0 and d.chance(0.4) else d.file
        share = d.money(150_000, 420_000, 5000)
        notice = post("invitation", officer, day, type="notice", share=share, **facts)
        post("passing", "sales", day + 1, reply_to=notice, **facts)
        d.file("addendum", officer, day + d.integer(5, 12), type="notice", **facts)


ROUTINE = (
    Routine(customers),
    Routine(purchases),
    Routine(advances, times=(3, 4), during=(10, 335)),
    Routine(tenders),
)
