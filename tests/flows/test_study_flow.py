"""Studies through real flows on a real Prefect server."""

import json
import subprocess
import sys

import pytest

import worldseq
from campaigns.comparison.campaign import Campaign
from campaigns.comparison.studies.size import SIZING, SampleSize
from flows.launch import prefect_environment
from tests.campaigns.comparison.studies.plans import PRICE, write_study_plan
from tests.support.agents import endpoint, remote_agent
from tests.support.unruly_agent import WAIT
from verification.files import read_document

COMMAND = "study plan.yaml --out study --control control.json --key keys/private.pem"


class Metered:
    """Each episode costs 1 at PRICE. After `up_for` of them, the agent is down."""

    def __init__(self, up_for):
        self.up_for, self.episodes = up_for, 0

    def __call__(self, step):
        opening = step["step"] == 0
        if opening and self.episodes >= self.up_for:
            return 503, ""
        self.episodes += opening
        return json.dumps({"calls": [WAIT], "usage": {"input_tokens": 1000 * opening}})


@pytest.mark.slow
def test_a_study_outlasts_an_outage_and_a_cost_cap_and_plays_nothing_twice(
    with_prefect, cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    _, public_key = worldseq.init_keys("keys")
    agent, registration = Metered(up_for=3), tmp_path / "study/campaign/public/registration.json"
    with endpoint(agent) as server:
        manifest = remote_agent(tmp_path / "agent", server.url, price=PRICE)
        write_study_plan(tmp_path, manifest, budget={"tokens": 1100})

        held = cli(*COMMAND.split(), "--max-cost", 4.5)
        assert held.code == 1 and "The pilot has 2 scenarios" in held.err
        assert "would need to be 7.10" in held.err and agent.episodes == 2

        down = cli(*COMMAND.split(), "--max-cost", 4.5, "--start-anyway")
        assert down.code == 1 and "could not be reached" in down.err
        frozen, agent.up_for = registration.read_bytes(), 100

        capped = cli(*COMMAND.split(), "--max-cost", 4.5)
        assert capped.code == 1 and "--max-cost 4.5" in capped.err
        assert agent.episodes == 4  # two of them the pilot's

        done = cli(*COMMAND.split())
    assert done.code == 0, done.err
    assert "By the pilot, the rest takes" in done.err
    assert "chosen" in done.out and "Signed report" in done.out
    assert agent.episodes == 2 + 5 and registration.read_bytes() == frozen
    report = worldseq.read_report(registration.parent)
    assert (report.scenarios, report.attempts.completed) == (5, 10)
    assert worldseq.verify_report(registration.parent, trusted_key=public_key)
    pilot = read_document(tmp_path / "study/pilot" / SIZING, SampleSize).pilot
    assert Campaign(tmp_path / "study/campaign", tmp_path / "control.json").design.pilot == pilot


@pytest.mark.slow
def test_a_goal_out_of_reach_is_sized_but_never_frozen(with_prefect, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    worldseq.init_keys("keys")
    write_study_plan(tmp_path, "tuned", effect=0.001)
    places = "--out", "study/pilot", "--control", "control.json"
    piloted = cli("sample", "pilot", "plan.yaml", *places, "--json")
    assert piloted.code == 0 and piloted.json["scenarios"] is None
    control = (tmp_path / "control.json").read_bytes()
    for line in (COMMAND, "sample freeze study/pilot --out study/campaign --control control.json"):
        stopped = cli(*line.split())
        assert stopped.code == 1 and "No candidate suffices" in stopped.err
    assert not (tmp_path / "study/campaign").exists()
    assert (tmp_path / "control.json").read_bytes() == control


@pytest.mark.long
def test_the_flow_needs_only_the_json_parameters_of_a_deployment(with_prefect, tmp_path):
    _, public_key = worldseq.init_keys(tmp_path / "keys")
    write_study_plan(tmp_path, "idle")
    call = "study('plan.yaml', 'study', 'control.json', 'keys/private.pem', {'workers': 2})"
    command = [sys.executable, "-P", "-c", f"from flows.study import study; {call}"]
    flow = subprocess.run(command, cwd=tmp_path, env=prefect_environment(), capture_output=True)
    assert flow.returncode == 0, flow.stderr.decode()
    assert worldseq.verify_report(tmp_path / "study/campaign/public", trusted_key=public_key)


@pytest.mark.slow
def test_the_demo_is_a_small_signed_study_with_room_to_spare(with_prefect, cli, tmp_path):
    outcome = cli("demo", "--out", tmp_path)
    assert outcome.code == 0 and "chosen" in outcome.out
    public = tmp_path / "campaign/public"
    size = read_document(tmp_path / "pilot" / SIZING, SampleSize)
    assert worldseq.verify_report(public, trusted_key=tmp_path / "keys/public.pem")
    assert [claim.verdict for claim in worldseq.read_report(public).claims] == ["supported"] * 2
    assert size.tasks == 4 and size.candidates[-1].power > 0.95
    assert cli("demo", "--out", tmp_path).code == 2
