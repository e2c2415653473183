import json
import re
import sys
from statistics import fmean, stdev

import pytest

import worldseq
from tests.support.agents import write_manifest
from tests.support.racing import WastefulModels
from tests.support.release_samples import SAMPLES

# A harmless call, a blunder, a rejected call, and then no answer at all.
AGENT = """import json, sys

def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}

replies = [
    [call("set_support_budget", budget=5000), call("set_support_budget", budget=6000)],
    [call("set_product_budget", budget=400000)],
    [call("fly")],
]
for line, calls in zip(sys.stdin, replies):
    print(json.dumps({"calls": [*calls, call("wait", days=10)]}), flush=True)
"""
SEED = re.compile("[0-9a-f]{32}")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explain")
    agent = write_manifest(folder, {"mode": "process", "command": [sys.executable, "agent.py"]})
    (folder / "agent.py").write_text(AGENT)
    out = tmp_path_factory.mktemp("explained") / "run"
    return worldseq.evaluate(agent, tasks=["saas"], seeds=2, out=out)


def test_a_case_names_the_blunder_first_and_gives_a_harmless_decision_no_effect(cli, run):
    explained = cli("results", "explain", run.path, "--case", 1, "--json").json
    blunder = explained["decisions"][0]
    assert (blunder["day"], blunder["tool"]) == (10, "set_product_budget") and blunder["effect"] < 0
    effects = {each["arguments"]["budget"]: each["effect"] for each in explained["decisions"]}
    assert effects[5000] == 0 and len(effects) == 3
    shown = cli("results", "explain", run.path, "--case", 1).out
    for words in ("set_product_budget", "held fixed", "If adaptive takes over", "agent failed"):
        assert words in shown
    assert not SEED.search(shown + json.dumps(explained))


def test_a_decision_that_was_repeated_has_one_row(cli, tmp_path):
    with WastefulModels() as models, pytest.MonkeyPatch.context() as patch:
        patch.setenv("KEY", models.key)
        model = "--model", "openai-chat:m5", "--base-url", models.url, "--api-key-env", "KEY"
        cli("eval", *model, "--task", "saas", "--seeds", 1, "--out", tmp_path / "run")
    shown = cli("results", "explain", tmp_path / "run", "--case", 1).out
    assert "(5 of 5 did any)" in shown
    assert re.findall(r"^ +0 +(\d+) +order_studies", shown, re.MULTILINE) == ["5"]


def test_a_run_gives_each_kinds_mean_effect_with_its_interval(cli, run):
    kind = cli("results", "explain", run.path, "--json").json["kinds"][0]
    effects = [run.explain(case).decisions[0].effect for case in (1, 2)]
    assert (kind["name"], kind["count"]) == ("set_product_budget", 2)
    reach = 12.7062 * stdev(effects) / 2**0.5
    assert kind["effect"] == pytest.approx(fmean(effects))
    assert kind["plain_ci"] == pytest.approx(
        [fmean(effects) + side * reach for side in (-1, 1)], 1e-4
    )
    assert kind["ci"][0] <= kind["plain_ci"][0]
    assert f"is {kind['policy']}'s set_product_budget" in cli("results", "explain", run.path).out


def test_an_executive_run_names_the_skills_and_plots_that_cost_most(cli, tmp_path):
    tasks = ["exec-saas", "plan-change"]
    results = worldseq.evaluate("idle", tasks=tasks, seeds=1, out=tmp_path / "run")
    shown = cli("results", "explain", results.path).out
    (dearest,) = results.rows("SELECT plot FROM plots ORDER BY stake_cents DESC LIMIT 1")
    assert dearest["plot"] in shown.partition("Plots that cost most")[2].splitlines()[3]
    assert "Skills that cost most" in shown and "1 left out: a billing task" in shown
    refused = cli("results", "explain", results.path, "--case", 2)
    assert refused.code == 2 and "cannot be explained: a billing task" in refused.err


def test_results_of_the_first_release_are_explained(cli):
    explained = cli("results", "explain", SAMPLES / "results-v1", "--case", 1, "--json").json
    assert explained["task"] == "manufacturer@1"
    assert explained["takeovers"][0]["value"] > explained["value"]


def test_a_campaign_is_explained_for_its_owner_alone_and_shows_no_seed(cli):
    campaign = SAMPLES / "campaign-v1/campaign"
    explained = cli("results", "explain", campaign, "--case", 1, "--json")
    assert explained.json["decisions"] and not SEED.search(explained.out + explained.err)
    refused = cli("results", "explain", campaign / "public")
    assert refused.code == 2 and "holds no episodes" in refused.err
