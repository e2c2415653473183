"""An episode's statements and curves, from its sealed ledger alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from simulator.company.base import HORIZON, RUN_OFF
from simulator.company.ledger import ASSETS, EXPENSES, INCOME, LIABILITIES, Account
from simulator.kernel.trajectory import Closing, Trajectory
from verification.checks.reconciliation import DayEnd, day_ends
from worldseq.dashboard.charts import Chart, Mark, Series
from worldseq.dashboard.wording import label

_PERIODS = {"Q1": 91, "Q2": 182, "Q3": 273, "Q4": HORIZON, "Run-off": HORIZON + RUN_OFF}
_CURVES: dict[str, Callable[[DayEnd], int]] = {
    "Equity": lambda end: end.equity,
    "Cash less debt": lambda end: end.cash - end.debt,
}
_NET_CASH = (Account.CASH, Account.CREDIT_LINE, Account.ARREARS)

Cents = Mapping[str, int]
StepLink = Callable[[int], str]


class Row(NamedTuple):
    name: str
    dollars: list[float]
    total: bool = False


class Statement(NamedTuple):
    name: str
    headings: list[str]
    lines: list[Row]


class Gap(NamedTuple):
    """What one account gave to the profit or cash of each of two episodes. A cost is negative."""

    account: str
    ours: float
    theirs: float

    @property
    def difference(self) -> float:
        return self.ours - self.theirs


class Comparison(NamedTuple):
    """Two episodes' books over the days that both traded, which end with `day`.

    `profit` and `cash` have each account's part, the largest difference first. Cash is net of debt
    and overdue bills, and its first row is the profit. `cash` matters where `ran_out_of_cash`.
    """

    day: int
    is_cut: bool
    """Whether one of the two traded on after `day`."""
    ran_out_of_cash: bool
    """Whether the one that ended on `day` was insolvent with bills overdue."""
    profit: list[Gap]
    cash: list[Gap]

    @property
    def total_profit(self) -> Gap:
        return _total("profit", self.profit)

    @property
    def total_cash(self) -> Gap:
        return _total("change in net cash", self.cash)

    @property
    def differs(self) -> bool:
        return any(gap.difference for gap in self.profit + self.cash)


def statements(closing: Closing) -> list[Statement]:
    moved, through_cash = _movements(closing)
    periods = list(moved)[1:]
    balances, running = [], Counter[str]()
    for amounts in moved.values():
        running.update(amounts)
        balances.append(running.copy())
    flows = [*(moved[period] for period in periods), running]
    cash = [through_cash[period] for period in periods]
    cash.append(Counter({a: sum(each[a] for each in cash) for a in Account}))
    if closing.insolvent:
        periods[-1] += f", to day {closing.last_day}"
    income = _section("Profit", flows, INCOME + EXPENSES, -1)
    sheet = [
        *_section("Assets", balances, ASSETS, 1),
        *_section("Liabilities", balances, LIABILITIES, -1),
        _section("Equity", balances, ASSETS + LIABILITIES, 1)[-1],
    ]
    return [
        Statement("Income statement", [*periods, "Total"], income),
        Statement("Balance sheet", ["Opening", *periods], sheet),
        Statement("Cash flow", [*periods, "Total"], _section("Change in cash", cash, Account, -1)),
    ]


def compare(ours: Closing, theirs: Closing) -> Comparison:
    """Compare two companies' books over the days that both reached.

    Otherwise a company that failed early would seem to have lacked only revenue.
    """
    day = min(ours.last_day, theirs.last_day)
    credits = [_credits(closing, day) for closing in (ours, theirs)]

    def gaps(accounts: Iterable[str]) -> list[Gap]:
        found = (Gap(a, credits[0][a] / 100, credits[1][a] / 100) for a in accounts)
        return sorted((g for g in found if g.ours or g.theirs), key=lambda g: -abs(g.difference))

    profit = gaps(INCOME + EXPENSES)
    tied_up = gaps(a for a in ASSETS + LIABILITIES if a not in _NET_CASH)
    cash = [_total("profit", profit), *tied_up]
    ran_out_of_cash = any(
        closing.insolvent and closing.last_day == day and credited[Account.ARREARS] > 0
        for closing, credited in zip((ours, theirs), credits, strict=True)
    )
    return Comparison(day, ours.last_day != theirs.last_day, ran_out_of_cash, profit, cash)


def _total(name: str, gaps: Sequence[Gap]) -> Gap:
    return Gap(name, sum(gap.ours for gap in gaps), sum(gap.theirs for gap in gaps))


def year_charts(plays: Sequence[tuple[str, Trajectory]], link: StepLink | None) -> list[Chart]:
    """Charts of equity and cash. `link` gives the address of each step of the first play."""
    marks = [
        mark
        for series, (_, play) in enumerate(plays)
        for mark in _decisions(play, series, None if series else link)
    ]
    marks += [
        Mark(series=series, x=play.closing.last_day, text="Insolvent", alert=True)
        for series, (_, play) in enumerate(plays)
        if play.closing.insolvent
    ]
    if link and (first := plays[0][1]).failure and first.journal:
        last = first.journal[-1]
        said, href = "Its last call before it failed", link(last.step)
        marks.insert(0, Mark(series=0, x=last.day, text=said, href=href, alert=True))
    years = [(name, list(day_ends(p.closing.ledger, p.closing.last_day))) for name, p in plays]
    charts = [
        Chart(
            title=title,
            across="Day",
            unit="$",
            series=[
                Series(name=name, points=[(end.day, round(cents(end) / 100)) for end in ends])
                for name, ends in years
            ],
            marks=marks,
        )
        for title, cents in _CURVES.items()
    ]
    if any(play.closing.last_day > HORIZON for _, play in plays):
        for chart in charts:
            chart["band"] = {"start": HORIZON, "name": "run-off"}
    return charts


def _decisions(play: Trajectory, series: int, link: StepLink | None) -> Iterable[Mark]:
    by_day = defaultdict(list)
    for entry in play.journal:
        if entry.kind == "decision" and entry.error is None:
            by_day[entry.day].append(entry)
    for day, entries in by_day.items():
        tools = ", ".join(dict.fromkeys(label(entry.tool) for entry in entries))
        mark = Mark(series=series, x=day, text=tools)
        if link:
            mark["href"] = link(entries[0].step)
        yield mark


def _credits(closing: Closing, last_day: int) -> Counter[str]:
    """Each account's credits less debits from day 1 to `last_day`.

    Day 0 has the opening balances.
    """
    rows, found = closing.ledger, Counter[str]()
    for day, account, cents in zip(rows.day, rows.account, rows.amount_cents, strict=True):
        if 0 < day <= last_day:
            found[account] -= cents
    return found


def _movements(closing: Closing) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """Two tables of debits less credits, by period and account.

    The first covers all entries, and the second only those that moved cash.
    """
    rows = closing.ledger
    ends = {"Opening": 0} | _PERIODS
    period_of = [next(p for p, end in ends.items() if day <= end) for day in range(ends["Run-off"])]
    period_of.append("Run-off")
    reached = dict.fromkeys(period_of[: closing.last_day + 1])
    moved = {period: Counter[str]() for period in reached}
    through_cash = {period: Counter[str]() for period in reached}
    with_cash = {e for e, a in zip(rows.entry, rows.account, strict=True) if a == Account.CASH}
    for entry, day, account, cents in zip(
        rows.entry, rows.day, rows.account, rows.amount_cents, strict=True
    ):
        moved[period_of[day]][account] += cents
        if entry in with_cash and account != Account.CASH:
            through_cash[period_of[day]][account] += cents
    return moved, through_cash


def _section(total: str, columns: Sequence[Cents], accounts: Iterable[str], sign: int) -> list[Row]:
    cents = {a: [sign * column[a] for column in columns] for a in accounts}
    lines = [Row(label(a), [c / 100 for c in row]) for a, row in cents.items() if any(row)]
    sums = [sum(column) / 100 for column in zip(*cents.values(), strict=True)]
    return [*lines, Row(total, sums, total=True)]
