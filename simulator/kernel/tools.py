"""Tools: the only way in which a player touches a world."""

import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from simulator.kernel.errors import suggest
from simulator.kernel.models import Document, Json, problems
from simulator.kernel.protocol import Capability, Kind
from simulator.kernel.schemas import portable

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


class Rejection(Exception):
    """Refuses a call, in words that a model can act on. Raise it before changing anything."""


class Arguments(Document):
    """The base of a tool's arguments. Give every number, list and string a bound."""

    def only_reads(self) -> bool:
        """True makes this call a read, whatever the kind of its tool."""
        return False


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    kind: Kind
    description: str
    arguments: type[Arguments]
    run: Callable[[Any], Any]
    portable: bool = False
    """Whether players are shown its schema without `$ref` and vast bounds."""

    @property
    def schema(self) -> Json:
        """The JSON Schema of its arguments, with every bound."""
        return _schema(self.arguments)

    def capability(self) -> Capability:
        return {
            "name": self.name,
            "kind": self.kind,
            "description": self.description,
            "parameters": portable(self.schema) if self.portable else self.schema,
        }

    def parse(self, arguments: Any) -> Arguments:
        try:
            return self.arguments.model_validate(arguments)
        except ValidationError as error:
            found = " ".join(problems(error, self.arguments)[:5])
            raise Rejection(f"Invalid arguments: {found}") from None


def tool(kind: Kind) -> Callable[[F], F]:
    """Mark a method as a tool.

    Its name and docstring are what the player sees. It takes one parameter, annotated with a
    subclass of `Arguments`, or none, and returns JSON.
    """

    def mark(method: F) -> F:
        method.tool_kind = kind  # type: ignore[attr-defined]
        return method

    return mark


def tools_of(*owners: object, portable: bool = False) -> dict[str, Tool]:
    """The marked methods of these objects, in the order of their definition."""
    tools: dict[str, Tool] = {}
    for owner in owners:
        for name, kind, description, arguments in _declared(type(owner)):  # type: ignore[arg-type]
            if name in tools:
                raise ValueError(f"two tools are called {name}")
            method = getattr(owner, name)
            run = method if arguments is not _NoArguments else lambda _, method=method: method()
            tools[name] = Tool(name, kind, description, arguments, run, portable)
    return tools


def look_up(things: Mapping[str, T], name: str, what: str) -> T:
    """The thing that a player named, or a rejection that lists what there is."""
    if name not in things:
        raise Rejection(f"There is no {what} {name[:60]!r}. {suggest(name, things)}")
    return things[name]


class _NoArguments(Arguments):
    model_config = ConfigDict(json_schema_extra={"properties": {}})


@cache
def _declared(owner: type) -> list[tuple[str, Kind, str, type[Arguments]]]:
    members = {name: m for base in reversed(owner.__mro__) for name, m in vars(base).items()}
    declared = []
    for name, member in members.items():
        if kind := getattr(member, "tool_kind", None):
            hints = [hint for key, hint in typing.get_type_hints(member).items() if key != "return"]
            description = " ".join((inspect.getdoc(member) or "").split())
            declared.append((name, kind, description, hints[0] if hints else _NoArguments))
    return declared


class Untitled(GenerateJsonSchema):
    """Titles only repeat the field names, and a model pays for every token."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


@cache
def _schema(arguments: type[Arguments]) -> dict[str, Any]:
    # Asking for the schema would build the model too, but fails if another thread builds it first.
    arguments.model_rebuild()
    schema = arguments.model_json_schema(schema_generator=Untitled)
    for part in (schema, *schema.get("$defs", {}).values()):
        part.pop("title", None)
    return schema
