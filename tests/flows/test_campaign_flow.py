"""The main job through real flows on a real Prefect server."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import worldseq
from flows.launch import prefect_environment
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.campaigns import reopened, statuses, write_plan
from tests.support.commands import WORLDSEQ
from tests.support.network import free_port
from tests.support.processes import eventually

STAGES = {"Register", "Play", "Store", "Close", "Replay", "Write", "Sign"}

# Each stage does its work and then fails, once, with the campaign's secret in the exception.
FAULTY = """
import json, sys
from pathlib import Path
import tasks.register, tasks.report
from campaigns.execution.finalization import Finalization
from campaigns.execution.run import Run
from campaigns.execution.verifying import Verification
from flows.campaign import campaign

calls = {}

def fail_once(owner, name):
    real = getattr(owner, name)
    def faulty(*arguments):
        result = real(*arguments)
        calls.setdefault(name, []).append(Path("control.json").read_text())
        if len(calls[name]) == 1:
            raise RuntimeError(json.dumps(list(json.loads(calls[name][0])["campaigns"].values())))
        return result
    setattr(owner, name, faulty)

for owner, name in [
    (tasks.register, "prepare_campaign"), (Run, "play"), (Finalization, "store"),
    (Finalization, "finish"), (Verification, "replay"), (tasks.report.writing, "write_report"),
    (tasks.report, "sign_folder"),
]:
    fail_once(owner, name)
campaign(Path("plan.yaml"), Path("campaign"), Path("control.json"), Path("keys/private.pem"))
Path("calls.json").write_text(json.dumps(calls))
"""


def everything_in(*folders):
    """Every file's bytes, with gzip undone."""
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assert files
    return b"".join(
        (gzip.decompress if p.suffix == ".gz" else bytes)(p.read_bytes()) for p in files
    )


def secrets_of(campaign):
    seeds = campaign.registration.seeds(campaign.entry().secret)
    texts = [campaign.entry().secret, *(seed for each in seeds.values() for seed in each)]
    return [form for text in texts for form in (text.encode(), bytes.fromhex(text))]


def retried_tasks(server, expected):
    def retried():
        runs = httpx.post(f"{server['PREFECT_API_URL']}/task_runs/filter", trust_env=False).json()
        names = {r["name"].split()[0] for r in runs if r["run_count"] == 2}
        return names >= expected and names

    return eventually(retried, "Prefect records the retries", 90)


@pytest.mark.long
def test_a_fault_in_each_stage_is_retried_and_nothing_is_done_twice(with_prefect, tmp_path):
    write_plan(tmp_path, {"mine": process_agent(tmp_path / "agent"), "tuned": "tuned"})
    _, public_key = worldseq.init_keys(tmp_path / "keys")
    flow = subprocess.run(
        [sys.executable, "-P", "-c", FAULTY],
        cwd=tmp_path,
        env=prefect_environment(),
        capture_output=True,
    )
    assert flow.returncode == 0, flow.stderr.decode()

    calls, campaign = json.loads((tmp_path / "calls.json").read_text()), reopened(tmp_path)
    assert retried_tasks(with_prefect, STAGES)
    assert len(calls["prepare_campaign"]) == 2 and len(set(calls["prepare_campaign"])) == 1
    assert statuses(campaign, "mine") == statuses(campaign, "tuned") == [["completed"]] * 2
    assert len(list((tmp_path / "agent").glob("received-*"))) == 2
    assert worldseq.verify_report(campaign.public, trusted_key=public_key)

    written = flow.stdout + flow.stderr + everything_in(Path(with_prefect["PREFECT_HOME"]))
    assert b"[hidden]" in written
    assert not [secret for secret in secrets_of(campaign) if secret in written]


@pytest.mark.long
def test_the_commands_reach_a_signed_verdict_and_leak_no_secret(
    with_prefect, tmp_path, monkeypatch
):
    tokens = {
        "WORLDSEQ_AGENT_TOKEN": "planted-for-the-process",
        "SECOND": "planted-for-the-endpoint",
    }
    for name, value in (tokens | {"PREFECT_LOGGING_LEVEL": "DEBUG"}).items():
        monkeypatch.setenv(name, value)
    # A user's own modules with our packages' names must not get in the way.
    (tmp_path / "tasks.py").write_text("raise SystemExit('the wrong tasks')")
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows/__init__.py").write_text("raise SystemExit('the wrong flows')")
    said = []

    def command(line, code=0):
        done = subprocess.run([*WORLDSEQ, *line.split()], cwd=tmp_path, capture_output=True)
        assert done.returncode == code, done.stderr.decode()
        said.append(done.stdout + done.stderr)
        return said[-1].decode()

    with endpoint() as server:
        declared = {"secrets": ["WORLDSEQ_AGENT_TOKEN"]}
        remote = remote_agent(tmp_path / "remote", server.url, **declared)
        policies = {
            "tuned": "tuned",
            "process": process_agent(tmp_path / "agent", "echo-secret", **declared),
            "remote": {"agent": str(remote), "token_env": "SECOND"},
        }
        write_plan(tmp_path, policies, scenarios=5)
        command("keys init --out keys")
        command("campaign register plan.yaml --out campaign --control control.json")
        assert "partial run" in command("campaign report campaign --control control.json", 1)
        command("campaign run campaign --control control.json --workers 2")
    report = command("campaign report campaign --control control.json --key keys/private.pem")
    assert "tuned vs process" in report and "Signed report" in report
    assert "signature only" in command(
        "report verify campaign/public --trusted-key keys/public.pem"
    )
    command("results inspect campaign --case 2 --json")

    campaign = reopened(tmp_path)
    assert {headers["Authorization"] for _, headers, _ in server.received} == {
        "Bearer planted-for-the-endpoint"
    }
    homes = Path(with_prefect["PREFECT_HOME"]), Path(os.environ["WORLDSEQ_HOME"])
    outside = b"".join(said) + everything_in(campaign.public, *homes)
    received = everything_in(tmp_path / "agent") + json.dumps(server.received).encode()
    assert not [secret for secret in secrets_of(campaign) if secret in outside + received]
    stored = outside + everything_in(campaign.private) + campaign.control.path.read_bytes()
    assert b"my token is [secret]" in stored
    assert not [token for token in tokens.values() if token.encode() in stored]

    command("campaign reveal campaign --control control.json")
    check = (
        "report verify campaign/public --trusted-key keys/public.pem --revealed campaign/revealed"
    )
    assert "All 15 episodes replay" in command(check)
    assert server.url.encode() not in everything_in(campaign.public, campaign.folder / "revealed")


@pytest.mark.long
def test_eval_is_a_flow_when_a_server_is_configured(with_prefect, tmp_path):
    results = worldseq.evaluate("idle", tasks=["distributor"], seeds=1, out=tmp_path / "run")
    flows = httpx.post(f"{with_prefect['PREFECT_API_URL']}/flows/filter", trust_env=False).json()
    assert "worldseq-evaluation" in {flow["name"] for flow in flows}
    assert results.verify().episodes == 1


def test_a_server_that_is_not_there_gets_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PREFECT_API_URL", f"http://127.0.0.1:{free_port()}/api")
    with pytest.raises(worldseq.IncompleteRunError, match="does not answer at PREFECT_API_URL"):
        worldseq.evaluate("idle", tasks=["distributor"], seeds=1, out=tmp_path / "run")
