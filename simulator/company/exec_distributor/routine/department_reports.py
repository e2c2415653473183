"""The buyer's and the sales office's reports, and makers' lists, which need no decision."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.phrases.facts import Money, Table

_REPORTS = {"buying": "buyer", "selling": "sales", "range": "buyer"}
_STARTS = range(-45, 335, 53)


def reports(d: Draft) -> None:
    for label, role in _REPORTS.items():
        notes = iter(d.picks(f"{label}_note", 2 * len(_STARTS)))
        for start in _STARTS:
            day = d.date(start, start + 25)
            d.file(
                label,
                role,
                day,
                type="report",
                first=next(notes),
                second=next(notes),
                firm=d.firm(f"{label}_trade"),
                line=d.pick("line"),
                value=d.money(14_000, 48_000, 500),
                soon=d.date(day + 12, day + 25),
            )


def lists(d: Draft) -> None:
    for turn in range(2):
        seller = d.person("account_manager", d.firm("range_trade"))
        prices = {line: d.between(14, 42) for line in d.picks("line", 4)}
        for start in range(-70 + 55 * turn, 335, 110):
            rows = Table(
                (line, Money(price * d.between(0.97, 1.03), 0.05), d.pick("availability"))
                for line, price in prices.items()
            )
            d.file("stock_list", seller, d.date(start, start + 15), type="notice", rows=rows)


ROUTINE = (Routine(reports), Routine(lists))
