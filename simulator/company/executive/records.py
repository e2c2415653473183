"""Records: the company's mail and files, and what each is about."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from simulator.company.executive.cast import Cast, Person
from simulator.company.executive.dates import Date
from simulator.kernel.canonical import sha256
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Facts
from simulator.kernel.tools import Rejection

RecordType = Literal[
    "mail",
    "invoice",
    "contract",
    "delivery_note",
    "ticket",
    "minutes",
    "report",
    "statement",
    "notice",
]
Action = Literal[
    "approve",
    "decline",
    "pay",
    "hold",
    "dispute",
    "claim",
    "change_bank_details",
    "give_notice",
    "dismiss",
    "recall",
    "fix",
    "escalate",
]
Topic = Literal["confirmation", "terms", "figures", "background"]

_FIRST_ID, _IDS = 10_000, 90_000


@dataclass(slots=True, eq=False)
class Record:
    """One document. Its text is the phrase `label` of `file`, filled with what is `stated`.

    One that is not in the `inbox` goes straight to the files. One that is `incoming` is news, and
    not background. A `response` answers the player.
    """

    file: str
    label: str
    type: RecordType
    sender: Person
    day: Date
    stated: Mapping[str, Any]
    inbox: bool = True
    reply_to: "Record | None" = None
    matter: "Matter | None" = None
    response: bool = False
    incoming: bool = False
    id: str = ""
    turn: int = 0
    """How many records with this phrase were posted before it."""

    @property
    def thread(self) -> "Record":
        return self.reply_to.thread if self.reply_to else self

    @property
    def facts(self) -> Facts:
        return Facts({**self.stated, "sender": self.sender, "day": self.day})


@dataclass(frozen=True, slots=True)
class Order:
    """Something that the player has told the staff to do about a record."""

    action: Action
    record: Record
    proof: Sequence[Record] = ()
    subject: str = ""

    @property
    def cited(self) -> list[Record]:
        return list(dict.fromkeys([self.record, *self.proof]))


@dataclass(frozen=True, slots=True)
class Answer:
    """What any of these people can say about a matter, from the day `known`, if asked."""

    label: str
    people: Sequence[Person]
    topic: Topic
    known: int
    stated: Mapping[str, Any]


@dataclass(eq=False)
class Matter:
    """What a group of records is about: a plot, a dilemma, a negotiation or a report."""

    file: str
    records: list[Record] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)

    def act(self, order: Order) -> None:
        """Carry out an order. The player must learn nothing from it until a response arrives."""
        raise NotImplementedError


class Mailroom:
    """Every record, written or still to come, and which of them the player has seen.

    An id is a keyed hash, and a day's records arrive in the order of their ids, so neither says
    what a record is about. Text is written only when it is asked for.
    """

    def __init__(self, luck: Luck, bank: Bank, cast: Cast) -> None:
        self.delivered: dict[str, Record] = {}
        self.opened: dict[str, int] = {}
        """For each record that the player has opened, the first reply in which it did."""
        self.reply = 0
        self._luck, self._bank, self._cast = luck, bank, cast
        self._salt = luck.stream("ids").words(4).hex()
        self._coming: defaultdict[int, list[Record]] = defaultdict(list)
        self._posted: Counter[str] = Counter()
        self._ids: set[str] = set()
        self._subjects: dict[str, str] = {}
        self._bodies: dict[str, str] = {}

    def post(self, record: Record) -> Record:
        """Give a record its id, and have it delivered on its day."""
        key = f"{record.file}/{record.label}"
        record.turn = self._posted[key]
        while not record.id or record.id in self._ids:
            self._posted[key] += 1
            hashed = sha256(f"{self._salt}/{key}/{self._posted[key]}".encode())
            record.id = f"R{_FIRST_ID + int(hashed[:12], 16) % _IDS}"
        self._ids.add(record.id)
        self._coming[max(0, record.day)].append(record)
        if record.matter:
            record.matter.records.append(record)
        return record

    def deliver(self, day: int) -> list[Record]:
        """The day's records. Day 0 brings the whole archive."""
        records = sorted(self._coming.pop(day, ()), key=lambda record: (record.day, record.id))
        self.delivered.update((record.id, record) for record in records)
        return records

    def posted(self) -> list[Record]:
        """Every record so far, delivered or not."""
        return [*self.delivered.values(), *(r for day in self._coming.values() for r in day)]

    def find(self, given: str) -> Record:
        record = self.delivered.get(given.strip().upper())
        if record is None:
            raise Rejection(f"There is no record {given!r}. An id is R and five digits.")
        return record

    def has_seen(self, record: Record, before_reply: int) -> bool:
        """A record that is opened in the same reply as a call had not been read by then."""
        return self.opened.get(record.id, before_reply) < before_reply

    def header(self, record: Record) -> Json:
        sender = record.sender
        where = sender.title if sender.firm is self._cast.us else sender.firm.name
        return {
            "id": record.id,
            "type": record.type,
            "from": f"{sender.name}, {where}",
            "subject": self.subject(record),
        }

    def whole(self, record: Record) -> Json:
        thread = {"thread": record.thread.id} if record.reply_to else {}
        return {
            **self.header(record),
            "address": record.sender.address,
            "date": record.day.iso,
            **thread,
            "text": self.body(record),
        }

    def text(self, record: Record) -> str:
        """All of a record that can be searched."""
        return " ".join([*self.header(record).values(), record.sender.address, self.body(record)])

    def subject(self, record: Record) -> str:
        if record.reply_to:
            return f"Re: {self.subject(record.thread)}"
        if record.id not in self._subjects:
            subject = self._write(record, f"{record.label}.subject")
            self._subjects[record.id] = subject[:1].upper() + subject[1:]
        return self._subjects[record.id]

    def body(self, record: Record) -> str:
        if record.id not in self._bodies:
            text = self._write(record, record.label)
            if record.type == "mail":
                # By the sender, since people keep to their own greeting and signature.
                is_ours = record.sender.firm is self._cast.us
                frame = f"{'inside' if is_ours else 'outside'}_{'mail' if record.inbox else 'note'}"
                dice = self._luck.stream("habits", record.sender.name)
                facts = {**self._cast.slots, "sender": record.sender, "text": text}
                text = self._bank.write(record.file, frame, facts, dice)
            self._bodies[record.id] = text
        return self._bodies[record.id]

    def _write(self, record: Record, key: str) -> str:
        facts = {**self._cast.slots, "sender": record.sender, "today": record.day, **record.stated}
        dice, turn = self._luck.stream(key, record.id), None
        if not record.matter and not record.response:
            # Routine mail takes its wordings in turn, so that none repeats before it must. Where
            # there are as many subjects as bodies, each body goes with its own.
            turn = self._luck.stream("first wording", record.label).integer(0, _IDS) + record.turn
        return self._bank.write(record.file, key, facts, dice, turn)
