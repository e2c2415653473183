"""The values that a record states. Each is exactly what its text shows, and no more precise."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self


class Money(float):
    """Dollars, to the cent."""

    __slots__ = ()

    def __new__(cls, amount: float, step: float = 0.01) -> Self:
        return super().__new__(cls, round(round(amount / step) * step, 2))

    def __str__(self) -> str:
        return f"{'-' * (self < 0)}${abs(self):,.{0 if self.is_integer() else 2}f}"


class Number(float):
    """A measure with up to two decimals, such as a temperature. A count is a plain `int`."""

    __slots__ = ()

    def __new__(cls, amount: float, decimals: int = 1) -> Self:
        return super().__new__(cls, round(amount, min(decimals, 2)))

    def __str__(self) -> str:
        return f"{float(self):,.2f}".rstrip("0").rstrip(".")


class Percent(Number):
    """4.5 is written 4.5%."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{super().__str__()}%"


class Phrase(str):
    """A fact that is put in words. It is a key of the phrase bank, which has its wordings."""

    __slots__ = ()

    @property
    def sense(self) -> str:
        """The key's last word. `policy_roof` and `survey_roof` say one thing in different ways."""
        return self.rpartition("_")[2]


class Table(tuple[tuple[Any, ...], ...]):
    """Rows of facts. The record's wording has the heading."""

    __slots__ = ()

    def __new__(cls, rows: Iterable[Sequence[Any]]) -> Self:
        return super().__new__(cls, map(tuple, rows))


@dataclass(frozen=True, slots=True)
class Thing:
    """Something that the engine trades in, such as a product or a plan. Money is in dollars."""

    name: str
    group: str = ""
    price: float = 0.0
    cost: float = 0.0

    def __str__(self) -> str:
        return self.name.replace("-", " ")


class Facts:
    """What one record states, as attributes. Every record has a `sender` and a `day`."""

    __slots__ = ("_stated",)

    def __init__(self, stated: Mapping[str, Any]) -> None:
        self._stated = stated

    def __getattr__(self, name: str) -> Any:
        try:
            return self._stated[name]
        except KeyError:
            raise AttributeError(f"the record states no {name}") from None
