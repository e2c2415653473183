"""Crops and surplus lots that the buyer means to take, and that the papers on file support."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Number, Table

_STARTS = (-140, 20, 130, 240)


def programmes(d: Draft) -> None:
    """Every parcel has been organic for years."""
    for start, crop in zip(_STARTS, d.picks("crop", len(_STARTS)), strict=True):
        day, firm = d.date(start, start + 70), d.firm("farm")
        facts: Json = {"firm": firm, "crop": crop, "number": d.reference("ORG")}
        rows = Table(
            (name, Number(d.between(5, 19)), d.pick("tenure"), day - d.integer(1500, 3200))
            for name in d.picks("parcel", d.integer(2, 3))
        )
        inspector = d.person("inspector", d.firm("certifier"))
        d.file(
            "certificate", inspector, day - d.integer(30, 110), type="notice", rows=rows, **facts
        )
        price, cases, signs = d.money(17, 26, 0.05), 50 * d.integer(28, 50), d.date(day + 20)
        facts |= {"price": price, "cases": cases, "value": Money(price * cases), "signs": signs}
        post = d.send if day > 0 and d.chance(0.7) else d.file
        post("programme", "buyer", day, first=d.date(signs + 12), **facts)


def lots(d: Draft) -> None:
    """The lot meets the customer's one condition, and is less than the customer must buy."""
    for start, goods in zip(_STARTS, d.picks("goods", len(_STARTS)), strict=True):
        day, customer = d.date(start + 20, start + 90), d.firm("caterer")
        usual, cases = d.money(24, 34, 0.05), 50 * d.integer(24, 44)
        price, lines = Money(usual * d.between(0.84, 0.92), 0.05), d.picks("condition", 3)
        facts: Json = {"goods": goods, "customer": customer, "agreement": d.reference("CC", 4)}
        d.file(
            "contract",
            d.person("procurement", customer),
            day - d.integer(40, 120),
            type="contract",
            condition=d.choice(lines),
            yearly=100 * round(cases * d.between(2.2, 3) / 100),
            **facts,
        )
        facts |= {"cases": cases, "price": price, "closes": d.date(day + 12, day + 18)}
        post, seller = d.send if day > 0 else d.file, d.person("director", d.firm("maker"))
        offer = post("offer", seller, day, spec=lines, **facts)
        value = Money(cases * price)
        post("costing", "buyer", day + 1, reply_to=offer, usual=usual, value=value, **facts)


ROUTINE = (Routine(programmes), Routine(lots))
