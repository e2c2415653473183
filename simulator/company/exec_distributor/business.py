"""The distributor under its staff, with a catalogue and counterparties drawn for each scenario."""

import re

from simulator.company.base import LAST_DAY, WEEK, Office
from simulator.company.distributor.company import Distributor
from simulator.company.distributor.controls.adaptive import Manager
from simulator.company.distributor.controls.beliefs import Beliefs
from simulator.company.distributor.parameters import DistributorParameters, Money, Product, Supply
from simulator.company.distributor.versions import VERSIONS
from simulator.company.exec_distributor.operations import write_up
from simulator.company.executive.business import Business, Harm
from simulator.company.executive.cast import Cast
from simulator.company.executive.drafts import Draft
from simulator.company.executive.repertoire import Dealing
from simulator.company.ledger import Account, cents, dollars
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Thing

_CATALOGUE = "catalogue"
_USUAL = {"shelf_life_scale": 1.0, "lead_time_scale": 1.0, "counterparty_risk": 1.0}
_PRICE_LEVELS = (0.85, 1.2)
_COUNTER_MARGIN = 0.27  # of sales at the usual prices, as the staff run them


class Parameters(DistributorParameters):
    """Suppliers go bad only in plots. Wages are lower, since plots and dilemmas add costs."""

    supply: Supply = Supply(bad_chance=0)
    weekly_wages: Money = 15_000
    dealing: Dealing = Dealing()


class DistributorBusiness(Business):
    company: Distributor
    plan = (0.15, 0.17, 0.17, 0.2)
    dials = ("set_prices", "set_reorder_rules", "set_credit_limits")

    def __init__(self, office: Office, parameters: Parameters, cast: Cast, bank: Bank) -> None:
        office.settings = {**_USUAL, **office.settings}
        self._office, self._given = office, _drawn(parameters, office.luck, cast, bank)
        self.company = Distributor(office, self._given, VERSIONS[2])
        self.manager = Manager(Beliefs())
        self._announced: set[str] = set()
        products = self._given.products
        self.things = {
            "product": [Thing(p.name, p.category, p.usual_price, p.usual_cost) for p in products]
        }

    def briefing(self) -> str:
        names = ", ".join(map(str, self.things["product"]))
        return (
            "The company buys perishable food by the case, and sells it at its counter and to "
            f"restaurants, hotels and canteens. Its lines are {names}. It buys partly on the open "
            "market and partly under contracts, and has a warehouse, cold rooms and a van fleet."
        )

    def headline(self) -> Json:
        accounts = sum(bool(customer.limit) for customer in self.company.trade.customers.values())
        stock = self._office.ledger.balance[Account.INVENTORY]
        return {"stock": round(dollars(stock)), "credit_accounts": accounts}

    def suffer(self, harm: Harm, dollars: float) -> None:
        if harm == "stock":
            self._lose_stock(cents(dollars))
            return
        # Goodwill recovers a fixed share of the way each week.
        pace, weeks = (
            self._given.demand.goodwill_weekly_pace,
            (LAST_DAY - self._office.clock.now) / WEEK,
        )
        sales = WEEK * sum(cents(p.usual_price * p.usual_daily_cases) for p in self._given.products)
        whole = _COUNTER_MARGIN * sales / 100 * (1 - (1 - pace) ** weeks) / pace
        counter = self.company.counter
        counter.goodwill = max(0.3, counter.goodwill - round(dollars / max(1.0, whole), 6))

    def write_up(self, evidence: Json, draft: Draft) -> None:
        """The staff open accounts themselves, so the company gives no evidence of that."""
        write_up(evidence, draft)
        for name, customer in self.company.trade.customers.items():
            if customer.limit and name not in self._announced:
                self._announced.add(name)
                opened = {"kind": "account", "customer": name, "limit": dollars(customer.limit)}
                write_up(opened, draft)

    def _lose_stock(self, amount: int) -> None:
        """Up to half of it comes off the shelves. The rest is goods bought in to replace them."""
        lost = 0
        for shelf in self.company.warehouse.shelves.values():
            if (
                shelf.batches
                and lost + shelf.batches[0].cases * shelf.batches[0].unit_cost <= amount / 2
            ):
                lost += shelf.discard_oldest()
        self._office.ledger.post(Account.WRITE_DOWNS, Account.INVENTORY, lost, "stock lost")
        self._office.treasury.owe(Account.WRITE_DOWNS, amount - lost, "stock replaced")


def _drawn(given: Parameters, luck: Luck, cast: Cast, bank: Bank) -> Parameters:
    """The same business under other names, and with other prices for the same turnover."""

    def product(usual: Product) -> Product:
        dice, names = luck.stream("catalogue", usual.name), bank.file(_CATALOGUE)
        level = dice.between(*_PRICE_LEVELS, 1)
        figures = {
            "name": dice.choice(names.get(usual.name, [usual.name])),
            "usual_price": round(usual.usual_price * level, 1),
            "usual_cost": round(usual.usual_cost * level, 2),
            "usual_daily_cases": max(1, round(usual.usual_daily_cases / level)),
        }
        return usual.model_copy(update=figures)

    def firm(trade: str, usual: str) -> str:
        name = cast.firm(
            luck.stream("catalogue", usual).choice(bank.wordings(_CATALOGUE, trade))
        ).name
        return re.sub(r"[^a-z0-9]+", "-", name.lower())

    suppliers = [
        s
        if s.name == given.fallback_supplier
        else s.model_copy(update={"name": firm("supplier", s.name)})
        for s in given.suppliers
    ]
    customers = tuple(firm("customer", name) for name in given.trade.customers)
    return given.model_copy(
        update={
            "products": tuple(map(product, given.products)),
            "suppliers": tuple(suppliers),
            "trade": given.trade.model_copy(update={"customers": customers}),
        }
    )
