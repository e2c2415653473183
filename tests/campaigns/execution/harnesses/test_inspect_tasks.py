"""Real Inspect tasks, against loopback models that speak the providers' own formats."""

import json
import os
import re
import shutil
import signal
import subprocess
import time

import pytest

import worldseq
from campaigns.comparison.plans.checking import draft_plan
from simulator.kernel.errors import IncompleteRunError, InputError, VerificationError
from tests.support.campaigns import reopened, run
from tests.support.commands import WORLDSEQ
from tests.support.harnesses import play, write_plan
from tests.support.providers import faults
from tests.support.quizzes import INSPECT_TASK, QuizModels, is_right

pytestmark = pytest.mark.slow

KEY = "loopback-key"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZ", KEY)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
    (tmp_path / "doubling.py").write_text(INSPECT_TASK)
    return tmp_path


def task(**args):
    return {"inspect": "./doubling.py", "args": args}


def scores(campaign, policy):
    folder = campaign.results[policy]
    played = (record for record in folder.records() if record.result)
    return {int(folder.order[r.case.scenario]): r.result.value for r in played}


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_race_on_500_items_stops_early_survives_a_kill_and_is_recomputed(
    project, with_prefect, cli
):
    out = project / "race"
    with QuizModels(faults=faults.always(faults.stall_before_headers(), start=31)) as models:
        plan = write_plan(project, task(items=500), models.policies())
        race = ["race", plan, "--out", out, "--workers", 4]
        with subprocess.Popen([*WORLDSEQ, *map(str, race)]) as killed:
            while len(models.bill) < 31 or _logged(out) < 30:
                assert killed.poll() is None
                time.sleep(0.2)
            killed.send_signal(signal.SIGKILL)
        time.sleep(1)
        models.faults = faults.never
        resumed = cli(*race, "--json")
    assert resumed.code == 0, resumed.err
    report = worldseq.read_report(out / "public")
    assert (report.answer.best, report.race.ended, report.race.most_rounds) == ("good", "goal", 500)
    assert report.race.rounds < 400
    assert report.attempts.interrupted > 0
    assert not models.bill.repeats()
    assert len(models.bill.answered) == report.bill.own.episodes
    billed = models.bill.answered.total
    assert report.bill.tokens == billed.input + billed.output
    assert report.bill.cost == pytest.approx((billed.input + 4 * billed.output) / 1e6)
    assert re.fullmatch(r"Inspect \d\S+", report.harness.tool)
    assert (report.harness.task, report.harness.task_version) == ("doubling", "3")

    loads = (project / "loaded.log").read_text()
    assert cli("campaign", "reveal", out).code == 0
    trusted = f"{os.environ['WORLDSEQ_HOME']}/keys/public.pem"
    check = ["report", "verify", out / "public", "--trusted-key", trusted, "--revealed"]
    verified = cli(*check, out / "revealed")
    assert verified.code == 0, verified.err
    assert cli("results", "verify", out).code == 0
    assert (project / "loaded.log").read_text() == loads
    assert KEY.encode() not in stored(out)

    log = shutil.copytree(out / "revealed", project / "edited") / "logs/case-1/inspect.json"
    content = json.loads(log.read_text())
    content["samples"][0]["scores"]["match"]["value"] = "P"
    log.write_text(json.dumps(content))
    assert "is not the log that its episode sealed" in cli(*check, project / "edited").err
    log.unlink()
    assert "case-1/inspect.json is missing" in cli(*check, project / "edited").err


def _logged(out):
    kept = out.glob("private/*/attachments/*/inspect.json")
    return len([*kept, *out.glob("private/*/batches/*/[0-9]*.json")])


_NO_CREDIT = {"error": {"message": "Your credit balance is too low to access the API."}}


@pytest.mark.parametrize(
    ("fault", "args"),
    [
        (faults.UNAVAILABLE, {}),
        (faults.RESET, {}),
        (faults.answering(400, _NO_CREDIT), {}),
        (faults.answering(401, {"error": {"message": f"Wrong key: {KEY}"}}), {"swallows": True}),
    ],
    ids=["503", "reset", "no-credit", "key-echoed-and-error-swallowed"],
)
def test_a_providers_outage_stops_the_run_and_is_no_wrong_answer(project, fault, args):
    with QuizModels(faults=faults.always(fault, start=5)) as models:
        plan = write_plan(project, task(**args), models.policies())
        cause = "The key was refused" if args else "An outage"
        with pytest.raises(IncompleteRunError, match=f"good: {cause}, on item") as stop:
            play(plan, max_wait=0)
        assert len(scores(reopened(project), "good")) == 4
        assert len(models.bill) <= 4 + 3  # the other items were not begun
        assert KEY.encode() not in stored(project / "campaign") + str(stop.value).encode()
        if fault is not faults.UNAVAILABLE:  # resuming is the same after any of them
            return
        models.faults = faults.never
        campaign = run(reopened(project), workers=4)
    for policy in ("good", "poor"):
        assert scores(campaign, policy) == {n: is_right(policy, n) for n in range(12)}
    assert not models.bill.repeats()


def test_a_server_that_wants_a_key_says_where_to_name_it(project):
    with QuizModels() as models:
        plan = write_plan(project, task(), models.policies(api_key_env=None))
        with pytest.raises(IncompleteRunError, match=r"wants a key.*as api_key_env"):
            play(plan, max_wait=0)


def test_a_time_limit_that_ends_the_wait_for_a_provider_is_an_outage_too(project):
    with QuizModels(faults=faults.always(faults.UNAVAILABLE)) as models:
        plan = write_plan(project, task(limits={"time_limit": 10}), models.policies())
        with pytest.raises(IncompleteRunError, match="An outage"):
            play(plan)
    assert not scores(reopened(project), "good")


@pytest.mark.parametrize("limits", [{"token_limit": 1}, {"time_limit": 3}], ids=["tokens", "time"])
def test_a_limit_of_the_tasks_own_is_no_outage(project, limits):
    with QuizModels(latency=6 * ("time_limit" in limits)) as models:
        campaign = play(
            write_plan(project, task(items=2, limits=limits), models.policies()), workers=4
        )
    assert scores(campaign, "good") == {0: 0, 1: 0}


def test_an_items_own_error_and_a_request_that_is_refused_count_against_the_policy(project):
    invalid = faults.answering(400, {"error": {"message": "Invalid image in messages[0]"}})
    too_long = faults.answering(
        400, {"error": {"message": "maximum context length", "code": "context_length_exceeded"}}
    )
    with QuizModels(faults=faults.at({2: invalid, 3: too_long})) as models:
        plan = write_plan(project, task(breaks_on=1), models.policies())
        campaign = play(plan)
    episodes = worldseq.open_results(campaign.folder).episodes
    assert episodes.groupby("policy").failure.count().to_dict() == {"good": 2, "poor": 1}
    assert scores(campaign, "poor")[1] == 0
    assert all(len(record.attempts) == 1 for record in campaign.results["good"].records())


def test_a_model_and_its_options_reach_each_provider(project):
    (project / "terse.md").write_text("Answer with a number.")
    options = {"prompt": "terse.md", "max_output_tokens": 777, "args": {"verb": "Twice"}}
    with (
        QuizModels("anthropic") as anthropic,
        QuizModels("gemini") as google,
        QuizModels("azure") as azure,
    ):
        endpoints = {"anthropic": anthropic, "google": google, "azure": azure}
        policies = {p: models.policies(p, **options)["poor"] for p, models in endpoints.items()}
        policies["azure"]["base_url"] = (
            f"http://127.0.0.1:{azure.server_port}?api-version=2024-10-21"
        )
        campaign = play(write_plan(project, task(items=7), policies), workers=3)
    assert KEY.encode() not in stored(campaign.folder)
    for provider, models in endpoints.items():
        assert sum(scores(campaign, provider).values()) == 6
        sent = (b"Answer with a number.", b"777", b"Twice")
        assert [all(part in entry.body for part in sent) for entry in models.bill] == [True] * 7


def test_the_usual_key_is_not_sent_to_a_base_url(project, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with QuizModels() as models, pytest.raises(IncompleteRunError, match="401"):
        play(write_plan(project, task(), models.policies("openai", api_key_env=None)))
    assert {entry.headers["authorization"] for entry in models.bill} == {"Bearer none"}


def test_a_dataset_that_changes_outside_the_registered_files_is_refused(project, monkeypatch):
    source = INSPECT_TASK.replace("{verb} {n}", "{os.environ['VERB']} {n}")
    (project / "doubling.py").write_text(source)
    monkeypatch.setenv("VERB", "Double")
    with QuizModels() as models:
        plan = write_plan(project, task(), models.policies())
        worldseq.register_campaign(plan, out=project / "campaign", control=project / "control.json")
        monkeypatch.setenv("VERB", "Halve")
        with pytest.raises(VerificationError, match="its items have changed"):
            play(plan)
        with pytest.raises(IncompleteRunError, match="is not the one that was registered"):
            run(reopened(project))
    assert not models.bill


def test_a_policys_own_arguments_cannot_swap_the_items(project):
    with QuizModels() as models:
        plan = write_plan(project, task(), models.policies(args={"factor": 3}))
        with pytest.raises(IncompleteRunError, match="has another target"):
            play(plan)
    assert not models.bill


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("import os", "import torchh", r"No module named 'torchh' \(in doubling.py, line 2\)"),
        ("@task", "@task\ndef other(): return Task()\n@task", "Name one, as doubling.py@TASK"),
        ("=match(numeric=True)", "=[match(), match()]", "Add score: one of match, match1"),
    ],
    ids=["import", "two-tasks", "two-scorers"],
)
def test_a_task_that_cannot_be_raced_is_refused_with_the_cause(project, old, new, said):
    (project / "doubling.py").write_text(INSPECT_TASK.replace(old, new))
    with pytest.raises(InputError, match=said):
        draft_plan(write_plan(project, task()))
