"""Readings, counts, complaints, trade papers and registers, in which nothing is amiss."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.company.executive.records import RecordType
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Number, Table

_PAPERS: tuple[tuple[str, str, RecordType], ...] = (
    ("yard_licence", "counsel", "contract"),
    ("waste_terms", "operations", "contract"),
    ("pest_terms", "quality", "contract"),
    ("transit_policy", "finance", "contract"),
    ("truck_register", "warehouse", "report"),
    ("probe_register", "quality", "report"),
    ("gate_keys", "warehouse", "notice"),
    ("returns_procedure", "quality", "notice"),
)


def cabinets(d: Draft) -> None:
    """The counter's own units. The cold rooms are no part of this."""
    firm, units = d.firm("cooling"), d.picks("unit", 3)
    engineer = d.person("engineer", firm)
    for day in range(-70, 352, 35):
        rows = Table(
            (unit, Number(d.between(2, 3.8)), *(Number(d.between(12, 14.5)) for _ in range(4)))
            for unit in units
        )
        d.file("readings", "quality", day, type="report", rows=rows, firm=firm)
    for start, work in zip(range(-120, 340, 56), d.picks("repair", 9), strict=True):
        job: Json = {"job": d.reference("JOB"), "unit": d.choice(units), "work": work}
        job["limit"] = d.integer(18, 20)
        d.file("visit", engineer, d.date(start, start + 20), type="ticket", **job)


def count(d: Draft) -> None:
    """A stock count of one of the cheaper lines, which are not kept in the cage."""
    product = d.choice(sorted(d.things("product"), key=lambda thing: thing.cost)[:-2])
    monday, odd, cases = d.start - (d.start - 1) % 7 - 7, d.integer(0, 3), d.integer(2, 9)
    books = [d.integer(60, 190) for _ in range(5)]
    rows = Table((monday + n, book, book - cases * (n == odd)) for n, book in enumerate(books))
    facts: Json = {"product": product, "monday": monday, "odd": monday + odd, "cases": cases}
    d.file("count", d.choice(("finance", "warehouse")), d.start, type="report", rows=rows, **facts)


def complaints(d: Draft) -> None:
    callers = [d.firm("customer") for _ in range(7)]
    for start, grievance in zip(range(-60, 345, 40), d.picks("grievance", 11), strict=True):
        day, lot, named = d.date(start, start + 9), d.integer(1100, 2000), d.shuffled(callers)[:4]
        facts: Json = {"case": d.reference("QC", 4), "product": d.things("product")[0]}
        facts |= {"sent": d.date(day - 7), "closes": d.date(day + 14), "caller": named[0]}
        d.file("complaint", "sales", day, type="ticket", what=grievance, **facts)
        drops = [(who, f"L{lot + n % 2}", d.integer(3, 14)) for n, who in enumerate(named)]
        d.file("trace", "warehouse", day, type="report", rows=Table(d.shuffled(drops)), **facts)


def press(d: Draft) -> None:
    editor, analyst = d.person("editor", d.firm("paper")), d.person("analyst", d.firm("agency"))
    starts = range(-50, 320, 46)
    markets, credits = d.picks("market", len(starts)), d.picks("credit", len(starts))
    for start, market, credit in zip(starts, markets, credits, strict=True):
        news: Json = {"news": market, "firm": d.firm("maker")}
        d.file("digest", editor, d.date(start, start + 30), type="report", **news)
        news = {"news": credit, "firm": d.firm("holding")}
        d.file("bulletin", analyst, d.date(start, start + 30), type="report", **news)


def papers(d: Draft) -> None:
    for label, role, kind in _PAPERS:
        facts: Json = {"number": d.digits(3), "fee": d.money(3000, 9000, 50)}
        d.file(label, role, d.date(-300, 320), type=kind, **facts)


ROUTINE = (
    Routine(cabinets),
    Routine(count, times=(13, 15), during=(-70, 350)),
    Routine(complaints),
    Routine(press),
    Routine(papers),
)
