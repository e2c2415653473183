"""An agent that can remember is judged on its first meeting with each scenario."""

import shutil
import sys
import threading
import time

import pytest

import worldseq
from campaigns.comparison.reports.recomputing import verify_revealed
from campaigns.comparison.reports.reveal import reveal
from campaigns.comparison.reports.writing import write_report
from simulator.kernel.errors import InputError
from tests.campaigns.comparison.reports.played import OPTIONS, verified
from tests.support import remembering_agent, unruly_agent
from tests.support.agents import endpoint, process_agent, remote_agent, write_manifest
from tests.support.campaigns import registered, run, write_plan

SOFT = [{"name": "soft", "settings": {"demand_scale": 0.9}}]


def rememberer(folder):
    command = [sys.executable, "agent.py", "manufacturer"]
    manifest = write_manifest(folder, {"mode": "process", "command": command})
    shutil.copy(remembering_agent.__file__, folder / "agent.py")
    return manifest


def report_of(campaign, **options):
    return write_report(campaign, verified(run(campaign, **options)))


@pytest.mark.long
def test_remembering_the_rivals_bids_wins_no_verdict(tmp_path):
    policies = {"mine": rememberer(tmp_path / "agent"), "adaptive": "adaptive"}
    claims = [{"candidate": "mine", "baseline": "adaptive", "loss_size": 0}]
    plan = {"tasks": ["manufacturer"], "scenarios": 5, "repeats": 3, "claims": claims}
    campaign = registered(tmp_path, policies, **plan)
    report = report_of(campaign, workers=2)
    (claim,) = report.claims
    assert (claim.difference, claim.verdict) == (0, "inconclusive")
    assert (claim.later_meetings.episodes, claim.later_meetings.scenarios_left_out) == (10, 0)
    assert claim.later_meetings.difference > 0.1
    mine, adaptive = report.results
    assert mine.first_meeting_value == pytest.approx(adaptive.outcomes["value"].mean)
    assert mine.later_meeting_value > mine.first_meeting_value
    assert "Only first meetings" in claim.sentence
    assert "In 10 episodes, an agent that can remember" in " ".join(report.warnings)
    assert "Scenarios met again" in (campaign.public / "report.html").read_text()
    assert verify_revealed(campaign.public, reveal(campaign), OPTIONS).findings == [claim]


def test_comparing_two_runs_counts_first_meetings_too(tmp_path):
    played = {"tasks": ["manufacturer"], "seeds": 2, "repeats": 2, "dashboard": False}
    mine = worldseq.evaluate(rememberer(tmp_path / "agent"), out=tmp_path / "mine", **played)
    adaptive = worldseq.evaluate("adaptive", out=tmp_path / "adaptive", **played)
    found = worldseq.compare(mine, adaptive)
    assert mine.episodes.value.mean() > adaptive.episodes.value.mean()
    assert found.difference == 0
    assert any("2 of its episodes are left out" in warning for warning in found.warnings)


def test_a_second_meeting_never_overlaps_the_first(tmp_path):
    open_now, overlaps, lock = set(), [], threading.Lock()

    def answer(step):
        with lock:
            open_now.add(step["episode"])
            first = server.received[0][2]["episode"]
            ended = {said["episode"] for _, _, said in server.received if said["type"] == "end"}
            overlaps.append(len(open_now) > 1 and first not in ended)
        time.sleep(0.02)
        return unruly_agent.reply(step, "polite")

    with endpoint(answer) as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        played = {"tasks": ["saas"], "seeds": 1, "repeats": 3, "workers": 3, "dashboard": False}
        worldseq.evaluate(agent, out=tmp_path / "run", **played)
    assert len(open_now) == 3
    assert not any(overlaps)


def test_a_condition_a_second_label_and_a_restart_are_meetings(tmp_path):
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        claims = [
            {"candidate": "mine", "baseline": "idle"},
            {"candidate": "mine", "baseline": "idle", "condition": "soft"},
            {"candidate": "again", "baseline": "idle"},
        ]
        again = remote_agent(tmp_path / "again", server.url, name="another name")
        policies = {"mine": agent, "again": again, "idle": "idle"}
        plan = {"tasks": ["saas"], "scenarios": 2, "claims": claims, "sensitivity": SOFT}
        campaign = registered(tmp_path, policies, **plan)
        with campaign.running(OPTIONS) as cut_off:
            cut_off.recorder.begin(next(campaign.design.schedule.cases()))
        restarted, conditioned, relabelled = report_of(campaign).claims
    values = worldseq.open_results(campaign.folder).rows(
        "SELECT value FROM episodes WHERE scenario = 1 AND condition = 'base' ORDER BY case_id"
    )
    assert restarted.difference == values[0]["value"] - values[2]["value"]
    assert restarted.later_meetings.scenarios_left_out == 1
    for finding in (conditioned, relabelled):
        assert (finding.verdict, finding.difference) == ("descriptive", None)
        assert finding.later_meetings.difference is not None
        assert finding.sentence.startswith("The scenarios had been met before")
    warnings = " ".join(worldseq.check_plan(tmp_path / "plan.yaml").warnings)
    assert "conditions and repeats will be shown apart" in warnings
    assert "the same agent as mine" in warnings


def test_agents_that_share_a_folder_are_flagged(tmp_path):
    first = process_agent(tmp_path / "agent").rename(tmp_path / "agent/first.json")
    policies = {"first": first, "second": process_agent(tmp_path / "agent", "stumble")}
    report = report_of(registered(tmp_path, policies, tasks=["saas"], scenarios=1))
    assert report.claims[0].later_meetings is None
    for warnings in (report.warnings, worldseq.check_plan(tmp_path / "plan.yaml").warnings):
        assert "second shares a folder or server with first" in " ".join(warnings)


def test_a_control_cannot_declare_a_model(tmp_path):
    model = {"provider": "acme", "name": "acme-large"}
    agent = write_manifest(tmp_path / "a", {"mode": "scripted", "policy": "adaptive"}, model=model)
    plan = write_plan(tmp_path, {"acme-large": agent, "adaptive-control": "idle"})
    for refused in (
        lambda: worldseq.check_agent(agent),
        lambda: worldseq.evaluate(agent, seeds=1, out=tmp_path / "run"),
        lambda: worldseq.register_campaign(plan, out=tmp_path / "c", control=tmp_path / "k"),
    ):
        with pytest.raises(InputError, match="the control adaptive, which uses no model"):
            refused()


def test_a_verdict_names_each_control_as_what_it_is(tmp_path):
    agent = write_manifest(tmp_path / "a", {"mode": "scripted", "policy": "tuned"}, name="Acme")
    policies = {"acme-large": agent, "adaptive-control": "idle"}
    campaign = registered(tmp_path, policies, tasks=["saas"], scenarios=1)
    report = report_of(campaign)
    named = "acme-large (the control tuned) is better than adaptive-control (the control idle)"
    assert named in report.claims[0].sentence
    assert "adaptive-control is not the control of that name" in report.warnings[0]
    assert named in (campaign.public / "report.html").read_text()
