"""An episode behind the gateway is suspended, and goes on with no answered call paid for twice."""

import subprocess
import threading

import pytest

from simulator.kernel.errors import IncompleteRunError
from tests.support.commands import WORLDSEQ
from tests.support.gateway import (
    KEY,
    PRICE,
    assert_bill_is_the_endpoints,
    assert_key_is_in_no_file,
    gateway_agent,
    listed,
    obliging,
)
from tests.support.providers import Endpoint, faults, models
from tests.support.providers.wire import Rejected
from worldseq import evaluate

slow = pytest.mark.slow
DAYS = [75, 95, 115, 135, 155]


def play(manifest, **options):
    out = manifest.parents[1] / "out"
    return evaluate(manifest, out=out, seeds=1, tasks="saas", dashboard=False, **options)


def assert_as_if_undisturbed(results, endpoint):
    waits = results.rows("SELECT arguments FROM journal WHERE kind = 'wait' ORDER BY step")
    assert [row["arguments"] for row in waits] == [f'{{"days":{n}}}' for n in DAYS[: len(waits)]]
    assert results.rows("SELECT status FROM attempts") == [{"status": "completed"}]
    assert sum(entry.status == 200 for entry in endpoint.bill.answered) == 2 * len(waits)
    asked = results.rows("SELECT text FROM transcript WHERE role = 'user'")
    assert len(asked) == 2 * len(waits)
    results.verify()


@pytest.mark.long
@pytest.mark.parametrize("catches_up", [None, pytest.param(True, marks=slow)])
def test_an_outage_in_mid_step_suspends_the_episode(catches_up, tmp_path):
    with Endpoint("openai", obliging, faults.always(faults.QUOTA, 6), key=KEY) as endpoint:
        manifest = gateway_agent(tmp_path / "a", "Steady", listed(endpoint), catches_up=catches_up)
        with pytest.raises(IncompleteRunError, match="exceeded your current quota"):
            play(manifest)
        endpoint.faults = faults.never
        results = play(manifest, resume=True)
    assert_as_if_undisturbed(results, endpoint)
    assert_bill_is_the_endpoints(results, endpoint)
    (summary,) = results.summaries.values()
    assert summary.suspensions == {"provider": 1}
    assert summary.tokens == summary.bill.tokens.total


@slow
@pytest.mark.parametrize("catches_up", [None, True])
def test_a_cap_and_then_a_kill_suspend_an_episode_with_signed_reasoning(catches_up, tmp_path):
    in_flight = threading.Event()
    with Endpoint("anthropic", models.reasoning(obliging, 400), key=KEY) as endpoint:
        spec = listed(endpoint, "anthropic:m", max_output_tokens=500)
        manifest = gateway_agent(tmp_path / "a", "Steady", spec, catches_up=catches_up)
        with pytest.raises(IncompleteRunError, match="could pass --max-tokens"):
            play(manifest, max_tokens=3000)
        paid = len(endpoint.bill)
        assert paid and endpoint.bill.total.input + endpoint.bill.total.output <= 3000
        stall = faults.stall_before_headers()
        endpoint.faults = lambda number: (in_flight.set() or stall) if number > paid + 2 else None
        options = ["--task", "saas", "--seeds", "1", "--out", tmp_path / "out", "--resume"]
        with subprocess.Popen([*WORLDSEQ, "eval", "--agent", manifest, *options]) as runner:
            try:
                assert in_flight.wait(180)
            finally:
                runner.kill()
        assert list(tmp_path.glob("out/steps/*"))
        assert_key_is_in_no_file(tmp_path / "out")
        endpoint.faults = faults.never
        results = play(manifest, resume=True)
    assert_as_if_undisturbed(results, endpoint)
    (summary,) = results.summaries.values()
    answered = endpoint.bill.answered.total
    assert (summary.bill.tokens.input, summary.bill.tokens.output) == (
        answered.input,
        answered.output,
    )
    assert summary.bill.lost_calls == 1
    assert summary.tokens == summary.bill.tokens.total


@slow
def test_an_agent_that_does_not_repeat_itself_starts_again_and_its_spending_counts(tmp_path):
    with Endpoint("openai", obliging, faults.always(faults.QUOTA, 6), key=KEY) as endpoint:
        manifest = gateway_agent(tmp_path / "a", "Fickle", listed(endpoint, max_output_tokens=20))
        with pytest.raises(IncompleteRunError, match="quota"):
            play(manifest)
        endpoint.faults, spent = (
            faults.never,
            endpoint.bill.total.input + endpoint.bill.total.output,
        )
        # This would leave room for a first call, were the abandoned attempt forgotten.
        with pytest.raises(IncompleteRunError, match="could pass --max-tokens"):
            play(manifest, resume=True, max_tokens=spent + 1100)
        assert len(endpoint.bill) == 6 and spent > 300
        results = play(manifest, resume=True)
    statuses = results.rows("SELECT status FROM attempts ORDER BY attempt")
    assert statuses == [{"status": "interrupted"}, {"status": "completed"}]
    (summary,) = results.summaries.values()
    assert summary.cost == pytest.approx(endpoint.bill.total.cost(**PRICE))


@slow
@pytest.mark.parametrize("is_mended", [True, False])
def test_an_agent_that_dies_of_a_providers_refusal_is_suspended_once(is_mended, tmp_path):
    def refusing(conversation):
        if len(conversation.parts) > 6:
            raise Rejected(400, {"error": {"message": "Something is off."}})
        return obliging(conversation)

    with Endpoint("openai", refusing, key=KEY) as endpoint:
        manifest = gateway_agent(tmp_path / "a", "Steady", listed(endpoint))
        with pytest.raises(IncompleteRunError, match=r"Something is off.*when you resume"):
            play(manifest)
        endpoint.model = obliging if is_mended else refusing
        results = play(manifest, resume=True)
    assert bool(results.failures) != is_mended
    assert_bill_is_the_endpoints(results, endpoint)
