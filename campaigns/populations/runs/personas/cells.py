"""The cells of a persona table, by column. Errors are `ValueError`s that follow the file's name."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import Any

from campaigns.tables.columns import MAX_ROWS, MAX_TITLE_ROWS, Columns, TooLongError, names
from campaigns.tables.delimited import delimited_rows
from campaigns.tables.numerals import proven_marks
from campaigns.tables.records import is_json, json_records
from campaigns.tables.rows import decoded, read_rows
from simulator.population.scenario import Source

UNNAMED = "\0"
"""Starts the key of a column that has no name, or the name of an earlier one."""

_NUMERAL = re.compile(r"[+-]?[\d.,]*\d")


@dataclass(frozen=True, slots=True)
class Cells:
    """The cells of a persona table, by column.

    Each of `columns` has a value for each of `rows`, which are the rows' numbers in the file.
    """

    rows: list[int]
    columns: dict[str, list[Any]]
    mark: str | None
    """The likely decimal mark. None if the values are not text, but typed as JSON types them."""
    is_sure: bool = False
    """Whether the file's own text proves that mark. A workbook's numbers do not."""

    def without(self, unwanted: Collection[int]) -> "Cells":
        if not unwanted:
            return self
        kept = [row not in unwanted for row in self.rows]
        columns = {name: [*compress(values, kept)] for name, values in self.columns.items()}
        return replace(self, rows=[*compress(self.rows, kept)], columns=columns)


@dataclass(frozen=True, slots=True)
class _EveryColumn(Columns):
    """A choice of columns that also takes those that were not asked for.

    The label of a row of totals may be in any column.
    """

    def places(self, header: Sequence[str]) -> dict[str, int]:
        found = Columns.places(self, header)
        for place, name in enumerate(header[: _width(header)]):
            if found.setdefault(name or f"{UNNAMED}{place}", place) != place:
                found[f"{UNNAMED}{place}{UNNAMED}{name}"] = place
        return dict(sorted(found.items(), key=lambda column: column[1]))


def read_cells(data: bytes, source: Source, needed: Sequence[str], wanted: Sequence[str]) -> Cells:
    """The header is the first row that has the `needed` columns, or else the likeliest one."""
    advice = "The header needs a column for each field that has no sampling, and else the first."
    columns = _EveryColumn(tuple(needed), tuple(wanted), advice)
    proven = set[str]()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")):
        if data.startswith(b"PK") and not needed:
            from campaigns.tables.workbooks import workbook_top  # openpyxl is slow to import

            columns = replace(columns, required=_header(workbook_top(data, source.sheet)))
        rows, mark = read_rows(data, columns, sheet=source.sheet)
    else:
        text = decoded(data, None, "Save it as UTF-8 (in a spreadsheet, as CSV UTF-8)")
        if source.kind == "json" or is_json(text):
            return _json_cells(text, columns)
        columns = columns if needed else replace(columns, required=_header(_top(text)))
        rows, mark = delimited_rows(text, columns)
        proven = proven_marks(cell for cells in rows.values() for cell in cells.values())
    if not rows:
        raise ValueError("has no rows below its header.")
    found = next(iter(rows.values()))
    values = {name: [cells[name] for cells in rows.values()] for name in found}
    return Cells([*rows], values, mark, is_sure=proven == {mark})


def _json_cells(text: str, columns: Columns) -> Cells:
    shape = "should be a list with an object for each person."
    records: dict[int, dict[str, Any]] = {}
    for row, record in json_records(text):
        if not isinstance(record, dict):
            raise ValueError(f"row {row}: is not an object. The file {shape}")
        if row in records:
            raise ValueError(f"row {row}: has two records. Put each on a line of its own.")
        if len(records) >= MAX_ROWS:
            raise TooLongError
        if record:
            records[row] = {key.strip().casefold(): value for key, value in record.items()}
            if len(records[row]) < len(record):
                raise ValueError(f"row {row}: has two fields of one name. Rename one.")
    if not records:
        raise ValueError(shape)
    try:
        json.dumps(records, ensure_ascii=False).encode()
    except (UnicodeError, RecursionError):  # such as half of a surrogate pair
        raise ValueError("is not plain JSON in UTF-8. Save it as UTF-8.") from None
    header = list({name: None for record in records.values() for name in record})
    if len(header) * len(records) > 100 * MAX_ROWS:
        raise ValueError("has too many different fields. Give each person the same ones.")
    values = {name: [r.get(name) for r in records.values()] for name in columns.places(header)}
    return Cells([*records], values, None)


def _top(text: str) -> list[list[str]]:
    """The first rows, split by the separator under which most of them have one length."""
    lines = list(islice(io.StringIO(text, newline=""), 4 * MAX_TITLE_ROWS))
    best, best_rows = (0, 0), [names([line.strip().strip('"')]) for line in lines]
    for separator in ",;\t|":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += map(names, csv.reader(lines, delimiter=separator, skipinitialspace=True))
        lengths = Counter(len(row) for row in rows if any(row))
        score = max(((count, size) for size, count in lengths.items() if size > 1), default=(0, 0))
        # A few cells that hold the separator do not make columns of a list. Titles may lack it.
        is_table = score[0] > 1 and score[0] >= lengths[1] / 2
        if score > best and (is_table or not lengths[1]):
            best, best_rows = score, rows
    return best_rows


def _header(top: list[list[str]]) -> tuple[str, ...]:
    """The names in the first row that is as wide as most. A title is narrower."""
    widths = Counter(_width(row) for row in top if any(row))
    if not widths:
        raise ValueError("is empty.")
    usual = max(widths, key=lambda width: (width > 1, widths[width], width))
    row, header = next((n, row) for n, row in enumerate(top, 1) if _width(row) >= usual)
    if any(map(_NUMERAL.fullmatch, header)):
        raise ValueError(
            f"row {row}: should be the header, but holds a number. "
            "Add a row that names the columns, or list them under population.fields."
        )
    return tuple(dict.fromkeys(filter(None, header)))


def _width(row: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)
