"""What a report opens with, in the words that its page, its files and the terminal share."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import JsonValue

from campaigns.comparison.reports.page.pairs import drawn_grids
from campaigns.comparison.reports.report import Conduct, Interval, Report, Resolution, Standing
from campaigns.pages.figures import (
    amount,
    confidence,
    counted,
    interval,
    number,
    percent,
    shorten,
    whole,
)
from verification.formats.schedule import BASE

_LONGEST_SETTING = 40
VERDICTS = "violations", "omissions", "errors"
"""The rates of `Conduct` that a leaderboard shows, always together."""


class Row(NamedTuple):
    """A policy's place in the leaderboard. A reference has neither a letter nor a rank."""

    standing: Standing
    letter: str
    """Stands for an entrant in plots and grids, where its name would not fit."""
    rank: str
    notes: list[str]
    """What it is, what sets it apart from others of its model, and when it left a race."""

    @property
    def policy(self) -> str:
        return self.standing.policy


class Column(NamedTuple):
    heading: str
    cells: dict[str, str]
    """By policy."""


def entrant_rows(report: Report) -> list[Row]:
    return [
        Row(each, _letter(place), _rank(each), list(_notes(each, report)))
        for place, each in enumerate(report.leaderboard or ())
    ]


def reference_rows(report: Report) -> list[Row]:
    return [Row(each, "", "", []) for each in report.references or ()]


def columns(report: Report) -> dict[str, Column]:
    """The leaderboard's figures in words, by field of `Standing` or `Conduct`, if they apply."""
    rows = [*(report.leaderboard or ()), *(report.references or ())]
    made = {
        "mean": ("Mean value", [number(row.mean, "+") for row in rows]),
        "ci": (f"{confidence(report.alpha)} interval", [interval(row.ci) for row in rows]),
        "cost_per_episode": ("Cost per episode", [_cost(row) for row in rows]),
        "profit": ("Profit over adaptive", [_dollars(row.profit) for row in rows]),
        **_conduct_columns(report, rows),
        "ruin_rate": ("Ruined", [percent(row.ruin_rate) for row in rows]),
        "failure_rate": ("Failed", [percent(row.failure_rate) for row in rows]),
        "episodes": ("Episodes", [whole(row.episodes) for row in rows]),
    }
    if all(row.profit is None for row in rows):
        del made["profit"]
    if report.harness or report.tasks.keys() <= {row.task for row in report.billing}:
        del made["ruin_rate"]
    policies = [row.policy for row in rows]
    return {
        field: Column(heading, dict(zip(policies, cells, strict=True)))
        for field, (heading, cells) in made.items()
    }


def base_conduct(report: Report) -> dict[str, Conduct]:
    return {row.policy: row for row in report.conduct or () if row.condition == BASE}


def span(ends: Interval) -> str:
    """A rate's interval in whole percents, rounded outwards."""
    low, high = (round(100 * end, 6) for end in ends)
    return f"{math.floor(low)}–{math.ceil(high)}%"


def answer(report: Report) -> str:
    return report.answer.sentence if report.answer else ""


def facts(report: Report) -> dict[str, str]:
    """What to read with the answer, by heading: what it cost, and how a race ended."""
    said = {"Cost": _bill(report), "Race": _ending(report), "Assurance": _assurance(report)}
    return {heading: text for heading, text in said.items() if text}


def warnings(report: Report) -> list[str]:
    """The report's own, and what the ranking and a grid of pairs would leave unsaid."""
    found = list(report.warnings)
    means = [row.mean for row in report.leaderboard or () if row.mean is not None]
    idle = [row for row in report.references or () if report.policies[row.policy].control == "idle"]
    if means and idle and idle[0].mean is not None and max(means) <= idle[0].mean:
        found.append(f"No entrant has a higher mean than {idle[0].policy}, which does nothing.")
    unworded = [claim for grid in drawn_grids(report) for claim in grid]
    if fragile := sum(claim.failure_sensitive for claim in unworded):
        found.append(
            f"Leaving out the scenarios with an agent failure would change the verdict on "
            f"{fragile:,} of the {len(unworded):,} pairs."
        )
    return found


def scope(report: Report) -> str:
    """How much was played, on which tasks."""
    if harness := report.harness:
        drawn = f"{'Up to ' if report.race else ''}{report.scenarios:,}"
        return f"{drawn} of the {counted(harness.items, 'item')} of {harness.task}, at random."
    tasks = ", ".join(f"{name}@{task.version}" for name, task in report.tasks.items())
    size = f"{'Up to ' if report.race else ''}{counted(report.scenarios, 'private scenario')}"
    return f"{size} of {'each of ' * (len(report.tasks) > 1)}{tasks}."


def origin(report: Report) -> list[str]:
    """The date, and the start of the signer's key id."""
    key = report.written_by.key if report.written_by else None
    dated = [f"Registered {report.registered_at[:10]}"] if report.registered_at else []
    return [*dated, *([f"Signer's key {key[:16]}"] if key else [])]


def resolution(report: Report) -> list[str]:
    """The smallest difference that could have been shown, in a sentence or two for each metric."""
    return [" ".join(_resolved(each)) for each in report.resolution or ()]


def departures(report: Report) -> list[tuple[int, str, str]]:
    """Who left a race before its last round: the rounds that each played, its name, and why."""
    if not (race := report.race):
        return []
    order = [row.policy for row in report.leaderboard or ()]
    beaten = {(c.baseline, c.candidate) for c in report.claims if c.verdict == "supported"}
    beaten |= {(c.candidate, c.baseline) for c in report.claims if c.verdict == "contradicted"}

    def why(policy: str) -> str:
        if policy in race.withdrawn:
            return "withdrawn: a case has no outcome"
        winners = [other for other in order if (policy, other) in beaten]
        if winners and race.goal == "best":
            return f"beaten by {_some(winners, 1)}"
        return "no open pair needed it"

    left = [
        (race.played[p], p, why(p)) for p in order if race.played.get(p, race.rounds) < race.rounds
    ]
    return sorted(left, key=lambda each: each[0])


def _conduct_columns(report: Report, rows: Sequence[Standing]) -> dict[str, tuple[str, list[str]]]:
    found = [base_conduct(report).get(row.policy) for row in rows]
    if not any(found):
        return {}
    made = {
        name: (name.title(), [percent(getattr(c, name).rate if c else None) for c in found])
        for name in VERDICTS
    }
    spans = [span(each.violations.ci) if each else "–" for each in found]
    level = f"{confidence(report.alpha)} interval"
    return {"violations": made["violations"], "violations_ci": (level, spans)} | made


def _bill(report: Report) -> str:
    if not (bill := report.bill):
        return ""
    episodes = counted(bill.own.episodes, "episode")
    if bill.pilot:
        episodes += f" and the pilot's {bill.pilot.episodes:,}"
    unpriced = sorted({*bill.own.unpriced, *(bill.pilot.unpriced if bill.pilot else ())})
    tokens = counted(bill.tokens, "token")
    if not (bill.tokens or bill.cost):
        text = f"No tokens were billed or declared in {episodes}."
    elif unpriced and not bill.cost:
        text = f"{tokens} in {episodes}, with no price for {_some(unpriced)}."
    else:
        text = f"{amount(bill.cost)} in all, for {tokens} in {episodes}."
        text += f" The pilot cost {amount(bill.pilot.cost)} of that." if bill.pilot else ""
        text += f" It leaves out {_some(unpriced)}, with no price." if unpriced else ""
    declared = sum(policy.tokens for policy in report.policies.values() if not policy.metered)
    if declared and not report.harness:
        text += f" Agents declared {'some of ' * (declared != bill.own.tokens)}those tokens."
    return text + " What the pilot spent was not registered." * bill.lacks_pilot


def _assurance(report: Report) -> str:
    if not report.harness:
        return ""
    return f"Recorded. The scores and tokens are those that {report.harness.tool} logged."


def _ending(report: Report) -> str:
    if not (race := report.race):
        return ""
    rounds, most = counted(race.rounds, "round"), whole(race.most_rounds)
    text = {
        "goal": f"Reached its goal after {rounds}.",
        "limit": f"Ended at its limit of {rounds}, short of its goal.",
        "withdrawal": f"Ended after {rounds}, short of its goal: an entrant was withdrawn.",
        None: f"Stopped after {rounds}, short of its goal. It can go on, up to {most}.",
    }[race.ended]
    early = len(departures(report))
    return f"{text} {early} of {len(race.played)} left early." if early else text


def _resolved(found: Resolution) -> Iterator[str]:
    if found.difference:
        least, most = number(found.difference), number(found.widest)
        yield (
            f"The smallest difference in mean {found.metric} that could have been shown is about "
            f"{least}."
        )
        if most != least:
            needed = f"needed {most}" if found.widest else "could show none"
            yield f"The least precise comparison {needed}."
    else:
        yield f"No difference in mean {found.metric} could have been shown."
    untied = counted(found.untied, "untied scenario")
    if found.wins:
        yield f"A verdict by wins takes {found.wins:,} of {untied}."
    else:
        yield f"No number of wins makes a verdict on {untied}."


def _notes(row: Standing, report: Report) -> Iterator[str]:
    policy, race = report.policies[row.policy], report.race
    if policy.control not in (None, row.policy.lower()):
        yield f"the control {policy.control}"
    if model := policy.model:
        others = [each.model for each in report.policies.values() if each.model != model]
        is_named = re.fullmatch(rf"{re.escape(model.name)}(\.[A-Za-z].*)?", row.policy)
        is_plain = is_named and not any(other and other.name == model.name for other in others)
        if policy.track not in ("metered", "harness"):
            yield f"declares {model.provider}:{model.name}"
        elif not is_plain:
            yield f"{model.provider}:{model.name}"
    if policy.privileged:
        yield "privileged"
    for name, value in (row.differs or {}).items():
        yield shorten(_setting(name, value), _LONGEST_SETTING)
    if race and (played := race.played.get(row.policy, race.rounds)) < race.rounds:
        is_withdrawn = row.policy in race.withdrawn
        yield (
            f"withdrawn in round {played + 1:,}" if is_withdrawn else f"left after round {played:,}"
        )


def _setting(name: str, value: JsonValue) -> str:
    if name == "prompt_sha256":
        return f"prompt {str(value)[:8]}" if value else "no prompt"
    if value is None:
        return f"{name} not set"
    return f"{name} {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"


def _cost(row: Standing) -> str:
    is_unpriced = row.cost_per_episode is None and row.episodes
    return "no price" if is_unpriced else amount(row.cost_per_episode)


def _dollars(gain: float | None) -> str:
    """A gain in few characters, such as −$562k, to fit a column on a phone."""
    if not gain:
        return number(gain)
    unit, size = ("M", 1e6) if abs(gain) >= 999_500 else ("k", 1e3) if abs(gain) >= 1e3 else ("", 1)
    return f"{'+' if gain > 0 else '−'}${number(abs(gain) / size)}{unit}"


def _rank(row: Standing) -> str:
    return "–".join(map(str, dict.fromkeys(row.rank or ())))


def _letter(place: int) -> str:
    """A to Z, and then AA and on, as a spreadsheet names its columns."""
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _some(names: Sequence[str], most: int = 3) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more} more" if more > 0 else "")
