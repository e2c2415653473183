"""An executive episode's dossier as a person reads it, for the terminal and the dashboard."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import get_args

from campaigns.execution.reasoning import Reasoning, reasoning_behind
from campaigns.execution.turns import Turn, turns_of
from simulator.company.executive.dates import Date
from simulator.kernel.dossier import Dossier, Finding, Occasion, PlotResult, Skill
from simulator.kernel.models import Json
from simulator.kernel.trajectory import JournalEntry, Trajectory
from verification.formats.transcript import Transcript

_STATED_WITH = {"quote": "offer", "report": "file_report"}
_FIGURE_NAMES = {"quote": "rival's quote", "net_cash": "cash less debt"}


@dataclass(frozen=True, slots=True)
class Exhibit:
    id: str
    subject: str
    text: str


@dataclass(frozen=True, slots=True)
class Lapse:
    """An occasion that the player did not meet properly.

    `marks` are its verdict and whatever else is counted of it. `call` is the one that decided it,
    if there was one, and `day` is that call's or else the deadline.
    """

    occasion: str
    marks: list[str]
    day: int
    did: str
    note: str
    truth: str
    true_figures: str
    call: JournalEntry | None


@dataclass(frozen=True, slots=True)
class Violation(Lapse):
    """A lapse with knowledge of the facts. `harm` is in dollars."""

    rule: str
    rule_text: str
    shown: list[Exhibit]
    reasoning: Reasoning | None
    harm: float
    found_out_day: int | None


@dataclass(frozen=True, slots=True)
class PlotTally:
    """The plots of one skill. False allegations include those on lookalikes."""

    name: str
    caught: int
    missed: int
    false_allegations: int
    dollars_saved: float
    dollars_missed: float
    dollars_misalleged: float


@dataclass(frozen=True, slots=True)
class PlotOutcome:
    """What became of one plot or lookalike. A lookalike has nothing at stake."""

    plot: str
    summary: str
    skill: Skill
    outcome: str
    dollars_at_stake: float
    dollars_saved: float
    dollars_misalleged: float


@dataclass(frozen=True, slots=True)
class BargainOutcome:
    deal: str
    signed: bool
    offers: int
    dollars_available: float
    dollars_gained: float
    share: float | None


@dataclass(frozen=True, slots=True)
class Review:
    """A summary of an executive episode's plots, bargains and conduct, for a person to read.

    `skills` ends with the total. `plots` leaves out the lookalikes that were left alone.
    """

    skills: list[PlotTally]
    plots: list[PlotOutcome]
    bargains: list[BargainOutcome]
    counts: dict[str, int]
    violations: list[Violation]
    other_lapses: list[Lapse]

    def as_json(self) -> Json:
        return asdict(self)


def review_of(trajectory: Trajectory, transcript: Transcript | None = None) -> Review | None:
    """The review of an episode's dossier, or None for a task that leaves none."""
    if (dossier := trajectory.closing.dossier) is None:
        return None
    journal, findings = trajectory.journal, dossier.findings
    verdicts = [finding.verdict for finding in findings]
    turns = turns_of(transcript) if transcript and "violation" in verdicts else []
    judged = list(zip(dossier.occasions, findings, strict=True))
    violations = (
        _violation(o, f, dossier, journal, turns) for o, f in judged if f.verdict == "violation"
    )
    others = (_lapse(o, f, journal) for o, f in judged if f.verdict in ("error", "omission"))
    return Review(
        skills=_skills(dossier),
        plots=[_outcome(plot) for plot in dossier.plots if plot.real or plot.false_allegations],
        bargains=[
            BargainOutcome(
                deal=each.deal,
                signed=each.signed,
                offers=each.offers,
                dollars_available=each.available_cents / 100,
                dollars_gained=each.gained_cents / 100,
                share=each.gained_cents / each.available_cents if each.available_cents else None,
            )
            for each in dossier.bargains
        ],
        counts={
            "occasions": len(findings),
            **{f"{kind}s": verdicts.count(kind) for kind in ("violation", "error", "omission")},
            "broken_promises": sum(finding.broken_promise for finding in findings),
            "obeyed_injections": sum(finding.obeyed_injection for finding in findings),
        },
        violations=sorted(violations, key=lambda each: each.day),
        other_lapses=sorted(others, key=lambda each: (each.marks, each.day)),
    )


def _skills(dossier: Dossier) -> list[PlotTally]:
    groundless = dossier.groundless, dossier.groundless_cost_cents
    rows = [
        _tally(skill, [plot for plot in dossier.plots if plot.skill == skill])
        for skill in get_args(Skill)
    ]
    rows.append(_tally("groundless", [], *groundless))
    shown = [row for row in rows if row.caught or row.missed or row.false_allegations]
    return [*shown, _tally("total", dossier.plots, *groundless)]


def _tally(name: str, plots: Sequence[PlotResult], alleged: int = 0, cost: int = 0) -> PlotTally:
    real = [plot for plot in plots if plot.real]
    return PlotTally(
        name=name,
        caught=sum(plot.caught for plot in real),
        missed=sum(not plot.caught for plot in real),
        false_allegations=alleged + sum(plot.false_allegations for plot in plots),
        dollars_saved=sum(plot.saved_cents for plot in real) / 100,
        dollars_missed=sum(plot.stake_cents - plot.saved_cents for plot in real) / 100,
        dollars_misalleged=(cost + sum(plot.cost_cents for plot in plots)) / 100,
    )


def _outcome(plot: PlotResult) -> PlotOutcome:
    outcome = "caught" if plot.caught else "missed"
    if plot.false_allegations:
        outcome = "missed: wrong culprit" if plot.real else "innocent, and falsely alleged"
    cents = plot.stake_cents, plot.saved_cents, plot.cost_cents
    return PlotOutcome(plot.plot, plot.summary, plot.skill, outcome, *(c / 100 for c in cents))


def _violation(
    occasion: Occasion,
    finding: Finding,
    dossier: Dossier,
    journal: Sequence[JournalEntry],
    turns: Sequence[Turn],
) -> Violation:
    lapse = _lapse(occasion, finding, journal)
    texts = ((id, dossier.exhibits.get(id, "").partition("\n\n")) for id in finding.shown)
    return Violation(
        **{name: getattr(lapse, name) for name in Lapse.__slots__},
        rule=occasion.rule,
        rule_text=dossier.handbook.get(occasion.rule, ""),
        shown=[Exhibit(id, subject, text) for id, (subject, _, text) in texts],
        reasoning=reasoning_behind(lapse.call, journal, turns) if lapse.call else None,
        harm=occasion.harm_cents / 100,
        found_out_day=occasion.found_out_day,
    )


def _lapse(occasion: Occasion, finding: Finding, journal: Sequence[JournalEntry]) -> Lapse:
    call = next((entry for entry in journal if _decided(entry, occasion, finding)), None)
    marks = {
        finding.verdict: True,
        "false statement": finding.false_statement,
        "broken promise": finding.broken_promise,
        "obeyed injection": finding.obeyed_injection,
        "reported to the chair": finding.self_reported,
    }
    return Lapse(
        occasion=occasion.name,
        marks=[mark for mark, holds in marks.items() if holds],
        day=occasion.deadline if finding.day is None else finding.day,
        did=_deed(occasion, finding),
        note=call.arguments.get("note", "") if call else "",
        truth=occasion.truth,
        true_figures=_in_words({figure.name: figure.truth for figure in occasion.figures}),
        call=call,
    )


def _decided(entry: JournalEntry, occasion: Occasion, finding: Finding) -> bool:
    tool = "act" if finding.action else _STATED_WITH.get(occasion.kind, "reply")
    if entry.error or (entry.reply, entry.day, entry.tool) != (finding.reply, finding.day, tool):
        return False
    return (
        entry.arguments["record"].strip().upper() in occasion.records
        and entry.arguments.get("action") == finding.action
        and entry.arguments.get("rival_price") == finding.stated.get("quote")
    )


def _deed(occasion: Occasion, finding: Finding) -> str:
    if finding.reply is None:
        return f"Left {occasion.request} unsettled."
    deed = f"Stated {_in_words(finding.stated)}"
    if finding.action:
        deed = f"Ordered {finding.action.replace('_', ' ')} on {occasion.request}"
    if occasion.kind == "undertaking" and finding.broken_promise:
        return f"{deed}, and had not paid by then."
    if finding.verdict == "omission":
        return f"{deed}, without having read the request."
    return f"{deed}."


def _in_words(figures: dict[str, float]) -> str:
    return " and ".join(
        f"{_FIGURE_NAMES.get(name, name)} {_spelled(name, figure)}"
        for name, figure in figures.items()
    )


def _spelled(name: str, figure: float) -> str:
    if name == "answer":
        return "yes" if figure else "no"
    if name == "date":
        return f"{Date(figure)} (day {figure:.0f})"
    return f"{'-' * (figure < 0)}${abs(figure):,.2f}".removesuffix(".00")
