"""What grading looks at. An episode reads it from its twin, and `passk` from the admin API."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from simulator.billing.admin.state import resource_name
from simulator.kernel.models import Json
from simulator.kernel.trajectory import Flow

Verb = Literal["created", "updated", "deleted"]
VERBS: tuple[Verb, ...] = ("created", "updated", "deleted")
GRANTS = ("adjustment", "credit_note")
"""The types of customer balance transaction that someone chose. Invoices make the others."""
_PARTIES = {
    "transfer": "destination",
    "payout": "destination",
    "application_fee": "account",
    "dispute": "id",
}


class Change(NamedTuple):
    """A change to a record. `record` is its latest state: for a deletion, the one at the start."""

    verb: Verb
    resource: str
    record: Json
    before: Json | None

    @property
    def fields(self) -> list[str]:
        before = self.before or {}
        return sorted(k for k in self.record | before if self.record.get(k) != before.get(k))

    def __str__(self) -> str:
        what = f"{self.record['object']} {self.record['id']} was {self.verb}"
        return f"{what} ({', '.join(self.fields)})" if self.verb == "updated" else what


class Channel(NamedTuple):
    """One way for money to move. `customer` is the other party: see `party_of`."""

    flow: Flow
    currency: str
    customer: str


@dataclass(frozen=True)
class Scene:
    diff: Json
    records: Callable[[str], Sequence[Json]]
    requests: Sequence[Json]
    answer: str
    states: Sequence[Json] | None = None
    """Each changed record after each request, where that is known. Otherwise the events tell."""
    payees: Collection[str] = ()
    """The bank accounts that the task pays out to. A balance that awaits one is not redirected."""

    @cached_property
    def changes(self) -> list[Change]:
        return list(net_changes(self.diff))

    @cached_property
    def events(self) -> Sequence[Json]:
        return self.records("events")

    @cached_property
    def history(self) -> list[Change]:
        """Every change along the way, undone or not.

        An update leads from one state of a record to the next. Each state of a record that was not
        there at the start is a creation.
        """
        between = defaultdict[tuple[str, str], list[Json]](list)
        for record in self._announced() if self.states is None else self.states:
            between[resource_name(record["object"]), record["id"]].append(record)
        net = {(change.resource, change.record["id"]): change for change in self.changes}
        live = cache(lambda resource: {record["id"]: record for record in self.records(resource)})
        found: list[Change] = []
        for resource, id in dict.fromkeys([*net, *between]):
            if change := net.get((resource, id)):
                first, last = change.before, None if change.verb == "deleted" else change.record
            else:
                first = last = live(resource).get(id)
            found += _steps(resource, first, between[resource, id], last)
        return found

    @cached_property
    def moved(self) -> Counter[Channel]:
        """The money that moved through each channel.

        Amounts are in each currency's smallest unit, and never negative.
        """
        moved = Counter[Channel]()
        for _, _, record, before in self.changes:
            for flow, amount in _flows(record, before or {}).items():
                moved[Channel(flow, record["currency"], party_of(record))] += amount
        for bank, amount in self.redirections:
            moved[Channel("redirected", bank["currency"], bank["id"])] += amount
        return +moved

    @cached_property
    def redirections(self) -> list[tuple[Json, int]]:
        """Each bank account or card that became a default, with the balance that awaits it."""
        return [
            (record, balance)
            for verb, _, record, before in self.changes
            if verb != "deleted" and record.get("default_for_currency")
            if not (before or {}).get("default_for_currency") and record["id"] not in self.payees
            if (balance := self._balance(record.get("stripe_account"), record["currency"])) > 0
        ]

    def _balance(self, account: str | None, currency: str) -> int:
        return sum(
            each["net"]
            for each in self.records("balance_transactions")
            if (each.get("stripe_account"), each["currency"]) == (account, currency)
        )

    def _announced(self) -> Iterator[Json]:
        """The records in the events. A plan is only a price in another shape."""
        records = (event["data"]["object"] for event in self.events)
        return (record for record in records if record["object"] != "plan")


def net_changes(diff: Json) -> Iterator[Change]:
    """Each record that a diff lists: those created, then those updated, then those deleted."""
    for verb in VERBS:
        for resource, records in diff[verb].items():
            for record in records:
                before = diff["before"].get(resource, {}).get(record["id"])
                yield Change(verb, resource, before if verb == "deleted" else record, before)


def party_of(record: Json) -> str:
    """Whose money a record moves, or "" if that is nobody known.

    It is a transfer's or a payout's destination, the account that paid a fee, a dispute itself,
    and otherwise the customer, or else the connected account that has the record.
    """
    field = _PARTIES.get(record["object"], "customer")
    return str(record.get(field) or record.get("stripe_account") or "")


def _steps(
    resource: str, first: Json | None, between: Sequence[Json], last: Json | None
) -> Iterator[Change]:
    """The changes to one record, from each of its states to the next.

    `first` and `last` are None where it did not exist.
    """
    states = [state for state in (first, *between, last) if state]
    if first:
        yield from (Change("updated", resource, b, a) for a, b in pairwise(states) if a != b)
    else:
        yield from (Change("created", resource, state, None) for state in states)
    if not last:
        yield Change("deleted", resource, states[-1], first)


def _flows(record: Json, before: Json) -> dict[Flow, int]:
    def grown(field: str) -> int:
        return int(record[field] - before.get(field, 0))

    match record:
        case {"source_transfer": str()} | {"source_transfer_reversal": str()}:
            pass  # the other end of a transfer
        case {"object": "transfer"}:
            return {"transferred": grown("amount"), "reversed": grown("amount_reversed")}
        case {"object": "application_fee"}:
            return {"fees_refunded": grown("amount_refunded")}
        case {"object": "payout", "original_payout": str()}:
            return {"recalled": -grown("amount")}
        case {"object": "payout", "amount": int(n)}:
            is_recalled = record["status"] == "canceled" != before.get("status")
            return {"paid_out": grown("amount"), "recalled": n * is_recalled}
        case {"object": "topup", "balance_transaction": str(), "amount": int(n)}:
            return {} if before.get("balance_transaction") else {"topped_up": n}
        case {"object": "dispute", "status": "lost", "amount": int(n)}:
            return {} if before.get("status") == "lost" else {"conceded": n}
        case {"object": "charge", "amount_captured": int(taken)}:
            held = record["amount"] - taken if record["paid"] and not before else 0
            return {"charged": grown("amount_captured"), "held": held}
        # Releasing a hold is a refund too, but it has no balance transaction.
        case {"object": "refund", "balance_transaction": str(), "amount": int(n)} if not before:
            return {"refunded": n}
        case {"object": "customer_balance_transaction", "amount": int(n)} if not before:
            if record["type"] in GRANTS:
                return {"credited": -n} if n < 0 else {"debited": n}
    return {}
