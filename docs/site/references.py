"""The command reference and the Python reference, as Markdown written from the code."""

import html
import inspect
import re
from enum import Enum
from functools import cached_property
from importlib import import_module
from typing import get_origin

import typer
from pydantic import BaseModel

from worldseq.cli import build_app

PUBLIC_MODULES = ["worldseq"] + [
    f"worldseq.{name}" for name in ("sdk", "gym", "twin", "worlds", "plugins")
]
_PACKAGES = {"worldseq", "campaigns", "verification", "simulator"}
_LINE_LENGTH = 88
_MODULE_PATH = re.compile(r"\b(?:[a-z_]\w*\.)+(?=[A-Z])")


def command_reference():
    """A section for each command, with its usage, arguments and options."""
    top = typer.main.get_command(build_app())
    return "\n\n".join(_subcommands(top, top.context_class(top, info_name="worldseq"), depth=2))


def _subcommands(group, parent, depth):
    for name, command in sorted(group.commands.items()):
        if command.hidden:
            continue
        context = command.context_class(command, info_name=name, parent=parent)
        yield f"{'#' * depth} {context.command_path}"
        yield _prose(inspect.cleandoc(command.help or ""))
        if hasattr(command, "commands"):
            yield from _subcommands(command, context, depth + 1)
            continue
        usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
        yield f"```text\n{usage}\n```"
        records = filter(None, (each.get_help_record(context) for each in command.params))
        rows = [f"| `{flags}` | {_cell(meaning)} |" for flags, meaning in records]
        if rows:
            yield "\n".join(["| Argument or option | Meaning |", "|---|---|", *rows])


def python_reference():
    """A section for each public module, with the signature and docstring of all that it exports."""
    parts = []
    for module in map(import_module, PUBLIC_MODULES):
        parts += [f"## {module.__name__}", _prose(inspect.getdoc(module))]
        for name in sorted(module.__all__, key=str.lower):
            parts += [f"### `{name}`", *_export(name, getattr(module, name))]
    return "\n\n".join(parts)


def _export(name, value):
    if inspect.isfunction(value):
        yield from _function(name, value)
    elif inspect.isclass(value):
        yield from _class(name, value)
    elif isinstance(value, int | float | str) or get_origin(value):
        yield _code(f"{name} = {_short(repr(value))}")
    else:
        yield _code(f"{name}: {type(value).__name__}")


def _function(name, function):
    yield _code(_signature(name, function))
    yield _prose(inspect.getdoc(function) or "")


def _class(name, cls):
    yield _code(_declaration(name, cls))
    yield _prose(inspect.cleandoc(cls.__doc__ or ""))
    for key, member in _own_members(cls).items():
        if isinstance(member, property | cached_property):
            yield _code(f"{name}.{key}")
            yield _prose(inspect.getdoc(member) or "")
        elif inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield from _function(f"{name}.{key}", getattr(cls, key))


def _declaration(name, cls):
    """The class with its values, its constructor's arguments or its fields, whichever it has."""
    if issubclass(cls, Enum):
        fields = [f"{each.name} = {each.value!r}" for each in cls]
    elif issubclass(cls, BaseModel):
        fields = [_field(key, field.annotation) for key, field in cls.model_fields.items()]
    elif inspect.isfunction(cls.__init__) and not getattr(cls, "_is_protocol", False):
        return _signature(f"class {name}", cls.__init__).removesuffix(" -> None")
    else:
        annotations = inspect.get_annotations(cls).items()
        fields = [_field(key, annotation) for key, annotation in annotations if key[0] != "_"]
    bases = [base.__name__ for base in cls.__bases__ if base not in (object, BaseModel)]
    heading = f"class {name}({', '.join(bases)})" if bases else f"class {name}"
    return "\n    ".join([heading, *fields])


def _field(name, annotation):
    return f"{name}: {_short(inspect.formatannotation(annotation))}"


def _own_members(cls):
    """The public members that worldseq gives a class, inherited ones included."""
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] in _PACKAGES]
    members = {key: member for base in reversed(ours) for key, member in vars(base).items()}
    return {key: member for key, member in members.items() if not key.startswith("_")}


def _signature(name, function):
    signature = inspect.signature(function)
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    line = name + _short(str(signature.replace(parameters=parameters)))
    if len(line) <= _LINE_LENGTH:
        return line
    lines = [_short(str(each)) for each in parameters]
    kinds = [each.kind for each in parameters]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        lines.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    ending = _short(str(signature.replace(parameters=[]))).removeprefix("(")
    return "\n".join([f"{name}(", *(f"    {each}," for each in lines), ending])


def _short(annotation):
    """Shorten an annotation: drop the modules of its types and the addresses of default values."""
    return re.sub(r" at 0x\w+", "", _MODULE_PATH.sub("", annotation))


def _code(text):
    return f"```python\n{text}\n```"


def _prose(text):
    """A docstring as Markdown. Outside code, `<` and `*` are only characters."""
    pieces = re.split(r"(`[^`]*`|^    .*$)", text, flags=re.MULTILINE)
    pieces[::2] = [html.escape(each, quote=False).replace("*", r"\*") for each in pieces[::2]]
    return "".join(pieces)


def _cell(text):
    return _prose(" ".join(text.split())).replace("|", r"\|")
