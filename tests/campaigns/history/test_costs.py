"""A sum that leaves out an agent with no price is never shown as the whole cost."""

import pytest

from campaigns.comparison.nightly import bulletin
from campaigns.execution.tally import tally_table
from campaigns.history.store import open_history
from campaigns.runtime.options import RunOptions
from tests.support.agents import endpoint, remote_agent
from tests.support.campaigns import registered
from tests.support.nights import run_night, write_configuration

pytestmark = pytest.mark.usefixtures("in_process")

PRICE = {"price": {"input": 1, "output": 0}}
REPLY = '{"calls": [{"tool": "wait", "arguments": {"days": 365}}], "usage": {"input_tokens": %d}}'
CASES = [
    (PRICE, PRICE, 2.0, "2,000,000 tokens, costing 2.00."),
    (PRICE, {}, None, "2,000,000 tokens, costing 1.00. That leaves out b, with no price."),
    ({}, {}, None, "2,000,000 tokens, with no price for a, b."),
]


@pytest.fixture
def agents(tmp_path, monkeypatch):
    """Each declares half a million tokens an episode."""
    monkeypatch.setenv("WORLDSEQ_HOME", str(tmp_path / "home"))
    with endpoint(lambda step: REPLY % (0 if step["step"] else 500_000)) as server:
        yield lambda a, b: {
            "a": remote_agent(tmp_path / "a", server.url, **a),
            "b": remote_agent(tmp_path / "b", server.url, **b),
            "free": "idle",
        }


def cost_in_history(kind):
    (run,) = (each for each in open_history().runs().runs if each.kind == kind)
    return run.cost


@pytest.mark.parametrize(("a", "b", "cost", "words"), CASES)
def test_a_campaigns_cost(agents, tmp_path, a, b, cost, words):
    with registered(tmp_path, agents(a, b)).running(RunOptions()) as running:
        running.play_all()
        assert words in tally_table(running.recorder).replace("\\", "")
    assert cost_in_history("campaign") == pytest.approx(cost)


@pytest.mark.parametrize(("a", "b", "cost", "words"), CASES)
def test_a_nights_cost(agents, tmp_path, a, b, cost, words):
    night = run_night(write_configuration(tmp_path, agents(a, b), scenarios=2))
    assert words in bulletin.markdown(night).replace("\\", "")
    assert cost_in_history("nightly") == pytest.approx(cost)
