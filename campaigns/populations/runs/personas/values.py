"""A column's cells as values of one type. Errors name the row, and repeat no private value."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any
from unicodedata import normalize

import numpy as np

from campaigns.tables.numerals import NumeralError, read_numbers
from simulator.population.columns import BLANK, NUMERIC, Coded, Column, typed
from simulator.population.scenario import Dtype, PersonaField

_WORDS = {"true": True, "yes": True, "false": False, "no": False}
_TRUTH = _WORDS | {"y": True, "1": True, "n": False, "0": False}
_ABSENT = {"", "na", "n/a", "#n/a", "nan", "null", "-", "\u2013", "\u2014", "."}
_NUMERAL = re.compile(r"[+\u2212-]?(?=[.,]?\d)[\d.,' \u2019]+(e[+-]?\d+)? ?%?", re.IGNORECASE)
# Digits that are no amount: a postcode, a long id, a date or a telephone number.
_CODE = re.compile(r"0\d.*|\d{10,}|\d{1,4}\.\d\d?\.\d{1,4}|\+\d{7,}|.*\d \d(?!\d\d\b).*")

Values = Mapping[int, Any]
"""A column's cells, by row number."""


def is_absent(value: Any) -> bool:
    """Whether a cell of a column of numbers or truth values says that it has none."""
    return value is None or (isinstance(value, str) and value.strip().casefold() in _ABSENT)


def column_of(
    field: PersonaField, cells: Values, mark: str | None, *, is_sure: bool, literal: bool
) -> Column:
    """A field's cells as a column. If `literal`, no cell is missing, as in 0.1.0.

    `mark` is the likely decimal mark, or None for JSON. `is_sure` says that the table proves it.
    """
    try:
        if not (field.dtype or mark) and all(isinstance(v, str | None) for v in cells.values()):
            cells, mark = {row: (v or "").strip() for row, v in cells.items()}, "."  # "30" is 30
        dtype = field.dtype or _likely_type(cells, is_text=mark is not None)
        given = cells if literal else _present(cells, dtype)
        values = given if mark is None else _parsed(given, dtype, mark, is_sure)
        if field.dtype is None and dtype == "f64" and all(map(_is_whole, values.values())):
            dtype = "i32"
        column = _column(dtype, {row: values.get(row, BLANK[dtype]) for row in cells})
    except NumeralError as error:
        problem = f"row {error.row}: the value {error.problem}" if field.private else error
        raise ValueError(f"column {field.name}, {problem}") from None
    except ValueError as error:
        raise ValueError(f"column {field.name}, {error}") from None
    if len(given) < len(cells):
        column.missing = np.array([row not in given for row in cells])
    return column


def _present(cells: Values, dtype: Dtype) -> Values:
    """The cells that are not missing.

    In a column of text only an empty cell is missing, since NA may be a country.
    """
    if dtype in NUMERIC:
        return {row: value for row, value in cells.items() if not is_absent(value)}
    return {row: value for row, value in cells.items() if value not in (None, "", [])}


def _likely_type(cells: Values, *, is_text: bool) -> Dtype:
    """A column of mostly numbers is refused if it has other text, which is more often a slip."""
    given = {row: value for row, value in cells.items() if not is_absent(value)}
    if not given:
        return "str"
    if not is_text:
        types: dict[type, Dtype] = {bool: "bool", int: "f64", float: "f64", list: "strlist"}
        return Counter(types.get(type(v), "str") for v in given.values()).most_common(1)[0][0]
    distinct = set(given.values())
    if all(text.casefold() in _WORDS for text in distinct):
        return "bool"
    numerals = set(filter(_NUMERAL.fullmatch, distinct))
    others = [row for row, text in given.items() if text not in numerals]
    if 2 * len(others) > len(given) or any(map(_CODE.fullmatch, numerals)):
        return "str"
    if others:
        advice = "If the column is text, give its field dtype: str."
        raise ValueError(f"row {others[0]}: the value is not a number, as others are. {advice}")
    return "f64"


def _is_whole(number: Any) -> bool:
    return isinstance(number, int | float) and abs(number) < 2**31 and number == int(number)


def _parsed(cells: Values, dtype: Dtype, mark: str, is_sure: bool) -> Values:
    if dtype == "str":
        return cells
    if dtype == "strlist":
        return {row: [i for i in re.split(r"\s*[;|,]\s*", t) if i] for row, t in cells.items()}
    if dtype == "bool":
        return {row: _TRUTH.get(text.casefold(), text) for row, text in cells.items()}
    return dict(zip(cells, read_numbers(cells, mark, is_sure=is_sure), strict=True))


def _column(dtype: Dtype, cells: Values) -> Column:
    for row, value in cells.items():
        try:
            typed(value, dtype)
        except ValueError as error:
            raise ValueError(f"row {row}: the value {error}.") from None
    values = list(cells.values())
    if dtype == "str":
        usual = _usual_spellings(values)
        values = [usual[text] for text in values]
    elif dtype == "strlist":
        usual = _usual_spellings(chain.from_iterable(values))
        values = [[usual[text] for text in texts] for texts in values]
    return Column.of(dtype, Coded(np.arange(len(values)), values))


def _usual_spellings(texts: Iterable[str]) -> dict[str, str]:
    """Map each text to its most common spelling, so that North and north are one group."""
    tidy = {text: normalize("NFC", text).strip() for text, _ in Counter(texts).most_common()}
    usual = {text.casefold(): text for text in reversed(tidy.values())}
    return {given: usual[text.casefold()] for given, text in tidy.items()}
