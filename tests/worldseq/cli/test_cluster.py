"""Every command that sends work to workers gives the local result on a real Dask cluster."""

import shutil
from functools import partial
from pathlib import Path

import pytest
from distributed import Client

import worldseq
from campaigns.comparison.campaign import Campaign
from campaigns.comparison.reports.writing import write_report
from campaigns.comparison.studies.pilot import register_pilot
from campaigns.runtime.options import RunOptions
from tests.campaigns.comparison.studies.plans import write_study_plan
from tests.support.agents import process_agent
from tests.support.campaigns import registered, run, write_plan
from tests.support.cluster import loopback_cluster
from tests.support.nights import write_configuration
from verification.signing import sign_folder
from worldseq.api import comparison

pytestmark = pytest.mark.xdist_group("cluster")
slow = pytest.mark.slow
PACKAGE = Path(worldseq.__file__).parents[1] / "examples/worlds/harbour-town"
TWO = "--task", "manufacturer", "--seeds", 2, "--no-dashboard"


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker("one", threads=2)
        cluster.await_workers()
        with Client(cluster.address, set_as_default=False) as client:
            yield client


@pytest.fixture
def on_cluster(scheduler, cli):
    """Run a command with --cluster, see that the scheduler was given work, and return its JSON."""
    tasks = partial(scheduler.run_on_scheduler, lambda dask_scheduler: dask_scheduler.n_tasks)

    def command(*arguments):
        before = tasks()
        outcome = cli(*arguments, "--json", "--cluster", scheduler.scheduler.address)
        assert outcome.out and tasks() > before, outcome.err
        return outcome.json

    return command


@pytest.fixture
def here(cli):
    return lambda *arguments: cli(*arguments, "--json").json


def trajectories(folder):
    sql = "SELECT trajectory_sha256 FROM episodes ORDER BY case_id"
    return worldseq.open_results(folder).rows(sql)


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.long
def test_an_evaluation_and_its_verification(on_cluster, here, tmp_path):
    on_cluster("eval", "--agent", "tuned", *TWO, "--out", tmp_path / "there")
    here("eval", "--agent", "tuned", *TWO, "--out", tmp_path / "here")
    assert trajectories(tmp_path / "there") == trajectories(tmp_path / "here")
    verify = "results", "verify", tmp_path / "there"
    assert on_cluster(*verify) == here(*verify)


def test_a_process_agent_is_refused_before_anything_is_written(cli, tmp_path):
    agent, out = process_agent(tmp_path / "agent"), tmp_path / "out"
    plan, control = write_plan(tmp_path, {"a": agent, "b": "idle"}), tmp_path / "control.json"
    for line in (
        ["eval", "--agent", agent, *TWO],
        ["campaign", "start", plan, "--control", control],
    ):
        refused = cli(*line, "--out", out, "--cluster", "tcp://127.0.0.1:1")
        assert refused.code == 2 and "a process agent needs its folder" in refused.err
    assert not out.exists() and not control.exists()


@slow
def test_submissions_and_a_pin(on_cluster, here, tmp_path):
    results = tmp_path / "run"
    here("eval", "--agent", "tuned", *TWO, "--out", results)
    pack = "submission", "pack", "--agent", "tuned", "--results", results, "--out"
    assert on_cluster(*pack, tmp_path / "bundle") == here(*pack, tmp_path / "local")
    checked = here("submission", "check", tmp_path / "bundle")
    assert on_cluster("submission", "check", tmp_path / "bundle") == checked
    assert on_cluster("submission", "import", tmp_path / "bundle").items() > checked.items()
    config = write_configuration(tmp_path, {"mine": "tuned"}, scenarios=2)
    pin, undated = ("nightly", "pin", config, "--results", results), {"pinned_at": None}
    assert on_cluster(*pin)["mine"] | undated == here(*pin)["mine"] | undated


@slow
def test_a_reveal_of_a_world_package_and_its_check(on_cluster, here, tmp_path):
    plan = {"tasks": ["fishmonger"], "world_package": str(PACKAGE)}
    campaign = run(registered(tmp_path, {"a": "tuned", "b": "idle"}, **plan))
    with campaign.verifying(RunOptions()) as verification:
        verification.replay_all()
        write_report(campaign, verification)
    private, public = worldseq.init_keys(tmp_path / "keys")
    sign_folder(campaign.public, private)
    shutil.copytree(campaign.folder, tmp_path / "copy")
    control, revealed = ("--control", campaign.control.path), campaign.folder / "revealed"
    on_cluster("campaign", "reveal", campaign.folder, *control)
    here("campaign", "reveal", tmp_path / "copy", *control)
    assert files(revealed) == files(tmp_path / "copy/revealed")
    verify = "report", "verify", campaign.public, "--trusted-key", public, "--revealed", revealed
    checked = on_cluster(*verify)
    assert checked == here(*verify) and checked["revealed"]["replayed"] == 4


@slow
def test_freezing_a_pilot(on_cluster, here, tmp_path):
    pilot, control = tmp_path / "pilot", tmp_path / "control.json"
    plan = write_study_plan(tmp_path, "tuned", effect=100)
    register_pilot(plan, pilot, control, RunOptions())
    run(Campaign(pilot, control))
    freeze = "sample", "freeze", pilot, "--control", control, "--out"
    assert on_cluster(*freeze, tmp_path / "a")["design"] == here(*freeze, tmp_path / "b")["design"]


@slow
def test_the_gates_of_a_world_package(on_cluster, here, tmp_path):
    gates = "company", "gates", "fishmonger", "--world-package", PACKAGE, "--scenarios", 5
    (company,) = on_cluster(*gates, "--out", tmp_path)
    # The seeds are private and fresh, so the local check is a replay of the same ones.
    assert here("results", "verify", tmp_path / "campaign")["episodes"] == 45
    assert here(*gates, "--out", tmp_path) == [company]


@slow
def test_tuning_a_world_package(on_cluster, here):
    size = "--rounds", 1, "--candidates", 2, "--each", 1, "--workers", 2
    tune = "company", "tune", "fishmonger", "--world-package", PACKAGE, *size
    assert on_cluster(*tune) == here(*tune)


@slow
def test_calibration(on_cluster, here, monkeypatch):
    # The command has no flags for a size, and its full size takes minutes.
    small = partial(comparison.calibrate, studies=20, pilots=2, comparisons=2)
    monkeypatch.setattr(comparison, "calibrate", small)
    found = on_cluster("calibrate")
    assert found == here("calibrate") and len(found["coverage"]) == 12
