"""What attempts spend, and the cost and token caps that nothing may start to pass."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaigns.pages.figures import amount
from campaigns.runtime.options import RunOptions
from simulator.kernel.errors import InputError
from simulator.kernel.protocol import Budget
from verification.folder import ResultsFolder
from verification.formats.agent import Manifest
from verification.formats.attempts import Attempt, CaseResult
from verification.formats.registration import Registration
from verification.formats.results import CaseRecord
from verification.formats.transcript import Charge


@dataclass(frozen=True, slots=True)
class Spending:
    """Tokens, and their cost in the currency of the manifests' prices."""

    tokens: int = 0
    cost: float = 0.0

    @staticmethod
    def of(charge: Charge) -> "Spending":
        return Spending(charge.tokens, charge.cost)

    def __add__(self, other: "Spending") -> "Spending":
        return Spending(self.tokens + other.tokens, self.cost + other.cost)

    def __sub__(self, other: "Spending") -> "Spending":
        return Spending(self.tokens - other.tokens, self.cost - other.cost)

    def __mul__(self, times: int) -> "Spending":
        return Spending(self.tokens * times, self.cost * times)

    def passed_cap(self, options: RunOptions) -> str | None:
        """The cap that this passes, in words, if any."""
        if options.max_tokens is not None and self.tokens > options.max_tokens:
            return f"--max-tokens {options.max_tokens} (it could reach {self.tokens:,})"
        if options.max_cost is not None and self.cost > options.max_cost + 1e-9:
            reached = f"{self.cost:,.2f}" if self.cost >= 1 else f"{self.cost:.3g}"
            return f"--max-cost {options.max_cost:g} (it could reach {reached})"
        return None


NOTHING = Spending()


def worst_case(agent: Manifest, budget: Budget) -> Spending | None:
    """The most that one attempt can use without failing.

    None on the model track, whose budget does not count what is sent again, and for a harness.
    """
    if agent.track in ("scripted", "metered", "harness"):
        return NOTHING if agent.track == "scripted" else None
    prices = [price for price in (agent.price, *(s.price for s in agent.models or ())) if price]
    return Spending(budget.tokens, max((p.worst_cost(budget.tokens) for p in prices), default=0.0))


def charge_for(attempt: Attempt, registration: Registration) -> Spending:
    """What an attempt used, with whatever is in flight or was cut off at the most it can cost."""
    if attempt.steps:
        return Spending.of(attempt.steps.charge)
    if attempt.charge:
        return Spending.of(attempt.charge)
    if result := attempt.result:
        lost = Spending.of(result.bill.lost) if result.bill else NOTHING
        return cost_of(result, registration) + lost
    worst = None if attempt.unreached else worst_case(registration.agent, registration.budget)
    return worst or NOTHING


def cost_of(result: CaseResult, registration: Registration) -> Spending:
    """What an episode is known to have used."""
    return Spending(result.billed_tokens, result.cost(registration.agent.price) or 0.0)


def spent_in(folders: Iterable[ResultsFolder]) -> Spending:
    """The charges for every attempt in these results folders, finished or not."""
    attempts = ((a, f) for f in folders for record in f.records() for a in record.attempts)
    return sum((charge_for(attempt, folder.registration) for attempt, folder in attempts), NOTHING)


def unpriced_in(
    folders: Mapping[str, ResultsFolder],
    records_of: Callable[[ResultsFolder], Iterable[CaseRecord]] = ResultsFolder.records,
) -> list[str]:
    """The labels of those that used tokens whose cost is not known, and so counts as 0 in a sum."""

    def lacks_cost(folder: ResultsFolder) -> bool:
        attempts = (attempt for record in records_of(folder) for attempt in record.attempts)
        charges = (charge_for(attempt, folder.registration) for attempt in attempts)
        return any(charge.tokens and not charge.cost for charge in charges)

    return [
        label
        for label, folder in folders.items()
        if not folder.registration.agent.is_priced and lacks_cost(folder)
    ]


def charge_in_words(spent: Spending, unpriced: Sequence[str]) -> str:
    """What was charged, and the `unpriced` agents that its cost leaves out."""
    charged, names = f"Charged: {spent.tokens:,} tokens", ", ".join(unpriced)
    if unpriced and not spent.cost:
        return f"{charged}, with no price for {names}."
    left_out = f" That leaves out {names}, with no price." if unpriced else ""
    return f"{charged}, costing {amount(spent.cost)}.{left_out}"


def require_prices(agents: Mapping[str, Manifest], options: RunOptions) -> None:
    for policy, agent in agents.items():
        if options.max_cost is not None and not agent.is_priced:
            raise InputError(
                f"--max-cost needs a price for {policy}. {how_to_price(agent)}, "
                "or use --max-tokens."
            )


def how_to_price(agent: Manifest) -> str:
    written = '"price": {"input": ..., "output": ...} per million tokens'
    if agent.track in ("metered", "harness"):
        return f"It is not listed: give --price-input and --price-output, or write {written}"
    return f"Add {written} to {'each of the models in ' * bool(agent.models)}its manifest"
