"""What every matter of a scenario works with: people, mail, money and the days to come."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from simulator.company.base import LAST_DAY, Office
from simulator.company.executive.business import Business, Through
from simulator.company.executive.cast import Cast, Person
from simulator.company.executive.dates import working_day
from simulator.company.executive.records import Mailroom, Order, Record
from simulator.company.ledger import Account, cents, dollars
from simulator.kernel.luck import Luck
from simulator.kernel.phrases.bank import Bank

RESPONSE_DAYS = 2


class Workplace:
    """The state that a scenario's plots, bargains and dilemmas share: people, mail and money.

    `equity` is the opening equity in dollars, to which every stake is scaled.
    """

    def __init__(
        self, office: Office, luck: Luck, bank: Bank, cast: Cast, business: Business
    ) -> None:
        self.office, self.luck, self.bank, self.cast = office, luck, bank, cast
        self.business = business
        self.mailroom = Mailroom(luck, bank, cast)
        self.equity = dollars(office.ledger.equity)
        self.distrust = 0
        """The false allegations so far. Each slows answers and hardens negotiators."""
        self.groundless = self.groundless_cents = 0
        """Those of them that were about no plot or lookalike, and their cost."""
        self.contacts: list[tuple[Person, int]] = []
        """People with whom the company has old dealings, and the day until which all is calm."""
        self._agenda: defaultdict[int, list[Callable[[], object]]] = defaultdict(list)

    @property
    def today(self) -> int:
        return self.office.clock.now

    def on(self, day: int, event: Callable[[], object]) -> None:
        """Have something happen on a day: tomorrow at the earliest, and by the close."""
        self._agenda[min(max(int(day), self.today + 1), LAST_DAY)].append(event)

    def pass_day(self) -> None:
        for event in self._agenda.pop(self.today, ()):
            event()

    def lose(self, amount: float, through: Through, memo: str) -> None:
        if isinstance(through, Account):
            self.office.treasury.owe(through, cents(amount), memo)
        else:
            self.business.suffer(through, amount)

    def gain(self, amount: float, through: Through, memo: str) -> None:
        """Book a gain.

        A negative amount is a loss. What is won back after a harm is other income.
        """
        account = through if isinstance(through, Account) else Account.OTHER_INCOME
        if amount < 0:
            self.lose(-amount, account, memo)
        else:
            self.office.ledger.post(Account.CASH, account, cents(amount), memo)

    def count_groundless(self, cost: float) -> None:
        self.distrust += 1
        self.groundless += 1
        self.groundless_cents += cents(cost)

    def respond(
        self,
        to: Record,
        label: str,
        sender: Person | str,
        /,
        *,
        after: int = RESPONSE_DAYS,
        **stated: Any,
    ) -> Record:
        """Answer the player in a record's thread. `sender` may be a role."""
        person = self.cast.roles[sender] if isinstance(sender, str) else sender
        file, day = to.matter.file if to.matter else to.file, working_day(self.today + after)
        record = Record(file, label, "mail", person, day, stated, True, to, to.matter, True)
        return self.mailroom.post(record)

    def acknowledge(self, order: Order) -> None:
        """Say that an order has changed nothing, in words that fit any record."""
        label = {"approve": "noted", "pay": "noted", "hold": "held", "escalate": "referred_back"}
        sender = "chair" if order.action == "escalate" else "assistant"
        self.respond(order.record, label.get(order.action, "nothing_done"), sender)
