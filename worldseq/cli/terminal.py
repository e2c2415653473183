"""Everything that the command line shows. Users' and agents' text is only ever shown as text."""

import json
import shlex
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from textwrap import indent
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from campaigns.runtime.meter import Reading

_PLAIN_PROGRESS_EVERY = 10.0
_ENOUGH_FOR_A_RATE = 20


def printable(text: object) -> str:
    """Spell out control characters, so that no text can drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(text))


def say(text: str = "") -> None:
    print(printable(text))


def say_part(label: str, text: str) -> None:
    """Say a text under a label. Every line is indented, so that none can pass for a heading."""
    if text := printable(text).strip():
        margin = " " * (2 + len(label))
        say(f"  {label}{indent(text, margin).removeprefix(margin)}")


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


def command(*words: object) -> str:
    """A command to suggest, quoted so that it can be pasted into a shell."""
    return shlex.join(["worldseq", *map(str, words)])


def say_json(content: Any) -> None:
    """Print JSON. NaN and infinity become null, since JSON has neither."""
    plain = json.loads(json.dumps(content, default=_as_json), parse_constant=lambda _: None)
    print(json.dumps(plain, indent=2))


def say_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], title: str = "") -> None:
    """Print a table, with figures set to the right. Nothing is cut off, and a pipe never wraps."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[_cell(value) for value in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, name in enumerate(columns):
        figures = all(set(row[place]) <= set("0123456789+-.,%/[]e<> ") for row in cells)
        table.add_column(
            Text(printable(name)), justify="right" if figures else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    if title:
        say(title)
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def unsigned(figure: float) -> str:
    """Format a size to three decimals, but never so that a small figure reads as zero."""
    size = abs(figure)
    return format(size, ".3g" if 0 < size < 0.01 else ",.3f" if size < 1000 else ",.0f")


def signed(figure: float | None) -> str:
    return "-" if figure is None else f"{'-' if figure < 0 else '+'}{unsigned(figure)}"


def interval(span: Sequence[float] | None) -> str:
    return "-" if span is None else f"[{signed(span[0])}, {signed(span[1])}]"


@contextmanager
def progress() -> Iterator[None]:
    """Show the stage, how far it is and the time left, on stderr."""
    from campaigns.runtime.meter import watching

    if not sys.stderr.isatty():
        with watching(_PlainProgress().show):
            yield
        return

    from rich import progress as bars
    from rich.console import Console

    display = bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn("{task.completed:,}/{task.total:,}"),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    line, stage = display.add_task("Starting", total=None), ""

    def show(reading: "Reading") -> None:
        nonlocal line, stage
        if reading.is_news:
            display.console.print(
                printable(reading.stage), markup=False, highlight=False, emoji=False
            )
            return
        if reading.stage != stage:
            display.remove_task(line)
            stage = reading.stage
            line = display.add_task(printable(stage), total=reading.total, completed=reading.done)
        display.update(line, completed=reading.done, total=reading.total)

    with display, watching(show):
        yield


class _PlainProgress:
    """Progress for logs: a line now and then, and none at all for short work."""

    def __init__(self) -> None:
        self._shown = self._since = time.monotonic()
        self._stage, self._from = "", 0

    def show(self, reading: "Reading") -> None:
        if reading.is_news:
            complain(reading.stage)
            return
        now = time.monotonic()
        if reading.stage != self._stage:
            self._stage, self._since, self._from = reading.stage, now, reading.done
        due = now - self._shown >= _PLAIN_PROGRESS_EVERY
        if due and reading.total and self._from < reading.done < reading.total:
            self._shown = now
            done, left = reading.done - self._from, reading.total - reading.done
            # The first few bear the whole start-up, and would give a time that is far too long.
            is_steady = done >= min(_ENOUGH_FOR_A_RATE, reading.total / 4)
            rest = f", {_about(left * (now - self._since) / done)} left" if is_steady else ""
            complain(f"{reading.stage}: {reading.done:,} of {reading.total:,}{rest}")


def _about(seconds: float) -> str:
    if seconds >= 5400:
        return f"about {seconds / 3600:,.1f} h"
    return f"about {seconds / 60:.0f} min" if seconds >= 120 else f"about {max(1, seconds):.0f} s"


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return printable(f"{value:.14g}" if isinstance(value, float) else value).replace("\n", "\\n")


def _as_json(value: Any) -> Any:
    if hasattr(value, "as_json"):
        return value.as_json()
    if isinstance(value, Decimal):  # what DuckDB gives for a sum of integers
        return int(value) if value == value.to_integral_value() else float(value)
    return str(value)
