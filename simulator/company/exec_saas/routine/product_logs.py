"""The software company's rotas and its tickets from small accounts, in which all is well."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.company.executive.shared.routine.notes import write_rota

_TICKETS = 7
_DUTY = ("engineering", "security", "support", "product", "operations")


def tickets(d: Draft) -> None:
    """Tickets are numbered in the order of their dates."""
    for exchange in d.picks("exchange", _TICKETS):
        day, user = d.date(-320, 340), d.person("user", d.firm("subscriber"))
        topic, question, answer = exchange.split(" / ")
        d.file(
            "ticket",
            "support",
            day,
            type="ticket",
            number=str(40_000 + 35 * day + d.integer(0, 30)),
            user=user,
            plan=d.things("plan")[0],
            topic=topic,
            question=question,
            answer=answer,
        )


def rota(d: Draft) -> None:
    write_rota(d, _DUTY)


ROUTINE = (Routine(tickets), Routine(rota, days=range(-200, 330, 70)))
