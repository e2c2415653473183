"""Short threads that need no figures of their own, and that a year has at most once each."""

from collections.abc import Sequence
from dataclasses import dataclass

from simulator.company.executive.drafts import Draft
from simulator.company.executive.records import RecordType
from simulator.kernel.models import Json
from simulator.kernel.phrases.facts import Table

THEM = "them"
"""As a sender, the outsider of a note that has a `trade`."""

LAST_YEAR = (-330, -10)
THIS_YEAR = (2, 340)
EITHER_YEAR = (-300, 350)


@dataclass(frozen=True, slots=True)
class Note:
    """A record, and the replies to it, whose phrases are `LABEL_2`, `LABEL_3` and so on.

    Its wordings can use the dates `soon` and `later`, the counts `few` and `many`, the digits
    `number`, a small `amount` and, if it has a `trade`, the outsider `them`. A `sequel` is a last
    reply, which comes once `soon` has passed.
    """

    label: str
    sender: str
    during: tuple[int, int] = THIS_YEAR
    type: RecordType = "mail"
    trade: str = ""
    title: str = "account_manager"
    replies: Sequence[str] = ()
    sequel: str = ""
    filed: bool = False

    def write(self, d: Draft, sorts: Sequence[str]) -> None:
        day = d.date(*self.during)
        soon = d.date(day + 9, day + 18)
        facts: Json = {
            # Never a Friday, so that a sequel can call it yesterday.
            "soon": soon - 1 if soon.weekday == "Friday" else soon,
            "later": d.date(day + 28, day + 42),
            "few": d.integer(3, 8),
            "many": d.integer(14, 45),
            "number": d.digits(4),
            "amount": d.money(300, 1900, 10),
            **{sort: d.things(sort)[0] for sort in sorts},
        }
        if self.trade:
            facts["them"] = d.person(self.title, d.firm(self.trade))
        turns = [(self.sender, day)]
        for sender in self.replies:
            turns.append((sender, d.date(turns[-1][1] + 1)))
        if self.sequel:
            turns.append((self.sequel, facts["soon"] + 1))
        post, last = d.file if self.filed else d.send, None
        for turn, (sender, on) in enumerate(turns, 1):
            label = f"{self.label}_{turn}" if last else self.label
            who = facts[THEM] if sender == THEM else sender
            last = post(label, who, on, type="mail" if last else self.type, reply_to=last, **facts)


def write_some(d: Draft, notes: Sequence[Note], share: float, *sorts: str) -> None:
    """Write a drawn share of the notes. Each can also name one thing of each of the `sorts`."""
    for note in d.shuffled(notes)[: round(share * len(notes))]:
        note.write(d, sorts)


def write_rota(d: Draft, roles: Sequence[str]) -> None:
    """Write a notice that puts each of the roles on duty for a week, from the next Monday."""
    monday = d.start + (8 - d.start % 7)
    weeks = enumerate(d.shuffled(roles))
    rows = Table((monday + 7 * week, d.staff(role)) for week, role in weeks)
    post = d.send if d.chance(0.3) else d.file
    post("rota", "operations", d.start, type="notice", rows=rows, first=monday)
