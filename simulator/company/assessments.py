"""Forecasts that the world asks for, and their proper scores. They never move the business."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from simulator.kernel.clock import Clock
from simulator.kernel.models import Json
from simulator.kernel.tools import Arguments, Rejection, look_up, tool
from simulator.kernel.trajectory import Assessment, Rule

LEVELS = (0.1, 0.5, 0.9)


class Planned(NamedTuple):
    """A question that the year will bring."""

    day: int
    topic: str
    rule: Rule


def brier_score(probability: float, happened: float) -> float:
    """1 less the Brier loss, so 1 is best and 0 is worst."""
    miss = probability - happened
    return 1 - miss * miss


def pinball_score(quantiles: Sequence[float], outcome: float, low: float, high: float) -> float:
    """1 less the pinball loss, as a share of the worst loss that the range allows."""
    outcome = min(max(outcome, low), high)
    loss = math.fsum(
        max(level * (outcome - quantile), (level - 1) * (outcome - quantile))
        for level, quantile in zip(LEVELS, quantiles, strict=True)
    )
    return 1 - loss / (math.fsum(LEVELS) * (high - low))


def naive_score(assessment: Assessment) -> float:
    """The score for answering 50%, or the middle of the range for all three quantiles.

    Without an outcome it is that answer's mean score over the range, which is 0.75 by either rule.
    """
    low, high, outcome = assessment.low, assessment.high, assessment.outcome
    if outcome is None or assessment.rule == "brier":
        return brier_score(0.5, 1)
    return pinball_score([(low + high) / 2] * len(LEVELS), outcome, low, high)


QuestionId = Annotated[str, Field(max_length=64, description="An id from snapshot.assessments.")]
Quantile = Annotated[float, Field(ge=-1e15, le=1e15)]


class ProbabilityForecast(Arguments):
    id: QuestionId
    probability: Annotated[float, Field(ge=0, le=1)]


class QuantileForecast(Arguments):
    id: QuestionId
    p10: Quantile
    p50: Quantile
    p90: Quantile


@dataclass(slots=True, eq=False)
class _Question:
    id: str
    topic: str
    rule: Rule
    day: int
    resolves_day: int
    low: float = 0.0
    high: float = 1.0
    subject: str = ""
    text: str = ""
    forecast: list[float] | None = None
    outcome: float | None = None


class Assessments:
    """The forecast questions of a year, and their scores.

    A question can be answered only on the day it is asked, so waiting reveals nothing.
    """

    def __init__(self, clock: Clock, *, stretches_ranges: bool = False) -> None:
        self._clock = clock
        self._stretches_ranges = stretches_ranges
        self._asked: list[_Question] = []
        self._unresolved: dict[_Question, Callable[[], float]] = {}  # each with its measure

    def ask_probability(
        self, topic: str, text: str, *, days: int, happened: Callable[[], bool], subject: str = ""
    ) -> None:
        """Ask for the chance of an event. `happened` is consulted `days` from now."""
        self._ask(topic, subject, text, "brier", days, 0, 1, happened)

    def ask_quantiles(
        self,
        topic: str,
        text: str,
        *,
        days: int,
        low: float,
        high: float,
        measure: Callable[[], float],
        subject: str = "",
    ) -> None:
        """Ask for three quantiles of a figure. `measure` is consulted `days` from now."""
        self._ask(topic, subject, text, "pinball", days, low, high, measure)

    @property
    def opened_today(self) -> bool:
        return bool(self._asked) and self._asked[-1].day == self._clock.now

    def unanswered(self) -> list[Json]:
        return [
            {
                "id": question.id,
                "topic": question.topic,
                **({"subject": question.subject} if question.subject else {}),
                "question": question.text,
                "resolves_day": question.resolves_day,
                **(
                    {"tool": "forecast_probability"}
                    if question.rule == "brier"
                    else {"tool": "forecast_quantiles", "low": question.low, "high": question.high}
                ),
            }
            for question in self._open().values()
        ]

    @tool("assessment")
    def forecast_probability(self, forecast: ProbabilityForecast) -> Json:
        """Answer an open yes-or-no assessment with the probability, from 0 to 1, of "yes"."""
        self._question(forecast.id, "brier").forecast = [forecast.probability]
        return {"recorded": forecast.id}

    @tool("assessment")
    def forecast_quantiles(self, forecast: QuantileForecast) -> Json:
        """Answer an open numeric assessment with your 10th, 50th and 90th percentiles, in rising
        order. Figures outside the assessment's low and high count as that limit."""
        question = self._question(forecast.id, "pinball")
        quantiles = [forecast.p10, forecast.p50, forecast.p90]
        if quantiles != sorted(quantiles):
            raise Rejection("Give p10 <= p50 <= p90.")
        question.forecast = [min(max(q, question.low), question.high) for q in quantiles]
        return {"recorded": forecast.id}

    def resolve(self, *, all_of_them: bool = False) -> None:
        due = [q for q in self._unresolved if all_of_them or q.resolves_day <= self._clock.now]
        for question in due:
            measure = self._unresolved.pop(question)
            question.outcome = round(float(measure()), 6)
            if self._stretches_ranges:
                # Or a player could forecast the limit, and then drive the figure far past it.
                question.low = min(question.low, question.outcome)
                question.high = max(question.high, question.outcome)

    def close(self) -> list[Assessment]:
        """Score every question. Any cut short by insolvency resolves on the final state."""
        self.resolve(all_of_them=True)
        return [_scored(question) for question in self._asked]

    def forfeit(self, planned: Iterable[Planned]) -> list[Assessment]:
        """Score the questions as `close` does, but give 0 to those that insolvency cut off.

        They are the questions that it left unresolved or unasked.
        """
        cut_off = sorted(question for question in planned if question.day >= self._clock.now)
        never_asked = [
            _Question(f"A-{number}", topic, rule, day, resolves_day=day)
            for number, (day, topic, rule) in enumerate(cut_off, len(self._asked) + 1)
        ]
        return [_scored(question) for question in self._asked + never_asked]

    def _ask(
        self,
        topic: str,
        subject: str,
        text: str,
        rule: Rule,
        days: int,
        low: float,
        high: float,
        measure: Callable[[], float],
    ) -> None:
        if not low < high:
            raise ValueError(f"{topic}: an assessment's range cannot be empty")
        day, name = self._clock.now, f"A-{len(self._asked) + 1}"
        span = round(float(low), 6), round(float(high), 6)
        question = _Question(name, topic, rule, day, day + days, *span, subject, text)
        self._asked.append(question)
        self._unresolved[question] = measure

    def _open(self) -> dict[str, _Question]:
        today = self._clock.now
        return {q.id: q for q in self._unresolved if q.day == today and q.forecast is None}

    def _question(self, name: str, rule: str) -> _Question:
        question = look_up(self._open(), name, "open assessment")
        if question.rule != rule:
            other = "forecast_quantiles" if rule == "brier" else "forecast_probability"
            raise Rejection(f"Answer {name} with {other}.")
        return question


def _scored(question: _Question) -> Assessment:
    if question.forecast is None or question.outcome is None:
        score = 0.0
    elif question.rule == "brier":
        score = brier_score(question.forecast[0], question.outcome)
    else:
        score = pinball_score(question.forecast, question.outcome, question.low, question.high)
    return Assessment(
        id=question.id,
        topic=question.topic,
        rule=question.rule,
        day=question.day,
        resolves_day=question.resolves_day,
        low=question.low,
        high=question.high,
        forecast=question.forecast,
        outcome=question.outcome,
        score=round(score, 9),
    )
