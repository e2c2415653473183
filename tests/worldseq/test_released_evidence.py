"""What release 0.1.0 stored is still evidence: through the real commands, with nothing patched.

The quick form reads the stored sample. The slow one installs that release and makes it all afresh.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simulator.catalog import SUITES
from tests.support import release_samples
from tests.support.checkouts import ROOT, git
from tests.support.server import running_server
from tests.support.services import require_service

COMMIT = "e368fdb"
HERE = "--replay-here"
EVALUATIONS = {
    f"{family}-{player}": SUITES[suite]
    for family, suite in (("companies", "public-dev"), ("billing", "billing-ops"))
    for player in ("control", "process")
}


@pytest.fixture(
    scope="module", params=["stored", pytest.param("installed", marks=pytest.mark.slow)]
)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    if request.param == "stored":
        return release_samples.unpack("0.1.0", folder)
    require_service(shutil.which("git") and (ROOT / ".git").exists(), "This is no git checkout")
    git(folder, "clone", "--quiet", ROOT, "checkout")
    git(folder / "checkout", "checkout", "--quiet", COMMIT)
    subprocess.run(["make", "setup"], cwd=folder / "checkout", check=True, capture_output=True)
    return release_samples.make(folder / "checkout", folder / "made")


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    """A copy of it all as the working folder, in a shell whose `python3` has worldseq."""
    monkeypatch.chdir(shutil.copytree(release, tmp_path / "stored"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))
    return Path.cwd()


@pytest.fixture
def ok(cli, stored):
    def command(*arguments):
        outcome = cli(*arguments, "--json")
        assert outcome.code == 0, outcome.err
        return outcome.json

    return command


def recomputed(ok, campaign, key="keys/public.pem"):
    places = f"{campaign}/public", "--revealed", f"{campaign}/revealed"
    return ok("report", "verify", *places, "--trusted-key", key)["revealed"]


@pytest.mark.parametrize("name", EVALUATIONS)
def test_an_evaluation_opens_and_replays(name, ok, cli):
    tasks = dict.fromkeys(EVALUATIONS[name], 1)
    assert ok("results", "inspect", name)["cases"] == len(tasks)
    rows = ok("results", "query", name, "SELECT task, assurance FROM episodes")
    assert sorted(row["task"] for row in rows) == sorted(tasks)
    assert (
        "rebuilt by replay" in cli("results", "inspect", name, "--case", 1, "--atif").json["notes"]
    )

    refused = cli("results", "verify", name)
    assert (refused.code, HERE in refused.err, "0.1.0" in refused.err) == (1, True, True)
    verified = ok("results", "verify", name, HERE)
    assert (verified["episodes"], verified["tasks"]) == (len(tasks), tasks)
    assert verified["produced_on"]["worldseq"] == "0.1.0" != verified["replayed_on"]["worldseq"]
    assert "newer versions" in verified["notes"][0]


def test_an_old_version_is_still_played_and_compared_with(ok, cli):
    ok("eval", "--agent", "adaptive", "--suite", "public-dev@1", "--seeds", 1, "--out", "again")
    hashes = "SELECT task, trajectory_sha256 FROM episodes ORDER BY task"
    assert ok("results", "query", "again", hashes) == ok(
        "results", "query", "companies-control", hashes
    )
    assert ok("compare", "again", "companies-control")["difference"] == 0
    ok("eval", "--agent", "idle", "--seeds", 1, "--out", "newest")
    assert "--suite public-dev@1" in cli("compare", "newest", "companies-control").err


def test_a_bundle_is_checked_and_imported_and_old_results_are_packed(ok, cli):
    assert cli("submission", "check", "bundle").code == 1
    assert ok("submission", "import", "bundle", HERE)["is_new"]
    assert ok("results", "query", "bundle", "SELECT count(*) AS n FROM episodes") == [{"n": 9}]
    packing = "--agent", "adaptive", "--results", "billing-control", "--out", "new-bundle"
    assert ok("submission", "pack", *packing, HERE)["cases"] == 9


def test_a_signed_report_is_recomputed_without_a_flag(ok):
    check = recomputed(ok, "signed")
    assert (check["replayed"], check["analysis"]) == (10, 1)
    assert [finding["verdict"] for finding in check["findings"]] == ["supported"]


def test_a_verdict_that_rested_on_memory_is_recomputed_and_corrected(ok):
    (stated,) = json.loads(Path("remembered/public/report.json").read_text())["claims"]
    check = recomputed(ok, "remembered")
    (finding,) = check["findings"]
    assert (stated["verdict"], finding["verdict"]) == ("supported", "inconclusive")
    assert "Without those, the verdict is inconclusive" in " ".join(check["warnings"])


def test_a_half_finished_evaluation_goes_on_with_its_own_version(ok, cli):
    resume = "eval", "--agent", "agents/waiter", "--task", "saas", "--seeds", 2
    resume += "--out", "half-eval", "--resume"
    first = Path("half-eval/episodes/case-1.json.gz").read_bytes()
    assert HERE in cli(*resume).err
    assert ok(*resume, HERE)["without_outcome"] == 0
    assert Path("half-eval/episodes/case-1.json.gz").read_bytes() == first
    verified = ok("results", "verify", "half-eval", HERE)
    assert (verified["tasks"], verified["resumed_on"]) == ({"saas": 1}, [verified["replayed_on"]])
    sql = "SELECT observations_sha256 IS NULL AS old FROM episodes ORDER BY case_id"
    assert [row["old"] for row in ok("results", "query", "half-eval", sql)] == [True, False]


def test_an_evaluation_says_why_it_cannot_be_extended(stored, cli):
    extend = "eval", "--agent", "agents/waiter", "--task", "saas", "--seeds", 5
    refused = cli(*extend, "--out", "half-eval", "--resume")
    assert refused.code == 2 and "--first-seed 2 --seeds 3" in refused.err


@pytest.mark.long
def test_a_half_finished_campaign_is_finished_signed_and_revealed(ok, cli, with_prefect):
    campaign = "half", "--control", "half.control"
    ok("keys", "init", "--out", "new-keys")
    for step in (["run"], ["report", "--key", "new-keys/private.pem"], ["reveal"]):
        refused = cli("campaign", *step, *campaign)
        assert (refused.code, HERE in refused.err) == (1, True)
        ok("campaign", *step, *campaign, HERE)
    report = json.loads(Path("half/public/report.json").read_text())
    first, resumed = report["played_on"]
    assert first["worldseq"] == "0.1.0" != resumed["worldseq"]
    assert report["written_by"]["identity"] == resumed
    assert (report["tasks"]["saas"]["version"], report["analysis"]) == (1, 2)
    check = recomputed(ok, "half", "new-keys/public.pem")
    assert (check["replayed"], check["page"]) == (4, "identical")


@pytest.mark.long
def test_reporting_again_keeps_the_old_signed_report_and_the_reveal(ok, with_prefect):
    ok("keys", "init", "--out", "new-keys")
    campaign = "signed", "--control", "signed.control", "--key", "new-keys/private.pem"
    ok("campaign", "report", *campaign, HERE)
    assert recomputed(ok, "signed", "new-keys/public.pem")["analysis"] == 2
    (kept,) = Path("signed/superseded").iterdir()
    ok(
        "report",
        "verify",
        kept,
        "--trusted-key",
        "keys/public.pem",
        "--revealed",
        "signed/revealed",
    )


def test_a_pilot_is_frozen_on_its_own_versions(ok):
    assert ok("sample", "size", "--pilot", "pilot")["scenarios"] == 8
    freeze = "sample", "freeze", "pilot", "--out", "frozen", "--control", "pilot.control"
    design = ok(*freeze, HERE)["design"]
    assert (design["schedule"]["tasks"], design["analysis"]) == ({"credit-note": 1}, 2)
    assert design["identity"]["worldseq"] != "0.1.0"


@pytest.mark.long
def test_a_night_passes_on_its_baselines_versions_until_it_is_pinned_again(ok, cli, with_prefect):
    def played(night):
        return {(each["tasks"]["saas"], each["regression"]["finding"]) for each in night.values()}

    night = ok("nightly", "run", "nightly.json")["agents"]
    assert played(night) == {(1, "no_drop")}
    assert night["tuned"]["newer_tasks"] == ["saas@2"]
    assert (
        "Newer versions of the tasks exist: saas@2" in cli("nightly", "status", "nightly.json").out
    )
    newest = cli("nightly", "run", "nightly.json", "--newest", "--json")
    assert (newest.code, played(newest.json["agents"])) == (1, {(2, "cannot_compare")})
    ok("nightly", "pin", "nightly.json")
    assert played(ok("nightly", "run", "nightly.json")["agents"]) == {(2, "no_drop")}


def test_a_population_run_replays_and_an_audit_opens(ok):
    import worldseq

    digest = ok("population", "digest", "population")["digest"]
    assert ok("population", "replay", "population", "--out", "again")["digest"] == digest
    assert ok("population", "resume", "population", "--out", "resumed")["digest"] == digest
    assert ok("report", "verify", "audit/public", "--trusted-key", "keys/public.pem")["subjects"]
    stated = json.loads(Path("audit/public/report.json").read_text())
    assert worldseq.read_audit("audit").as_json() == stated


def test_a_twin_world_is_served_and_a_game_is_played_to_its_end(ok, stored):
    (game,) = (stored / "server/games").iterdir()
    with running_server(stored / "server") as server:
        (world,) = server.http.get("/admin/worlds").json()["data"]
        assert ok("twin", "advance", world["world_id"], "31d", "--url", server.url)
        assert ok("twin", "diff", world["world_id"], "--url", server.url)["created"]["invoices"]
        page = f"/play/{game.name}"
        assert "Day 7" in server.http.get(page).text
        server.http.post(page, data={"turn": 1, "tool": "", "kind": "leave"})
    verified = ok("results", "verify", game / "results", HERE)
    assert (verified["tasks"], len(verified["resumed_on"])) == ({"saas": 1}, 1)


@pytest.mark.parametrize(
    ("agent", "tasks"),
    [
        ("protocol-agent", SUITES["public-dev"]),
        ("node-agent", SUITES["public-dev"]),
        ("scaffold", SUITES["public-dev"]),
        ("billing-agent", SUITES["billing-ops"]),
    ],
)
def test_its_example_agents_complete_the_newest_tasks_unedited(agent, tasks, ok):
    require_service(agent != "node-agent" or shutil.which("node"), "Node.js is not installed")
    named = [part for task in tasks for part in ("--task", task)]
    summary = ok("eval", "--agent", f"agents/{agent}", *named, "--seeds", 1, "--out", "new")
    assert summary["attempts"] == {"completed": len(tasks)}
    assert ok("results", "query", "new", "SELECT * FROM journal WHERE NOT accepted") == []
    assert 1 not in ok("results", "verify", "new")["tasks"].values()
