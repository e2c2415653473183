"""Draws the account that a ticket is set in: a price list and customers who are not involved."""

import string
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, product
from typing import Any, TypeVar

from simulator.billing.resources.invoicing.periods import DAY, Interval
from simulator.billing.seeds.document import Seed, parse_seed
from simulator.billing.seeds.library import EPOCH
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json

T = TypeVar("T")

PLANS = ("Starter", "Team", "Business")
_GIVEN = "Ada Bram Chen Dara Elif Femi Gita Hugo Ines Jun Kofi Lena Mateo Noor Olga Priya"
_FAMILY = "Abara Berg Costa Diaz Eze Fox Gill Haas Ito Jha Katz Lund Mora Novak Osei Park"
_ID_CHARACTERS = string.ascii_letters + string.digits
_HOUR = 3600


class Shop:
    """A builder of the seed document for a ticket's account.

    Its records are those of that document. Ids and ages are drawn, so neither marks a target.
    """

    def __init__(self, luck: Luck) -> None:
        self._stream, self._draws = luck.stream("shop"), count()
        self._people = luck.shuffled("people", list(product(_GIVEN.split(), _FAMILY.split())))
        self._data: defaultdict[str, list[Json]] = defaultdict(list)
        self.epoch = EPOCH + self.days(0, 364)
        self.monthly: dict[str, Json] = {}
        self._stock()

    def _stock(self) -> None:
        amount = 0
        for plan in PLANS:
            amount += 100 * self.integer(7, 19)
            sold = self.product(plan)
            self.monthly[plan] = self.price(sold, amount, "month")
            self.price(sold, 10 * amount, "year")

    def integer(self, low: int, high: int) -> int:
        return self._stream.integer(low, high, next(self._draws))

    def choice(self, options: Sequence[T]) -> T:
        return self._stream.choice(options, next(self._draws))

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._stream.uniform(next(self._draws)))

    def days(self, low: int, high: int) -> int:
        """Draw a duration of `low` to `high` days, in seconds. It is a whole number of hours."""
        return self.integer(24 * low, 24 * high) * _HOUR

    def id(self, prefix: str) -> str:
        return f"{prefix}_{''.join(self.choice(_ID_CHARACTERS) for _ in range(14))}"

    def product(self, name: str, **fields: Any) -> Json:
        return self._add("products", "prod", name=name, **fields)

    def price(self, sold: Json, amount: int, interval: str | None = None, **fields: Any) -> Json:
        terms = {"unit_amount": amount, "recurring": interval and {"interval": interval}}
        return self._add("prices", "price", product=sold["id"], **terms, **fields)

    def customer(self, **fields: Any) -> Json:
        given, family = self._people.pop()
        drawn = {
            "name": f"{given} {family}",
            "email": f"{given}.{family}@example.com".lower(),
            "payment_method": self.choice(("pm_card_visa", "pm_card_mastercard")),
            "created_offset": self.days(120, 900),
        }
        return self._add("customers", "cus", **drawn | fields)

    def namesake(self, customer: Json) -> Json:
        """Add another customer with the same name, for an agent that searches by name to find."""
        return self.customer(name=customer["name"], email=customer["email"].replace("@", "2@"))

    def subscribe(self, customer: Json, price: Json, seats: int = 1, **fields: Any) -> Json:
        """Add a subscription that began 2 to 24 days ago.

        Even February leaves four days before it renews, which is past the horizon.
        """
        items = [{"id": self.id("si"), "price": price["id"], "quantity": seats}]
        fields |= {"items": items, "created_offset": self.days(2, 24)}
        return self._add("subscriptions", "sub", customer=customer["id"], **fields)

    def period(self, subscription: Json) -> tuple[int, int]:
        start = self.epoch - subscription["created_offset"]
        return start, Interval("month", 1).after(start, 1)

    def invoice(
        self,
        customer: Json,
        line: Json,
        age: int,
        attempts: Sequence[str] = ("succeeded",),
        **fields: Any,
    ) -> Json:
        drawn = {
            "status": "paid" if "succeeded" in attempts else "open",
            "lines": [line],
            "charges": [{"id": self.id("ch"), "status": status} for status in attempts],
            "created_offset": age,
        }
        return self._add("invoices", "in", customer=customer["id"], **drawn | fields)

    def service(self, low: int = 20, high: int = 240) -> Json:
        """An invoice line, for between `low` and `high` dollars."""
        work = self.choice(("Onboarding", "Data import", "Support hours", "Custom report"))
        return {"description": work, "amount": 50 * self.integer(2 * low, 2 * high)}

    def add_bystanders(self) -> None:
        for _ in range(self.integer(6, 10)):
            customer = self.customer()
            self.subscribe(customer, self.monthly[self.choice(PLANS)], self.integer(1, 5))
            if self.integer(0, 1):
                self.invoice(customer, self.service(), self.days(1, 90))

    def seed(self) -> Seed:
        data = self._oldest_first()
        return parse_seed({"name": "billing-ops", "epoch": self.epoch, "data": data})

    def _oldest_first(self) -> Json:
        return {
            name: sorted(records, key=_age, reverse=True) for name, records in self._data.items()
        }

    def _add(self, resource: str, prefix: str, /, **fields: Any) -> Json:
        self._data[resource].append({"id": self.id(prefix), **fields})
        return self._data[resource][-1]


def _age(record: Json) -> tuple[int, str]:
    return record.get("created_offset", 0), record["id"]


def days_between(earlier: int, later: int) -> float:
    return (later - earlier) / DAY
