"""Starting and stopping the embedded Prefect server: behind a proxy, at once, on a full disk."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support import drills
from tests.support.agents import endpoint, remote_agent
from tests.support.campaigns import registered, write_plan
from tests.support.commands import WORLDSEQ
from tests.support.drills import Command
from tests.support.network import free_port

CONTROLS = {"a": "idle", "b": "tuned"}


def run(campaign, **environment):
    return Command(
        "campaign", "run", campaign.folder, "--control", campaign.control.path, **environment
    )


def stored(home, query):
    with closing(sqlite3.connect(home / "prefect.db")) as database:
        return [row for (row,) in database.execute(query)]


@pytest.mark.long
@pytest.mark.parametrize("embedded", [True, False], ids=["embedded", "configured"])
def test_prefect_is_reached_without_the_proxy_and_a_remote_agent_through_it(
    tmp_path, prefect_server, embedded
):
    url = f"http://127.1:{free_port()}/step"  # nothing listens, and it does not look like loopback
    plan = write_plan(tmp_path, {"a": "idle", "b": remote_agent(tmp_path / "b", url)}, scenarios=1)
    where = "--out", tmp_path / "out", "--control", tmp_path / "control.json"
    home = tmp_path / "prefect"
    environment = {"PREFECT_HOME": str(home)} if embedded else dict(prefect_server)
    with endpoint() as proxy:  # it answers as the agent would, and fails any other request
        names = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY"]
        environment |= dict.fromkeys(names, proxy.url) | {"NO_PROXY": "a", "no_proxy": "b"}
        with Command("campaign", "start", plan, *where, **environment) as command:
            command.ends(0)
    assert {path for path, _, _ in proxy.received} == {url}
    if embedded:  # task runs travel by websocket, and the last is sent just before the end
        assert stored(home, "SELECT state_name FROM flow_run") == ["Completed"]
        assert set(stored(home, "SELECT state_name FROM task_run")) == {"Completed"}
        assert stored(home, "SELECT name FROM task_run ORDER BY end_time")[-1] == "Write report"
        assert any(
            str(key).startswith("verdict-") for key in stored(home, "SELECT key FROM artifact")
        )
        assert stored(home, "SELECT message FROM log ORDER BY timestamp")[-1].startswith("Finished")


@pytest.mark.slow
def test_the_embedded_server_imports_nothing_from_the_users_folder(tmp_path):
    campaign = registered(tmp_path, CONTROLS, scenarios=1)
    for name in ("random.py", "statistics.py"):
        (tmp_path / name).write_text("raise SystemExit('my own script')")
    command = [*WORLDSEQ, "campaign", "run", campaign.folder, "--control", campaign.control.path]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_a_server_in_a_prefect_profile_is_used_instead(tmp_path, prefect_server):
    home, url = tmp_path / "prefect", prefect_server["PREFECT_API_URL"]
    home.mkdir()
    (home / "profiles.toml").write_text(f'active = "a"\n[profiles.a]\nPREFECT_API_URL = "{url}"')
    with run(registered(tmp_path, CONTROLS, scenarios=1), PREFECT_HOME=str(home)) as command:
        command.ends(0)
    assert not list(home.glob("prefect.db*"))


@pytest.mark.slow
def test_two_first_starts_at_once_share_one_database(tmp_path):
    home, campaigns = tmp_path / "prefect", []
    for name in "xy":
        (tmp_path / name).mkdir()
        campaigns.append(registered(tmp_path / name, CONTROLS, scenarios=1))
    x, y = (run(campaign, PREFECT_HOME=str(home)) for campaign in campaigns)
    with x, y:
        x.ends(0)
        y.ends(0)
    assert stored(home, "SELECT state_name FROM flow_run") == ["Completed"] * 2
    assert stored(home, "SELECT state_name FROM task_run WHERE name = 'Close results'") == (
        ["Completed"] * 2
    )


@pytest.fixture
def disk(tmp_path):
    with drills.small_disk(tmp_path / "disk") as disk:
        if not os.path.ismount(disk.path):
            pytest.skip("no file system can be mounted here")
        yield disk


@pytest.mark.slow
@pytest.mark.parametrize("spare", [0, 300_000], ids=["no room", "room for half a database"])
def test_a_full_disk_at_prefects_first_start_is_named(tmp_path, disk, spare):
    campaign, home = registered(tmp_path, CONTROLS, scenarios=1), disk.path / "prefect"
    disk.fill(None, spare)
    with run(campaign, PREFECT_HOME=str(home)) as command:
        command.ends(1, f"The disk is full at {home}.")
    disk.free()
    with run(campaign, PREFECT_HOME=str(home)) as command:
        command.ends(0)


@pytest.mark.slow
def test_a_disk_that_fills_under_a_flow_is_named_then_and_at_the_next_start(tmp_path, disk):
    agent, home = tmp_path / "agent", {"WORLDSEQ_HOME": str(disk.path)}
    campaign = registered(tmp_path, {"a": drills.holding_agent(agent), "b": "idle"})
    full = f"The disk is full at {disk.path / 'prefect'}."
    drills.hold(agent)
    with run(campaign, **home) as command:
        command.until((agent / "held").exists, "an episode is held")
        disk.fill(command, 0)
        drills.release(agent)
        command.ends(1, full)
    disk.fill(None, 0)
    with run(campaign, **home) as command:
        command.ends(1, full)
    disk.free()
    with run(campaign, **home) as command:
        command.ends(0)
    assert [attempt.status for attempt in campaign.attempts()] == ["completed"] * 4


@pytest.mark.slow
def test_a_full_temporary_folder_is_named(tmp_path, disk):
    campaign = registered(tmp_path, CONTROLS, scenarios=1)
    places = {"TMPDIR": str(disk.path), "PREFECT_HOME": str(tmp_path / "prefect")}
    disk.fill(None, 4096)  # enough that Python does not move on to another folder
    with run(campaign, **places) as command:
        command.ends(1, f"The disk is full at {disk.path}.")
    disk.free()
    with run(campaign, **places) as command:
        command.ends(0)
