"""A model's `eval` under kills, Ctrl-C and a full disk: no logged call is made twice."""

import json
import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress

import pytest

import worldseq
from tests.support import drills, model_runs
from tests.support.drills import Command
from tests.support.model_runs import fickle_endpoint, model_key  # noqa: F401
from tests.support.processes import eventually
from verification.folder import ResultsFolder


class Drill:
    """One run, which is started again and again."""

    def __init__(self, endpoint, out, tasks, seeds, workers):
        self.endpoint, self.out, self.logged = endpoint, out, set()
        self.arguments = ["eval", *model_runs.flags(endpoint), "--out", out, "--seeds", seeds]
        self.arguments += ["--workers", workers, "--no-dashboard", "--resume"]
        self.arguments += [part for task in tasks for part in ("--task", task)]

    def await_calls(self, command, calls):
        """Whether the run is still going after so many more calls."""
        until = len(self.endpoint.bill) + calls
        eventually(
            lambda: len(self.endpoint.bill) >= until or command.process.poll() is not None,
            "the model is called",
            600,
        )
        return command.process.poll() is None

    def strike(self, command, fault, chance):
        if fault == "worker":
            with suppress(IndexError, ProcessLookupError):  # there may be none just now
                os.kill(chance.choice([*command.processes("runtime.worker")]), signal.SIGKILL)
                return True
            return False
        if fault == "kill":
            command.process.kill()
        else:
            os.killpg(command.process.pid, signal.SIGINT)
        said = command.process.communicate(timeout=300)[1]
        eventually(lambda: not command.processes(), "all its processes end", 60)
        assert "Unexpected" not in said and "restore it" not in said, said
        self.note_logged_calls()
        return command.process.returncode != 0

    def note_logged_calls(self):
        for path in self.out.glob("steps/*.jsonl"):
            header, *entries = map(json.loads, path.read_bytes().split(b"\n")[:-1])
            answered = (entry["call"] for entry in entries if entry.get("completion"))
            self.logged |= {(header["case_id"], call["number"]) for call in answered}

    def finish(self, unbroken):
        with Command(*self.arguments) as command:
            command.ends(0)
        folder = ResultsFolder(self.out)
        assert model_runs.trajectories(folder) == unbroken
        assert model_runs.statuses(folder) == [["completed"]] * len(unbroken)
        calls = model_runs.calls_by_case(folder)
        assert all(calls[case][number - 1].finish_reason for case, number in self.logged)
        assert not (self.out / "steps").exists()
        return folder, *model_runs.reconcile(self.endpoint, folder)


def unbroken_run(out, days, **options):
    with fickle_endpoint(days) as endpoint:
        folder = model_runs.evaluate(model_runs.entrant(endpoint), out, **options)
    return model_runs.trajectories(folder)


@pytest.mark.long
def test_after_a_kill_and_ctrl_c_no_logged_call_is_made_twice(tmp_path):
    unbroken = unbroken_run(tmp_path / "unbroken", 30, seeds=1)
    with fickle_endpoint(30, latency=0.1) as endpoint:
        drill = Drill(endpoint, tmp_path / "run", ["saas"], seeds=1, workers=1)
        for fault in ("kill", "ctrl-c"):
            with Command(*drill.arguments) as command:
                assert drill.await_calls(command, 3) and drill.strike(command, fault, None)
        folder, bill, _ = drill.finish(unbroken)
    assert drill.logged and bill.lost_calls <= 2
    assert model_runs.causes(folder) == {"kill": 1, "interrupt": 1}


@pytest.mark.slow
def test_200_kills_and_ctrl_cs_change_no_trajectory_and_repeat_no_logged_call(tmp_path):
    tasks, workers = ["distributor", "manufacturer", "saas", "support"], 6
    unbroken = unbroken_run(tmp_path / "unbroken", 14, tasks=tasks, seeds=3, workers=2)
    chance, struck, found = random.Random(14), Counter(), Counter()
    while struck.total() < 200:
        with fickle_endpoint(14, latency=0.25) as endpoint:
            drill = Drill(endpoint, tmp_path / f"run-{struck.total()}", tasks, 3, workers)
            while struck.total() < 200 and not (drill.out / "manifest.json").exists():
                with Command(*drill.arguments) as command:
                    last = chance.choice(["kill", "ctrl-c"])
                    if chance.random() < 0.2:  # while it takes stock, or replays
                        eventually(
                            lambda c=command: (
                                c.processes("runtime.worker") or c.process.poll() is not None
                            ),
                            "a worker starts",
                        )
                        time.sleep(chance.uniform(0, 0.3))
                        if command.process.poll() is None:
                            struck[f"{last} at the start"] += drill.strike(command, last, chance)
                        continue
                    for fault in [*["worker"] * chance.randint(0, 2), last]:
                        if struck.total() < 200 and drill.await_calls(
                            command, chance.randint(1, 7)
                        ):
                            time.sleep(chance.uniform(0, 0.3))
                            struck[fault] += drill.strike(command, fault, chance)
            folder, bill, surplus = drill.finish(unbroken)
        worldseq.verify_results(folder.path)
        found.update(
            episodes=len(unbroken),
            answered=bill.calls - bill.lost_calls,
            reported_lost=bill.lost_calls,
            billed_twice=len(surplus),
            cost=bill.cost,
            endpoint_cost=model_runs.cost_at(endpoint),
            lost_cost=bill.lost.cost,
            suspensions=model_runs.causes(folder).total(),
        )
        print(dict(struck), dict(found), flush=True)
    assert 0 < found["billed_twice"] <= found["reported_lost"] <= 200 * workers


@pytest.mark.slow
@pytest.mark.parametrize("spare", [0, 8192])
def test_a_full_disk_suspends_and_resumes(tmp_path, spare):
    unbroken = unbroken_run(tmp_path / "unbroken", 14, seeds=3)
    with drills.small_disk(tmp_path / "disk") as disk, fickle_endpoint(14, latency=0.1) as endpoint:
        drill = Drill(endpoint, disk.path / "run", ["saas"], seeds=3, workers=3)
        with Command(*drill.arguments) as command:
            assert drill.await_calls(command, 12)
            disk.fill(command, spare)
            command.ends(1, "The disk is full")
        drill.note_logged_calls()
        disk.free()
        folder, bill, _ = drill.finish(unbroken)
        assert drill.logged and bill.lost_calls <= 3
        # A runner that cannot even write why it stopped leaves what a killed one does.
        assert model_runs.causes(folder).keys() <= {"disk", "kill"}
