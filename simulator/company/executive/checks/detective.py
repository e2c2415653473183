"""A player that follows one plot with the agent's own tools, to show that its proof is in reach.

It is told which records matter and what they name, but it opens only an id that the inbox, the
week's paperwork, a search or an answer has shown it, and searches only for names that it has read.
"""

from collections.abc import Iterator
from typing import Any

from simulator.company.executive.cast import Firm, Person
from simulator.company.executive.dates import Date
from simulator.company.executive.plots import DealtPlot
from simulator.company.executive.records import Record
from simulator.company.executive.year import ExecutiveYear
from simulator.kernel.phrases.facts import Facts, Phrase, Thing
from simulator.kernel.protocol import Budget, call
from simulator.kernel.session import Session

_DAYS_AWAY = 7


class Detective:
    """A player that looks for one plot's proof through the tools. It comes in once a week."""

    def __init__(self, year: ExecutiveYear, dealt: DealtPlot, budget: Budget) -> None:
        self._year, self._dealt, self._session = year, dealt, Session(year, budget)
        self._read: dict[Record, str] = {}
        self._searched: set[str] = set()
        self._asked: set[str] = set()

    @property
    def missing(self) -> list[str]:
        """The labels of the proof that it has not read."""
        return [label for label in self._dealt.plot.proof if label not in self._proof]

    def follow(self, *, acts_anyway: bool = False) -> None:
        """Gather the proof, use the remedy if it shows a plot, and wait for the response."""
        dealt, session = self._dealt, self._session
        while not session.over and self._year.day <= dealt.deadline:
            evidence = session.observe()["evidence"]
            for name in sorted(self._searched) if self.missing else ():
                self._search(name)  # again, since a paper can be filed after its news
            self._open([*(item.get("id") for item in evidence), *self._filed()])
            self._ask()
            if not self.missing and self._year.day >= dealt.stakes.opens:
                self._judge(acts_anyway)
                self._do("wait", days=_DAYS_AWAY)
                return
            self._do("wait", days=_DAYS_AWAY)

    @property
    def _proof(self) -> dict[str, Record]:
        return {r.label: r for r in self._read if r.label in self._dealt.plot.proof}

    def _filed(self) -> list[str]:
        """The ids of this plot's first signs, among the paperwork that came in this week."""
        since = Date(self._year.day - _DAYS_AWAY).iso
        listed = {row[0] for row in self._do("list_records", folder="files", since=since)["rows"]}
        return [
            record.id for record in self._dealt.records if record.incoming and record.id in listed
        ]

    def _do(self, tool: str, **arguments: Any) -> Any:
        self._session.perform(call(tool, **arguments))
        return self._session.results[-1]["result"]

    def _open(self, shown: list[Any]) -> None:
        for record in [r for r in self._dealt.records if r.id in shown and r not in self._read]:
            (whole,) = self._do("open_records", ids=[record.id])["records"]
            self._read[record] = text = " ".join(whole.values())
            for name in {n for n in _names(record) if n in text and len(n) > 3} - self._searched:
                self._searched.add(name)
                self._search(name)

    def _search(self, name: str) -> None:
        self._open([row[0] for row in self._do("search_records", words=name)["rows"]])

    def _ask(self) -> None:
        for answer in self._dealt.answers if self._read else ():
            person = answer.people[0]
            is_known = person in self._year.company.place.cast.roles.values() or any(
                person.name in text for text in self._read.values()
            )
            if is_known and answer.known <= self._year.day and answer.label not in self._asked:
                self._asked.add(answer.label)
                record = next(iter(self._read)).id
                self._do("ask", person=person.name, record=record, topic=answer.topic)

    def _judge(self, acts_anyway: bool) -> None:
        plot, proof = self._dealt.plot, self._proof
        facts: dict[str, Facts] = {label: record.facts for label, record in proof.items()}
        found = plot.shows(**facts)
        if found or acts_anyway:
            culprit = (
                found
                if found and found is not True
                else next(iter(self._dealt.stakes.suspects), "")
            )
            record, *others = (each.id for each in proof.values())
            self._do(
                "act", action=plot.remedies[0], record=record, proof=others, subject=str(culprit)
            )


def _names(record: Record) -> Iterator[str]:
    """What a person would search for: firms, people, goods and reference numbers."""
    values = [record.sender, *record.stated.values()]
    while values:
        value = values.pop()
        if isinstance(value, list | tuple):
            values += value
        elif isinstance(value, Person):
            yield from (value.last, value.firm.short)
        elif isinstance(value, Firm):
            yield value.short
        elif isinstance(value, Thing | str) and not isinstance(value, Phrase):
            yield str(value)
