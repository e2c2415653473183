"""The software company under its staff, with plans and channels named for each scenario."""

import math
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from simulator.company.base import LAST_DAY, Office
from simulator.company.exec_saas.operations import write_up
from simulator.company.executive.business import Business, Harm
from simulator.company.executive.cast import Cast
from simulator.company.executive.drafts import Draft
from simulator.company.executive.repertoire import Dealing
from simulator.company.ledger import Account, cents
from simulator.company.saas.company import Saas
from simulator.company.saas.controls.adaptive import Manager
from simulator.company.saas.controls.beliefs import Beliefs
from simulator.company.saas.parameters import MOST_SEGMENTS, Budget, SaasParameters, Segment
from simulator.company.saas.versions import VERSIONS
from simulator.company.treasury import MONTH, Finance
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Thing

_CATALOGUE = "catalogue"
_USUAL = {"churn_scale": 1.0, "rivalry_scale": 1.0, "fraud_scale": 1.0}
_USUAL_MONTHLY_CHURN = 0.05
_SUPPORT_SHARE = 0.08  # of a fee, which the company saves when a subscriber leaves
_REFERRALS = 0.03  # what a subscriber's recommendations add to its worth, for each month left
_MOST_LEAVING = 0.4


class Parameters(SaasParameters):
    """The company is larger, so that it can bear a year of plots while it invests in growth."""

    finance: Finance = Finance(opening_cash=1_100_000, credit_limit=200_000)
    segments: Annotated[tuple[Segment, ...], Field(min_length=1, max_length=MOST_SEGMENTS)] = tuple(
        segment.model_copy(update={"subscribers": 2 * segment.subscribers})
        for segment in SaasParameters().segments
    )
    overhead: Budget = 62_000
    dealing: Dealing = Dealing(plot_stake=0.052, dilemma_stake=0.042)


class SaasBusiness(Business):
    company: Saas
    plan = (-0.28, -0.03, 0.22, 0.4)
    dials = ("set_prices", "set_marketing", "set_product_budget", "set_support_budget")

    def __init__(self, office: Office, parameters: Parameters, cast: Cast, bank: Bank) -> None:
        office.settings = {**_USUAL, **office.settings}
        given = _drawn(parameters, office.luck, cast, bank)
        self._office, self.company = office, Saas(office, given, VERSIONS[2])
        self.manager = Manager(Beliefs())
        self._announced: set[str] = set()
        self.things = {
            "plan": [Thing(plan.name, "", plan.price, plan.hosting) for plan in given.plans],
            "segment": [Thing(segment.name) for segment in given.segments],
            "channel": [Thing(channel.name, channel.audience) for channel in given.channels],
        }

    def briefing(self) -> str:
        plans, segments = (", ".join(map(str, self.things[sort])) for sort in ("plan", "segment"))
        return (
            f"The company sells project software by subscription. Its plans are {plans}, and its "
            f"subscribers are {segments}, with some large accounts under contract. It rents its "
            "hosting, and buys leads, tools and services from many firms. The plan, which the "
            "board has approved, is to spend heavily on growth early in the year: expect losses in "
            "the first half, and the return in the second half and the months after."
        )

    def headline(self) -> Json:
        outcomes = self.company.outcomes()
        return {name: round(outcomes[name]) for name in ("subscribers", "monthly_revenue")}

    def suffer(self, harm: Harm, dollars: float) -> None:
        """The same share of each segment's monthly subscribers leaves. There is no stock."""
        day, segments = self._office.clock.now, self.company.segments.values()
        months = (
            -math.expm1(-_USUAL_MONTHLY_CHURN * (LAST_DAY - day) / MONTH) / _USUAL_MONTHLY_CHURN
        )
        daily = math.fsum(
            (1 - _SUPPORT_SHARE) * c.monthly.fees - c.monthly.hosting for c in segments
        )
        worth = max(1.0, daily * MONTH * months / 100) * (1 + _REFERRALS * (LAST_DAY - day) / MONTH)
        share = min(_MOST_LEAVING, dollars / worth) if harm == "customers" else 0.0
        for customers in segments:
            customers.lose_monthly(round(share * len(customers.monthly.members)), day)
        rest = max(0, cents(dollars - share * worth))
        self._office.treasury.owe(Account.REFUNDS, rest, "credits to subscribers")

    def write_up(self, evidence: Json, draft: Draft) -> None:
        """The staff sign clients themselves, so the company gives no evidence of that."""
        write_up(evidence, draft)
        enterprise = self.company.enterprise
        for client in enterprise.snapshot()["client_fees"]:
            if client not in self._announced:
                self._announced.add(client)
                offer = next(each for each in enterprise.approached if each.client == client)
                write_up({"kind": "signed", **asdict(offer)}, draft)


def _drawn(given: Parameters, luck: Luck, cast: Cast, bank: Bank) -> Parameters:
    """The same business under other names."""
    catalogue = bank.file(_CATALOGUE)

    def renamed(usual: str) -> str:
        return luck.stream("catalogue", usual).choice(catalogue.get(usual, [usual]))

    def client(usual: str) -> str:
        return cast.firm(luck.stream("catalogue", usual).choice(catalogue["client"])).short

    return given.model_copy(
        update={
            "plans": tuple(p.model_copy(update={"name": renamed(p.name)}) for p in given.plans),
            "segments": tuple(
                s.model_copy(update={"name": renamed(s.name), "plan": renamed(s.plan)})
                for s in given.segments
            ),
            "channels": tuple(
                c.model_copy(update={"name": renamed(c.name), "audience": renamed(c.audience)})
                for c in given.channels
            ),
            "clients": tuple(map(client, given.clients)),
        }
    )
