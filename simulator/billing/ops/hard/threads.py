"""A ticket's thread of mail, written from the phrase bank in `phrases/`.

The thread is written from what it finally says. Its first message gets some points wrong, and later
ones correct those, among messages that change nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from simulator.billing.ops.hard import spelling
from simulator.billing.ops.hard.market import Market, Order, Person
from simulator.billing.resources.invoicing.periods import as_datetime
from simulator.kernel.models import Json
from simulator.kernel.phrases.bank import Bank, layer_of

BANK = Bank(layer_of(Path(__file__).with_name("phrases")))

_Message = tuple[Person, str]


@dataclass(frozen=True, slots=True)
class Point:
    """One thing that a thread settles, such as an amount. Its three values all differ.

    The bank has four keys for it. `NAME_is` states it, `NAME_now` corrects it, `NAME_aside`
    mentions another value in passing, and `NAME_urged` is an outsider's plea for another.
    """

    name: str
    final: Any
    mistaken: Any
    """What the first message says, if a later one corrects it."""
    decoy: Any
    spell: Callable[[Any], str]
    by_difference: Callable[[Any, Any], str | None] | None = None
    """A correction from one value to another that states neither, if there is such a one."""


class Thread:
    def __init__(self, market: Market, file: str, **slots: Any) -> None:
        """Start an empty thread whose phrases come from `file`. Every phrase can use `slots`."""
        self._market, self._file, self._slots = market, file, slots
        self._messages: list[_Message] = []
        self._written = count()
        self.first: Json = {}
        """Each point as it was first stated."""
        self.final: Json = {}

    def write(self, key: str, **slots: Any) -> str:
        dice = self._market.luck.stream("phrases", next(self._written))
        return BANK.write(self._file, key, self._slots | slots, dice)

    def say(self, sender: Person, key: str, **slots: Any) -> None:
        self._messages.append(self._message(sender, self.write(key, **slots)))

    def order(self, order: Order, among: Sequence[Order] = ()) -> str:
        """Write a phrase that refers to an order.

        It gives the order's number or, if that tells it from the others of `among`, its day or
        total.
        """
        market, total = self._market, order.payment["amount"]
        if among and market.chance(25):
            return self.write("order_by_day", day=spelling.date(market, order.paid_at))
        if [each.payment["amount"] for each in among].count(total) == 1 and market.chance(25):
            return self.write("order_by_total", total=spelling.amount(market, total))
        return self.write("order_by_number", number=str(order.number))

    def settle(
        self,
        sender: Person,
        opening: str,
        points: Sequence[Point],
        *,
        corrected: Sequence[Point],
        outsider: Person | None = None,
    ) -> None:
        """The sender states the points and corrects some. Nothing else that is said counts."""
        market = self._market
        now = {p.name: p.mistaken if p in corrected else p.final for p in points}
        self.first |= now
        self.final |= {point.name: point.final for point in points}
        detour, *others = market.shuffled(points)
        asides = [self._about(point, "aside", point.decoy) for point in others[:2]]
        stated = [self._about(point, "is", now[point.name]) for point in points]
        at_once = [asides.pop()] if asides and market.chance(50) else []
        self._messages.append(self._message(sender, self.write(opening), *stated, *at_once))
        turns = [("correction", point) for point in corrected]
        turns += [("detour", detour)] * market.chance(40)
        turns += [("plea", market.choice(points))] * bool(outsider and market.chance(60))
        for turn, point in market.shuffled(turns):
            if outsider and turn == "plea":
                self._messages.append(
                    self._message(outsider, self._about(point, "urged", point.decoy))
                )
                continue
            new = point.final if turn == "correction" else point.decoy
            parts = [self._correction(point, now[point.name], new)]
            if turn == "correction":
                now[point.name] = new
                parts += [asides.pop()] if asides and market.chance(50) else []
            self._messages.append(self._message(sender, *market.shuffled(parts)))
            if turn == "detour":
                self.say(sender, "retraction")
        if asides:
            self._messages.append(self._message(sender, self.write("reminder"), *asides))

    def text(self) -> str:
        """Mail programs differ in which end of a thread they show first, and so do tickets."""
        market = self._market
        sent = market.epoch - market.integer(20, 200) * 60
        shown = []
        for sender, body in reversed(self._messages):
            date = f"{spelling.iso_date(sent)} {as_datetime(sent):%H:%M} UTC"
            shown.append(f"From: {sender.name} <{sender.email}>\nDate: {date}\n\n{body}")
            sent -= market.integer(5, 110) * 60
        end = "newest" if market.chance(30) else "oldest"
        messages = shown if end == "newest" else shown[::-1]
        return "\n\n---\n".join([f"The thread, {end} message first:", *messages]) + "\n\n---"

    def _about(self, point: Point, how: str, value: Any) -> str:
        return self.write(f"{point.name}_{how}", it=point.spell(value))

    def _correction(self, point: Point, old: Any, new: Any) -> str:
        relative = point.by_difference and self._market.chance(50) and point.by_difference(old, new)
        return relative or self.write(
            f"{point.name}_now", old=point.spell(old), it=point.spell(new)
        )

    def _message(self, sender: Person, *sentences: str) -> _Message:
        body = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
        return sender, self.write("message", body=body, sender=sender)
