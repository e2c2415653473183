"""The book of contracts: the calls that they bring, and how they end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from simulator.company.base import WEEK, Office
from simulator.company.ledger import Account, cents, dollars
from simulator.company.support import rules
from simulator.company.support.hidden import Hidden
from simulator.company.support.prospects import Offer
from simulator.company.support.rules import SHIFT_MINUTES, week_end
from simulator.company.support.versions import Version
from simulator.company.tables import table
from simulator.kernel.luck import Stream
from simulator.kernel.models import Json
from simulator.kernel.tools import Arguments, Rejection, look_up, tool

ClientId = Annotated[str, Field(max_length=16, description="A client's id, such as C-12.")]

_WEEKLY_NOISE = 0.06
_COLUMNS = (
    *("client", "sector", "billing", "price", "stated_calls", "stated_minutes", "target_percent"),
    *("penalty_rate", "first_day", "last_day", "credit_score", "payment_days"),
    *("calls", "minutes", "service_percent", "owed", "days_late"),
)


def refuse_repeats(names: list[str]) -> None:
    for place, name in enumerate(names):
        if name in names[:place]:
            raise Rejection(f"{name} is listed twice. List it once.")


class Endings(Arguments):
    clients: Annotated[list[ClientId], Field(min_length=1, max_length=rules.MOST_CONTRACTS)]


@dataclass(slots=True)
class Contract:
    """A signed offer.

    `calls` (a day) and `minutes` (a call) drive this week, and `sampled_minutes` is what its report
    will say. `seen` is last week's report, and `handed_over` the calls and minutes before day 0.
    """

    offer: Offer
    price: float
    last_day: int
    volume_luck: Stream
    payment_luck: Stream
    calls: float = 0.0
    minutes: float = 0.0
    sampled_minutes: float = 0.0
    seen: tuple[int, float, float] | None = None
    handed_over: tuple[int, float] | None = None
    grievance: float = 0.0
    deadline_day: int | None = None
    late_since: int | None = None

    def days_late(self, day: int) -> int:
        return 0 if self.late_since is None else day - self.late_since

    def exit_fee(self, last_day: int) -> int:
        weeks_cut = (self.last_day - max(last_day, self.offer.first_day - 1)) // WEEK
        weeks = min(rules.EXIT_FEE_WEEKS, max(0, weeks_cut))
        return cents(weeks * self.offer.stated_weekly_bill(self.price))


class Contracts:
    """The company's contracts with its clients.

    `signed` keeps every contract, since a client may owe money long after its last call.
    """

    def __init__(self, office: Office, version: Version, hidden: Hidden, shifts: int) -> None:
        self.signed: dict[str, Contract] = {}
        self.live: list[Contract] = []
        self._office, self._hidden, self._shifts = office, hidden, shifts
        self._version = version

    def sign(self, offer: Offer, price: float) -> None:
        luck, client = self._office.luck, offer.client
        volume, payment = luck.stream("weekly volume", client), luck.stream("payment", client)
        self.signed[client] = Contract(offer, price, offer.last_day, volume, payment)

    def current(self) -> dict[str, Contract]:
        """The contracts with calls still to come, started or not."""
        today = self._office.clock.now
        return {client: each for client, each in self.signed.items() if each.last_day > today}

    def former(self) -> dict[str, Contract]:
        """The contracts whose calls have ended."""
        today = self._office.clock.now
        return {client: each for client, each in self.signed.items() if each.last_day <= today}

    def serving(self, day: int) -> list[Contract]:
        """The contracts with calls on `day`."""
        return [c for c in self.signed.values() if c.offer.first_day <= day <= c.last_day]

    def hand_over(self) -> None:
        """Report what the inherited clients really brought in the week before day 0."""
        clients = []
        for client, contract in self.signed.items():
            self._draw_week(contract, 0)
            calls, minutes = contract.handed_over = round(contract.calls), contract.sampled_minutes
            clients.append({"client": client, "calls": calls, "minutes": minutes})
        self._office.inbox.send("handover", clients=clients)

    def open_week(self, day: int) -> list[tuple[float, float]]:
        """Fix the week's demand. Returns each shift's expected calls and minutes, a day."""
        self.live = self.serving(day)
        calls, minutes = [0.0] * self._shifts, [0.0] * self._shifts
        for contract in self.live:
            self._draw_week(contract, day)
            for shift, share in enumerate(contract.offer.shift_shares):
                calls[shift] += share * contract.calls
                minutes[shift] += share * contract.calls * contract.minutes
        return list(zip(calls, minutes, strict=True))

    def committed_load(self, day: int) -> list[float]:
        """Each shift's load on `day`, going by last week's calls or else by the stated ones."""
        loads = [0.0] * self._shifts
        for contract in self.serving(day):
            offer = contract.offer
            reported = contract.seen or contract.handed_over
            calls, minutes = (reported or (offer.calls_per_day, offer.minutes))[:2]
            for shift, share in enumerate(offer.shift_shares):
                loads[shift] += share * calls * minutes / SHIFT_MINUTES
        return loads

    def drop_late_payers(self, days_late: int) -> None:
        today = self._office.clock.now
        for client, contract in self.current().items():
            if contract.days_late(today) >= days_late:
                contract.last_day = week_end(today)
                self._office.inbox.send("ended", client=client, reason="dropped for late payment")

    @tool("decision")
    def end_contracts(self, endings: Endings) -> Json:
        """End contracts early. Calls stop at the first week's end (a day divisible by 7) after 14
        days' notice, and you pay now an exit fee of 3 weeks' billing at the stated volume (or of
        the weeks cut, if fewer). A client 21 or more days late is dropped at this week's end, free.
        Invoices already raised stay due."""
        refuse_repeats(endings.clients)
        current = self.current()
        exits = [self._exit(look_up(current, client, "contract")) for client in endings.clients]
        fees = sum(fee for _, fee in exits)
        self._office.treasury.spend(Account.PENALTIES, fees, "exit fees")
        ended = []
        for client, (last_day, fee) in zip(endings.clients, exits, strict=True):
            current[client].last_day = last_day
            ended.append({"client": client, "last_day": last_day, "fee": dollars(fee)})
        return {"ended": ended}

    def snapshot(self, recalled: Sequence[Contract]) -> Json:
        """The tables of contracts and of debtors. `recalled` are former clients to show in full."""
        rows = [self._row(contract) for contract in (*self.current().values(), *recalled)]
        tables = {"contracts": table(_COLUMNS, rows)}
        if self._version.shows_debtors:
            today, owed = self._office.clock.now, self._office.receivables.owed
            debts: list[list[object]] = [
                [client, owed[client] // 100, contract.days_late(today)]
                for client, contract in self.former().items()
                if owed[client] and contract not in recalled
            ]
            tables["debtors"] = table(("client", "owed", "days_overdue"), debts)
        return tables

    def _draw_week(self, contract: Contract, day: int) -> None:
        offer = contract.offer
        volume, handling = self._hidden.ratios(offer.client, offer.sector, day)
        noise = contract.volume_luck.factor(_WEEKLY_NOISE, day)
        contract.calls = offer.calls_per_day * volume * noise
        contract.minutes = offer.minutes * handling
        sample = self._office.luck.stream("sampled minutes", offer.client)
        error = sample.factor(self._version.minutes_error, day)
        contract.sampled_minutes = round(contract.minutes * error, 1)

    def _exit(self, contract: Contract) -> tuple[int, int]:
        today = self._office.clock.now
        if contract.days_late(today) >= rules.FREE_EXIT_DAYS_LATE:
            return week_end(today), 0
        last_day = min(contract.last_day, week_end(today + rules.NOTICE_DAYS))
        return last_day, contract.exit_fee(last_day)

    def _row(self, contract: Contract) -> list[object]:
        offer, today = contract.offer, self._office.clock.now
        seen = contract.seen if contract.last_day > today else None
        return [
            *(offer.client, offer.sector, offer.billing, contract.price, offer.calls_per_day),
            *(offer.minutes, offer.target_percent, offer.penalty_rate, offer.first_day),
            *(contract.last_day, offer.credit_score, offer.payment_days),
            *(seen or (None, None, None)),
            self._office.receivables.owed[offer.client] // 100,
            contract.days_late(today),
        ]
