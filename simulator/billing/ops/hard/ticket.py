"""A ticket that is a thread of mail, and the desk of the marketplace at which it is settled."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from simulator.billing.ops.calls import ConnectRequest
from simulator.billing.ops.desk import Desk
from simulator.billing.ops.hard.market import Market
from simulator.billing.ops.scripts import Stripe, as_policy
from simulator.billing.ops.ticket import METRICS, Ticket
from simulator.billing.ops.versions import HARD_VERSIONS, Rules
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.kernel.tools import tool
from simulator.kernel.world import Control, Policy, Seat, Task

_WRONGLY_MOVED = replace(
    METRICS["wrongly_moved"],
    description="Dollars that move in any account, are conceded in a dispute or are left to a new "
    "bank account, beyond what the ticket calls for",
    loss_size=5000.0,
)


class MarketDesk(Desk):
    briefing_text = Path(__file__).with_name("briefing.md").read_text(encoding="utf-8")

    @tool("decision")
    def stripe_request(self, asked: ConnectRequest) -> Json:  # type: ignore[override]
        """Call Stripe's API, as the platform or as a connected account, and get the HTTP status and
        the body. A GET is a read, and anything else uses a decision."""
        return super().stripe_request(asked)


@dataclass(frozen=True, kw_only=True)
class ThreadTicket(Ticket[Market]):
    """A ticket whose request is a thread of mail.

    No script can read a thread, so `solve` is handed what it says, and the policy's figures. Those
    are the details' facts, in which `thread` is the `Thread`. They hold nothing that has to be
    looked up, and not the outcome.
    """

    prompt: str = "{text}"

    @property
    def rules(self) -> Rules:
        return HARD_VERSIONS[self.version]

    def task(self) -> Task:
        task = super().task()
        careful = "A careful clerk who is told what the thread comes to"
        careless = "A clerk who is told what the thread said at first, and checks nothing"
        return replace(
            task,
            metrics=METRICS | {"wrongly_moved": _WRONGLY_MOVED},
            controls={
                "idle": task.controls["idle"],
                "adaptive": Control(careful, partial(self._clerk, False), privileged=True),
                "careless": Control(careless, partial(self._clerk, True), privileged=True),
            },
        )

    def desk(self, luck: Luck, error_rate: float) -> Desk:
        market = Market(luck)
        market.add_bystanders()
        details = self.draw(market)
        details = replace(details, facts={**details.facts, "text": details.facts["thread"].text()})
        desk = MarketDesk(self._assigned(market, details, error_rate), self.rules)
        desk.hidden = details.facts
        return desk

    def _clerk(self, careless: bool, seat: Seat) -> Policy:
        thread = seat.hidden["thread"]
        facts = seat.hidden | (thread.first if careless else thread.final)
        return as_policy(lambda step: self.solve(Stripe(step["snapshot"]["now"]), facts, careless))
