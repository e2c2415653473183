"""Draws the marketplace that a ticket is set in: sellers, buyers, orders and colleagues."""

from typing import Any, Literal, NamedTuple

from simulator.billing.ops.shop import Shop
from simulator.billing.resources.connect.pricing import Pricing
from simulator.billing.resources.invoicing.periods import DAY
from simulator.billing.seeds.document import Seed
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json

DOMAIN = "market.example"
FEES = Pricing(percent=2.9, fixed=30, dispute=1500, pending_days=7)
SETTLED = 9
"""Days. Older money is available, and that of the last two days stays pending past the horizon."""

Way = Literal["destination", "direct", "separate"]
"""How a sale is split: Stripe's destination charge, direct charge, or separate transfer."""

_TRADES = {
    "Pottery": ("mug", "bowl", "vase", "plate", "jug"),
    "Prints": ("poster", "calendar", "notebook", "map", "frame"),
    "Textiles": ("cushion", "apron", "towel", "blanket", "napkin"),
    "Woodwork": ("spoon", "tray", "coaster", "stool", "ladle"),
}
_BANKS = ("Harbor Savings", "Prairie Credit Union", "Summit Bank", "Lakeside Trust", "Cedar Bank")
_STREETS = ("Alder Road", "Birch Street", "Canal Avenue", "Dover Lane", "Elm Street", "Mill Road")
_HOUR = 3600


class Person(NamedTuple):
    name: str
    email: str

    @property
    def first(self) -> str:
        return self.name.partition(" ")[0]


class Line(NamedTuple):
    quantity: int
    cents: int


class Order(NamedTuple):
    number: int
    payment: Json
    lines: dict[str, Line]
    paid_at: int


class Market(Shop):
    """Numbers that name something, such as an order or a bank account, are never drawn twice."""

    def __init__(self, luck: Luck) -> None:
        super().__init__(luck)
        self.luck = luck
        self.epoch += 18 * _HOUR - self.epoch % DAY
        self._numbers: set[int] = set()
        self._trade_names: set[str] = set()

    def _stock(self) -> None:
        """A marketplace has no price list."""

    def chance(self, percent: int) -> bool:
        return self.integer(1, 100) <= percent

    def number(self, like: int | None = None) -> int:
        """Four digits. With `like`, they differ from those in the last two alone."""
        while True:
            head = like // 100 if like else self.integer(21, 98)
            if (number := 100 * head + self.integer(10, 99)) not in self._numbers:
                self._numbers.add(number)
                return number

    def age(self, days: int) -> int:
        """Draw the age, in seconds, of a moment in the working hours (UTC) of `days` days ago."""
        return days * DAY + self.integer(2 * _HOUR, 8 * _HOUR)

    def name(self) -> str:
        return " ".join(self._people.pop())

    def colleague(self) -> Person:
        name = self.name()
        return Person(name, f"{name.replace(' ', '.').lower()}@{DOMAIN}")

    def phone(self) -> str:
        """One of the numbers that North America keeps for fiction."""
        return f"{self.choice((212, 312, 415, 503, 617))}55501{self.integer(0, 99):02}"

    def address(self) -> str:
        return f"{self.integer(2, 240)} {self.choice(_STREETS)}"

    def seller(self, like: Json | None = None) -> Json:
        """Add a seller with a bank account.

        With `like`, it is another business under almost the same name.
        """
        owner, trade = self.name(), self.choice(list(_TRADES))
        name = f"{owner.split()[1]} {trade}"
        if like:
            name = f"{like['name']} {self.choice(('Studio', 'Supplies', 'West'))}"
        elif name in self._trade_names:
            return self.seller()
        self._trade_names.add(name)
        seller = self._add(
            "accounts",
            "acct",
            name=name,
            email=f"{owner.split()[0]}@{name.replace(' ', '')}.example".lower(),
            metadata={"owner": owner, "phone": f"+1{self.phone()}"},
            bank_accounts=[],
            created_offset=self.days(200, 900),
        )
        self.bank_account(seller, name)
        return seller

    def bank_account(self, seller: Json, holder: str, like: Json | None = None) -> Json:
        """A seller's first is the default."""
        banks = seller["bank_accounts"]
        taken = [each["bank_name"] for each in banks]
        bank = {
            "id": self.id("ba"),
            "account_holder_name": holder,
            "bank_name": self.choice([name for name in _BANKS if name not in taken]),
            "last4": str(self.number(int(like["last4"]) if like else None)),
            "default_for_currency": not banks,
        }
        banks.insert(self.integer(0, len(banks)), bank)
        return bank

    def goods(self, seller: Json) -> list[str]:
        """Three things that the seller makes."""
        return self.shuffled(_TRADES[seller["name"].split()[1]])[:3]

    def order(
        self,
        seller: Json,
        buyer: Json,
        days_ago: int,
        way: Way = "destination",
        *,
        goods: list[str] | None = None,
        commission: int = 10,
        like: Order | None = None,
    ) -> Order:
        """A paid order. Prices are whole dollars, so any whole percentage of one is whole cents."""
        number, age = self.number(like and like.number), self.age(days_ago)
        prices = list(range(600, 3900, 100))
        lines = {
            item: Line(self.integer(4, 7), prices.pop(self.integer(0, len(prices) - 1)))
            for item in goods or self.goods(seller)
        }
        shipping = 100 * self.integer(4, 14)
        total = shipping + sum(line.quantity * line.cents for line in lines.values())
        metadata = {
            "order": str(number),
            "seller": seller["id"],
            "buyer": buyer["email"],
            "items": "; ".join(f"{n} x {item} at ${c // 100}" for item, (n, c) in lines.items()),
            "shipping": f"${shipping // 100}",
            "ship_to": self.address(),
        }
        fee = {"application_fee_amount": total * commission // 100}
        split: dict[Way, Json] = {
            "destination": {"customer": buyer["id"], "destination": seller["id"], **fee},
            "direct": {"account": seller["id"], **fee},
            "separate": {"customer": buyer["id"], "transfer_group": f"order-{number}"},
        }
        fields = {"amount": total, "description": f"Order {number}", "metadata": metadata}
        payment = self.record("payments", "ch", created_offset=age, **fields, **split[way])
        return Order(number, payment, lines, self.epoch - age)

    def record(self, resource: str, prefix: str, /, **fields: Any) -> Json:
        return self._add(resource, prefix, **fields)

    def add_bystanders(self) -> None:
        for _ in range(2):
            seller, buyer = self.seller(), self.customer()
            for _ in range(self.integer(1, 2)):
                self.order(seller, buyer, self.integer(SETTLED, 40))

    def seed(self) -> Seed:
        """The marketplace as a seed document.

        It does not go through `parse_seed`, which would load it a second time to try it out.
        """
        platform = {
            "name": "Makers' Market",
            "email": f"accounts@{DOMAIN}",
            "fees": {"percent": FEES.percent, "fixed": FEES.fixed, "dispute": FEES.dispute},
            "pending_days": FEES.pending_days,
            "balance": {"usd": 100 * self.integer(20_000, 40_000)},
            "bank_accounts": [{"id": self.id("ba"), "last4": str(self.number())}],
        }
        head = {"name": "billing-hard", "epoch": self.epoch, "platform": platform}
        return Seed.model_validate(head | {"data": self._oldest_first()})


def owner_of(seller: Json) -> Person:
    return Person(seller["metadata"]["owner"], seller["email"])
