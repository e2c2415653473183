"""Every way in which an agent goes wrong is kept as the right kind of failure."""

import json
import time
from contextlib import ExitStack
from functools import partial

import pytest

import worldseq
from campaigns.agents.connection import AgentConnectionError
from campaigns.agents.conversation import converse
from campaigns.agents.participants import Agent, prepare_agent, read_manifest
from campaigns.agents.step_log import SuspendedError
from simulator.catalog import open_catalog
from simulator.kernel.luck import Luck
from simulator.kernel.protocol import Budget
from simulator.kernel.session import Session
from tests.support import campaigns, unruly_agent
from tests.support.agents import endpoint, process_agent, remote_agent, write_manifest
from tests.support.network import free_port
from tests.support.processes import eventually, is_running

SHORT = Budget(seconds=3)


def play(manifest, budget=None):
    world = open_catalog().task("distributor").open(Luck("00"))
    session = Session(world, budget or Budget(), "episode")
    stderr = converse(session, prepare_agent(Agent(read_manifest(manifest), manifest)))
    return session, stderr


def decisions(session):
    return [entry.arguments for entry in session.journal if entry.kind == "decision"]


@pytest.fixture(params=["process", "remote"])
def agent(request, tmp_path):
    with ExitStack() as stack:

        def make(manner):
            if request.param == "process":
                return process_agent(tmp_path, manner)
            server = stack.enter_context(endpoint(partial(unruly_agent.reply, manner=manner)))
            return remote_agent(tmp_path, server.url)

        yield make


@pytest.mark.parametrize(
    ("manner", "kind"),
    [
        ("garbage", "rejections"),
        ("flood", "error"),
        ("overspend", "tokens"),
        ("dither", "tool_calls"),
        ("late", "deadline"),
    ],
)
def test_misbehaviour_is_an_agent_failure_and_changes_nothing(agent, manner, kind):
    session, _ = play(agent(manner), SHORT if kind == "deadline" else None)
    assert session.failure.kind == kind
    assert decisions(session) == [{"amount": 1234.5}]


def test_one_rejection_is_explained_and_forgiven(agent):
    session, _ = play(agent("stumble"))
    assert session.failure is None
    assert "There is no tool 'fly'" in session.journal[2].error
    assert decisions(session) == [{"amount": 1234.5}]


def test_a_crash_after_the_first_reply_is_the_agents_and_its_stderr_is_kept(tmp_path):
    session, stderr = play(process_agent(tmp_path, "crash"))
    assert (session.failure.kind, stderr) == ("error", "out of cheese\n")


def test_a_crash_before_the_first_reply_is_infrastructure(tmp_path):
    with pytest.raises(AgentConnectionError, match=r"exited with code 1.*out of cheese"):
        play(process_agent(tmp_path, "crash-at-once"))


def test_a_missing_command_is_infrastructure(tmp_path):
    with pytest.raises(AgentConnectionError, match="could not be started"):
        play(write_manifest(tmp_path, {"mode": "process", "command": ["./absent"]}))


def test_silence_from_the_start_is_a_missed_deadline(tmp_path):
    session, _ = play(process_agent(tmp_path, "hang-at-once"), Budget(seconds=0.5))
    assert session.failure.kind == "deadline"


def test_a_flood_on_stderr_blocks_nothing_and_only_its_tail_is_kept(tmp_path):
    session, stderr = play(process_agent(tmp_path, "noisy"))
    assert session.failure is None
    assert stderr == "chatter\n" * 512


def test_what_an_agent_starts_neither_hides_its_crash_nor_outlives_it(tmp_path):
    session, _ = play(process_agent(tmp_path, "spawn"))
    assert session.failure.detail == "The agent exited with code 1."
    pid = (tmp_path / "spawned.pid").read_text()
    eventually(lambda: not is_running(pid), "the agent's child ends", 10)


def test_a_process_gets_its_declared_secrets_and_nothing_else(tmp_path, monkeypatch):
    for name in ("ACME_KEY", "OTHER_KEY", "WORLDSEQ_DATABASE_URL", "WORLDSEQ_AGENT_TOKEN"):
        monkeypatch.setenv(name, f"value of {name}")
    play(process_agent(tmp_path, secrets=["ACME_KEY"]))
    (seen,) = tmp_path.glob("environment-*.json")
    values = json.loads(seen.read_text()).values()
    assert [value for value in values if value.startswith("value of")] == ["value of ACME_KEY"]


def test_the_agent_is_told_of_the_end(tmp_path):
    session, _ = play(process_agent(tmp_path))
    (received,) = tmp_path.glob("received-*.jsonl")
    last = json.loads(received.read_text().splitlines()[-1])
    assert last.items() > {"protocol": 1, "type": "end", "episode": "episode"}.items()
    assert last["closing"]["outcomes"]["value"] == round(session.close().value, 6)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(tmp_path, status):
    with endpoint(lambda step: (status, "")) as server:
        session, _ = play(remote_agent(tmp_path, server.url))
    assert "redirect" in session.failure.detail
    assert [path for path, _, _ in server.received] == ["/step"]


def test_an_http_error_is_infrastructure_only_before_the_first_reply(tmp_path):
    with (
        endpoint(lambda step: (503, "")) as server,
        pytest.raises(AgentConnectionError, match="HTTP 503"),
    ):
        play(remote_agent(tmp_path, server.url))
    with endpoint(lambda s: (503, "") if s["step"] else unruly_agent.reply(s, "")) as server:
        session, _ = play(remote_agent(tmp_path, server.url))
    assert session.failure.kind == "error"
    assert [step["step"] for _, _, step in server.received] == [0, 1]


def test_an_endpoints_own_explanation_is_passed_on_without_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", "t0k")
    with endpoint(lambda step: (401, '{"error": "t0k has\\nexpired"}')) as server:
        agent = remote_agent(tmp_path, server.url, secrets=["WORLDSEQ_AGENT_TOKEN"])
        with pytest.raises(
            AgentConnectionError, match=r"HTTP 401\. It said: \[secret\] has expired"
        ):
            play(agent)


def test_a_closed_port_is_infrastructure(tmp_path):
    with pytest.raises(AgentConnectionError, match="ConnectError"):
        play(remote_agent(tmp_path, f"http://127.0.0.1:{free_port()}/"))


def test_a_reply_that_trickles_in_meets_the_deadline(tmp_path):
    def trickle():
        while True:
            time.sleep(0.05)
            yield " "

    with endpoint(lambda step: trickle()) as server:
        session, _ = play(remote_agent(tmp_path, server.url), Budget(seconds=0.5))
    assert session.failure.kind == "deadline"


def test_retry_after_offers_the_same_step_at_no_tool_cost(tmp_path):
    pauses = ['{"retry_after": 0.01}'] * 4
    with endpoint(lambda step: pauses.pop() if pauses else unruly_agent.reply(step, "")) as server:
        session, _ = play(remote_agent(tmp_path, server.url))
    offered = [(step["step"], step["budget"]["tool_calls"]) for _, _, step in server.received[:5]]
    assert offered == [(0, 1021)] * 5
    assert session.failure is None


def test_retry_after_past_the_allowance_suspends_and_the_agent_may_forget_the_episode(tmp_path):
    with (
        endpoint(lambda step: '{"retry_after": 1e9}') as server,
        pytest.raises(SuspendedError, match="allowance of 600 s"),
    ):
        play(remote_agent(tmp_path, server.url))
    assert [message["type"] for _, _, message in server.received] == ["step", "end"]


@pytest.mark.parametrize(
    ("declared", "sent"), [([], None), (["WORLDSEQ_AGENT_TOKEN"], "Bearer t0k")]
)
def test_the_token_is_sent_only_if_declared(tmp_path, monkeypatch, declared, sent):
    monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", "t0k")
    with endpoint() as server:
        play(remote_agent(tmp_path, server.url, secrets=declared))
    assert {headers.get("Authorization") for _, headers, _ in server.received} == {sent}


@pytest.mark.long
def test_failures_stay_in_the_denominator_verify_and_harm_no_other_case(tmp_path):
    manners = ["polite", "crash", "hang", "garbage", "overspend", "dither", "flood-at-once"]
    policies = {manner: process_agent(tmp_path / manner, manner) for manner in manners}
    campaign = campaigns.registered(tmp_path, policies, scenarios=1, budget={"seconds": 12})
    campaigns.verify(campaigns.run(campaign, workers=4), workers=2)

    results = worldseq.open_results(campaign.folder)
    episodes = {row["policy"]: row for row in results.rows("SELECT * FROM episodes")}
    assert [episodes[manner]["failure"] for manner in manners] == [
        *(None, "error", "deadline", "rejections", "tokens", "tool_calls", "error")
    ]
    assert not any(episodes[manner]["eligible"] for manner in manners[1:])
    # They all took the same one decision, and the company ran on under it.
    assert {episodes[manner]["value"] for manner in manners[:-1]} == {episodes["polite"]["value"]}
    assert len(results.attempts) == len(manners)
