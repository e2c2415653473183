"""Personas from a CSV file, a workbook or JSON."""

import re
from typing import NamedTuple
from unicodedata import category, normalize

from campaigns.populations.runs.personas.cells import UNNAMED, Cells, read_cells
from campaigns.populations.runs.personas.other_rows import people_of
from campaigns.populations.runs.personas.values import column_of
from simulator.kernel.errors import suggest
from simulator.population.columns import Column
from simulator.population.limits import MAX_FIELDS
from simulator.population.personas import Table
from simulator.population.scenario import PersonaField, Population


class PersonaTable(NamedTuple):
    columns: Table
    gaps: dict[str, int]
    """The first row in which a column, by its full name, is empty."""


def read_personas(data: bytes, population: Population, *, literal: bool = False) -> PersonaTable:
    """Parse a table, or raise `ValueError`. A field with `sampling` may be missing from it.

    If `literal`, every row is a person and an empty text is a text, as in 0.1.0.
    """
    source, fields = population.source, {f.name.casefold(): f for f in population.fields}
    takes_all = not fields if source.all_columns is None else source.all_columns
    if not (takes_all or fields):
        raise ValueError("is not used. List its columns under population.fields.")
    needed = [name for name, field in fields.items() if field.sampling is None]
    try:
        cells = read_cells(data, source, () if takes_all else needed or [*fields][:1], [*fields])
    except ValueError as error:
        raise ValueError(str(error).replace("--sheet", "population.source.sheet")) from None
    cells = cells if literal else people_of(cells, source)
    table, gaps = {}, {}
    for name, field in _fields(cells, population, takes_all).items():
        values = dict(zip(cells.rows, cells.columns[name], strict=True))
        column = column_of(field, values, cells.mark, is_sure=cells.is_sure, literal=literal)
        table[field.name] = column
        if column.missing is not None:
            gaps[field.column] = cells.rows[column.missing.argmax()]
        if population.is_weight(field) and column.numeric:
            _require_weights(field.name, column, cells.rows)
    for name in (fields[name].name for name in needed):
        if name not in table and name not in (population.stratify or {}):
            raise ValueError(f"has no column named {name}. {suggest(name, table)}")
    return PersonaTable(table, gaps)


def _fields(cells: Cells, population: Population, takes_all: bool) -> dict[str, PersonaField]:
    """The field of each column that is used. One that is not listed takes its header's name."""
    listed = {field.name.casefold(): field for field in population.fields}
    found: dict[str, PersonaField] = {}
    for header, values in cells.columns.items():
        name = _field_name(header)
        if header.startswith(UNNAMED):
            if takes_all and (twin := header[1:].partition(UNNAMED)[2]):
                raise ValueError(f"has two columns named {twin[:60]}. Rename one.")
        elif header in listed or (name in listed and name not in cells.columns):
            found[header] = listed.get(header) or listed[name]
        elif population.is_weight(field := PersonaField(name=name)) or (
            takes_all and any(value not in (None, "") for value in values)
        ):
            found[header] = field
    names = [field.name.casefold() for field in found.values()]
    if len(names) > MAX_FIELDS:
        raise ValueError(f"has over {MAX_FIELDS} columns. List some under population.fields.")
    if twins := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"has two columns that would be the field {twins[0]}. Rename one.")
    return found


def _field_name(header: str) -> str:
    """The header with an underscore for what a name cannot hold: `Income (£)` is `income`."""
    plain = normalize("NFKC", header[:64])
    kept = (c if c in " -" or c.isdecimal() or category(c)[0] in "LM" else "_" for c in plain)
    return re.sub(r"[ _]*_[ _]*", "_", "".join(kept))[:64].strip(" -_") or "column"


def _require_weights(name: str, column: Column, rows: list[int]) -> None:
    if (wrong := ~column.known | (column.data < 0)).any():
        raise ValueError(f"column {name}, row {rows[wrong.argmax()]}: needs a weight of 0 or more.")
    if not column.data.any():
        raise ValueError(f"column {name}: at least one weight should be above 0.")
