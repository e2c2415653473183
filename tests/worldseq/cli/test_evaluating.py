import json
import os
import subprocess
import sys

import pytest

import worldseq
from tests.support import unruly_agent
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.commands import WORLDSEQ
from tests.support.network import free_port

ONE = ["--task", "distributor", "--seeds", "1", "--no-dashboard"]


@pytest.mark.long
def test_trajectories_depend_on_neither_the_workers_nor_the_hash_seed(tmp_path):
    hashes = []
    for workers in ("1", "3"):
        for control in ("adaptive", "random"):
            out = tmp_path / f"{control}-{workers}"
            arguments = ["--agent", control, "--seeds", "2", "--workers", workers, "--out", out]
            environment = os.environ | {"PYTHONHASHSEED": workers}
            subprocess.run([*WORLDSEQ, "eval", *arguments], env=environment, check=True)
            hashes.append(list(worldseq.open_results(out).episodes.trajectory_sha256))
    assert hashes[:2] == hashes[2:]
    assert len({*hashes[0], *hashes[1]}) == 2 * len(hashes[0])


def test_one_journal_gives_one_trajectory_on_either_track_and_in_every_repeat(tmp_path, cli):
    with endpoint(lambda step: unruly_agent.reply(step, "stumble")) as server:
        agents = process_agent(tmp_path / "p"), remote_agent(tmp_path / "r", server.url)
        for agent in agents:
            assert (
                cli(
                    "eval", "--agent", agent, *ONE, "--repeats", 2, "--out", agent.parent / "run"
                ).code
                == 0
            )
    frames = [worldseq.open_results(agent.parent / "run").episodes for agent in agents]
    assert len({digest for frame in frames for digest in frame.trajectory_sha256}) == 1
    assert len({step["episode"] for _, _, step in server.received}) == 2


@pytest.mark.parametrize(
    "arguments", [["--help"], ["eval", "--agent", "idle", *ONE, "--out", "run"]]
)
def test_quick_commands_do_not_import_prefect(tmp_path, arguments):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}  # the workers inherit it
    done = subprocess.run(
        [*WORLDSEQ, *arguments], cwd=tmp_path, env=environment, capture_output=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0 and "typer" in imported
    assert ("pyarrow" in imported) == ("eval" in arguments)
    assert "prefect" not in imported


def test_eval_makes_missing_parents_and_overwrites_nothing(tmp_path, cli):
    out = tmp_path / "a/b/run"
    summary = cli("eval", "--agent", "idle", *ONE, "--out", out, "--json").json
    assert summary == json.loads((out / "summary.json").read_text())
    before = (out / "checksums.sha256").read_bytes()
    again = cli("eval", "--agent", "idle", *ONE, "--out", out)
    assert again.code == 2 and "already exists" in again.err
    assert cli("eval", "--agent", "idle", *ONE, "--out", out, "--resume").code == 0
    other = cli("eval", "--agent", "tuned", *ONE, "--out", out, "--resume")
    assert other.code == 2 and "another agent, model" in other.err
    assert (out / "checksums.sha256").read_bytes() == before
    assert cli("results", "verify", out, "--json").json["assurance"] == "replay-verified"


def test_a_stopped_eval_is_partial_opens_and_resumes(tmp_path, cli):
    port, out = free_port(), tmp_path / "run"
    command = (
        "eval",
        "--agent",
        remote_agent(tmp_path, f"http://127.0.0.1:{port}/"),
        *ONE,
        "--out",
        out,
    )
    stopped = cli(*command)
    assert stopped.code == 1 and "--resume" in stopped.err
    assert json.loads((out / "progress.json").read_text())["status"] == "stopped"
    assert "partial run" in cli("results", "verify", out).err
    assert "not finished" in cli("results", "inspect", out).out
    assert cli("results", "query", out, "SELECT count(*) n FROM attempts", "--json").json == [
        {"n": 3}
    ]
    with endpoint(port=port):
        assert cli(*command, "--resume").code == 0
    assert cli("results", "verify", out).code == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval --agent adaptiv --seeds 1 --out run", "Did you mean adaptive?"),
        ("eval --agent idle --seeds 0 --out run", "--seeds"),
        ("eval --agent idle --seeds 999999999999 --out run", "past the limit"),
        ("eval --agent idle --seeds 1 --suite public --out run", "Did you mean public-dev?"),
        ("eval --agent idle --seeds 1 --max-cost nan --out run", "--max-cost"),
        ("eval --agent idle --out run", "Missing option '--seeds'"),
        ("results verify nowhere", "nowhere is not a folder"),
        ("results inspect .", "not a results or campaign folder"),
        ("campaign run . --control c.json", "not a campaign folder"),
        ("agent check .", "cannot be read"),
        ("evaluate", "No such command"),
    ],
)
def test_bad_usage_exits_2_with_a_line_and_writes_nothing(
    tmp_path, monkeypatch, cli, line, message
):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*line.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err and len(outcome.err.splitlines()) <= 2
    assert not list(tmp_path.iterdir())


def test_an_agents_text_cannot_drive_the_terminal(tmp_path, cli):
    hostile = json.dumps({"calls": [{"tool": "\x1b]0;[red]x\x07", "arguments": "\x9b2J"}]})
    with endpoint(lambda step: hostile) as server:
        agent = remote_agent(tmp_path, server.url, name="[/bold]\x1b[2J")
        shown = cli("eval", "--agent", agent, *ONE, "--out", tmp_path / "run").out
    shown += cli("results", "inspect", tmp_path / "run", "--case", 1).out
    shown += cli("results", "query", tmp_path / "run", "FROM journal").out
    shown += cli("agent", "check", agent).out
    assert "\\x1b]0;[red]x" in shown and not set(shown) & set("\x1b\x07\x9b")


def test_the_catalog_lists_what_a_plan_can_name(cli):
    listing = cli("catalog", "--json").json
    task = listing["tasks"][0]
    assert task["name"] in listing["suites"]["public-dev"]
    assert task["metrics"]["value"]["loss_size"] == 2
    assert [name for name, c in task["controls"].items() if c["privileged"]] == ["informed"]
    assert "demand_scale" in cli("catalog").out


def test_the_api_says_so_when_a_users_module_shadows_ours(tmp_path):
    (tmp_path / "tasks.py").write_text("")
    script = "import worldseq; print('imported'); worldseq.evaluate"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "imported\n"
    assert f"`tasks`, but here that name means {tmp_path.resolve() / 'tasks.py'}" in done.stderr


def test_every_exported_name_resolves():
    assert all(callable(getattr(worldseq, name)) for name in worldseq.__all__)
