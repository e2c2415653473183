"""The conversation in which a model plays, through `evaluate` and real endpoints."""

import json
from itertools import pairwise

import pytest

from campaigns.agents.models.faults import BadRequestError, ModelUnavailableError
from campaigns.agents.models.own_tools import PAGE_CHARACTERS, OwnTools
from campaigns.agents.models.refusals import sort_refusal
from simulator.catalog import SUITES
from simulator.kernel.errors import IncompleteRunError
from tests.support.providers import Call, Endpoint, Reply, models, players
from worldseq import evaluate

NOTE = Call("write_scratchpad", {"text": "remember the steel"})


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPBACK_KEY", "loopback-key")
    runs = (tmp_path / f"run-{number}" for number in range(9))

    def play(endpoint, name="openai-chat:m", tasks=("saas",), **options):
        model = {"model": name, "base_url": endpoint.url, "api_key_env": "LOOPBACK_KEY"} | options
        return evaluate(model, out=next(runs), seeds=1, tasks=tasks, dashboard=False)

    return play


def texts(request):
    return [str(message["content"]) for message in request.json["messages"]]


def test_a_conversation_only_grows_and_each_token_counts_once(play, tmp_path):
    prompt = tmp_path / "terse.md"
    prompt.write_bytes("\ufeffBe terse, señor. key=value {braces}\r\nThat is all.\r\n".encode())
    with Endpoint("openai", players.managing(30)) as endpoint:
        results = play(endpoint, prompt=str(prompt))
    results.verify()
    for before, after in pairwise(entry.json["messages"] for entry in endpoint.bill):
        assert after[: len(before)] == before
    assert endpoint.bill.repeated_share >= 0.85
    last = endpoint.bill[-1]
    assert "Be terse, señor. key=value {braces}\nThat is all." in texts(last)[0]
    (episode,) = results.rows("SELECT * FROM episodes")
    assert episode["billed_tokens"] == endpoint.bill.total.input + endpoint.bill.total.output
    assert episode["tokens"] == pytest.approx(last.usage.input + last.usage.output, rel=0.05)
    kept = [row["text"] for row in results.rows("SELECT text FROM transcript ORDER BY position")]
    assert all(part in kept for text in texts(last)[1:] for part in text.split("\n\n"))
    assert kept.count(texts(last)[0]) == 1


@pytest.mark.long
def test_one_call_at_a_time_or_long_reasoning_plays_the_same_year_with_the_same_memory(play):
    def noting(conversation):
        reply = players.managing(30)(conversation)
        if "ends after your next reply" in conversation.parts[-1].text:
            return Reply(calls=(NOTE,))
        return reply

    years, beginnings = [], []
    for model in (noting, models.reasoning(noting), models.one_call_at_a_time(noting)):
        with Endpoint("deepseek", model) as endpoint:
            results = play(endpoint, context_tokens=7500)
        years += results.rows("SELECT status, tool_calls, trajectory_sha256 FROM episodes")
        beginnings.append([texts(each)[1] for each in endpoint.bill if len(texts(each)) == 2])
    assert years[0]["status"] == "completed" and years == [years[0]] * 3
    plain, reasoned, _ = beginnings
    assert len(plain) > 2 and plain == reasoned
    assert all("remember the steel" in text and '"whole":true' in text for text in plain[1:])


def test_what_a_model_gets_wrong_is_one_rejection_with_its_own_name(play):
    replies = [
        Reply(reasoning="hm " * 4000),
        Reply(calls=(Call("wait", {"days": 1}),)),
        Reply("I would rather not.", refused=True),
        Reply(calls=(Call("wait", {"days": 1}),)),
        Reply("Let me think."),
        Reply(calls=(Call("wait", '{"days": 7'), Call("wait", {"days": 1}))),
        Reply(calls=(Call("wait", {"days": 1}),)),
    ]
    script = iter(replies)
    with Endpoint("openai", lambda _: next(script, Reply(calls=(NOTE,)))) as endpoint:
        results = play(endpoint, max_output_tokens=1000)
    errors = [r["error"] for r in results.rows("SELECT error FROM journal WHERE NOT accepted")]
    assert "output limit of 1,000 tokens" in errors[0]
    assert errors[1:3] == ["The model refused.", "The reply called no tool."]
    assert errors[4:] == ["3 replies in a row called none of the task's tools."] * 3
    assert results.failures == {1: "rejections"} and len(endpoint.bill) == len(replies) + 9
    assert texts(endpoint.bill[6])[-2].endswith('not a JSON object: {"days": 7')
    assert texts(endpoint.bill[6])[-1].startswith("Skipped")
    (summary,) = results.summaries.values()
    assert (summary.bill.cut_off_replies, summary.bill.refusals) == (1, 1)
    results.verify()


def test_a_model_that_passes_its_token_budget_fails_and_verifies(play):
    with Endpoint("openai", models.reasoning(players.managing(1), 120_000)) as endpoint:
        results = play(endpoint, max_output_tokens=128_000)
    assert results.failures == {1: "tokens"} and len(endpoint.bill) == 9
    assert '"tokens":' in texts(endpoint.bill[-1])[-1]
    assert '"tokens":' not in texts(endpoint.bill[1])[-1]
    results.verify()


def test_a_long_result_is_paged_and_nothing_of_it_is_lost():
    tools, result = OwnTools(), json.dumps(list(range(5000)))
    pages = [tools.paged(result)]
    assert pages[0].endswith("[Page 1 of 4 of result 1. read_page gives the others.]")
    pages += [tools.answer("read_page", {"result": 1, "page": page}) for page in (2, 3, 4)]
    assert "".join(page.rpartition("\n")[0] for page in pages) == result
    assert tools.answer("read_page", {"result": 1, "page": 5}) == "Result 1 has pages 1 to 4."
    assert "no such result" in tools.answer("read_page", {"result": True, "page": 1})
    assert tools.paged("x" * PAGE_CHARACTERS) == "x" * PAGE_CHARACTERS


@pytest.mark.long
def test_a_model_uses_the_names_that_it_is_shown_and_version_1_is_shown_in_full(play):
    policy = {"min_credit_score": 70, "max_setup_months": 3, "drop_after_days_overdue": 20}
    model = models.playing([Call("set_deal_policy", policy), Call("wait", {"days": 7})])
    with Endpoint("openai", model) as endpoint:
        results = play(endpoint)
    first, *_ = results.rows("SELECT arguments FROM journal ORDER BY position")
    assert json.loads(first["arguments"])["min_rating"] == 70
    assert json.loads(texts(endpoint.bill[1])[3]) == policy
    assert not any(b"min_rating" in entry.body for entry in endpoint.bill)
    with Endpoint("openai", players.managing(120)) as endpoint:
        assert not play(endpoint, tasks=["saas@1"]).failures
    assert (
        b"min_rating" in endpoint.bill[0].body and "How to read" not in texts(endpoint.bill[0])[0]
    )


@pytest.mark.slow
@pytest.mark.parametrize("habit", [models.one_call_at_a_time, models.reasoning])
def test_a_weekly_manager_finishes_every_company_with_most_input_repeated(play, habit):
    with Endpoint("anthropic", habit(players.managing(7)), context=200_000) as endpoint:
        results = play(
            endpoint, "anthropic:claude-sonnet-5-5", [*SUITES["public-dev"]], reasoning="high"
        )
    assert results.rows("SELECT status FROM episodes") == [{"status": "completed"}] * 4
    assert endpoint.bill.repeated_share >= 0.85
    results.verify()


@pytest.mark.long
def test_lasting_empty_replies_stop_the_run_once_before_they_fail_an_episode(tmp_path):
    with Endpoint("llama.cpp", models.saying(" ")) as endpoint:
        model = {"model": "m", "base_url": endpoint.url}
        options = {"out": tmp_path / "run", "seeds": 1, "tasks": "saas", "dashboard": False}
        with pytest.raises(IncompleteRunError, match="keeps happening"):
            evaluate(model, **options)
        assert evaluate(model, resume=True, **options).failures == {1: "rejections"}


def test_a_request_that_is_refused_again_after_a_resume_gives_way_to_a_new_conversation(tmp_path):
    def touchy(conversation):
        if len(conversation.of_kind("tool_call")) > 3 and b'"day":0,' in endpoint.bill[
            -1
        ].body.replace(b"\\", b""):
            raise endpoint.apis[0].invalid("The prompt was flagged.")
        return players.managing(120)(conversation)

    with Endpoint("llama.cpp", touchy) as endpoint:
        model = {"model": "m", "base_url": endpoint.url}
        options = {"out": tmp_path / "run", "seeds": 1, "tasks": "saas", "dashboard": False}
        with pytest.raises(IncompleteRunError, match="was flagged"):
            evaluate(model, **options)
        results = evaluate(model, resume=True, **options)
    assert not results.failures and not endpoint.bill.repeats()
    results.verify()


@pytest.mark.parametrize("status", [408, 500, 503, 504])
def test_a_request_that_took_too_long_is_a_lost_call_and_no_full_window(status):
    error = sort_refusal(status, {}, {"error": {"message": "The request took too long."}}, "")
    assert isinstance(error, ModelUnavailableError) and error.may_have_run


def test_an_unavailable_response_format_is_a_refusal_that_no_wait_will_mend():
    body = {"error": {"message": "This response_format type is unavailable now"}}
    assert type(sort_refusal(400, {}, body, "")) is BadRequestError
