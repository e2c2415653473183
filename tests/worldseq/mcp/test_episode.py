import json
import signal
import subprocess
from contextlib import contextmanager

import anyio
import httpx
import pytest
from mcp import Client

import worldseq
from simulator.catalog import open_catalog
from simulator.kernel.luck import Luck
from simulator.kernel.play import play
from simulator.kernel.protocol import Budget
from simulator.kernel.seeds import public_seed
from simulator.kernel.world import Seat
from tests.support.commands import WORLDSEQ
from tests.support.mcp import http_server, stdio_client
from verification.folder import ResultsFolder
from worldseq.mcp.playing import play_over_mcp

NOISE = "0" * 64


def session(client, work):
    async def run():
        async with client:
            return await work(client)

    return anyio.run(run)


def adaptive(task):
    policy = open_catalog().task(task).control("adaptive").policy(Seat(Luck(NOISE)))
    return lambda client: play_over_mcp(client, policy)


def wait_a_week(client):
    return client.call_tool("wait", {"days": 7})


def verified(out):
    results = worldseq.open_results(out)
    assert results.verify().episodes == 1
    return results.case(1)[1].trajectory


def test_over_stdio_a_policy_gets_the_very_episode_that_it_gets_in_a_run(tmp_path):
    out = tmp_path / "out"
    client = stdio_client("--task", "saas", "--seed", 3, "--out", out, "--model", "acme/one")
    ending = session(client, adaptive("saas"))
    task = open_catalog().task("saas")
    direct = play(task, "adaptive", public_seed("saas", 3), {}, Budget(), NOISE)
    assert verified(out) == direct
    assert (ending["status"], ending["value"]) == ("completed", direct.value)
    player = ResultsFolder(out).registration.agent
    assert (player.track, player.model.provider, player.model.name) == ("mcp", "acme", "one")


def test_a_billing_ticket_is_settled_and_a_get_uses_no_decision(tmp_path):
    client = stdio_client("--task", "credit-note", "--out", tmp_path / "out")
    assert session(client, adaptive("credit-note"))["value"] == 1
    assert verified(tmp_path / "out").spent.decisions == 1


@pytest.mark.long
def test_over_http_an_episode_outlasts_a_connection_and_no_website_can_play(tmp_path):
    out = tmp_path / "out"
    with http_server("--task", "support", "--out", out) as (server, url):
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "observe"}}
        for header in ({"Origin": "http://site.example"}, {"Host": "site.example"}):
            refused = httpx.post(url, json=call, headers=header, trust_env=False)
            assert refused.status_code in (403, 421)
        session(Client(url), lambda client: client.list_tools())
        assert not out.exists()
        first = session(Client(url, mode="legacy"), lambda c: c.call_tool("get_briefing"))
        assert first.content[0].text.startswith("# You run a contact centre")
        ending = session(Client(url), adaptive("support"))
        late = session(Client(url), wait_a_week)
        assert late.is_error and late.structured_content["ending"] == ending
        server.send_signal(signal.SIGINT)
        assert server.wait(120) == 0
        assert "The episode is complete" in server.stderr.read()
    assert verified(out).value == ending["value"]


@contextmanager
def client_of(transport, *options):
    if transport == "stdio":
        yield stdio_client(*options)
    else:
        with http_server(*options) as (_, url):
            yield Client(url)


async def together(client, *calls):
    answers = []

    async def send(call):
        answers.append(await client.call_tool(*call))

    async with anyio.create_task_group() as group:
        for call in calls:
            group.start_soon(send, call)
    return answers


def data_in(answer):
    return json.loads(answer.content[-1].text)


async def wait_to_the_end(client):
    while "ending" not in data_in(answer := await client.call_tool("wait", {"days": 365})):
        pass
    return answer


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_bad_calls_sent_together_are_one_rejection(tmp_path, transport):
    async def play(client):
        await client.call_tool("get_briefing")
        bursts = [await together(client, *[("wait", {"days": 0})] * n) for n in (3, 6)]
        await wait_to_the_end(client)
        return bursts

    with client_of(transport, "--task", "saas", "--out", tmp_path / "out") as client:
        bursts = session(client, play)
    for answers in bursts:
        rejected, *skipped = sorted(answer.content[0].text for answer in answers)
        assert rejected.startswith("Invalid arguments: days")
        assert all(text.startswith("Skipped, at no cost") for text in skipped)
        assert all(answer.is_error for answer in answers)
    played = verified(tmp_path / "out")
    assert played.status == "completed"
    assert [entry.step for entry in played.journal if entry.error] == [0, 1]
    assert played.spent.tool_calls == len(played.journal) + 2 * played.spent.steps + 1


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_three_bad_calls_each_sent_after_the_last_answer_end_the_episode(tmp_path, transport):
    async def play(client):
        return [await client.call_tool("wait", {"days": 0}) for _ in range(3)]

    with client_of(transport, "--task", "saas", "--out", tmp_path / "out") as client:
        answers = session(client, play)
    assert ["ending" in data_in(answer) for answer in answers] == [False, False, True]
    assert verified(tmp_path / "out").failure.kind == "rejections"


def test_the_text_is_compact_and_the_structured_content_is_full(tmp_path):
    policy = {"limit_weeks": 4, "stop_after_overdue_days": 9}

    async def play(client):
        (tool,) = [t for t in (await client.list_tools()).tools if t.name == "set_credit_policy"]
        assert "min_credit_score" in tool.input_schema["required"]
        first = await client.call_tool("get_briefing")
        assert "How to read" in first.content[0].text
        assert "clients" in data_in(first)["observation"]["snapshot"]
        await client.call_tool("set_credit_policy", policy | {"min_score": 50})
        await client.call_tool("set_credit_policy", policy | {"min_credit_score": 60})
        week = await wait_a_week(client)
        assert data_in(week)["observation"]["snapshot"]["credit_policy"]["min_credit_score"] == 60
        assert "lead_days" not in data_in(week)["observation"]["snapshot"]
        assert {"lead_days", "customers"} <= set(week.structured_content["observation"]["snapshot"])

        refused = await client.call_tool("set_credit_policy", policy)
        assert "min_credit_score" in refused.content[0].text
        assert list(data_in(refused)["observation"]["snapshot"]) == [
            "day",
            "finance",
            "assessments",
        ]
        again = data_in(await client.call_tool("get_briefing"))["observation"]
        assert again["snapshot"]["whole"] and "lead_days" in again["snapshot"]
        assert (
            again["budget"]["tool_calls"] == data_in(refused)["observation"]["budget"]["tool_calls"]
        )
        return await wait_to_the_end(client)

    last = session(stdio_client("--task", "distributor", "--out", tmp_path / "out"), play)
    played = verified(tmp_path / "out")
    assert [entry.arguments["min_score"] for entry in played.journal[:2]] == [50, 60]
    equity = played.closing.outcomes["equity"]
    assert last.structured_content["ending"]["closing"]["outcomes"]["equity"] == equity
    assert data_in(last)["ending"]["closing"]["outcomes"]["equity"] == round(equity)


def test_a_task_of_version_1_is_shown_in_full(tmp_path):
    async def play(client):
        return [await client.call_tool("get_briefing"), await wait_to_the_end(client)]

    first, last = session(stdio_client("--task", "saas@1", "--out", tmp_path / "out"), play)
    assert first.content[0].text == first.structured_content["briefing"]
    assert data_in(first) == {"observation": first.structured_content["observation"]}
    assert data_in(last) == {key: last.structured_content[key] for key in ("result", "ending")}
    assert "closing" not in data_in(last)["ending"]


def test_text_only_leaves_the_structured_content_out(tmp_path):
    client = stdio_client("--task", "saas", "--text-only", "--out", tmp_path / "out")
    assert session(client, wait_to_the_end).structured_content is None
    assert verified(tmp_path / "out").status == "completed"


def test_a_client_that_hangs_up_midway_is_sealed_as_an_agent_failure(tmp_path):
    # By hand, because the official client kills a server that is slow to exit.
    lines = [
        '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",'
        '"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}',
        '{"jsonrpc":"2.0","method":"notifications/initialized"}',
        "not JSON",
        '{"jsonrpc":"2.0","id":2,"method":"tools/call",'
        '"params":{"name":"wait","arguments":{"days":7}}}',
    ]
    command = [*WORLDSEQ, "mcp", "--task", "saas", "--out", tmp_path / "out"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as server:
        print(*lines, sep="\n", file=server.stdin, flush=True)
        assert any('"observation"' in line for line in server.stdout)
        server.stdin.close()
        assert server.wait(120) == 0
    left = verified(tmp_path / "out")
    assert [entry.tool for entry in left.journal] == ["wait"]
    assert "left before the end" in left.failure.detail
    assert not left.eligible


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_server_that_is_stopped_midway_leaves_its_attempt_on_record(tmp_path, stop):
    out = tmp_path / "out"
    with http_server("--task", "saas", "--out", out) as (server, url):
        session(Client(url), wait_a_week)
        server.send_signal(stop)
        server.wait(120)
    record, _ = worldseq.open_results(out).case(1)
    assert len(record.attempts) == 1
    if stop == signal.SIGTERM:
        assert verified(out).status == "agent_failed"
    else:
        assert not worldseq.open_results(out).finished


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--task", "sas"], "Did you mean saas?"),
        (["--task", "saas", "--out", "."], "already exists"),
        (["--task", "saas", "--name", "x" * 999], "name"),
    ],
)
def test_bad_options_are_refused_before_anything_is_served(cli, options, message):
    refused = cli("mcp", *options)
    assert (refused.code, refused.out) == (2, "")
    assert message in refused.err
