"""Text with placeholders, such as `{{age}}`. They are looked up, and nothing is evaluated."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from simulator.population.build import Build, at
from simulator.population.prompts import SLOTS, Layout, worded
from simulator.population.world import World

# A backslash makes the braces text. What follows a bar stands in for a missing value.
_PLACEHOLDER = re.compile(
    r"\\(\{\{)|\{\{(?P<name>[\w .-]{1,200})(?:\|(?P<default>[^{}]{0,500}))?\}\}"
)


@dataclass(frozen=True, slots=True)
class Template:
    """A text with placeholders, which are filled in for one agent at a time.

    `columns` has the column of each placeholder that is not one of `slots`.
    """

    text: str
    columns: Mapping[str, str] | None = None
    slots: frozenset[str] = frozenset()

    @classmethod
    def of(cls, text: str, build: Build, slots: Collection[str] = ()) -> "Template":
        """Make a template from a text, finding the column of each placeholder that is not a slot.

        Raises `ValueError` for a field that is unknown, private, or empty with no default.
        """
        columns, used = {}, set()
        spelled = {column.casefold(): column for column in build.columns}
        for match in _PLACEHOLDER.finditer(text):
            if (name := (match["name"] or "").strip()) in slots:
                used.add(name)
            elif name:
                folded = name.casefold()
                given = spelled.get(folded) or spelled.get(f"persona.{folded}", name)
                column = columns[name] = build.column(given, public=True, gaps=True)
                if match["default"] is None and (row := build.personas.gaps.get(column)):
                    raise ValueError(
                        f"row {row} of the persona table has no {name}. Fill that cell, or give "
                        f"the words to use for an empty one, as in {{{{{name}|not known}}}}"
                    )
        return cls(text, columns, frozenset(used))

    def filled(self, world: World, agent: int, slots: Mapping[str, str] | None = None) -> str:
        """The text with its placeholders filled in for one agent.

        They are filled in one pass, so that braces in a persona's own text stay text.
        """
        if (columns := self.columns) is None:
            return self.text

        def value(match: re.Match[str]) -> str:
            if not (name := (match["name"] or "").strip()):
                return match[1] or match[0]
            if slots and name in self.slots:
                return slots[name]
            found = world.column(columns[name]).at(agent)
            return (match["default"] or "").strip() if found in (None, "") else worded(found)

        if slots is None:
            return _PLACEHOLDER.sub(value, self.text)
        paragraphs = (_PLACEHOLDER.sub(value, each).strip() for each in self.text.split("\n\n"))
        return "\n\n".join(filter(None, paragraphs))


class PromptLayout:
    """The scenario's `prompt.template`, checked against what its prompts must hold."""

    def __init__(self, build: Build) -> None:
        written = build.scenario.prompt.template
        assert written is not None
        needed = {
            "choices": "the model would not know how to answer",
            "question": build.questions and "no question would be put",
            "instructions": any(step.instruction for step in build.scenario.steps)
            and "an intervention's instruction would reach nobody",
        }
        with at("prompt.template"):
            self._messages = {role: Template.of(text, build, SLOTS) for role, text in written}
            self.slots = {slot for each in self._messages.values() for slot in each.slots}
            for slot, harm in needed.items():
                if harm and slot not in self.slots:
                    raise ValueError(f"should hold {{{{{slot}}}}}, or {harm}")

    def of(self, world: World, agent: int) -> Layout:
        messages = self._messages.items()
        return lambda slots: {role: each.filled(world, agent, slots) for role, each in messages}
