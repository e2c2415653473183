"""`campaign start`, and `campaign run` going on to the report."""

import pytest

import worldseq
from tests.support.campaigns import write_plan
from tests.support.prefect_api import ask

CONTROLS = {"tuned": "tuned", "idle": "idle"}
WHERE = "campaign", "--control", "control.json"
KEY = "--key", "keys/private.pem"


@pytest.fixture(autouse=True)
def _in_a_folder_with_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    worldseq.init_keys("keys")


def runs_of_plan(name):
    return ask("flow_runs/filter", {"flow_runs": {"tags": {"all_": [f"plan:{name}"]}}})


def is_signed(cli):
    return cli("report", "verify", "campaign/public", "--trusted-key", "keys/public.pem").code == 0


@pytest.mark.long
def test_start_goes_from_a_plan_to_a_signed_report_in_one_flow(with_prefect, tmp_path, cli):
    start = "campaign", "start", write_plan(tmp_path, CONTROLS, name="one-flow"), "--out", *WHERE
    first = cli(*start, *KEY)
    assert first.code == 0 and "tuned vs idle" in first.out and is_signed(cli)
    assert len(runs_of_plan("one-flow")) == 1
    assert cli(*start, *KEY).out == first.out
    write_plan(tmp_path, CONTROLS, name="one-flow", scenarios=3)
    refused = cli(*start)
    assert refused.code == 2 and "registered from another plan" in refused.err


@pytest.mark.long
def test_run_goes_on_to_the_report_in_the_same_flow(with_prefect, tmp_path, cli):
    cli("campaign", "register", write_plan(tmp_path, CONTROLS, name="going-on"), "--out", *WHERE)
    assert "Unsigned report" in cli("campaign", "run", *WHERE, "--report").out
    assert len(runs_of_plan("going-on")) == 1
    assert "Signed report" in cli("campaign", "run", *WHERE, *KEY).out and is_signed(cli)


@pytest.mark.parametrize(
    ("changes", "flags", "message"),
    [
        ({}, ["--key", "keys/public.pem"], "is a public key"),
        ({}, ["--control", "campaign/control.json"], "must lie outside"),
        (
            {"scenarios": None, "sizing": {"pilot_scenarios": 2, "effect": 1, "candidates": [5]}},
            [],
            "Run `worldseq study`",
        ),
    ],
)
def test_start_refuses_bad_input_before_it_registers(tmp_path, cli, changes, flags, message):
    plan = write_plan(tmp_path, CONTROLS, **changes)
    refused = cli("campaign", "start", plan, "--out", *WHERE, *flags)
    assert refused.code == 2 and message in refused.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["keys", "plan.yaml"]
