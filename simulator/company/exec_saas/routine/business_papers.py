"""New accounts, licence checks, product meetings, deliveries and inspections, which end well."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Table


def new_account(d: Draft) -> None:
    firm = d.firm("customer_trade")
    buyer, starts = d.person("buyer", firm), d.date(d.start + 16, d.start + 24)
    facts: Json = {"firm": firm, "buyer": buyer, "starts": starts, "order": d.reference("ENT", 4)}
    facts |= {"fee": d.money(21_000, 52_000, 100), "years": d.integer(9, 40)}
    director = d.person("director", firm)
    d.file("credit_check", "finance", d.start, type="report", director=director, **facts)
    d.send("new_account", "sales", d.start + 4, **facts)
    d.file("first_order", buyer, starts, type="contract", **facts)


def licence_checks(d: Draft) -> None:
    for turn, product in enumerate(d.picks("licensed", 2)):
        firm, held = d.firm("licensor_trade"), d.integer(8, 15)
        officer, day = d.person("officer", firm), d.date(30 + 160 * turn, 160 + 160 * turn)
        facts: Json = {"firm": firm, "product": product, "held": held, "case": d.reference("LC")}
        facts |= {"used": held - d.integer(0, 3), "by": d.date(day + 21)}
        d.file("licence", "operations", d.date(-340, -60), type="contract", **facts)
        letter = d.file("licence_check", officer, day, type="notice", **facts)
        d.file("licence_return", "operations", day + 5, reply_to=letter, **facts)
        d.file("licence_closed", officer, day + 14, reply_to=letter, **facts)


def roadmap(d: Draft) -> None:
    for turn, decision in enumerate(d.picks("decision", 7)):
        day = d.date(-60 + 62 * turn, -30 + 62 * turn)
        d.file("roadmap", "product", day, type="minutes", decision=decision)


def deliveries(d: Draft) -> None:
    firm = d.firm("carrier_trade")
    driver = d.person("dispatcher", firm)
    for load in d.picks("load", 4):
        day, number = d.date(-120, 345), d.reference("DN")
        d.file("carried", driver, day, type="delivery_note", load=load, number=number)


def inspections(d: Draft) -> None:
    surveyor = d.person("surveyor", d.firm("survey_trade"))
    for line in d.picks("inspected", 3):
        place, finding = line.split(" / ")
        d.file(
            "site_report", surveyor, d.date(-90, 345), type="report", place=place, finding=finding
        )


def webinar_rota(d: Draft) -> None:
    hosts = d.shuffled(("support", "product", "marketing", "sales"))
    rows = Table((d.start + 7 * week, d.staff(role)) for week, role in enumerate(hosts, 1))
    d.file(
        "webinar_rota", "support", d.start, type="notice", rows=rows, rota=d.reference("ROTA", 3)
    )


ROUTINE = (
    Routine(new_account, (3, 3), (10, 325)),
    Routine(licence_checks),
    Routine(roadmap),
    Routine(deliveries),
    Routine(inspections),
    Routine(webinar_rota, (4, 4), (-100, 320)),
)
