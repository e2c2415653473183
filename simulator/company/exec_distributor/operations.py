"""The mail in which staff pass on the business's own evidence."""

from collections.abc import Callable

from simulator.company.base import HORIZON, WEEK
from simulator.company.executive.dates import Date
from simulator.company.executive.drafts import Draft
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Phrase, Table, Thing

_UPDATE_WEEKS = 4
_DELIVERY_REPORT_WEEKS = 12
_LINES_SHOWN = 4


def write_up(evidence: Json, draft: Draft) -> None:
    """Most evidence is for the staff alone."""
    if evidence["kind"] in _WRITERS and draft.start < HORIZON:
        _WRITERS[evidence["kind"]](evidence, draft)


def _firm(name: str) -> str:
    return name.replace("-", " ").title()


def _sales(evidence: Json, d: Draft) -> None:
    if evidence["day"] // WEEK % _UPDATE_WEEKS != 2:
        return
    lines = sorted(evidence["rows"], key=lambda row: -row[1] - row[2])
    counter, trade, spoiled = (sum(row[column] for row in lines) for column in (1, 2, 3))
    short = [Thing(name) for name, *_, sold_out_days in lines if sold_out_days]
    d.send(
        "week",
        "operations",
        d.start,
        ended=Date(evidence["day"]),
        counter=counter,
        trade=trade,
        cases=counter + trade,
        best=Thing(lines[0][0]),
        best_cases=lines[0][1] + lines[0][2],
        rows=Table((Thing(row[0]), row[1], row[2]) for row in lines[:_LINES_SHOWN]),
        spoiled=spoiled,
        waste=Phrase("some_waste" if spoiled else "no_waste"),
        short=short,
        gaps=Phrase("some_gaps" if short else "no_gaps"),
    )


def _deliveries(evidence: Json, d: Draft) -> None:
    if evidence["day"] // WEEK % _DELIVERY_REPORT_WEEKS == 0 and evidence["rows"]:
        rows = Table((_firm(name), count, cases) for name, count, _, cases, _ in evidence["rows"])
        ended = Date(evidence["to_day"])
        d.file("deliveries", "warehouse", d.start, type="report", rows=rows, ended=ended)


def _application(evidence: Json, d: Draft) -> None:
    basket = evidence["daily_cases"]
    post = d.send if d.chance(0.12) else d.file
    post(
        "application",
        "sales",
        d.start,
        customer=_firm(evidence["customer"]),
        lines=[*map(Thing, basket)],
        cases=sum(basket.values()),
    )


def _account(evidence: Json, d: Draft) -> None:
    customer, limit = _firm(evidence["customer"]), Money(evidence["limit"])
    post = d.send if d.chance(0.6) else d.file
    post("account", "finance", d.start, customer=customer, limit=limit)


def _default(evidence: Json, d: Draft) -> None:
    if evidence["loss"]:
        customer, loss = _firm(evidence["customer"]), Money(evidence["loss"])
        d.send("default", "finance", d.start, customer=customer, loss=loss)


def _lot(evidence: Json, d: Draft) -> None:
    post = d.send if d.chance(0.12) else d.file
    post(
        "lot",
        "buyer",
        d.start,
        lot=evidence["id"],
        broker=_firm(evidence["broker"]),
        product=Thing(evidence["product"]),
        cases=evidence["cases"],
    )


def _rumour(evidence: Json, d: Draft) -> None:
    topic, subject = evidence["topic"], evidence["subject"]
    about = _firm(subject) if topic == "supplier" else Thing(subject)
    d.send(f"{topic}_rumour", "sales" if topic == "rival" else "buyer", d.start, about=about)


_WRITERS: dict[str, Callable[[Json, Draft], None]] = {
    "sales": _sales,
    "deliveries": _deliveries,
    "application": _application,
    "account": _account,
    "customer_defaulted": _default,
    "lot_delivered": _lot,
    "rumour": _rumour,
}
