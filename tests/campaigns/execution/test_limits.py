"""Caps that reserve one call, and the pace at which a busy model is called."""

import threading
import time
from contextlib import suppress

import pytest

import worldseq
from campaigns.runtime.errors import CapReachedError
from tests.support import campaigns, model_runs
from tests.support.in_process import any_workers  # noqa: F401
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
from tests.support.processes import eventually
from tests.support.providers import faults

pytestmark = pytest.mark.usefixtures("any_workers")

MANY = {"seeds": 4, "workers": 4}
SHORT = {"max_output_tokens": 300}
# What an episode's first call reserves. A run stops with less than one reservation left.
DEAREST_CALL = 0.046


def test_the_bill_never_passes_a_cap_and_stopping_there_changes_nothing(tmp_path):
    with fickle_endpoint(120) as endpoint:
        unbroken = evaluate(entrant(endpoint, **SHORT), tmp_path / "unbroken", **MANY)
        cost, tokens = cost_at(endpoint), endpoint.bill.total.input + endpoint.bill.total.output
    assert cost < 1  # a whole budget of one episode would be 10

    with fickle_endpoint(120, latency=0.03) as endpoint:
        model, out = entrant(endpoint, **SHORT), tmp_path / "capped"
        with pytest.raises(CapReachedError, match="One more call could pass --max-tokens 1000"):
            evaluate(model, out, max_tokens=1000, **MANY)
        assert not endpoint.bill
        with pytest.raises(CapReachedError, match="suspended at a step, and nothing is lost"):
            evaluate(model, out, max_tokens=tokens // 2, **MANY)
        assert tokens / 4 < endpoint.bill.total.input + endpoint.bill.total.output <= tokens / 2
        with pytest.raises(CapReachedError, match="--max-cost"):
            evaluate(model, out, max_cost=0.9 * cost, **MANY)
        assert 0.9 * cost - DEAREST_CALL < cost_at(endpoint) <= 0.9 * cost
        capped = evaluate(model, out, max_cost=cost + 0.08, **MANY)
    assert endpoint.most_in_flight > 1
    assert trajectories(capped) == trajectories(unbroken)
    assert statuses(capped) == [["completed"]] * 4 and causes(capped).keys() == {"cap"}
    bill, surplus = reconcile(endpoint, capped)
    assert (bill.lost_calls, surplus) == (0, [])


def test_calls_that_time_out_count_against_a_cap(tmp_path):
    with fickle_endpoint(120, faults=faults.always(faults.stall_before_headers())) as endpoint:
        model, out = entrant(endpoint, **SHORT), tmp_path / "run"
        for _ in range(2):
            with pytest.raises(CapReachedError):
                evaluate(model, out, max_cost=0.1, timeout=2)
            assert 0 < cost_at(endpoint) <= 0.1
        stalled, endpoint.faults = len(endpoint.bill), faults.never
        bill, surplus = reconcile(endpoint, evaluate(model, out))
    assert len(surplus) == stalled <= bill.lost_calls and bill.lost.cost <= 0.1


@pytest.mark.long
def test_a_busy_model_is_waited_for_with_fewer_calls_at_once_and_another_is_not(tmp_path):
    """The busy endpoint takes two calls at a time, and refuses any more."""
    all_in, calm_again = threading.Barrier(12, timeout=120), threading.Barrier(6, timeout=120)

    def gathering(endpoint, barriers):
        """Hold the first requests until all are in. `most_in_flight` counts the later ones."""
        exchange = endpoint.exchange

        def gathered(*request):
            with suppress(IndexError):
                barriers.pop(0).wait()
            if len(endpoint.bill) == 6:
                eventually(lambda: not endpoint.in_flight or len(endpoint.bill) > 6, "they end")
                endpoint.most_in_flight = 0
            exchange(*request)

        endpoint.exchange = gathered

    with fickle_endpoint(120, latency=0.5) as busy, fickle_endpoint(120, latency=0.5) as calm:
        busy.faults = lambda _: faults.rate_limit_in_ms(0.3) if busy.in_flight >= 2 else None
        gathering(busy, [all_in] * 6)
        gathering(calm, [all_in] * 6 + [calm_again] * 6)
        policies = {"busy": entrant(busy), "calm": entrant(calm)}
        plan = {"tasks": ["saas"], "scenarios": 6, "budget": {"tool_calls": 16}}
        campaign = campaigns.run(campaigns.registered(tmp_path, policies, **plan), workers=12)
    assert trajectories(campaign.results["busy"]) == trajectories(campaign.results["calm"])
    assert busy.most_in_flight <= 4 < calm.most_in_flight
    summaries = worldseq.open_results(campaign.folder).summaries
    assert summaries["busy"].waits.count == sum(entry.status == 429 for entry in busy.bill) > 0
    assert summaries["calm"].waits is summaries["busy"].suspensions is None


def test_waiting_is_counted_and_is_not_the_models_time(tmp_path):
    with fickle_endpoint(120, faults=faults.at({2: faults.rate_limit(2)})) as endpoint:
        began = time.monotonic()
        folder = evaluate(entrant(endpoint), tmp_path / "run")
        took = time.monotonic() - began
    ((attempt,),) = (record.attempts for record in folder.records())
    assert attempt.result.waits.count == 1 and attempt.result.waits.seconds > 1.5
    assert attempt.seconds + attempt.result.waits.seconds < took


def test_a_long_or_lasting_wait_stops_the_run_in_the_providers_words(tmp_path, cli):
    with fickle_endpoint(120) as endpoint, fickle_endpoint(120) as healthy:
        command = ["eval", *model_runs.flags(endpoint), "--task", "saas", "--seeds", 1]
        command += ["--out", tmp_path / "run", "--resume", "--no-dashboard", "--max-wait", 1]
        for fault, words in [
            (faults.rate_limit(86_400), "It asks for 86,400 s more"),
            (faults.QUOTA, "You exceeded your current quota"),
            (faults.UNAVAILABLE, "raise --max-wait"),
        ]:
            endpoint.faults = faults.always(fault, start=len(endpoint.bill) + 2)
            stopped = cli(*command)
            assert stopped.code == 1 and words in " ".join(stopped.err.split()), stopped.err
        endpoint.faults = faults.never
        assert cli(*command).code == 0
        unbroken = evaluate(entrant(healthy), tmp_path / "unbroken")
    results = worldseq.open_results(tmp_path / "run")
    assert list(results.episodes.trajectory_sha256) == trajectories(unbroken)
    (summary,) = results.summaries.values()
    assert summary.suspensions == {"provider": 3}
    assert summary.waits.count == len(endpoint.bill) - len(healthy.bill)
    assert not endpoint.bill.repeats()
