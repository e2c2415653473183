from itertools import cycle, islice

import pytest

from campaigns.execution.explaining.episode import explain_episode
from campaigns.execution.explaining.takeover import reference_control
from simulator.catalog import COMPANIES
from simulator.kernel.play import play
from tests.support.blunders import blundering_year

# A bad call late in the year can cost less than the control's own decisions, and is then rightly
# not first. What it cost is judged without the explanation, by two years of live play.
LEAST_LOSS = 0.25


def real_blunders():
    for scenario, name in enumerate(cycle(COMPANIES)):
        (task, setup, played), planted = blundering_year(name, scenario)
        if play(task, reference_control(task), setup.seed).value - played.value >= LEAST_LOSS:
            yield (task, setup, played), planted


def is_named_first(played, planted):
    first = explain_episode(*played).decisions[0]
    return (first.step, first.tool, first.arguments) == planted


@pytest.mark.long
@pytest.mark.parametrize("name", ["support", "manufacturer"])
def test_a_planted_blunder_is_named_first(name):
    assert is_named_first(*blundering_year(name, 101))


@pytest.mark.slow
def test_a_planted_blunder_is_named_first_in_95_of_100_episodes_over_all_the_companies():
    blunders = list(islice(real_blunders(), 100))
    assert {task.name for (task, _, _), _ in blunders} == set(COMPANIES)
    assert sum(is_named_first(*each) for each in blunders) >= 95
