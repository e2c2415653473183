import json
import shutil

import pytest

import worldseq
from simulator.kernel.seeds import public_seed
from tests.support import unruly_agent
from tests.support.agents import endpoint, remote_agent
from tests.support.forging import forge
from tests.support.harbor import run_in_harbors_environment
from tests.support.metered import PRICE, PROMPT


def evaluate(folder, manner):
    with endpoint(lambda step: unruly_agent.reply(step, manner)) as server:
        agent = remote_agent(folder, server.url)
        worldseq.evaluate(agent, tasks=["saas"], seeds=1, out=folder / "run", dashboard=False)
    return folder / "run", [step for *_, step in server.received if step["type"] == "step"]


@pytest.fixture(scope="module")
def stumbled(tmp_path_factory):
    return evaluate(tmp_path_factory.mktemp("stumbled"), "stumble")


@pytest.fixture
def edited(stumbled, tmp_path):
    run = shutil.copytree(stumbled[0], tmp_path / "edited")
    forge(run, lambda trajectory: trajectory["closing"]["outcomes"].update(value=9.0))
    return run


def by(source, atif):
    return [step for step in atif["steps"] if step["source"] == source]


def test_a_trajectory_shows_what_the_agent_was_really_sent_and_no_seed(cli, stumbled):
    run, sent = stumbled
    printed = cli("results", "inspect", run, "--atif")
    atif = printed.json
    assert atif["steps"][0]["message"] == sent[0]["briefing"]
    seen = [json.loads(step["message"]) for step in by("user", atif)]
    for key in ("snapshot", "evidence"):
        assert [step[key] for step in seen] == [step[key] for step in sent]
    first, second, *_, last = by("agent", atif)
    answers = [json.loads(each["content"]) for each in first["observation"]["results"]]
    assert answers == [each["result"] for each in sent[1]["results"]]
    assert second["tool_calls"][0]["extra"] == {"rejected_arguments": [1]}
    assert second["observation"]["results"][0]["content"] == sent[2]["results"][0]["error"]
    assert len(last["observation"]["results"]) == 1
    assert public_seed("saas", 0) not in printed.out


def test_an_episode_that_does_not_replay_gives_its_calls_and_invents_nothing(stumbled, edited):
    whole, bare = (worldseq.open_results(run).atif() for run in (stumbled[0], edited))
    assert "cannot replay" in bare["notes"] and not by("user", bare)
    calls = [[step["tool_calls"] for step in by("agent", atif)] for atif in (whole, bare)]
    assert calls[0] == calls[1]


def test_a_run_of_several_cases_needs_the_case(cli, tmp_path):
    worldseq.evaluate("idle", tasks=["saas"], seeds=2, out=tmp_path, dashboard=False)
    assert "Choose one with --case" in cli("results", "inspect", tmp_path, "--atif").err
    chosen = cli("results", "inspect", tmp_path, "--atif", "--case", 2).json
    assert chosen["extra"]["case"]["scenario"] == 1


@pytest.mark.long
def test_a_models_trajectory_has_its_words_its_results_and_each_calls_bill(rough):
    atif = worldseq.open_results(rough.run).atif(1)
    assert PROMPT in atif["steps"][0]["message"] and len(by("system", atif)) == 2
    assert "wait" in [tool["function"]["name"] for tool in atif["agent"]["tool_definitions"]]
    limited, lost, cut_off, played, *_ = steps = by("agent", atif)
    assert "HTTP 429" in limited["extra"]["error"] and lost["metrics"]["extra"]["lost"]["cost"]
    assert cut_off["extra"]["finish_reason"] == "length"
    assert played["message"].startswith("Day 0.") and played["model_name"] == "rough-2"
    assert played["reasoning_content"].startswith("I have read 0 results.")
    wait, answer = played["tool_calls"][-1], played["observation"]["results"][-1]
    assert (wait["function_name"], wait["arguments"]) == ("wait", {"days": 120})
    assert answer == {"source_call_id": wait["tool_call_id"], "content": '{"day":28}'}
    (billed,) = (entry.usage for entry in rough.bill if entry.fault == "other_model")
    metrics = played["metrics"]
    assert (metrics["prompt_tokens"], metrics["cached_tokens"]) == (billed.input, billed.cached)
    assert metrics["cost_usd"] == pytest.approx(billed.cost(**PRICE, cache_write=2))
    for name in ("prompt_tokens", "completion_tokens", "cached_tokens", "cost_usd"):
        total = sum(step["metrics"].get(name, 0) for step in steps)
        assert atif["final_metrics"][f"total_{name}"] == pytest.approx(total)


def test_an_outside_agents_reasoning_stands_on_the_step_that_it_explains(tmp_path, cli):
    def reply(step):
        thought = {"reasoning": f"It is step {step['step']}."} if step["step"] else {}
        return json.dumps({"calls": [{"tool": "wait", "arguments": {"days": 120}}], **thought})

    with endpoint(reply) as server:
        agent = remote_agent(tmp_path, server.url)
        results = worldseq.evaluate(
            agent, tasks=["saas"], seeds=1, out=tmp_path / "run", dashboard=False
        )
    thoughts = [step.get("reasoning_content") for step in by("agent", results.atif())]
    assert thoughts[:3] == [None, "It is step 1.", "It is step 2."]
    shown = cli("results", "inspect", results.path, "--case", 1).out
    assert (
        "[agent]\n  thinks: It is step 1.\n  calls:  wait" in shown and "rejected because" in shown
    )


@pytest.mark.slow
def test_harbors_validator_accepts_every_kind_of_episode(cli, stumbled, edited, rough, tmp_path):
    def validated(text):
        (tmp_path / "atif.json").write_text(text)
        validator = ["-m", "harbor.utils.trajectory_validator", tmp_path / "atif.json"]
        return run_in_harbors_environment("python", *validator)

    failed = [evaluate(tmp_path / manner, manner)[0] for manner in ("garbage", "overspend-at-once")]
    for run in (stumbled[0], edited, rough.run, *failed):
        text = cli("results", "inspect", run, "--atif", "--case", 1).out
        assert (checked := validated(text)).returncode == 0, checked.stderr
    assert validated(text.replace('"step_id": 2', '"step_id": 9')).returncode != 0
