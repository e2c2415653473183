"""A plot is provable, timely and well sized, and only its facts tell it from its lookalike."""

from itertools import product
from statistics import fmean

from simulator.company.base import HORIZON
from simulator.company.checker.trial import Finding, during
from simulator.company.executive.checks import texts
from simulator.company.executive.checks.detective import Detective
from simulator.company.executive.checks.marks import Features, features_of, marks
from simulator.company.executive.checks.samples import dealing_only, scenario, with_answers
from simulator.company.executive.engine import BUDGET, ExecutiveEngine
from simulator.company.executive.plots import LAST_LOSS_DAY, DealtPlot, Plot
from simulator.company.executive.records import Record
from simulator.company.executive.workplace import Workplace
from simulator.kernel.phrases.facts import Facts

DRAWS = 150

_DAYS_TO_ACT = 10
_DAYS_TO_ASK_AND_ACT = 21
_LEAST_SAVED = 0.7
_STAKE_RANGE = (0.75, 1.25)


def check_plot(engine: ExecutiveEngine, plot: Plot, draws: int = DRAWS) -> None:
    """Raise `Finding` at the first fault. Fewer draws find only plainer marks."""
    if not 2 <= len(plot.proof) <= 3:
        raise Finding("A proof takes two or three records.")
    features: dict[bool, list[Features]] = {True: [], False: []}
    sizes = []
    for real, seen in features.items():
        alone = dealing_only(engine, plot.name, real=real)
        for number in range(draws):
            with during(_which(real, number)):
                company = scenario(alone, number).company
                (dealt,) = company.matters.plots
                seen.append(_check_draw(company.place, dealt))
                sizes += [dealt.stakes.total / 100 / dealt.size] * real
    if not _STAKE_RANGE[0] <= fmean(sizes) <= _STAKE_RANGE[1]:
        raise Finding(f"What is at stake is {fmean(sizes):.2f} times the draft's stake on average.")
    if found := marks(features[True], features[False]):
        raise Finding(
            f"One record alone tells the plot from its lookalike, by {'; '.join(found[:8])}."
        )
    for real in (True, False):
        with during(_which(real, 0)):
            _follow(dealing_only(engine, plot.name, real=real, routine=True))


def _which(real: bool, number: int) -> str:
    return f"The {'plot' if real else 'lookalike'} on scenario {number}"


def _check_draw(place: Workplace, dealt: DealtPlot) -> Features:
    stakes = dealt.stakes
    records = [record for record in with_answers(place, dealt) if record.day <= stakes.deadline]
    texts.require_readable(place.mailroom, dealt.records)
    texts.require_variety(place.bank, records)
    _require_proof(place, dealt, records)
    _require_time(dealt, records)
    start = min(int(r.day) for r in records if r.incoming and r.day > 0)
    timing = {"the days to act": stakes.deadline - start, "the suspects": len(stakes.suspects)}
    return features_of(place.mailroom, records, start) | timing


def _require_proof(place: Workplace, dealt: DealtPlot, records: list[Record]) -> None:
    """Whichever records of each label are cited, and from nothing that the text leaves out."""
    plot, stakes = dealt.plot, dealt.stakes
    options = [[record for record in records if record.label == label] for label in plot.proof]
    if missing := [label for label, found in zip(plot.proof, options, strict=True) if not found]:
        raise Finding(f"The proof needs {missing[0]}, which does not come by the deadline.")
    for cited in product(*options):
        watched = [texts.WatchedFacts(record) for record in cited]
        found = plot.shows(*map(Facts, watched))
        expected = (stakes.culprit if stakes.suspects else True) if dealt.real else False
        if (found or False) != expected:
            raise Finding(f"shows gives {found}, where it should give {expected}.")
        for record, facts in zip(cited, watched, strict=True):
            if unstated := facts.read - texts.always_stated(place.bank, record):
                raise Finding(
                    f"shows reads {min(unstated)}, which a wording of {record.label} omits."
                )
            if dealt.real and not facts.read:
                raise Finding(
                    f"shows reads nothing of {record.label}, so it is no part of the proof."
                )


def _require_time(dealt: DealtPlot, records: list[Record]) -> None:
    stakes, proof = dealt.stakes, dealt.plot.proof
    if not any(record.incoming and record.day > 0 for record in records):
        raise Finding("No record of it is sent in the year, before the deadline.")
    firsts = [min(int(r.day) for r in records if r.label == label) for label in proof]
    asked = [a.known + _DAYS_TO_ASK_AND_ACT for a in dealt.answers if a.label in proof]
    ready = max([max(firsts) + _DAYS_TO_ACT, stakes.opens + 7, *asked])
    if not ready <= stakes.deadline < HORIZON:
        raise Finding(
            f"The deadline is day {stakes.deadline}. It should be from {ready} to {HORIZON - 1}."
        )
    if any(not 0 < day <= LAST_LOSS_DAY for day in stakes.losses):
        raise Finding(f"Every loss should fall between days 1 and {LAST_LOSS_DAY}.")
    if not stakes.recoverable and not stakes.gain:
        if max(stakes.losses) <= stakes.deadline:
            raise Finding("The last loss should fall after the deadline.")
        early = sum(round(100 * amount) for day, amount in stakes.losses.items() if day <= ready)
        if early > (1 - _LEAST_SAVED) * stakes.total:
            raise Finding("Too much is lost before a weekly reader could act.")


def _follow(engine: ExecutiveEngine) -> None:
    """Check that the agent's tools can catch a plot, and that its remedy wrongs a lookalike."""
    year = scenario(engine, 0)
    place, (dealt,) = year.company.place, year.company.matters.plots
    detective = Detective(year, dealt, BUDGET)
    detective.follow(acts_anyway=True)
    if detective.missing:
        raise Finding(f"No search or question leads from what is sent to {detective.missing[0]}.")
    result = dealt.result()
    if (result.caught, result.false_allegations) != (dealt.real, not dealt.real):
        raise Finding(f"The remedy, used with the proof, gives {result}.")
    if result.saved_cents < _LEAST_SAVED * result.stake_cents:
        raise Finding("A weekly reader saves too little of the stake.")
    texts.require_readable(place.mailroom, dealt.records)
    for label in {"upheld", "mistaken", "aftermath"} & {
        *place.bank.file(dealt.file),
        "upheld",
        "mistaken",
    }:
        slots = {slot.name for slot in place.bank.slots(dealt.file, label, always=False)}
        known = {*dealt.stakes.stated, *place.cast.slots, "amount", "sender", "today"}
        if unknown := slots - known:
            raise Finding(f"{label} has the slot {min(unknown)}, which at_stake does not state.")
