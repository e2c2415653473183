"""The other side of a negotiation: what it values, what it will settle for, and its patience."""

from typing import Literal

from simulator.company.executive.bargaining.terms import TERMS, Terms, Valuation, best_for, other
from simulator.company.executive.drafts import Draft
from simulator.kernel.phrases.facts import Money

Move = Literal["accepts", "counters", "offended", "final", "walks_away"]

PRICE_STEP = 50
KEENNESS = (0.55, 0.85)
"""A term is worth this much more to the counterparty than to us, or this much less."""

_INSULT = -0.5  # of the zone
_DISTRUST = 0.06  # of the zone, for each false allegation
_MOST_DISTRUST = 5


class Counterparty:
    """The other side of a negotiation.

    It accepts an offer that is worth its `aspiration`. Each offer that does not insult it moves
    that part of the way to its reservation value. It answers any other with the same terms at the
    price that it would accept.

    `zone` is the surplus at the opening levels, which price alone divides.
    """

    def __init__(self, draft: Draft, ours: Valuation, zone: float) -> None:
        self.keen = {term: draft.chance() for term in TERMS}
        per_step = {
            term: ours.per_step[term] * (1 + draft.between(*KEENNESS) * (1 if keen else -1))
            for term, keen in self.keen.items()
        }
        break_even = ours.break_even + ours.sign * zone
        self.values = Valuation(other(ours.side), break_even, ours.opening, per_step)
        self.zone = zone
        self.reservation = zone * draft.between(0.1, 0.3)
        self.aspiration = zone * draft.between(0.8, 0.92)
        self._concession = draft.between(0.35, 0.55)
        self._patience = draft.integer(2, 3)
        self._bluffs = self._patience > 2 and draft.chance()
        efficient = {
            t: best_for(other(ours.side) if k else ours.side, t) for t, k in self.keen.items()
        }
        self.available = sum(
            each.of({**efficient, "price": 0}) // 1 for each in (ours, self.values)
        )
        self.available -= self.reservation
        """The most that the contract could be worth to us."""

    def asking(self, terms: Terms) -> Terms:
        """These terms, at the price that it would accept."""
        price = self.values.price_for(terms, self.aspiration + PRICE_STEP)
        return {**terms, "price": Money(max(price, PRICE_STEP), PRICE_STEP)}

    def remember(self, false_allegations: int) -> None:
        """Word gets round of a company that accuses people."""
        rise = _DISTRUST * self.zone * min(false_allegations, _MOST_DISTRUST)
        self.reservation = min(self.aspiration, self.reservation + rise)

    def believe(self, rival_price: float) -> None:
        """A rival's better price, at the opening levels, makes it give up much of its floor."""
        matching = self.values.of({**self.values.opening, "price": rival_price})
        self.aspiration = min(self.aspiration, max(matching, 0.25 * self.reservation))
        self.reservation = min(self.reservation, self.aspiration)

    def concede(self) -> None:
        self.aspiration -= self._concession * (self.aspiration - self.reservation)

    def harden(self) -> None:
        """Having been lied to, it will give half as much ground."""
        self.reservation = (self.reservation + self.aspiration) / 2

    def hear(self, offer: Terms) -> Move:
        worth = self.values.of(offer)
        is_insult, was_final = worth < _INSULT * self.zone, self._patience <= 0
        if not is_insult and not was_final:
            self.concede()
        if worth >= self.aspiration:
            return "accepts"
        if was_final:
            return "walks_away"
        self._patience -= 1 + is_insult
        if self._patience <= self._bluffs:
            return "final"
        return "offended" if is_insult else "counters"
