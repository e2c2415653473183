import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from inspect_ai.log import read_eval_log

import worldseq
from simulator.catalog import SUITES
from tests.support.model_endpoint import Endpoint, Refusal, completion, running
from worldseq import inspect_tasks

WAIT = ("wait", {"days": 30})
TOO_LONG = Refusal(400, {"message": "maximum context length", "code": "context_length_exceeded"})


def waits(request):
    return completion(WAIT)


def chats(request):
    return completion(content="What would you like me to do?")


def forgets(request):
    return TOO_LONG if len(request["messages"]) > 8 else waits(request)


def fails(request):
    return Refusal(503, {"message": "overloaded"}) if len(request["messages"]) > 4 else waits(None)


def inspect_eval(folder, suite, models, *options):
    """The logs of `inspect eval` by model, and the requests that it made."""
    named = {model.__name__: model for model in models}

    def answer(request):
        if isinstance(reply := named[request["model"]](request), Refusal):
            return reply
        return reply | {"model": request["model"], "usage": reply["usage"] | {"total_tokens": 110}}

    with running(Endpoint(answer)) as endpoint:
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("inspect"), "eval", f"worldseq/{suite}"),
                *("--model", ",".join(f"openai-api/local/{name}" for name in named)),
                *("-T", "seeds=1", "-T", "out=episodes", "--max-retries", "0"),
                *("--display", "none", "--no-fail-on-error", *options),
            ],
            cwd=folder,
            env=os.environ
            | {"LOCAL_BASE_URL": endpoint.url, "LOCAL_API_KEY": "none", "XDG_DATA_HOME": folder},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr
    logs = map(read_eval_log, (folder / "logs").glob("*.eval"))
    return {log.eval.model.rpartition("/")[2]: log for log in logs}, endpoint.requests


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, models = tmp_path_factory.mktemp("inspect"), [waits, chats, forgets, fails]
    logs, requests = inspect_eval(
        folder, "public-dev", models, "-T", "tasks=saas", "-T", "first_seed=3"
    )
    return folder, {name: log.samples[0] for name, log in logs.items()}, requests


pytestmark = pytest.mark.xdist_group("inspect_tasks")


def test_every_suite_is_a_task():
    assert tuple(SUITES) == inspect_tasks.SUITES


@pytest.mark.long
def test_a_company_played_in_inspect_verifies_and_has_the_value_of_the_same_calls_here(played):
    score = played[1]["waits"].scores["episode"]
    results = worldseq.Results(score.metadata["results"])
    results.verify()
    env, terminated = worldseq.make("saas"), False
    env.reset(seed=3)
    while not terminated:
        _, _, terminated, _, info = env.step([{"tool": "wait", "arguments": {"days": 30}}])
    assert score.value == {"value": info["value"], "eligible": int(info["eligible"])}
    assert list(results.episodes["value"]) == [info["value"]]


@pytest.mark.long
def test_a_model_that_calls_no_tool_fails_its_episode(played):
    score = played[1]["chats"].scores["episode"]
    assert score.value["eligible"] == 0
    assert "left before the end" in score.explanation
    assert sum(request["model"] == "chats" for request in played[2]) == 5


@pytest.mark.long
def test_a_full_context_begins_a_new_conversation(played):
    values = [played[1][name].scores["episode"].value for name in ("waits", "forgets")]
    assert values[0] == values[1]


@pytest.mark.long
def test_an_outage_is_an_error_and_never_a_score(played):
    folder, samples, _ = played
    assert samples["fails"].error and not samples["fails"].scores
    (results,) = (folder / "episodes").glob(f"*{samples['fails'].uuid}")
    assert not list((results / "episodes").iterdir())


@pytest.mark.long
def test_the_model_is_not_told_the_seed(played):
    folder, samples, requests = played
    (results,) = (folder / "episodes").glob(f"*{samples['waits'].uuid}")
    (seed,) = json.loads((results / "registration.json").read_text())["seeds"]["saas"]
    assert seed not in json.dumps(requests)


@pytest.mark.slow
@pytest.mark.parametrize("suite", SUITES)
def test_every_task_of_a_suite_can_be_played(suite, tmp_path):
    def finishes(request):
        return completion(("get_briefing", {}), WAIT)

    logs, _ = inspect_eval(tmp_path, suite, [finishes])
    samples = logs["finishes"].samples
    assert {sample.id for sample in samples} == {f"{task}-0" for task in SUITES[suite]}
    assert all(sample.scores and not sample.error for sample in samples)
