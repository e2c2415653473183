"""Changes, access reviews, registers and policies, in which all is in order."""

from simulator.company.executive.drafts import Draft, Routine
from simulator.kernel.phrases.facts import Table

_LAST = 349


def changes(d: Draft) -> None:
    developers = [d.person("developer") for _ in range(2)]
    for line in d.picks("work", 16):
        topic, what, question, reply = line.split(" / ")
        number, day = d.reference(d.choice(("CHG", "OPS")), 4), d.date(-120, _LAST - 14)
        author = d.choice(developers)
        d.file(
            "change_ticket",
            author,
            day,
            type="ticket",
            number=number,
            topic=topic,
            what=what,
            question=question,
            reply=reply,
        )
        if d.chance(0.45):
            d.file(
                "change_report", "engineering", day + 12, type="report", number=number, topic=topic
            )


def access(d: Draft) -> None:
    for turn, system in enumerate(d.picks("system", 8)):
        holders = d.shuffled(("engineering", "security", "product", "operations"))[:3]
        rows = Table((d.staff(role), d.integer(4, 160)) for role in holders)
        day = d.date(-70 + 55 * turn, -40 + 55 * turn)
        d.file(
            "access", "security", day, type="report", system=system, rows=rows, on=d.date(day + 14)
        )


def register(d: Draft) -> None:
    for line in d.picks("library", 7):
        name, use = line.split(" / ")
        d.file("component", "engineering", d.date(-340, 250), type="contract", name=name, use=use)


def policies(d: Draft) -> None:
    for line in d.picks("rule", 10):
        topic, owner, rule = line.split(" / ")
        d.file("policy", owner, d.date(-250, _LAST), type="notice", topic=topic, rule=rule)


ROUTINE = (Routine(changes), Routine(access), Routine(register), Routine(policies))
