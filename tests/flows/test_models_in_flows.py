"""A model with its own prompt in a plan, a study, a nightly and on a cluster."""

import pytest

import worldseq
from campaigns.comparison.campaign import Campaign
from tests.campaigns.comparison.studies.plans import write_study_plan
from tests.support import campaigns
from tests.support.cluster import loopback_cluster
from tests.support.model_runs import (
    causes,
    cost_at,
    entrant,
    evaluate,
    fickle_endpoint,
    model_key,  # noqa: F401
    reconcile,
    statuses,
    trajectories,
)
from tests.support.nights import write_configuration
from tests.support.providers import faults
from verification.folder import ResultsFolder

pytestmark = pytest.mark.slow

COMMAND = "study plan.yaml --out study --control control.json --key keys/private.pem"
PROMPT = "Keep your cash, whatever happens."


@pytest.fixture
def prompted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "careful.md").write_text(PROMPT)
    return lambda endpoint: entrant(endpoint, prompt="./careful.md", max_output_tokens=300)


def is_prompted(endpoint):
    return {PROMPT.encode() in entry.body for entry in endpoint.bill}


def test_a_plan_of_one_model_twice_outlasts_an_outage_and_finds_no_difference(
    with_prefect, prompted, tmp_path
):
    key, public_key = worldseq.init_keys("keys")
    outage = faults.always(faults.rate_limit(86_400), start=6)
    with fickle_endpoint(120) as calm, fickle_endpoint(120, faults=outage) as hit:
        policies = {"calm": prompted(calm), "hit": prompted(hit)}
        plan = campaigns.write_plan(tmp_path, policies, tasks=["saas"])
        where = {"out": "campaign", "control": "control.json", "key": key, "workers": 2}
        with pytest.raises(worldseq.IncompleteRunError, match=r"hit: .*HTTP 429"):
            worldseq.campaign(plan, **where)
        hit.faults = faults.never
        report = worldseq.campaign(plan, **where)
    assert report.claims[0].difference == 0
    assert worldseq.verify_report("campaign/public", trusted_key=public_key)
    results = campaigns.reopened(tmp_path).results
    assert trajectories(results["hit"]) == trajectories(results["calm"])
    assert causes(results["hit"])["provider"] and "provider" not in causes(results["calm"])
    assert reconcile(hit, results["hit"])[1] == [] and is_prompted(hit) == {True}


def test_a_studys_cap_counts_its_pilot_and_reserves_one_call(with_prefect, prompted, cli, tmp_path):
    worldseq.init_keys("keys")
    command = COMMAND.split()
    with fickle_endpoint(120) as endpoint:
        evaluate(prompted(endpoint), tmp_path / "one", tasks=["manufacturer"])
        episode = cost_at(endpoint)
        endpoint.bill.clear()
        write_study_plan(tmp_path, prompted(endpoint))
        capped = cli(*command, "--workers", 4, "--max-cost", 4 * episode, "--start-anyway")
        assert capped.code == 1 and "One more call could pass --max-cost" in capped.err
        assert (tmp_path / "study/campaign").exists() and cost_at(endpoint) <= 4 * episode
        done = cli(*command, "--workers", 4, "--max-cost", 10 * episode)
    assert done.code == 0 and 10 * episode < 10, done.err  # which one whole budget would cost
    control = tmp_path / "control.json"
    parts = [Campaign(tmp_path / "study" / part, control) for part in ("pilot", "campaign")]
    assert reconcile(endpoint, *(part.results["mine"] for part in parts))[1] == []
    assert causes(parts[1].results["mine"]).keys() == {"cap"}


def test_a_night_that_stopped_at_its_cap_goes_on_when_that_is_raised(
    with_prefect, prompted, tmp_path
):
    played = {"tasks": ["saas"], "workers": 2}
    with fickle_endpoint(21) as endpoint:
        baseline = evaluate(prompted(endpoint), tmp_path / "baseline", seeds=2, **played)
        cost = cost_at(endpoint)
        endpoint.bill.clear()
        endpoint.caches.clear()

        def configured(cap):
            agents = {"mine": prompted(endpoint)}
            return write_configuration(tmp_path, agents, tasks=["saas"], scenarios=2, max_cost=cap)

        worldseq.pin_baselines(configured(0.8 * cost), results=baseline.path)
        capped = worldseq.run_nightly(configured(0.8 * cost), workers=2)
        assert "the night's cap" in capped.agents["mine"].regression.reason
        assert 0 < capped.cost == pytest.approx(cost_at(endpoint)) and capped.cost <= 0.8 * cost
        done = worldseq.run_nightly(configured(cost + 0.08), workers=2)
    assert (done.night, done.agents["mine"].regression.finding) == (capped.night, "no_drop")
    tonight = ResultsFolder(tmp_path / "results/nights" / done.night / "agents/mine")
    assert trajectories(tonight) == trajectories(baseline)
    assert reconcile(endpoint, tonight)[1] == [] and is_prompted(endpoint) == {True}
    assert done.cost == pytest.approx(cost_at(endpoint))


def test_on_a_cluster_a_killed_worker_suspends_and_another_goes_on(prompted, tmp_path):
    def kill_its_worker(number):
        if number == 4:
            (job,) = cluster.folder.glob("*/dask-scratch-space*/worker-*/tmp*")
            cluster.workers[job.relative_to(cluster.folder).parts[0]].kill()
            return faults.stall_before_headers()
        return faults.rate_limit(1) if number == 2 else None

    with loopback_cluster(tmp_path / "cluster") as cluster, fickle_endpoint(120) as endpoint:
        for name in ("one", "two"):
            cluster.add_worker(name)
        local = evaluate(prompted(endpoint), tmp_path / "local")
        endpoint.bill.clear()
        endpoint.faults = kill_its_worker
        cluster.await_workers()
        folder = evaluate(prompted(endpoint), tmp_path / "run", cluster=cluster.address)
    assert trajectories(folder) == trajectories(local) and is_prompted(endpoint) == {True}
    assert (statuses(folder), causes(folder)) == ([["completed"]], {"worker": 1})
    bill, surplus = reconcile(endpoint, folder)
    assert bill.lost_calls == len(surplus) == 1
    assert endpoint.key not in cluster.logs()
