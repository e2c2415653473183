"""What `worldseq results explain` shows."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

from campaigns.execution.explaining.figures import (
    LAST_MONTH,
    CaseExplanation,
    Cost,
    Decision,
    RunExplanation,
)
from worldseq.cli.terminal import command, interval, say, say_table, signed

_MOST_ROWS = 8
_MOST_REJECTED = 3
_ARGUMENTS_SHOWN = 60
_INTERVALS = """The 95% interval allows for a rare loss that no episode had, and plain t does not.
Neither is adjusted for picking the costliest of many."""


def show_explanation(explained: CaseExplanation | RunExplanation, folder: Path) -> None:
    if isinstance(explained, CaseExplanation):
        _show_case(explained)
    else:
        _show_run(explained, folder)
    say(f"\n{fill(explained.method, 100)} --json lists more.")


def _show_case(case: CaseExplanation) -> None:
    ending = "" if case.insolvent_day is None else f" It was insolvent on day {case.insolvent_day}."
    ending += f" The agent failed ({case.failure})." if case.failure else ""
    played = f"{case.policy} on {case.task}, scenario {case.scenario}"
    say(f"Case {case.case}: {played}. Value {signed(case.value)}.{ending}\n")
    _show_decisions(case)
    rows = [(each.day, signed(each.value), signed(each.effect)) for each in case.takeovers]
    columns = "Day", "It reaches", "Effect of the agent's next month"
    say_table(columns, rows, f"\nIf {case.reference} takes over")
    if any(each.value is None for each in case.takeovers):
        say(f"Where there is no figure, {case.reference} could not finish the year from that day.")
    if month := case.worst_month():
        start = month.first_day
        say(f"Most was lost in the month from day {start}, by what was done or left undone.")
        if month.ends_in_insolvency:
            say(LAST_MONTH)
    if plots := [plot for plot in case.plots if plot.effect < 0]:
        lost = [
            (p.plot, p.skill, "plot" if p.real else "lookalike", signed(p.effect)) for p in plots
        ]
        say_table(("Plot", "Skill", "Was a", "Effect"), lost, "\nPlots that cost most, before tax")


def _show_decisions(case: CaseExplanation) -> None:
    costly, alike = case.harmful(), defaultdict[str, list[Decision]](list)
    for decision in costly:
        alike[decision.model_dump_json(exclude={"position", "step"})].append(decision)
    shown = [(same[0], same) for same in alike.values()][:_MOST_ROWS]
    if not case.decisions:
        say("The agent took no decision.")
    elif not costly:
        say(f"Leaving out any one of its {len(case.decisions)} decisions would not have helped.")
    else:
        rows = [
            (each.day, len(same), each.tool, _brief(each), signed(each.effect), _without(each))
            for each, same in shown
        ]
        title = f"Decisions that did most harm ({len(costly)} of {len(case.decisions)} did any)"
        say_table(("Day", "Times", "Tool", "Arguments", "Effect of one", "Without it"), rows, title)
        if any(each.effect == 0 for each, _ in shown):
            say("Insolvency is worth -1 on any day, so to bring it forward has an effect of 0.")
    for each, _ in shown:
        if each.rejected:
            say(f"Without {each.tool} of day {each.day}, later decisions are rejected:")
        for later in each.rejected[:_MOST_REJECTED]:
            say(f"  day {later.day}, {later.tool}: {' '.join(later.reason.split())}")
        if len(each.rejected) > _MOST_REJECTED:
            say(f"  and {len(each.rejected) - _MOST_REJECTED} more")


def _without(decision: Decision) -> str:
    parts = [signed(decision.value_without)]
    if decision.insolvent_without is not None:
        parts.append(f"insolvent on day {decision.insolvent_without}")
    if decision.unmanaged_days:
        parts.append(f"{decision.unmanaged_days} days past the agent's last call")
    return ", ".join(parts)


def _brief(decision: Decision) -> str:
    text = json.dumps(decision.arguments, separators=(",", ":"), ensure_ascii=False)
    return text if len(text) <= _ARGUMENTS_SHOWN else f"{text[: _ARGUMENTS_SHOWN - 3]}..."


def _show_run(run: RunExplanation, folder: Path) -> None:
    say(f"Episodes explained: {run.episodes:,}. Effects are means per episode.")
    for reason, count in run.left_out.items():
        say(f"{count:,} left out: {reason}.")
    _show_costs("Decision", "Kinds of decision that cost most", run.kinds)
    _show_costs("Month", "Months that cost most, against a scripted manager", run.months)
    if run.insolvent:
        say(f"{run.insolvent:,} of the episodes ended in insolvency. {LAST_MONTH}")
    if run.plots:
        _show_costs("Skill", "Skills that cost most, before tax", run.skills)
        _show_costs("Plot", "Plots that cost most, before tax", run.plots)
    say(f"\n{_INTERVALS}")
    if run.decisions and (worst := run.decisions[0]).effect < 0:
        which = f"{worst.policy}'s {worst.tool} of day {worst.day}"
        say(f"The costliest decision is {which}, at {signed(worst.effect)}:")
        say(f"  {command('results', 'explain', folder, '--case', worst.case)}")


def _show_costs(what: str, title: str, costs: Sequence[Cost]) -> None:
    rows = [
        (c.policy, c.task, c.name, c.count, signed(c.effect), interval(c.ci), interval(c.plain_ci))
        for c in costs[:_MOST_ROWS]
        if c.effect < 0
    ]
    if rows:
        columns = "Policy", "Task", what, "Count", "Effect", "95% interval", "Plain t"
        say_table(columns, rows, f"\n{title}")
    else:
        say(f"\n{title}: none cost anything on average.")
