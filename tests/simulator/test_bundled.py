"""What every bundled company must do, whatever its business."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.catalog import COMPANIES, open_catalog
from simulator.company.checker import CHECKS, check_company, schemas
from simulator.company.checker.examples import names_in, schema_of
from simulator.company.checker.trial import attempt, sub_ledger_flaws, wait_until
from simulator.company.engine import CONTROLS
from simulator.company.executive.engine import ExecutiveTask
from simulator.kernel.canonical import bulk_digest
from simulator.kernel.luck import Luck
from tests.simulator.bakery import ENGINE, EXAMPLES, SECOND
from tests.support.executive import long_if_executive
from tests.support.golden import digests

DEEP = pytest.param(16, marks=pytest.mark.slow)
# Left to the deep run. Each bundled plot and dilemma has a quick test of its own.
LONG_FOR_AN_EXECUTIVE = ("plots", "dilemmas", "planned_questions", "rejections")


def require_pass(task, scenarios):
    is_executive = isinstance(task, ExecutiveTask)
    assert is_executive or task.controls.keys() == CONTROLS.keys()
    is_quick = is_executive and scenarios == 1
    only = [name for name in CHECKS if not (is_quick and name in LONG_FOR_AN_EXECUTIVE)]
    report = check_company(task, scenarios, only=only)
    failures = [f"{check.name}: {check.detail}" for check in report.failures]
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("scenarios", [1, DEEP])
@pytest.mark.parametrize("name", [long_if_executive(name, name) for name in COMPANIES])
def test_a_bundled_company_passes_the_checker(name, scenarios):
    require_pass(open_catalog().task(name), scenarios)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tight-credit", "fishmonger"])
def test_the_example_folder_passes_the_checker(name):
    require_pass(open_catalog(str(EXAMPLES / "harbour-town")).task(name), 8)


@pytest.mark.slow
def test_the_example_of_private_phrases_passes_the_checker():
    require_pass(open_catalog(str(EXAMPLES / "own-words")).task("quiet-software"), 2)


@pytest.mark.slow
def test_the_checker_finds_the_pace_in_the_first_manufacturers_steel_bill():
    report = check_company(open_catalog().task("manufacturer@1"), only=["hidden_parameters"])
    (failure,) = report.failures
    assert "finance.payables after a day tracks hidden.trades.frames.pace" in failure.detail


def test_the_example_bakery_keeps_its_first_version():
    released = "29bdef8e5af0236ef7d21b72ae27c0119c561f9a7a203e50231b20c28ed80440"
    assert bulk_digest(digests(ENGINE.task())) == released


def test_the_example_bakerys_second_version_wakes_for_its_oven():
    world = SECOND.task().open(Luck("test"))
    while not world.finished:
        if "woken_by" in (result := attempt(world, "wait", {"days": 365, "wake_on": ["any"]})):
            break
    repairs = [item["day"] for item in world.take_evidence() if item["kind"] == "oven_repair"]
    assert (repairs, result["woken_by"]) == ([result["day"]], ["breakdown"])


def sent(dice, schema, names):
    """Any arguments that fit a schema, with ids taken from what the player can see."""
    kind = schema.get("type")
    if "enum" in schema:
        return dice.choice(schema["enum"])
    if kind in ("number", "integer"):
        low, high = (schemas.extreme(0, schema, side) for side in (0, 1))
        number = low + (high - low) * dice.choice([0, 1, dice.random(), dice.random() ** 8])
        return round(number) if kind == "integer" else number
    if kind == "array":
        return [sent(dice, schema["items"], names) for _ in range(dice.choice([1, 1, 2]))]
    if kind == "object":
        return {name: sent(dice, inner, names) for name, inner in schema["properties"].items()}
    return dice.random() < 0.5 if kind == "boolean" else dice.choice(names)


@pytest.mark.parametrize("name", COMPANIES)
@settings(max_examples=5, derandomize=True, database=None, deadline=None)
@given(st.randoms(use_true_random=True), st.lists(st.integers(0, 364), min_size=10, max_size=30))
def test_every_ledger_entry_balances_under_random_decisions(name, dice, days):
    world = open_catalog().task(name).open(Luck(str(dice.random())))
    tools = [tool for tool in world.tools.values() if tool.kind == "decision"]
    for day in sorted(days):
        wait_until(world, day)
        tool, names = dice.choice(tools), names_in(world.snapshot())
        schema = schema_of(tool)
        # Most ids are of the wrong kind for the tool, so it takes some tries to be accepted.
        tries = (attempt(world, tool.name, sent(dice, schema, names)) for _ in range(12))
        next((result for result in tries if not isinstance(result, Exception)), None)
    rows = world.close().ledger
    entries, accounts = Counter(), Counter()
    for entry, account, amount in zip(rows.entry, rows.account, rows.amount_cents, strict=True):
        entries[entry] += amount
        accounts[account] += amount
        assert accounts["cash"] >= 0
    assert set(entries.values()) == {0}
    assert all(accounts[a] == balance for a, balance in world.office.ledger.balance.items())
    assert sub_ledger_flaws(world) == []


HASH_THE_EPISODES = """
from simulator.catalog import COMPANIES, open_catalog
from simulator.kernel.play import play
for name in COMPANIES:
    for control in "adaptive", "random":
        print(name, control, play(open_catalog().task(name), control, "a").sha256(name, 1, {}))
"""


def test_no_trajectory_depends_on_the_order_of_a_set():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", HASH_THE_EPISODES], env=os.environ | {"PYTHONHASHSEED": order}
        ).splitlines()
        for order in "12"
    )
    assert len(first) == 2 * len(COMPANIES) and first == second
