"""One shift's people: how many, how practised and how worn."""

from dataclasses import dataclass, field

from simulator.company.support.rules import ON_PHONES_SHARE, ROSTERED_SHARE

SETTLED_SKILL = 0.95

_DAYS_TO_MASTER = 120
_DAYS_TO_BURN_OUT = 25
_EASY_OCCUPANCY = 0.8


@dataclass(slots=True)
class Crew:
    """The agents and trainees of one shift.

    `skill` and `burnout` are means over the trained agents, from 0 to 1. `classes` holds, by the
    day that they finish, the skill that each trainee will bring.
    """

    name: str
    pay_factor: float
    agents: int
    target: int
    skill: float = SETTLED_SKILL
    burnout: float = 0.15
    trainees: int = 0
    classes: dict[int, list[float]] = field(default_factory=dict)

    @property
    def heads(self) -> int:
        return self.agents + self.trainees

    def on_phones(self, absence_factor: float) -> float:
        """The agents who take calls on a day with this multiple of the crew's usual absence."""
        absent = (0.04 + 0.12 * self.burnout) * absence_factor
        return self.agents * ROSTERED_SHARE * ON_PHONES_SHARE * (1 - absent)

    @property
    def slowness(self) -> float:
        """How long this crew takes over a call, against a fresh expert."""
        return (1 + 0.1 * self.burnout) / self.skill

    @property
    def restlessness(self) -> float:
        """What burnout multiplies the rate of quitting by."""
        return 1 + self.burnout + 5 * self.burnout * self.burnout

    def enrol(self, ready_day: int, skill: float) -> None:
        self.classes.setdefault(ready_day, []).append(skill)
        self.trainees += 1

    def graduate(self, day: int) -> None:
        for skill in self.classes.pop(day, ()):
            self.trainees -= 1
            self.join(skill, 0.0)

    def join(self, skill: float, burnout: float) -> None:
        self.agents += 1
        self.skill += (skill - self.skill) / self.agents
        self.burnout += (burnout - self.burnout) / self.agents

    def work(self, occupancy: float, overtime_share: float, fragility: float) -> None:
        strain = fragility * (3 * max(0.0, occupancy - _EASY_OCCUPANCY) + 3 * overtime_share)
        self.burnout += (min(1.0, strain) - self.burnout) / _DAYS_TO_BURN_OUT
        self.skill += (1 - self.skill) / _DAYS_TO_MASTER
