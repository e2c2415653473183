"""What one agent is shown, and how the scenario's prompt style words it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from simulator.kernel.models import Json
from simulator.population.columns import agent_id
from simulator.population.scenario import PromptStyle
from simulator.population.world import World

CHARACTERS_PER_TOKEN = 4

_PATTERNS = {
    "text": re.compile(r".+", re.DOTALL),
    "integer": re.compile(r"[+-]?[0-9]{1,15}(\.0*)?"),
    "float": re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,2})?"),
}
_NAMES = (
    *("Ada", "Bilal", "Chen", "Dara", "Emeka", "Farah", "Goran", "Hana", "Ivan", "Jun", "Kofi"),
    *("Lena", "Mateo", "Nia", "Omar", "Priya", "Quinn", "Rosa", "Sven", "Tomas", "Uma", "Vera"),
    *("Wei", "Ximena", "Yusuf", "Zoe", "Amir", "Bea", "Carlos", "Devi", "Elif"),
)


@dataclass(frozen=True, slots=True)
class Action:
    """Something that an agent can be offered to do.

    `args` describes each argument. The one in `picks` names something the agent was shown.
    """

    description: str = ""
    args: Mapping[str, str] = field(default_factory=dict)
    picks: str | None = None
    form: Literal["text", "integer", "float"] | None = None

    def fits(self, args: Mapping[str, str]) -> bool:
        """Whether the arguments are acceptable. With a `form`, each is needed, and in that form."""
        pattern = self.form and _PATTERNS[self.form]
        return not pattern or all(pattern.fullmatch(args.get(a, "").strip()) for a in self.args)


class Offer(NamedTuple):
    """Something that `action` can be aimed at: as the prompt calls it, and as the world does."""

    action: str
    shown: str
    value: str


class Line(NamedTuple):
    """A line of a prompt. `ref` is the id of the event that it tells of."""

    text: str
    ref: str | None = None
    offers: Sequence[Offer] = ()


@dataclass(slots=True)
class Section:
    """The `persona`, `instructions` and `question` go where the style says, and are never cut.

    An `observation` lists its most important lines first, and loses its last when room is short.
    """

    title: str
    lines: list[Line]
    role: str = "observation"

    def __str__(self) -> str:
        heading = [f"{self.title}:"] if self.title else []
        return "\n".join([*heading, *(line.text for line in self.lines)])


def quoted(value: Any) -> str:
    """A value as JSON on one line, so that no text can pass for another part of the prompt."""
    return json.dumps(value, ensure_ascii=False).translate({0x85: " ", 0x2028: " ", 0x2029: " "})


def worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.2f}".removesuffix(".00")
    return " ".join((", ".join(value) if isinstance(value, tuple) else str(value)).split())


class Viewer:
    """The agent whose prompt is being written."""

    def __init__(self, world: World, agent: int, style: PromptStyle) -> None:
        self.agent, self.style = agent, style
        self._world = world
        self._names: dict[int, str] = {}

    def name(self, agent: int) -> str:
        """What this prompt calls an agent. No two get the same name."""
        if agent not in self._names:
            name = self._name(agent)
            taken = name in self._names.values()
            self._names[agent] = f"{name} ({len(self._names) + 1})" if taken else name
        return self._names[agent]

    def _name(self, agent: int) -> str:
        if self.style.naming == "id":
            return agent_id(agent)
        if self.style.naming == "anonymous":
            return f"person {len(self._names) + 1}"
        column = self._world.columns.get("persona.name")
        if column is None or column.private or column.at(agent) is None:
            return _NAMES[agent % len(_NAMES)]
        return worded(column.at(agent))


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: list[Json]
    refs: list[str]
    offers: dict[str, dict[str, str]]
    truncated: bool
    actions: Sequence[str] = ()
    """In the order in which the prompt lists them."""

    @property
    def text(self) -> str:
        return "\n\n".join(f"[{each['role']}]\n{each['content']}" for each in self.messages)


Layout = Callable[[Mapping[str, str]], dict[str, str]]
"""Gives each message's text by its role, from the texts of the `SLOTS`."""

SLOTS = ("persona", "instructions", "question", "observations", "choices")


def compose(
    sections: list[Section],
    actions: Mapping[str, Action],
    style: PromptStyle,
    layout: Layout | None = None,
) -> Prompt:
    menu = _menu(actions)
    own = sum(map(len, layout(dict.fromkeys(SLOTS, "")).values())) if layout else 0
    truncated = _cut(sections, style.context_window * CHARACTERS_PER_TOKEN - len(menu) - own)
    persona, instructions, question, seen = by_role = [
        [str(section) for section in sections if section.role == role and section.lines]
        for role in ("persona", "instructions", "question", "observation")
    ]
    task = [*instructions, *question, menu]
    body = [*task, *seen] if style.instruction_order == "first" else [*seen, *task]
    in_system = style.role_placement == "system"
    parts = {"system": persona, "user": body} if in_system else {"user": [*persona, *body]}
    if layout:
        slots = dict(zip(SLOTS, map("\n\n".join, [*by_role, [menu]]), strict=True))
        parts = {role: [text] for role, text in layout(slots).items() if text}
    lines = [line for section in sections for line in section.lines]
    offers: dict[str, dict[str, str]] = {}
    for action, shown, value in (offer for line in lines for offer in line.offers):
        offers.setdefault(action, {})[shown] = value
    return Prompt(
        [{"role": role, "content": "\n\n".join(texts)} for role, texts in parts.items() if texts],
        list(dict.fromkeys(line.ref for line in lines if line.ref)),
        offers,
        truncated,
        list(actions),
    )


def _menu(actions: Mapping[str, Action]) -> str:
    lines = ["Choose one action:"]
    for name, action in actions.items():
        args = "".join(f" Argument {arg}: {meaning}." for arg, meaning in action.args.items())
        lines.append(f"- {name}: {action.description}{args}".rstrip(": "))
    shape = '"args": {...}, ' if any(action.args for action in actions.values()) else ""
    lines.append(f'Answer in JSON alone: {{"action": "...", {shape}"rationale": "one sentence"}}')
    return "\n".join(lines)


def _cut(sections: list[Section], room: int) -> bool:
    """Drops the last line of the longest observation until the prompt fits."""
    excess = sum(len(str(section)) + 2 for section in sections) - room
    observations = [section for section in sections if section.role == "observation"]
    truncated = False
    while excess > 0 and any(section.lines for section in observations):
        excess -= len(max(observations, key=lambda section: len(section.lines)).lines.pop().text)
        truncated = True
    return truncated
