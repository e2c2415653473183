"""What runners report, and that no fault of the database reaches a run."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

import worldseq
from campaigns.execution import run as running
from campaigns.execution.evaluation import Evaluation, open_evaluation, register_evaluation
from campaigns.history import progress, reporter
from campaigns.history.store import open_history
from campaigns.runtime.options import RunOptions
from tests.support.agents import remote_agent
from tests.support.campaigns import registered
from tests.support.commands import WORLDSEQ
from tests.support.network import free_port
from tests.support.postgres import PASSWORD
from tests.support.processes import eventually
from verification.folder import ResultsFolder

pytestmark = pytest.mark.usefixtures("in_process")

WHAT = Evaluation(agent="idle", tasks=["support"], seeds=3)


@pytest.fixture
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(progress, "HEARTBEAT_SECONDS", 0.2)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return trajectories(evaluate(tmp_path_factory.mktemp("calm"), dashboard=False).path)


def evaluate(out, **options):
    return worldseq.evaluate("idle", tasks="support", seeds=3, out=out, **options)


def opened(out):
    register_evaluation(WHAT, out, RunOptions(), resume=True)
    return open_evaluation(WHAT, out, RunOptions())


def trajectories(out):
    return [record.result.trajectory_sha256 for record in ResultsFolder(out).records()]


def seen(**wanted):
    def matching():
        runs = open_history().runs().runs
        return [run for run in runs if all(getattr(run, k) == v for k, v in wanted.items())]

    return eventually(matching, f"a run with {wanted}", 60)[0]


def test_a_run_is_followed_from_its_start_through_a_resume_to_its_end(
    any_database, quick_heartbeat, tmp_path
):
    with pytest.raises(KeyboardInterrupt), opened(tmp_path / "out") as run:
        first = seen(status="running", finished=0, total=3)
        run.play(run.pending_waves()[0][0])
        assert seen(finished=1).heartbeat_at > first.heartbeat_at
        raise KeyboardInterrupt
    assert seen(status="stopped").message == "Interrupted."
    with opened(tmp_path / "out") as run:
        run.play_all()
    history = open_history()
    (last,) = history.runs().runs
    assert (last.id, last.status, last.track) == (first.id, "completed", "scripted")
    assert (last.path, last.summary["cases"]) == (str((tmp_path / "out").resolve()), 3)
    stored = [case.trajectory_sha256 for case in history.cases(last.id).cases]
    assert stored == trajectories(tmp_path / "out")


def test_completion_is_reported_only_after_the_checksums(tmp_path, monkeypatch):
    def full_disk(folder, leave_out):
        assert '"completed"' in (folder / "progress.json").read_text()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("campaigns.execution.finalization.write_checksums", full_disk)
    with pytest.raises(OSError):
        evaluate(tmp_path / "out")
    (run,) = open_history().runs().runs
    assert (run.status, run.finished) == ("stopped", 3)


def test_a_campaign_is_one_run_with_progress_and_nothing_private(tmp_path):
    campaign = registered(tmp_path, {"a": "idle", "b": "tuned"})
    with campaign.running(RunOptions()) as run:
        run.play_all()
    history = open_history()
    (run,) = history.runs().runs
    assert (run.kind, run.name, run.status, run.finished) == ("campaign", "test", "completed", 4)
    assert run.path == str(campaign.folder.resolve())
    assert (run.summary, run.tasks["distributor"].agent_failed) == (None, None)
    assert history.cases(run.id).cases == []
    stored = (tmp_path / "home" / "history.db").read_bytes().decode("latin-1")
    folder = campaign.results["a"]
    private = [*folder.registration.seeds["distributor"], *trajectories(folder.path)]
    assert not [text for text in [*private, campaign.entry().secret] if text in stored]


def test_a_stopped_campaign_does_not_give_away_an_agents_address(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_FIRST_BACK_OFF", 0)
    agent = remote_agent(tmp_path / "agent", f"http://127.0.0.1:{free_port()}/hidden")
    campaign = registered(tmp_path, {"a": agent, "b": "idle"})
    with pytest.raises(worldseq.IncompleteRunError), campaign.running(RunOptions()) as run:
        run.play_all()
    (run,) = open_history().runs().runs
    assert run.status == "stopped"
    assert "127.0.0.1" not in run.model_dump_json()


def test_no_dashboard_writes_nothing(tmp_path):
    evaluate(tmp_path / "out", dashboard=False)
    assert not (tmp_path / "home" / "history.db").exists()


def test_resuming_a_finished_run_tells_the_history_what_it_missed(any_database, tmp_path):
    evaluate(tmp_path / "out", dashboard=False)
    evaluate(tmp_path / "out", dashboard=False, resume=True)
    assert open_history().runs().runs == []
    evaluate(tmp_path / "out", resume=True)
    run = seen(status="completed", finished=3)
    stored = [case.trajectory_sha256 for case in open_history().cases(run.id).cases]
    assert stored == trajectories(tmp_path / "out")
    assert worldseq.verify_results(tmp_path / "out").episodes == 3


def test_two_runners_share_one_postgresql(postgres, tmp_path):
    # Other scenarios, because equal registrations of one millisecond are one run to the history.
    with ThreadPoolExecutor(2) as threads:
        one = threads.submit(evaluate, tmp_path / "one")
        two = threads.submit(evaluate, tmp_path / "two", first_seed=3)
        assert one.result().finished and two.result().finished
    for name in ("one", "two"):
        run = seen(path=str((tmp_path / name).resolve()), status="completed")
        assert len(open_history().cases(run.id).cases) == 3


@pytest.mark.slow
def test_two_commands_report_to_one_postgresql_and_a_third_writes_nothing(postgres, tmp_path):
    def start(out, *flags):
        arguments = f"eval --agent idle --task support --seeds 3 --out {out}".split()
        return subprocess.Popen([*WORLDSEQ, *arguments, *flags], cwd=tmp_path)

    runners = [start("one"), start("two"), start("quiet", "--no-dashboard")]
    assert [runner.wait() for runner in runners] == [0, 0, 0]
    found = {(Path(run.path).name, run.status) for run in open_history().runs().runs}
    assert found == {("one", "completed"), ("two", "completed")}


@pytest.mark.parametrize("fault", ["down", "hanging"])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_run_ends_unchanged_during_an_outage_and_is_caught_up_after_it(
    postgres, quick_heartbeat, tmp_path, monkeypatch, caplog, undisturbed, fault, from_the_start
):
    monkeypatch.setattr(reporter, "HEARTBEAT_SECONDS", 1.0)
    with ExitStack() as outage:
        if from_the_start:
            outage.enter_context(getattr(postgres, fault)())
        with opened(tmp_path / "out") as run:
            if not from_the_start:
                seen(status="running")
                outage.enter_context(getattr(postgres, fault)())
            run.play_all()
        assert trajectories(tmp_path / "out") == undisturbed
    run = seen(status="completed", finished=3)
    assert len(open_history().cases(run.id).cases) == 3
    assert [record.name for record in caplog.records] == ["worldseq.history"]
    assert PASSWORD not in caplog.text


@pytest.mark.slow
def test_the_command_exits_with_one_warning_while_the_database_never_answers(postgres, tmp_path):
    arguments = "eval --agent idle --task distributor --seeds 1 --out out"
    endless = {"WORLDSEQ_DATABASE_URL": os.environ["WORLDSEQ_DATABASE_URL"] + "&connect_timeout=0"}
    with postgres.hanging():
        done = subprocess.run(
            [*WORLDSEQ, *arguments.split()],
            cwd=tmp_path,
            env=os.environ | endless,
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert (done.returncode, done.stderr.count("Warning")) == (0, 1)
    assert ResultsFolder(tmp_path / "out").finalized


@pytest.mark.parametrize("variable", ["WORLDSEQ_DATABASE_URL", "WORLDSEQ_DATABASE_PORT"])
def test_a_mistyped_setting_costs_a_warning_and_not_the_run(
    tmp_path, monkeypatch, caplog, variable
):
    monkeypatch.setenv(variable, "nonsense")
    assert evaluate(tmp_path / "out").finished
    assert variable in caplog.text


def test_a_runner_imports_scipy_and_sqlalchemy_late_and_alembic_only_to_migrate():
    open_history()
    program = """
import sys, worldseq.api.evaluation
assert not {"scipy", "sqlalchemy"} & sys.modules.keys()
from campaigns.history.progress import ProgressWriter, RunRecord
with ProgressWriter(RunRecord(id="x", kind="audit", name="x", path="x"), dashboard=True): pass
assert "sqlalchemy" in sys.modules and "alembic" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path.home())
