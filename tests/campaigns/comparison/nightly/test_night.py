import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

import worldseq
from campaigns.comparison.nightly import bulletin
from campaigns.comparison.nightly import night as nights
from campaigns.comparison.nightly.configuration import Nightly
from campaigns.comparison.nightly.records import read_nights, read_pins
from campaigns.execution import run as running
from campaigns.history.store import open_history
from campaigns.runtime.errors import PrefectError
from flows.verdicts import of_night
from simulator.catalog import open_catalog
from simulator.kernel.errors import InputError
from tests.support.agents import endpoint, remote_agent
from tests.support.network import free_port
from tests.support.nights import findings, pinned, release, run_night, write_configuration
from verification import identity
from verification.checks import replay
from verification.folder import ResultsFolder
from worldseq.api.nightly import pin_baselines

pytestmark = pytest.mark.usefixtures("in_process")

ROOT = Path(__file__).parents[4]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))


def test_a_regression_fails_every_night_until_someone_pins_it(tmp_path, cli):
    config = write_configuration(tmp_path, {"mine": release(tmp_path, "tuned")})
    first = run_night(config)
    assert first.failed
    assert f"worldseq nightly pin {config} --agent mine" in first.agents["mine"].regression.reason
    assert cli("nightly", "pin", config).code == 0
    shutil.rmtree(tmp_path / "results" / "nights")
    assert not run_night(config).failed

    release(tmp_path, "max-price")
    for _ in range(2):
        record = run_night(config)
        assert (record.failed, findings(record)) == (True, {"mine": "drop"})
    mine = record.agents["mine"]
    drop = mine.baseline.score.mean_value - mine.score.mean_value
    assert mine.regression.drop == pytest.approx(drop)
    assert mine.regression.smallest_detectable_drop > 0.02
    assert "`worldseq compare` finds it descriptive (p = " in bulletin.remarks(record)[1]
    history = open_history()
    latest = history.runs(kind="nightly").runs[0]
    assert json.loads(Path(latest.path, "progress.json").read_text())["status"] == latest.status
    assert (latest.status, latest.summary) == ("failed", record.as_json())
    assert history.run(mine.run_id).status == "completed"
    status = cli("nightly", "status", config, "--json").json
    assert [night["failed"] for night in status["nights"]] == [True, True, False]
    assert "Regression: mine." in cli("nightly", "status", config).out

    assert pin_baselines(config)["mine"].score == mine.score


def test_a_baseline_outlives_a_new_identity_and_a_changed_control(tmp_path, monkeypatch):
    config = pinned(tmp_path, {"tuned": "tuned"})
    upgraded = identity.installation().model_copy(update={"simulator": "1" * 64, "python": "4"})
    monkeypatch.setattr(identity, "installation", lambda: upgraded)
    controls = open_catalog().task("manufacturer").controls
    monkeypatch.setitem(controls, "tuned", controls["idle"])
    regression = run_night(config).agents["tuned"].regression
    assert regression.finding != "cannot_compare"
    assert regression.drop > 0


def test_a_baseline_that_no_longer_replays_cannot_be_compared_with(tmp_path, monkeypatch):
    config = pinned(tmp_path, {"idle": "idle"})
    luck = replay.Luck
    monkeypatch.setattr(replay, "Luck", lambda seed: luck(seed[::-1]))  # only journals' replay
    idle = run_night(config).agents["idle"]
    assert idle.score is not None
    assert idle.regression.finding == "cannot_compare"
    assert "no longer stands" in idle.regression.reason


@pytest.mark.slow
def test_a_swapped_baseline_or_other_scenarios_cannot_be_compared_with(tmp_path):
    config = pinned(tmp_path, {"a": "idle", "b": "tuned"})
    a, b = (tmp_path / "results" / pin.folder for pin in read_pins(tmp_path / "results").values())
    shutil.rmtree(b)
    shutil.copytree(a, b)
    assert findings(run_night(config)) == {"a": "no_drop", "b": "cannot_compare"}
    config = write_configuration(tmp_path, {"a": "idle"}, scenarios=3)
    assert "played 2 scenarios" in run_night(config).agents["a"].regression.reason


def test_one_agents_outage_does_not_hide_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_FIRST_BACK_OFF", 0)
    pinned(tmp_path, {"fine": "idle"})
    down = remote_agent(tmp_path / "down", f"http://127.0.0.1:{free_port()}/step")
    agents = {"down": down, "gone": "missing.json", "fine": "idle"}
    config = write_configuration(tmp_path, agents, scenarios=2)
    record = run_night(config)
    assert record.verdict == "Cannot compare: down, gone."
    assert "could not be reached" in record.agents["down"].regression.reason
    assert record.agents["fine"].regression.alpha == pytest.approx(0.01 / 3)
    with pytest.raises(InputError, match="no verified results of down"):
        pin_baselines(config)
    assert list(pin_baselines(config, agents=["fine"])) == ["fine"]


def test_the_cap_counts_all_agents_together(tmp_path):
    """An episode costs 600 and could cost 1,000, so the cap has room for three in all."""
    usage = (
        '{"calls": [{"tool": "wait", "arguments": {"days": 365}}], "usage": {"input_tokens": %d}}'
    )
    with endpoint(lambda step: usage % (0 if step["step"] else 600_000)) as server:
        agent = remote_agent(tmp_path / "agent", server.url, price={"input": 1000, "output": 0})
        agents = {"first": agent, "second": agent, "free": "idle"}
        record = run_night(write_configuration(tmp_path, agents, scenarios=2, max_cost=2500))
    assert record.cost == pytest.approx(1800)
    assert [bool(agent.score) for agent in record.agents.values()] == [True, False, True]
    assert "the night's cap" in record.agents["second"].regression.reason


@pytest.mark.parametrize(
    "change", [None, *(pytest.param(c, marks=pytest.mark.slow) for c in ("agent", "day"))]
)
def test_an_interrupted_night_resumes_unless_it_is_old_or_changed(tmp_path, monkeypatch, change):
    config = write_configuration(
        tmp_path, {"a": release(tmp_path, "idle"), "b": "idle"}, scenarios=2
    )
    with pytest.raises(KeyboardInterrupt):
        run_night(config, interrupt_at="b")
    (cut,) = (tmp_path / "results" / "nights").iterdir()
    played = ResultsFolder(cut / "agents" / "a").records()
    if change == "agent":
        release(tmp_path, "tuned")
    if change == "day":
        tomorrow = nights.now() + timedelta(days=1)
        monkeypatch.setattr(nights, "now", lambda: tomorrow)
    assert (run_night(config).night == cut.name) == (change is None)
    assert ResultsFolder(cut / "agents" / "a").records() == played


def test_any_public_results_of_the_same_scenarios_can_be_pinned(tmp_path, cli):
    config = write_configuration(tmp_path, {"a": "idle", "b": "idle"}, scenarios=2)
    for name, first in (("same", 0), ("other", 5)):
        worldseq.evaluate(
            "idle", tasks="manufacturer", seeds=2, first_seed=first, out=tmp_path / name
        )
    for arguments, message in (
        ((), "no night to pin from"),
        (("--results", tmp_path / "same"), "Name it with --agent"),
        (("--results", tmp_path / "other", "--agent", "a"), "from number 5"),
        (("--results", tmp_path, "--agent", "a"), "not a results folder"),
        (("--agent", "c"), "has no agent 'c'"),
    ):
        outcome = cli("nightly", "pin", config, *arguments)
        assert (outcome.code, message in outcome.err) == (2, True)
    assert cli("nightly", "pin", config, "--results", tmp_path / "same", "--agent", "a").code == 0
    assert findings(run_night(config)) == {"a": "no_drop", "b": "cannot_compare"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tolerence": 1}, "Did you mean tolerance?"),
        ({"scenarios": 1}, "scenarios: should be greater than or equal to 2"),
        ({"limits": {"cost_raise": 1}}, "Did you mean cost_rise?"),
        ({"limits": {"ruin_rise": 5}}, "limits.ruin_rise: should be less than or equal to 1"),
        ({"schema_version": 2}, "schema_version"),
        ({"suite": "public-dev"}, "either suite or tasks"),
        ({"tasks": ["distributer"]}, "Did you mean distributor?"),
        ({"agents": {"a": "idle", "A": "idle"}}, "differ only in case"),
        ({"agents": {"a": "idel"}}, "Did you mean idle?"),
        ({"agents": {"a": {"agent": "idle", "token_env": "WORLDSEQ_DATABASE_URL"}}}, "never given"),
    ],
)
def test_a_bad_configuration_is_refused_before_any_work(tmp_path, cli, changes, message):
    config = write_configuration(tmp_path, **{"agents": {"a": "idle"}} | changes)
    outcome = cli("nightly", "run", config)
    assert outcome.code == 2
    assert str(config) in outcome.err and message in outcome.err
    assert not (tmp_path / "results").exists()


def test_two_hosts_never_share_a_token(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", "a-long-enough-token")
    agents = {
        label: remote_agent(
            tmp_path / label, f"http://127.0.0.1:{free_port()}/", secrets=["WORLDSEQ_AGENT_TOKEN"]
        )
        for label in "ab"
    }
    with pytest.raises(InputError, match="to two hosts"):
        run_night(write_configuration(tmp_path, agents))


def test_the_first_releases_records_open_and_names_stay_text_in_the_artifact():
    sample = ROOT / "tests" / "samples" / "nightly-v1"
    (record,) = read_nights(sample, 9)
    assert record.agents["mine"].baseline == read_pins(sample)["mine"]
    assert record.verdict == "Regression: mine."
    record = record.model_copy(update={"name": "<img src=x>|[a](b)\n# É"})
    verdict = of_night(record)
    assert verdict.markdown.startswith(r"# \<img src=x\>\|\[a\](b) \# É" + "\n")
    assert (verdict.key, verdict.failed) == ("nightly-img-src-x-a-b", True)


def test_the_example_configuration_is_sound():
    agents = nights.prepare_agents(Nightly(ROOT / "examples" / "nightly" / "public-dev.yaml"))
    assert [each.participant.manifest.name for each in agents.values()] == ["adaptive", "tuned"]


def test_a_fault_in_prefect_is_no_agents_finding_and_leaves_the_night_open(tmp_path):
    config = write_configuration(tmp_path, {"a": "idle"}, scenarios=2)
    with pytest.raises(PrefectError):
        run_night(config, interrupt_at="a", by=PrefectError)
    assert read_nights(tmp_path / "results", 9) == []


def test_a_cost_cap_in_the_options_needs_a_price_too(tmp_path):
    with endpoint() as server:
        config = write_configuration(tmp_path, {"a": remote_agent(tmp_path, server.url)})
        assert "needs a price" in run_night(config, max_cost=1).agents["a"].regression.reason
    assert server.received == []
