"""Writing Markdown in which users' and agents' text stays text."""

import re
import string
from collections.abc import Container, Iterable, Sequence

from campaigns.pages.figures import one_line

# Where figures and sentences have punctuation, it means nothing, and the source reads better bare.
_HARMLESS = (
    r"[,;%'()]",  # a link also needs brackets, which are escaped
    r"(?:(?<=\S)|(?<=\S ))[-+=]|[-+](?=\d)",  # at the start it may be a list, a rule or a heading
    r"(?<=.)[.:](?= |$)|(?<=\d)\.(?=\d)",  # within a word it may be an address or an emoji
    r"(?<!/)/(?!/)",  # two may begin an address
)
_PUNCTUATION = re.compile(f"(?!{'|'.join(_HARMLESS)})[{re.escape(string.punctuation)}]")
_LIST_NUMBER = re.compile(r"^ *\d+(?=[.)](?: |$))")


def text(value: object) -> str:
    """A value as literal text. Markdown takes any ASCII punctuation literally after a backslash."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", one_line(value))
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped)


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, figures: Container[int] = ()
) -> str:
    """The columns whose places are in `figures` are set to the right."""
    rule = ["---:" if place in figures else "---" for place in range(len(columns))]
    cells = ([cell if cell == "-" else text(cell) for cell in map(str, row)] for row in rows)
    lines = [map(text, columns), rule, *cells]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {text(item)}" for item in items)
