"""Editing a real copy of worldseq: what must stop a run, fail a test, or change nothing."""

import json
import os
import subprocess
import sys
import threading

import pytest

from tests.support import unruly_agent
from tests.support.agents import endpoint, remote_agent
from tests.support.campaigns import write_plan
from tests.support.checkouts import checkout, git
from tests.support.commands import WORLDSEQ, Outcome
from tests.support.processes import descendants


class Copy:
    def __init__(self, folder):
        self.root, self.work = checkout(folder / "checkout"), folder
        self.environment = os.environ | {"PYTHONPATH": str(self.root)}

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def start(self, *arguments, program=WORLDSEQ, cwd=None):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=cwd or self.work, env=self.environment, **pipes)

    def run(self, *arguments, code=0, **options):
        return finish(self.start(*arguments, **options), code)


def finish(process, code):
    out, err = process.communicate(timeout=600)
    assert process.returncode == code, out + err
    return Outcome(code, out, err)


@pytest.mark.slow
def test_a_comment_or_a_rewording_stops_nothing_from_being_recomputed(tmp_path, with_prefect):
    copy = Copy(tmp_path)
    plan = write_plan(tmp_path, {"a": "tuned", "b": "idle"}, tasks=["saas"], scenarios=5)
    campaign = "campaign", "--control", "control.json"
    copy.run("keys", "init", "--out", "keys")
    copy.run("campaign", "register", plan, "--out", *campaign)
    copy.run("campaign", "run", *campaign)
    report = copy.run("campaign", "report", *campaign, "--key", "keys/private.pem", "--json").json
    commit = git(copy.root, "rev-parse", "HEAD").strip()
    assert report["played_on"][0]["origin"] == f"commit {commit}"

    copy.edit("simulator/population/graph.py", "\nimport", "\n# A comment.\nimport")
    copy.edit(
        "campaigns/comparison/reports/wording.py",
        "That the seeds never leaked.",
        "That no seed leaked.",
    )
    copy.edit(
        "campaigns/comparison/reports/wording.py", "The data do not settle whether", "It is open if"
    )
    copy.edit("campaigns/comparison/reports/wording.py", "is better than", "beats")
    copy.edit(
        "campaigns/comparison/reports/page/templates/report/limits.html",
        "Check it yourself",
        "Be a sceptic",
    )

    refused = copy.run("results", "verify", "campaign", code=1)
    assert "the simulator's code" in refused.err
    assert commit in refused.err
    verified = copy.run("results", "verify", "campaign", "--replay-here", "--json").json
    assert verified["replayed_on"]["origin"] == f"commit {commit}, edited"
    copy.run("campaign", "reveal", *campaign, "--replay-here")
    published = "campaign/public", "--revealed", "campaign/revealed"
    check = copy.run("report", "verify", *published, "--trusted-key", "keys/public.pem", "--json")
    assert "beats" in check.json["revealed"]["findings"][0]["sentence"]


@pytest.mark.long
def test_an_upgrade_in_mid_run_stops_it_and_loses_nothing(tmp_path):
    copy, upgraded = Copy(tmp_path), threading.Event()

    def answer(step):
        if len({said["episode"] for _, _, said in server.received}) == 2 and not upgraded.is_set():
            upgraded.set()
            copy.edit("simulator/population/graph.py", "\nimport", "\n# A comment.\nimport")
            (worker,) = (p for p, line in descendants(running.pid).items() if ".worker " in line)
            os.kill(worker, 9)
        return unruly_agent.reply(step, "polite")

    with endpoint(answer) as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        evaluate = "eval", "--agent", agent, "--task", "saas", "--seeds", 3, "--out", "run"
        running = copy.start(*evaluate)
        assert "worldseq was changed while it was running" in finish(running, 1).err
        assert [path.name for path in (tmp_path / "run/episodes").iterdir()] == ["case-1.json.gz"]
        copy.run(*evaluate, "--resume", code=1)
        resumed = copy.run(*evaluate, "--resume", "--replay-here")
    assert "1 of the cases were cut off and begun again" in resumed.err
    verified = copy.run("results", "verify", "run", "--replay-here", "--json").json
    assert (verified["episodes"], verified["resumed_on"]) == (3, [verified["replayed_on"]])
    attempts = json.loads((tmp_path / "run/manifest.json").read_text())["cases"][1]["attempts"]
    assert [(each["status"], each["unreached"]) for each in attempts] == [
        ("infrastructure_failed", False),
        ("interrupted", True),
        ("completed", False),
    ]


def test_a_run_does_not_go_on_under_code_that_shows_the_agent_something_else(tmp_path):
    copy = Copy(tmp_path)
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        evaluate = "eval", "--agent", agent, "--task", "distributor", "--seeds", 2, "--out", "run"
        copy.run(*evaluate, "--max-tokens", 1_000_001, code=1)
        copy.edit("simulator/company/distributor/rumours.py", "_ACCURACY = 0.75", "_ACCURACY = 0")
        refused = copy.run(*evaluate, "--resume", "--replay-here", code=1)
    assert "the agent was not shown what this version of the task shows" in refused.err
    assert not (tmp_path / "run/episodes/case-2.json.gz").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "task"),
    [
        ("company/distributor/rumours.py", "_ACCURACY = 0.75", "_ACCURACY = 0.74", "distributor"),
        ("company/briefing.md", "All amounts are dollars", "Amounts are dollars", "saas"),
        ("company/treasury.py", "QUARTER = 90", "QUARTER = 91", "support"),
        ("company/treasury.py", "It starts at 0", "It is 0 at first", "manufacturer"),
        ("billing/ops/desk.py", "HORIZON = 3", "HORIZON = 4", "credit-note"),
    ],
)
def test_a_change_without_a_new_version_fails_the_golden_digests(tmp_path, name, old, new, task):
    copy = Copy(tmp_path)
    copy.edit(f"simulator/{name}", old, new)
    test = "-m", "pytest", "-q", "tests/simulator/test_golden.py", "-k", task
    failed = copy.run(*test, program=[sys.executable], cwd=copy.root, code=1)
    assert f"{task}@1 changed" in failed.out
    assert f"{task}@2 changed" in failed.out
