"""One value for every agent. Text is held as codes into a list of labels."""

import math
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.population.forms import as_number
from simulator.population.scenario import Dtype

Array = NDArray[Any]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

NUMERIC = {"f64": "<f8", "i32": "<i4", "bool": "?"}
BLANK = {"f64": 0, "i32": 0, "bool": False, "str": "", "strlist": ()}
LARGEST = 1e150  # so that sums of squares stay finite

_AGENT_ID = re.compile(r"a(0|[1-9][0-9]{0,8})")
_EXPECTED = {
    "f64": "a number",
    "i32": "a whole number within 32 bits",
    "bool": "true or false",
    "str": "text, in quotes if it looks like a number or a boolean",
    "strlist": "a list of texts",
}


def agent_id(agent: int) -> str:
    return f"a{agent}"


def agent_number(name: Any, n: int) -> int | None:
    """An agent's number, from an id or a position. None if there is no such agent."""
    if isinstance(name, str) and _AGENT_ID.fullmatch(name):
        name = int(name[1:])
    return name if type(name) is int and 0 <= name < n else None


def typed(value: Any, dtype: Dtype) -> Any:
    """The value as a column holds it. The error never repeats it, as it may be private."""
    value = as_number(value) if dtype in ("f64", "i32") else value
    number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST
    if dtype == "f64" and number:
        return float(value)
    if dtype == "i32" and number and value == math.floor(value) and -(2**31) <= value < 2**31:
        return int(value)
    if (dtype, type(value)) in (("bool", bool), ("str", str)):
        return value
    listed = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    if dtype == "strlist" and listed:
        return tuple(value)
    raise ValueError(f"should be {_EXPECTED[dtype]}")


class Coded(NamedTuple):
    """Many texts at once: `labels[code]` for each code."""

    codes: Array
    labels: list[Any]


@dataclass(slots=True)
class Column:
    """One value for every agent, all of one type.

    `missing` marks the agents whose cell in the persona table was empty. They hold a `BLANK`.
    """

    dtype: Dtype
    data: Array
    labels: list[Any] = field(default_factory=list)
    private: bool = False
    missing: Mask | None = None

    @classmethod
    def of(cls, dtype: Dtype, values: Coded | Array, *, private: bool = False) -> "Column":
        column = cls(dtype, np.empty(0), private=private)
        column.data = column.encode(values)
        return column

    @property
    def numeric(self) -> bool:
        return self.dtype in NUMERIC

    @property
    def known(self) -> Mask:
        return np.ones(len(self.data), bool) if self.missing is None else ~self.missing

    def encode(self, values: Any) -> Array:
        """One value, a list, an array or `Coded`, as it would be stored in `data`."""
        if isinstance(values, Coded):
            return self._encode_each(values.labels)[values.codes]
        if isinstance(values, np.ndarray) and self.numeric:
            if self.dtype == "f64" and not (np.abs(values) < LARGEST).all():
                raise ValueError("should be finite numbers")
            with np.errstate(invalid="ignore"):
                stored = values.astype(NUMERIC[self.dtype], copy=False)
            if stored is not values and (stored != values).any():
                raise ValueError(f"should be {_EXPECTED[self.dtype]}")
            return stored
        values = values.tolist() if isinstance(values, np.ndarray | np.generic) else values
        several = isinstance(values, list) and self.dtype != "strlist"
        return self._encode_each(values if several else [values])

    def _encode_each(self, values: list[Any]) -> Array:
        plain = (value.item() if isinstance(value, np.generic) else value for value in values)
        checked = [typed(value, self.dtype) for value in plain]
        if self.numeric:
            return np.array(checked, NUMERIC[self.dtype])
        known = {label: code for code, label in enumerate(self.labels)}
        codes = [known.setdefault(value, len(known)) for value in checked]
        self.labels = list(known)
        return np.array(codes, "<i4")

    def at(self, agent: int) -> Any:
        """One agent's value, or None if it is missing."""
        if self.missing is not None and self.missing[agent]:
            return None
        value = self.data[agent].item()
        return value if self.numeric else self.labels[value]

    def values(self) -> Array:
        """Read-only, because a change that is not an effect would be missing from the log."""
        if self.numeric and self.missing is not None and self.missing.any():
            raise ValueError("A column of numbers was read whole, but some of its cells are empty.")
        if self.numeric:
            view = self.data.view()
        else:
            view = np.fromiter(self.labels, object, len(self.labels))[self.data]
        view.flags.writeable = False
        return view

    def listed(self) -> Array:
        """The column's values, with None for a missing number."""
        if self.numeric and self.missing is not None:
            return np.where(self.missing, np.array(None), self.data.astype(object))
        return self.values()

    def subset(self, agents: Indices | Mask) -> "Column":
        missing = None if self.missing is None else self.missing[agents]
        return Column(self.dtype, self.data[agents], self.labels, self.private, missing)
