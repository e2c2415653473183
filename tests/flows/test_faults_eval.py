"""`eval` under faults: nothing is lost, nothing is done twice, and nothing is left running."""

import random
import signal

import pytest

import worldseq
from tests.support import drills
from tests.support.drills import Command
from verification.folder import ResultsFolder
from verification.formats.attempts import LOG

SEEDS = 4


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    agent = drills.holding_agent(folder / "agent")
    results = worldseq.evaluate(
        agent, tasks=["distributor"], seeds=SEEDS, out=folder / "run", dashboard=False
    )
    return list(results.episodes.trajectory_sha256)


class Drill:
    def __init__(self, folder, out, seed):
        self.agent, self.out, self.chance = folder / "agent", out, random.Random(seed)
        self.arguments = ["eval", "--agent", drills.holding_agent(self.agent), "--out", out]
        self.arguments += ["--task", "distributor", "--seeds", SEEDS, "--workers", 2]
        drills.hold(self.agent)

    def await_moment(self, command):
        drills.await_moment(command, self.out / LOG, self.agent, self.chance)

    def statuses(self):
        return [attempt.status for attempt in drills.attempts_in(self.out / LOG)]

    def resumes(self, cli, undisturbed, cut_off_as="interrupted"):
        drills.release(self.agent)
        sealed = drills.sealed_in(self.out)
        resumed = cli(*self.arguments, "--resume")
        assert resumed.code == 0, resumed.err
        assert sealed and sealed.items() <= drills.sealed_in(self.out).items()
        assert worldseq.verify_results(self.out).episodes == SEEDS
        records = ResultsFolder(self.out).records()
        assert [record.result.trajectory_sha256 for record in records] == undisturbed
        earlier = [attempt.status for record in records for attempt in record.attempts[:-1]]
        assert set(earlier) == {cut_off_as}
        assert SEEDS <= drills.episodes_played(self.agent) <= SEEDS + len(earlier)


@pytest.fixture
def drill(tmp_path, request):
    return Drill(tmp_path, tmp_path / "run", request.node.name)


@pytest.mark.long
def test_a_killed_runner_loses_nothing(drill, cli, undisturbed):
    with Command(*drill.arguments) as command:
        drill.await_moment(command)
        command.process.kill()
        command.ends(-signal.SIGKILL)
    drill.resumes(cli, undisturbed)


@pytest.mark.long
def test_ctrl_c_records_the_interruptions_at_once(drill, cli, undisturbed):
    with Command(*drill.arguments) as command:
        drill.await_moment(command)
        command.press_ctrl_c()
        command.ends(1, "add --resume")
    assert "interrupted" in drill.statuses() and "running" not in drill.statuses()
    drill.resumes(cli, undisturbed)


@pytest.mark.slow
def test_a_killed_worker_is_replaced(drill, cli, undisturbed):
    with Command(*drill.arguments) as command:
        drill.await_moment(command)
        command.kill("runtime.worker")
        command.ends(0)
    drill.resumes(cli, undisturbed, "infrastructure_failed")


@pytest.mark.slow
@pytest.mark.parametrize("spare", [0, 8192])
def test_a_full_disk_stops_the_run(tmp_path, cli, undisturbed, spare):
    with drills.small_disk(tmp_path / "disk") as disk:
        drill = Drill(tmp_path, disk.path / "run", spare)
        with Command(*drill.arguments) as command:
            drill.await_moment(command)
            disk.fill(command, spare)
            drills.release(drill.agent)
            command.ends(1, "The disk is full")
        disk.free()
        drill.resumes(cli, undisturbed)
