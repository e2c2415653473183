"""Real Harbor tasks in Docker, played by Harbor's own agent against loopback models."""

import io
import os
import tarfile
import time

import pytest

import worldseq
from campaigns.comparison.reports.recomputing import verify_revealed
from campaigns.comparison.reports.reveal import reveal
from campaigns.runtime.options import DEFAULT_OPTIONS
from simulator.kernel.errors import IncompleteRunError, VerificationError
from tests.support.campaigns import reopened
from tests.support.harbor import harbors_command
from tests.support.harnesses import play, report, start_playing, write_plan
from tests.support.images import engine
from tests.support.providers import faults
from tests.support.quizzes import QuizModels, harbor_tasks, is_right

pytestmark = pytest.mark.slow

KEY, NUMBERS = "loopback-key", (1, 6, 7, 16, 17)
TERMINUS = {"harbor": "./chores", "agent": "terminus-2", "args": {"record_terminal_session": False}}


@pytest.fixture
def image(tmp_path, monkeypatch):
    harbor = harbors_command("harbor")
    path = os.pathsep.join([os.environ["PATH"], str(harbor["args"][0].parent)])
    for name, value in (harbor["env"] | {"PATH": path, "QUIZ": KEY}).items():
        monkeypatch.setenv(name, value)
    with harbor_tasks(tmp_path / "chores", NUMBERS) as tag:
        yield tag


def scores(campaign, policy):
    folder = campaign.results[policy]
    return {folder.order[r.case.scenario]: r.result.value for r in folder.records() if r.result}


def test_a_race_survives_a_kill_and_an_outage_and_is_recomputed(tmp_path, image):
    stall = faults.always(faults.stall_before_headers(), start=5)  # a trial makes two calls
    with QuizModels(faults=stall) as models:
        plan = write_plan(tmp_path, TERMINUS, models.policies("openai-chat"), stopping="sequential")
        with start_playing(plan) as killed:
            while len(models.bill) < 5:
                assert killed.poll() is None
                time.sleep(0.2)
            killed.kill()
        time.sleep(1)

        models.faults = faults.always(faults.answering(401, {"error": {"message": f"Bad {KEY}"}}))
        refused = r"The key was refused, on item .* AuthenticationError"
        with pytest.raises(IncompleteRunError, match=refused):
            play(plan, workers=6)
        assert [len(scores(reopened(tmp_path), p)) for p in ("good", "poor")] == [2, 0]
        with engine() as client:
            assert not client.containers.list(all=True, filters={"ancestor": image})

        models.faults = faults.never
        test = tmp_path / "chores/q7/tests/test.sh"
        test.write_text((honest := test.read_text()) + "echo 1 > /logs/verifier/reward.txt\n")
        with pytest.raises(VerificationError, match="its items have changed"):
            play(plan)
        test.write_text(honest)
        campaign = play(plan, workers=6)

    assert len(models.bill.answered) == 2 * 10
    for policy in ("good", "poor"):
        assert scores(campaign, policy) == {f"q{n}": is_right(policy, n) for n in NUMBERS}
    written, billed = report(campaign), models.bill.answered.total
    assert written.bill.tokens == billed.input + billed.output
    assert (written.claims[0].wins.wins, written.harness.kind) == (4, "harbor")
    assert verify_revealed(campaign.public, reveal(campaign), DEFAULT_OPTIONS).recorded == 10
    trial = (campaign.folder / "revealed/logs/case-1/trial.tar.gz").read_bytes()
    with tarfile.open(fileobj=io.BytesIO(trial)) as archive:
        assert any(name.endswith("agent/trajectory.json") for name in archive.getnames())
        kept = [archive.extractfile(member).read() for member in archive]
    kept += [path.read_bytes() for path in campaign.folder.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in data for data in kept)
    assert worldseq.verify_results(campaign.folder).assurance == "recorded"


def test_a_race_needs_no_plan(cli, tmp_path, image, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with QuizModels() as models:
        raced = cli(
            *("race", "good", "poor", "--base-url", models.url, "--api-key-env", "QUIZ"),
            *("--harbor", "./chores", "--harness-agent", "terminus-2", "--score", "reward"),
            *("--workers", 6, "--out", "race", "--json"),
        )
    assert raced.code == 0, raced.err
    report = worldseq.read_report(tmp_path / "race/public")
    assert (report.harness.kind, report.claims[0].wins.wins) == ("harbor", 4)
    assert len(models.bill.answered) == 2 * 10
