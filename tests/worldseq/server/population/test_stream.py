import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.support.population_service import gated
from tests.support.processes import descendants
from tests.worldseq.server.population.calling import ended, frames, held, start, streamed


def test_a_finished_run_is_replayed_in_order(http, run, log):
    assert http.get(f"{run}/stream").headers["content-type"].startswith("text/event-stream")
    done = "done", {"runId": "finished:0", "status": "succeeded"}
    assert streamed(http, run) == [*(("event", event) for event in log), done]
    assert streamed(http, run, after=99) == [*(("event", event) for event in log[100:]), done]


def test_clients_that_join_a_live_run_at_any_time_miss_and_repeat_nothing(http, tmp_path):
    path = start(http, "live", gated(opens=tmp_path / "open"), ticks=60)
    with ThreadPoolExecutor(8) as threads:
        others = [threads.submit(streamed, http, path)]  # before the first event
        held(http, path)
        summary = http.get(path).json()
        assert summary["progress"] == {"tick": 2, "ticks": 60, "status": "running"}
        assert "result" not in summary
        with http.stream("GET", f"{path}/stream") as response:
            news = (frame for frame in frames(response.iter_lines()) if frame[0])
            early = list(islice(news, 60))  # arrives while the run is held
            (tmp_path / "open").touch()
            for _ in range(4):
                others.append(threads.submit(streamed, http, path))
                early += islice(news, 100)
            *events, done = early + list(news)
    result = ended(http, path)["result"]
    assert [event["t"]["seq"] for _, event in events] == list(range(result["events"]))
    assert done == ("done", {"runId": "live:0", "status": "succeeded"})
    assert all(other.result() == [*events, done] for other in others)


@pytest.mark.long
def test_a_slow_tick_brings_a_keepalive_and_a_killed_run_ends_in_done(api, http, tmp_path):
    others = descendants(api.process.pid)
    path = start(http, "slow", gated(opens=tmp_path / "never"))
    held(http, path)
    with http.stream("GET", f"{path}/stream") as response:
        news = frames(response.iter_lines())
        assert next(text for name, text in news if name is None) == ": keepalive"
        children = descendants(api.process.pid).items()
        (worker,) = (pid for pid, line in children if pid not in others and "worker" in line)
        os.kill(worker, signal.SIGKILL)
        assert list(news)[-1] == ("done", {"runId": "slow:0", "status": "failed"})
    assert http.get(path).json()["progress"] == {"tick": 2, "ticks": 6, "status": "failed"}


@pytest.mark.parametrize(
    ("damage", "status"),
    [
        (lambda folder: min((folder / "events").iterdir()).write_text("broken"), "succeeded"),
        (lambda folder: max((folder / "events").iterdir()).unlink(), "succeeded"),
        (lambda folder: shutil.rmtree(folder / "events"), "succeeded"),
        (lambda folder: (folder / "run.json").write_text("{"), "failed"),
    ],
)
def test_a_log_that_cannot_be_read_still_ends_in_done(http, copy, damage, status):
    folder, path = copy
    damage(folder)
    assert streamed(http, path) == [("done", {"runId": f"{folder.name}:0", "status": status})]
