"""What an author writes records with: dice, people, and a place to send them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from simulator.company.base import HORIZON
from simulator.company.executive.cast import Firm, Person
from simulator.company.executive.dates import Date, working_day
from simulator.company.executive.records import Answer, Matter, Record, RecordType, Topic
from simulator.company.executive.workplace import Workplace
from simulator.kernel.phrases.facts import Money, Thing

T = TypeVar("T")


class Draft:
    """The writing of one matter or thread, which begins about the day `start`.

    Its phrases are in `file`. A sender is a `Person`, or a role such as "finance". Every draw is
    the next of a stream of its own, so nothing that the player does can change one.
    """

    paperwork: tuple[RecordType, ...] = (
        "invoice",
        "statement",
        "delivery_note",
        "ticket",
        "report",
    )

    def __init__(
        self, place: Workplace, file: str, key: str, start: int, matter: Matter | None = None
    ) -> None:
        self.start = working_day(start)
        self.us, self.boss = place.cast.us, place.cast.boss
        self._place, self._file, self._matter = place, file, matter
        self._dice = place.luck.stream("draft", key)
        self._throws = 0
        self._references: set[tuple[str, int]] = set()

    def between(self, low: float, high: float) -> float:
        self._throws += 1
        return self._dice.between(low, high, self._throws)

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return int(low) + int(self.between(0, int(high) - int(low) + 1))

    def chance(self, probability: float = 0.5) -> bool:
        return self.between(0, 1) < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.between(0, 1))

    def pair(self, options: Sequence[T], *, same: bool) -> tuple[T, T]:
        """Two options, equal or not. Either one alone says nothing about which."""
        first, second, *_ = self.shuffled(options)
        return first, first if same else second

    def money(self, low: float, high: float, step: float = 0.01) -> Money:
        return Money(self.between(low, high), step)

    def digits(self, count: int) -> str:
        return str(self.integer(10 ** (count - 1), 10**count - 1))

    def reference(self, prefix: str, digits: int = 5) -> str:
        """A document's own number, such as INV-48213. No two of a draft's are alike."""
        number = int(self.digits(digits))
        while (prefix, number) in self._references:
            number += 1
        self._references.add((prefix, number))
        return f"{prefix}-{number}"

    def date(self, day: int, latest: int | None = None) -> Date:
        """The working day on or after `day`, or after one drawn between `day` and `latest`."""
        return working_day(day if latest is None else self.integer(day, latest))

    def pick(self, key: str) -> str:
        """One of a key's wordings, which have no slots, to use alike in several records."""
        return self.choice(self._place.bank.wordings(self._file, key))

    def picks(self, key: str, count: int) -> list[str]:
        """Draw `count` different wordings of a key."""
        return self.shuffled(self._place.bank.wordings(self._file, key))[:count]

    def things(self, sort: str) -> list[Thing]:
        """The engine's products, plans or the like, in a drawn order."""
        return self.shuffled(self._place.business.things[sort])

    def staff(self, role: str) -> Person:
        return self._place.cast.roles[role]

    def firm(self, trade: str) -> Firm:
        """A new firm, whose name ends in a wording of the key `trade`."""
        return self._place.cast.firm(self.pick(trade))

    def person(self, title: str, firm: Firm | None = None) -> Person:
        """A new person, with a wording of the key `title`. Without a firm, an employee of ours."""
        return self._place.cast.person(self.pick(title), firm)

    def acquaintance(self) -> Person | None:
        """Someone outside with whom the company has a contract, and no trouble as yet."""
        calm = [person for person, until in self._place.contacts if self.start < until]
        return self.choice(calm) if calm else None

    def send(
        self,
        label: str,
        sender: Person | str,
        day: int,
        /,
        *,
        type: RecordType = "mail",
        reply_to: Record | None = None,
        **stated: Any,
    ) -> Record:
        """A record that comes in during the year. One dated on a weekend comes on the Monday.

        Paperwork, and any note in reply to it, is the departments' business and goes to the files.
        The rest reaches the player's inbox.
        """
        inbox = reply_to.inbox if reply_to and reply_to.incoming else type not in self.paperwork
        record = self._post(label, sender, day, type, reply_to, stated, inbox=inbox)
        record.incoming = True
        return record

    def file(
        self,
        label: str,
        sender: Person | str,
        day: int,
        /,
        *,
        type: RecordType = "mail",
        reply_to: Record | None = None,
        **stated: Any,
    ) -> Record:
        """A record for the files, where the player must look for it. The archive is before 0."""
        return self._post(label, sender, day, type, reply_to, stated, inbox=False)

    def answer(
        self,
        label: str,
        people: Sequence[Person | str],
        topic: Topic,
        /,
        *,
        known: int | None = None,
        **stated: Any,
    ) -> None:
        """What any of these people will write if asked about one of this matter's records."""
        if self._matter is None:
            raise ValueError(f"{self._file}: routine mail has no answers")
        day = self.start if known is None else known
        answer = Answer(label, [*map(self._person, people)], topic, day, stated)
        self._matter.answers.append(answer)

    def _person(self, who: Person | str) -> Person:
        return self.staff(who) if isinstance(who, str) else who

    def _post(
        self,
        label: str,
        sender: Person | str,
        day: int,
        type: RecordType,
        reply_to: Record | None,
        stated: dict[str, Any],
        *,
        inbox: bool,
    ) -> Record:
        who, on = self._person(sender), working_day(day)
        record = Record(self._file, label, type, who, on, stated, inbox, reply_to, self._matter)
        return self._place.mailroom.post(record)


@dataclass(frozen=True, slots=True)
class Routine:
    """A thread of ordinary mail or files. Its phrases are in the file named as its module is.

    It is written on each of `days` or else, `times` a year, on days spread over `during`.
    """

    write: Callable[[Draft], object]
    times: tuple[int, int] = (1, 1)
    during: tuple[int, int] = (1, HORIZON - 10)
    days: Sequence[int] = ()

    def post(self, place: Workplace) -> None:
        file = self.write.__module__.rpartition(".")[2]
        key = f"{file}/{self.write.__name__}"
        dice, (first, last) = place.luck.stream("routine", key), self.during
        times = dice.integer(*self.times)
        spread = (first + (last - first) * (n + dice.uniform(n + 1)) / times for n in range(times))
        for turn, day in enumerate(self.days or spread):
            self.write(Draft(place, file, f"{key}/{turn}", int(day)))
