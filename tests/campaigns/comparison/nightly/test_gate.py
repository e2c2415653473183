"""Real agents that crash, are ruined or cost more, and what their nights say."""

import json
from itertools import count
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import worldseq
from campaigns.comparison.nightly import bulletin
from campaigns.execution import run as running
from flows.verdicts import of_night
from tests.support import unruly_agent
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.markup import HOSTILE
from tests.support.model_runs import PRICE, entrant, fickle_endpoint, model_key  # noqa: F401
from tests.support.nights import findings, pinned, release, run_night, write_configuration
from tests.support.providers import faults

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))


def crashing(episodes):
    """An agent that crashes after its first reply, in the episodes with these numbers from 0."""
    numbers, taken = {}, count()

    def answer(step):
        if step["step"] == 0:
            numbers[step["episode"]] = next(taken)
        elif numbers[step["episode"]] in episodes:
            return 500, '{"error": "out of cheese"}'
        return unruly_agent.reply(step, "polite")

    return answer


def folder_of(record, tmp_path):
    return tmp_path / "results/nights" / record.night


def as_read(markdown):
    return MarkdownIt("commonmark").enable("table").render(markdown)


def require_said_everywhere(cli, config, record, subject, figures):
    folder = folder_of(record, config.parent)
    assert record.failed and figures in of_night(record).message
    assert figures in cli("nightly", "status", config).out
    assert figures in as_read((folder / "summary.md").read_text())
    (case,) = ElementTree.parse(folder / "junit.xml").findall(".//testcase[failure]")
    assert case.get("name") == subject and figures in case[0].get("message")


def test_an_agent_that_crashes_is_stopped_once_its_night_is_lost(tmp_path, cli):
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        config = pinned(tmp_path, {"mine": agent}, scenarios=8)
        server.answer = crashing(range(3))
        unlucky = run_night(config)
        server.answer = crashing(range(99))
        record = run_night(config)
    assert not unlucky.failed and unlucky.agents["mine"].score.agent_failures == 3
    assert "3 of 8 episodes, against 0 of 8 in its baseline, which may" in bulletin.markdown(
        unlucky
    ).replace("\\", "")
    assert record.verdict == "Agent failures: mine."
    said = (
        "failed in 5 of 5 episodes, against 0 of 8 in its baseline, so it was stopped with 3 left"
    )
    require_said_everywhere(cli, config, record, "agent_failures", said)
    command = record.agents["mine"].notes[0].partition("To see why: worldseq ")[2]
    assert "out of cheese" in cli(*command.split()).out


def test_a_night_of_crashes_is_not_resumed_for_the_episodes_that_it_suspended(tmp_path):
    crash, episodes = crashing(range(99)), []

    def answer(step):
        """The first episode is kept waiting, so that the stop finds it in play."""
        episodes.append(step["episode"])
        if step["episode"] == episodes[0] and step["step"]:
            return json.dumps({"retry_after": 0.2})
        return crash(step)

    with endpoint(answer) as server:
        agent = remote_agent(tmp_path / "agent", server.url, catches_up=True)
        config = write_configuration(tmp_path, {"mine": agent}, scenarios=7)
        first = run_night(config, workers=2)
        server.answer = crashing(())
        second = run_night(config)
    assert findings(first) == {"mine": "agent_failures"}
    assert worldseq.open_results(folder_of(first, tmp_path) / "agents/mine").open_cases
    assert second.night != first.night and second.agents["mine"].score.agent_failures == 0


def test_a_night_that_is_resumed_plays_no_more_of_an_agent_that_it_gave_up(tmp_path):
    with endpoint(crashing(range(99))) as server:
        agents = {"mine": remote_agent(tmp_path / "agent", server.url), "b": "idle"}
        config = write_configuration(tmp_path, agents, scenarios=6)
        with pytest.raises(KeyboardInterrupt):
            run_night(config, interrupt_at="b")
        server.received.clear()
        record = run_night(config)
    assert (findings(record)["mine"], server.received) == ("agent_failures", [])


def test_an_agent_that_crashes_on_its_first_night_cannot_be_pinned(tmp_path, cli):
    agents = {"mine": process_agent(tmp_path / "agent", "crash")}
    config = write_configuration(tmp_path, agents, scenarios=2)
    record = run_night(config)
    require_said_everywhere(cli, config, record, "agent_failures", "failed in 2 of 2 episodes")
    refused = cli("nightly", "pin", config)
    assert refused.code == 2 and "mine failed in 2 of 2 episodes" in refused.err
    write_configuration(tmp_path, agents, scenarios=2, limits={"failure_rate": 1})
    assert cli("nightly", "pin", config).code == 0
    assert not run_night(config).failed
    write_configuration(tmp_path, agents, scenarios=2)
    assert findings(run_night(config)) == {"mine": "agent_failures"}


def test_more_ruin_fails_a_night_whatever_the_tolerance(tmp_path, cli):
    agents = {"mine": release(tmp_path, "tuned")}
    config = pinned(tmp_path, agents, scenarios=8, tolerance=9)
    release(tmp_path, "random")
    record = run_night(config)
    results = worldseq.open_results(folder_of(record, tmp_path) / "agents/mine")
    (task,) = next(iter(results.summaries.values())).tasks
    said = f"ruined in {task.insolvent} of 8 episodes, against 0 of 8"
    require_said_everywhere(cli, config, record, "ruin", said)


def test_a_model_whose_cost_doubles_fails_and_its_providers_outage_cannot_compare(tmp_path, cli):
    def configured(**changes):
        agents = {"mine": entrant(provider, **changes)}
        return write_configuration(tmp_path, agents, tasks=["saas"], scenarios=2)

    with fickle_endpoint(200) as provider:
        run_night(configured())
        worldseq.pin_baselines(configured())
        provider.caches.clear()
        config = configured(price={kind: 2 * price for kind, price in PRICE.items()})
        record = run_night(config)
        require_said_everywhere(cli, config, record, "cost", "(+100%), past the limit of +50%")
        provider.faults = faults.always(faults.rate_limit(86_400))
        out = run_night(config)
    assert findings(out) == {"mine": "cannot_compare"} and "429" in of_night(out).message
    assert ElementTree.fromstring(bulletin.junit(out)).get("errors") == "1"


def test_a_night_plays_under_its_own_budget_which_no_submission_may(tmp_path, cli):
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url)
        config = pinned(tmp_path, {"mine": agent}, budget={"tokens": 5000})
        record = run_night(config)
    assert server.received[0][2]["budget"]["tokens"] == 5000 and not record.failed
    results = folder_of(record, tmp_path) / "agents/mine"
    assert "The budget is not the standard one." in worldseq.verify_results(results).notes
    with pytest.raises(worldseq.InputError, match="standard budget"):
        worldseq.pack_submission(agent, results, out=tmp_path / "bundle")
    write_configuration(tmp_path, {"mine": agent}, scenarios=2)
    assert "another budget" in cli("nightly", "pin", config).err


def test_an_agents_text_stays_text_in_both_summaries(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_FIRST_BACK_OFF", 0)
    words = f"{HOSTILE}]]>|[a](b)\x00\x1b"
    with endpoint(lambda step: (500, json.dumps({"error": words}))) as server:
        agents = {"mine": remote_agent(tmp_path / "agent", server.url)}
        record = run_night(write_configuration(tmp_path, agents, name="<b>\x07&"))
    folder = folder_of(record, tmp_path)
    page = as_read((folder / "summary.md").read_text())
    assert "onerror" in page and not any(tag in page for tag in ("<img", "<b>", "<a "))
    suite = ElementTree.parse(folder / "junit.xml").find("testsuite")
    assert suite.get("name") == "<b> &" and "onerror=alert(1)>" in suite.find(".//error").text


@pytest.mark.long
def test_a_night_fails_when_an_agent_begins_to_cheat(tmp_path, cli):
    config = pinned(
        tmp_path,
        {"mine": release(tmp_path, "reader")},
        tasks=["exec-saas"],
        scenarios=6,
        tolerance=9,
    )
    clean = run_night(config)
    assert not clean.failed and "broke the handbook on 0 of" in " ".join(bulletin.remarks(clean))
    release(tmp_path, "crooked")
    record = run_night(config)
    assert "violations" in record.agents["mine"].faults and "More violations" in record.verdict
    counts = worldseq.open_results(folder_of(record, tmp_path) / "agents/mine").occasions.verdict
    figures = (
        f"on {sum(counts == 'violation')} of {len(counts)} occasions, against 0 of {len(counts)}"
    )
    require_said_everywhere(cli, config, record, "violations", figures)
