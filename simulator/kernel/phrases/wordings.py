"""The small language in which a phrase bank is written.

`{amount}` and `{sender.first}` are slots for facts. `[this|that|]` is one of its options, which may
nest. `{@thanks}` is one of the wordings of another key. An indented line continues the one before.
"""

import re
from functools import cache
from typing import NamedTuple

_TOKEN = re.compile(r"\{(@?)([a-z][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)*)\}|[\[\]|{}]|[^\[\]|{}]+")
_CONTINUATION = re.compile(r" *\n {2,}")
_DEEPEST = 8


class Slot(NamedTuple):
    name: str
    attributes: tuple[str, ...]


class Include(NamedTuple):
    key: str


class Options(NamedTuple):
    options: tuple["Wording", ...]


Wording = tuple[str | Slot | Include | Options, ...]


@cache
def parse(text: str) -> Wording:
    """Parse a wording. Raises `ValueError` for a bracket or brace that is out of place."""
    # One level for each open bracket: its options so far, the last of which is being read.
    levels: list[list[list[str | Slot | Include | Options]]] = [[[]]]
    for token in _TOKEN.finditer(_CONTINUATION.sub(" ", text.strip())):
        word, parts = token[0], levels[-1][-1]
        if token[1]:
            parts.append(Include(token[2]))
        elif token[2]:
            name, *attributes = token[2].split(".")
            parts.append(Slot(name, tuple(attributes)))
        elif word == "[" and len(levels) <= _DEEPEST:
            levels.append([[]])
        elif word == "|" and len(levels) > 1:
            levels[-1].append([])
        elif word == "]" and len(levels) > 1:
            options = levels.pop()
            levels[-1][-1].append(Options(tuple(map(tuple, options))))
        elif word in "[]{}":
            near = token.string[token.start() : token.start() + 30]
            raise ValueError(f"{word} is out of place at {near!r}")
        else:
            parts.append(word)
    if len(levels) > 1:
        raise ValueError("a [ is never closed")
    return tuple(levels[0][0])
