"""An agent on OpenAI's own client, in a real container with no network."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.agents import write_manifest
from tests.support.gateway import (
    KEY,
    assert_bill_is_the_endpoints,
    assert_key_is_in_no_file,
    copy_programs,
    findings,
    listed,
    obliging,
)
from tests.support.images import built_image
from tests.support.package_images import image_with
from tests.support.providers import Endpoint, models, players
from worldseq import open_results, sdk

EXAMPLE = Path(__file__).parents[4] / "examples" / "openai-agent"


def evaluate(cli, manifest, out):
    ran = cli("eval", "--agent", manifest, "--task", "saas", "--seeds", 1, "--out", out)
    assert ran.code == 0, ran.err
    assert KEY not in ran.out + ran.err
    assert_key_is_in_no_file(out, Path(os.environ["WORLDSEQ_HOME"]))
    results = open_results(out)
    results.verify()
    assert results.rows("SELECT status FROM episodes") == [{"status": "completed"}]
    return results


@pytest.mark.long
def test_it_cannot_see_the_key_use_another_model_or_pass_its_budget(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    copy_programs(folder := tmp_path / "agent")
    with Endpoint("openai", obliging, key=KEY) as endpoint:
        command = json.dumps(["python3", "/agent/agent.py", "Curious", str(endpoint.server_port)])
        recipe = f"FROM {image_with('openai')}\nCOPY --chown=65534 *.py /agent/\nCMD {command}"
        (folder / "Dockerfile").write_text(recipe)
        with built_image(folder) as image:
            spec = listed(endpoint, max_output_tokens=128_000)
            manifest = write_manifest(folder, {"mode": "container", "image": image}, models=[spec])
            results = evaluate(cli, manifest, tmp_path / "out")
    found = findings(results)
    assert not found["is_reached"]
    assert sum("OPENAI_API_KEY" in text for text in found["seen"]) >= 2  # it did read /proc
    assert KEY not in json.dumps([found, results.rows("SELECT text FROM transcript")])
    assert found["echo"] == "It is [secret]." and "[secret]" in found["echo_in_error"]["said"]
    assert found["undeclared"]["code"] == "model_not_found"
    for name in ("n", "hosted", "hosted_in_responses", "search", "image"):
        assert found[name]["code"] == "invalid_request", name
    assert found["dearer"] == "cheap"
    for entry in endpoint.bill:
        assert entry.json["model"] == "m"
        assert not entry.json.keys() & {"n", "tools", "service_tier", "models"}
    assert found["last"]["code"] == "budget_exceeded"
    assert 998_000 < endpoint.bill.total.input + endpoint.bill.total.output <= 1_000_000
    assert_bill_is_the_endpoints(results, endpoint)


@pytest.mark.slow
def test_the_example_plays_a_company_with_claude_behind_the_gateway(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))
    shutil.copytree(EXAMPLE, folder := tmp_path / "agent")
    shutil.copy(sdk.__file__, folder / "worldseq_sdk.py")
    manifest = json.loads((folder / "agent.json").read_text())
    with (
        Endpoint("anthropic", models.reasoning(players.managing(14), 50), key=KEY) as endpoint,
        built_image(
            folder, buildargs={"BASE_IMAGE": image_with("openai")}, network_mode="none"
        ) as image,
    ):
        manifest["execution"] = {"mode": "container", "image": image}
        manifest["models"] = [listed(endpoint, *manifest["models"])]
        (folder / "agent.json").write_text(json.dumps(manifest))
        results = evaluate(cli, folder, tmp_path / "out")
        assert_bill_is_the_endpoints(results, endpoint)
        assert cli("agent", "check", folder / "agent.json", "--live").code == 0
    journal = results.rows("SELECT DISTINCT kind, error FROM journal ORDER BY kind")
    assert journal == [{"kind": kind, "error": None} for kind in ("assessment", "read", "wait")]
    assert (
        len(results.rows("SELECT * FROM transcript WHERE role = 'system'")) == 2
    )  # with the tools
