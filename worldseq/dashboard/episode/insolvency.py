"""When and why a company became insolvent, from its sealed ledger."""

from itertools import takewhile
from typing import NamedTuple

from simulator.company.base import HORIZON
from simulator.kernel.trajectory import Terms, Trajectory
from verification.checks.reconciliation import DayEnd, balances
from worldseq.dashboard.wording import money


class Insolvency(NamedTuple):
    """When and why a company became insolvent.

    `cause` is the rule that closed the books. `signs` came before it, in the order of days.
    """

    day: int
    cause: str
    signs: list[tuple[int, str]]

    @property
    def in_run_off(self) -> bool:
        return self.day > HORIZON


def insolvency_of(play: Trajectory) -> Insolvency | None:
    closing, terms = play.closing, play.closing.terms
    if not closing.insolvent or not isinstance(terms, Terms):
        return None
    ends = balances(closing)
    signs = _signs(ends, terms)
    if play.failure:
        day = play.journal[-1].day if play.journal else 0
        signs.append((day, "the agent made its last call before it failed"))
    return Insolvency(closing.last_day, _cause(ends, terms), sorted(signs))


def _cause(ends: list[DayEnd], terms: Terms) -> str:
    last, causes = ends[-1], []
    overdue = list(takewhile(lambda end: end.arrears, reversed(ends)))
    if len(overdue) > terms.arrears_grace_days:
        causes.append(
            f"It ran out of cash. Bills had been overdue since day {overdue[-1].day}, longer than "
            f"the {terms.arrears_grace_days} days allowed, and {money(last.arrears / 100)} was "
            "still unpaid. The bank would lend no more."
        )
    if last.equity <= 0:
        causes.append(
            f"Its losses used up its equity, which fell from {money(ends[0].equity / 100)} to "
            f"{money(last.equity / 100)}."
        )
    return " ".join(causes)


def _signs(ends: list[DayEnd], terms: Terms) -> list[tuple[int, str]]:
    """The first day of each kind of trouble, if it was before the last day."""
    tested, paydays = (
        ends[every::every] for every in (terms.covenant_every_days, terms.payday_every_days)
    )
    most = terms.max_debt_percent_of_equity
    days_with = {
        "half of the opening equity was gone": (e for e in ends if 2 * e.equity <= ends[0].equity),
        "it broke the bank's covenant": (
            e for e in tested if e.debt and 100 * e.debt > most * e.equity
        ),
        "its credit line was used up": (e for e in ends if 0 < terms.credit_limit_cents <= e.debt),
        "bills first fell overdue": (e for e in ends if e.arrears),
        "it missed a payroll": (e for e in paydays if e.wages_owed > 0),
    }
    firsts = ((next(days, ends[-1]).day, sign) for sign, days in days_with.items())
    return [(day, sign) for day, sign in firsts if day < ends[-1].day]
