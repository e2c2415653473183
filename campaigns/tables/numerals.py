"""A column of numbers as spreadsheets write them, read with one decimal mark or not at all."""

import re
from collections.abc import Iterable, Mapping

from campaigns.statistics.variance import LARGEST_VALUE

_TRUTH = dict.fromkeys(("true", "pass", "passed", "yes"), "1")
_TRUTH |= dict.fromkeys(("false", "fail", "failed", "no"), "0")
_SPELLING = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " ", "\u2019": "'"})
_OTHER = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{group} '])\d{{3}}(\2\d{{3}})*)"
        rf"([{mark}]\d*)?(e[+-]?\d+)?",
        re.ASCII,
    )
    for mark, group in _OTHER.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", f"{group} '") for mark, group in _OTHER.items()}


class NumeralError(ValueError):
    def __init__(self, row: int, text: str, problem: str) -> None:
        super().__init__(f"row {row}: the value {text[:40]!r} {problem}")
        self.row, self.problem = row, problem


def read_numbers(
    cells: Mapping[int, str], usual_mark: str, *, is_sure: bool = False
) -> list[float]:
    """Read cells, keyed by row. `usual_mark` is the decimal mark to assume if none proves one.

    `is_sure` says that the rest of the table proves it, so that the other mark groups thousands.
    """
    texts = {row: _normalize(text) for row, text in cells.items()}
    _require_one_unit(cells)
    mark = _decimal_mark(texts, usual_mark, is_sure)
    numbers = []
    for row, text in texts.items():
        number = float(text.translate(_TO_PYTHON[mark]))
        if abs(number) > LARGEST_VALUE / 2:  # so that a difference is in range too
            raise NumeralError(row, text, "is too large.")
        numbers.append(number / 100 if cells[row].endswith("%") else number)
    return numbers


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell needs, as 0.5 needs the point and 1,234 needs neither."""
    readings = (_marks_for(_normalize(text)) for text in set(cells) if "." in text or "," in text)
    return {marks[0] for marks in readings if len(marks) == 1}


def _marks_for(text: str) -> list[str]:
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(text)]


def _normalize(text: str) -> str:
    text = text.lower().translate(_SPELLING)
    return _TRUTH.get(text) or text.removesuffix("%").rstrip()


def _require_one_unit(cells: Mapping[int, str]) -> None:
    percent = next((row for row, text in cells.items() if text.endswith("%")), None)
    for row, text in cells.items():
        if percent and not text.endswith("%"):
            raise NumeralError(row, text, f"has no % sign, but row {percent} has. Use one unit.")


def _decimal_mark(texts: Mapping[int, str], usual_mark: str, is_sure: bool) -> str:
    proof: dict[str, int] = {}
    doubtful: list[int] = []
    grouped = False
    for row, text in texts.items():
        marks = _marks_for(text)
        if not marks:
            raise NumeralError(row, text, "is not a number.")
        if len(marks) == 1:
            proof.setdefault(marks[0], row)
            grouped = grouped or _OTHER[marks[0]] in text
        elif "." in text or "," in text:
            doubtful.append(row)
        if len(proof) == 2:
            first = min(proof.values())
            raise NumeralError(row, text, f"has another decimal mark than row {first}. Use one.")
    mark = next(iter(proof), usual_mark)
    grouped = grouped or (is_sure and not proof)
    for row in doubtful:
        if mark not in texts[row] and not grouped:
            advice = "Leave out thousands marks, or show a fourth decimal."
            raise NumeralError(row, texts[row], f"may be thousands or a decimal. {advice}")
    return mark
