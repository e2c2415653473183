import json
import signal
import subprocess

import pytest

import worldseq
from campaigns.agents.models.providers import PROVIDERS
from campaigns.populations.catalog import EXAMPLES
from campaigns.populations.runs.model_choice import ModelChoice
from simulator.population.scenario import Scenario
from tests.support.audits import fickle
from tests.support.commands import WORLDSEQ
from tests.support.manual import follow
from tests.support.model_endpoint import Endpoint, Refusal, running
from tests.support.network import free_port
from tests.support.population_service import GATE, SECRET, gated, planted, town
from tests.support.populations import arms, part
from tests.support.processes import eventually

STEPS = [{"kind": "run", "ticks": 2}, {"kind": "checkpoint"}, {"kind": "run", "ticks": 2}]


@pytest.fixture(autouse=True)
def _in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save(tmp_path):
    def write(name, document):
        (tmp_path / name).write_text(json.dumps(document))
        return name

    return write


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("town") / "run"
    worldseq.run_population(town(steps=STEPS), out=out, provider="mock", dashboard=False)
    return out


def test_an_example_runs_by_name_and_as_a_copy(cli):
    assert [each["name"] for each in cli("population", "examples", "--json").json] == [*EXAMPLES]
    short = "--ticks", 1, "--seed", 4, "--json", "--no-dashboard"
    named = cli("population", "run", "price_rise", "--out", "a", *short).json
    assert cli("population", "examples", "price_rise", "--out", "mine").code == 0
    copied = cli("population", "run", "mine/scenario.yaml", "--out", "b", *short).json
    assert (named["runId"], named["integrity"]["activated"]) == ("price_rise-s4:0", 2000)
    assert copied["digest"] == named["digest"]


def test_a_run_keeps_its_progress_and_a_refused_one_leaves_it_alone(cli, run):
    kept = (run / "progress.json").read_text()
    assert [json.loads(kept)[key] for key in ("status", "finished", "total")] == ["completed", 4, 4]
    assert cli("population", "run", "price_rise", "--out", run).code == 2
    assert (run / "progress.json").read_text() == kept


def test_digest_replay_and_resume_agree(cli, run):
    digest = json.loads((run / "result.json").read_text())["digest"]
    assert cli("population", "digest", run).out == f"{digest}\n"
    for command in ("replay", "resume"):
        assert cli("population", command, run, "--out", command, "--json").json["digest"] == digest


@pytest.mark.parametrize("command", [["digest"], ["replay", "--out", "again"]])
def test_a_result_with_another_digest_is_rejected(cli, tmp_path, command):
    result = worldseq.run_population(town(), out="run", ticks=1, dashboard=False)
    stored = tmp_path / "run/result.json"
    stored.write_text(stored.read_text().replace(result.digest, "0" * 64))
    rejected = cli("population", command[0], "run", *command[1:])
    assert (rejected.code, rejected.out) == (1, "")
    assert "digest" in rejected.err


def test_inspect_goes_from_the_summary_to_a_prompt(cli, run):
    def inspect(*options):
        return cli("population", "inspect", run, *options)

    assert "succeeded, tick 4 of 4, 12 agents" in inspect().out
    (decision,) = inspect("--agent", "a3", "--tick", 1, "--kind", "decision", "--json").json
    chain = inspect("--event", decision["eventId"], "--depth", 0, "--json").json
    prompt = inspect("--content", chain[1]["payload"]["contentSha"]).out
    assert "You are a3." in prompt
    trace = inspect("--agent", "a3", "--tick", 1).out
    assert all(words in trace for words in (decision["eventId"], "You are a3.", "Response ("))
    assert SECRET not in trace


def test_a_failed_run_exits_1_and_says_why(cli, save, tmp_path):
    (tmp_path / "gate.py").write_text(GATE)
    failed = cli("population", "run", save("s.json", gated(fails=True)), "--out", "run", "--json")
    assert (failed.code, failed.json["status"]) == (1, "failed")
    assert "failed at tick 2" in failed.err


CLUMSY = """
from worldseq.plugins import *
class Clumsy(Module):
    def step(self, tick):
        return Stepped({}, [SetColumn("stance", [0, 1, 2], [0.1, 0.2])])
def register(registry):
    registry.add("clumsy", Clumsy)
"""
UNFUNDED = {"baseUrl": f"http://127.0.0.1:{free_port()}", "model": "m", "budget": {"maxCalls": 0}}
AIMLESS = part(
    "rule", rules=[{"action": "follow", "args": {"target": "a99"}}, {"action": "silent"}]
)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            {"plugins": ["p.py"], "modules": [*town()["modules"], "clumsy"]},
            ["Effects dropped: 2. The first: The values for stance", "each of the 3 chosen"],
        ),
        ({"providers": {"people": AIMLESS}}, ["Actions rejected", "not among those"]),
        ({"policy": part("bernoulli", p=0)}, ["Nobody had a turn"]),
        (
            {"hypothesis": arms(a={"selection": {"n": 0}})}
            | {"steps": [{"kind": "intervene", "arm": "a"}]},
            ["The intervention a reached nobody"],
        ),
    ],
)
def test_a_run_that_succeeds_still_says_what_went_wrong(cli, save, tmp_path, changes, said):
    (tmp_path / "p.py").write_text(CLUMSY)
    scenario = save("s.json", town(**changes))
    done = cli("population", "run", scenario, "--out", "run", "--ticks", 2, "--no-dashboard")
    assert (done.code, done.out.count("Warning: ")) == (0, 1)
    assert all(words in done.out for words in said)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("run none.yaml --out o", "none.yaml: cannot be read"),
        ("run bad.json --out o", "bad.json: modules[0].kind: there is no module fed"),
        ("run referendum --out .", "already exists"),
        ("run referendum --out o --provider llm", "scenario.yaml: llm"),
        ("examples referendm", "Did you mean referendum?"),
        ("inspect .", "is not a population run"),
        ("inspect RUN --agent a12", "They are a0 to a11."),
        ("inspect RUN --kind decisions", "Did you mean decision?"),
        ("inspect RUN --depth 2", "--depth"),
        ("resume RUN --out o --checkpoint 0", "It has them at steps 1."),
        ("audit plan.json --out o", "plan.json: metrics[0]: no instrument measures x"),
        ("audit referendum --out o --replications 5000", "replications"),
        ("audit referendum --out o --key plan.json", "not an Ed25519 private key"),
        ("audit referendum --out .", "already exists"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(cli, save, run, tmp_path, arguments, said):
    save("bad.json", town(modules=["fed"]))
    save("plan.json", planted(metrics=["x"]))
    refused = cli("population", *(run if word == "RUN" else word for word in arguments.split()))
    assert (refused.code, refused.out) == (2, "")
    assert said in refused.err
    assert not (tmp_path / "o").exists()


@pytest.mark.long
def test_an_audit_is_a_flow_whose_signed_report_verifies(cli, save, with_prefect, tmp_path):
    cli("keys", "init", "--out", "keys")
    plan = planted(base=None, baseScenario=save("town.json", town()))
    done = cli(
        "population", "audit", save("a.json", plan), "--out", "a", "--key", "keys/private.pem"
    )
    assert (done.code, done.out.splitlines()[0]) == (0, "The result depends on talk.")
    verify = "report", "verify", "a/public", "--trusted-key", "keys/public.pem"
    assert cli(*verify).code == 0
    report = tmp_path / "a/public/report.json"
    report.write_text(report.read_text().replace('"weak"', '"strong"'))
    assert cli(*verify).code == 1


@pytest.mark.slow
def test_an_interrupted_audit_shows_as_stopped_and_resumes(cli, save, with_prefect, tmp_path):
    (tmp_path / "gate.py").write_text(GATE)
    plan = save("a.json", planted(base=gated(opens=tmp_path / "open")))
    with subprocess.Popen([*WORLDSEQ, "population", "audit", plan, "--out", "a"]) as first:
        eventually(lambda: list(tmp_path.glob("a/runs/*/run.json")), "a run starts")
        first.send_signal(signal.SIGINT)
        assert first.wait() == 1
    (record,) = (run for run in worldseq.list_runs().runs if run.path == str(tmp_path / "a"))
    assert (record.status, record.message) == ("stopped", "Interrupted.")
    (tmp_path / "open").touch()
    report = cli("population", "audit", plan, "--out", "a", "--json").json
    assert (len(report["runs"]), report["integritySummary"]["excluded"]) == (18, 0)


@pytest.mark.slow
def test_the_tutorial_works_as_written(with_prefect, tmp_path):
    printed = follow("docs/populations/tutorial.md", tmp_path, leave_out=("worldseq serve",))
    assert "raises revenuePerCustomer in 4 of 6 settings, and lowers it in 2." in printed
    assert "The signature is good" in printed


def test_a_named_model_whose_provider_is_down_suspends_the_run_until_it_is_resumed(cli, save):
    scenario = save("town.json", town(steps=STEPS))
    with running(Endpoint(lambda _: Refusal(401, {"message": "wrong key"}))) as endpoint:
        model = "--model", "steady", "--base-url", endpoint.url, "--no-dashboard"
        stopped = cli("population", "run", scenario, "--out", "a", *model)
        assert stopped.code == 1 and "worldseq population resume a" in stopped.err
        endpoint.model = fickle
        assert cli("population", "resume", "a", "--out", "b", "--no-dashboard").code == 0
    assert {request["model"] for request in endpoint.requests} == {"steady"}
    (row,) = cli("results", "query", "b", "SELECT status, failed FROM runs", "--json").json
    assert row == {"status": "succeeded", "failed": 0}
    assert cli("results", "verify", "b", "--json").json["logs"] == 1


def test_a_providers_model_takes_neither_the_address_nor_the_key_of_the_scenarios():
    llm = {"baseUrl": "http://127.0.0.1:1/v1", "model": "m", "apiKeyEnv": "OWN_KEY"}
    written = Scenario.of(town(llm=llm))
    theirs = ModelChoice("anthropic:big").applied_to(written).llm
    assert (theirs.base_url, theirs.api_key_env) == (
        PROVIDERS["anthropic"].url,
        "ANTHROPIC_API_KEY",
    )
    assert ModelChoice("m", "http://127.0.0.1:2/v1").applied_to(written).llm.api_key_env is None
    assert ModelChoice("other").applied_to(written).llm.api_key_env == "OWN_KEY"


def test_a_spent_budget_suspends_the_run_and_names_the_way_on(cli, save):
    scenario = save("s.json", town(providers={"people": "llm"}, llm=UNFUNDED))
    done = cli("population", "run", scenario, "--out", "run", "--no-dashboard")
    assert done.code == 1 and "The budget of 0 calls is spent." in done.err
    assert "resume run --out NEW_DIR --max-calls" in done.err
