"""Whether records read properly, and state the facts that they are relied on for."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from simulator.company.checker.trial import Finding
from simulator.company.executive.records import Mailroom, Record
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Phrase, Table

LEAST_WORDINGS = 3
LONGEST_TEXT = 2500


def require_readable(mailroom: Mailroom, records: Iterable[Record]) -> None:
    for record in records:
        if (length := len(mailroom.text(record))) > LONGEST_TEXT:
            raise Finding(f"{record.label} has {length:,} characters. Keep it to {LONGEST_TEXT:,}.")


def require_variety(bank: Bank, records: Iterable[Record]) -> None:
    for record in records:
        if len(bank.wordings(record.file, record.label)) < LEAST_WORDINGS:
            raise Finding(f"Give {record.label} at least {LEAST_WORDINGS} wordings.")


def always_stated(bank: Bank, record: Record) -> set[str]:
    """The facts that a record's header and text give, whichever wordings are drawn."""
    keys = [record.label] if record.reply_to else [record.label, f"{record.label}.subject"]
    stated = {"sender", "day"}
    while keys:
        names = {slot.name for slot in bank.slots(record.file, keys.pop(), always=True)} - stated
        stated |= names
        keys += [key for name in names for key in _phrases_in(record.stated.get(name))]
    return stated


def _phrases_in(value: Any) -> Iterator[str]:
    if isinstance(value, Phrase):
        yield value
    elif isinstance(value, Table | list | tuple):
        for each in value:
            yield from _phrases_in(each)


class WatchedFacts(Mapping[str, Any]):
    """A record's facts, which note the names that are `read`."""

    def __init__(self, record: Record) -> None:
        self.read: set[str] = set()
        self._facts = {**record.stated, "sender": record.sender, "day": record.day}

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)
