import subprocess
import sys

import pytest

from campaigns.runtime.tether import Tether
from flows.launch import prefect_environment
from tests.support.agents import endpoint, process_agent
from tests.support.in_process import in_process  # noqa: F401
from tests.support.manual import blocks
from tests.support.nights import pinned, plant_a_regression, write_configuration
from tests.support.prefect_api import PREFECT, ask, ended
from tests.support.processes import eventually


@pytest.mark.long
@pytest.mark.usefixtures("in_process")
def test_a_regression_fails_the_command_and_the_flow_run(with_prefect, tmp_path, cli):
    config, files = plant_a_regression(tmp_path, "<b>cli</b>"), tmp_path / "ci"
    summaries = "--markdown", files / "summary.md", "--junit", files / "junit.xml"
    outcome = cli("nightly", "run", config, "--json", *summaries)
    assert (outcome.code, outcome.json["agents"]["mine"]["regression"]["finding"]) == (1, "drop")
    assert "The night failed. Regression: mine. mine: A drop of " in outcome.err
    for name in ("summary.md", "junit.xml"):
        kept = tmp_path / "results/nights" / outcome.json["night"] / name
        assert "A drop of " in kept.read_text() == (files / name).read_text()
    artifact = ask("artifacts/nightly-b-cli-b/latest")
    assert artifact["data"].startswith(r"# \<b\>cli\</b\>")
    assert ended(artifact["flow_run_id"])["state_type"] == "FAILED"


def test_a_schedule_needs_a_server_that_stays_up(tmp_path, cli):
    outcome = cli("nightly", "deploy", write_configuration(tmp_path, {"a": "idle"}))
    assert outcome.code == 2 and "PREFECT_API_URL" in outcome.err


@pytest.mark.slow
def test_a_users_own_file_runs_on_its_schedule_and_its_crashes_reach_a_webhook(
    with_prefect, tmp_path, cli, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    pinned(
        tmp_path, {"mine": process_agent(tmp_path / "agent")}, name="My agents/main", scenarios=8
    )
    process_agent(tmp_path / "agent", "crash")
    deploy = "nightly", "deploy", "nightly.yaml", "--pool", "own"
    for flag, wrong in (("--cron", "nightly"), ("--timezone", "Mars/Olympus")):
        refused = cli(*deploy, flag, wrong)
        assert refused.code == 2 and refused.err.startswith(flag), refused.err
    assert "--pool own" in cli(*deploy).out
    assert cli(*deploy, "--cron", "* * * * *", "--json").json["name"].endswith("/my-agents-main")
    deployment = ask("deployments/name/worldseq-nightly/my-agents-main")
    assert [each["schedule"]["cron"] for each in deployment["schedules"]] == ["* * * * *"]

    (recipe,) = (text for language, _, text in blocks("docs/nightly.md") if language == "python")
    worker, tether = "worker start --pool own --type process --install-policy never", Tether()
    with endpoint() as webhook:
        environment = prefect_environment() | {"WEBHOOK_URL": webhook.url}
        subprocess.run([sys.executable, "-c", recipe], env=environment, check=True)
        try:
            tether.start(
                [*PREFECT, *worker.split()], stdin=subprocess.DEVNULL, env=environment, cwd="/"
            )
            said = eventually(lambda: webhook.received, "a scheduled night fails", 600)[0][2][
                "text"
            ]
        finally:
            tether.cut()
            for kind in (f"deployments/{deployment['id']}", "work_pools/own"):
                ask(kind, method="DELETE")
            for automation in ask("automations/filter", {"limit": 9}):
                ask(f"automations/{automation['id']}", method="DELETE")
    assert "Agent failures: mine. mine: The agent failed in 5 of 5 episodes, against 0 of 8" in said
