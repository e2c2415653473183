"""Tables as people keep them give the people in them, or a message that names the row."""

import csv
import io
import json
import random

import openpyxl
import pytest

from campaigns.populations.runs.personas.table import read_personas
from campaigns.populations.runs.running import replay, resume
from simulator.population.scenario import Population
from tests.support.populations import (
    arms,
    field,
    logged,
    part,
    prompts_of,
    refusal_of,
    result_of,
    scenario,
    ticks,
)

HEADER = "id,region,age,income,owner\n"
BODY = "p1,north,30,1200.5,yes\np2,south,41,800,no\np3,north,55,950,no\np4,east,28,700,yes\n"
CLEAN = HEADER + BODY
COLUMNS = {
    "id": ("str", ["p1", "p2", "p3", "p4"]),
    "region": ("str", ["north", "south", "north", "east"]),
    "age": ("i32", [30, 41, 55, 28]),
    "income": ("f64", [1200.5, 800, 950, 700]),
    "owner": ("bool", [True, False, False, True]),
}
GAPS = CLEAN.replace("south,41", "south,").replace("p3,north", "p3,")


def read(data, source=None, **population):
    data = data if isinstance(data, bytes) else data.encode()
    given = Population.model_validate({"source": {"path": "p.csv", **(source or {})}, **population})
    columns = read_personas(data, given).columns
    return {n: (c.dtype, [*map(c.at, range(len(c.data)))]) for n, c in columns.items()}


def workbook(text, *other_sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([float(c) if c.replace(".", "").isdigit() else c or None for c in row])
    for title in other_sheets:
        book.create_sheet(title).append(["About this file"])
    book.save(file)
    return file.getvalue()


def from_table(folder, text, **more):
    (folder / "people.csv").write_text(text)
    return {"source": "people.csv", **more}


RECORDS = [
    dict(zip(COLUMNS, row, strict=True))
    for row in zip(*(values for _, values in COLUMNS.values()), strict=True)
]
QUALTRICS = "Id,Where?,Age?,Pay?,Own?\n" + ",".join(['"{""ImportId"":""Q""}"'] * 5) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "Panel 3, second wave\n\n" + HEADER.upper() + BODY,
        "Panel 3,,,,\n,,,,\n" + CLEAN + ",,,,\n",
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("p3", HEADER + "p3"),
        HEADER + QUALTRICS + BODY,
        "," + HEADER + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.split())),
        workbook("Panel 3,wave 2\n\n" + CLEAN),
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps([{name: str(value) for name, value in each.items()} for each in RECORDS]),
    ],
    ids=range(11),
)
def test_names_and_types_are_read_from_the_table_however_it_was_saved(data):
    assert read(data) == COLUMNS


@pytest.mark.parametrize("fields", [[], [field("region", "str")], [field("income")]])
@pytest.mark.parametrize(
    ("text", "row"),
    [
        (CLEAN + "Total,,154,3650.5,\n", 6),
        (CLEAN + "Total (n=4),,,3650.5,2\n", 6),
        (CLEAN + ",,154,3650.5,\n", 6),
        (CLEAN + ",,38.5,912.63,\n", 6),
        (CLEAN + "Average,,38.5,912.6,\n", 6),
        (CLEAN + "Median,,35.5,875,\n", 6),
        (CLEAN + "Yhteensä,,154,3650.5,\n", 6),
        (CLEAN + "All,All,154,3650.5,All\n", 6),
        (CLEAN.replace("p3", ",north total,30,1200.5,\np3"), 4),
        (CLEAN + "\nSource: our panel, 2024, wave 2\n", 7),
        (CLEAN + "Collected in May\n", 6),
        (CLEAN + "Collected in May, by telephone\n", 6),
        (CLEAN + "(4 rows)\n", 6),
        (CLEAN.replace("p3", "Second wave,,,,\np3"), 4),
        (CLEAN.replace("p3", "region,id,age,owner,income\np3"), 4),
        (HEADER + "Respondent,Where you live,Years,Euros,Home\n" + BODY, 2),
        (HEADER + ",,years,EUR,\n" + BODY, 2),
        (HEADER + ",,-,-,\n" + BODY, 2),
        (HEADER + "---,---,---,---,---\n" + BODY, 2),
    ],
)
def test_a_row_that_is_no_person_is_named_whichever_columns_are_used(text, row, fields):
    with pytest.raises(ValueError, match=f"^row {row}: looks like .*skipRows"):
        read(text, fields=fields)
    assert read(text, {"skipRows": [row]}, fields=fields) == read(CLEAN, fields=fields)


@pytest.mark.parametrize(
    ("data", "row"),
    [
        (workbook(CLEAN + "Total,,154,3650.5,\n"), 6),
        (json.dumps([*RECORDS, {"id": "Total", "income": 3650.5}]), 5),
        ("job,town\nWhat do you do?,Where do you live?\ncook,Ely\nnurse,Rye\n", 2),
        ("q1,q2\nYour sex,Your home\n" + "f,town\nm,farm\n" * 8, 2),
        ("job\ncook\nnurse\nTotal\n", 4),
        ("job\ncook\nnurse\nNote: two people\n", 4),
        ("job,town\ncook,Ely\nnurse,Rye\nAsked in May\n", 4),
    ],
    ids=range(7),
)
def test_so_it_is_in_other_formats_and_in_tables_of_text_alone(data, row):
    with pytest.raises(ValueError, match=f"^row {row}: looks like"):
        read(data)


def test_a_person_who_looks_like_a_total_can_be_kept():
    text = "employer,age\nShell,30\nTotal,41\n"
    with pytest.raises(ValueError, match="keepRows"):
        read(text)
    assert read(text, {"keepRows": [3]})["employer"] == ("str", ["Shell", "Total"])


def test_no_ordinary_person_is_taken_for_something_else():
    luck = random.Random(1)
    draws = {
        "name": lambda: f"Person {luck.randrange(10**6)}",
        "health": lambda: luck.choice(["poor", "average", "above average", "good"]),
        "trust": lambda: luck.choice(["none at all", "some", "total trust"]),
        "age": lambda: luck.randint(18, 90),
        "children": lambda: luck.randint(0, 3),
        "stance": lambda: round(luck.uniform(-1, 1), 2),
    }
    for _ in range(200):
        names, size = luck.sample(list(draws), luck.randint(3, 6)), luck.randint(8, 40)
        rows = [[draws[name]() for name in names] for _ in range(size)]
        luck.choice(rows)[luck.randrange(len(names))] = ""
        text = "\n".join(",".join(map(str, row)) for row in [names, *rows])
        assert len(read(text)[names[0]][1]) == size


def test_codes_stay_text_and_headers_become_names():
    text = "Post code,Area (m²),Born,Country\n01234,50,01.02.1990,NA\n20500,NA,03.04.1985,FR\n"
    assert read(text) == {
        "post code": ("str", ["01234", "20500"]),
        "area_m2": ("i32", [50, None]),
        "born": ("str", ["01.02.1990", "03.04.1985"]),
        "country": ("str", ["NA", "FR"]),
    }


@pytest.mark.parametrize(
    ("data", "more", "message"),
    [
        (CLEAN.replace("55", "55+"), {}, "column age, row 4: the value is not a number.*dtype"),
        (BODY, {}, "row 1: should be the header"),
        (CLEAN.replace("owner", "age"), {}, "two columns named age"),
        (workbook(CLEAN, "Notes"), {}, "Name one with population.source.sheet"),
        (GAPS, {"weight": "age"}, "column age, row 3: needs a weight"),
        (CLEAN.replace("55", "-5"), {"weight": "Age"}, "column age, row 4: needs a weight"),
    ],
    ids=range(6),
)
def test_what_cannot_be_told_is_refused(data, more, message):
    with pytest.raises(ValueError, match=message):
        read(data, **more)


def test_a_misspelt_private_field_does_not_leave_its_column_public():
    with pytest.raises(ValueError, match=r"no column named incom\. Did you mean income"):
        read(CLEAN, {"allColumns": True}, fields=[{"name": "incom", "private": True}])


def test_an_empty_cell_is_left_out_of_prompts_filters_and_means(tmp_path):
    instruments = [
        part("columnMean", "age", column="age"),
        part("columnMean", "young", column="income", where={"age": {"lt": 35}}),
        part("supportShare", column="age", value={"gt": 29}),
    ]
    steps = [ticks(1), {"kind": "checkpoint"}, ticks(1)]
    given = scenario(population=from_table(tmp_path, GAPS), instruments=instruments, steps=steps)
    result, folder = logged(given, tmp_path)
    first, second, third, _ = prompts_of(folder, tick=0)
    assert "Your age is 30." in first and "Your region is north." in first
    assert "Your age" not in second and "Your region" not in third
    assert result.metrics == pytest.approx({"age": 113 / 3, "young": 950.25, "supportShare": 2 / 3})
    assert result.distributions["age"] == [28, 30, 55]
    assert folder.column("age") == [30, None, 55, 28]
    assert resume(folder.path, tmp_path / "on").digest == result.digest
    assert replay(folder.path, tmp_path / "again").digest == result.digest


def test_a_value_that_is_set_is_no_longer_missing(tmp_path):
    hypothesis = arms(
        filled={"overrides": {"persona.age": 7}, "selection": {"where": {"id": "p2"}}}
    )
    changes = {"hypothesis": hypothesis, "instruments": [part("columnMean", column="age")]}
    steps = [{"kind": "intervene", "arm": "filled"}, ticks(1)]
    given = scenario(population=from_table(tmp_path, GAPS), steps=steps, **changes)
    assert result_of(given, tmp_path).metrics["columnMean"] == 30


@pytest.mark.parametrize(
    "changes",
    [
        {"executors": [part("cohort", virtualActions=["go"], neighborMean="age")]},
        {"modules": [part("socialGraph", homophilyBand=1, stanceColumn="age")]},
        {
            "executors": [part("cohort", virtualActions=["post", "silent"], features=["age"])],
            "providers": {"main": "cohortRule"},
        },
    ],
)
def test_what_needs_everybodys_number_names_the_row_that_has_none(changes, tmp_path):
    message = refusal_of(tmp_path, population=from_table(tmp_path, GAPS), **changes)
    assert "row 3 of the persona table has none" in message


def test_another_column_can_show_that_a_comma_marks_thousands():
    table = 'income,height\n"36,000",{}\n"52,500",2\n'
    assert read(table.format(1.85))["income"] == ("i32", [36_000, 52_500])
    assert read("income;height\n36.000;1,85\n52.500;2\n")["income"] == ("i32", [36_000, 52_500])
    for unproven in (2, '"1,85"'):
        with pytest.raises(ValueError, match=r"income, row 2: .* thousands or a decimal"):
            read(table.format(unproven))
