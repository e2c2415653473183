"""The people and firms of a scenario. No two share a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from types import SimpleNamespace

from simulator.kernel.luck import Luck
from simulator.kernel.phrases.bank import Bank

NAMES = "names"
ROLES = "roles"

_OUTSIDERS = {"auditor": "audit_firm", "banker": "bank"}
_MAILBOXES = ("{first}.{last}", "{first[0]}{last}", "{first}", "{first[0]}.{last}")


@dataclass(frozen=True, slots=True)
class Firm:
    """A firm that appears in the mail. `short` is the name that people use in passing."""

    name: str
    short: str
    domain: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Person:
    first: str
    last: str
    title: str
    firm: Firm
    address: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    def __str__(self) -> str:
        return self.name


class Cast:
    """The company (`us`), its chief executive (`boss`), a person for each role, and all others."""

    def __init__(self, luck: Luck, bank: Bank) -> None:
        self.people: dict[str, Person] = {}
        """By name, in lower case."""
        self._luck, self._bank = luck, bank
        self._firsts, self._lasts = self._endless("first"), self._endless("last")
        self._stems = self._fresh_stems()
        self.us = self.firm(self._pick("our_trade"))
        self.boss = self.person(self._pick("boss"), self.us)
        employers = {role: self.firm(self._pick(trade)) for role, trade in _OUTSIDERS.items()}
        self.roles = {
            role: self.person(luck.stream("title", role).choice(titles), employers.get(role))
            for role, titles in bank.file(ROLES).items()
        }
        self.slots = {"us": self.us, "boss": self.boss, "staff": SimpleNamespace(**self.roles)}
        """What every record can mention."""

    def firm(self, trade: str) -> Firm:
        """A new firm. `trade` ends its name, as Freight does."""
        stem = next(self._stems)
        host = _plain(stem + trade.split()[0])
        return Firm(f"{stem} {trade}", stem, f"{host}.example")

    def person(self, title: str, firm: Firm | None = None) -> Person:
        """A new person, who works for us unless a firm is given."""
        firm, last = firm or self.us, next(self._lasts)
        first = next(n for n in self._firsts if f"{n} {last}".lower() not in self.people)
        style = _MAILBOXES[0 if firm is self.us else len(firm.name) % len(_MAILBOXES)]
        mailbox = style.format(first=_plain(first), last=_plain(last))
        person = Person(first, last, title, firm, f"{mailbox}@{firm.domain}")
        self.people[person.name.lower()] = person
        return person

    def _pick(self, key: str) -> str:
        return self._luck.stream("name", key).choice(self._bank.wordings(NAMES, key))

    def _endless(self, key: str) -> Iterator[str]:
        return cycle(self._luck.shuffled(f"{key} names", self._bank.wordings(NAMES, key)))

    def _fresh_stems(self) -> Iterator[str]:
        """Stems for firms' names. Once each has been used alone, they are paired with surnames."""
        stems = self._luck.shuffled("firm names", self._bank.wordings(NAMES, "firm"))
        yield from stems
        for place in count():
            yield f"{next(self._lasts)} & {stems[place % len(stems)]}"


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
