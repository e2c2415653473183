import json

import anyio
import pytest
from mcp import Client

from tests.support.mcp import http_server, stdio_client
from tests.support.population_service import SECRET, planted, town


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


def test_the_official_client_runs_and_traces_a_scenario(tmp_path):
    scenario = town(population=town()["population"] | {"n": 60})

    async def use():
        async with stdio_client("--data-dir", tmp_path) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert len(tools) == 7
            assert tools["run_scenario"].input_schema["required"] == ["scenario", "seed"]
            assert len((await ask(client, "list_examples"))["examples"]) == 6
            start = {"scenario": scenario, "seed": 3, "provider": "mock", "ticks": 2}
            started = await ask(client, "run_scenario", **start, waitSeconds=0)
            assert started["progress"]["status"] == "running"
            run = {"runId": started["runId"]}
            summary = await ask(client, "get_run", **run, waitSeconds=600)
            assert summary["progress"] == {"tick": 2, "ticks": 2, "status": "succeeded"}

            first = {"kind": ["activation"], "tick": 0}
            cut = await ask(client, "query_events", **run, **first)
            assert cut["abridged"] == {"events[0].payload.agentIds": 60}
            (whole,) = (await ask(client, "query_events", **run, **first, full=True))["events"]
            assert len(whole["payload"]["agentIds"]) == 60

            trace = await ask(client, "get_agent_trace", **run, agentId="a5")
            calls = [e for chain in trace["chains"] for e in chain if e["kind"] == "llm_call"]
            assert [call["t"]["tick"] for call in calls] == [0, 1]
            assert "You are a5." in trace["texts"][calls[0]["payload"]["promptHash"]]
            assert "action" in trace["texts"][calls[0]["payload"]["responseSha"]]
            assert SECRET not in str(trace)

            assert "taken" in await refusal(client, "run_scenario", **start)
            assert "no run" in await refusal(client, "get_run", runId="../x:0")
            assert "Did you mean runId?" in await refusal(client, "get_run", run_id="x")
            assert "Did you mean get_run?" in await refusal(client, "getrun")
            outside = start | {"scenario": town(plugins=["../x.py"])}
            assert "working folder" in await refusal(client, "run_scenario", **outside)

    anyio.run(use)


@pytest.mark.long
def test_the_official_client_runs_an_audit_over_http(tmp_path, with_prefect):
    async def use(url):
        async with Client(url) as client:
            started = await ask(client, "run_audit", plan=planted(), name="mine", waitSeconds=0)
            assert started["progress"] == {"completed": 0, "total": 18, "status": "running"}
            while "report" not in (summary := await ask(client, "get_audit", **waiting)):
                assert summary["progress"]["status"] == "running", summary
            return summary

    waiting = {"auditId": "mine", "waitSeconds": 3}
    with http_server("--data-dir", tmp_path) as (_, url):
        summary = anyio.run(use, url)
    assert summary["report"]["sensitivityRank"][0]["axis"] == "talk"
    assert SECRET not in str(summary)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--seed", 3], "--task"),
        (["--task", "saas", "--data-dir", "x"], "--data-dir"),
        (["--transport", "streamable-http", "--host", "0.0.0.0"], "loopback only"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, options, said):
    refused = cli("mcp", *options)
    assert refused.code == 2
    assert said in refused.err
