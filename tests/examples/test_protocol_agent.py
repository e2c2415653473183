import hashlib
import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import worldseq
from tests.support.campaigns import write_plan

EXAMPLE = Path(__file__).parents[2] / "examples" / "protocol-agent"
TOKEN = "a-token-for-this-test"


@pytest.fixture
def url(monkeypatch):
    monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", TOKEN)
    command = [sys.executable, EXAMPLE / "agent.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


def manifest(name):
    return json.loads((EXAMPLE / name).read_text())


@pytest.mark.long
def test_both_tracks_play_the_same_campaign(tmp_path, url, with_prefect):
    remote = tmp_path / "remote.json"
    execution = {"mode": "remote", "url": url}
    remote.write_text(json.dumps(manifest("remote.json") | {"execution": execution}))
    policies = {"process": EXAMPLE / "agent.json", "http": remote, "tuned": "tuned"}
    claims = [{"candidate": track, "baseline": "tuned"} for track in ("process", "http")]
    plan = write_plan(tmp_path, policies, scenarios=5, claims=claims)
    worldseq.init_keys(tmp_path / "keys")
    out = tmp_path / "campaign"

    report = worldseq.campaign(
        plan, out=out, control=tmp_path / "control.json", key=tmp_path / "keys" / "private.pem"
    )

    assert [(claim.candidate, claim.baseline) for claim in report.claims] == [
        ("process", "tuned"),
        ("http", "tuned"),
    ]
    episodes = "SELECT status, trajectory_sha256 FROM episodes ORDER BY scenario"
    process, http = (
        worldseq.open_results(out).rows(episodes.replace("ORDER", f"WHERE policy = '{p}' ORDER"))
        for p in ("process", "http")
    )
    assert [episode["status"] for episode in process] == ["completed"] * 5
    assert process == http


@pytest.mark.parametrize(("token", "status"), [(TOKEN, 200), ("another", 401)])
def test_the_server_checks_the_token(url, token, status):
    end = {"protocol": 1, "type": "end", "episode": "0"}
    headers = {"Authorization": f"Bearer {token}"}
    assert httpx.post(url, json=end, headers=headers, trust_env=False).status_code == status


@pytest.mark.parametrize("name", ["agent.json", "remote.json"])
def test_the_manifests_carry_the_digest_of_the_code(name):
    digest = hashlib.sha256((EXAMPLE / "agent.py").read_bytes()).hexdigest()
    assert manifest(name)["config_digest"] == f"sha256:{digest}"
