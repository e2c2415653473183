"""An evaluation that is resumed with more seeds."""

import json
import shutil
import subprocess
import sys

import pytest

import worldseq
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.network import free_port
from tests.support.providers import Endpoint, models, players
from verification.checks.checksums import write_checksums
from verification.checks.results import check_folder
from verification.folder import ResultsFolder

PRICE = {"input": 1, "output": 1}


def command(agent, seeds, out, *more):
    return "eval", "--agent", agent, "--task", "saas", "--seeds", seeds, "--out", out, *more


def files(folder, pattern="**/*"):
    return {p.relative_to(folder): p.read_bytes() for p in folder.glob(pattern) if p.is_file()}


def trajectories(folder):
    return [record.result.trajectory_sha256 for record in ResultsFolder(folder).records()]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    out = tmp_path_factory.mktemp("finished") / "run"
    worldseq.evaluate("idle", tasks=["saas"], seeds=2, out=out, dashboard=False)
    return out


@pytest.fixture
def run(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


@pytest.mark.long
def test_more_seeds_play_only_the_new_scenarios_into_one_folder(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))
    run, fresh = tmp_path / "run", tmp_path / "fresh"
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url, price=PRICE)
        assert cli(*command(agent, 2, run, "--repeats", 2)).code == 0
        before, records = files(run, "episodes/*"), ResultsFolder(run).records()
        extended = cli(*command(agent, 5, run, "--repeats", 2, "--resume"))
        assert (
            sum(step.get("step") == 0 and step["type"] == "step" for *_, step in server.received)
            == 10
        )
    assert extended.code == 0 and "from 2 to 5 scenarios per task takes 6 episodes" in extended.err
    assert "was extended from 2" in extended.out and "compare --sequential" in extended.out
    assert before.items() < files(run, "episodes/*").items()
    assert ResultsFolder(run).records()[:4] == records
    assert json.loads((run / "summary.json").read_text())["extended_from"] == [2]
    assert [(each.total, each.status) for each in worldseq.list_runs().runs] == [(10, "completed")]

    verified = cli("results", "verify", run)
    assert verified.code == 0 and "all 10 episodes" in verified.out and "extended" in verified.out
    assert cli(*command("idle", 5, fresh)).code == 0
    compared = worldseq.compare(run, fresh)
    assert compared.scenarios == 5 and "extended from 2" in " ".join(compared.warnings)
    assert "extended" not in " ".join(worldseq.compare(run, fresh, sequential=True).warnings)


@pytest.mark.long
def test_a_run_extended_twice_is_the_run_of_that_size_and_packs(cli, run, tmp_path):
    for seeds in (3, 4):
        assert cli(*command("idle", seeds, run, "--resume")).code == 0
    assert cli(*command("idle", 4, tmp_path / "fresh")).code == 0
    assert trajectories(run) == trajectories(tmp_path / "fresh")
    bundle = tmp_path / "bundle"
    assert cli("submission", "pack", "--agent", "idle", "--results", run, "--out", bundle).code == 0
    checked = cli("submission", "check", bundle)
    assert checked.code == 0 and "extended from 2, then 3" in checked.out
    assert "part of a bundle" in cli(*command("idle", 9, bundle / "results", "--resume")).err

    registration = json.loads((run / "registration.json").read_text())
    del registration["extended_from"]
    (run / "registration.json").write_text(json.dumps(registration))
    summary, manifest = (
        json.loads((run / f"{n}.json").read_text()) for n in ("summary", "manifest")
    )
    del summary["extended_from"]
    manifest["registration"] = ResultsFolder(run).registration.digest
    (run / "summary.json").write_text(json.dumps(summary))
    (run / "manifest.json").write_text(json.dumps(manifest))
    write_checksums(run)
    assert "its registration differs" in cli("results", "verify", run).err


@pytest.mark.parametrize(
    ("agent", "seeds", "more", "message"),
    [
        ("idle", 1, ["--resume"], "Use --seeds 2 or more"),
        ("idle", 3, [], "add --resume"),
        ("idle", 3, ["--resume", "--first-seed", 1], "another --suite, --task, --first-seed"),
        ("idle", 3, ["--resume", "--repeats", 2], "--repeats"),
        ("tuned", 3, ["--resume"], "another agent"),
        ("idle", 10**6, ["--resume"], "past the limit"),
    ],
)
def test_a_refusal_changes_nothing(cli, run, finished, agent, seeds, more, message):
    refused = cli(*command(agent, seeds, run, *more))
    assert refused.code == 2 and message in refused.err
    assert files(run) == files(finished)


def test_a_damaged_run_does_not_get_new_checksums(cli, run):
    (run / "summary.json").write_text("{}")
    before = files(run)
    assert "does not match its checksum" in cli(*command("idle", 3, run, "--resume")).err
    assert files(run) == before


def test_a_low_cap_or_a_changed_agent_leaves_the_run_finished(cli, tmp_path):
    agent, run = process_agent(tmp_path / "agent", price=PRICE), tmp_path / "run"
    assert cli(*command(agent, 1, run)).code == 0
    before = files(run)
    capped = cli(*command(agent, 3, run, "--resume", "--max-cost", 0.0001))
    assert capped.code == 1 and "would need to be" in capped.err
    with (tmp_path / "agent/agent.py").open("a") as program:
        program.write("# improved\n")
    assert "agent.py has changed" in cli(*command(agent, 3, run, "--resume")).err
    assert files(run) == before


def test_an_extension_that_could_not_be_played_can_be_taken_back(cli, tmp_path):
    port, run = free_port(), tmp_path / "run"
    agent = remote_agent(tmp_path / "agent", f"http://127.0.0.1:{port}/")
    with endpoint(port=port):
        assert cli(*command(agent, 1, run)).code == 0
    registration, records = ResultsFolder(run).registration, ResultsFolder(run).records()
    assert cli(*command(agent, 50, run, "--resume")).code == 1
    assert cli(*command(agent, 1, run, "--resume")).code == 0
    assert (check_folder(run).folder.registration, check_folder(run).records) == (
        registration,
        records,
    )


@pytest.mark.slow
def test_a_models_finished_episodes_are_not_paid_for_again(cli, tmp_path, monkeypatch):
    with Endpoint("deepseek", models.reasoning(players.managing(120), 30)) as provider:
        monkeypatch.setenv("LOOPBACK_KEY", provider.key)
        model = (
            "--model",
            "openai-chat:m",
            "--base-url",
            provider.url,
            "--api-key-env",
            "LOOPBACK_KEY",
        )
        calls = []
        for seeds in (1, 2):
            where = "--task", "saas", "--seeds", seeds, "--out", tmp_path / "run", "--resume"
            calls.append(cli("eval", *model, *where, "--json").json["bill"]["calls"])
            assert calls[-1] == len(provider.bill)
    assert 0 < calls[0] < calls[1] and cli("results", "verify", tmp_path / "run").code == 0


# Copies the folder before each write, rename or removal in it: what a kill there would leave.
SNAPSHOTS = """
import shutil, sys, threading
from itertools import count
from worldseq.cli import run

numbers, lock = count(), threading.Lock()

def snapshot(event, arguments):
    changes = event in ("os.rename", "os.remove", "shutil.rmtree")
    if changes and str(arguments[0]).startswith("run/"):
        with lock:
            shutil.copytree("run", f"killed/{next(numbers)}")

sys.addaudithook(snapshot)
sys.exit(run(sys.argv[1:]))
"""


@pytest.mark.slow
def test_a_kill_at_any_point_loses_nothing(cli, run, finished, tmp_path):
    extend = map(str, command("idle", 3, "run", "--resume", "--no-dashboard"))
    subprocess.run([sys.executable, "-P", "-c", SNAPSHOTS, *extend], cwd=tmp_path, check=True)
    states = list((tmp_path / "killed").iterdir())
    assert len(states) > 8
    for state in states:
        resumed = cli(*command("idle", 3, state, "--resume", "--no-dashboard"))
        assert resumed.code == 0, (state, resumed.err)
        assert files(finished, "episodes/*").items() < files(state, "episodes/*").items()
        assert check_folder(state).summary.extended_from == [2]
        assert trajectories(state) == trajectories(run)
