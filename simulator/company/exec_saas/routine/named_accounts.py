"""Customers under contract, whose terms are kept, whose faults are fixed and who renew."""

from collections.abc import Sequence

from simulator.company.executive.cast import Person
from simulator.company.executive.dates import Date
from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Money, Percent, Phrase, Table

_ACCOUNTS = 15
_YEAR = 364
_REQUESTS = ("copy", "admin", "training", "restore", "questionnaire", "order", "domain", "listing")
_TRIAGES = range(-75, 335, 31)

Renewal = tuple[Person, str, Date, Money]


def _account(d: Draft, turn: int, letter: str, habit: str, news: str) -> tuple[Person, Renewal]:
    """A year's contract and its renewal. Returns the customer's administrator, and the renewal."""
    firm, renews = d.firm("trade"), d.date(25 + 22 * turn, 40 + 22 * turn)
    buyer, user = d.person("buyer", firm), d.person("user", firm)
    signed, fee = renews - _YEAR, d.money(16_000, 64_000, 120)
    kind = ("enterprise", "licence", "seats")[turn % 3]
    order = d.reference("SL" if kind == "licence" else "ENT", 4)
    facts: Json = {"firm": firm, "buyer": buyer, "order": order, "renews": renews, "fee": fee}
    seats, cap, new = int(fee // d.integer(150, 210)), Percent(d.integer(3, 7)), fee
    facts |= {"seats": seats, "cap": cap, "extra": d.money(150, 220, 12)}
    d.file(kind, buyer, signed, type="contract", **facts)
    if d.chance(0.75):
        day = d.date(signed + 10, signed + 150)
        d.file(
            "side_letter", "sales", day, type=d.choice(("mail", "notice")), terms=letter, **facts
        )
    if d.chance(0.8):
        day = d.date(signed + 120, renews - 20)
        d.file("visit", "sales", day, type="minutes", user=user, habit=habit, **facts)
    if d.chance(0.6):
        d.file("news", buyer, d.date(signed + 60, 345), news=news, **facts)
    if kind == "enterprise":
        new = Money(fee * (1 + cap / 100))
        d.file("uplift", "sales", renews - d.integer(72, 90), type="notice", new=new, **facts)
    else:
        used, day = int(seats * d.between(0.75, 0.97)), d.date(renews - 40, renews - 25)
        d.file(f"{kind}_count", "support", day, type="report", used=used, **facts)
    post = d.send if turn % 4 == 1 else d.file
    post("renewing", "sales", renews - d.integer(10, 22), new=new, **facts)
    return user, (buyer, order, renews, new)


def _ticket(d: Draft, user: Person, day: int, topic: str, question: str, answer: str) -> str:
    number = d.reference("T")
    facts: Json = {"number": number, "topic": topic, "question": question, "answer": answer}
    facts |= {"count": d.integer(6, 40), "ref": d.digits(6), "soon": d.date(day + 6, day + 15)}
    d.file("account_ticket", user, day, type="ticket", **facts)
    return number


def _faults(d: Draft, users: Sequence[Person]) -> None:
    """Each month two faults are reported, triaged and released, beside other changes."""
    faults, parked = iter(d.picks("fault", 2 * len(_TRIAGES))), d.picks("parked", len(_TRIAGES))
    changes, major, minor = d.picks("change", len(_TRIAGES)), d.integer(4, 9), d.integer(11, 25)
    for turn, day in enumerate(map(d.date, _TRIAGES)):
        facts: Json = {"release": f"{major}.{minor + turn}.0"}
        facts |= {"out": d.date(day + 8, day + 15), "parked": parked[turn], "change": changes[turn]}
        for place in ("first", "second"):
            topic, question, cause = next(faults).split(" / ")
            user, raised = d.choice(users), d.date(day - 22, day - 4)
            number = _ticket(d, user, raised, topic, question, Phrase("passed_on"))
            facts |= {place: cause, f"{place}_ticket": number, f"{place}_firm": user.firm}
        post = d.send if turn % 5 == 3 else d.file
        post("triage", "engineering", day, type="minutes", **facts)
        post = d.send if turn % 5 == 1 else d.file
        post("shipped", "product", facts["out"], type="notice", **facts)


def accounts(d: Draft) -> None:
    colour = zip(*(d.picks(key, _ACCOUNTS) for key in ("terms", "habit", "tidings")), strict=True)
    users, renewals = zip(*(_account(d, n, *each) for n, each in enumerate(colour)), strict=True)
    for turn, exchange in enumerate(d.picks("exchange", 36)):
        _ticket(d, users[turn % _ACCOUNTS], d.date(-40, 349), *exchange.split(" / "))
    for turn in range(32):
        kind = _REQUESTS[turn % len(_REQUESTS)]
        words = (Phrase(f"{kind}_{part}") for part in ("topic", "asked", "done"))
        _ticket(d, users[turn % _ACCOUNTS], d.date(-40, 349), *words)
    _faults(d, users)
    for first in range(0, _ACCOUNTS, 2):
        due = renewals[first : first + 3]
        rows = Table((buyer.firm, *rest) for buyer, *rest in due)
        d.file("forecast", d.choice(("sales", "finance")), due[0][2] - 24, type="report", rows=rows)


ROUTINE = (Routine(accounts),)
