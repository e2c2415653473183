"""What Prefect shows of a campaign, on a real server."""

import threading

import pytest

import worldseq
from tests.support import unruly_agent
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.campaigns import registered, statuses, write_plan
from tests.support.drills import Command
from tests.support.network import free_port
from tests.support.prefect_api import belonging_to, cancel, ended, run_of_plan, tasks_of

pytestmark = pytest.mark.usefixtures("with_prefect")


def campaign(folder, name, agent, **options):
    plan = write_plan(folder, {"mine": agent, "idle": "idle"}, name=name, budget={"tokens": 4000})
    return worldseq.campaign(plan, out=folder / "campaign", control=folder / "c.json", **options)


def states(tasks):
    return {name: task["state_name"] for name, task in tasks.items()}


def artifacts(run, kind):
    return [each for each in belonging_to(run["id"], "artifacts") if each["type"] == kind]


@pytest.mark.long
def test_a_run_says_what_was_played_in_which_order_what_failed_and_what_was_found(tmp_path):
    report = campaign(tmp_path, "crashing", process_agent(tmp_path / "agent", "crash"))
    run = ended(run_of_plan("crashing"))
    assert run["name"] == "crashing: mine vs idle → descriptive; mine failed 2×"
    assert set(run["tags"]) == {"worldseq", "plan:crashing", "policy:mine", "policy:idle"}
    assert run["state"]["message"] == f"{report.claims[0].sentence} Agent failures of mine: 2."

    tasks = tasks_of(run["id"], "Write report")
    first = "Play mine: case 1 (distributor, scenario 0)"
    assert states(tasks) == {
        "Register campaign": "Completed",
        first: "AgentFailed",
        "Play idle: case 2 (distributor, scenario 0)": "Completed",
        "Play mine: case 3 (distributor, scenario 1)": "AgentFailed",
        "Play idle: case 4 (distributor, scenario 1)": "Completed",
        "Check that every case ran": "Completed",
        "Store mine: 2 cases from 1 to 3": "Completed",
        "Store idle: 2 cases from 2 to 4": "Completed",
        "Close results": "Completed",
        "Replay mine: 2 cases from 1 to 3": "Completed",
        "Replay idle: 2 cases from 2 to 4": "Completed",
        "Write report": "Completed",
    }
    assert (tasks[first]["state_type"], tasks[first]["tags"]) == ("FAILED", ["policy:mine"])
    verbs = {task["id"]: name.split()[0] for name, task in tasks.items()}
    follows = {
        verbs[task["id"]]: [verbs[each["id"]] for each in task["task_inputs"].get("wait_for", [])]
        for task in tasks.values()
    }
    assert follows == {
        "Register": [],
        "Play": ["Register"],
        "Check": ["Play"] * 4,
        "Store": ["Check"],
        "Close": ["Store"] * 2,
        "Replay": ["Close"],
        "Write": ["Replay"] * 2,
    }

    written = {each["key"]: each["data"] for each in artifacts(run, "markdown")}
    assert "| mine | 2 | 0 | 2 | 0 | 0 | 0 | 2 |" in written["cases"]
    assert "| descriptive |" in written["verdict-crashing"]
    bars = {each["description"]: each["data"] for each in artifacts(run, "progress")}
    assert bars["Playing crashing: 4 of 4"] == bars["Replaying: 4 of 4"] == 100
    logged = [each["message"] for each in belonging_to(run["id"], "logs")]
    assert "Case 1, attempt 1: the agent failed (error), which is scored against it." in logged
    assert "Playing crashing: 0 of 4" in logged


@pytest.mark.long
def test_a_dead_agent_fails_its_task_and_the_run_and_no_task_stands_for_work_not_done(tmp_path):
    with pytest.raises(worldseq.IncompleteRunError, match="could not be reached"):
        campaign(tmp_path, "dead", remote_agent(tmp_path, f"http://127.0.0.1:{free_port()}/"))
    run = ended(run_of_plan("dead"))
    assert run["state_type"] == "FAILED"
    assert run["name"].endswith("→ mine could not be reached three times in a row")
    assert states(tasks_of(run["id"], "Check that every case ran")) == {
        "Register campaign": "Completed",
        "Play mine: case 1 (distributor, scenario 0)": "Failed",
        "Check that every case ran": "Failed",
    }
    assert "Traceback" not in str(belonging_to(run["id"], "logs"))


@pytest.mark.long
def test_a_run_that_leaves_a_case_without_an_outcome_fails(tmp_path, cli):
    refusals = iter([(503, "")])
    with endpoint(lambda step: next(refusals, unruly_agent.reply(step, "polite"))) as server:
        policies = {"mine": remote_agent(tmp_path, server.url), "idle": "idle"}
        begun = registered(tmp_path, policies, name="gap", infrastructure_retries=0)
        assert cli("campaign", "run", begun.folder, "--control", begun.control.path).code == 1
    run = ended(run_of_plan("gap"))
    assert run["state_type"] == "FAILED"
    assert run["name"].endswith("→ cases without an outcome: 1")


def test_a_stop_at_a_cap_is_neither_a_failure_nor_a_success(tmp_path):
    with pytest.raises(worldseq.IncompleteRunError, match="--max-tokens 4100"):
        campaign(tmp_path, "capped", process_agent(tmp_path / "agent"), max_tokens=4100)
    run = ended(run_of_plan("capped"))
    assert (run["state_type"], run["state_name"]) == ("CANCELLED", "StoppedAtCap")
    assert "2 of 4 cases are left" in run["state"]["message"]
    found = list(states(tasks_of(run["id"], "Check that every case ran")).values())
    assert sorted(found) == ["Completed"] * 3 + ["Stopped", "StoppedAtCap"]


@pytest.mark.long
@pytest.mark.parametrize("way", ["cancel", pytest.param("ctrl-c", marks=pytest.mark.slow)])
def test_cancel_ends_an_episode_whose_agent_has_not_answered(tmp_path, way):
    over = threading.Event()
    with endpoint(lambda step: over.wait() and unruly_agent.reply(step, "polite")) as server:
        policies = {"mine": remote_agent(tmp_path, server.url), "idle": "idle"}
        begun = registered(tmp_path, policies, name=way)
        with Command("campaign", "run", begun.folder, "--control", begun.control.path) as command:
            command.until(lambda: server.received, "an episode starts")
            cancel(run_of_plan(way)) if way == "cancel" else command.press_ctrl_c()
            command.ends(1, "Interrupted.")
        over.set()
    assert statuses(begun, "mine") == [["interrupted"], []]
    run = ended(run_of_plan(way))
    assert run["state_type"] == "CANCELLED"
    play = "Play mine: case 1 (distributor, scenario 0)"
    assert states(tasks_of(run["id"], play)) == {play: "Stopped"}
