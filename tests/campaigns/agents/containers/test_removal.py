"""However a run ends, it leaves no container, and it removes nobody else's."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

from campaigns.agents.containers.container import ContainerConnection
from campaigns.agents.containers.leases import Lease, sweep
from campaigns.runtime.tether import Tether
from tests.support.containers import relayed_engine
from tests.support.processes import descendants, eventually, is_running

slow = pytest.mark.slow
COMMAND = [sys.executable, "-c", "from worldseq.cli import main; main()"]


@pytest.fixture
def start(yard, tmp_path):
    """Starts `eval`, or another command, on an agent that does not reply until it is released."""
    manifest, tether = yard.agent(tmp_path, "linger"), Tether()
    run = ["eval", "--agent", manifest, "--task", "distributor", "--seeds", "1"]

    def start(*options, command=(*run, "--out", tmp_path / "out")):
        return tether.start(
            [*COMMAND, *command, *options],
            stdout=subprocess.DEVNULL,
            # A test run in the background of a shell would pass on that SIGINT is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    yield start
    tether.cut()


def running(yard, but=()):
    return eventually(lambda: set(yard.containers("running")) - {*but}, "a container").pop()


def release(yard, container):
    yard.client.api.exec_start(yard.client.api.exec_create(container, "touch /tmp/go"), detach=True)


def child(runner, module):
    [pid] = [pid for pid, command in descendants(runner.pid).items() if module in command]
    return pid


def attempts(cli, tmp_path):
    query = "select status from attempts order by attempt"
    return [
        row["status"] for row in cli("results", "query", tmp_path / "out", query, "--json").json
    ]


def test_no_container_is_left_when_ctrl_c_returns(yard, start):
    runner = start()
    running(yard)
    runner.send_signal(signal.SIGINT)
    assert runner.wait() == 1
    assert not yard.containers()


@slow
def test_no_container_is_left_when_ctrl_c_ends_a_live_check(yard, start, tmp_path):
    runner = start(command=["agent", "check", tmp_path / "agent.json", "--live"])
    running(yard)
    runner.send_signal(signal.SIGINT)
    assert runner.wait() == 1
    assert not yard.containers()


@slow
def test_no_container_is_left_when_ctrl_c_ends_a_flow(yard, with_prefect, start):
    runner = start()
    running(yard)
    runner.send_signal(signal.SIGINT)
    assert runner.wait() == 1
    assert not yard.containers()


@slow
def test_ctrl_c_waits_for_a_container_that_is_still_being_created(yard, start, monkeypatch):
    asked, removed = threading.Event(), threading.Event()

    def delay(request):
        if b"/containers/create" in request:
            asked.set()
            time.sleep(3)
        elif request.startswith(b"DELETE"):
            removed.set()

    with relayed_engine(yard.client, delay) as host:
        monkeypatch.setenv("DOCKER_HOST", host)
        runner = start()
        eventually(asked.is_set, "a request for a container")
        supervisor = child(runner, "containers.supervisor")
        runner.send_signal(signal.SIGINT)
        assert runner.wait() == 1
        assert removed.is_set()
        assert not yard.containers()
        eventually(lambda: not is_running(supervisor), "the supervisor's end")


def test_a_killed_runners_container_goes_without_a_resume(yard, start):
    runner = start()
    running(yard)
    supervisor = child(runner, "containers.supervisor")
    runner.kill()
    eventually(lambda: not is_running(supervisor), "the supervisor's end")
    assert not yard.containers()


@pytest.mark.parametrize("victim", ["runtime.worker", pytest.param("supervisor", marks=slow)])
def test_a_killed_helper_process_costs_one_attempt(yard, start, cli, tmp_path, victim):
    runner = start()
    first = running(yard)
    os.kill(child(runner, victim), signal.SIGKILL)
    release(yard, running(yard, but=[first]))
    assert runner.wait() == 0
    assert not yard.containers()
    assert attempts(cli, tmp_path) == ["infrastructure_failed", "completed"]


@pytest.mark.long
def test_resuming_sweeps_what_a_kill_left_and_nothing_else(yard, start, cli, tmp_path):
    runner = start()
    orphan = running(yard)
    everyone = [runner.pid, *descendants(runner.pid)]
    # Stopped first, so that none of them can clean up after another.
    for sent in (signal.SIGSTOP, signal.SIGKILL):
        for pid in everyone:
            with suppress(ProcessLookupError):
                os.kill(pid, sent)
    eventually(lambda: not any(map(is_running, everyone)), "the end of the run")
    assert yard.containers() == [orphan]

    image = yard.image('CMD ["cat"]')
    labels = {"worldseq.agent": "another user's"}
    foreign = yard.client.api.create_container(image, labels=labels, network_disabled=True)["Id"]
    live = ContainerConnection(image)
    try:
        before = set(yard.containers())
        runner = start("--resume")
        fresh = running(yard, but=before)
        assert orphan not in yard.containers()
        release(yard, fresh)
        assert runner.wait() == 0
        assert set(yard.containers()) == before - {orphan}
        assert live.exchange(b"still here", time.monotonic() + 180) == b"still here"
    finally:
        live.close(None)
        yard.client.api.remove_container(foreign)
    assert attempts(cli, tmp_path) == ["interrupted", "completed"]


def test_a_failed_clean_up_is_an_infrastructure_failure_and_is_swept_later(
    yard, cli, tmp_path, monkeypatch
):
    manifest, out, created = yard.agent(tmp_path, "chatter"), tmp_path / "out", []

    def cannot_remove_the_first(request):
        if b"/containers/create" in request:
            created.append(request)
        return "the disk is busy" if request.startswith(b"DELETE") and len(created) < 2 else None

    with relayed_engine(yard.client, cannot_remove_the_first) as host:
        monkeypatch.setenv("DOCKER_HOST", host)
        run = cli("eval", "--agent", manifest, "--task", "distributor", "--seeds", 1, "--out", out)
    assert run.code == 0
    assert not yard.containers()
    assert attempts(cli, tmp_path) == ["infrastructure_failed", "completed"]
    [first] = cli("results", "query", out, "from attempts where attempt = 1", "--json").json
    assert "could not be removed (the disk is busy)" in first["reason"]


def test_a_sweep_without_an_engine_keeps_the_lease_for_later(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path))
    lease = Lease.draw()
    for claim in lease.take():
        claim.close()
    sweep()
    assert {path.stem for path in tmp_path.glob("containers/*")} == {lease.name}
