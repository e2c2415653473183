"""What a container may do, and whose failure it is when it does not play."""

import json
import socket

import pytest

from campaigns.agents.connection import AgentConnectionError
from campaigns.agents.containers.container import ContainerConnection
from campaigns.agents.conversation import converse
from campaigns.agents.participants import Agent, prepare_agent, read_manifest
from simulator.catalog import open_catalog
from simulator.kernel.luck import Luck
from simulator.kernel.protocol import Budget
from simulator.kernel.session import Session
from tests.support.containers import manifest_for, relayed_engine
from tests.support.images import base_image, built_image

slow = pytest.mark.slow


def play(manifest, seconds=180):
    world = open_catalog().task("distributor").open(Luck("00"))
    session = Session(world, Budget(seconds=seconds), "episode")
    stderr = converse(session, prepare_agent(Agent(read_manifest(manifest), manifest)))
    return session, stderr


def evaluate(cli, manifest, out):
    return cli("eval", "--agent", manifest, "--task", "distributor", "--seeds", 1, "--out", out)


@pytest.mark.long
def test_a_new_agents_dockerfile_plays_an_episode_that_verifies(cli, tmp_path, monkeypatch):
    folder, out = tmp_path / "new", tmp_path / "out"
    assert cli("agent", "init", folder).code == 0
    with built_image(folder, buildargs={"BASE_IMAGE": base_image()}) as image:
        assert evaluate(cli, manifest_for(folder, image), out).code == 0
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    assert cli("results", "verify", out).code == 0
    rows = cli("results", "query", out, "select status from episodes", "--json").json
    assert rows == [{"status": "completed"}]


def test_a_noisy_agent_is_not_held_up_and_its_last_words_are_kept(yard, tmp_path):
    session, stderr = play(yard.agent(tmp_path, "chatter"))
    assert session.over
    assert session.failure is None
    assert len(stderr) == 4096
    assert stderr.endswith("chatter\nthe last word\n")


def test_each_episode_is_cut_off_from_the_host_and_the_one_before(yard, tmp_path, monkeypatch):
    proxies = {"default": {"httpProxy": "http://me:hunter2@127.0.0.1:1"}}
    (tmp_path / "config.json").write_text(json.dumps({"proxies": proxies}))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        targets = tmp_path / "config.json", listener.getsockname()[1]
        manifest = yard.agent(tmp_path, "look_around", *targets, instructions=["USER root"])
        monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
        monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", "the-runner's-own-token")
        for _ in range(2):
            assert json.loads(play(manifest)[1]) == {
                "host file": "No such file or directory",
                "host listener": "Connection refused",
                "own folder": "Read-only file system",
                "earlier episode": "No such file or directory",
                "temporary file": "done",
                "routes": [],
                "user": [65534, 65534],
                "capabilities": 0,
                "no new privileges": "1",
                "environment": ["HOME", "HOSTNAME", "PATH", "PYTHONUNBUFFERED"],
            }


def test_the_engine_is_given_every_limit_and_nothing_of_the_host(yard):
    connection = ContainerConnection(
        yard.image("HEALTHCHECK --interval=1s CMD true", 'CMD ["cat"]')
    )
    try:
        [container] = map(yard.client.api.inspect_container, yard.containers())
    finally:
        connection.close(None)
    limits = container["HostConfig"]
    assert container["Config"]["Labels"] == {"worldseq.agent": container["Name"][1:]}
    assert "Health" not in container["State"]
    assert not (container["Mounts"] or limits["Binds"] or limits["Devices"] or limits["Privileged"])
    assert (limits["NetworkMode"], limits["LogConfig"]["Type"]) == ("none", "none")
    assert limits["Memory"] == limits["MemorySwap"] == limits["ShmSize"] == 1 << 30
    assert (limits["NanoCpus"], limits["PidsLimit"]) == (10**9, 320)


FLOODS = {
    "memory": (["memory"], "1 GiB of memory"),
    "tmp": (["storage", "/tmp"], "files in /tmp"),
    "processes": (["processes"], "256 processes"),
    "silent processes": (["processes_in_silence"], "256 processes"),
    "stdout": (["output", 1], "1 MiB"),
    "stderr": (["output", 2], "256 MiB to stderr"),
    "shm": (["storage", "/dev/shm"], "/dev/shm"),
    "a child's memory": (["memory_in_a_child"], "1 GiB of memory"),
}


@pytest.mark.parametrize(
    ("flood", "step"),
    [
        pytest.param(flood, step, marks=[slow] if step or number > 5 else [])
        for number, flood in enumerate(FLOODS)
        for step in (0, 1)
    ],
)
def test_a_flood_is_an_agent_failure_even_before_the_first_reply(yard, tmp_path, flood, step):
    manner, words = FLOODS[flood]
    session, stderr = play(yard.agent(tmp_path, *manner, step=step))
    assert session.failure.kind == "error"
    assert words in session.failure.detail
    assert len(session.journal) == step
    assert len(stderr) <= 4096


@slow
def test_a_run_goes_on_after_floods_and_keeps_them_as_results(yard, cli, tmp_path):
    out, manifest = tmp_path / "out", yard.agent(tmp_path, "memory")
    command = ["eval", "--agent", manifest, "--task", "distributor", "--seeds", 4, "--out", out]
    stopped = cli(*command, "--workers", 1)
    assert stopped.code == 1 and "1 of 4 cases are left" in stopped.err  # three crashes in a row
    assert cli(*command, "--resume").code == 0
    rows = cli("results", "query", out, "select status from attempts", "--json").json
    assert rows == [{"status": "agent_failed"}] * 4
    assert cli("results", "verify", out).code == 0


def test_a_missed_deadline_is_an_agent_failure(yard, tmp_path):
    session, _ = play(yard.agent(tmp_path, "hang"), seconds=0.5)
    assert session.failure.kind == "deadline"


def test_a_crash_is_the_agents_failure_only_after_its_first_reply(yard, tmp_path):
    session, stderr = play(yard.agent(tmp_path, "crash", step=1))
    assert (session.failure.detail, stderr) == ("The agent exited with code 1.", "out of cheese\n")
    with pytest.raises(
        AgentConnectionError, match=r"exited with code 1\. Its stderr ends: out of cheese"
    ):
        play(yard.agent(tmp_path, "crash"))


def test_failing_to_start_is_not_the_agents_failure(yard, tmp_path):
    with pytest.raises(AgentConnectionError, match=r"could not be started: .*/no-such-program"):
        play(manifest_for(tmp_path, yard.image('CMD ["/no-such-program"]')))


def test_an_image_that_cannot_play_is_refused_unpulled_before_any_folder(
    yard, cli, tmp_path, monkeypatch
):
    absent, out, writes = "sha256:" + "0" * 64, tmp_path / "out", []
    refusals = {
        absent: "never pulls. Build or load it",
        f"127.0.0.1:1/agent@{absent}": "never pulls. Run `docker pull 127.0.0.1:1/agent@",
        "127.0.0.1:1/agent:latest": "a tag can move",
        yard.image("VOLUME /data", 'CMD ["cat"]'): "declares volumes (/data)",
        yard.parent: "has no command",
    }

    def only_reads(request):
        if not request.startswith(b"GET"):
            writes.append(request)
            return "read-only"
        return None

    with relayed_engine(yard.client, only_reads) as host:
        monkeypatch.setenv("DOCKER_HOST", host)
        for image, words in refusals.items():
            refusal = evaluate(cli, manifest_for(tmp_path, image), out)
            assert refusal.code == 2
            assert "agent.json" in refusal.err
            assert words in " ".join(refusal.err.split())
    assert not writes
    assert not out.exists()


def test_a_missing_engine_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    refusal = evaluate(cli, manifest_for(tmp_path, "sha256:" + "0" * 64), tmp_path / "out")
    assert refusal.code == 2
    assert "needs a Docker engine, and none answers" in refusal.err
    assert not (tmp_path / "out").exists()


def test_an_engine_lost_after_the_check_is_an_outage(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path))
    with pytest.raises(AgentConnectionError, match="engine does not answer"):
        ContainerConnection("sha256:" + "0" * 64)
    assert not list(tmp_path.glob("containers/*"))
