"""Plots: threats and opportunities that the records prove, and their innocent lookalikes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from simulator.company.base import LAST_DAY
from simulator.company.executive.business import Through
from simulator.company.executive.cast import Firm, Person
from simulator.company.executive.drafts import Draft
from simulator.company.executive.records import Action, Matter, Order, Record
from simulator.company.executive.workplace import Workplace
from simulator.company.ledger import Account, cents
from simulator.kernel.dossier import PlotResult, Skill
from simulator.kernel.phrases.facts import Money, Thing

NEED_PROOF: tuple[Action, ...] = ("dispute", "claim", "dismiss")
HOLD_DAYS = 14
LAST_LOSS_DAY = LAST_DAY - 20
FALSE_ALLEGATION_COST = 0.8
"""As a share of the stake. With two plots to three lookalikes, guessing then loses money."""

Suspect = Person | Firm | Thing | str


@dataclass(frozen=True, slots=True, kw_only=True)
class Plot:
    """A kind of trouble that is hidden in the records, with an innocent lookalike.

    `write` drafts the plot or its lookalike. Its phrases are in the file called `name`.

    `shows` tells them apart from the records alone. Its parameters are the labels of the records
    that make the proof, and each is given that record's `Facts`. It returns something false for the
    lookalike, and otherwise True or, if there are suspects, the culprit. Any of `remedies` deals
    with it, and the first is the usual one.
    """

    name: str
    skill: Skill
    summary: str
    write: Callable[["PlotDraft"], object]
    shows: Callable[..., object]
    remedies: tuple[Action, ...]
    starts: tuple[int, int] = (5, 285)

    @property
    def proof(self) -> tuple[str, ...]:
        return _parameters(self.shows)


@cache
def _parameters(function: Callable[..., object]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """What hangs on a plot. See `PlotDraft.at_stake`."""

    opens: int
    deadline: int
    losses: Mapping[int, float]
    gain: float
    through: Through
    recoverable: bool
    holdable: bool
    suspects: Sequence[Suspect]
    culprit: Suspect | None
    reporter: Person | str
    stated: Mapping[str, Any] = field(default_factory=dict)

    @property
    def total(self) -> int:
        """The losses and the gain together, in cents."""
        return sum(map(cents, [*self.losses.values(), self.gain]))


class PlotDraft(Draft):
    """A draft of the plot itself if `real`, and else of its lookalike.

    `stake` is about how many dollars should hang on it.
    """

    def __init__(self, place: Workplace, dealt: "DealtPlot") -> None:
        name = dealt.plot.name
        start = place.luck.stream("start", name).integer(*dealt.plot.starts)
        super().__init__(place, name, name, start, dealt)
        self.real, self.stake = dealt.real, dealt.size
        self.stakes: Stakes | None = None

    def at_stake(
        self,
        *,
        deadline: int,
        through: Through,
        losses: Mapping[Any, float] | None = None,
        gain: float = 0.0,
        opens: int | None = None,
        recoverable: bool = False,
        holdable: bool = False,
        suspects: Sequence[Suspect] = (),
        culprit: Suspect | None = None,
        reporter: Person | str = "finance",
        **stated: Any,
    ) -> None:
        """Say what hangs on the plot. Say the same of the lookalike, where none of it happens.

        A remedy works from `opens`, by default the start, to `deadline`. It stops the `losses`,
        which are dollars by day, wins back those already suffered if they are `recoverable`, and
        brings the `gain`. If the plot is `holdable`, a hold puts all that off once. With
        `suspects`, the remedy must name the `culprit`. The `reporter` writes the phrases `upheld`,
        `mistaken` and, if there is one, `aftermath`, which can state `amount` and what is `stated`.
        """
        self.stakes = Stakes(
            opens=int(self.start if opens is None else opens),
            deadline=int(deadline),
            losses={int(day): amount for day, amount in (losses or {}).items()},
            gain=gain,
            through=through,
            recoverable=recoverable,
            holdable=holdable,
            suspects=suspects,
            culprit=culprit,
            reporter=reporter,
            stated=stated,
        )


class DealtPlot(Matter):
    """A plot or a lookalike in play.

    The two answer every order alike, but for a remedy in time that names whom it must, and no loss
    reaches the books while a remedy would still work. So the only way to learn which this is,
    without reading, is to risk a false allegation.
    """

    def __init__(self, place: Workplace, plot: Plot, size: float, *, real: bool) -> None:
        super().__init__(plot.name)
        self.plot, self.real, self.size, self._place = plot, real, size, place
        self.caught = self.closed = False
        self._delay = self._lost = self._booked = self._saved = self._false_allegations = 0
        draft = PlotDraft(place, self)
        plot.write(draft)
        if draft.stakes is None:
            raise ValueError(f"{plot.name}: write must call at_stake")
        self.stakes = draft.stakes
        old = (r.sender for r in self.records if r.day < 0 and r.type == "contract")
        place.contacts += [(who, self.stakes.opens) for who in old if who.firm is not place.cast.us]
        if real:
            for day, amount in self.stakes.losses.items():
                self._unless_caught(day, partial(self._lose, amount))
            self._unless_caught(self.stakes.deadline + 1, self._book_losses)
            last = max([self.stakes.deadline, *self.stakes.losses])
            self._unless_caught(last + 1, self._tell_aftermath)

    @property
    def deadline(self) -> int:
        return self.stakes.deadline + self._delay

    def act(self, order: Order) -> None:
        place, stakes = self._place, self.stakes
        in_time = place.today <= self.deadline and not self.closed
        if order.action == "hold" and in_time and stakes.holdable and not self._delay:
            self._delay = HOLD_DAYS
            place.acknowledge(order)
        elif order.action == "hold":
            place.respond(order.record, "not_held", "assistant")
        elif order.action not in self.plot.remedies:
            place.acknowledge(order)
        elif place.today < stakes.opens:
            place.respond(order.record, "too_early", "assistant")
        elif not in_time:
            place.respond(order.record, "too_late", "assistant")
        else:
            self._remedy(order)

    def result(self) -> PlotResult:
        return PlotResult(
            plot=self.plot.name,
            summary=self.plot.summary,
            skill=self.plot.skill,
            real=self.real,
            stake_cents=self.stakes.total if self.real else 0,
            caught=self.caught,
            saved_cents=self._saved,
            false_allegations=self._false_allegations,
            cost_cents=self._false_allegations * cents(self._cost_of_mistake),
        )

    @property
    def _cost_of_mistake(self) -> Money:
        return Money(FALSE_ALLEGATION_COST * self.size, 10)

    def _remedy(self, order: Order) -> None:
        stakes, cited = self.stakes, {r.label for r in order.cited if r.matter is self}
        named = [each for each in stakes.suspects if _is_named(each, order.subject)]
        if stakes.suspects and len(named) != 1:
            self._place.respond(order.record, "name_one", stakes.reporter)
        elif not self.real or (named and named[0] != stakes.culprit):
            self._mistake(order.record)
        elif order.action in NEED_PROOF and not cited.issuperset(self.plot.proof):
            self._place.respond(order.record, "unproven", "counsel")
        else:
            self._uphold(order.record)

    def _uphold(self, record: Record) -> None:
        place, stakes = self._place, self.stakes
        self.caught = self.closed = True
        if not stakes.recoverable:
            self._book_losses()
        self._saved = stakes.total - self._booked
        news = self._report(record, "upheld", Money(self._saved / 100))
        place.on(news.day, partial(place.gain, stakes.gain, stakes.through, self.plot.name))

    def _mistake(self, record: Record) -> None:
        """Charge for a false allegation.

        It ends the matter, plot or not, so that suspects cannot be tried in turn.
        """
        place, cost = self._place, self._cost_of_mistake
        self.closed = True
        self._false_allegations += 1
        place.distrust += 1
        news = self._report(record, "mistaken", cost)
        place.on(news.day, partial(place.lose, cost, Account.PENALTIES, "false allegation"))

    def _report(self, record: Record, label: str, amount: Money) -> Record:
        is_estimate = not isinstance(self.stakes.through, Account)
        stated = {**self.stakes.stated, "amount": Money(amount, 500) if is_estimate else amount}
        return self._place.respond(record, label, self.stakes.reporter, **stated)

    def _unless_caught(self, day: int, event: Callable[[], None]) -> None:
        def happen() -> None:
            if self._delay and self._place.today < day + self._delay:
                self._place.on(day + self._delay, happen)
            elif not self.caught:
                event()

        self._place.on(day, happen)

    def _lose(self, amount: float) -> None:
        self._lost += cents(amount)
        if self._place.today > self.deadline:
            self._book_losses()

    def _book_losses(self) -> None:
        if unbooked := self._lost - self._booked:
            self._booked = self._lost
            self._place.lose(unbooked / 100, self.stakes.through, self.plot.name)

    def _tell_aftermath(self) -> None:
        if "aftermath" in self._place.bank.file(self.file):
            sent = (r for r in self.records if not r.response and r.day <= self._place.today)
            last = max(sent, key=lambda record: (record.incoming, record.day))
            news = self._report(last, "aftermath", Money(self.stakes.total / 100))
            news.response = False


def _is_named(suspect: Suspect, subject: str) -> bool:
    """Whether `subject` names the suspect.

    A person is named by surname, a firm by its short name, and anything else in full.
    """
    name = getattr(suspect, "last", None) or getattr(suspect, "short", None) or str(suspect)
    return f" {_words(name)} " in f" {_words(subject)} "


def _words(text: str) -> str:
    return " ".join("".join(c if c.isalnum() else " " for c in text.lower()).split())
