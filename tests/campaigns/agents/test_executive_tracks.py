"""An executive task on each track: what is shown whole, and which reply each call was in."""

import json
import re

import anyio
import pytest
from mcp import Client

import worldseq
from campaigns.agents.models.own_tools import PAGE_CHARACTERS
from campaigns.execution.interactive.game import Move, RecordedGame
from campaigns.execution.interactive.games import Games
from campaigns.runtime.home import home
from simulator.catalog import open_catalog
from simulator.company.checker.trial import wait_until
from simulator.company.executive.engine import BUDGET
from simulator.kernel.luck import Luck
from simulator.kernel.play import play
from simulator.kernel.seeds import public_seed
from simulator.kernel.world import Seat
from tests.support import agents, model_runs
from tests.support.mcp import http_server, stdio_client
from tests.support.model_endpoint import running
from tests.support.model_runs import model_key  # noqa: F401
from tests.support.providers import Call, Endpoint, Reply, faults
from tests.support.providers.executives import reading_all_mail
from tests.support.providers.players import latest_step
from verification.files import read_document
from verification.formats.episode import seal
from worldseq.api.agents import model_server
from worldseq.harbor.scenario import Scenario
from worldseq.harbor.verifier import judge
from worldseq.mcp.playing import play_over_mcp

TASK = "exec-saas"
ONE = {"tasks": [TASK], "seeds": 1, "dashboard": False}
ID = re.compile(r"\bR\d{5}\b")


def verified(out):
    results = worldseq.open_results(out)
    assert results.verify().episodes == 1
    played = results.case(1)[1].trajectory
    assert played.failure is None
    return played


def replies(played):
    """The tools that each reply called."""
    found = [[] for _ in range(played.journal[-1].reply + 1)]
    for entry in played.journal:
        assert entry.error is None
        found[entry.reply].append(entry.tool)
    return found


def require_reading_then_acting(played):
    shapes = {tuple(dict.fromkeys(reply)) for reply in replies(played)}
    assert shapes - {("wait",)} == {("open_records",), ("act", "wait")}


@pytest.mark.long
def test_a_model_reads_its_mail_for_a_year_and_resumes_to_the_same_journal(tmp_path):
    with Endpoint("openai", reading_all_mail(45), faults.at({7: faults.QUOTA})) as endpoint:
        model = model_runs.entrant(endpoint)
        with pytest.raises(worldseq.IncompleteRunError):
            worldseq.evaluate(model, out=tmp_path / "broken", **ONE)
        worldseq.evaluate(model, out=tmp_path / "broken", resume=True, **ONE)
        worldseq.evaluate(model, out=tmp_path / "whole", **ONE)
    played = verified(tmp_path / "broken")
    require_reading_then_acting(played)
    assert played.journal == worldseq.open_results(tmp_path / "whole").case(1)[1].trajectory.journal


@pytest.mark.parametrize("context_tokens", [64_000, 2000], ids=["going on", "beginning anew"])
def test_a_model_is_shown_all_that_it_opens(tmp_path, context_tokens):
    year = open_catalog().task(TASK).open(Luck(public_seed(TASK, 0)))
    wait_until(year, 300)
    room = year.company.place.mailroom
    longest = sorted(room.delivered.values(), key=lambda record: -len(room.body(record)))[:12]
    texts = [json.dumps(room.body(record), ensure_ascii=False) for record in longest]
    assert len(json.dumps([room.whole(record) for record in longest])) > PAGE_CHARACTERS
    opening, seen = Call("open_records", {"ids": [record.id for record in longest]}), []

    def model(conversation):
        snapshot, made = latest_step(conversation)
        if snapshot["day"] < 300:
            return Reply(calls=(Call("wait", {"days": 300 - snapshot["day"]}),))
        if not made and not seen:
            return Reply(calls=(opening, Call("list_records"), opening))
        seen.append(conversation)
        return Reply(calls=(Call("wait", {"days": 365}),))

    with Endpoint("openai", model) as endpoint:
        entrant = model_runs.entrant(endpoint, context_tokens=context_tokens)
        worldseq.evaluate(entrant, out=tmp_path / "run", **ONE)
    shown = "".join(part.text for part in seen[0].parts)
    assert [shown.count(text) for text in texts] == [2] * len(texts)
    assert bool(seen[0].of_kind("tool_result")) == (context_tokens > 2000)


def test_a_served_model_reads_its_mail_for_a_year(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Endpoint("openai", reading_all_mail(30)) as endpoint:
        options = {"port": 0, "api_key_env": model_runs.KEY}
        with running(model_server("m", endpoint.url, **options)) as server:
            worldseq.evaluate(server.manifest_path, out="run", **ONE)
    require_reading_then_acting(verified("run"))


def test_an_agent_over_http_has_one_reply_a_step(tmp_path):
    def answer(step):
        ids = ID.findall(json.dumps(step["evidence"]))[:12]
        calls = [{"tool": "open_records", "arguments": {"ids": ids}}] * bool(ids)
        return json.dumps({"calls": [*calls, {"tool": "wait", "arguments": {"days": 60}}]})

    with agents.endpoint(answer) as server:
        worldseq.evaluate(agents.remote_agent(tmp_path, server.url), out=tmp_path / "run", **ONE)
    assert server.received[0][2]["budget"]["decisions"] == BUDGET.decisions
    journal = verified(tmp_path / "run").journal
    assert len(journal) > journal[-1].step + 1
    assert [entry.reply for entry in journal] == [entry.step for entry in journal]


def test_a_process_plays_a_year(tmp_path):
    worldseq.evaluate(agents.process_agent(tmp_path / "agent"), out=tmp_path / "run", **ONE)
    assert all(entry.reply == entry.step for entry in verified(tmp_path / "run").journal)


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_over_mcp_calls_sent_together_are_one_reply_and_others_are_not(tmp_path, transport):
    async def work(client):
        async with client:
            week = await client.call_tool("wait", {"days": 30})
            record = ID.search(week.content[-1].text)[0]
            calls = [
                ("open_records", {"ids": [record]}),
                ("act", {"action": "approve", "record": record}),
            ]
            async with anyio.create_task_group() as group:
                for call in calls:
                    group.start_soon(client.call_tool, *call)
            for call in calls:
                await client.call_tool(*call)
            while "ending" not in week.structured_content:
                week = await client.call_tool("wait", {"days": 365})

    options = "--task", TASK, "--out", tmp_path / "out"
    if transport == "stdio":
        anyio.run(work, stdio_client(*options))
    else:
        with http_server(*options) as (_, url):
            anyio.run(work, Client(url))
    _, together, *apart = replies(verified(tmp_path / "out"))[:5]
    assert sorted(together) == ["act", "open_records"]
    assert apart == [["open_records"], ["act"], ["wait"]]
    steps = worldseq.open_results(tmp_path / "out").atif(1)["steps"]
    assert [len(step["tool_calls"]) for step in steps if "tool_calls" in step][:5] == [
        1,
        2,
        1,
        1,
        1,
    ]


def test_in_a_game_each_move_is_a_reply_even_after_it_is_opened_again(tmp_path):
    path = tmp_path / Games(tmp_path).start(open_catalog(), TASK, 0, "me")
    game = RecordedGame(path)
    assert game.present["budget"]["decisions"] == BUDGET.decisions
    game.make(Move(tool="list_records"))
    game.make(Move(tool="list_records"))
    game = RecordedGame(path)
    while not game.is_over:
        game.make(Move(tool="wait", arguments={"days": 365}))
    assert replies(verified(game.folder.path))[:3] == [["list_records"], ["list_records"], ["wait"]]


def test_harbors_verifier_rewards_what_its_solution_plays_over_mcp(tmp_path):
    export = worldseq.export_harbor_task(TASK, out=tmp_path / "task", seed=0)
    scenario = read_document(export / "tests/scenario.json", Scenario)
    assert scenario.budget == BUDGET and "240 minutes" in (export / "instruction.md").read_text()
    task = open_catalog().task(TASK)

    async def solve(client):
        async with client:
            await play_over_mcp(client, task.control("adaptive").policy(Seat(Luck("dice"))))

    anyio.run(solve, stdio_client("--task", TASK, "--seed", 0, "--out", tmp_path / "out"))
    played = verified(tmp_path / "out")
    assert played.closing.outcomes == play(task, "adaptive", scenario.seed).closing.outcomes
    (tmp_path / "episode").write_bytes(seal(scenario.setup, played, 1, 0)[0])
    assert judge(scenario, tmp_path / "episode")[0] == (1 + played.value) / (2 + played.value)


@pytest.mark.slow
def test_a_race_of_a_model_is_signed_and_recomputed_from_its_reveal(cli, tmp_path, with_prefect):
    out = tmp_path / "race"
    with Endpoint("openai", reading_all_mail(90)) as endpoint:
        entrant = json.dumps(model_runs.entrant(endpoint))
        options = "--task", TASK, "--max-scenarios", 2, "--max-cost", 50, "--out", out, "--json"
        raced = cli("race", f"model={entrant}", "reader", *options)
    assert raced.code == 0, raced.err
    assert raced.json["budget"] == BUDGET.as_json()
    assert not [warning for warning in raced.json["warnings"] if "budget" in warning]
    assert cli("campaign", "reveal", out).code == 0
    trusted = home() / "keys/public.pem"
    assert worldseq.verify_report(out / "public", trusted_key=trusted, revealed=out / "revealed")
