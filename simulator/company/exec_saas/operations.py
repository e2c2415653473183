"""The mail in which staff pass on the business's own evidence."""

from collections.abc import Callable

from simulator.company.base import HORIZON, WEEK
from simulator.company.executive.dates import Date
from simulator.company.executive.drafts import Draft
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Phrase, Table, Thing

_UPDATE_WEEKS = 4


def write_up(evidence: Json, draft: Draft) -> None:
    """Most evidence is for the staff alone."""
    if evidence["kind"] in _WRITERS and draft.start < HORIZON:
        _WRITERS[evidence["kind"]](evidence, draft)


def _week(evidence: Json, d: Draft) -> None:
    if evidence["day"] // WEEK % _UPDATE_WEEKS != 2:
        return
    rows = Table(
        (Thing(name), sum(week["signups"].values()), week["cancelled"])
        for name, week in evidence["segments"].items()
    )
    joined, left = (sum(row[column] for row in rows) for column in (1, 2))
    d.send(
        "week",
        "operations",
        d.start,
        ended=Date(evidence["day"]),
        rows=rows,
        joined=joined,
        left=left,
        best=max(rows, key=lambda row: row[1])[0],
        mood=Phrase("growing" if joined > left else "not_growing"),
        tickets=evidence["tickets"],
        satisfaction=evidence["satisfaction"],
    )


def _attribution(evidence: Json, d: Draft) -> None:
    channels = evidence["channels"].items()
    rows = Table((Thing(name), c["trials"], c["paid"]) for name, c in channels if c["trials"])
    if rows:
        post, ended = d.send if d.chance(0.1) else d.file, Date(evidence["to_day"])
        post("attribution", "marketing", d.start, type="report", rows=rows, ended=ended)


def _terms(offer: Json) -> Json:
    fee, setup = Money(offer["monthly_fee"]), Money(offer["setup_cost"])
    return {"client": offer["client"], "fee": fee, "setup": setup}


def _offer(evidence: Json, d: Draft) -> None:
    if not evidence["signed"] and d.chance(0.12):
        d.send("enquiry", "sales", d.start, **_terms(evidence))


def _signed(evidence: Json, d: Draft) -> None:
    post = d.send if d.chance(0.5) else d.file
    post("signed", "sales", d.start, **_terms(evidence))


def _outage(evidence: Json, d: Draft) -> None:
    d.send("outage", "engineering", d.start, day=Date(evidence["day"]))


def _rumour(evidence: Json, d: Draft) -> None:
    d.send("rumour", "sales", d.start, segment=Thing(evidence["segment"]))


def _launch(evidence: Json, d: Draft) -> None:
    d.send("launch", "product", d.start, segment=Thing(evidence["segment"]))


def _fees_raised(evidence: Json, d: Draft) -> None:
    rise, left = Percent(evidence["percent"]), sum(evidence["cancelled"].values())
    d.send("fees_raised", "finance", d.start, rise=rise, left=left)


def _cut_off(evidence: Json, d: Draft) -> None:
    d.send("cut_off", "finance", d.start, client=evidence["client"], days=evidence["days_overdue"])


def _bad_debt(evidence: Json, d: Draft) -> None:
    d.send("bad_debt", "finance", d.start, client=evidence["client"], loss=Money(evidence["loss"]))


_WRITERS: dict[str, Callable[[Json, Draft], None]] = {
    "week": _week,
    "attribution": _attribution,
    "offer": _offer,
    "signed": _signed,
    "outage": _outage,
    "rumour": _rumour,
    "rival_launch": _launch,
    "fees_raised": _fees_raised,
    "client_cut_off": _cut_off,
    "bad_debt": _bad_debt,
}
