import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import worldseq
from campaigns.execution.submissions import packing
from simulator.kernel.errors import InputError, VerificationError
from tests.support.agents import endpoint, process_agent, remote_agent
from tests.support.forging import edit, forge, recompute_checksums
from tests.support.postgres import postgres, postgres_server  # noqa: F401
from verification import identity

ROOT = Path(__file__).parents[4]
COMMAND = [sys.executable, "-P", "-m", "worldseq"]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))


def play(agent, out, **options):
    options = {"tasks": ["manufacturer"], "seeds": 2} | options
    return worldseq.evaluate(agent, out=out, dashboard=False, **options).path


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("made")
    agent = process_agent(root / "agent", model={"provider": "acme", "name": "acme-large"})
    worldseq.pack_submission(agent, play(agent, root / "run"), out=root / "bundle")
    return root


@pytest.fixture
def bundle(made, tmp_path):
    return shutil.copytree(made / "bundle", tmp_path / "bundle")


def reseal(bundle):
    """Bring every hash in line with an edit of the results."""
    recompute_checksums(bundle / "results")
    listed = packing.sha256((bundle / "results/checksums.sha256").read_bytes())
    edit(bundle / "submission.json", lambda cover: cover.update(results=listed))


@pytest.mark.long
def test_a_newcomer_goes_from_an_empty_folder_to_an_import(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in (
        "agent init my-agent",
        "eval --agent my-agent/agent.json --task saas --seeds 1 --no-dashboard --out runs/dev",
        "submission pack --agent my-agent/agent.json --results runs/dev --out bundles/mine --live",
        "submission check bundles/mine",
    ):
        outcome = cli(*line.split())
        assert outcome.code == 0, outcome.err
    assert "replay-verified" in outcome.out
    first, again = (cli("submission", "import", "bundles/mine", "--json").json for _ in range(2))
    assert (first["is_new"], again["is_new"], first["conformance"]["live"]) == (True, False, True)
    (run,) = worldseq.list_runs().runs
    assert (run.id, run.kind, run.assurance) == (first["run_id"], "import", "replay-verified")
    assert run.path == str(tmp_path / "bundles/mine")
    assert [case.task for case in worldseq.list_cases(run.id).cases] == ["saas"]


def test_a_bundle_has_the_published_layout_and_sha256sum_reads_it(bundle):
    files = {p.relative_to(bundle).as_posix() for p in bundle.rglob("*") if p.is_file()}
    inner = "registration.json manifest.json summary.json progress.json checksums.sha256"
    assert files == {
        *("submission.json", "agent.json", "checks/conformance.json", "checksums.sha256"),
        *(f"results/{name}" for name in inner.split()),
        *(f"results/episodes/case-{number}.json.gz" for number in (1, 2)),
    }
    for folder in (bundle, bundle / "results"):
        subprocess.run(["sha256sum", "--quiet", "-c", "checksums.sha256"], cwd=folder, check=True)


def test_import_rebuilds_the_store_and_leaves_the_bundle_alone(made, bundle, tmp_path):
    sql = "SELECT * FROM ledger ORDER BY ALL"
    expected = worldseq.open_results(made / "run").rows(sql)
    assert worldseq.open_results(bundle).rows(sql) == expected
    worldseq.import_submission(bundle)
    assert worldseq.verify_results(bundle).episodes == 2
    shutil.rmtree(bundle / "results/episodes")  # so that only the rebuilt store can answer
    assert worldseq.open_results(bundle).rows(sql) == expected


@pytest.mark.long
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_importing_twice_at_once_leaves_one_record(bundle, database, request):
    if database == "postgres":
        request.getfixturevalue("postgres")
    command = [*COMMAND, "submission", "import", bundle, "--json"]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(json.loads(racer.communicate()[0])["is_new"] for racer in racers) == [False, True]
    (run,) = worldseq.list_runs().runs
    assert len(worldseq.list_cases(run.id).cases) == 2


def richer(bundle):
    forge(bundle / "results", lambda played: played["closing"]["outcomes"].update(value=9.0))
    reseal(bundle)


def flattering(bundle):
    edit(bundle / "results/summary.json", lambda s: s["tasks"][0].update(mean_value=9.0))
    reseal(bundle)


def with_a_store(bundle):
    (bundle / "results/store/episodes").mkdir(parents=True)
    (bundle / "results/store/episodes/part-00001.parquet").touch()
    reseal(bundle)


def changed(name, **fields):
    return lambda bundle: edit(bundle / name, lambda content: content.update(fields))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (richer, "case-1.json.gz"),
        (flattering, "summary.json is not the summary"),
        (with_a_store, "extra file"),
        (changed("agent.json", model=None), "not the agent that played: it differs in model"),
        (changed("submission.json", cases=200), "not that of these results: it differs in cases"),
        (changed("submission.json", assurance="official"), "assurance"),
        (changed("submission.json", schema_version=2), "Upgrade worldseq"),
        (changed("checks/conformance.json", manifest_digest="0" * 64), "another agent"),
        (changed("checks/conformance.json", checks=[]), "does not show that the agent conforms"),
        (changed("results/registration.json", campaign="0" * 64), "private results"),
        (lambda bundle: (bundle / "agent.json").unlink(), "agent.json is missing"),
        (lambda bundle: (bundle / "submission.json").unlink(), "submission.json is missing"),
        (lambda bundle: shutil.rmtree(bundle / "results"), "registration.json is missing"),
        (lambda bundle: (bundle / "run.sh").touch(), "run.sh is an extra file"),
        (lambda bundle: (bundle / "link").symlink_to("agent.json"), "symlink"),
    ],
)
def test_a_corrupt_or_mismatched_bundle_inserts_nothing(bundle, tmp_path, damage, cause):
    damage(bundle)
    recompute_checksums(bundle)
    with pytest.raises(VerificationError, match=cause):
        worldseq.import_submission(bundle)
    assert worldseq.list_runs().runs == []
    assert not (tmp_path / "home/stores").exists()


def test_a_bundle_from_another_system_needs_replay_here(bundle, monkeypatch):
    elsewhere = identity.installation().model_copy(update={"os": "Plan 9"})
    monkeypatch.setattr(identity, "installation", lambda: elsewhere)
    with pytest.raises(VerificationError, match=r"(?s)os was .*--replay-here"):
        worldseq.import_submission(bundle)
    imported = worldseq.import_submission(bundle, replay_here=True)
    (run,) = worldseq.list_runs().runs
    assert run.summary["replayed_on"]["os"] == "Plan 9" != run.summary["produced_on"]["os"]
    assert imported.produced_on != imported.replayed_on


def test_a_remote_agent_is_never_called_and_its_token_is_not_packed(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDSEQ_AGENT_TOKEN", "planted-token-0123456789")
    with endpoint() as server:
        agent = remote_agent(tmp_path / "agent", server.url, secrets=["WORLDSEQ_AGENT_TOKEN"])
        results = play(agent, tmp_path / "run", seeds=1)
        server.received.clear()
        worldseq.pack_submission(agent, results, out=tmp_path / "bundle")
        worldseq.import_submission(tmp_path / "bundle")
        assert server.received == []
    search = "find bundle home -type f -exec zcat -f {} + | grep -c planted-token"
    assert subprocess.run(search, shell=True, cwd=tmp_path, capture_output=True).stdout == b"0\n"


def test_private_results_cannot_be_packed(tmp_path):
    plan = {
        "name": "private",
        "tasks": ["saas"],
        "policies": {"a": "idle", "b": "tuned"},
        "scenarios": 5,
        "claims": [{"candidate": "b", "baseline": "a"}],
    }
    (tmp_path / "plan.json").write_text(json.dumps(plan))
    campaign = tmp_path / "campaign"
    worldseq.register_campaign(tmp_path / "plan.json", out=campaign, control=tmp_path / "c.json")
    for results in (campaign, campaign / "private/a"):
        with pytest.raises(InputError, match="campaign's private results"):
            worldseq.pack_submission("idle", results, out=tmp_path / "out")

    package = str(ROOT / "examples/worlds/harbour-town")
    held_out = play("idle", tmp_path / "run", tasks=[], seeds=1, world_package=package)
    with pytest.raises(InputError, match="hold-out"):
        worldseq.pack_submission("idle", held_out, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_packing_refuses_another_agent_a_forgery_and_a_used_folder(made, tmp_path):
    agent, out = made / "agent", tmp_path / "out"
    with pytest.raises(InputError, match="it differs in name, model"):
        worldseq.pack_submission(process_agent(tmp_path / "b", name="b"), made / "run", out=out)
    with pytest.raises(InputError, match="already exists"):
        worldseq.pack_submission(agent, made / "run", out=made / "bundle")
    with pytest.raises(InputError, match="is inside"):
        worldseq.pack_submission(agent, made / "run", out=made / "run/bundle")
    forged = shutil.copytree(made / "run", tmp_path / "forged")
    forge(forged, lambda played: played["closing"]["outcomes"].update(value=9.0))
    recompute_checksums(forged)
    with pytest.raises(VerificationError):
        worldseq.pack_submission(agent, forged, out=out)
    assert not out.exists()


def test_a_full_disk_while_packing_leaves_nothing(made, tmp_path, monkeypatch):
    def full(folder):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(packing, "write_checksums", full)
    with pytest.raises(OSError, match="No space"):
        worldseq.pack_submission(made / "agent", made / "run", out=tmp_path / "to/out")
    assert list((tmp_path / "to").iterdir()) == []


def test_what_is_not_a_bundle_is_bad_input(made, cli):
    for path, cause in ((made / "run", "submission pack"), (made / "agent/agent.json", "unpack")):
        outcome = cli("submission", "check", path)
        assert (outcome.code, cause in outcome.err) == (2, True)


def test_a_bundle_of_results_under_another_budget_is_refused(bundle):
    edit(bundle / "results/registration.json", lambda r: r["budget"].update(decisions=500))
    reseal(bundle)
    recompute_checksums(bundle)
    with pytest.raises(VerificationError, match="standard budget"):
        worldseq.check_submission(bundle)
